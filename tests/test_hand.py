from itertools import pairwise

import pytest
import treys
from hypothesis import given
from hypothesis import strategies as st

from pokerlib import Card, Category, PokerHand, best_hand, showdown
from pokerlib.cards import PACK
from pokerlib.odds.kinds import example_hands
from support import five_cards


def test_all_7462_strengths_are_in_the_order_that_treys_gives():
    evaluator = treys.Evaluator()

    def score(hand):  # 1 is treys's best, and 7,462 its worst.
        names = [str(card).replace("10", "T") for card in hand]
        return evaluator.evaluate([], [treys.Card.new(a + b.lower()) for a, b in names])

    assert [score(hand) for hand in example_hands()] == list(range(7462, 0, -1))
    assert all(low.strength < high.strength for low, high in pairwise(example_hands()))


@pytest.mark.parametrize(
    ("cards", "category"),
    [
        ("AS 2H 3D 4C 5S", Category.STRAIGHT),
        ("10S JH QD KC AS", Category.STRAIGHT),
        ("QS KH AD 2C 3S", Category.HIGH_CARD),
        ("2S 3H 3D 5C 6S", Category.PAIR),
        ("5S 6H 7D 8C AS", Category.HIGH_CARD),
        ("2S 3H 4D 5C 7S", Category.HIGH_CARD),
        ("2H 3H 4H 5H 7S", Category.HIGH_CARD),
        ("2S 2H 2D 3C 4S", Category.THREE_OF_A_KIND),
        ("2S 2H 3D 3C 3S", Category.FULL_HOUSE),
        ("AS 2S 3S 4S 5S", Category.STRAIGHT_FLUSH),
        ("9S 10S JS QS KS", Category.STRAIGHT_FLUSH),
    ],
)
def test_hands_that_are_often_misjudged(cards, category):
    assert PokerHand(cards).evaluate() is category


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        ("AS 2H 3D 4C 5S", "2D 3H 4S 5C 6D", (2,)),
        ("JS JH JD 5C 5S", "9S 9H 9D KC KS", (1,)),
        ("8S 8H AD 7C 3S", "8D 8C AH 7S 2D", (1,)),
        ("AH 9H 7H 5H 3H", "AS 9S 7S 5S 2S", (1,)),
        ("6S 6H 2D 2C 3S", "5S 5H 4D 4C 3H", (1,)),
        ("9S 5H 4D 3C 2S", "8S 6H 5D 4C 3S", (1,)),
        ("2S 3H 4D 5C 7S", "2H 3D 4C 5S 7H", (1, 2)),
        ("KS 3H 4D 5C 7S", "QH 3D 4C 5S 10H", (1,)),
    ],
)
def test_ties_that_are_often_misjudged(first, second, winners):
    assert showdown(first, second, tie_break=True).winners == winners
    assert showdown(first, second).winners == (1, 2)


@pytest.mark.parametrize(
    ("cards", "true"),
    [
        ("2S 5H 7D 9C KS", ""),
        ("2S 2H 7D 9C KS", "pair"),
        ("2S 2H 7D 7C KS", "pair two_pair"),
        ("2S 2H 2D 9C KS", "pair three_of_a_kind"),
        ("2S 2H 2D 9C 9S", "pair two_pair three_of_a_kind full_house"),
        ("2S 2H 2D 2C KS", "pair three_of_a_kind four_of_a_kind"),
        ("AS 2S 3S 4S 5S", "straight flush straight_flush"),
        ("AS KS QS JS 10S", "straight flush straight_flush royal_flush"),
    ],
)
def test_the_predicates_mean_at_least(cards, true):
    names = [category.name.lower() for category in Category][1:]
    assert [name for name in names if getattr(PokerHand(cards), f"is_{name}")()] == true.split()


@given(five_cards, st.permutations(range(5)), st.permutations("DHSC"))
def test_card_order_and_suit_swaps_change_nothing(cards, order, suits):
    hand = PokerHand(cards)
    assert PokerHand(cards[place] for place in order) == hand
    assert (
        PokerHand(Card(card.rank, suits[card.suit.place]) for card in cards).strength
        == hand.strength
    )


def test_best_hand():
    assert str(best_hand("AS 2H 3D 4C 5S 6H 6D")) == "2H 3D 4C 5S 6D"
    with pytest.raises(ValueError, match="not 8"):
        best_hand(PACK[:8])


def test_a_royal_beats_a_straight_flush_without_tie_breaking():
    assert showdown("9H 10H JH QH KH", "10S JS QS KS AS").winners == (2,)


def test_a_tie_among_some_of_the_players_names_them():
    result = showdown("2S 2H 7D 9C KS", "3S 5H 7H 9D KH", "4S 4H 7C 9S KD")
    assert str(result).endswith("The game ends in a tie between Player 1 and Player 3.")


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        (["2S 2H 7D 9C KS"], "not 1"),
        (["2S 2H 7D 9C KS", "3S 5H 7H 9D KS"], "Player 1 and Player 2 both hold KS"),
        (["2S 2H 7D 9C KS", "3S 5H 7H 9D"], "Player 2: A hand has five cards, not 4"),
    ],
)
def test_a_bad_showdown_is_refused(hands, words):
    with pytest.raises(ValueError, match=words):
        showdown(*hands)
