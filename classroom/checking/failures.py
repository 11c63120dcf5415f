"""What a check raises when an answer is wrong."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Self

from classroom.text import shortened


class Accident(StrEnum):
    """A way for an answer to fail that an instructor wants to hear about."""

    ENDLESS = "never finished"
    SLOW = "was too slow"
    MEMORY = "ran away with memory"
    FLOOD = "printed without end"
    EXIT = "calls exit()"


class Mistake(int):
    """A cause with a number, by which programs can count it. A number is never reused."""

    wording: str

    def __new__(cls, number: int, wording: str = "") -> Self:
        mistake = super().__new__(cls, number)
        mistake.wording = wording
        return mistake


Cause = Mistake | str
# A known wrong answer: a cause, and a function that makes that mistake and no other. A check sees
# only what an answer does, so the cause must be true of any code that gives the same results.
Known = tuple[Cause, Callable[..., Any]]


class NotYet(Exception):
    """Raised by a check to say what it saw. The case shown is the one that it last described.

    A `cause` is the reason, when the check has established it. A `fallback` is true as well, but
    says less, so it is used only if nothing better is found.
    """

    is_exact = False  # whether a known wrong answer gives the same results over many cases
    quotes = ""  # a string in the student's code that the cause is about

    def __init__(
        self,
        message: str,
        expected: str = "",
        actual: str = "",
        *,
        cause: Cause = "",
        fallback: str = "",
        accident: Accident | None = None,
    ) -> None:
        super().__init__(message)
        self.expected, self.actual = expected, shortened(actual)
        self.fallback, self.accident = fallback, accident
        self.blame(cause)

    def blame(self, cause: Cause) -> None:
        self.cause = cause.wording if isinstance(cause, Mistake) else cause
        self.mistakes: tuple[Mistake, ...] = (cause,) if isinstance(cause, Mistake) else ()


class GaveNone(NotYet):
    """The answer returned None where a value was wanted."""


class OnlyPrinted(GaveNone):
    """It printed something instead."""


class NotRefused(NotYet):
    """The answer should have raised a ValueError."""


class FallsShort(NotYet):
    """An open-ended answer works, but misses its target. No one line need be to blame."""


class StillRunning(NotYet):
    """The answer could not be stopped, so nothing more should be run."""


class Stop(BaseException):
    """Ends a student's code. `except Exception` does not catch it."""
