"""Describing a student's values without running any of their code, and with no addresses."""

import inspect
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import islice
from numbers import Number
from typing import Any

from classroom.text import LONGEST, shortened

MOST_ITEMS = 8
DEEPEST = 3
COLLECTIONS = (list, tuple, set, frozenset, dict, KeysView, ValuesView, ItemsView)

# Text with a course's drawn values in it, such as ("kept = [", one, ", ", another, "]").
Shown = tuple[Any, ...]


@dataclass(frozen=True)
class Renderer:
    """How a course wants its own values shown."""

    kind: type  # a dataclass that sorts, and is drawn by its `_repr_html_`
    small_html: Callable[[Any], str]  # one of that kind, at the size of a word
    recognise: Callable[[Any], Any] = lambda value: None  # one, for a student's own version of it
    collections: tuple[type, ...] = ()  # other types, to show item by item
    as_text: Callable[[Any], str] = lambda value: ""  # for any more that it has words for


RENDERERS: dict[type, Renderer] = {}  # Each course adds its own as it loads.


def as_words(value: object) -> str:
    """Like repr, but short, and with a course's values as they are written."""
    return shortened("".join(map(str, shown(value, longest=LONGEST))))


def drawn(value: object) -> Any:
    """The value that a course would draw for this one, if any."""
    if type(value) in RENDERERS:
        return value
    return next(filter(None, (each.recognise(value) for each in RENDERERS.values())), None)


def is_course_collection(value: object) -> bool:
    return any(isinstance(value, each.collections) for each in RENDERERS.values())


def shown(value: Any, depth: int = 0, longest: int = 160) -> Shown:
    if picture := drawn(value):
        return (picture,)
    for renderer in RENDERERS.values():
        if text := renderer.as_text(value):
            return (shortened(text, longest),)
    if isinstance(value, int) and value.bit_length() > 200:
        return ("a huge number",)
    if isinstance(value, str):
        return (repr(shortened(value, longest)),)
    if isinstance(value, Enum | Fraction | range | BaseException):
        return (shortened(repr(value), longest),)
    if value is None or isinstance(value, Number):
        return (str(value),)
    if isinstance(value, COLLECTIONS) or is_course_collection(value):
        return _collection(value, depth) if depth < DEEPEST else ("...",)
    if inspect.isroutine(value) or inspect.isclass(value):
        kind = "class" if inspect.isclass(value) else "function"
        return (f"<the {kind} {getattr(value, '__name__', '')}>",)
    return (f"<{'iterator' if isinstance(value, Iterator) else type(value).__name__} object>",)


def attributes(value: object) -> dict[str, Any]:
    return vars(value) if type(value).__dictoffset__ and not inspect.isclass(value) else {}


def _collection(value: Any, depth: int) -> Shown:
    first = list(islice(value, MOST_ITEMS))
    if isinstance(value, dict):
        items = [(*shown(key, depth + 1), ": ", *shown(value[key], depth + 1)) for key in first]
    elif isinstance(value, set | frozenset):  # Their own order changes from run to run.
        items = sorted((shown(each, depth + 1) for each in islice(value, 100)), key=_in_order)
    else:
        items = [shown(each, depth + 1) for each in first]
    opening, closing = _brackets(value)
    pieces = [opening]
    for number, item in enumerate(items[:MOST_ITEMS]):
        pieces += [", ", *item] if number else item
    more = f", and {len(value) - MOST_ITEMS:,} more" if len(value) > MOST_ITEMS else ""
    return (*pieces, more + closing)


def _in_order(item: Shown) -> tuple[str, Any]:
    text = "".join(map(str, item))
    return type(item[0]).__name__, (len(text), text) if isinstance(item[0], str) else item[0]


def _brackets(value: Any) -> tuple[str, str]:
    if isinstance(value, tuple):
        return "(", ",)" if len(value) == 1 else ")"
    if isinstance(value, dict) or (isinstance(value, set | frozenset) and value):
        return "{", "}"
    return ("[", "]") if isinstance(value, list) else (f"{type(value).__name__}(", ")")
