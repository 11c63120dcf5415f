from collections import Counter
from fractions import Fraction
from itertools import combinations

from pokerlib import Category, PokerHand, Rules, Suit, odds
from pokerlib.cards import PACK
from support import COUNTS


def test_all_2598960_hands():
    counts = Counter(PokerHand(cards).evaluate() for cards in combinations(PACK, 5))
    assert [counts[category] for category in Category] == COUNTS


def test_a_strategy_that_favours_spades_gets_its_true_return():
    def chase_spades(hand):
        others = [card for card in hand if card.suit != Suit.SPADES]
        return others if len(others) == 1 else []

    flushes = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
    result = odds.assess(chase_spades, Rules(dict.fromkeys(flushes, 1)))
    # 5,148 deals are suited already. 715 * 39 hold four spades, and 9 of 47 cards finish those.
    assert result.expected_payout == (5148 + 715 * 39 * Fraction(9, 47)) / 2_598_960
    assert result.every_hand
