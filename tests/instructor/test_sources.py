import csv
import os
import shutil
import subprocess
import sys

import nbformat
import pytest

import snapshots
from pokerlib.lab import LESSONS
from pokerlib.lessons.checks import COURSE
from publishing import published_copy
from support import NAMES, lesson

NEXT = str(snapshots.last_released() + 1)


def test_plain_nbgrader_takes_the_sources_as_they_are(tmp_path):
    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, check=True)

    shutil.copytree(LESSONS / "solutions", tmp_path / "source/all")
    nbgrader("generate_assignment", "all")
    assert sorted(path.name for path in (tmp_path / "release/all").glob("*.ipynb")) == NAMES

    for folder, solved in [("source", True), ("submitted/done", True), ("submitted/blank", False)]:
        (tmp_path / folder / "week").mkdir(parents=True)
        nbformat.write(lesson("02a", solved), tmp_path / folder / "week/02a_sorting.ipynb")
    nbgrader("generate_assignment", "week")
    nbgrader("autograde", "week")
    nbgrader("export", "--assignment=['week']")
    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: round(float(row["score"]), 1) for row in csv.DictReader(file)}
    assert scores == {"done": round(sum(COURSE.lessons()["2a"].points.values()), 1), "blank": 0}


@pytest.fixture
def copy(tmp_path):
    return published_copy(tmp_path)


def build(copy, *arguments):
    command = [sys.executable, copy / "tools/build_lessons.py", *arguments]
    environment = os.environ | {"PYTHONPATH": str(copy)}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def snapshots_in(copy):
    return {path.name: path.read_bytes() for path in copy.glob("notebooks/checks/formats/*")}


def test_the_build_removes_hidden_tests_and_refuses_a_failing_model(copy):
    path = copy / "notebooks/solutions/02a_sorting.ipynb"
    source, before = lesson("02a"), snapshots_in(copy)
    check = next(cell for cell in source.cells if cell.source.startswith("check("))
    check.source += "\n### BEGIN HIDDEN TESTS\nassert read_rank('QS') == 12\n### END HIDDEN TESTS"
    nbformat.write(source, path)
    assert build(copy, "02a").returncode == 0
    assert "== 12" not in (copy / "notebooks/02a_sorting.ipynb").read_text("utf-8")

    edit(path, "left - right", "right - left")
    done = build(copy, "02a", "--format", NEXT)
    assert "A model answer in 02a_sorting.ipynb does not pass" in done.stderr
    assert snapshots_in(copy) == before


def test_the_stale_check_notices_an_edit(copy):
    assert build(copy, "--check").returncode == 0
    source = lesson("03")
    source.cells[0].source += " More."
    nbformat.write(source, copy / "notebooks/solutions/03_showdown.ipynb")
    done = build(copy, "--check")
    assert done.returncode == 1
    assert "Stale: 03_showdown.ipynb" in done.stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("solutions/01a_cards.ipynb", "def __init__(self, face", "def __init__(me, face", "given"),
        ("solutions/01a_cards.ipynb", "(self, rank, suit)", "(self, suit, rank)", "model answers"),
        ("checks/course.toml", "What goes wrong when", "What happens when", "questions"),
        ("checks/formats/2.json", '"card_repr": 1', '"card_repr": 2', "Restore it"),
    ],
)
def test_the_build_refuses_to_alter_a_released_format(copy, file, old, new, words):
    edit(copy / "notebooks" / file, old, new)
    before = snapshots_in(copy)
    done = build(copy, "01a", "--format", "2")
    assert done.returncode == 1
    assert words in done.stderr and "is released" in done.stderr
    assert snapshots_in(copy) == before
