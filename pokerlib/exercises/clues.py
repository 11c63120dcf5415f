"""What a student's own code and errors can tell us, whatever the exercise."""

import dis
import inspect
import linecache
import sysconfig
import traceback
from collections.abc import Iterator
from dataclasses import FrozenInstanceError
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from pokerlib.exercises.attempt import RETURNED_ERROR
from pokerlib.exercises.verdict import shortened

NOT_THE_STUDENTS = (
    str(Path(__file__).parent.parent),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    "<frozen",
    "<string>",
)


def students_frame(error: BaseException) -> tuple[FrameType, int] | None:
    """The last of the student's functions that the error came through, and the line."""
    steps = traceback.walk_tb(error.__traceback__)
    own = [step for step in steps if not step[0].f_code.co_filename.startswith(NOT_THE_STUDENTS)]
    return own[-1] if own else None


def describe(error: BaseException) -> str:
    """An error in plain words, with the student's own line."""
    detail = shortened(f"{type(error).__name__}: {error}".rstrip(":. "))
    if "should return None, not 'ValueError'" in detail:
        return RETURNED_ERROR
    found = students_frame(error)
    if not found:
        return f"The check could not use what your code gave it ({detail})."
    frame, number = found
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    name = frame.f_code.co_qualname.removesuffix(".<locals>.<listcomp>")
    where = f"It happened in `{name}`, at line {number}: `{line}`"
    if isinstance(error, SystemExit):
        return f"Your code calls `exit()`, which ends the whole program. Use `return`. {where}"
    return f"Your code raised {detail}. {_advice(error, frame)}{where}"


def _advice(error: BaseException, frame: FrameType) -> str:
    owner = frame.f_locals.get("self")
    if isinstance(error, NameError) and owner is not None and hasattr(owner, error.name or ""):
        return f"Inside a method, write `self.{error.name}`. "
    if isinstance(error, UnboundLocalError):
        return "Assigning to a name in a function makes a new variable, with no value at first. "
    if isinstance(error, NameError):
        return "Check the spelling. If it is from an earlier lesson, copy it into this one. "
    if isinstance(error, FrozenInstanceError):
        return "A card cannot be changed: put the value in a variable of your own. "
    return ""


def is_empty(answer: object) -> bool:
    """Whether this is a function with nothing but a docstring, `pass` or `...` in it."""
    return inspect.isfunction(answer) and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or step.argrepr == "None"
        for step in dis.get_instructions(answer)
    )


def has_several_lines(code: CodeType) -> bool:
    return len({line for _, _, line in code.co_lines() if line and line > code.co_firstlineno}) > 1


def names_used(answer: object, namespace: dict[str, Any]) -> list[str]:
    """The notebook's variables, functions and classes that the answer's own code reads."""
    parts = vars(answer).values() if inspect.isclass(answer) else [answer]
    codes = [part.__code__ for part in parts if inspect.isfunction(part)]
    return sorted({name for code in codes for name in _globals_read(code) if name in namespace})


def _globals_read(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _globals_read(inner)


def stray_variable(answer: object, namespace: dict[str, Any]) -> str:
    """A remark on a variable left over from an example, which looks like the answer's own."""
    if inspect.isfunction(answer) and not inspect.signature(answer).parameters:
        return ""
    for name in names_used(answer, namespace):
        value = namespace[name]
        if type(value) is dict:  # A table to look things up in belongs outside.
            continue
        if name.islower() and not callable(value) and not inspect.ismodule(value):
            return (
                f"Your code reads `{name}`, a variable from outside the function. "
                "Did you mean to work it out from what the function is given?"
            )
    return ""
