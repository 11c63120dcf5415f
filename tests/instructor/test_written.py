"""Answers in words reach the class report, wherever under the question a student has put them."""

import re
from html import escape

import pytest
from a_class import grade, lay_out, lesson, stored
from nbformat.v4 import new_code_cell, new_markdown_cell

import support
from classroom.grading.intake import notebooks
from classroom.grading.intake.written import written_answers
from classroom.lessons import answer_heading
from classroom.text import prose
from pokerlib.lessons.checks import COURSE

TODAY = [it for it in COURSE.lessons(COURSE.newest_format).values() if not it.program]
ID, QUESTION = next(iter(COURSE.lessons(2)["2a"].questions.items()))
HEADING, WORDS = answer_heading(ID), "Dates have one order, so a < b is clear."


def answered(*cells, after_question=""):
    """Lesson 2a, with these cells in the place of the one for its first written answer."""
    notebook = lesson("02a")
    place = [cell.source for cell in notebook.cells].index(HEADING)
    notebook.cells[place - 1].source += after_question
    notebook.cells[place : place + 1] = [
        new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells
    ]
    return notebook


def found_in(notebook, its_lesson, tmp_path):
    path = lay_out(tmp_path, {"a.ipynb": notebook}) / "a.ipynb"
    return [each.answer for each in written_answers(notebooks.read(path, COURSE), its_lesson)]


PLACES = {
    "after the heading": answered(f"{HEADING} {WORDS}"),
    "inside its stars": answered(f"{HEADING[:-1]} {WORDS}"),
    "over the heading": answered(WORDS),
    "in a new cell below": answered(HEADING, WORDS),
    "in a new cell above": answered(WORDS, HEADING),
    "as a comment": answered(HEADING, new_code_cell(f"# {WORDS}")),
    "in the question's cell": answered(HEADING, after_question=f"\n\n{WORDS}"),
    "twice": answered(f"{HEADING} {WORDS}", f"{HEADING} {WORDS}"),
}


@pytest.mark.parametrize("place", PLACES)
def test_an_answer_is_found(place, tmp_path):
    assert found_in(PLACES[place], COURSE.lessons(2)["2a"], tmp_path)[0] == WORDS


@pytest.mark.parametrize("each", TODAY, ids=lambda each: each.id)
def test_each_lesson_asks_for_words_and_its_own_are_not_taken_for_an_answer(each, tmp_path):
    assert 1 <= len(each.questions) <= 2
    assert all(question["good"] for question in each.questions.values())
    assert found_in(support.lesson(each.file, solved=False), each, tmp_path) == [""] * len(
        each.questions
    )


def test_the_prediction_in_lesson_0_is_gathered(tmp_path):
    notebook = support.lesson("00", solved=False)
    for cell in notebook.cells:
        if cell.source.startswith("*My prediction:*"):
            cell.source += " 950"
        elif cell.cell_type == "code":
            cell.source = cell.source.replace("# My prediction:", "# My prediction: 600")
    assert found_in(notebook, COURSE.lessons()["0"], tmp_path)[0] == "950"


def test_the_report_has_the_answers_and_the_notes_and_students_see_no_notes(tmp_path):
    files = {"ann.ipynb": answered(WORDS), "bo.ipynb": answered(HEADING), "cy.ipynb": stored("02a")}
    files["di.ipynb"] = lesson("00", solved=False)
    rows, _ = grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv")
    assert [row["score"] for row in rows.values()] == ["6.3", "6.3", "6.3", "0"]
    report = (tmp_path / "g_report.html").read_text("utf-8")
    assert prose(QUESTION["ask"]) in report and prose(QUESTION["good"]) in report
    assert f"<b>ann:</b> {escape(WORDS)}" in report
    assert "No answer was found from bo.</p>" in report  # Format 1 did not ask.
    assert re.findall(r"<tr><td>(\w+)</td><td>(.*?)<", report) == [("di", "2a is missing.")]
    pages = [path.read_text("utf-8") for path in sorted((tmp_path / "g_feedback").iterdir())]
    assert not any(prose(QUESTION["good"]) in page for page in pages)
    assert [prose(QUESTION["ask"]) in page for page in pages] == [False, True, False, False]
