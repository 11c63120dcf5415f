"""The student's own lines on the failing case, with each variable as it changes."""

import linecache
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.runner import Trial
from classroom.checking.values import MOST_ITEMS, Shown, attributes, drawn, shown
from classroom.checking.verdict import Step
from classroom.code import syntax
from classroom.code.definitions import line_of
from classroom.diagnosis.failure import Failure

MOST_FOLLOWED = 1500  # lines
FIRST, LAST = 22, 10  # lines shown of a long run


@dataclass
class Row:
    number: int
    text: str
    effects: list[Shown] = field(default_factory=list)


@dataclass
class Call:
    """One of the student's functions, as it runs."""

    row: Row
    margin: int
    seen: dict[str, Shown] = field(default_factory=dict)
    long_lists: dict[str, list[Any]] = field(default_factory=dict)
    raising: bool = False


def steps(failure: Failure) -> tuple[Step, ...]:
    recorders = []

    def holds(file: str, line: int) -> bool:
        return any(definition.holds(file, line) for definition in failure.definitions)

    def start(attempt: Attempt) -> None:
        recorders.append(Recorder(attempt, holds, failure.calls.start))
        sys.settrace(recorders[0])

    failure.run(Trial(failure.cases, before=start))
    return recorders[0].steps() if recorders else ()


def _which_way(row: Row, frame: FrameType) -> list[Shown]:
    """What an `if` line found, which shows in whether the next line to run is inside its block."""
    if not re.fullmatch(r"\s*(el)?if\b[^#]*:", row.text) or frame.f_lineno == row.number:
        return []
    lines = linecache.getlines(frame.f_code.co_filename)[row.number - 1 : frame.f_lineno]
    margins = [syntax.margin(line) for line in lines if syntax.has_code(line)]
    return [(str(len(margins) > 1 and min(margins[1:]) > margins[0]),)]


class Recorder:
    """For sys.settrace. It follows each function whose first line it `holds`."""

    def __init__(
        self, attempt: Attempt, holds: Callable[[str, int], bool], first_call: int = 0
    ) -> None:
        self.attempt, self.holds, self.first_call = attempt, holds, first_call
        self.rows: list[Row] = []
        self.calls: dict[FrameType, Call] = {}
        self.followed = 0

    def steps(self) -> tuple[Step, ...]:
        found = [Step(row.number, row.text, tuple(row.effects)) for row in self.rows]
        if self.gave_up:
            return (*found[:FIRST], Step(0, "The run goes on, and the rest is left out."))
        if len(found) > FIRST + LAST + 4:
            gap = Step(0, f"{len(found) - FIRST - LAST:,} steps are left out here.")
            return (*found[:FIRST], gap, *found[-LAST:])
        return tuple(found)

    @property
    def gave_up(self) -> bool:
        return self.followed > MOST_FOLLOWED

    def __call__(self, frame: FrameType, event: str, value: Any) -> Any:
        """As a function starts. CallWatch says why this is not a method by name."""
        code = frame.f_code
        inline = code.co_name.startswith("<") and self.calls  # a comprehension or a lambda
        if self.attempt.limits.calls < self.first_call or inline or code.co_name == "<module>":
            return None
        line = frame.f_lineno
        if not self.holds(code.co_filename, line):
            return None
        text = line_of(code.co_filename, line)
        call = self.calls[frame] = Call(Row(line, text.strip()), len(text) - len(text.lstrip()))
        self.rows.append(call.row)
        call.row.effects += self.changes(call, frame)
        return self.on_event

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        call = self.calls[frame]
        call.row.effects += self.changes(call, frame)
        self.followed += 1
        if self.gave_up:
            sys.settrace(None)
        elif event == "line":
            call.row.effects += [] if call.raising else _which_way(call.row, frame)
            call.raising = False
            text = line_of(frame.f_code.co_filename, frame.f_lineno)
            if frame.f_lineno != call.row.number or text.lstrip().startswith(("for ", "while ")):
                indented = text[: call.margin].isspace()
                call.row = Row(frame.f_lineno, text[call.margin :] if indented else text)
                self.rows.append(call.row)
        elif event == "exception" and issubclass(value[0], Exception):
            call.raising = value[0] is not StopIteration
            call.row.effects += [(f"raises {value[0].__name__}",)] if call.raising else []
        elif event == "return":
            if not (
                call.raising or self.attempt.limits.stopped_by or frame.f_code.co_name == "__init__"
            ):
                call.row.effects.append(("returns ", *shown(value)))
            del self.calls[frame]
        return self.on_event

    def changes(self, call: Call, frame: FrameType) -> Iterator[Shown]:
        for name, value in self.variables(frame):
            before = call.long_lists.pop(name, [])
            if type(value) is list and MOST_ITEMS < len(value) < 200:
                call.long_lists[name] = list(value)
                places = [
                    n for n, it in enumerate(value) if n >= len(before) or it is not before[n]
                ]
                if 0 < len(places) <= 2 and len(value) >= len(before):
                    yield from ((f"{name}[{n}] = ", *shown(value[n])) for n in places)
                    call.seen[name] = shown(value)
            if call.seen.get(name) != (now := shown(value)):
                call.seen[name] = now
                yield (f"{name} = ", *now)

    def variables(self, frame: FrameType) -> Iterator[tuple[str, Any]]:
        for name, value in list(frame.f_locals.items()):
            is_theirs = self.attempt.copy.work.owns_class(type(value))
            if name == "self" or (is_theirs and not drawn(value)):
                yield from ((f"{name}.{key}", each) for key, each in attributes(value).items())
            elif name.isidentifier() and name != "__class__":
                yield name, value
