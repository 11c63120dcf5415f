"""The one place that runs a submission: in a process and a folder of its own, under watch.

A worker that has to be killed is started again without the step that it was on, so that step
costs only itself.
"""

from __future__ import annotations

import json
import math
import shutil
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from classroom.course import Course
from classroom.grading.running.launcher import Launcher
from classroom.grading.running.outcome import Event, OurFault

if sys.platform != "emscripten":  # A web page has no processes: see in_page.py.
    import psutil

MOST_MEMORY = 3 * 2**29  # for a worker and all that it starts; one statement may take 1 GB
START_SECONDS = 300
MOST_RESTARTS = 25


class Workers:
    def __init__(
        self,
        course: Course,
        many: bool = False,
        most_memory: int = MOST_MEMORY,
        seconds: float = math.inf,
        launcher: Launcher | None = None,
    ) -> None:
        """After `seconds` in all, a job ends with the verdicts that it has so far."""
        self.course, self.cancelled = course, threading.Event()
        self.most_memory, self.deadline = most_memory, time.monotonic() + seconds
        self._launcher = launcher or Launcher(course.package, course.name, many)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._launcher.close()

    def run(self, job: dict[str, Any], files: dict[str, Path]) -> list[Event]:
        """See worker.py for what a job holds. The files are copied to where it runs."""
        skip: dict[str, str] = {}
        failures: list[str] = []
        while len(skip) < MOST_RESTARTS and len(failures) < 2 and not self.cancelled.is_set():
            folder = Path(tempfile.mkdtemp(dir=self._launcher.scratch.name))
            try:
                return self._run_once(folder, job | {"skip": skip}, files)
            except Killed as killed:
                skip[killed.step] = killed.how
            except (OurFault, OSError) as error:
                failures.append(str(error))
            finally:
                shutil.rmtree(folder, ignore_errors=True)
        raise OurFault(failures[-1] if failures else f"It had to be restarted {len(skip)} times.")

    def _run_once(self, folder: Path, job: dict[str, Any], files: dict[str, Path]) -> list[Event]:
        (folder / "work").mkdir()
        for name, path in files.items():
            (folder / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / "work" / name)
        (folder / "job").write_text(json.dumps(job), encoding="utf-8")
        (folder / "events").touch()
        return self._carry_out(folder)

    def _carry_out(self, folder: Path) -> list[Event]:
        try:
            worker = self._launcher.start(folder)
        except psutil.NoSuchProcess:
            worker = None
        try:
            return self._follow(worker, folder)
        finally:
            for process in _family(worker):
                with suppress(psutil.Error):
                    process.kill()
            if isinstance(worker, psutil.Popen):
                worker.wait()

    def _follow(self, worker: psutil.Process | None, folder: Path) -> list[Event]:
        told: list[Event] = []
        step, seconds, since = "", START_SECONDS, time.monotonic()
        unread, turns, family = "", 0, [worker] if worker else []
        with (folder / "events").open(encoding="utf-8") as events:
            while not self.cancelled.wait(0.02):
                turns += 1
                is_due = turns % 5 == 0  # Asking the system is slow, and takes the worker's time.
                is_alive = not is_due or _is_alive(worker)
                *lines, unread = (unread + events.read()).split("\n")
                for event in map(json.loads, lines):
                    match event:
                        case ["fault", words]:
                            raise OurFault(words)
                        case ["done", _]:
                            return [*told, event]
                        case ["step", step, seconds]:
                            since = time.monotonic()
                        case _:
                            told.append(event)
                family = family if turns % 25 else _family(worker)  # They are slow to find.
                if time.monotonic() > self.deadline:
                    return [*told, ["note", "The time that is allowed for marking ran out."]]
                if not is_alive:
                    how = "ended the kernel"
                elif time.monotonic() - since > seconds:
                    how = "could not be stopped"
                elif is_due and _memory(family) > self.most_memory:
                    how = f"used more than {self.most_memory / 2**30:.2g} GB of memory"
                else:
                    continue
                raise Killed(step, how) if step else self._launcher.failure()
        raise OurFault("Grading was stopped.")


class Killed(Exception):
    def __init__(self, step: str, how: str) -> None:
        self.step, self.how = step, how


def _is_alive(worker: psutil.Process | None) -> bool:
    with suppress(psutil.Error):
        return bool(worker and worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE)
    return False


def _family(worker: psutil.Process | None) -> list[psutil.Process]:
    """On Windows, an environment's python.exe only launches the real one, as its child."""
    with suppress(psutil.Error):
        return [*worker.children(recursive=True), worker] if worker else []
    return []


def _memory(family: list[psutil.Process]) -> int:
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in family)
    return 0
