"""The limits on a running check. A guard looks at them about fifty times a second."""

import time
from collections.abc import Callable

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.verdict import Accident

# Limits are in processor time, so that a busy class server does not fail a right answer.
SECONDS_IN_ALL = 30
HARD_MEMORY_LIMIT = 600 * 2**20
# Between calls a check builds its cases, which is no fault of the answer's. That time still counts
# for a little, since a student's code can run there too, as `__eq__` does inside a set.
BETWEEN_CALLS = 0.1


class Watch:
    def __init__(
        self,
        attempt: Attempt,
        is_over_memory: Callable[[], bool],
        times: Callable[[], tuple[float, float]] = lambda: (time.process_time(), time.monotonic()),
    ) -> None:
        """`times` gives the processor's time and the clock's."""
        self.attempt, self.is_over_memory, self.times = attempt, is_over_memory, times
        self.looked, self.call = times(), attempt.calls
        self.in_all = self.in_call = self.waited = 0.0

    def look(self) -> None:
        """If there is a reason to stop, put it in `attempt.stopped_by`."""
        attempt, (now, clock) = self.attempt, self.times()
        if attempt.stopped_by:
            return
        weight = 1 if attempt.is_calling else BETWEEN_CALLS
        spent, passed = weight * (now - self.looked[0]), weight * (clock - self.looked[1])
        self.looked = now, clock
        self.in_all += spent
        self.in_call += spent
        self.waited += passed / attempt.waiting_factor
        if attempt.calls != self.call:
            self.call, self.in_call, self.waited = attempt.calls, 0, 0
        if self.is_over_memory():
            attempt.stopped_by = too_much_memory()
        elif max(self.in_call, self.waited) > attempt.seconds:
            why = "Your code was still running after several seconds. Does a loop never end?"
            attempt.stopped_by = NotYet(why, "", "", attempt.if_endless, accident=Accident.ENDLESS)
        elif _is_hopeless(attempt, self.in_all):
            attempt.stopped_by = _too_slow(attempt)


def too_much_memory() -> NotYet:
    message = "Your code kept taking more memory, so the check stopped it."
    return NotYet(message, accident=Accident.MEMORY)


def _is_hopeless(attempt: Attempt, spent: float) -> bool:
    """Out of time, or on course to need twenty times as much as there is."""
    foreseen = spent / max(attempt.calls, 1) * attempt.planned_calls
    return spent > max(SECONDS_IN_ALL, attempt.seconds) or (
        spent > 1.5 and foreseen > 20 * SECONDS_IN_ALL
    )


def _too_slow(attempt: Attempt) -> NotYet:
    message = f"Your code is too slow to try on every case in {SECONDS_IN_ALL} seconds."
    cause = (
        f"The check has to call it {attempt.planned_calls:,} times, so each call has to be quick. "
        "Simple rules are wanted, and not a search through everything that could happen."
    )
    return NotYet(message, cause=cause if attempt.planned_calls else "", accident=Accident.SLOW)
