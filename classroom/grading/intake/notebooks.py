"""Reading a handed-in notebook, and telling which lesson it is."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from classroom.code import syntax
from classroom.course import Course
from classroom.lessons import Lesson

LARGEST_FILE = 50 * 2**20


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


def read(path: Path, course: Course) -> Notebook:
    """Saved outputs are never read."""
    require_size(path)
    try:
        saved = json.loads(path.read_bytes())
        label = dict(saved.get("metadata", {}).get(course.name, {}))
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
    if notebook.format and notebook.format > course.newest_format:
        raise ValueError(
            f"It is in lesson format {notebook.format}, so it needs a newer {course.name}."
        )
    return notebook


def recognise(notebook: Notebook, course: Course) -> list[Lesson]:
    """The lessons in it, likeliest first. Some editors drop the label, so the text counts too."""
    clues = _Clues(notebook, course)
    labelled = course.lessons(notebook.format).get(notebook.lesson)
    found = sorted(filter(clues.evidence, course.versions), key=clues.evidence, reverse=True)
    if not found:
        raise ValueError("It is not one of the course's lessons.")
    chosen: list[Lesson] = []
    while found:
        rivals = [each for each in found if _overlap(each, found[0])]
        best = max(rivals, key=lambda it: (it == labelled, clues.in_common(it), -it.format))
        if not chosen or clues.traces(best) > 1.5:
            chosen.append(best)
        found = [each for each in found if not _overlap(each, best)]
    return chosen


def _overlap(one: Lesson, other: Lesson) -> bool:
    """Whether they are one lesson in two formats, or a lesson and a part of it."""
    return one.id == other.id or not one.points.keys().isdisjoint(other.points)


class _Clues:
    def __init__(self, notebook: Notebook, course: Course) -> None:
        self.course = course
        self.label = notebook.lesson
        self.prose = "\n".join(cell.text for cell in notebook.cells if not cell.is_code)
        self.checked = {str(cell.marking.get("grade_id")) for cell in notebook.cells}
        self.defined: set[str] = set()
        trees = [syntax.parse(cell.text)[0] for cell in notebook.cells if cell.is_code]
        self.statements = {ast.dump(node) for tree in trees for node in tree.body}
        for node in (node for tree in trees for node in ast.walk(tree)):
            match node:
                case ast.Call(ast.Name("check"), [ast.Constant(str(name))]):
                    self.checked.add(name)
                case ast.FunctionDef(name) | ast.ClassDef(name):
                    self.defined.add(name)

    def traces(self, lesson: Lesson) -> float:
        """What only the lesson itself would leave, unlike an answer copied from it."""
        is_named = (f"# {lesson.title}" in self.prose) + (self.label == lesson.id)
        return 3 * _share(set(() if lesson.program else lesson.points), self.checked) + is_named

    def evidence(self, lesson: Lesson) -> float:
        done = _share(self.answers(lesson), self.defined)
        return self.traces(lesson) + done * (done >= 0.5)

    def in_common(self, lesson: Lesson) -> int:
        """How many of its statements, answers and questions are here, to tell its formats apart."""
        words = [f"# {lesson.title}", *(each["ask"] for each in lesson.questions.values())]
        code = (lesson.dumps & self.statements) | (self.answers(lesson) & self.defined)
        return len(code) + sum(each in self.prose for each in words)

    def answers(self, lesson: Lesson) -> set[str]:
        return set() if lesson.program else {self.course.exercise(id).name for id in lesson.points}


def _share(wanted: set[str], found: set[str]) -> float:
    return len(wanted & found) / max(len(wanted), 1)
