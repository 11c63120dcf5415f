"""Students' cards and the library's: from one to the other, and how a verdict shows them."""

from dataclasses import dataclass
from functools import cache
from numbers import Integral
from typing import Any

from classroom import NotYet, Renderer, as_words
from classroom.checking.values import attributes
from classroom.reading.returned import attribute, require_type, wrong_kind
from pokerlib.cards import PACK, Card, Rank, Suit
from pokerlib.deck import Deck
from pokerlib.drawing import BLACK, RED
from pokerlib.hand import Category, PokerHand

SMALL_CARD = (
    "display:inline-block;margin:1px;padding:0 3px;border:1px solid #80868f;border-radius:4px;"
    "background-color:#ffffff;font-family:sans-serif;font-weight:bold"
)


@dataclass(frozen=True)
class PlayingCard:
    """A card as the assignment writes it, with the ace as 1."""

    rank: int
    suit: str


@cache
def written(card: Card) -> PlayingCard:
    return PlayingCard(1 if card.rank == Rank.ACE else int(card.rank), card.suit.value)


WRITTEN = {(written(card).rank, written(card).suit): card for card in PACK}


def ours(card: Any) -> Card:
    return _card(card.rank, card.suit)


_card = cache(Card)  # Making a card checks it, which is slow.


def card_like(value: Any) -> Card | None:
    """The library's card for any object that keeps a good rank and suit."""
    if type(value) is Card:
        return value
    stored = {name.lstrip("_"): each for name, each in attributes(value).items()}
    if type(stored.get("rank")) in (int, Rank) and stored.get("suit") in list("DHSC"):
        return Card(stored["rank"], str(stored["suit"])) if 1 <= stored["rank"] <= 14 else None
    return None


def as_category(result: Any) -> Category:
    if type(result) is Category:
        return result
    if isinstance(result, bool) or not isinstance(result, Integral) or not 0 <= int(result) <= 9:
        raise wrong_kind(result, "a Category, such as Category.PAIR")
    return Category(int(result))


def as_cards(result: Any, wanted: str = "a list of cards") -> list[Card]:
    cards = list(require_type(result, (list, tuple, set, frozenset), wanted))
    for card in cards:
        if not isinstance(card, Card):
            found = f"The list holds {as_words(card)}, where it should hold only cards."
            raise NotYet(
                "Something in the list is not a card.", wanted, as_words(result), fallback=found
            )
    return cards


def cards_of(thing: object) -> list[Card]:
    if attribute(thing, "cards") is None:
        raise NotYet("`self.cards` is None.", "a list of cards", "None")
    return as_cards(attribute(thing, "cards"))


def _small_card(card: Card) -> str:
    colour = RED if card.suit in "DH" else BLACK
    return f'<span style="{SMALL_CARD};color:{colour}">{card.rank.label}{card.suit.symbol}</span>'


def _as_text(value: object) -> str:
    if isinstance(value, Rank | Suit):
        return repr(value.value)  # A rank reads best as its number.
    return repr(value) if isinstance(value, Deck) else ""


CARDS = Renderer(Card, _small_card, card_like, (PokerHand,), _as_text)
