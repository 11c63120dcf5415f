"""Putting a right answer in the place of a wrong one, in a copy of the student's code."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from classroom.checking.exercise import Exercise
from classroom.code.copying import Copy
from classroom.code.student_code import StudentCode


@dataclass(frozen=True)
class StandIn:
    """What a right method is told about the one that it replaces."""

    find: Callable[..., Any]  # one of the student's names, or else a default
    replaced: Any

    def try_theirs(self, *arguments: Any) -> None:
        """For an `__init__`, which may also set attributes that only the student knows of."""
        with suppress(Exception):
            self.replaced(*arguments)


def for_function(exercise: Exercise, work: StudentCode) -> dict[int, Any]:
    """By the id of theirs, so that it also reaches any table that they have put that in."""
    theirs = work.names.get(exercise.name)
    is_theirs = callable(theirs) and work.owns_function(inspect.unwrap(theirs))
    return (
        {id(theirs): _called_like(theirs, exercise.right)} if exercise.right and is_theirs else {}
    )


def put_in(exercise: Exercise, copy: Copy) -> None:
    theirs, names = copy.find(exercise.name), copy.work.names
    if exercise.right:
        if not any(theirs is each for each in copy.instead.values()):
            names[exercise.name] = _called_like(exercise.right, exercise.right)
        return
    if not copy.work.owns_class(theirs):
        theirs = names[exercise.name] = type(
            exercise.name, (), {"__module__": names.get("__name__")}
        )
    for name, right in exercise.methods.items():
        method = getattr(theirs, name, None)
        setattr(theirs, name, _called_like(method, partial(right, StandIn(copy.find, method))))


def _called_like(theirs: Any, right: Callable[..., Any]) -> Callable[..., Any]:
    """A keyword means what it does in the student's own `def` line."""

    def stand_in(*arguments: Any, **named: Any) -> Any:
        if not named:
            return right(*arguments)
        for function in (theirs, right):
            with suppress(TypeError, ValueError):
                bound = inspect.signature(function).bind(*arguments, **named)
                return right(*bound.args, *bound.kwargs.values())
        return right(*arguments, *named.values())

    return stand_in
