"""Refusing an answer that a new kernel, and so the grader, could not repeat."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress

from classroom.checking.attempt import Attempt
from classroom.checking.failures import FallsShort, NotYet
from classroom.code.copying import Copy
from classroom.code.student_code import StudentCode


def require_one_result(estimate: Callable[[], float], fallback: str) -> None:
    """Of an estimate with a fixed seed."""
    first = estimate()
    for _ in range(5):
        if (later := estimate()) != first:
            raise NotYet(
                "The same seed should give the same result.",
                f"{first}, as on the first call",
                str(later),
                fallback=fallback,
            )


def require_repeatable(attempt: Attempt, answer: str, advice: str) -> None:
    """It must not depend on a widget, or on one of Jupyter's names for an earlier output."""
    import ipywidgets as widgets  # It is slow to load, and a project never needs it.

    work = attempt.copy.original
    for name in sorted(_names_behind(work, answer)):
        is_output = re.fullmatch(r"_+\d*|Out", name) and name in work.names
        if is_output or isinstance(work.names.get(name), widgets.Widget):
            raise FallsShort(
                "A new kernel could not repeat this answer, and so nor could the grader.",
                cause=f"It depends on `{name}`, which is forgotten when the kernel restarts. "
                + advice,
            )


def _names_behind(work: StudentCode, root: str) -> set[str]:
    """The names that an answer reads, and those that the cells used to give them their values."""
    sources: dict[str, set[str]] = {}
    for cell in work.history:
        with suppress(SyntaxError):
            for node in ast.parse(cell).body:
                if isinstance(node, ast.Assign):
                    read = {each.id for each in ast.walk(node.value) if isinstance(each, ast.Name)}
                    made = [each.id for each in node.targets if isinstance(each, ast.Name)]
                    behind = read.union(*(sources.get(name, ()) for name in read))
                    sources |= dict.fromkeys(made, behind)
    names = Copy(work, [root]).names_read
    return names.union(*(sources.get(name, ()) for name in names))
