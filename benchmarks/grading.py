"""Grade one class both ways, on one core (Linux): python benchmarks/grading.py blank|wrong [SIZE]

A fifth of the answers are blank, or a fifth are wrong. With `growth`, it grades a class and one ten
times as big, with pokerlib alone.
"""

import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from targets import missed, report

from pokerlib.lab import LESSONS

NAME = "02b_evaluating.ipynb"


def make_class(root: Path, size: int, kind: str) -> None:
    """In nbgrader's layout."""
    chance = random.Random(1)
    blank = nbformat.read(LESSONS / NAME, as_version=4)
    answers = json.loads(Path(__file__).with_name("answers.json").read_bytes())
    for folder in ["source", *[f"submitted/student{number}" for number in range(size)]]:
        notebook = nbformat.read(LESSONS / "solutions" / NAME, as_version=4)
        for cell, unanswered in zip(notebook.cells, blank.cells):
            if folder != "source" and cell.source != unanswered.source and chance.random() < 0.2:
                name = cell.metadata.nbgrader.grade_id.removeprefix("answer-")
                wrong = [
                    a["code"] for a in answers if (a["exercise"], a["kind"]) == (name, "wrong")
                ]
                cell.source = chance.choice(wrong) if kind == "wrong" else unanswered.source
        (root / folder / "week").mkdir(parents=True)
        nbformat.write(notebook, root / folder / "week" / NAME)


def run(root: Path, command: str) -> tuple[float, float]:
    """The seconds, and the peak MB of the command and all that it starts."""
    start, peak, quiet = time.perf_counter(), 0, subprocess.DEVNULL
    process = psutil.Popen(
        [sys.executable, "-m", *command.split()], cwd=root, stdout=quiet, stderr=quiet
    )
    while True:
        with suppress(psutil.Error):
            if process.wait(timeout=1):
                sys.exit(f"{command} failed.")
            return time.perf_counter() - start, peak / 2**20
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_full_info().pss for each in family))


def scores(path: Path, student: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig") as file:
        return {row[student]: round(float(row["score"]), 2) for row in csv.DictReader(file)}


def against_nbgrader(root: Path, size: int, kind: str) -> None:
    make_class(root, size, kind)
    run(root, "nbgrader generate_assignment week")
    ours, _ = run(root, "pokerlib grade submitted --out ours.csv --jobs 1")
    marks = [f"student{number},adjust,-1" for number in range(size)]
    (root / "marks.csv").write_text("\n".join(["student,item,points", *marks]))
    again, _ = run(root, "pokerlib grade submitted --out ours.csv --jobs 1 --marks marks.csv")
    theirs, _ = run(root, "nbgrader autograde week")
    run(root, "nbgrader export")
    both = scores(root / "ours.csv", "student"), scores(root / "grades.csv", "student_id")
    print(f"{size} notebooks: ours {ours:.0f} s, then {again:.1f} s; nbgrader {theirs:.0f} s")
    report(
        f"a fifth {kind}: time, as a share of nbgrader's",
        ours / theirs,
        at_most=0.15 if kind == "blank" else 0.25,
    )
    report("again with new marks, as a share of the first run", again / ours, at_most=0.1)
    report("scores that differ", len(dict(both[0].items() ^ both[1].items())), at_most=0)


def growth(root: Path, size: int) -> None:
    """The big class is the small one ten times over. The small one is timed on both sides of it."""
    make_class(root, size, "blank")
    for student in (root / "submitted").iterdir():
        for copy in range(10):
            shutil.copytree(student, root / "big" / f"{student.name}x{copy}")
    before, big, after = (
        run(root, f"pokerlib grade {folder} --out {turn}.csv --jobs 1")
        for turn, folder in enumerate(["submitted", "big", "submitted"])
    )
    seconds, memory = ((one + two) / 2 for one, two in zip(before, after))
    print(
        f"{size} notebooks: {seconds:.0f} s, {memory:.0f} MB; then {big[0]:.0f} s, {big[1]:.0f} MB"
    )
    report("ten times the class, times as long", big[0] / seconds, at_most=10)
    report("ten times the class, times the memory", big[1] / memory, at_most=1.2)


if __name__ == "__main__":
    kind, size = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 120
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        growth(Path(folder), size) if kind == "growth" else against_nbgrader(
            Path(folder), size, kind
        )
    sys.exit(bool(missed))
