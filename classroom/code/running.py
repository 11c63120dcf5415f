"""Running a student's code from the top level, under limits, and saying what went wrong."""

import ast
import asyncio
import inspect
import io
import linecache
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any, NamedTuple

from classroom.checking.failures import Accident, NotYet
from classroom.checking.limits import Limits, Output
from classroom.code.syntax import LAZY_ANNOTATIONS
from classroom.guard import no_console, replaced, run_guarded
from classroom.text import shortened

MOST_MEMORY = 2**30


class Trouble(NamedTuple):
    words: str  # They follow "Line 3".
    was_cut_short: bool = False


def remember(file: str, text: str) -> None:
    """So that tracebacks and diagnosis see the text that was run, whatever the file holds later."""
    linecache.cache[file] = len(text), None, io.StringIO(text).readlines(), file


def run_cells(cells: Sequence[str]) -> dict[str, Any]:
    """For the course's own code, and an instructor's. A cell that needs a later one is left out."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for cell in cells:
        remember(file := f"<model {hash(cell)}>", cell)
        with suppress(NameError):
            exec(compile(cell, file, "exec"), names)
    return names


class Namespace:
    """A module's or a notebook's. As in IPython, a `__future__` import holds from there on."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names, self.flags = names, 0
        self.early_annotations: list[int] = []  # the lines of those that only Python 3.14 allows

    def execute(self, node: ast.stmt, file: str) -> None:
        try:
            self._execute(node, file, self.flags)
        except NameError as error:
            if error.name not in _annotated_with(node):
                raise
            self._execute(node, file, self.flags | LAZY_ANNOTATIONS)
            self.early_annotations.append(node.lineno)

    def _execute(self, node: ast.stmt, file: str, flags: int) -> None:
        code = compile(ast.Module([node], []), file, "exec", flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if isinstance(node, ast.ImportFrom):
            self.flags |= code.co_flags & LAZY_ANNOTATIONS
        if inspect.iscoroutine(waiting := eval(code, self.names)):
            asyncio.run(waiting)


def _annotated_with(root: ast.stmt) -> set[str]:
    notes = [getattr(it, part, None) for it in ast.walk(root) for part in ("annotation", "returns")]
    return {it.id for note in notes if note for it in ast.walk(note) if isinstance(it, ast.Name)}


def _set_handler(*arguments: Any, real: Any = signal.signal) -> Any:
    """Only the main thread can, and the guard runs a student's code in another."""
    return real(*arguments) if threading.current_thread() is threading.main_thread() else None


AS_A_SCRIPT = {(signal, "signal"): _set_handler, (sys, "argv"): [""]}


def guarded(
    step: str, job: Callable[[], object], seconds: float, owns: Callable[[str], bool]
) -> Trouble | None:
    """`step` names the job, for a grader that may have to run the rest without it."""

    def run() -> str:
        limits.begin_call()
        job()
        return ""

    limits = Limits(seconds, MOST_MEMORY, waiting_factor=1 + 8 / seconds)
    output = Output(limits)
    with (
        replaced(no_console(limits) | AS_A_SCRIPT),
        redirect_stdout(output),
        redirect_stderr(output),
    ):
        result = run_guarded(run, limits, owns)
    match result:
        case str():
            return None
        case SystemExit():
            return Trouble("calls exit()")
        case NotYet(accident=None):
            return Trouble("waits for typing")
        case NotYet(accident=Accident.MEMORY):
            return Trouble("used more than 1 GB of memory, and was cut short", True)
        case NotYet(accident=Accident.FLOOD):
            return Trouble("printed without end, and was cut short", True)
        case NotYet():
            return Trouble(f"ran for more than {seconds:.3g} seconds, and was cut short", True)
    return raised(result)


def raised(error: BaseException) -> Trouble:
    words = f"raised {type(error).__name__}: {error}".split(" (/")[0]  # without our own folder
    return Trouble(shortened(words.rstrip(":. "), 120))
