"""The guard in a web page, where Python (Pyodide) has one thread and no system to ask.

A timer's signal breaks into the check to look at the limits. That costs next to nothing, whereas
sys.monitoring makes a loop several times slower, so it is used only to end code once it is stopped.
"""

import ctypes
import math
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from types import CodeType, FrameType
from typing import Any

from classroom.checking.failures import Stop
from classroom.checking.limits import Limits
from classroom.guard.watch import HARD_MEMORY_LIMIT, Watch, too_much_memory

SLOWNESS = 3  # A page is given this many seconds for each second of a limit.
TOOL = 4  # an id that sys.monitoring leaves free

SCRIPT = """
(() => {
  let due = 0;
  const page = {
    signal: 0,
    ceiling: Infinity,
    overruns: 0,
    mayStep: true,
    // Python keeps reading item 0 of its "interrupt buffer", and takes a number there as a signal.
    timer: {
      get 0() {
        if (performance.now() < due) return 0;
        due = performance.now() + 20;
        return page.signal;
      },
      set 0(_) {},
    },
  };
  // Python asks for up to this much more than it needs. A refusal becomes a MemoryError, but
  // handling one takes memory too. So the first small step over the ceiling is granted, and the
  // next tick stops the code.
  const STEP = 100 * 2 ** 20;
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const more = pages * 2 ** 16;
    if (this.buffer.byteLength + more > page.ceiling + STEP) {
      [page.overruns, due] = [page.overruns + 1, 0];
      if (more > STEP || !page.mayStep) throw new RangeError("Too much memory for a check.");
      page.mayStep = false;
    }
    return grow.call(this, pages);
  };
  return page;
})();
"""


@cache
def _page() -> Any:
    from pyodide.code import run_js

    page = run_js(SCRIPT)
    page.signal = int(signal.SIGALRM)
    return page


def run_watched(
    job: Callable[[], str], limits: Limits, owns: Callable[[str], bool]
) -> list[str | BaseException]:
    """What the job returns or raises, in a list."""
    with ExitStack() as stack:
        if _page().ceiling == math.inf:
            stack.enter_context(memory_capped(max(limits.most_memory, HARD_MEMORY_LIMIT)))
        guard = Guard(limits, owns, stack)
        stack.enter_context(_ticking(guard.tick))
        outcome = guard.run(job)
    if guard.is_over_memory():
        limits.stopped_by = limits.stopped_by or too_much_memory()
    return outcome


class Guard:
    def __init__(self, limits: Limits, owns: Callable[[str], bool], stack: ExitStack) -> None:
        self.limits, self.owns, self.stack = limits, owns, stack
        self.overruns, _page().mayStep = _page().overruns, True
        self.spent, self.looked = 0.0, time.monotonic()
        self.watch = Watch(limits, self.is_over_memory, lambda: (self.spent, self.spent))
        self.is_ending = False

    def is_over_memory(self) -> bool:
        return bool(_page().overruns > self.overruns)

    def run(self, job: Callable[[], str]) -> list[str | BaseException]:
        tracer, profiler = sys.gettrace(), sys.getprofile()
        try:
            return [_inside(job)]
        except BaseException as error:
            return [error]
        finally:  # A job may set these, and no thread of its own takes them away as it ends.
            sys.settrace(tracer)
            sys.setprofile(profiler)

    def tick(self, _: int, frame: FrameType | None) -> None:
        before, self.looked = self.looked, time.monotonic()
        if not self.may_stop(frame):
            return
        self.spent += (self.looked - before) / SLOWNESS
        self.watch.look()
        if self.limits.stopped_by:
            if not self.is_ending:
                self.is_ending = True
                self.stack.enter_context(_at_every_line(self.stop_if_theirs))
            raise Stop

    def may_stop(self, frame: FrameType | None) -> bool:
        """Only the job, and not while a library loads: it may have to be downloaded first."""
        is_theirs = False
        while frame and frame.f_code is not _inside.__code__:
            file = frame.f_code.co_filename
            if frame.f_code is Guard.tick.__code__:
                return False
            if file.startswith("<frozen importlib") and not is_theirs:
                return False
            is_theirs = is_theirs or self.owns(file)
            frame = frame.f_back
        return frame is not None

    def stop_if_theirs(self, code: CodeType, *_: int) -> None:
        """A bare `except:` can catch one Stop, but its own first line then raises another."""
        if self.owns(code.co_filename):
            raise Stop


def _inside(job: Callable[[], str]) -> str:
    """Its frame marks where the job begins."""
    return job()


@contextmanager
def _ticking(tick: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    from pyodide_js import setInterruptBuffer

    outer = signal.signal(signal.SIGALRM, tick)
    setInterruptBuffer(_page().timer)
    try:
        yield
    finally:
        if not callable(outer):  # One guard is inside another when an answer imports a module.
            setInterruptBuffer(None)
        signal.signal(signal.SIGALRM, outer)


@contextmanager
def _at_every_line(callback: Callable[..., None]) -> Iterator[None]:
    monitoring = vars(sys)["monitoring"]  # new in Python 3.12
    monitoring.use_tool_id(TOOL, "classroom")
    try:
        for event in (monitoring.events.LINE, monitoring.events.JUMP):
            monitoring.register_callback(TOOL, event, callback)
        monitoring.set_events(TOOL, monitoring.events.LINE | monitoring.events.JUMP)
        yield
    finally:
        monitoring.set_events(TOOL, 0)
        monitoring.free_tool_id(TOOL)


class Heap(ctypes.Structure):
    """C's `struct mallinfo`."""

    _fields_ = (
        ("before", ctypes.c_size_t * 7),
        ("in_use", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


@cache
def _heap() -> Callable[[], Heap]:
    mallinfo = ctypes.CDLL(None).mallinfo
    mallinfo.restype = Heap
    return mallinfo


@contextmanager
def memory_capped(more: int = HARD_MEMORY_LIMIT) -> Iterator[None]:
    """A page never gives memory back, so this counts from what is in use, not from what it has."""
    page = _page()
    before = page.ceiling
    page.ceiling = min(before, _heap()().in_use + more)
    try:
        yield
    finally:
        page.ceiling = before
