"""What the two projects' checks share. They know only the stated names, and no way of storing."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from classroom import Attempt, Check, Exercise, NotYet, StandIn, cases
from classroom.checking.values import attributes
from classroom.reading.returned import require_type, text_of
from pokerlib import console, odds, sorting
from pokerlib.cards import Card, as_text, parse_cards
from pokerlib.deck import Deck
from pokerlib.hand import WHEEL, PokerHand
from pokerlib.rules import Rules
from pokerlib.video_poker import VideoPoker
from pokerlib.winners import Showdown, showdown

from ..lesson_2a import ACE_ONLY_LOW
from ..lesson_2b import LIBRARY_EVALUATORS
from . import hands
from .cards import ours, written
from .hands import METHODS, Five

CARD_TEXT = re.compile(r"\b(?:10|[2-9JQKA])[DHSC]\b")
THE_LIBRARY: list[Callable[..., Any]] = [
    *(kind.__init__ for kind in (Card, Deck, PokerHand, VideoPoker)),
    *(Card.parse, parse_cards, Deck.deal, Deck.shuffle, Rules.payout, showdown, Showdown.__str__),
    *(console.play, console.ask_positions, console.current_hand_text, console.result_text),
    *(sorting.by_value, sorting.compare_by_value, sorting.compare_by_suit, odds.rank_holds),
    *METHODS.values(),
    *LIBRARY_EVALUATORS,
]


def item(
    id: str,
    checks: Sequence[Check],
    name: str,
    points: float,
    success: str,
    needs: Sequence[str] = (),
    **options: Any,
) -> Exercise:
    return Exercise(
        id,
        checks,
        name=name,
        points=points,
        success=success,
        needs=["Card", *needs],
        off_limits=THE_LIBRARY,
        **options,
    )


def their_card(attempt: Attempt, card: Card) -> Any:
    if (kind := attempt.find("Card")) is None:
        raise NotYet("There is no `Card` yet.")
    return attempt.use(kind, written(card).rank, written(card).suit)


def their_cards(attempt: Attempt, cards: Collection[Card]) -> list[Any]:
    """Each is made only once."""
    made = attempt.kept.setdefault("their cards", {})  # by id, which is far quicker to hash
    try:
        return [made[id(card)][1] for card in cards]
    except KeyError:
        made |= {id(it): (it, their_card(attempt, it)) for it in cards if id(it) not in made}
        return their_cards(attempt, cards)


def their_hand(attempt: Attempt, cards: Five) -> Any:
    return attempt.call(attempt.answer, their_cards(attempt, cards), may_change=True)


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


def stacked(attempt: Attempt, cards: list[Any], dealing: str) -> Any:
    """A deck of the student's own class, which gives these cards in this order.

    It has the project's method for `dealing`, and the other one only if their own deck does.
    """

    def deal(self: Any, count: int = 1) -> list[Any]:
        return [cards.pop(0) for _ in range(count)]

    theirs = attempt.find("Deck")
    methods = {
        "deal": deal,
        "get_random_card": lambda self: cards.pop(0),
        "shuffle": lambda self: None,
    }
    for name in {"deal", "get_random_card"} - {dealing, *dir(theirs)}:
        del methods[name]
    kind: Any = type("Deck", (theirs,) if attempt.copy.work.owns_class(theirs) else (), methods)
    deck = kind.__new__(kind)
    with suppress(Exception):
        deck.__init__()
    return deck


def right_hand_init(stand_in: StandIn, self: Any, cards: list[Any]) -> None:
    in_order = sorted(cards, key=ours)
    stand_in.try_theirs(self, list(in_order))
    if not attributes(self):
        self.cards = in_order


@cases(lambda: hands.every_strength()[:23] + hands.every_strength()[23::40])
def holds_its_cards(attempt: Attempt, cards: Five) -> None:
    attempt.trying("`PokerHand(cards)`", cards=cards)
    if not attributes(hand := their_hand(attempt, cards)) and not hasattr(hand, "__slots__"):
        cause = "The cards are not stored on `self`, so the hand does not have its own."
        raise NotYet("The new hand holds nothing.", fallback=cause)


@cases(lambda: hands.every_strength()[:23] + hands.every_strength()[23::20])
def prints_low_to_high(attempt: Attempt, cards: Five) -> None:
    attempt.trying("`str(PokerHand(cards))`", cards=cards)
    text = require_type(text_of(attempt, their_hand(attempt, cards)), str, "a string")
    found = cards_in(text)
    if sorted(found) != sorted(cards) or not is_low_to_high(found):
        ace_first = sorted((card.rank for card in cards), key=lambda rank: rank % 14)
        is_low = [card.rank for card in found] == ace_first and found != cards
        raise NotYet(
            "The text should give the cards from low to high.",
            as_text(sorted(cards)),
            text,
            cause=ACE_ONLY_LOW if is_low else "",
            fallback="The cards are left in the order that they came in." if found == cards else "",
        )


def hand_init_item(id: str, points: float) -> Exercise:
    success, methods = "A hand can be made from any five cards.", {"__init__": right_hand_init}
    return item(id, [holds_its_cards], "PokerHand", points, success, methods=methods, shared=True)


def hand_str_item(id: str, points: float) -> Exercise:
    methods = {"__str__": lambda _, self: as_text(sorted(held_by(self)))}
    success = "Hands print from low to high."
    return item(id, [prints_low_to_high], "PokerHand", points, success, methods=methods)
