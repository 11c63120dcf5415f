"""The limits on a running check. A guard looks at them about fifty times a second."""

import time
from collections.abc import Callable

from classroom.checking.failures import Accident, NotYet
from classroom.checking.limits import Limits

# Limits are in processor time, so that a busy class server does not fail a right answer.
SECONDS_IN_ALL = 30
HARD_MEMORY_LIMIT = 600 * 2**20
# Between calls a check builds its cases, which is no fault of the answer's. That time still counts
# for a little, since a student's code can run there too, as `__eq__` does inside a set.
BETWEEN_CALLS = 0.1


class Watch:
    def __init__(
        self,
        limits: Limits,
        is_over_memory: Callable[[], bool],
        times: Callable[[], tuple[float, float]] = lambda: (time.process_time(), time.monotonic()),
    ) -> None:
        """`times` gives the processor's time and the clock's."""
        self.limits, self.is_over_memory, self.times = limits, is_over_memory, times
        self.looked, self.call = times(), limits.calls
        self.in_all = self.in_call = self.waited = 0.0

    def look(self) -> None:
        """If there is a reason to stop, put it in `limits.stopped_by`."""
        limits, (now, clock) = self.limits, self.times()
        if limits.stopped_by:
            return
        weight = 1 if limits.is_calling else BETWEEN_CALLS
        spent, passed = weight * (now - self.looked[0]), weight * (clock - self.looked[1])
        self.looked = now, clock
        self.in_all += spent
        self.in_call += spent
        self.waited += passed / limits.waiting_factor
        if limits.calls != self.call:
            self.call, self.in_call, self.waited = limits.calls, 0, 0
        if self.is_over_memory():
            limits.stopped_by = too_much_memory()
        elif max(self.in_call, self.waited) > limits.seconds:
            why = "Your code was still running after several seconds. Does a loop never end?"
            limits.stopped_by = NotYet(why, cause=limits.if_endless, accident=Accident.ENDLESS)
        elif _is_hopeless(limits, self.in_all):
            limits.stopped_by = _too_slow(limits)


def too_much_memory() -> NotYet:
    message = "Your code kept taking more memory, so the check stopped it."
    return NotYet(message, accident=Accident.MEMORY)


def _is_hopeless(limits: Limits, spent: float) -> bool:
    """Out of time, or on course to need twenty times as much as there is."""
    foreseen = spent / max(limits.calls, 1) * limits.planned_calls
    return spent > max(SECONDS_IN_ALL, limits.seconds) or (
        spent > 1.5 and foreseen > 20 * SECONDS_IN_ALL
    )


def _too_slow(limits: Limits) -> NotYet:
    message = f"Your code is too slow to try on every case in {SECONDS_IN_ALL} seconds."
    cause = (
        f"The check has to call it {limits.planned_calls:,} times, so each call has to be quick. "
        "Simple rules are wanted, and not a search through everything that could happen."
    )
    return NotYet(message, cause=cause if limits.planned_calls else "", accident=Accident.SLOW)
