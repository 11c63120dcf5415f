"""House rules for the tests to share, and a way to work out holds that shares no solver code."""

from fractions import Fraction
from itertools import combinations

from pokerlib import JACKS_OR_BETTER, PokerHand, Rank, Rules, odds
from pokerlib.cards import PACK

DENOMINATOR = 19_933_230_517_200


def machine(payout, max_discards=5, pays=JACKS_OR_BETTER.pays):
    """A machine whose pay is payout(hand, what the table pays)."""

    class House(Rules):
        def payout(self, hand):
            return payout(hand, super().payout(hand))

    return House(pays, Rank.JACK, max_discards)


def red_flushes_double(hand, pay):
    return 2 * pay if hand.is_flush() and hand[0].suit in "DH" else pay


def assert_holds_agree_with_every_draw(dealt, rules, most_drawn=2):
    dealt = PokerHand(dealt)
    rest = [card for card in PACK if card not in dealt]
    table = odds.rank_holds(dealt, rules)
    tried = 0
    for hold, worth in zip(table["hold"], table["expected_payout"]):
        if 5 - len(hold) <= most_drawn:
            draws = combinations(rest, 5 - len(hold))
            pays = [rules.payout(PokerHand(hold + drawn)) for drawn in draws]
            assert worth == Fraction(sum(pays), len(pays)), hold
            tried += 1
    assert tried
