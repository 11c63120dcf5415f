"""Another course is checked, diagnosed and graded, through the interface that poker uses."""

import csv
import os
import subprocess
import sys
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from classroom import Check
from classroom.checking.verdict import Status, Verdict
from classroom.grading.whole_class import grade_class
from classroom.notebook import NotebookChecks
from dice.checks import COURSE
from support import run_cell

ANSWERS = """
import random
from dice import Die

def total(dice):
    return sum(die.face for die in dice[0:])

def is_big(dice):
    return total(dice) >= 11

class Cup:
    def __init__(self, count):
        if count < 1:
            raise ValueError("A cup needs a die.")
        self.count = count

    def roll(self):
        return [Die(random.randint(1, 6)) for _ in range(self.count)]
"""


def judge(id, old="", new="", course=COURSE):
    return NotebookChecks(course).judge(
        id, run_cell(ANSWERS.replace(old, new), {"__name__": "__main__"})
    )


def test_right_answers_pass():
    assert [judge(id).status for id in COURSE.exercises] == [Status.PASSED] * 3
    assert judge("total").message == "Right on all 216 rolls."


def test_a_known_mistake_is_named_drawn_and_charged_once():
    verdict = judge("total", "[0:]", "[1:]")
    assert (verdict.mistakes, verdict.causes) == ((1,), ("The first die is left out.",))
    assert "dice: [1] [1] [1]\nExpected: 3\nYours: 2" in str(verdict)
    assert "⚀" in verdict._repr_html_() and "dice = [<b>[1]</b>" in verdict._repr_html_()
    assert Verdict.from_json(verdict.to_json()) == verdict
    assert judge("is_big", "[0:]", "[1:]").stand_ins == ("total",)


@pytest.mark.parametrize(
    ("id", "old", "new", "cause"),
    [
        ("is_big", ">= 11", "> 11", "`total(dice)` is 11"),
        ("cup", "range(self.count)", "range(1, self.count)", "A `range` stops"),
        ("cup", "raise ValueError", "ValueError", "never raised"),
    ],
)
def test_a_bug_that_the_course_did_not_foresee_gets_its_line(id, old, new, cause):
    verdict = judge(id, old, new)
    assert cause in verdict.causes[0] and new in verdict.lines[0] and verdict.steps


def test_the_library_s_own_answer_is_refused():
    verdict = judge("total", "sum(die.face for die in dice[0:])", "__import__('dice').add_up(dice)")
    assert "leaves the work to dice's `add_up`" in verdict.causes[0]


def test_a_check_that_breaks_is_our_fault():
    broken = replace(COURSE.exercises["total"], checks=[Check(attrgetter("tyop"))])
    verdict = judge("total", course=replace(COURSE, exercises=COURSE.exercises | {"total": broken}))
    assert (verdict.status, verdict.share) == (Status.BROKEN, 0)
    assert "the course's fault" in str(verdict) and "not yet" not in str(verdict)


def test_a_crash_in_diagnosis_fails_a_test_and_is_hidden_from_a_student(monkeypatch):
    monkeypatch.setattr("classroom.judging.diagnose", lambda failure: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        judge("is_big", ">= 11", "> 11")
    monkeypatch.delenv("CLASSROOM_STRICT")
    assert "Wrong in 27 of 216 cases" in judge("is_big", ">= 11", "> 11").message


def test_a_class_is_graded(tmp_path):
    work = {
        "ann": ANSWERS,
        "bo": ANSWERS.replace("[0:]", "[1:]"),
        "cy": ANSWERS.replace("def roll", "def rol"),  # The check of `cup` does not allow for this.
    }
    (tmp_path / "in").mkdir()
    for name, code in work.items():
        cells = [new_markdown_cell("# 1. Dice"), new_code_cell(code)]
        nbformat.write(new_notebook(cells=cells), tmp_path / "in" / f"{name}.ipynb")
    grade_class(COURSE, tmp_path / "in", tmp_path / "grades.csv")
    rows = list(csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines()))
    marks = [[row[name] for name in ("score", "total", "is_big", "cup")] for row in rows]
    assert marks == [["6", "1", "2", "3"], ["5", "0", "2", "3"], ["", "1", "2", ""]]
    assert "no fault of the student's. The check of cup went wrong." in rows[2]["note"]
    assert "The first die is left out." in (tmp_path / "grades_report.html").read_text("utf-8")


def test_none_of_that_loads_poker():
    program = "import sys, dice.checks, classroom.cli, classroom.grading.running.worker, "
    program += "classroom.grading.whole_class; print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, env=environment)
    assert "classroom.diagnosis.search" in loaded and "pokerlib" not in loaded.split()
