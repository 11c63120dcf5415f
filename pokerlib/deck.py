"""The deck of Part I: 52 slots, which empty as cards are dealt."""

import random
from collections.abc import Iterator

from pokerlib.cards import PACK, Card, Cards, parse_cards, whole_number


class Deck:
    """A shuffled pack. The same seed always gives the same order.

    >>> deck = Deck(shuffled=False)
    >>> print(deck.draw(), len(deck), deck.slots[0])
    2D 51 None
    """

    def __init__(self, seed: int | None = None, *, shuffled: bool = True) -> None:
        self._random = random.Random(None if seed is None else whole_number(seed, "A seed"))
        self._slots: list[Card | None] = list(PACK)
        if shuffled:
            self.shuffle()

    @staticmethod
    def stacked(cards: Cards, seed: int | None = None) -> "Deck":
        """A deck with these cards on top, and the rest shuffled beneath them.

        >>> print(Deck.stacked("4S 8D").draw())
        4S
        """
        top = parse_cards(cards)
        deck = Deck(seed)
        rest = [card for card in deck if card not in top]
        deck._slots = [*top, *rest]
        return deck

    @property
    def slots(self) -> tuple[Card | None, ...]:
        """All 52 places from the top down, with None where a card has gone."""
        return tuple(self._slots)

    def shuffle(self) -> None:
        """Mix the cards that are left. Cards that have gone stay gone."""
        self._random.shuffle(self._slots)

    def delete_card(self, card: Card | str) -> None:
        """Take this card out, and leave None in its slot."""
        card = Card.parse(card)
        if card not in self._slots:
            raise ValueError(f"{card} is not in the deck: it has already gone.")
        self._slots[self._slots.index(card)] = None

    def get_random_card(self) -> Card:
        """Take out any one of the cards that are left."""
        self._require(1)
        card = self._random.choice(list(self))
        self.delete_card(card)
        return card

    def draw(self) -> Card:
        """Take the top card."""
        return self.deal(1)[0]

    def deal(self, count: int) -> list[Card]:
        """Take this many cards from the top."""
        if whole_number(count, "The number of cards to deal") < 0:
            raise ValueError(f"Cannot deal a negative number of cards: {count}.")
        self._require(count)
        filled = [place for place, card in enumerate(self._slots) if card is not None]
        cards = list(self)[:count]
        for place in filled[:count]:
            self._slots[place] = None
        return cards

    def _require(self, count: int) -> None:
        left = len(self)
        if left == 0 and count > 0:
            raise ValueError("The deck is empty: all 52 cards have gone.")
        if count > left:
            raise ValueError(f"Cannot deal {count} cards: the deck has only {left} left.")

    # Python calls these three for list(deck) or a for loop, for len(deck), and for `card in deck`.
    def __iter__(self) -> Iterator[Card]:
        return iter([card for card in self._slots if card is not None])

    def __len__(self) -> int:
        return len([card for card in self._slots if card is not None])

    def __contains__(self, card: Card | str) -> bool:
        return Card.parse(card) in self._slots

    def __repr__(self) -> str:
        return f"<Deck with {len(self)} of 52 cards left>"
