import random

import pytest

from pokerlib import ANY_PAIR, PokerHand, odds


@pytest.mark.parametrize(
    ("strategy", "payout", "variance"),
    [(odds.never_discard, 0.6285683504, 0.938900), (odds.keep_matches, 1.2144671913, 3.338740)],
)
def test_the_known_strategies_and_their_mistakes(strategy, payout, variance):
    result = odds.assess(strategy)
    assert float(result.expected_payout) == pytest.approx(payout, abs=1e-10)
    assert result.variance == pytest.approx(variance, abs=1e-6)
    assert result.habits["cost"].sum() == pytest.approx(1.2840656268 - payout)
    assert result.mistakes["cost"].is_monotonic_decreasing
    assert "Exact only if" in repr(result)

    worst = result.mistakes.iloc[0]
    table = odds.rank_holds(worst["hand"])
    worth = dict(zip(table["hold"], table["expected_payout"]))
    assert set(worst["hand"]) - set(worst["hold"]) == set(strategy(worst["hand"]))
    loss = float(worth[worst["best_hold"]] - worth[worst["hold"]])
    assert worst["cost"] == pytest.approx(loss * worst["deals"] / 2_598_960)


def test_best_play_makes_no_mistakes():
    best = odds.solve(ANY_PAIR)
    result = odds.assess(best.strategy, every_hand=True)
    assert result.expected_payout == best.expected_payout
    assert result.mistakes.empty


def test_a_random_strategy_is_refused():
    chance = random.Random(1)
    with pytest.raises(ValueError, match=r"two different answers.*simulate_play"):
        odds.assess(lambda hand: chance.sample(hand.cards, 2))


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (lambda hand: list(hand), "Too many discards"),
        (lambda hand: ["2D"], "cannot discard 2D"),
        (lambda hand: [hand[0], hand[0]], "appears twice"),
        (lambda hand: None, "not None"),
        (lambda hand: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_failure_names_its_hand(bad, words):
    royal = PokerHand("10S JS QS KS AS")
    with pytest.raises(ValueError, match=f"on the hand {royal}.*{words}"):
        odds.assess(lambda hand: bad(hand) if hand.cards == royal.cards else [])
