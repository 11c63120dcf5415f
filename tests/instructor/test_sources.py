import csv
import shutil
import subprocess
import sys

import nbformat

from pokerlib.lab import LESSONS
from support import NAMES, lesson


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
    assert scores == {"done": 6.3, "blank": 0}


def test_the_build_removes_hidden_tests_and_refuses_a_failing_model(tmp_path):
    for folder in ("tools", "notebooks"):
        shutil.copytree(LESSONS.parent / folder, tmp_path / folder)
    command = [sys.executable, tmp_path / "tools/build_lessons.py", "02a"]
    path = tmp_path / "notebooks/solutions/02a_sorting.ipynb"
    source = lesson("02a")
    check = next(cell for cell in source.cells if cell.source.startswith("check("))
    check.source += "\n### BEGIN HIDDEN TESTS\nassert read_rank('QS') == 12\n### END HIDDEN TESTS"
    nbformat.write(source, path)
    subprocess.run(command, check=True)
    assert "== 12" not in (tmp_path / "notebooks/02a_sorting.ipynb").read_text("utf-8")

    path.write_text(path.read_text("utf-8").replace("left - right", "right - left"), "utf-8")
    done = subprocess.run(command, capture_output=True, text=True)
    assert "A model answer in 02a_sorting.ipynb does not pass" in done.stderr


def test_the_stale_check_notices_an_edit(tmp_path):
    for folder in ("tools", "notebooks"):
        shutil.copytree(LESSONS.parent / folder, tmp_path / folder)
    command = [sys.executable, tmp_path / "tools/build_lessons.py", "--check"]
    assert subprocess.run(command).returncode == 0

    source = lesson("03")
    source.cells[0].source += " More."
    nbformat.write(source, tmp_path / "notebooks/solutions/03_showdown.ipynb")
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Stale: 03_showdown.ipynb" in done.stderr
