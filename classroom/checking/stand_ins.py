"""Putting a right answer in the place of a wrong one. Only a Snapshot undoes it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from classroom.checking.exercise import Exercise
from classroom.code.student_code import StudentCode


@dataclass(frozen=True)
class StandIn:
    """What a right method is told about the one that it replaces."""

    work: StudentCode
    replaced: Any

    def try_theirs(self, *arguments: Any) -> None:
        """For an `__init__`, which may also set attributes that only the student knows of."""
        with suppress(Exception):
            self.replaced(*arguments)


def put_in(exercise: Exercise, work: StudentCode) -> None:
    theirs: Any = work.names.get(exercise.name)
    if exercise.right and work.owns_function(theirs) and not theirs.__closure__:
        # Changing the function itself also reaches any table that the student has put it in.
        theirs.__code__, theirs.__kwdefaults__ = _redirected.__code__, {"_to": exercise.right}
    elif exercise.right:
        work.names[exercise.name] = exercise.right
    elif not work.owns_class(theirs):
        work.names[exercise.name] = type(
            exercise.name, (), {"__module__": work.names.get("__name__")}
        )
    for name, right in exercise.methods.items():
        kind = work.names[exercise.name]
        setattr(kind, name, _as_method(right, StandIn(work, getattr(kind, name, None))))


def _redirected(*arguments: Any, _to: Any = None, **named: Any) -> Any:
    return _to(*arguments, *named.values())


def _as_method(right: Callable[..., Any], stand_in: StandIn) -> Callable[..., Any]:
    return lambda *arguments, **named: right(stand_in, *arguments, **named)
