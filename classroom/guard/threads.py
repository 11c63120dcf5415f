"""The guard where there are threads: the check runs in one of its own, while this one watches.

That needs no signals, so it works on Windows too.
"""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import psutil

from classroom.checking.failures import NotYet, Stop
from classroom.checking.limits import Limits
from classroom.guard.watch import HARD_MEMORY_LIMIT, Watch

_process = cache(psutil.Process)


def run_watched(
    job: Callable[[], str], limits: Limits, owns: Callable[[str], bool]
) -> list[str | BaseException]:
    """What the job returns or raises, in a list that is empty if it could not be stopped."""
    worker = Worker(job)
    process = _process(os.getpid())
    before = process.memory_info().rss
    watch = Watch(limits, lambda: process.memory_info().rss - before > limits.most_memory)
    try:
        worker.start()
        while not limits.stopped_by and not worker.done.wait(0.02):
            watch.look()
    except KeyboardInterrupt:
        limits.stopped_by = NotYet("Stopped.")
        raise
    finally:
        worker.end()
    return worker.outcome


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
