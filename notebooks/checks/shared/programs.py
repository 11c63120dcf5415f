"""What the two projects' checks share. They know only the stated names, and no way of storing."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.stand_ins import StandIn
from classroom.checking.values import attributes
from classroom.reading.returned import require_type, text_of
from pokerlib import console, odds, sorting
from pokerlib.cards import Card, as_text, parse_cards
from pokerlib.deck import Deck
from pokerlib.hand import WHEEL, PokerHand
from pokerlib.rules import Rules
from pokerlib.video_poker import VideoPoker
from pokerlib.winners import Showdown, showdown

from . import hands as cases
from .hands import Five
from .mistakes import Mistake
from .sweeps import LIBRARY_EVALUATORS
from .wrong_evaluators import METHODS

CARD_TEXT = re.compile(r"\b(?:10|[2-9JQKA])[DHSC]\b")
THE_LIBRARY: list[Callable[..., Any]] = [
    *(kind.__init__ for kind in (Card, Deck, PokerHand, VideoPoker)),
    *(Card.parse, parse_cards, Deck.deal, Deck.shuffle, Rules.payout, showdown, Showdown.__str__),
    *(console.play, console.ask_positions, console.current_hand_text, console.result_text),
    *(sorting.by_value, sorting.compare_by_value, sorting.compare_by_suit, odds.rank_holds),
    *METHODS.values(),
    *LIBRARY_EVALUATORS,
]


class TheirCards(dict[Card, Any]):
    """The student's own card for each of the library's, made when it is first needed."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    def __missing__(self, card: Card) -> Any:
        if "Card" not in self.attempt.work.names:
            raise NotYet("There is no `Card` yet.")
        self[card] = self.attempt.work.card(card)
        return self[card]

    def of(self, cards: Iterable[Card]) -> list[Any]:
        return [self[card] for card in cards]

    def hand(self, cards: Five) -> Any:
        return self.attempt.call(self.attempt.answer, self.of(cards), may_change=True)


def ours(card: Any) -> Card:
    return _card(card.rank, card.suit)


_card = cache(Card)  # Making a card checks it, which is slow.


def cards_in(text: str) -> list[Card]:
    return [Card.parse(each) for each in CARD_TEXT.findall(text)]


def is_low_to_high(cards: list[Card]) -> bool:
    """The order of equal ranks is free, and the ace of A 2 3 4 5 may come first."""
    ranks = [card.rank for card in cards]
    return all(a <= b for a, b in pairwise(ranks)) or (*ranks[1:], *ranks[:1]) == WHEEL


def held_by(hand: Any) -> Five:
    """A student's hand as the library's cards, however it keeps them."""
    for value in [*attributes(hand).values(), list(attributes(hand).values())]:
        with suppress(Exception):
            if len(value) == 5:
                return [ours(card) for card in value]
    return cards_in(str(hand))


def right_hand_init(stand_in: StandIn, self: Any, cards: list[Any]) -> None:
    in_order = sorted(cards, key=ours)
    stand_in.try_theirs(self, list(in_order))
    if not attributes(self):
        self.cards = in_order


def right_hand_str(_: StandIn, self: Any) -> str:
    return as_text(sorted(held_by(self)))


def hand_init(attempt: Attempt) -> str:
    theirs = TheirCards(attempt)
    for cards in attempt.each(cases.hands()[:23] + cases.hands()[23::40]):
        attempt.trying("`PokerHand(cards)`", cards=cards)
        if not attributes(hand := theirs.hand(cards)) and not hasattr(hand, "__slots__"):
            cause = "The cards are not stored on `self`, so the hand does not have its own."
            raise NotYet("The new hand holds nothing.", fallback=cause)
    return "A hand can be made from any five cards."


def hand_str(attempt: Attempt) -> str:
    theirs = TheirCards(attempt)
    for cards in attempt.each(cases.hands()[:23] + cases.hands()[23::20]):
        attempt.trying("`str(PokerHand(cards))`", cards=cards)
        text = require_type(text_of(attempt, theirs.hand(cards)), str, "a string")
        found = cards_in(text)
        if sorted(found) != sorted(cards) or not is_low_to_high(found):
            ace_first = sorted(cards, key=lambda card: card.rank % 14)
            is_low = [card.rank for card in found] == [
                card.rank for card in ace_first
            ] and found != cards
            raise NotYet(
                "The text should give the cards from low to high.",
                as_text(sorted(cards)),
                text,
                [Mistake.ACE_ONLY_LOW] * is_low,
                fallback="The cards are left in the order that they came in." * (found == cards),
            )
    return "Hands print from low to high."


def stacked(attempt: Attempt, cards: list[Any]) -> Any:
    """A deck of the student's own class, which gives these cards in this order."""

    def deal(self: Any, count: int = 1) -> list[Any]:
        return [cards.pop(0) for _ in range(count)]

    theirs = attempt.work.names.get("Deck")
    methods = {
        "deal": deal,
        "get_random_card": lambda self: cards.pop(0),
        "shuffle": lambda self: None,
    }
    kind: Any = type("Deck", (theirs,) if attempt.work.owns_class(theirs) else (), methods)  # type: ignore[arg-type]
    deck = kind.__new__(kind)
    with suppress(Exception):
        deck.__init__()
    return deck
