"""Reading what a student's code gives back, in any of the forms that are right."""

from numbers import Integral
from typing import Any

import numpy as np

from classroom.checking.attempt import Attempt
from classroom.checking.failures import NotYet
from classroom.checking.values import as_words
from classroom.code.spelling import why_no_method


def wrong_kind(result: object, wanted: str) -> NotYet:
    kind = "text" if isinstance(result, str) else f"a value of the type `{type(result).__name__}`"
    return NotYet(
        "Your code gave the wrong kind of value.",
        wanted,
        as_words(result),
        fallback=f"It gives {kind}, where it should give {wanted}.",
    )


def require_type(result: Any, kinds: type | tuple[type, ...], wanted: str) -> Any:
    if not isinstance(result, kinds):
        raise wrong_kind(result, wanted)
    return result


def as_bool(result: Any) -> bool:
    if result is True or result is False:
        return result
    if not isinstance(result, (Integral, np.bool_)) or result not in (0, 1):
        raise wrong_kind(result, "True or False")
    return bool(result)


def as_int(result: Any) -> int:
    if isinstance(result, int) or (isinstance(result, float) and result.is_integer()):
        return int(result)
    return int(require_type(result, Integral, "a whole number"))


def attribute(thing: object, name: str) -> Any:
    if not hasattr(thing, name):
        method(thing, "__init__")
        raise NotYet(
            f"The object has no `{name}`.", fallback=f"`__init__` never sets `self.{name}`."
        )
    return getattr(thing, name)


def has_method(thing: object, name: str) -> bool:
    return getattr(type(thing), name, None) not in (None, vars(object).get(name))


def method(thing: object, name: str) -> Any:
    if not has_method(thing, name):
        raise NotYet(f"The class has no `{name}` method.", cause=why_no_method(type(thing), name))
    return getattr(thing, name)


def text_of(attempt: Attempt, thing: object) -> Any:
    """What `str` would give, which is `__repr__`'s text if there is no `__str__`."""
    only_repr = has_method(thing, "__repr__") and not has_method(thing, "__str__")
    return attempt.value(method(thing, "__repr__" if only_repr else "__str__"))
