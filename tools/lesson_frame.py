"""The cells that the build writes: each route's steps, the start on Colab, and the questions."""

import copy
import tomllib
from pathlib import Path
from typing import Any

from classroom.handing_out import before_recap, new_cell, question_cells
from classroom.lab import for_route
from classroom.lessons import Lesson
from set_address import colab_cell, saved_address

STEPS = tomllib.loads(Path(__file__).with_name("steps.toml").read_text("utf-8"))
HAND_IN_ON_COLAB = """\
import sys

if "google.colab" in sys.modules:
    from pokerlib.grading import hand_in

    hand_in()"""
PRACTICE = """\
## Practice: read your own code

This is not marked. The next cell asks a question about one of your answers, once it passes. You \
follow your code by hand, or you find a bug that has been put into it. Type your answer, and then \
press the button to see the steps. Each time that you run the cell, there is a new question. Your \
instructor may ask questions like these on paper."""
# What a lesson's own cells print, and what that is called on Colab.
ON_COLAB = {"Run > Run All Above Selected Cell": "Runtime > Run before"}

Cell = dict[str, Any]


def framed(cells: list[Cell], lesson: Lesson) -> list[Cell]:
    """The author's cells, with fresh copies of the made ones among them."""
    title, *rest, last = (
        _steps(cell["id"], cell["metadata"]["steps"], lesson)
        if "steps" in cell["metadata"]
        else cell
        for cell in cells
        if not cell["metadata"].get("made")
    )
    start = colab_cell(saved_address(), is_project=bool(lesson.program))
    start["metadata"]["routes"] = dict.fromkeys(["jupyterlab", "site", "binder"], "")
    opening, glossary = [_made(start)], _made(_steps("glossary", "glossary", lesson))
    if lesson.points:
        keeping = "keeping_a_program" if lesson.program else "keeping"
        opening[:0] = [glossary, _made(_steps("keeping", keeping, lesson))]
        asked = [question_cells(id, each["ask"]) for id, each in lesson.questions.items()]
        rest = before_recap(rest, [_made(cell) for pair in asked for cell in pair])
    else:  # Lesson 0 opens with its game.
        rest.append(glossary)
    if lesson.practice:
        call = f'from pokerlib.exercises import practice\n\npractice("{lesson.practice}")'
        rest.append(_made(new_cell("practice-words", "markdown", PRACTICE)))
        rest.append(_made(new_cell("practice", "code", call)))
    return [title, *opening, *rest, _made(_steps("hand-in", "handing_in", lesson)), last]


def for_colab(cells: list[Cell]) -> list[Cell]:
    """Colab opens a notebook straight from the repository, so it has copies of its own there."""
    found = []
    for cell in for_route(copy.deepcopy(cells), "colab"):
        for usual, there in ON_COLAB.items():
            cell["source"] = cell["source"].replace(usual, there)
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
        found.append(cell)
        if cell["id"] == "hand-in":
            found.append(new_cell("hand-in-on-colab", "code", HAND_IN_ON_COLAB))
    return found


def _steps(id: str, name: str, lesson: Lesson) -> Cell:
    words = {
        "program": lesson.program,
        "work": f"`{lesson.program}`" if lesson.program else "your work",
        "when": "" if lesson.points else "This lesson has no marks, so do this only if asked to. ",
    }
    routes = {route: text.format(**words) for route, text in STEPS[name].items()}
    cell = new_cell(id, "markdown", routes.pop("jupyterlab"))
    return cell | {"metadata": {"steps": name, "routes": routes}}


def _made(cell: Cell) -> Cell:
    return cell | {"metadata": cell["metadata"] | {"made": True}}
