"""The commands on Windows Python. `.ci/windows` installs it, and names it in WINDOWS_PYTHON."""

import json
import os
import shutil
import subprocess

import pytest

from instructor.a_class import rows_of
from publishing import ROOT
from support import NAMES

STORED = ROOT / "tests/instructor/format_2"
ANSWERS = {
    "is_pair": "return len({card.rank for card in cards}) < 5",
    "is_flush": "return len({card.suit for card in cards[1:]}) == 1",
    "is_straight": "while True: pass",
}


def python(folder, *arguments):
    """Wine's Python needs pipes. As for `> out.txt`, it then writes in Windows' own encoding."""
    command = ["wine", os.environ["WINDOWS_PYTHON"], *arguments]
    done = subprocess.run(command, cwd=folder, input="", capture_output=True, encoding="cp1252")
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows") / "my cours\xe9"
    python(folder.parent, "-m", "pokerlib", "lab", folder.name, "--copy-only")
    path = folder / "02b_evaluating.ipynb"
    notebook = json.loads(path.read_bytes())
    for name, body in ANSWERS.items():
        cell = next(it for it in notebook["cells"] if f"def {name}(" in "".join(it["source"]))
        cell["source"] = f"def {name}(cards):\n    {body}"
    path.write_text(json.dumps(notebook))
    return folder


def test_the_lessons_are_laid_out(course):
    assert python(course, "-c", "import sys; print(sys.platform)").strip() == "win32"
    assert sorted(path.name for path in course.glob("*.ipynb")) == NAMES


def test_a_right_a_wrong_and_an_endless_answer(course):
    printed = python(course, "-m", "pokerlib", "check", "02b_evaluating.ipynb")
    assert "02b_evaluating.ipynb: 0.8 of 9.2" in printed
    assert "[ok] is_pair" in printed and "[X] is_flush" in printed
    assert "Only four of the cards count" in printed
    assert "still running after" in printed


def test_a_class_is_graded(course, tmp_path):
    for student, file in [("a", course / "02b_evaluating.ipynb"), ("b", STORED / "video_poker.py")]:
        (tmp_path / "in" / student).mkdir(parents=True)
        shutil.copy(file, tmp_path / "in" / student)
    python(tmp_path, "-m", "pokerlib", "grade", "in", "--out", "grades.csv")
    scores = {row["lesson"]: row["score"] for row in rows_of(tmp_path / "grades.csv")}
    assert scores == {"2b": "0.8", "video_poker": "14"}
