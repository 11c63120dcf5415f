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
    "practice",
    "progress",
]

_checks = NotebookChecks(COURSE)
check, hint, judge = _checks.check, _checks.hint, _checks.judge
passed, practice, progress = _checks.passed, _checks.practice, _checks.progress
use_course = _checks.use_course  # Only the cell that `pokerlib lab --course` writes calls this.
load = partial(program.load, library=COURSE.library)
