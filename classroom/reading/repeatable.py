"""Refusing an answer that a new kernel, and so the grader, could not repeat."""

import re
from collections.abc import Callable

import ipywidgets as widgets

from classroom.checking.attempt import FallsShort, NotYet
from classroom.code.student_code import StudentCode, names_behind


def require_one_result(estimate: Callable[[], float]) -> None:
    """Of an estimate with a fixed seed."""
    first = estimate()
    for _ in range(5):
        if (later := estimate()) != first:
            raise NotYet(
                "The same seed should give the same result.",
                f"{first}, as on the first call",
                str(later),
                fallback="The cards depend on more than the seed. Use only a generator made from "
                "it, and never reorder `PACK`.",
            )


def require_repeatable(work: StudentCode, answer: str) -> None:
    """It must not depend on a widget, or on one of Jupyter's names for an earlier output."""
    for name in sorted(names_behind(work, answer)):
        is_output = re.fullmatch(r"_+\d*|Out", name) and name in work.names
        if is_output or isinstance(work.names.get(name), widgets.Widget):
            raise FallsShort(
                "A new kernel could not repeat this answer, and so nor could the grader.",
                cause=f"It depends on `{name}`, which is forgotten when the kernel restarts. Copy "
                "the text of your rules into the function.",
            )
