from fractions import Fraction
from itertools import combinations

import pytest

from pokerlib import Deck, best_hand, odds


@pytest.mark.parametrize(
    ("hands", "board", "boards", "wins", "ties"),
    [
        (["AS AH", "KD KC"], "", 1_712_304, 1_388_072, 6538),
        (["AS KS", "QH QD"], "", 1_712_304, 787_966, 6732),
        (["AH KH", "9S 9C"], "9H 4H 2C", 990, 253, 0),
    ],
)
def test_the_known_figures(hands, board, boards, wins, ties):
    table = odds.equity(hands, board)
    assert list(table.index) == hands
    assert list(table.columns) == ["win", "tie", "equity"]
    assert list(table.iloc[0] * boards) == [wins, ties, wins + Fraction(ties, 2)]
    assert table["equity"].sum() == 1
    assert {type(value) for value in table.to_numpy().ravel()} == {Fraction}


@pytest.mark.parametrize("players", [2, 3, 9])
def test_the_turn_against_the_plain_evaluator(players):
    deck = Deck(players)
    hands, board = [deck.deal(2) for _ in range(players)], deck.deal(4)
    shares = [Fraction(0)] * players
    for river in combinations(deck, 1):
        strengths = [best_hand([*hand, *board, *river]).strength for hand in hands]
        for player, strength in enumerate(strengths):
            if strength == max(strengths):
                shares[player] += Fraction(1, strengths.count(strength) * len(deck))
    assert list(odds.equity(hands, board)["equity"]) == shares


def test_a_royal_on_the_board_is_shared_by_all():
    table = odds.equity(["2D 2H", "AH AD", "9S 8S"], "10S JS QS KS AS")
    assert table.to_numpy().tolist() == [[0, 1, Fraction(1, 3)]] * 3


@pytest.mark.parametrize(
    ("hands", "board", "error", "words"),
    [
        (["AS AH", "AS KC"], "", ValueError, "AS appears twice"),
        (["AS AH", "KD KC"], "KC 2D 3D", ValueError, "KC appears twice"),
        (["AS AH"], "", ValueError, "two to nine hands, not 1"),
        ([f"{rank}S {rank}H" for rank in "23456789TJ"], "", ValueError, "not 10"),
        (["AS AH AD", "KD KC"], "", ValueError, "two cards, not 3"),
        (["AS AH", "KD KC"], "2D 3D", ValueError, "four or five, not 2"),
        ("AS AH", "", TypeError, "must be a list"),
    ],
)
def test_refusals(hands, board, error, words):
    with pytest.raises(error, match=words):
        odds.equity(hands, board)
