"""The lessons as the grader knows them, and which of them a notebook is."""

import re
from dataclasses import dataclass
from functools import cache

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import ClearSolutions
from nbgrader.utils import is_grade, is_solution

from pokerlib.exercises.judging import find
from pokerlib.lab import LESSONS

FORMAT = 1  # of a lesson's notebook. docs/grading.md says what it promises.
CHECK_CALL = re.compile(r"""\bcheck\(\s*["'](\w+)["']\s*\)""")


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    file_stem: str
    setup: str
    checks: dict[str, NotebookNode]  # by exercise id
    blanks: set[str]  # the answer cells, as students get them

    @property
    def points(self) -> dict[str, float]:
        return {name: cell.metadata.nbgrader.points for name, cell in self.checks.items()}

    @property
    def max_score(self) -> float:
        return sum(points for name, points in self.points.items() if not find(name).bonus)


@cache
def lessons() -> dict[str, Lesson]:
    found = {}
    for path in sorted((LESSONS / "solutions").glob("*.ipynb")):
        source = nbformat.read(path, as_version=4)
        lesson_id = source.metadata.pokerlib.lesson
        title = source.cells[0].source.splitlines()[0].lstrip("# ")
        setup = next(cell.source for cell in source.cells if cell.cell_type == "code")
        checks = {cell.metadata.nbgrader.grade_id: cell for cell in source.cells if is_grade(cell)}
        handout, _ = ClearSolutions().preprocess(source, {})
        blanks = {cell.source for cell in handout.cells if is_solution(cell)}
        found[lesson_id] = Lesson(lesson_id, title, path.stem, setup, checks, blanks)
    return found


def recognise(notebook: NotebookNode) -> list[Lesson]:
    """The lessons in it, likeliest first. Some editors drop the label, so the text counts too."""
    label = notebook.metadata.get("pokerlib", {})
    if label.get("format", FORMAT) > FORMAT:
        raise ValueError(f"It is in lesson format {label['format']}, so it needs a newer pokerlib.")
    text = "\n".join(cell.source for cell in notebook.cells)
    named = set(CHECK_CALL.findall(text)) | {cell.metadata.grade_id for cell in notebook.cells}

    def evidence(lesson: Lesson) -> float:
        share = len(named & set(lesson.checks)) / max(len(lesson.checks), 1)
        labelled = bool(label.get("lesson") == lesson.id)
        return 3 * share + (f"# {lesson.title}" in text) + labelled

    found = sorted(filter(evidence, lessons().values()), key=evidence, reverse=True)
    if not found:
        raise ValueError("It is not one of the course's lessons.")
    return found
