"""Putting back whatever a student's code, or our own edits to it, may have changed."""

import inspect
import operator
import random
from collections import deque
from typing import Any

import numpy as np

from classroom.code.student_code import Reach


class Snapshot:
    def __init__(self, reach: Reach) -> None:
        spaces = [reach.work.names, *(function.__globals__ for function in reach.functions)]
        things: list[Any] = list({id(each): each for each in [*spaces, *reach.things]}.values())
        self._codes = [(each, each.__code__, each.__kwdefaults__) for each in reach.functions]
        self._classes = [(each, dict(vars(each))) for each in things if reach.work.owns_class(each)]
        self._dicts = [(each, dict(each)) for each in things if isinstance(each, dict)]
        self._rows = [(each, list(each)) for each in things if isinstance(each, list | set | deque)]
        self._arrays = [(each, each.copy()) for each in things if isinstance(each, np.ndarray)]
        generators: list[Any] = [random, *(each for each in things if type(each) is random.Random)]
        self._generators = [(each, each.getstate()) for each in generators]
        self._caches = [each for each in things if _is_own_cache(each, reach)]

    def restore(self) -> None:
        for function, code, defaults in self._codes:
            function.__code__, function.__kwdefaults__ = code, defaults
        for generator, state in self._generators:
            generator.setstate(state)
        for cache in self._caches:
            cache.cache_clear()
        for array, before in self._arrays:
            if array.flags.writeable:
                array[...] = before
        for kind, attributes in self._classes:
            _restore_class(kind, attributes)
        for mapping, entries in self._dicts:
            _restore_dict(mapping, entries)
        for row, items in self._rows:
            _restore_row(row, items)


def _is_own_cache(thing: Any, reach: Reach) -> bool:
    return hasattr(type(thing), "cache_clear") and inspect.unwrap(thing) in reach.functions


def _same(now: Any, before: Any) -> bool:
    return len(now) == len(before) and all(map(operator.is_, now, before))


def _restore_class(kind: type, before: dict[str, Any]) -> None:
    for name in vars(kind).keys() - before.keys():
        delattr(kind, name)
    for name, value in before.items():
        if name not in vars(kind) or vars(kind)[name] is not value:
            setattr(kind, name, value)


def _restore_dict(now: dict[Any, Any], before: dict[Any, Any]) -> None:
    if not (_same(now, before) and _same(now.values(), before.values())):
        now.clear()
        for key, value in before.items():
            now[key] = value


def _restore_row(now: list[Any] | set[Any] | deque[Any], before: list[Any]) -> None:
    if not _same(now, before):
        now.clear()
        (now.update if isinstance(now, set) else now.extend)(before)
