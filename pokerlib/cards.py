"""Ranks, suits and the playing card."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property
from itertools import islice
from numbers import Integral

from pokerlib.drawing import card_html
from pokerlib.reading import SUIT_LETTERS, read_cards


class Rank(IntEnum):
    """A card's value. It is a number with a name: Rank.KING == 13."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def label(self) -> str:
        """What the corner of the card says: 2 to 10, J, Q, K or A."""
        return str(self.value) if self <= Rank.TEN else self.name[0]

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


class Suit(StrEnum):
    """A card's suit. It is a letter with a name: Suit.HEARTS == "H"."""

    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    CLUBS = "C"

    @cached_property  # Worked out when first needed, and then remembered.
    def place(self) -> int:
        """From 0 to 3, in the order that suits are shown. No suit beats another."""
        return "DHSC".index(self)

    @property
    def symbol(self) -> str:
        return "♦♥♠♣"[self.place]

    # Letters would sort by the alphabet. Suits sort by their place.
    def __lt__(self, other: str) -> bool:
        return self.place < Suit(other).place

    def __gt__(self, other: str) -> bool:
        return self.place > Suit(other).place

    def __le__(self, other: str) -> bool:
        return not self > other

    def __ge__(self, other: str) -> bool:
        return not self < other

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


def whole_number(value: object, what: str) -> int:
    """The value as an int, or an error that says what it was meant to be."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{what} must be a whole number, not {value!r}.")
    return int(value)


def to_rank(value: int) -> Rank:
    """The rank with this number. An ace may be written 1 or 14."""
    if isinstance(value, Suit):
        raise TypeError(f"{value!r} is a suit. The rank comes first, and then the suit.")
    number = whole_number(value, "A rank")
    if not 1 <= number <= 14:
        raise ValueError(f"There is no rank {number}. Ranks run from 2 to 14; an ace may be 1.")
    return Rank.ACE if number == 1 else Rank(number)


def to_suit(value: str) -> Suit:
    """The suit with this letter, name or symbol."""
    letter = SUIT_LETTERS.get(str(value).lower())
    if letter is None:
        raise ValueError(f"There is no suit {value!r}. Use a Suit, or 'D', 'H', 'S' or 'C'.")
    return Suit(letter)


@dataclass(frozen=True, order=True)
class Card:
    """One playing card. Cards never change, and sort by rank and then by suit.

    The line above the class writes __eq__, __hash__ and __lt__, each from (rank, suit).

    >>> Card(1, Suit.SPADES) == Card.parse("as")
    True
    """

    rank: Rank
    suit: Suit

    def __init__(self, rank: int, suit: str) -> None:
        # A frozen class refuses `self.rank = ...`, even here. This is the way round.
        object.__setattr__(self, "rank", to_rank(rank))
        object.__setattr__(self, "suit", to_suit(suit))

    @staticmethod
    def parse(text: "str | Card") -> "Card":
        """The card that the text names.

        >>> Card.parse("10♥")
        Card(Rank.TEN, Suit.HEARTS)
        """
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            raise TypeError(f"{text!r} is not a card. Give a Card, or text such as 'AS'.")
        found = read_cards(text)
        if len(found) != 1:
            raise ValueError(f"Expected one card, but {text!r} holds {len(found)}.")
        rank, suit = found[0]
        return Card(rank, suit)

    @property
    def index(self) -> int:
        """The card's place in sorted order: 0 for 2D, up to 51 for AC."""
        return 4 * (self.rank - 2) + self.suit.place

    @property
    def name(self) -> str:
        """The card in words, such as "Two of Diamonds"."""
        return f"{self.rank.name.title()} of {self.suit.name.title()}"

    def __str__(self) -> str:
        return self.rank.label + self.suit

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})"

    def _repr_html_(self) -> str:
        """Jupyter calls this to draw the card."""
        return card_html(self.rank.label, self.suit.symbol)


PACK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)

# What a function that wants several cards will take: "AS KD", or Cards in any collection.
Cards = str | Card | Iterable[Card | str]


def parse_cards(cards: Cards) -> list[Card]:
    """A list of different cards, in the order given.

    >>> parse_cards("Kd2c")
    [Card(Rank.KING, Suit.DIAMONDS), Card(Rank.TWO, Suit.CLUBS)]
    """
    if isinstance(cards, Card):
        return [cards]
    if isinstance(cards, str):
        found = [Card(rank, suit) for rank, suit in read_cards(cards)]
    elif isinstance(cards, Iterable):
        # Any 53 cards hold a repeat, so there is no need to read further.
        found = [Card.parse(card) for card in islice(cards, 53)]
    else:
        raise TypeError(f"Expected a list of Cards or text such as 'AS KD', not {cards!r}.")
    if len(set(found)) < len(found):
        repeats = [card for card in found if found.count(card) > 1]
        raise ValueError(f"{repeats[0]} appears twice, but a deck has only one {repeats[0].name}.")
    return found


def as_text(cards: Iterable[Card]) -> str:
    """Cards in a row, such as "4S 8D"."""
    return " ".join(str(card) for card in cards)
