"""Remembering what a house rule said, for as long as nothing that it reads has changed.

In a notebook, a rule may lean on a variable or a function that the next cell replaces.
"""

import dis
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Generic, TypeVar

from pokerlib.rules import Rules

Result = TypeVar("Result")
KEPT = 3


class Memory(Generic[Result]):
    def __init__(self) -> None:
        self._kept: list[tuple[type, set[str], dict[str, object], Result]] = []

    def recall(self, rules: Rules) -> Result | None:
        for kind, scratch, inputs, result in self._kept:
            if kind is type(rules) and inputs == _inputs(rules, scratch):
                return result
        return None

    def learn(self, rules: Rules, work: Callable[[], Result]) -> Result:
        before = _inputs(rules, set())
        result = work()
        after = _inputs(rules, set())
        # What the rule changes for itself, such as a cache or a count of calls, is no input.
        scratch = {name for name in after if before.get(name) != after[name]}
        self._kept = [(type(rules), scratch, _inputs(rules, scratch), result), *self._kept][:KEPT]
        return result


def _inputs(rules: Rules, scratch: set[str]) -> dict[str, object]:
    """The rule's own attributes, its code, and all that they name in turn, as they are now."""
    found: dict[str, object] = {}
    seen = set()
    waiting: list[tuple[str, object]] = [("class", type(rules)), *vars(rules).items()]
    for name, value in waiting:
        if name in scratch:
            continue
        found[name] = value.__code__ if isinstance(value, FunctionType) else repr(value)
        if id(value) not in seen:
            seen.add(id(value))
            waiting += [(f"{name}.{part}", inner) for part, inner in _parts(value, rules)]
    return found


def _parts(value: object, rules: Rules) -> Iterator[tuple[str, object]]:
    if isinstance(value, FunctionType):
        if _is_the_authors(value, rules):
            yield "defaults", (value.__defaults__, value.__kwdefaults__)
            for name, cell in zip(value.__code__.co_freevars, value.__closure__ or ()):
                with suppress(ValueError):  # The variable has no value yet.
                    yield name, cell.cell_contents
            for name in _global_names(value.__code__):
                if name in value.__globals__:
                    yield name, value.__globals__[name]
    elif isinstance(value, type):
        for kind in value.__mro__:
            if _is_the_authors(kind, rules):
                for name, inner in vars(kind).items():
                    if not name.startswith("__"):
                        yield f"{kind.__name__}.{name}", inner
    elif isinstance(value, property):
        yield "getter", value.fget
    elif hasattr(value, "__wrapped__"):
        yield "wrapped", value.__wrapped__
    elif value is not rules and _is_the_authors(type(value), rules):
        yield "class", type(value)
        yield from getattr(value, "__dict__", {}).items()


def _is_the_authors(thing: type | FunctionType, rules: Rules) -> bool:
    """Whether it comes from a notebook, or from a file that holds one of the rule's classes."""
    children = [kind for kind in type(rules).__mro__ if kind not in (Rules, object)]
    return thing.__module__ in (None, "__main__", *[kind.__module__ for kind in children])


@lru_cache(maxsize=256)
def _global_names(code: CodeType) -> list[str]:
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return names + [name for each in inner for name in _global_names(each)]
