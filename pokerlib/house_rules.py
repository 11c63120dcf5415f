"""Two casino machines that a table of categories cannot describe. Each is a child of Rules."""

from collections.abc import Mapping

from pokerlib.cards import Card, Cards, Rank
from pokerlib.hand import WHEEL, Category, as_hand
from pokerlib.rules import JACKS_OR_BETTER, Rules

BONUS_PAYS = {**JACKS_OR_BETTER.pays, Category.FULL_HOUSE: 8, Category.FLUSH: 5}
BONUS_EXTRAS = {"Four Aces": 80, "Four 2s, 3s or 4s": 40}


class BonusPoker(Rules):
    """The "8/5" machine, on which four aces, or four low cards, earn a bonus.

    >>> BonusPoker().payout("AS AH AD AC 9S"), BonusPoker().payout("KS KH KD KC 9S")
    (80, 25)
    """

    extras = BONUS_EXTRAS

    def __init__(
        self,
        pays: Mapping[Category, int] = BONUS_PAYS,
        lowest_pair: Rank = Rank.JACK,
        max_discards: int = 5,
    ) -> None:
        super().__init__(pays, lowest_pair, max_discards)

    def pay_line(self, hand: Cards) -> str:
        hand = as_hand(hand)
        if hand.is_four_of_a_kind():
            rank = hand[2].rank  # The cards are in order, so the middle one is among the four.
            if rank == Rank.ACE:
                return "Four Aces"
            if rank <= Rank.FOUR:
                return "Four 2s, 3s or 4s"
        return super().pay_line(hand)

    def payout(self, hand: Cards) -> int:
        return self.extras.get(self.pay_line(hand), super().payout(hand))


DEUCES_PAYS = {
    Category.THREE_OF_A_KIND: 1,
    Category.STRAIGHT: 2,
    Category.FLUSH: 2,
    Category.FULL_HOUSE: 3,
    Category.FOUR_OF_A_KIND: 5,
    Category.STRAIGHT_FLUSH: 9,
    Category.ROYAL_FLUSH: 800,
}
DEUCES_EXTRAS = {"Five of a Kind": 15, "Wild Royal Flush": 25, "Four Deuces": 200}
CATEGORY_NAMED = {str(category): category for category in Category}


class DeucesWild(Rules):
    """The "full pay" machine, on which each two stands for whichever card helps most.

    >>> DeucesWild().pay_line("2S 2H 9D 9C 9S"), DeucesWild().payout("2S 2H 9D 9C 9S")
    ('Five of a Kind', 15)
    """

    extras = DEUCES_EXTRAS

    def __init__(
        self,
        pays: Mapping[Category, int] = DEUCES_PAYS,
        lowest_pair: Rank = Rank.TWO,
        max_discards: int = 5,
    ) -> None:
        super().__init__(pays, lowest_pair, max_discards)

    def is_wild(self, card: Card) -> bool:
        return card.rank == 2

    def pay_line(self, hand: Cards) -> str:
        """The best line that the wild cards can complete, found by trying the best first."""
        hand = as_hand(hand)
        tame = [card for card in hand if not self.is_wild(card)]
        if len(tame) == 5:
            return super().pay_line(hand)
        if len(tame) <= 1:
            return "Four Deuces"
        ranks = [card.rank for card in tame]
        different = len(set(ranks))
        if different == 1:
            return "Five of a Kind"
        unmatched = different == len(tame)
        straight = unmatched and (ranks[-1] - ranks[0] <= 4 or set(ranks) <= set(WHEEL))
        flush = unmatched and len({card.suit for card in tame}) == 1
        if straight and flush:
            return "Wild Royal Flush" if ranks[0] >= Rank.TEN else "Straight Flush"
        of_a_kind = max(map(ranks.count, ranks)) + 5 - len(tame)
        if of_a_kind == 4:
            return "Four of a Kind"
        if different == 2:
            return "Full House"
        if flush:
            return "Flush"
        if straight:
            return "Straight"
        return "Three of a Kind" if of_a_kind == 3 else "Pair"

    def payout(self, hand: Cards) -> int:
        hand = as_hand(hand)
        line = self.pay_line(hand)
        if line in self.extras:
            return self.extras[line]
        if line == "Pair":
            # Either two cards match, or a wild card matches the highest.
            rank = hand.strength[1] if hand.is_pair() else hand[4].rank
            if rank < self.lowest_pair:
                return 0
        return self.pays[CATEGORY_NAMED[line]]
