"""The list of exercises. An id is for ever, because handed-in notebooks carry it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pokerlib.exercises.attempt import Attempt

# A test raises NotYet, or returns a sentence that says what the answer got right.
Test = Callable[[Attempt], str]


@dataclass(frozen=True)
class Exercise:
    id: str
    lesson: str
    name: str  # of the student's function or class
    test: Test
    hints: Sequence[str]
    off_limits: Sequence[Callable[..., Any]]  # the library's own answers
    seconds: float  # for one call of the answer
    bonus: bool


EXERCISES: dict[str, Exercise] = {}


def exercise(
    lesson: str,
    id: str,
    *hints: str,
    name: str = "",
    off_limits: Sequence[Callable[..., Any]] = (),
    seconds: float = 3,
    bonus: bool = False,
) -> Callable[[Test], Test]:
    """Put the test below this decorator on the list."""

    def register(test: Test) -> Test:
        EXERCISES[id] = Exercise(id, lesson, name or id, test, hints, off_limits, seconds, bonus)
        return test

    return register
