"""Looking at objects that may be half written, and putting what is there into a few words."""

import inspect
import re
from collections.abc import Callable
from enum import Enum
from itertools import islice
from typing import Any

from IPython.utils.capture import capture_output

from pokerlib.cards import Card
from pokerlib.notebook.sketch import printable

LONGEST = 36  # characters for one value
MOST_ITEMS = 6  # of a list, in one line
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}


def quietly(function: Callable[..., Any], *arguments: Any) -> tuple[Any, str]:
    """Call a student's code, and hide what it prints. Give its result, and any error in words."""
    with capture_output():
        try:
            return function(*arguments), ""
        except (Exception, SystemExit) as error:
            said = " ".join(each for each in error.args if isinstance(each, str))
            return None, cut(f"{type(error).__name__}: {said}".removesuffix(": "), 80)


def cut(text: str, longest: int = LONGEST) -> str:
    """Without addresses, which mean nothing and change from run to run."""
    text = printable(re.sub(r" at 0x[0-9a-fA-F]+", "", text[: longest + 100]))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def kind_of(thing: object) -> str:
    return cut(type(thing).__name__)


def words(value: Any, longest: int = LONGEST, depth: int = 0) -> str:
    """Like repr, but short, and never an error. The library's cards read as 4S."""
    if type(value) in BRACKETS and value:
        opening, closing = list(BRACKETS[type(value)])
        inside = _items(value, longest, depth + 1) if depth < 2 else "…"
        return cut(opening + inside + closing, longest)
    if isinstance(value, int) and value.bit_length() > 100:
        return "<a huge number>"
    if inspect.isclass(value):
        return cut(f"<the class {value.__name__}>", longest)
    if inspect.getattr_static(type(value), "__repr__") is object.__repr__:
        return f"<{kind_of(value)} object>"
    text, error = quietly(str if isinstance(value, Card) else repr, value)
    return f"<{kind_of(value)}: repr fails>" if error else cut(text, longest)


def _items(values: Any, longest: int, depth: int) -> str:
    is_set = isinstance(values, set | frozenset)  # Its own order changes from run to run.
    first = list(islice(values, 100 if is_set else MOST_ITEMS))
    texts = [words(each, longest, depth) for each in first]
    if isinstance(values, dict):
        texts = [f"{text}: {words(values[key], longest, depth)}" for key, text in zip(first, texts)]
    shown = (sorted(texts) if is_set else texts)[:MOST_ITEMS] + (
        ["…"] if len(values) > MOST_ITEMS else []
    )
    return ", ".join(shown) + ("," if isinstance(values, tuple) and len(values) == 1 else "")


def label(thing: object, longest: int) -> tuple[str, str]:
    """As `print` would show it, and what went wrong if that fails."""
    if type(thing).__str__ is object.__str__:
        return cut(words(thing), longest), ""
    text, error = quietly(str, thing)
    return ("?", f"str of a {kind_of(thing)} raises {error}") if error else (cut(text, longest), "")


def attributes(thing: object) -> dict[str, Any]:
    """What is stored on the object itself, in its __dict__ or its __slots__."""
    state, _ = quietly(object.__getstate__, thing)
    parts = state if isinstance(state, tuple) else [state]
    return {str(name): value for part in parts for name, value in (part or {}).items()}


def contents(thing: Any, most: int) -> tuple[dict[str, Any], int]:
    """The first few things inside it, each under its name, and how many more there are."""
    if type(thing) in (list, tuple):
        first = {f"[{place}]": each for place, each in enumerate(thing[:most])}
    elif type(thing) is dict:
        first = {f"[{words(key)}]": thing[key] for key in islice(thing, most)}
    else:
        thing = attributes(thing) if has_parts(thing) else {}
        first = {cut(name): thing[name] for name in islice(thing, most)}
    return first, len(thing) - len(first)


def has_parts(thing: object) -> bool:
    """Whether it is drawn as a box of named parts, and not as one value."""
    if type(thing) in (list, tuple, dict):
        return True
    if isinstance(thing, (Enum, type, int, float, str, *BRACKETS)) or inspect.isroutine(thing):
        return False
    if inspect.ismodule(thing):
        return False
    return bool(type(thing).__dictoffset__) or hasattr(type(thing), "__slots__")
