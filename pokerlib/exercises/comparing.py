"""Trying an answer on a table of cases, and reporting the simplest one that fails."""

from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from pokerlib.cards import Card
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.mistakes import Suspect, diagnose
from pokerlib.exercises.verdict import NotYet

Arguments = tuple[Any, ...]


def answers(
    attempt: Attempt,
    cases: Sequence[Arguments],
    announce: Callable[..., None],
    read: Callable[[Any], object],
) -> list[object]:
    """The student's answer to each case, as `read` tidies it. `announce` calls attempt.trying."""
    found = []
    for case in cases:
        announce(*case)
        found.append(read(attempt.value(attempt.answer, *case)))
    return found


def require_right(
    cases: Sequence[Arguments],
    announce: Callable[..., None],
    actual: Sequence[object],
    right: Callable[..., object],
    suspects: Sequence[Suspect] = (),
    word: Callable[[Any], str] = repr,
) -> None:
    """Raise NotYet with the first wrong answer, and the mistakes that explain all of them."""
    expected = [right(*case) for case in cases]
    failures = [number for number in range(len(cases)) if actual[number] != expected[number]]
    if failures:
        first = failures[0]
        announce(*cases[first])
        raise NotYet(
            f"Wrong in {len(failures):,} of {len(cases):,} cases. The simplest is:",
            word(expected[first]),
            word(actual[first]),
            diagnose(cases, expected, actual, suspects),
        )


def require_type(result: Any, kinds: type | tuple[type, ...], wanted: str) -> Any:
    if not isinstance(result, kinds):
        raise NotYet("Your code gave the wrong kind of value.", wanted, repr(result))
    return result


def as_bool(result: Any) -> bool:
    if not isinstance(result, (Integral, np.bool_)) or result not in (0, 1):
        raise NotYet("Your code gave the wrong kind of value.", "True or False", repr(result))
    return bool(result)


def as_int(result: Any) -> int:
    if isinstance(result, float) and result.is_integer():
        return int(result)
    return int(require_type(result, Integral, "a whole number"))


def as_cards(result: Any) -> list[Card]:
    wanted = "a list of cards"
    cards = list(require_type(result, (list, tuple, set, frozenset), wanted))
    if not all(isinstance(card, Card) for card in cards):
        raise NotYet("Something in the list is not a card.", wanted, repr(result))
    return cards
