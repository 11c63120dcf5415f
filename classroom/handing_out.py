"""Laying out the lessons with an instructor's own exercises and questions in them."""

import json
import zlib
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from classroom import course_config, lab, students_copy
from classroom.course import Course
from classroom.lessons import Lesson, answer_heading
from classroom.own_tests import require_sound_tests
from classroom.text import short_name

Cell = dict[str, Any]
EXERCISE, QUESTION, RECAP = "### Exercise", "### In your own words", "## Recap"
RUN_THIS = "# @title Run this cell. It sets up your instructor's exercises and points."
CUSTOMISED = "# This was handed out with your instructor's own course file."
# In JupyterLab 4.7 a double-click alone leaves the keys as commands, which add and cut cells.
HOW_TO_ANSWER = (
    "Double-click the next line to open its box. Then click inside the box, at the end of the "
    "line. Write a few sentences, and press Shift+Enter."
)


def lay_out(
    course: Course, folder: Path, route: str = "", only: Collection[str] | None = None
) -> tuple[list[Path], list[Path]]:
    """The files that were added, and those that are out of date. No work is ever written over.

    With no route, an instructor's handout keeps the cell that starts it on Colab, in case it is
    taken there. Given `only` some exercises, it leaves out the lessons that set none of them.
    """
    today = course.lessons(course.newest_format).values()
    lessons = {name: it for it in today for name in (it.program, it.notebook)}

    def is_wanted(path: Path) -> bool:
        lesson = lessons.get(path.name)
        return (
            only is None
            or not lesson
            or not lesson.exercises
            or any(id in only for id in lesson.points)
        )

    if not course.config:
        plain = partial(lab.without_outputs, route=route or "jupyterlab")
        return lab.copy_missing(course.folder, folder, plain, is_wanted), []
    require_sound_tests(course)
    settings = students_copy.text_for(course)

    def adapted(original: Path) -> bytes:
        lesson = lessons.get(original.name)
        if lesson and lesson.is_customised and original.name == lesson.program:
            notes = [f"# {_as_practice(id)}" for id in lesson.exercises if id not in lesson.points]
            return original.read_bytes() + "\n".join(["", CUSTOMISED, *notes, ""]).encode()
        if not (lesson and lesson.is_customised) or lesson.program:
            return lab.without_outputs(original, route)
        notebook = json.loads(lab.without_outputs(original, route))
        notebook["cells"] = _customised(notebook["cells"], course, lesson, settings)
        label = {"customised": True, "handout": _stamp(course, lesson)}
        notebook["metadata"].setdefault(course.name, {}).update(label)
        return json.dumps(notebook, indent=1).encode()

    added = lab.copy_missing(course.folder, folder, adapted, is_wanted)
    stale = [
        path
        for lesson in today
        if (path := folder / lesson.notebook).exists() and not lesson.program
        if _label_of(path, course).get("handout", "") != _stamp(course, lesson)
    ]
    is_current = students_copy.put_in(folder, settings)
    return added, stale if is_current else [*stale, folder / course_config.FILE_NAME]


def _customised(cells: list[Cell], course: Course, lesson: Lesson, settings: str) -> list[Cell]:
    added, texts = [], ["".join(cell["source"]) for cell in cells]
    for id, entry in course_config.set_in(course, lesson, course.settings["exercises"]).items():
        added.append(new_cell(f"ask-{id}", "markdown", f"{EXERCISE}: {id}\n\n{entry['ask']}"))
        added.append(new_cell(f"answer-{id}", "code", entry["starter"]))
        added.append(new_cell(f"check-{id}", "code", f'check("{id}")'))
    for id, entry in course_config.set_in(course, lesson, course.settings["questions"]).items():
        added += question_cells(id, entry["ask"])
    lines = "".join(f"    {line!r}\n" for line in settings.splitlines(keepends=True))
    door = f"from {course.name}.exercises import"
    carried = new_cell(
        "own-course", "code", f"{RUN_THIS}\n{door} use_course\n\nuse_course(\n{lines})"
    )
    carried["metadata"] = {"jupyter": {"source_hidden": True}, "cellView": "form"}
    set_up = next((n for n, text in enumerate(texts) if door in text), len(cells) - 1)
    cells = before_recap([*cells[: set_up + 1], carried, *cells[set_up + 1 :]], added)
    for id in [id for id in lesson.exercises if id not in lesson.points]:
        for place, cell in enumerate(list(cells)):
            if "".join(cell["source"]).startswith(f'check("{id}")'):
                cells.insert(
                    place, new_cell(f"practice-{id}", "markdown", f"**{_as_practice(id)}**")
                )
    return cells


def _as_practice(id: str) -> str:
    return f"`{short_name(id)}` is for practice. It earns no marks."


def _stamp(course: Course, lesson: Lesson) -> str:
    """It changes when anything does that the instructor has put in this lesson's cells."""
    own = course_config.set_in(course, lesson, course.settings["exercises"])
    shown = [(id, entry["ask"], entry["starter"]) for id, entry in own.items()]
    parts = [[*lesson.points], shown, [(id, each["ask"]) for id, each in lesson.questions.items()]]
    return f"{zlib.crc32(json.dumps(parts).encode()):08x}" if lesson.is_customised else ""


def _label_of(path: Path, course: Course) -> dict[str, Any]:
    with suppress(ValueError, KeyError, TypeError):
        return dict(json.loads(path.read_bytes())["metadata"][course.name])
    return {}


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
