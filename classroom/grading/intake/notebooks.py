"""Reading a handed-in notebook, and telling which lesson it is."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from classroom.code import syntax
from classroom.course import Course
from classroom.handing_out import EXERCISE
from classroom.lessons import Lesson

LARGEST_FILE = 50 * 2**20
# In the output of `check`, or of `progress`.
SAID = re.compile(r"^(?:✓ )?(\w+)(?: \([^)]*\))?: passed\b", re.M)
CELL_START = re.compile(r"^# (?:In\[.*\]:|%%.*)$", re.MULTILINE)  # in a notebook exported as .py


@dataclass(frozen=True)
class Cell:
    text: str
    is_code: bool
    marking: dict[str, Any] = field(default_factory=dict)  # nbgrader's metadata


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    lesson: str = ""  # as it is labelled
    format: int | None = None  # Some editors drop the label.
    is_customised: bool = False  # by an instructor's course file
    said_passed: frozenset[str] = frozenset()  # in its saved outputs, which earn nothing


def is_notebook(name: str, path: Path) -> bool:
    """Browsers and online drives add endings, or take them off, so the name is not enough."""
    if name.lower().endswith(".ipynb"):
        return True
    with suppress(OSError), path.open("rb") as file:
        if start := re.match(rb'\W*\{\s*"(cells|nbformat)?', file.read(100)):
            file.seek(0)
            return bool(start[1]) or b'"cell_type"' in file.read(LARGEST_FILE)
    return False


def require_size(path: Path) -> None:
    size = path.stat().st_size
    if size == 0:
        raise ValueError("The file is empty.")
    if size > LARGEST_FILE:
        raise ValueError(f"The file is larger than the limit of {LARGEST_FILE // 2**20} MB.")


def read(path: Path, course: Course) -> Notebook:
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
        lesson, is_customised = str(label.get("lesson", "")), bool(label.get("customised"))
        notebook = Notebook(cells, lesson, format, is_customised, _said_passed(saved["cells"]))
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        RecursionError,
        OverflowError,
    ) as error:
        raise ValueError(f"The file is damaged, or is not a notebook ({error}).") from None
    if notebook.format and notebook.format > course.newest_format:
        raise ValueError(
            f"It is in lesson format {notebook.format}, so it needs a newer {course.name}."
        )
    return notebook


def _said_passed(cells: list[Any]) -> frozenset[str]:
    texts = []
    for cell in cells:
        with suppress(TypeError, AttributeError):  # A damaged output must not cost the work.
            for output in cell.get("outputs", ()):
                texts.append(
                    "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
                )
    return frozenset(SAID.findall("\n".join(texts)))


def exported(script: str) -> Notebook:
    return Notebook([Cell(text.strip("\n"), True) for text in CELL_START.split(script)])


def unknown_exercises(notebook: Notebook, course: Course) -> list[str]:
    """Those that an instructor has added. They show a course file, even with no label."""
    prose = "\n".join(cell.text for cell in notebook.cells if not cell.is_code)
    named = re.findall(rf"^{EXERCISE}: (\w+)$", prose, re.MULTILINE)
    checks = "\n".join(cell.text for cell in notebook.cells if cell.is_code)
    return [id for id in named if id not in course.exercises and f'check("{id}")' in checks]


def recognise(notebook: Notebook, course: Course) -> list[Lesson]:
    """The lessons in it, likeliest first. Some editors drop the label, so the text counts too."""
    clues = _Clues(notebook, course)
    labelled = course.lessons(notebook.format).get(notebook.lesson)
    found = sorted(filter(clues.evidence, course.versions), key=clues.evidence, reverse=True)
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
        self.statements: set[str] = set()
        for cell in notebook.cells:
            statements, checked, defined = _found_in(cell.text if cell.is_code else "")
            self.statements |= statements
            self.checked |= checked
            self.defined |= defined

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
        code = (lesson.given_keys & self.statements) | (self.answers(lesson) & self.defined)
        return len(code) + sum(each in self.prose for each in words)

    def answers(self, lesson: Lesson) -> set[str]:
        return set() if lesson.program else {self.course.exercise(id).name for id in lesson.points}


@lru_cache(maxsize=1000)
def _found_in(cell: str) -> tuple[set[str], set[str], set[str]]:
    """Its statements, the exercises that it checks, and the names that it defines."""
    tree, checked, defined = syntax.parse_cell(cell)[0], set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("check"), [ast.Constant(str(name))]):
                checked.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                defined.add(name)
    return set(map(syntax.key, tree.body)), checked, defined


def _share(wanted: set[str], found: set[str]) -> float:
    return len(wanted & found) / max(len(wanted), 1)
