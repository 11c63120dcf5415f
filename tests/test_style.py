"""Advice on a project's style."""

import pytest

from classroom.grading.style import advice
from pokerlib.grading import check_file
from pokerlib.lab import LESSONS

MODELS = sorted((LESSONS / "solutions/projects").glob("*.py"))


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("import os", "Line 1: `os` is imported, and never used."),
        ("def high():\n    'Doc.'\n    top = 1", "Line 3: `top` is set, and never used."),
        ("def high():\n    pass\ndef low():\n    pass", "`high` has no docstring"),
        ("x = 1", "The name `x`"),
        ("def high():\n    'Doc.'" + "\n    print()" * 30, "`high` is long"),
    ],
)
def test_each_kind_is_said_once(program, words):
    (line,) = advice(program)
    assert words in line


@pytest.mark.parametrize("model", MODELS, ids=lambda path: path.name)
def test_a_model_needs_none(model):
    assert advice(model.read_text("utf-8")) == []


def test_it_costs_no_marks(tmp_path):
    (path := tmp_path / MODELS[0].name).write_bytes(b"import os\n" + MODELS[0].read_bytes())
    marks = check_file(path)
    assert marks.are_full and "`os` is imported" in str(marks)
