"""How much time, memory and printing a student's code may use, and how much it has used."""

import io
import sys
from dataclasses import dataclass
from typing import Any, NoReturn

from classroom.checking.failures import Accident, Cause, NotYet, Stop

MOST_KEPT = 1_000_000  # characters of what one call prints


@dataclass
class Limits:
    """The guard watches the time and the memory. Steps are counted by the code itself."""

    seconds: float  # of processor time for one call
    most_memory: int = 300 * 2**20  # bytes more than at the start
    waiting_factor: float = 15  # Code that only waits gets this many times as long.
    most_steps_in_all: int = sys.maxsize
    planned_calls: int = 0  # Set this if there are so many that a slow answer should be told.
    if_endless: Cause = ""  # what a hang would show just now

    def __post_init__(self) -> None:
        self.most_steps = int(self.seconds * 500_000 / 3)  # in one call
        self.calls = self.steps = self.steps_before_call = 0
        self.is_calling = False  # Otherwise the time is going on the check's own work.
        self.stopped_by: NotYet | None = None

    def begin_call(self) -> None:
        self.calls += 1
        self.is_calling, self.steps_before_call = True, self.steps

    def stop(self, why: NotYet) -> NoReturn:
        self.stopped_by = self.stopped_by or why
        raise Stop

    def step(self) -> bool:
        """The student's code calls this as it goes round a loop: see Definition.compiled."""
        self.steps += 1
        too_many = self.steps - self.steps_before_call > self.most_steps
        if too_many or self.steps > self.most_steps_in_all or self.stopped_by:
            message = f"Your code was still running after {self.most_steps:,} turns of a loop."
            self.stop(NotYet(message, cause=self.if_endless, accident=Accident.ENDLESS))
        return True

    def no_input(self, *_: object, **__: object) -> NoReturn:
        cause = "Nobody is typing during a check. Use what the function is given in its parameters."
        self.stop(NotYet("Your code calls `input()`.", cause=cause))


def at_most(number: Any, most: int) -> Any:
    if isinstance(number, int) and abs(number) > most:
        raise OverflowError("This number is too big to work with.")
    return number


class Output(io.TextIOBase):
    """It stands in for stdout, and keeps what the latest call has printed."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.in_all = 0  # characters
        self._call, self._in_call, self._parts = 0, 0, list[str]()

    @property
    def text(self) -> str:
        return "".join(self._parts) if self._call == self.limits.calls else ""

    def reconfigure(self, **_: object) -> None:
        """A program may set its console's encoding."""

    def write(self, text: str) -> int:
        limits = self.limits
        if self._call != limits.calls:
            self._call, self._in_call, self._parts = limits.calls, 0, []
        self.in_all += len(text)
        self._in_call += len(text)
        if self._in_call > 5_000_000 * limits.seconds:
            flood = "Your code printed a flood of text in one call, so the check stopped it."
            limits.stop(NotYet(flood, cause=limits.if_endless, accident=Accident.FLOOD))
        if self._in_call < MOST_KEPT:
            self._parts.append(text)
        return len(text)
