"""Running a check so that nothing in a student's answer can hang or end the kernel.

It guards against accidents only: it is not a sandbox.
"""

import sys
from collections.abc import Callable

from classroom.checking.attempt import Attempt, StillRunning
from classroom.checking.verdict import Accident
from classroom.guard.watch import too_much_memory

if sys.platform == "emscripten":
    from classroom.guard.page import memory_capped, run_watched
else:
    from classroom.guard.threads import memory_capped, run_watched

__all__ = ["memory_capped", "run_guarded"]


def run_guarded(test: Callable[[Attempt], str], attempt: Attempt) -> str | BaseException:
    """What the test returns or raises, or else the reason that it was stopped."""
    outcome = run_watched(lambda: test(attempt), attempt)
    if not outcome:
        return StillRunning(
            "Your code is still running, and cannot be stopped: choose Kernel > Restart Kernel.",
            accident=Accident.ENDLESS,
        )
    if isinstance(outcome[0], MemoryError):
        attempt.stopped_by = too_much_memory()
    result = attempt.stopped_by or outcome[0]
    outcome.clear()  # An error holds on to the variables of the code that it came through.
    return result
