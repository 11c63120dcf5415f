"""Trying a student's own Card class. Its rank is from 1 (the ace) to 13, and its suit a letter."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.readiness import is_blank
from classroom.checking.stand_ins import StandIn
from classroom.reading.returned import (
    attribute,
    has_method,
    method,
    require_type,
    text_of,
    wrong_kind,
)
from pokerlib.cards import PACK, Card

from .mistakes import Mistake
from .ordering import written

WRITTEN = {(written(card).rank, written(card).suit): card for card in PACK}
PAIRS = list(product(WRITTEN, WRITTEN))


def right_card_init(stand_in: StandIn, self: Any, rank: int, suit: str) -> None:
    if (rank, suit) not in WRITTEN:
        raise ValueError(f"There is no card with the rank {rank!r} and the suit {suit!r}.")
    stand_in.try_theirs(self, rank, suit)
    with suppress(AttributeError):  # They may be read-only, and set already.
        self.rank, self.suit = rank, suit


def right_eq(_: StandIn, self: Any, other: Any) -> bool:
    return type(other) is type(self) and (self.rank, self.suit) == (other.rank, other.suit)


def working_repr(stand_in: StandIn, self: Any) -> str:
    """Any `__repr__` that works is kept: a Card may have none, or rely on its own for `str`."""
    with suppress(Exception):
        if isinstance(text := stand_in.replaced(self), str):
            return text
    return f"Card({self.rank}, {self.suit!r})"


RIGHT: dict[str, Any] = {
    "__init__": right_card_init,
    "__str__": lambda _, self: str(Card(self.rank, self.suit)),
    "__repr__": working_repr,
    "__eq__": right_eq,
    "__hash__": lambda _, self: hash((self.rank, self.suit)),
}


def right(*methods: str) -> dict[str, Any]:
    return {name: RIGHT[name] for name in methods}


def new_card(attempt: Attempt, rank: int, suit: str) -> Any:
    attempt.trying(f"`Card({rank}, {suit!r})`", card=[WRITTEN[rank, suit]])
    return attempt.call(attempt.answer, rank, suit)


def require_attributes(attempt: Attempt) -> None:
    for rank, suit in attempt.each(list(WRITTEN)):
        card = new_card(attempt, rank, suit)
        found = attribute(card, "rank"), attribute(card, "suit")
        attempt.expect((rank, suit), found, "The card does not keep its `rank` and `suit`.")
    for rank, suit in attempt.each([(2, "D")]):
        card, _ = new_card(attempt, rank, suit), attempt.call(attempt.answer, 9, "C")
        attempt.expect(
            (rank, suit),
            (card.rank, card.suit),
            "Making another card has changed this one.",
            cause="All the cards share one rank and suit. Each needs its own, stored on `self`.",
        )


def require_text(attempt: Attempt) -> None:
    for rank, suit in attempt.each(list(WRITTEN)):
        card = new_card(attempt, rank, suit)
        if is_blank(type(card).__repr__):  # Then `str` has nothing to fall back on.
            method(card, "__str__")
        text = text_of(attempt, card)
        by_number = "The rank is printed as its number, and not as its label."
        fallback = by_number if text == f"{rank}{suit}" else ""
        by_repr = not has_method(card, "__str__") and _card_made_by(text) == (rank, suit)
        cause = "The class has no `__str__` method, so `str` falls back on `__repr__`." * by_repr
        attempt.expect(
            str(WRITTEN[rank, suit]),
            text,
            "`str(card)` is not right.",
            cause=cause,
            fallback=fallback,
        )
        attempt.expect(
            (rank, suit),
            (card.rank, card.suit),
            "Printing has changed the card.",
            fallback="`__str__` assigns to an attribute, which it should only read.",
        )


def require_code(attempt: Attempt) -> None:
    """`repr` has to give a call that would make the card, in any spelling."""
    for rank, suit in attempt.each(list(WRITTEN)):
        card = new_card(attempt, rank, suit)
        text = require_type(attempt.value(method(card, "__repr__")), str, "text")
        if _card_made_by(text) != (rank, suit):
            cause, fallback = _why_not_code(text, rank, suit)
            right = f"Card({rank}, {suit!r})"
            attempt.expect(
                right, text, "`repr(card)` is not right.", cause=cause, fallback=fallback
            )
        attempt.expect((rank, suit), (card.rank, card.suit), "`repr` has changed the card.")


def _card_made_by(text: Any) -> tuple[Any, Any] | None:
    with suppress(AttributeError, SyntaxError, TypeError, ValueError):
        match ast.parse(text.strip(), mode="eval").body:
            case ast.Call(ast.Name("Card"), arguments, keywords):
                named = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                return (lambda rank, suit: (rank, suit))(*map(ast.literal_eval, arguments), **named)
    return None


def _why_not_code(text: str, rank: int, suit: str) -> tuple[str, str]:
    """A cause, and a fallback."""
    if _card_made_by(re.sub(rf"\b{suit}\b", repr(suit), text)) == (rank, suit):
        return "The suit has no quotes round it, so as code it would be a variable's name.", ""
    if _card_made_by(text) == (str(rank), suit):
        return "The rank has quotes round it, so as code it would be text and not a number.", ""
    if _card_made_by(text) == (WRITTEN[rank, suit].rank.label, suit):
        return "The rank is shown as its label, but `Card(...)` takes its number.", ""
    if text == str(WRITTEN[rank, suit]):
        return "That is the text for a player. `__repr__` gives the code that makes the card.", ""
    if "{self." in text:
        return "", "The braces have not been filled in. That takes an `f` before the string."
    return "", "Typed into a cell, that text would not make this card."


def require_equality(attempt: Attempt, strangers: Sequence[object]) -> None:
    half = [Mistake.HALF_AN_EQUALITY]
    cards, twins = ({each: new_card(attempt, *each) for each in WRITTEN} for _ in range(2))
    for one, other in attempt.each(PAIRS):
        attempt.trying(f"`Card{one} == Card{other}`", left=[WRITTEN[one]], right=[WRITTEN[other]])
        same = attempt.value(method(cards[one], "__eq__"), twins[other])
        if (same is not NotImplemented and bool(same)) != (one == other):
            equal = [each for each in WRITTEN if cards[one] == twins[each]]
            by_part = any(equal == [e for e in WRITTEN if e[part] == one[part]] for part in (0, 1))
            raise NotYet("`==` is not right.", str(one == other), str(one != other), half * by_part)
    for stranger in attempt.each(strangers):
        why_none = ". A deck's empty slots hold None." * (stranger is None)
        attempt.trying(f"`Card(2, 'D') == {stranger!r}`{why_none}")
        same = attempt.call(cards[2, "D"].__eq__, stranger)
        is_text = isinstance(stranger, str)
        attempt.expect(
            False,
            same is not NotImplemented and bool(same),
            "`==` is not right.",
            cause="Text is taken for a card. Only another card can equal one." * is_text,
            fallback="Nothing makes sure that the other value is a card.",
        )
    attempt.trying("A set of the 52 cards, each put in twice")
    if type(cards[2, "D"]).__hash__ is None:
        raise NotYet("Your cards cannot go in a set.", "52 members", "a TypeError", half)
    if not isinstance(number := attempt.value(cards[2, "D"].__hash__), int):
        raise wrong_kind(number, "a whole number from `hash`")
    members = len({*cards.values(), *twins.values()})
    cause = "Equal cards get different hashes, so the set never compares them."
    attempt.expect(52, members, "The set is the wrong size.", mistakes=half, cause=cause)
