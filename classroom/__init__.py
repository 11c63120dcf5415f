"""Checks, diagnoses and grades exercises in Python. It knows no course: each is passed in.

These names, with the helpers in `reading`, are all that a course's checks need.
tests/dice is a whole course in one page.
"""

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import Check, Example, Exercise, Quiz, cases
from classroom.checking.failures import FallsShort, Known, Mistake, NotYet
from classroom.checking.stand_ins import StandIn
from classroom.checking.table import compare
from classroom.checking.values import RENDERERS, Renderer, as_words
from classroom.course import Course, load_course

__all__ = [
    "RENDERERS",
    "Attempt",
    "Check",
    "Course",
    "Example",
    "Exercise",
    "FallsShort",
    "Known",
    "Mistake",
    "NotYet",
    "Quiz",
    "Renderer",
    "StandIn",
    "as_words",
    "cases",
    "compare",
    "load_course",
]
