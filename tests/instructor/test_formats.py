"""Each released format keeps its meaning, alone and in a class that hands in several."""

import json
import shutil
from pathlib import Path

import pytest
from a_class import TAUGHT, grade, lay_out, lesson, rows_of, stored, without_metadata
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from classroom.grading import gradescope
from classroom.grading.intake import notebooks
from pokerlib.cli import main
from pokerlib.lessons.checks import COURSE
from support import is_answer, sweep

RELEASED = {"1": 7, "2a": 6.3, "2b": 9.2, "3": 4, "4": 5, "5": 5, "6": 8, "7": 6}
OLD = [COURSE.lessons(1)[id] for id in RELEASED]
FORMAT_2 = Path(__file__).with_name("format_2")
CARDS, DECK = (COURSE.lessons(2)[id].max_score for id in ("1a", "1b"))


def recognised(notebook, tmp_path):
    path = lay_out(tmp_path, {"a.ipynb": notebook}) / "a.ipynb"
    return [
        (each.id, each.format) for each in notebooks.recognise(notebooks.read(path, COURSE), COURSE)
    ]


def test_stored_notebooks_keep_their_exercises_and_full_marks(tmp_path):
    files = {f"ann/{each.id}.ipynb": stored(each.file) for each in OLD}
    rows, _ = grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv")
    assert {row["lesson"]: float(row["max_score"]) for row in rows.values()} == RELEASED
    assert {row["note"] for row in rows.values()} == {""}
    for each, row in zip(OLD, rows.values(), strict=True):
        marks = {name: float(cell) for name, cell in list(row.items())[6:] if cell}
        assert marks == {each.label(id): points for id, points in each.points.items()}
    assert "No answer was found" not in (tmp_path / "g_report.html").read_text("utf-8")


@pytest.mark.parametrize("folder", [FORMAT_2, FORMAT_2.with_name("format_3")], ids=["2", "3"])
def test_the_lessons_and_both_projects_get_the_marks_that_they_got_on_release(folder, tmp_path):
    others = shutil.ignore_patterns("own_course", "grades.csv")
    shutil.copytree(folder, tmp_path / "in/ann", ignore=others)
    rows, _ = grade(tmp_path / "in", tmp_path / "g.csv")
    assert list(rows.values()) == rows_of(folder / "grades.csv")
    report = (tmp_path / "g_report.html").read_text("utf-8")
    assert report.count("<b>ann:</b> These are my own words.</blockquote>") == 12
    assert "<b>ann:</b> 950</blockquote>" in report


def test_a_stored_course_file_and_the_lesson_that_was_handed_out_with_it(tmp_path):
    folder = shutil.copytree(FORMAT_2 / "own_course", tmp_path / "in/ann")
    grade(tmp_path / "in", tmp_path / "g.csv", "--course", folder / "course.toml")
    assert rows_of(tmp_path / "g_totals.csv") == [
        {"student": "ann", "score": "11.4", "max_score": "11.4"}
    ]
    notebook = NotebookClient(stored("own_course/02b", 2)).execute(cwd=folder)
    assert "10 of 10 passed, for 11.4 of 11.4 points" in str(notebook)


@pytest.mark.parametrize("old", sweep(OLD, but=OLD[:1]), ids=lambda each: each.id)
def test_a_stored_notebook_still_runs_and_checks(old, tmp_path):
    notebook = NotebookClient(stored(old.file)).execute(cwd=tmp_path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    (last,) = (cell for cell in code if cell.source.startswith("progress("))
    shown = last.outputs[0].data["text/plain"].splitlines()
    assert f"of {RELEASED[old.id]} points" in shown[0]
    assert [line.split()[:2] for line in shown[1:]] == [["✓", id] for id in old.points]


@pytest.mark.parametrize("each", [*OLD, *TAUGHT], ids=lambda each: f"{each.id}-{each.format}")
def test_the_lesson_and_its_format_are_known_without_the_label(each, tmp_path):
    notebook = stored(each.file) if each.format == 1 else lesson(each.file)
    assert recognised(notebook, tmp_path) == [(each.id, each.format)]
    assert recognised(without_metadata(notebook), tmp_path) == [(each.id, each.format)]


def test_bare_answers_count_as_the_oldest_lesson_that_has_them_all(tmp_path):
    answers = [new_code_cell(cell.source) for cell in stored("01").cells if is_answer(cell)]
    assert recognised(new_notebook(cells=answers), tmp_path) == [("1", 1)]


def test_two_parts_in_one_notebook_are_both_seen(tmp_path):
    notebook = lesson("01a")
    notebook.cells += lesson("01b").cells
    assert recognised(notebook, tmp_path) == [("1a", 2), ("1b", 2)]


def test_a_mixed_class_is_marked_out_of_what_each_student_was_set(tmp_path):
    files = {
        "old/a.ipynb": stored("01"),
        "new/a.ipynb": lesson("01a"),
        "new/b.ipynb": lesson("01b"),
        "half/b.ipynb": lesson("01b"),
        "both/a.ipynb": stored("01"),
        "both/b.ipynb": lesson("01b", solved=False),
    }
    book = "Student,ID,SIS Login ID,Poker (7)\nPoints Possible,,,100\n"
    book += "".join(f"S,{n},{name},\n" for n, name in enumerate(["old", "new", "half", "both"]))
    export = lay_out(tmp_path, {"export.csv": book}) / "export.csv"
    grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv", "--gradebook", export)
    marks = [float(row["Poker (7)"]) for row in rows_of(tmp_path / "g_gradebook.csv")[1:]]
    assert marks == [
        100,
        100,
        round(100 * DECK / (COURSE.lessons()["1a"].max_score + DECK), 2),
        100,
    ]


def test_a_course_file_may_still_name_lesson_1(tmp_path):
    text = 'total = [1]\nleave_out = ["shuffle"]\n[questions.why]\nlesson = 1\nask = "Why slots?"'
    course = lay_out(tmp_path, {"mine.toml": text}) / "mine.toml"
    assert main(["lab", str(tmp_path / "lab"), "--copy-only", "--course", str(course)]) == 0
    asked = [
        each.name
        for each in (tmp_path / "lab").glob("*.ipynb")
        if b"Why slots?" in each.read_bytes()
    ]
    assert asked == ["01b_deck.ipynb"]

    files = {
        "old/a.ipynb": stored("01"),
        "new/a.ipynb": lesson("01a"),
        "new/b.ipynb": lesson("01b"),
    }
    grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv", "--course", course)
    most = f"{CARDS + DECK - 1:g}"
    totals = [list(row.values()) for row in rows_of(tmp_path / "g_totals.csv")]
    assert totals == [["new", most, most], ["old", "6", "6"]]


@pytest.mark.parametrize(
    ("name", "starts", "score", "most", "words"),
    [
        ("1", ["01_"], 7, 7, ""),
        ("1", ["01a", "01b"], 7, 7, ""),
        ("1", ["01b"], 4, 7, "Hand in 01a_cards.ipynb"),
        ("1b", ["01_"], 4, COURSE.lessons()["1b"].max_score, ""),
    ],
)
def test_gradescope_takes_a_split_lesson_whole_or_in_parts(
    tmp_path, monkeypatch, name, starts, score, most, words
):
    assert f"points to {most:g}." in gradescope.build(COURSE, name, tmp_path / "a.zip")
    files = {f"{s}.ipynb": stored(s) if s == "01_" else lesson(s) for s in starts}
    lay_out(tmp_path / "submission", files)
    (tmp_path / "source").mkdir()
    monkeypatch.chdir(tmp_path / "source")
    monkeypatch.setattr("sys.argv", ["", COURSE.package, name])
    gradescope.main()
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    assert (results["score"], sum(test["max_score"] for test in results["tests"])) == (score, most)
    assert words in results["tests"][0]["output"]
