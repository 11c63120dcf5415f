"""Reading a handed-in notebook, and telling which lesson it is."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pokerlib.exercises import syntax
from pokerlib.exercises.choices import Choices
from pokerlib.exercises.course import Lesson, answer_heading, newest_format
from pokerlib.exercises.exercise import find

LARGEST_FILE = 50 * 2**20
LONGEST_WRITTEN = 5000  # characters of one written answer


@dataclass(frozen=True)
class Cell:
    text: str
    is_code: bool
    marking: dict[str, Any]  # nbgrader's metadata


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    lesson: str  # as it is labelled
    format: int | None  # Some editors drop the label.


def is_notebook(name: str, path: Path) -> bool:
    """Browsers and online drives add endings, or take them off, so the name is not enough."""
    if name.lower().endswith(".ipynb"):
        return True
    with suppress(OSError), path.open("rb") as file:
        return bool(re.match(rb'\W*"(cells|nbformat)"', file.read(100)))
    return False


def require_size(path: Path) -> None:
    size = path.stat().st_size
    if size == 0:
        raise ValueError("The file is empty.")
    if size > LARGEST_FILE:
        raise ValueError(f"The file is larger than the limit of {LARGEST_FILE // 2**20} MB.")


def read(path: Path) -> Notebook:
    """Saved outputs are never read."""
    require_size(path)
    try:
        saved = json.loads(path.read_bytes())
        label = dict(saved.get("metadata", {}).get("pokerlib", {}))
        cells = [
            Cell(
                re.sub(r"\r\n?", "\n", "".join(cell["source"])),
                cell["cell_type"] == "code",
                dict(cell.get("metadata", {}).get("nbgrader", {})),
            )
            for cell in saved["cells"]
        ]
        format = max(int(label.get("format", 1)), 1) if label else None
        notebook = Notebook(cells, str(label.get("lesson", "")), format)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"The file is damaged, or is not a notebook ({error}).") from None
    if notebook.format and notebook.format > newest_format():
        raise ValueError(f"It is in lesson format {notebook.format}, so it needs a newer pokerlib.")
    return notebook


def recognise(notebook: Notebook, choices: Choices) -> list[Lesson]:
    """The lessons in it, likeliest first. Some editors drop the label, so the text counts too."""
    checked = {str(cell.marking.get("grade_id")) for cell in notebook.cells}
    defined = set()
    for node in _nodes(notebook):
        match node:
            case ast.Call(ast.Name("check"), [ast.Constant(str(name))]):
                checked.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                defined.add(name)
    prose = "\n".join(cell.text for cell in notebook.cells if not cell.is_code)

    def share(lesson: Lesson, names: set[str], wanted: list[str]) -> float:
        return 0 if lesson.program else len(names & set(wanted)) / max(len(set(wanted)), 1)

    def marks_of(lesson: Lesson) -> float:
        """What only the lesson itself would leave, unlike an answer copied from it."""
        is_named = (f"# {lesson.title}" in prose) + (notebook.lesson == lesson.id)
        return 3 * share(lesson, checked, [*lesson.points]) + is_named

    def evidence(lesson: Lesson) -> float:
        answers = [] if lesson.program else [find(id).name for id in lesson.points]
        answered = share(lesson, defined, answers)
        return marks_of(lesson) + answered * (answered >= 0.5)

    every = choices.lessons(notebook.format).values()
    found = sorted(filter(evidence, every), key=evidence, reverse=True)
    if not found:
        raise ValueError("It is not one of the course's lessons.")
    first, *rest = found
    others = [each for each in rest if not each.points.keys() & first.points.keys()]
    return [first, *(each for each in others if marks_of(each) > 1.5)]


def _nodes(notebook: Notebook) -> Iterator[ast.AST]:
    for cell in notebook.cells:
        if cell.is_code:
            yield from ast.walk(syntax.parse(cell.text)[0])


def written_answers(notebook: Notebook, lesson: Lesson) -> dict[str, str]:
    """By question. A cell that nbgrader would leave to a person counts as one too."""
    found = {}
    for cell in notebook.cells:
        for id, question in lesson.questions.items():
            heading = question.get("heading", answer_heading(id))
            if not cell.is_code and heading.strip("*") in cell.text:
                found[question["ask"]] = cell.text.partition(heading.strip("*"))[2].lstrip("*")
        if cell.marking.get("solution") and cell.marking.get("grade"):
            found[str(cell.marking.get("grade_id"))] = cell.text
    tidied = {ask: text.strip()[:LONGEST_WRITTEN] for ask, text in found.items()}
    return {ask: text for ask, text in tidied.items() if text not in ("", "YOUR ANSWER HERE")}
