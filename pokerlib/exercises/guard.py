"""Running a check so that nothing in a student's answer can hang or end the kernel.

The check runs in a thread of its own while this one keeps watch. That needs no signals, so it
works on Windows too. It guards against accidents only: it is not a sandbox.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil

from pokerlib.exercises.attempt import Attempt, NotYet, StillRunning, Stop
from pokerlib.exercises.verdict import Accident

# Limits are in processor time, so that a busy class server does not fail a right answer.
SECONDS_IN_ALL = 30
HARD_MEMORY_LIMIT = 600 * 2**20
TOO_MUCH_MEMORY = "Your code kept taking more memory, so the check stopped it."


def run_guarded(test: Callable[[Attempt], str], attempt: Attempt) -> str | BaseException:
    """What the test returns or raises, or else the reason that it was stopped."""
    worker = Worker(lambda: test(attempt))
    process = psutil.Process()
    memory = process.memory_info().rss
    try:
        worker.start()
        _keep_watch(worker.done, attempt, lambda: process.memory_info().rss - memory)
    except KeyboardInterrupt:
        attempt.stopped_by = NotYet("Stopped.")
        raise
    finally:
        worker.end()
    if not worker.outcome:
        return StillRunning(
            "Your code is still running, and cannot be stopped: choose Kernel > Restart Kernel.",
            accident=Accident.ENDLESS,
        )
    if isinstance(worker.outcome[0], MemoryError):
        attempt.stopped_by = NotYet(TOO_MUCH_MEMORY, accident=Accident.MEMORY)
    result = attempt.stopped_by or worker.outcome[0]
    worker.outcome.clear()  # An error holds on to the variables of the code that it came through.
    return result


class Worker(threading.Thread):
    def __init__(self, job: Callable[[], str]) -> None:
        super().__init__(daemon=True)
        self.job = job
        self.outcome: list[str | BaseException] = []
        # Not join(): once that has been interrupted, it takes a running thread for a dead one.
        self.done = threading.Event()

    def run(self) -> None:
        try:
            try:
                self.outcome.append(self.job())
            except BaseException as error:
                self.outcome.append(error)
            self.done.set()
        except Stop as late:
            self.outcome.append(late)

    def end(self) -> None:
        """Raise Stop inside the thread, again and again in case a bare `except:` swallows it."""
        deadline = time.monotonic() + 3
        while self.ident and self.is_alive() and time.monotonic() < deadline:
            if not self.outcome:
                raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in_thread(ctypes.c_ulong(self.ident), ctypes.py_object(Stop))
            self.join(0.002)


@contextmanager
def memory_capped(more: int = HARD_MEMORY_LIMIT) -> Iterator[None]:
    """The watch cannot look in the middle of one big operation, but Linux can refuse it."""
    if sys.platform != "linux":
        yield
        return
    process = psutil.Process()
    before = soft, hard = process.rlimit(psutil.RLIMIT_DATA)
    cap = process.memory_info().data + more
    if soft == psutil.RLIM_INFINITY or cap < soft:
        process.rlimit(psutil.RLIMIT_DATA, (cap, hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_DATA, before)


def _keep_watch(done: threading.Event, attempt: Attempt, growth: Callable[[], int]) -> None:
    """Return when the worker is done, or when there is a reason to stop it."""
    start = time.process_time()
    call, call_start, call_clock = attempt.calls, start, time.monotonic()
    while not done.wait(0.02) and not attempt.stopped_by:
        now, clock = time.process_time(), time.monotonic()
        if attempt.calls != call:
            call, call_start, call_clock = attempt.calls, now, clock
        waited = (clock - call_clock) / attempt.waiting_factor
        if growth() > attempt.most_memory:
            attempt.stopped_by = NotYet(TOO_MUCH_MEMORY, accident=Accident.MEMORY)
        elif max(now - call_start, waited) > attempt.seconds:
            why = "Your code was still running after several seconds. Does a loop never end?"
            attempt.stopped_by = NotYet(why, "", "", attempt.if_endless, accident=Accident.ENDLESS)
        elif _is_hopeless(attempt, now - start):
            attempt.stopped_by = _too_slow(attempt)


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
