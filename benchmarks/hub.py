"""A class on a real JupyterHub, on loopback (Linux): python benchmarks/hub.py [STUDENTS]

It needs configurable-http-proxy on the PATH, and about 0.7 GB of memory for each student.
"""

import os
import secrets
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import psutil
from hub_student import Student
from targets import missed, report

HUB = "127.0.0.1:8000"
RECIPE = Path(__file__).parent.parent / "docs/jupyterhub_config.py"
LESSONS = ["04_video_poker.ipynb", "05a_monte_carlo.ipynb", "06_exact_odds.ipynb"]

# Added to the recipe, so that the students need no accounts on this machine.
WITHOUT_ACCOUNTS = """
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{root}/{{username}}"
c.Spawner.args = ["--allow-root"]
c.JupyterHub.services = [dict(name="class", api_token="{token}")]
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles = [dict(name="class", services=["class"], scopes=scopes)]
"""


def make_handout(folder: Path) -> str:
    subprocess.run([sys.executable, "-m", "pokerlib", "lab", folder, "--copy-only"], check=True)
    for step in (
        "init -q -b main",
        "add .",
        "-c user.name=course -c user.email= commit -qm Lessons",
    ):
        subprocess.run(["git", *step.split()], cwd=folder, check=True)
    return folder.as_uri()


@contextmanager
def running_hub(root: Path, token: str) -> Iterator[psutil.Process]:
    settings = RECIPE.read_text() + WITHOUT_ACCOUNTS.format(root=root, token=token)
    (root / "jupyterhub_config.py").write_text(settings)
    with (root / "log").open("w") as log:
        hub = psutil.Popen([sys.executable, "-m", "jupyterhub"], cwd=root, stdout=log, stderr=log)
    try:
        while "JupyterHub is now running" not in (root / "log").read_text():
            if hub.poll() is not None:
                sys.exit((root / "log").read_text())
            time.sleep(0.5)
        yield hub
    finally:
        hub.terminate()
        hub.wait()


def family(process: psutil.Process) -> tuple[float, float]:
    """MB in use, with shared pages counted once, and processor seconds so far."""
    megabytes = seconds = 0.0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            megabytes += each.memory_full_info().pss / 2**20
            seconds += sum(each.cpu_times()[:4])
    return megabytes, seconds


def attend(student: Student, repository: str) -> list[float]:
    """The seconds taken to log in and pull, and then to run each lesson."""
    clock = [time.perf_counter()]
    student.log_in_and_pull(repository)
    clock.append(time.perf_counter())
    for lesson in LESSONS:
        student.run_lesson(lesson)
        clock.append(time.perf_counter())
    return [end - start for start, end in pairwise(clock)]


def main(size: int, root: Path) -> None:
    token, repository = secrets.token_hex(), make_handout(root / "poker")
    with running_hub(root, token) as hub, ThreadPoolExecutor(size) as pool:
        empty, _ = family(hub)
        students = [Student(HUB, token, f"student{number}") for number in range(size)]
        work = [pool.submit(attend, student, repository) for student in students]
        peak = empty
        while wait(work, timeout=3).not_done:
            peak = max(peak, family(hub)[0])
        last, seconds = family(hub)

    failures = [error for each in work if (error := each.exception())]
    for error in failures:
        traceback.print_exception(error)
    if failures:
        print((root / "log").read_text(), file=sys.stderr)
    report(f"failures among {size} students", len(failures), at_most=0)
    runs = [each.result() for each in work if not each.exception()]
    for step, times in zip(["log in and pull", *LESSONS], zip(*runs)):
        print(f"{step}: slowest {max(times):.0f} s")
    each = (max(peak, last) - empty) / size
    print(
        f"Slowest student in all: {max(map(sum, runs), default=0):.0f} s, on {os.cpu_count()} cores"
    )
    print(f"Each student: {each:.0f} MB with three kernels, {seconds / size:.0f} processor seconds")
    print(
        f"120 students: {(empty + 120 * each) / 1024:.0f} GB, of which the hub takes {empty:.0f} MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 20, Path(folder))
    sys.exit(bool(missed))
