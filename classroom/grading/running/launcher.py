"""Starting workers. This file loads quickly, so that one can start before the course has loaded."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from classroom.grading.running.outcome import OurFault

if sys.platform != "emscripten":  # A web page has no processes: see in_page.py.
    import psutil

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
homes, package, forks = json.loads(sys.argv[1])
for name, folder in homes.items():
    sys.path.insert(0, folder); __import__(name); del sys.path[0]
from classroom.grading.running.worker import main; main(package, forks)
"""


class Launcher:
    """For many workers, where it is safe, they are forked from one that has loaded everything."""

    def __init__(self, package: str, library: str, many: bool = False) -> None:
        self.scratch = tempfile.TemporaryDirectory(prefix="grading", ignore_cleanup_errors=True)
        self._forks, self._lock = many and sys.platform == "linux", threading.Lock()
        self._errors = Path(self.scratch.name, "errors")
        self._waiting: psutil.Popen | None = None  # for the name of a folder to work in
        names = ["classroom", library, package.partition(".")[0]]
        homes = {name: str(Path(sys.modules[name].__path__[0]).parent) for name in names}
        self._arguments = json.dumps([homes, package, self._forks])

    def prepare(self) -> psutil.Popen:
        if not self._waiting or self._waiting.poll() is not None:
            environment = {**os.environ, **ENVIRONMENT, "IPYTHONDIR": self.scratch.name}
            environment.pop("NBGRADER_EXECUTION", None)
            with self._errors.open("a") as errors:
                self._waiting = psutil.Popen(
                    [sys.executable, "-P", "-c", WORKER, self._arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE if self._forks else subprocess.DEVNULL,
                    stderr=errors,
                    text=True,
                    env=environment,
                    start_new_session=True,
                )
        return self._waiting

    def start(self, folder: Path) -> psutil.Process:
        with self._lock:
            process = self.prepare()
            print(json.dumps(str(folder)), file=process.stdin, flush=True)
            if not self._forks:
                process.stdin.close()
                self._waiting = None
                return process
            if pid := process.stdout.readline():
                return psutil.Process(int(pid))
            process.wait()
        raise self.failure()

    def failure(self) -> OurFault:
        lines = self._errors.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        return OurFault(f"Python did not start{f': {lines[-1]}' if lines else '.'}")

    def close(self) -> None:
        if self._waiting and self._waiting.poll() is None:
            self._waiting.kill()
            self._waiting.communicate()
        self.scratch.cleanup()
