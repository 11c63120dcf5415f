"""Checks for the lessons' exercises, which say what went wrong and, where they can, why."""

from classroom.checking.verdict import Status, Verdict
from classroom.code.loading import load
from classroom.judging import judge
from classroom.notebook import check, hint, passed, progress
from pokerlib.lessons.checks.shared.lineup import complaints, lineup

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
