"""Noticing an answer that hands its work to the course's library."""

import sys
from types import CodeType, FrameType

from classroom.checking.exercise import Exercise
from classroom.checking.failures import NotYet
from classroom.checking.limits import Limits
from classroom.code.student_code import Library

CALLER = "classroom.checking.attempt"  # If this calls the library, the answer is the library's.


class CallWatch:
    """A profiler. It is slow and a borrowed answer shows at once, so it soon stops watching."""

    def __init__(self, exercise: Exercise, library: Library, limits: Limits, events: int) -> None:
        self.exercise, self.library, self.limits = exercise, library, limits
        self.off_limits = {function.__code__: function for function in exercise.off_limits}
        self.left = events if self.off_limits else 0
        self.code_run: set[CodeType] = set()

    def __call__(self, frame: FrameType, event: str, _: object) -> None:
        """Not a method by name: Python 3.11 can crash on a bound method that is freed when the
        profiler is switched off during a garbage collection.
        """
        self.left -= 1
        if self.left <= 0:
            sys.setprofile(None)
        self.code_run.add(frame.f_code)
        if event == "call" and frame.f_code in self.off_limits and frame.f_back:
            caller = frame.f_back
            if caller.f_globals.get("__name__") == CALLER or not self.library.holds(caller.f_code):
                name = self.off_limits[frame.f_code].__qualname__.removesuffix(".__init__")
                whose = f"{self.library.name}'s `{name}`"
                cause = f"That leaves the work to {whose}. {self.exercise.instead}"
                self.limits.stop(NotYet("The answer has to be your own code.", cause=cause))
