"""Laying out the lessons with an instructor's own exercises and questions in them."""

import json
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from classroom import course_config, lab
from classroom.course import Course
from classroom.files import whole
from classroom.lessons import answer_heading

Cell = dict[str, Any]
EXERCISE, QUESTION, RECAP = "### Exercise", "### In your own words", "## Recap"
CUSTOMISED = "# This was handed out with your instructor's own course file."
# In JupyterLab 4.7 a double-click alone leaves the keys as commands, which add and cut cells.
HOW_TO_ANSWER = (
    "Double-click the next line to open its box. Then click inside the box, at the end of the "
    "line. Write a few sentences, and press Shift+Enter."
)


def lay_out(course: Course, folder: Path, route: str = "") -> list[Path]:
    """An instructor's file goes beside the lessons, where `check` and `progress` find it.

    With no route, their handout keeps the cell that starts it on Colab, in case it is taken there.
    """
    if not course.config:
        plain = partial(lab.without_outputs, route=route or "jupyterlab")
        return lab.copy_missing(course.folder, folder, plain)
    course_config.require_sound_tests(course)
    lessons = {it.program or f"{it.file}.ipynb": it for it in course.lessons().values()}
    exercises, questions = course.settings["exercises"], course.settings["questions"]

    def adapted(original: Path) -> bytes:
        lesson, cells = lessons.get(original.name), []
        if not (lesson and lesson.is_customised):
            return lab.without_outputs(original, route)
        if lesson.program:
            return original.read_bytes() + f"\n{CUSTOMISED}\n".encode()
        for id, entry in course_config.set_in(course, lesson, exercises).items():
            cells.append(new_cell(f"ask-{id}", "markdown", f"{EXERCISE}: {id}\n\n{entry['ask']}"))
            cells.append(new_cell(f"answer-{id}", "code", entry["starter"]))
            cells.append(new_cell(f"check-{id}", "code", f'check("{id}")'))
        for id, entry in course_config.set_in(course, lesson, questions).items():
            cells += question_cells(id, entry["ask"])
        notebook = json.loads(lab.without_outputs(original, route))
        notebook["cells"] = before_recap(notebook["cells"], cells)
        notebook["metadata"].setdefault(course.name, {})["customised"] = True
        return json.dumps(notebook, indent=1).encode()

    added = lab.copy_missing(course.folder, folder, adapted)
    if not (copy := folder / course_config.FILE_NAME).exists():
        with whole(copy) as draft:
            shutil.copyfile(course.config, draft)
    return added


def question_cells(id: str, ask: str) -> list[Cell]:
    return [
        new_cell(f"question-{id}", "markdown", f"{QUESTION}\n\n{ask}\n\n{HOW_TO_ANSWER}"),
        new_cell(f"words-{id}", "markdown", answer_heading(id)),
    ]


def before_recap(cells: list[Cell], added: list[Cell]) -> list[Cell]:
    starts = ["".join(cell["source"])[: len(RECAP)] for cell in cells]
    place = starts.index(RECAP) if RECAP in starts else len(starts)
    return [*cells[:place], *added, *cells[place:]]


def new_cell(id: str, kind: str, text: str) -> Cell:
    cell = {"cell_type": kind, "id": id[:64], "metadata": {}, "source": text.strip()}
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell
