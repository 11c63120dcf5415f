"""The one place that runs a submission: in a process and a folder of its own, under watch.

A worker that has to be killed is started again without the step that it was on, so that step
costs only itself.
"""

from __future__ import annotations

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from classroom.course import Course
from classroom.grading.running.outcome import Event, OurFault

if sys.platform != "emscripten":  # A web page has no processes: see in_page.py.
    import psutil

MOST_MEMORY = 3 * 2**29  # for a worker and all that it starts; one statement may take 1 GB
START_SECONDS = 300
MOST_RESTARTS = 25
ENVIRONMENT = {
    "TQDM_DISABLE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PIP_DRY_RUN": "1",  # A student's code must not install anything here.
    "PIP_NO_INDEX": "1",
}
# The packages are found where this process has them, which Python might not search by itself.
WORKER = """
import gc, json, sys
gc.set_threshold(50_000)  # Modules and cases are many small objects, none of them garbage.
for package, folder in json.loads(sys.argv[1]).items():
    sys.path.insert(0, folder); __import__(package); del sys.path[0]
from classroom.grading.running.worker import main; main(*sys.argv[2:])
"""


class Workers:
    def __init__(
        self,
        course: Course,
        many: bool = False,
        most_memory: int = MOST_MEMORY,
        seconds: float = math.inf,
    ) -> None:
        """After `seconds` in all, a job ends with the verdicts that it has so far."""
        self.course, self.cancelled = course, threading.Event()
        self.most_memory, self.deadline = most_memory, time.monotonic() + seconds
        self._forks = many and sys.platform == "linux"
        self._lock = threading.Lock()
        self._nursery: subprocess.Popen[str] | None = None
        self._scratch = tempfile.TemporaryDirectory(prefix="grading", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._nursery:
            self._nursery.kill()
            self._nursery.communicate()
        self._scratch.cleanup()

    def run(self, job: dict[str, Any], files: dict[str, Path]) -> list[Event]:
        """See worker.py for what a job holds. The files are copied to where it runs."""
        skip: dict[str, str] = {}
        failures: list[str] = []
        while len(skip) < MOST_RESTARTS and len(failures) < 2 and not self.cancelled.is_set():
            folder = Path(tempfile.mkdtemp(dir=self._scratch.name))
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
            worker = self._start(folder)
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

    def _start(self, folder: Path) -> psutil.Process:
        """Where it is safe, workers are forked from one that has loaded everything already."""
        packages = ["classroom", self.course.name, self.course.package.partition(".")[0]]
        homes = {name: str(Path(sys.modules[name].__path__[0]).parent) for name in packages}
        command = [sys.executable, "-P", "-c", WORKER, json.dumps(homes), self.course.package]
        environment = {**os.environ, **ENVIRONMENT, "IPYTHONDIR": self._scratch.name}
        environment.pop("NBGRADER_EXECUTION", None)
        with (folder / "errors").open("w") as errors, self._lock:
            options: dict[str, Any] = {
                "env": environment,
                "stderr": errors,
                "start_new_session": True,
            }
            if not self._forks:
                nothing = subprocess.DEVNULL
                return psutil.Popen(
                    [*command, str(folder)], stdin=nothing, stdout=nothing, **options
                )
            if not self._nursery or self._nursery.poll() is not None:
                pipe = subprocess.PIPE
                self._nursery = subprocess.Popen(
                    command, stdin=pipe, stdout=pipe, text=True, **options
                )
            assert self._nursery.stdin and self._nursery.stdout
            print(json.dumps(str(folder)), file=self._nursery.stdin, flush=True)
            if pid := self._nursery.stdout.readline():
                return psutil.Process(int(pid))
            self._nursery.wait()
        raise OurFault(_last_words(folder))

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
                raise Killed(step, how) if step else OurFault(_last_words(folder))
        raise OurFault("Grading was stopped.")


class Killed(Exception):
    def __init__(self, step: str, how: str) -> None:
        self.step, self.how = step, how


def _last_words(folder: Path) -> str:
    lines = (folder / "errors").read_text(encoding="utf-8", errors="replace").strip().splitlines()
    return f"Python did not start{f': {lines[-1]}' if lines else '.'}"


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
