"""Which of the course's lessons a notebook is."""

import re
from functools import cache

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import ClearSolutions
from nbgrader.utils import is_solution

from pokerlib.exercises.course import Lesson, lessons, newest_format
from pokerlib.lab import LESSONS

CHECK_CALL = re.compile(r"""\bcheck\(\s*["'](\w+)["']\s*\)""")


@cache
def handout(file: str) -> tuple[str, set[str]]:
    """A lesson's set-up cell, and its answer cells as students get them."""
    source = nbformat.read(LESSONS / "solutions" / f"{file}.ipynb", as_version=4)
    setup = next(cell.source for cell in source.cells if cell.cell_type == "code")
    blank, _ = ClearSolutions().preprocess(source, {})
    return setup, {cell.source for cell in blank.cells if is_solution(cell)}


def recognise(notebook: NotebookNode) -> list[Lesson]:
    """The lessons in it, likeliest first. Some editors drop the label, so the text counts too."""
    label = notebook.metadata.get("pokerlib", {})
    if label.get("format", 1) > newest_format():
        raise ValueError(f"It is in lesson format {label['format']}, so it needs a newer pokerlib.")
    text = "\n".join(cell.source for cell in notebook.cells)
    named = set(CHECK_CALL.findall(text)) | {cell.metadata.grade_id for cell in notebook.cells}

    def evidence(lesson: Lesson) -> float:
        share = len(named & set(lesson.points)) / max(len(lesson.points), 1)
        labelled = bool(label.get("lesson") == lesson.id)
        return 3 * share + (f"# {lesson.title}" in text) + labelled

    found = sorted(
        filter(evidence, lessons(label.get("format", 1)).values()), key=evidence, reverse=True
    )
    if not found:
        raise ValueError("It is not one of the course's lessons.")
    return found
