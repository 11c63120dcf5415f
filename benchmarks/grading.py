"""Grade one class both ways: python benchmarks/grading.py [STUDENTS]"""

import csv
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from targets import missed, report

from pokerlib.lab import LESSONS

NAME = "02b_evaluating.ipynb"


def make_class(root: Path, size: int) -> None:
    """In nbgrader's layout. Each student has left about one answer in five blank."""
    chance = random.Random(1)
    blank = nbformat.read(LESSONS / NAME, as_version=4)
    for folder in ["source", *[f"submitted/student{number}" for number in range(size)]]:
        notebook = nbformat.read(LESSONS / "solutions" / NAME, as_version=4)
        for cell, unanswered in zip(notebook.cells, blank.cells):
            if folder != "source" and chance.random() < 0.2:
                cell.source = unanswered.source
        (root / folder / "week").mkdir(parents=True)
        nbformat.write(notebook, root / folder / "week" / NAME)


def run(root: Path, command: str) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *command.split()], cwd=root, check=True, capture_output=True
    )
    return time.perf_counter() - start


def scores(path: Path, student: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig") as file:
        return {row[student]: round(float(row["score"]), 2) for row in csv.DictReader(file)}


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 120
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        make_class(root, size)
        run(root, "nbgrader generate_assignment week")
        ours = run(root, "pokerlib grade submitted --out ours.csv")
        theirs = run(root, "nbgrader autograde week")
        run(root, "nbgrader export")
        differing = (
            scores(root / "ours.csv", "student").items()
            ^ scores(root / "grades.csv", "student_id").items()
        )
    print(f"{size} notebooks: pokerlib grade {ours:.0f} s, nbgrader autograde {theirs:.0f} s")
    report("time, as a share of nbgrader's", ours / theirs, at_most=1)
    report("scores that differ", len(dict(differing)), at_most=0)
    sys.exit(bool(missed))
