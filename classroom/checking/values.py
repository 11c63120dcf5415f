"""Describing a student's values without running any of their code, and with no addresses."""

import inspect
from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from enum import Enum
from fractions import Fraction
from itertools import islice
from numbers import Number
from typing import Any

from classroom.checking.verdict import Shown
from pokerlib.cards import Card, Rank
from pokerlib.deck import Deck
from pokerlib.hand import PokerHand

LONGEST_VALUE = 400  # characters of a student's value to show
MOST_ITEMS = 8
DEEPEST = 3
COLLECTIONS = (list, tuple, set, frozenset, dict, KeysView, ValuesView, ItemsView, PokerHand)


def shortened(text: str, longest: int = LONGEST_VALUE) -> str:
    return text if len(text) <= longest else text[:longest] + "..."


def as_words(value: object) -> str:
    """Like repr, but with cards as they are written: [4S, 8D]."""
    return shortened("".join(map(str, shown(value, longest=LONGEST_VALUE))))


def shown(value: Any, depth: int = 0, longest: int = 160) -> Shown:
    if card := card_like(value):
        return (card,)
    if isinstance(value, Enum) and type(value).__module__ == Card.__module__:
        return (repr(value.value),)  # A rank reads best as its number.
    if isinstance(value, int) and value.bit_length() > 200:
        return ("a huge number",)
    if isinstance(value, Fraction):
        return (repr(value),)
    if isinstance(value, str):
        return (repr(shortened(value, longest)),)
    if isinstance(value, Enum | range | Deck | BaseException):
        return (shortened(repr(value), longest),)
    if value is None or isinstance(value, Number):
        return (str(value),)
    if isinstance(value, COLLECTIONS):
        return _collection(value, depth) if depth < DEEPEST else ("...",)
    if inspect.isroutine(value) or inspect.isclass(value):
        kind = "class" if inspect.isclass(value) else "function"
        return (f"<the {kind} {getattr(value, '__name__', '')}>",)
    return (f"<{'iterator' if isinstance(value, Iterator) else type(value).__name__} object>",)


def card_like(value: object) -> Card | None:
    """The library's card for any object that keeps a good rank and suit."""
    if type(value) is Card:
        return value
    stored = {name.lstrip("_"): each for name, each in attributes(value).items()}
    if type(stored.get("rank")) in (int, Rank) and stored.get("suit") in list("DHSC"):
        return Card(stored["rank"], str(stored["suit"])) if 1 <= stored["rank"] <= 14 else None
    return None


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
    pieces: list[str | Card] = [opening]
    for number, item in enumerate(items[:MOST_ITEMS]):
        pieces += [", ", *item] if number else item
    more = f", and {len(value) - MOST_ITEMS:,} more" if len(value) > MOST_ITEMS else ""
    return (*pieces, more + closing)


def _in_order(item: Shown) -> tuple[int, str]:
    text = "".join(map(str, item))
    return item[0].index if isinstance(item[0], Card) else len(text), text


def _brackets(value: Any) -> tuple[str, str]:
    if isinstance(value, tuple):
        return "(", ",)" if len(value) == 1 else ")"
    if isinstance(value, dict) or (isinstance(value, set | frozenset) and value):
        return "{", "}"
    return ("[", "]") if isinstance(value, list) else (f"{type(value).__name__}(", ")")
