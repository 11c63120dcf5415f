"""Running a check so that nothing in a student's answer can hang or end the kernel.

The check runs in a thread of its own while this one keeps watch. That needs no signals, so it
works on Windows too. It guards against accidents only: it is not a sandbox.
"""

import builtins
import ctypes
import io
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import Any, NoReturn
from unittest.mock import patch

import psutil
from IPython.utils.capture import capture_output

from pokerlib.exercises.attempt import Attempt, Stop
from pokerlib.exercises.verdict import NotYet

# Limits are in processor time, so that a busy class server does not fail a right answer.
SECONDS_IN_ALL = 30
WAITING_FACTOR = 15  # Code that only waits gets this many times one call's limit, by the clock.
MOST_MEMORY = 300 * 2**20


def run_guarded(
    test: Callable[[Attempt], str], attempt: Attempt, namespace: dict[str, Any], seconds: float
) -> str | BaseException:
    """What the test returns or raises. Each call of the answer may take this many seconds."""
    outcome: list[str | BaseException] = []

    def work() -> None:
        try:
            outcome.append(test(attempt))
        except BaseException as error:
            outcome.append(error)

    def no_input(*_: object, **__: object) -> NoReturn:
        attempt.stop(
            NotYet(
                "Your code calls `input()`, but nobody is typing during a check. "
                "Use what the function is given in its parameters."
            )
        )

    def no_exit(*_: object, **__: object) -> NoReturn:
        raise SystemExit

    worker = threading.Thread(target=work, daemon=True)
    with ExitStack() as stack:
        for name, stand_in in {"input": no_input, "exit": no_exit, "quit": no_exit}.items():
            stack.enter_context(patch.object(builtins, name, stand_in, create=True))
            if name in namespace:  # IPython puts its own here.
                stack.callback(namespace.__setitem__, name, namespace[name])
                namespace[name] = stand_in
        stack.enter_context(capture_output(stdout=False, stderr=False))
        stack.enter_context(redirect_stdout(attempt))
        stack.enter_context(redirect_stderr(io.StringIO()))
        worker.start()
        stack.callback(_end, worker)
        _keep_watch(worker, attempt, seconds)
    if worker.is_alive() and attempt.stopped_by:
        attempt.stopped_by.remark = "Your code is still running: choose Kernel > Restart Kernel."
    return attempt.stopped_by or outcome[0]


def _keep_watch(worker: threading.Thread, attempt: Attempt, seconds: float) -> None:
    """Return when the worker is done, or when there is a reason to stop it."""
    process = psutil.Process()
    memory = process.memory_info().rss
    start = time.process_time()
    call, call_start, call_clock = attempt.calls, start, time.monotonic()
    while not attempt.stopped_by:
        worker.join(0.02)
        if not worker.is_alive():
            return
        now, clock = time.process_time(), time.monotonic()
        if attempt.calls != call:
            call, call_start, call_clock = attempt.calls, now, clock
        if process.memory_info().rss - memory > MOST_MEMORY:
            why = "Your code kept taking more memory. Is a list growing in a loop that never ends?"
        elif now - call_start > seconds or clock - call_clock > seconds * WAITING_FACTOR:
            why = "Your code was still running after several seconds. Does a loop never end?"
        elif now - start > SECONDS_IN_ALL:
            why = f"Your code is too slow to try on every case in {SECONDS_IN_ALL} seconds."
        else:
            continue
        attempt.stopped_by = NotYet(why, mistakes=attempt.if_endless)


def _end(worker: threading.Thread) -> None:
    """Raise Stop inside the worker, again and again in case a bare `except:` swallows it."""
    deadline = time.monotonic() + 3
    while worker.is_alive() and worker.ident and time.monotonic() < deadline:
        raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
        raise_in_thread(ctypes.c_ulong(worker.ident), ctypes.py_object(Stop))
        worker.join(0.001)
