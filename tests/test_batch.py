import numpy as np
import pytest

from pokerlib import Category, PokerHand, odds
from pokerlib.cards import PACK
from pokerlib.odds.arrays import HANDS, every_hand, hand_numbers
from support import COUNTS


def test_every_hand_is_there_once_and_is_counted_right():
    hands = every_hand()
    assert (hands[1:] > hands[:-1]).all()
    assert np.array_equal(hand_numbers(hands), np.arange(HANDS))
    assert np.bincount(odds.categories(hands.T)).tolist() == COUNTS
    assert len(np.unique(odds.strengths(hands.T))) == 7462
    assert odds.exact_counts().to_dict() == dict(zip(Category, COUNTS))


@pytest.mark.parametrize("dtype", ["i1", "u1", "i4", ">i4", "i8", "u8"])
def test_arrays_agree_with_the_plain_evaluator(dtype):
    rows = np.random.RandomState(1).rand(2000, 52).argsort()[:, :5].astype(dtype)
    before = rows.copy()
    hands = [PokerHand(PACK[index] for index in row) for row in rows]
    assert odds.categories(rows).tolist() == [hand.evaluate() for hand in hands]
    pairs = sorted({(hand.strength, fast) for hand, fast in zip(hands, odds.strengths(rows))})
    assert (np.diff([fast for _, fast in pairs]) > 0).all()
    assert np.array_equal(rows, before)


@pytest.mark.parametrize("evaluate", [odds.categories, odds.strengths])
@pytest.mark.parametrize(
    ("rows", "error", "words"),
    [
        ([0, 1, 2, 3, 4], ValueError, r"not \(5,\)"),
        ([[0, 1, 2, 3]], ValueError, r"not \(1, 4\)"),
        ([[0, 1, 2, 3, 4], [1]], ValueError, "different lengths"),
        ([[0, 1, 2, 3, 4.5]], TypeError, "integers"),
        ([[0, 1, 2, 3, 52]], ValueError, "Row 0 holds 52"),
        ([[0, 1, 2, 3, 260]], ValueError, "Row 0 holds 260"),
        ([[0, 1, 2, 3, -1]], ValueError, "Row 0 holds -1"),
        (
            [[0, 1, 2, 3, 4]] * 40_000 + [[50, 1, 2, 3, 50]],
            ValueError,
            "Row 40000 repeats a card: AS",
        ),
    ],
)
def test_bad_arrays_are_refused(evaluate, rows, error, words):
    with pytest.raises(error, match=words):
        evaluate(rows)


def test_no_hands_give_no_results():
    assert odds.categories(np.empty((0, 5), int)).shape == (0,)
