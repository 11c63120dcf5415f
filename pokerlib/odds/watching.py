"""Finding out what a house rule does with suits, by giving it cards that keep watch.

No figure comes from these cards. They only show which real hands must be asked about.
"""

import sys
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from pokerlib.cards import Card, Suit, parse_cards
from pokerlib.hand import PokerHand


class SuitUse(IntEnum):
    NONE = 0  # beyond hand.is_flush(), so every hand of this kind must get the same answer
    MATCHING = 1  # suits were read, but no one suit was seen to be picked out
    NAMING = 2


@dataclass
class Watch:
    has_read: bool = False
    has_named: bool = False
    compared_with: set[str] = field(default_factory=set)

    @property
    def use(self) -> SuitUse:
        # A loop over all four suits, or over the whole deck, picks out none of them.
        if self.has_named or 0 < len(self.compared_with) < 4:
            return SuitUse.NAMING
        return SuitUse.MATCHING if self.has_read else SuitUse.NONE

    def over(self, hand: PokerHand) -> PokerHand:
        """A hand like this one, whose cards report here."""
        suits = {suit: WatchedSuit(suit, self) for suit in {card.suit for card in hand}}
        cards = tuple([WatchedCard(card, suits[card.suit]) for card in hand])
        watched = object.__new__(PokerHand)
        facts = {"_ranks": hand._ranks, "_group_sizes": hand._group_sizes}
        vars(watched).update(facts, cards=cards, is_flush=hand.is_flush)
        return watched


class WatchedSuit:
    """It is not a str, so that `suit in "DH"` fails, where it would otherwise go unseen."""

    def __init__(self, suit: Suit, watch: Watch) -> None:
        self.suit, self.watch = suit, watch
        self.place = suit.place  # Making a PokerHand sorts by this.

    def __eq__(self, other: object) -> bool:
        if isinstance(other, WatchedSuit):
            return self.suit == other.suit
        self.watch.compared_with.add(str(other))
        return self.suit == other

    def __hash__(self) -> int:
        return hash(self.suit)

    def __lt__(self, other: "WatchedSuit") -> bool:
        return self.place < other.place

    def __repr__(self) -> str:
        self.watch.has_named = True
        return repr(self.suit)

    def __str__(self) -> str:
        self.watch.has_named = True
        return str(self.suit)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self.watch.has_named = True
        return getattr(self.suit, name)


class WatchedCard(Card):
    _card: Card
    _suit: WatchedSuit

    def __init__(self, card: Card, suit: WatchedSuit) -> None:
        vars(self).update(rank=card.rank, _card=card, _suit=suit)

    @property
    def suit(self) -> Any:
        self._suit.watch.has_read = True
        return self._suit

    @property
    def index(self) -> int:
        self._suit.watch.has_named = True
        return self._card.index

    def __str__(self) -> str:
        return self.rank.label + str(self.suit)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self.rank == other.rank and self.suit == other.suit

    def __hash__(self) -> int:
        # A set or a dict may hold one special card. parse_cards only looks for a repeat.
        self._suit.watch.has_read = True
        self._suit.watch.has_named |= sys._getframe(1).f_code is not parse_cards.__code__
        return hash(self._card)
