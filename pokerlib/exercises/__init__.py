"""What the lessons import to check their exercises. The checks are in notebooks/checks."""

from functools import partial

from classroom.checking.verdict import Status, Verdict
from classroom.code import program
from classroom.notebook import NotebookChecks
from pokerlib.lessons.checks import COURSE
from pokerlib.lessons.checks.lesson_7 import complaints, lineup

__all__ = [
    "Status",
    "Verdict",
    "check",
    "complaints",
    "hint",
    "judge",
    "lineup",
    "load",
    "passed",
    "progress",
]

_checks = NotebookChecks(COURSE)
check, hint, judge = _checks.check, _checks.hint, _checks.judge
passed, progress = _checks.passed, _checks.progress
load = partial(program.load, library=COURSE.library)
