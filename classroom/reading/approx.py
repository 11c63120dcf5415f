"""Comparing lists of numbers that a student may have rounded."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

from classroom.checking.failures import Known
from classroom.checking.values import as_words

ROUNDING = 0.00051  # A share or a mean may be rounded to three places.
BY_EYE = 0.0051  # Nobody could see that what is drawn was rounded to two places.


def is_near(found: object, right: float, within: float = ROUNDING) -> bool:
    return isinstance(found, Real) and abs(float(found) - right) <= within


def all_near(found: Sequence[object], right: Sequence[float], within: float = ROUNDING) -> bool:
    return len(found) == len(right) and all(is_near(*pair, within) for pair in zip(found, right))


def rounded(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else as_words(value)


def resemblance(found: Sequence[object], known: Sequence[Known], *case: Any) -> str:
    """Say what the values are instead, if they are those of a known wrong answer on this case."""
    return next((f"On this case {it}" for it, wrong in known if all_near(found, wrong(*case))), "")
