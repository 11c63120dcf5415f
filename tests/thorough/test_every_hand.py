from collections import Counter
from itertools import combinations

from pokerlib import Category, PokerHand
from pokerlib.cards import PACK
from support import COUNTS


def test_all_2598960_hands():
    counts = Counter(PokerHand(cards).evaluate() for cards in combinations(PACK, 5))
    assert [counts[category] for category in Category] == COUNTS
