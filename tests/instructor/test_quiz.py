"""Quizzes for a class whose answers vary, and each key run again with none of the quiz's code.

varied.json holds 30 students' answers, which a model wrote from the students' copies alone.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from a_class import lay_out, lesson, model

from classroom.quiz.changes import Changed, is_plain_to_see
from pokerlib.cli import main
from pokerlib.lessons.checks import COURSE
from support import is_answer, text_of

VARIED = json.loads(Path(__file__).with_name("varied.json").read_bytes())
SOME = ["student01", "student07", "student20", "student27", "student30"]
RUN_THE_KEY = r"""
import contextlib, io, json, sys
import pokerlib

work, questions = json.load(sys.stdin)
names = {name: getattr(pokerlib, name) for name in pokerlib.__all__} | {"__name__": "work"}


def result(question, code):
    space, seen = dict(names), []

    def follow(frame, event, _):
        if event == "return" and frame.f_code.co_filename == "listing":
            if frame.f_code.co_qualname == question["function"] and question["expression"]:
                seen.append(repr(eval(question["expression"], frame.f_globals, frame.f_locals)))
        return follow

    exec(compile(code, "listing", "exec"), space)
    sys.settrace(follow)
    try:
        return repr(eval(question["call"], space)), seen
    except Exception as error:
        return type(error).__name__, seen
    finally:
        sys.settrace(None)


with contextlib.redirect_stdout(io.StringIO()):
    for cell in work:
        with contextlib.suppress(Exception):
            exec(cell, names)
    for question in questions:
        if question["kind"] == "trace":
            assert result(question, question["code"])[1] == [question["answer"]], question
        if question["kind"] == "bug":
            rows = question["code"].split("\n")
            wrong = rows[question["answer"] - 1]
            rows[question["answer"] - 1] = wrong.replace(wrong.strip(), question["mended"])
            assert result(question, "\n".join(rows))[0] != result(question, question["code"])[0]
            if not question["given"]:  # Mended, it is their own text, with their result.
                assert question["mended"] in "\n".join(work) and wrong.strip() != question["mended"]
                assert result(question, "\n".join(rows))[0] == result(question, "")[0], question
"""


def work_of(student):
    """The file, and the code that running it would define."""
    name, answers = VARIED[student]
    if name.endswith(".py"):
        return name, answers, [answers]
    notebook, cells = lesson(name[:3].rstrip("_")), iter(answers)
    for cell in filter(is_answer, notebook.cells):
        cell.source = next(cells)
    starts = ("def ", "class ", "from ", "import ", "@", "SUITS")
    code = [it for it in notebook.cells if it.cell_type == "code"]
    kept = [it.source for it in code if is_answer(it) or it.source.startswith(starts)]
    return name, notebook, kept


def quiz(folder, *options):
    out = folder.parent / "quiz.html"
    assert main(["quiz", str(folder), "--out", str(out), *options]) == 0
    by_student = defaultdict(list)
    for question in json.loads(out.with_name("quiz_key.json").read_bytes()):
        by_student[question["student"]].append(question)
    return by_student


@pytest.mark.parametrize(
    "students",
    [SOME, pytest.param([it for it in VARIED if it not in SOME], marks=pytest.mark.sweep)],
)
def test_every_key_agrees_with_the_code(students, tmp_path):
    works = {student: work_of(student) for student in students}
    files = {f"{student}/{name}": content for student, (name, content, _) in works.items()}
    key = quiz(lay_out(tmp_path / "in", files))
    assert list(key) == sorted(students)
    for student, questions in key.items():
        assert [each["kind"] for each in questions] == ["trace", "bug", "change"]
        given = json.dumps([works[student][2], questions])
        done = subprocess.run(
            [sys.executable, "-c", RUN_THE_KEY], input=given, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{student}: {done.stderr}"
    told = text_of((tmp_path / "quiz_key.html").read_text("utf-8"))
    assert told.count("On a given listing") == sum(q["given"] for it in key.values() for q in it)
    assert "student30" not in key or all(each["given"] for each in key["student30"])


def test_the_seed_and_the_student_decide_the_questions(tmp_path):
    files = {f"{name}/a.ipynb": lesson("02a") for name in ("ann", "bo")}
    files["ann/b.ipynb"] = lesson("01a")
    folder = lay_out(tmp_path / "in", files)

    def asked(key, student):
        return [(each["call"], each["code"]) for each in key[student]]

    first, again, resit = (
        quiz(folder, "--assignment", "2a", "--seed", seed) for seed in ("1", "1", "2")
    )
    assert first == again
    assert asked(resit, "ann") != asked(first, "ann") != asked(first, "bo")
    assert not any(each["given"] or "card_" in each["exercise"] for each in first["ann"])


def test_text_stays_text_and_an_endless_program_costs_only_its_own_questions(tmp_path):
    noted = model("video_poker").replace('"""\n', '"""  # <script>x</script>\n')
    files = {
        "<b>ann/video_poker.py": noted,
        "bo/showdown.py": "def evaluate(): pass\nwhile True: pass",
    }
    key = quiz(lay_out(tmp_path / "in", files), "--assignment", "video_poker")
    sheets = (tmp_path / "quiz.html").read_text("utf-8")
    assert "&lt;script&gt;" in sheets and "<script>" not in sheets and "<b>ann" not in sheets
    assert [each["given"] for each in key["bo"]] == [True] * 3


@pytest.mark.parametrize(("out", "words"), [("q.csv", "ends in .html"), ("q.html", "no notebooks")])
def test_a_refusal_names_its_cause(tmp_path, capsys, out, words):
    assert main(["quiz", str(tmp_path), "--out", str(tmp_path / out)]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "word", "result", "is_plain"),
    [
        ("pay = 5", "5", "give 5", True),
        ("pay = 5", "5", "give 10", False),
        ("gap = b.rank - b.rank", "b", "give 0", True),
        ("is_low = b < b", "b", "give False", True),
        ("gap = a.rank + b.rank", "+", "give 9", False),
    ],
)
def test_a_bug_that_needs_no_reading_is_known(code, word, result, is_plain):
    assert is_plain_to_see(Changed(1, code, word), result) == is_plain


def test_a_given_listing_is_not_from_a_lesson_s_unset_half(tmp_path):
    files = {f"{name}/a.ipynb": lesson("05a", solved=False) for name in ("ann", "bo", "cy")}
    key = quiz(lay_out(tmp_path / "in", files), "--assignment", "5a")
    assert "5b" not in {COURSE.exercise(q["exercise"]).lesson for it in key.values() for q in it}
