"""Everything that a house rule can read, written out so that any change to it shows.

In a notebook, a rule may lean on a variable or a function that the next cell replaces.
"""

import dis
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

SIMPLE = {type(None), bool, int, float, str, bytes, range, CodeType}
WRAPPERS = (MethodType, staticmethod, classmethod, property, cached_property, type(lru_cache(len)))
WRAPPED = ("__func__", "__self__", "fget", "func", "__wrapped__")
MOST_PARTS = 50_000

# What these libraries give depends only on what they are given.
STEADY = {
    *("abc", "bisect", "builtins", "collections", "copy", "copyreg", "dataclasses", "enum"),
    *("fractions", "functools", "heapq", "itertools", "math", "numbers", "numpy", "operator"),
    *("pokerlib", "re", "reprlib", "statistics", "string", "types", "typing"),
}
REACH_OUTSIDE = {"__import__", "eval", "exec", "globals", "input", "open"}


def fingerprint(rule: object) -> list[object] | None:
    """None if it reads what cannot be watched, such as a file, a widget or the clock."""
    found: list[object] = []
    places: dict[int, int] = {}
    things = [rule]
    try:
        for thing in things:
            if type(thing) in SIMPLE:
                found.append((type(thing), thing))
            elif id(thing) in places:
                found.append(places[id(thing)])
            elif len(things) > MOST_PARTS:
                return None
            else:
                places[id(thing)] = len(found)
                label, parts = _take_apart(thing)
                found.append((label, len(parts)))
                things += parts
    except Exception:
        return None
    return found


def _take_apart(thing: Any) -> tuple[object, list[object]]:
    kind = type(thing)
    if kind in (list, tuple):
        kinds = list(map(type, thing))
        is_flat = SIMPLE.issuperset(kinds)
        return ((kind, kinds, tuple(thing)), []) if is_flat else (kind, list(thing))
    if kind in (dict, MappingProxyType):
        return kind, [list(thing), list(thing.values())]
    if kind in WRAPPERS:
        return kind, [getattr(thing, name, None) for name in WRAPPED]
    if kind is FunctionType:
        return kind, list(_read_by(thing))
    if kind is MemberDescriptorType:
        return kind, []
    if isinstance(thing, type | ModuleType):
        is_class = isinstance(thing, type)
        if _is_steady(thing.__module__ if is_class else thing.__name__):
            return thing, []
        names = [name for name, it in vars(thing).items() if _may_matter(name, it)]
        parents = thing.__bases__ if is_class else ()
        return thing.__name__, [names, *map(vars(thing).get, names), *parents]
    if kind is BuiltinFunctionType and thing.__module__ and _is_steady(thing.__module__):
        return thing, []
    stored = getattr(thing, "__dict__", None)
    recipe = thing.__reduce_ex__(4)  # What pickle would be told, or else the thing's own name.
    if isinstance(recipe, str):
        return recipe, [kind]
    told = [list(part) if isinstance(part, Iterator) else part for part in recipe]
    return "object", [kind, stored, *told]


def _read_by(function: FunctionType) -> Iterator[object]:
    yield from (function.__code__, function.__defaults__, function.__kwdefaults__, vars(function))
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            yield cell.cell_contents
    if not _is_steady(function.__globals__.get("__name__", "")):
        for action, name in _outside_names(function.__code__):
            if action == "IMPORT_NAME":
                yield sys.modules[name]
            elif name in function.__globals__:
                yield function.__globals__[name]
            elif name in REACH_OUTSIDE:
                raise LookupError(f"{name} can read anything.")


def _is_steady(module: str) -> bool:
    """False for one that has to be looked into. An error for one that cannot be."""
    package = module.partition(".")[0].lstrip("_")
    if "random" in module or (package in sys.stdlib_module_names and package not in STEADY):
        raise LookupError(f"{module} can change unseen.")
    return package in STEADY and module != "pokerlib.house_rules"


def _may_matter(name: str, value: object) -> bool:
    return isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))


@lru_cache(maxsize=256)
def _outside_names(code: CodeType) -> list[tuple[str, str]]:
    actions = ("LOAD_GLOBAL", "LOAD_NAME", "IMPORT_NAME")
    names = [(it.opname, it.argval) for it in dis.get_instructions(code) if it.opname in actions]
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return names + [name for each in inner for name in _outside_names(each)]
