"""Checks for the lessons' exercises, which say what went wrong and, where they can, why."""

from pokerlib.exercises.judging import judge
from pokerlib.exercises.kit.lineup import complaints, lineup
from pokerlib.exercises.loading import load
from pokerlib.exercises.student import check, hint, passed, progress
from pokerlib.exercises.verdict import Status, Verdict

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
