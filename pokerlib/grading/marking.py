"""Grading one notebook."""

import re
import threading
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from pokerlib.exercises.course import Lesson
from pokerlib.exercises.values import shortened
from pokerlib.exercises.verdict import Status, Verdict
from pokerlib.grading import submissions
from pokerlib.grading.execution import execute
from pokerlib.grading.in_kernel import VERDICT
from pokerlib.grading.lessons import recognise
from pokerlib.grading.preparing import prepare


@dataclass
class Result:
    file: Path
    student: str
    lesson: Lesson | None = None
    points: dict[str, float] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> float:
        return sum(self.points.values())

    @property
    def max_score(self) -> float:
        return self.lesson.max_score if self.lesson else 0


def mark(
    folder: Path, file: Path, student: str, timeout: int, cancelled: threading.Event
) -> Result:
    result = Result(file, student)
    try:
        notebook = submissions.read(folder / file)
        lesson, *others = recognise(notebook)
        result.lesson = lesson
        result.notes += [f"Not graded: the part that is lesson {each.id}." for each in others]
        if not lesson.points:
            result.notes.append("This lesson has no exercises.")
            return result
        cells, repairs = prepare(notebook, lesson)
        result.notes += repairs + execute(cells, timeout, cancelled)
    except Exception as error:  # One notebook must never stop the class.
        result.notes.append(f"Not graded. {shortened(str(error) or repr(error))}")
        return result

    first_errors: dict[int, str] = {}
    for cell in cells:
        if "exercise" in cell.metadata:
            _record(result, lesson, cell)
        elif "number" in cell.metadata and cell.outputs:
            first_errors.setdefault(cell.metadata.number, _error_note(cell, cell.outputs[0]))
    errors = list(first_errors.values())
    if len(errors) > 5:
        errors[5:] = [f"{len(errors) - 5} more cells raised errors."]
    result.notes = list(dict.fromkeys(result.notes + errors))
    return result


def _record(result: Result, lesson: Lesson, cell: NotebookNode) -> None:
    name = cell.metadata.exercise
    if result.points.get(name):  # A check that ran twice counts at its best.
        return
    sent = [each.data[VERDICT] for each in cell.outputs if VERDICT in each.get("data", {})]
    unfinished = Verdict(name, Status.NOT_YET, "The check could not finish.")
    verdict = result.verdicts[name] = Verdict.from_json(sent[-1]) if sent else unfinished
    result.points[name] = lesson.points[name] * (verdict.status == Status.PASSED)
    if verdict.accident:
        result.notes.append(f"The answer to {name} {verdict.accident}.")


def _error_note(cell: NotebookNode, error: NotebookNode) -> str:
    number = cell.metadata.number
    if error.ename == "SystemExit":
        return f"Cell {number} calls exit()."
    if error.ename == "StdinNotImplementedError":
        return f"Cell {number} waits for typing."
    detail = re.sub(r"\(\d+\.py, ", "(", error.evalue)  # IPython's name for the cell says nothing.
    return f"Cell {number} raised {error.ename}: {detail[:100].rstrip('.')}."
