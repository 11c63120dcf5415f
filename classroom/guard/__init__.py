"""Running a check so that nothing in a student's answer can hang or end the kernel.

It guards against accidents only: it is not a sandbox.
"""

import builtins
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from classroom.checking.failures import Accident, StillRunning
from classroom.checking.limits import Limits
from classroom.guard.watch import too_much_memory

if sys.platform == "emscripten":
    from classroom.guard.page import memory_capped, run_watched
else:
    from classroom.guard.threads import memory_capped, run_watched

__all__ = ["memory_capped", "no_console", "replaced", "run_guarded"]

Replacements = Mapping[tuple[Any, str], Any]  # by a module or a class, and a name in it


def run_guarded(
    job: Callable[[], str], limits: Limits, owns: Callable[[str], bool]
) -> str | BaseException:
    """What the job returns or raises, or else the reason that it was stopped.

    `owns` says whether a file's code is the student's.
    """
    outcome = run_watched(job, limits, owns)
    if not outcome:
        return StillRunning(
            "Your code is still running, and cannot be stopped: choose Kernel > Restart Kernel.",
            accident=Accident.ENDLESS,
        )
    if isinstance(outcome[0], MemoryError):
        limits.stopped_by = too_much_memory()
    result = limits.stopped_by or outcome[0]
    outcome.clear()  # An error holds on to the variables of the code that it came through.
    return result


def no_console(limits: Limits) -> dict[tuple[Any, str], Any]:
    return {
        (builtins, "input"): limits.no_input,
        (builtins, "exit"): sys.exit,
        (builtins, "quit"): sys.exit,
    }


@contextmanager
def replaced(replacements: Replacements) -> Iterator[None]:
    """As unittest.mock.patch would, which is too slow to use for every edit."""
    before = {place: getattr(*place) for place in replacements if hasattr(*place)}
    try:
        for place, new in replacements.items():
            setattr(*place, new)
        yield
    finally:
        for place in replacements:
            setattr(*place, before.get(place))
            if place not in before:
                delattr(*place)
