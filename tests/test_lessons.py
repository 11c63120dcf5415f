"""What nbval cannot see in the saved notebooks."""

import json
import re
from itertools import pairwise

import pytest
from IPython import InteractiveShell

from classroom.lab import without_outputs
from pokerlib.lab import LESSONS
from support import IN_LESSONS, NAMES, is_answer, lesson

every_lesson = pytest.mark.parametrize("name", [name.removesuffix(".ipynb") for name in NAMES])
both_copies = pytest.mark.parametrize("solved", [True, False])


def is_prediction(cell):
    return "predict" in cell.metadata.get("tags", [])


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@every_lesson
@both_copies
def test_it_is_saved_executed_and_reads_well_unexecuted(name, solved):
    notebook = lesson(name, solved)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code, 1):
        is_hidden = is_prediction(cell) and not solved
        assert cell.execution_count == (None if is_hidden else count)
    assert not re.search(r"widget-view|widget-state|VBox\(|NBVAL_", json.dumps(notebook))
    for output in outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        if "image/png" in output.get("data", {}):
            assert re.match(r'<img alt="[^"]{20}', output.data["text/html"])


@every_lesson
def test_a_prediction_is_not_given_away(name):
    for cell, after in pairwise(lesson(name, solved=False).cells):
        if is_prediction(cell):
            assert cell.source.startswith("# My prediction:")
            assert cell.outputs == []
            assert after.source.startswith("<details><summary>")


@every_lesson
def test_the_students_copy_holds_no_solution_and_no_solution_s_output(name):
    source, copy = lesson(name), lesson(name, solved=False)
    for cell in filter(is_answer, copy.cells):
        bodies = [line.strip() for line in cell.source.splitlines()]
        given = r"(@|def |class |\w+: \w+$|# YOUR CODE HERE|raise NotImplementedError|$)"
        assert all(re.match(given, line) for line in bodies)
        assert cell.outputs == []
    assert "SOLUTION" not in json.dumps(copy)
    for solved, blank in zip(source.cells, copy.cells, strict=True):
        if blank.source.startswith("check("):
            assert ": not attempted." in blank.outputs[0].data["text/plain"]
            assert ": passed." in solved.outputs[0].data["text/plain"]
        if blank.source.startswith("if passed("):
            assert blank.outputs == []


def test_every_exercise_has_one_check_in_its_lesson_and_hints():
    found = [
        (cell.metadata.nbgrader.grade_id, notebook.metadata.pokerlib.lesson, cell.source)
        for notebook in (lesson(name.removesuffix(".ipynb")) for name in NAMES)
        for cell in notebook.cells
        if cell.metadata.get("nbgrader", {}).get("grade")
    ]
    wanted = [(each.id, each.lesson, f'check("{each.id}")') for each in IN_LESSONS]
    assert sorted(found) == sorted(wanted)
    assert all(len(each.hints) >= 2 for each in IN_LESSONS)


@every_lesson
def test_links_lead_somewhere(name):
    prose = "\n".join(cell.source for cell in lesson(name).cells if cell.cell_type == "markdown")
    headings = [f"#{it.replace(' ', '-')}" for it in re.findall(r"^#+ (.*)", prose, re.M)]
    targets = re.findall(r"\]\((.+?)\)", prose)
    assert all(target in headings or (LESSONS / target).exists() for target in targets)
    assert "glossary.md" in targets


@pytest.mark.parametrize("start", ["01a", "01b", "06", "08"])
def test_there_is_soon_something_to_write(start):
    words = 0
    for cell in lesson(start).cells:
        if is_answer(cell) or re.search(
            r"^# Write|^### Exercise.*\n\n.*Go back", cell.source, re.M
        ):
            words = 0
        elif cell.cell_type == "markdown" and not cell.metadata.get("made"):
            words += len(cell.source.split())
        assert words <= 550, cell.source


NOT_THERE = {
    "jupyterlab": r"Binder|Colab|google\.colab|Runtime >|this browser|%run",
    "site": r"Binder|Colab|google\.colab|Runtime >|Terminal",
    "binder": r"Colab|google\.colab|Runtime >|this browser|%run",
    "colab": r"Binder|JupyterLab|\b(Run|Kernel) >|Terminal|toolbar|this browser",
}


@pytest.mark.parametrize("route", NOT_THERE)
def test_a_student_reads_only_the_steps_of_their_own_route(route):
    for name in NAMES:
        on_colab = (LESSONS / "colab" / name).read_bytes()
        saved = on_colab if route == "colab" else without_outputs(LESSONS / name, route)
        cells = json.loads(saved)["cells"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
        assert not re.findall(f".*(?:{NOT_THERE[route]}).*", text), name
        assert ("hand_in()" if route == "colab" else "Press **Hand in**") in text


@every_lesson
def test_it_takes_at_most_75_minutes_and_its_code_fits_a_narrow_window(name):
    cells = lesson(name).cells
    opening = " ".join(cell.source for cell in cells[:6])
    assert int(re.search(r"takes\*\*\D*(\d+) minutes", opening)[1]) <= 75
    code = [cell for cell in cells if cell.cell_type == "code" and not cell.metadata.get("made")]
    assert [line for cell in code for line in cell.source.splitlines() if len(line) > 80] == []


@every_lesson
def test_a_widget_s_cell_runs_alone_and_shows_the_widget_or_what_to_do(name, monkeypatch, capsys):
    monkeypatch.chdir(LESSONS)
    shell = InteractiveShell.instance()
    for cell in lesson(name).cells:
        if "[Run this cell in JupyterLab" in str(cell.get("outputs")):
            shell.reset()
            shell.run_cell(cell.source).raise_error()
            assert re.search(r"Run this cell in JupyterLab|Run All", capsys.readouterr().out)
    InteractiveShell.clear_instance()
