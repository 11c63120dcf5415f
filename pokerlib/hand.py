"""Five cards, and the rules of poker that say what they are worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from itertools import combinations

from pokerlib.cards import Card, Cards, Rank, as_text, parse_cards
from pokerlib.drawing import row_html
from pokerlib.sorting import by_value

WHEEL = (2, 3, 4, 5, 14)  # The players' name for A-2-3-4-5, the one straight with a low ace.


class Category(IntEnum):
    """The ten kinds of hand, from the weakest up."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    def __str__(self) -> str:
        return self.name.replace("_", " ").title().replace(" Of A ", " of a ")

    def __repr__(self) -> str:
        return f"Category.{self.name}"


@cache  # The answer for each tuple of ranks is remembered.
def groups(ranks: tuple[Rank, ...]) -> tuple[tuple[int, ...], tuple[Rank, ...]]:
    """The size and the rank of each group, biggest first: 5 5 5 Q Q gives (3, 2) and (5, Q)."""
    found = sorted({(ranks.count(rank), rank) for rank in ranks}, reverse=True)
    return tuple([size for size, rank in found]), tuple([rank for size, rank in found])


@dataclass(frozen=True)
class PokerHand:
    """Five different cards, kept from low to high.

    Each is_ method means "at least": a full house is also a pair.

    >>> hand = PokerHand("6D 2D 3S 5C 4D")
    >>> print(hand, hand.evaluate())
    2D 3S 4D 5C 6D Straight
    """

    cards: tuple[Card, ...]

    def __init__(self, cards: Cards) -> None:
        found = sorted(parse_cards(cards), key=by_value)
        if len(found) != 5:
            raise ValueError(f"A hand has five cards, not {len(found)}: {as_text(found)!r}.")
        object.__setattr__(self, "cards", tuple(found))  # self.cards = ..., for a frozen class

    @cached_property
    def _ranks(self) -> tuple[Rank, ...]:
        return tuple([card.rank for card in self.cards])

    @cached_property
    def _group_sizes(self) -> tuple[int, ...]:
        """How often each rank appears, biggest first: Q Q Q 5 5 gives (3, 2)."""
        return groups(self._ranks)[0]

    def is_pair(self) -> bool:
        """Two cards of one rank."""
        return self._group_sizes[0] >= 2

    def is_two_pair(self) -> bool:
        """Two cards of one rank and two of another.

        >>> PokerHand("2S 2H 2D 2C 5S").is_two_pair()
        False
        """
        return self._group_sizes[1] >= 2

    def is_three_of_a_kind(self) -> bool:
        """Three cards of one rank."""
        return self._group_sizes[0] >= 3

    def is_straight(self) -> bool:
        """Five ranks in a row. An ace may be at either end, but not in the middle.

        >>> PokerHand("AS 2H 3D 4C 5S").is_straight(), PokerHand("QS KH AD 2C 3S").is_straight()
        (True, False)
        """
        if self.is_pair():
            return False
        return self._ranks[-1] - self._ranks[0] == 4 or self._ranks == WHEEL

    def is_flush(self) -> bool:
        """Five cards of one suit."""
        return len({card.suit for card in self.cards}) == 1

    def is_full_house(self) -> bool:
        """Three cards of one rank and two of another."""
        return self._group_sizes == (3, 2)

    def is_four_of_a_kind(self) -> bool:
        """Four cards of one rank."""
        return self._group_sizes[0] == 4

    def is_straight_flush(self) -> bool:
        """A straight, all in one suit."""
        return self.is_straight() and self.is_flush()

    def is_royal_flush(self) -> bool:
        """The straight flush that starts at ten."""
        return self._ranks[0] == Rank.TEN and self.is_straight_flush()

    def evaluate(self) -> Category:
        """The best category that the hand reaches, found by trying the best first."""
        if self.is_royal_flush():
            return Category.ROYAL_FLUSH
        if self.is_straight_flush():
            return Category.STRAIGHT_FLUSH
        if self.is_four_of_a_kind():
            return Category.FOUR_OF_A_KIND
        if self.is_full_house():
            return Category.FULL_HOUSE
        if self.is_flush():
            return Category.FLUSH
        if self.is_straight():
            return Category.STRAIGHT
        if self.is_three_of_a_kind():
            return Category.THREE_OF_A_KIND
        if self.is_two_pair():
            return Category.TWO_PAIR
        if self.is_pair():
            return Category.PAIR
        return Category.HIGH_CARD

    @property
    def strength(self) -> tuple[int, ...]:
        """The category, then the ranks in the order that they break ties. Higher wins.

        Bigger groups come first, and among groups of one size, higher ranks.

        >>> PokerHand("KS KH 9D 9C 9S").strength
        (Category.FULL_HOUSE, Rank.NINE, Rank.KING)
        """
        if self._ranks == WHEEL:
            # The five in front is what makes this the lowest straight.
            return (self.evaluate(), Rank.FIVE, Rank.FOUR, Rank.THREE, Rank.TWO, Rank.ACE)
        return (self.evaluate(), *groups(self._ranks)[1])

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, place: int) -> Card:
        return self.cards[place]

    def __str__(self) -> str:
        return as_text(self.cards)

    def __repr__(self) -> str:
        return f"PokerHand({str(self)!r})"

    def _repr_html_(self) -> str:
        return row_html(card._repr_html_() for card in self)


def as_hand(cards: Cards) -> PokerHand:
    """The cards as a PokerHand, which they may be already."""
    return cards if isinstance(cards, PokerHand) else PokerHand(cards)


def best_hand(cards: Cards) -> PokerHand:
    """The strongest hand that can be made from five, six or seven cards.

    >>> best_hand("AS KS QS JS 10S 2C 2D")
    PokerHand('10S JS QS KS AS')
    """
    found = sorted(parse_cards(cards))
    if not 5 <= len(found) <= 7:
        raise ValueError(f"The best hand is chosen from five to seven cards, not {len(found)}.")
    hands = [PokerHand(five) for five in combinations(found, 5)]
    return max(hands, key=lambda hand: hand.strength)
