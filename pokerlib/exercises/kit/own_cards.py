"""Trying a student's own Card class. Its rank is from 1 (the ace) to 13, and its suit a letter."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from pokerlib.cards import PACK, Card
from pokerlib.exercises.attempt import Attempt, NotYet
from pokerlib.exercises.kit.ordering import written
from pokerlib.exercises.kit.reading import attribute, method, text_of, wrong_kind
from pokerlib.exercises.mistakes import Mistake
from pokerlib.exercises.stand_ins import StandIn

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


RIGHT: dict[str, Any] = {
    "__init__": right_card_init,
    "__str__": lambda _, self: str(Card(self.rank, self.suit)),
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
        text = text_of(attempt, card)
        by_number = "The rank is printed as its number, and not as its label."
        fallback = by_number if text == f"{rank}{suit}" else ""
        attempt.expect(
            str(WRITTEN[rank, suit]), text, "`str(card)` is not right.", fallback=fallback
        )
        attempt.expect(
            (rank, suit),
            (card.rank, card.suit),
            "Printing has changed the card.",
            fallback="`__str__` assigns to an attribute, which it should only read.",
        )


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
        attempt.trying(f"`Card(2, 'D') == {stranger!r}`. A deck's empty slots hold None.")
        same = attempt.call(cards[2, "D"].__eq__, stranger)
        fallback = "Nothing makes sure that the other value is a card."
        attempt.expect(
            False,
            same is not NotImplemented and bool(same),
            "`==` is not right.",
            fallback=fallback,
        )
    attempt.trying("A set of the 52 cards, each put in twice")
    if type(cards[2, "D"]).__hash__ is None:
        raise NotYet("Your cards cannot go in a set.", "52 members", "a TypeError", half)
    if not isinstance(number := attempt.value(cards[2, "D"].__hash__), int):
        raise wrong_kind(number, "a whole number from `hash`")
    members = len({*cards.values(), *twins.values()})
    cause = "Equal cards get different hashes, so the set never compares them."
    attempt.expect(52, members, "The set is the wrong size.", mistakes=half, cause=cause)
