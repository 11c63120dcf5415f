"""Grading one notebook."""

import re
import threading
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import determine_grade, is_grade

from pokerlib.exercises.verdict import shortened
from pokerlib.grading import submissions
from pokerlib.grading.execution import execute
from pokerlib.grading.lessons import Lesson, recognise
from pokerlib.grading.preparing import prepare


@dataclass
class Result:
    file: Path
    student: str
    lesson: Lesson | None = None
    points: dict[str, float] = field(default_factory=dict)
    verdicts: dict[str, str] = field(default_factory=dict)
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
        if not lesson.checks:
            result.notes.append("This lesson has no exercises.")
            return result
        cells, repairs = prepare(notebook, lesson)
        result.notes += repairs + execute(cells, timeout, cancelled)
    except Exception as error:  # One notebook must never stop the class.
        result.notes.append(f"Not graded. {shortened(str(error) or repr(error))}")
        return result

    first_errors: dict[int, str] = {}
    for cell in cells:
        if is_grade(cell):
            _record(result, cell)
        elif "number" in cell.metadata and cell.outputs:
            first_errors.setdefault(cell.metadata.number, _error_note(cell, cell.outputs[0]))
    errors = list(first_errors.values())
    if len(errors) > 5:
        errors[5:] = [f"{len(errors) - 5} more cells raised errors."]
    result.notes = list(dict.fromkeys(result.notes + errors))
    return result


def _record(result: Result, cell: NotebookNode) -> None:
    name = cell.metadata.nbgrader.grade_id
    shown = [output.data.get("text/plain", "") for output in cell.outputs if "data" in output]
    verdict = next((text for text in reversed(shown) if text.startswith(f"{name}: ")), "")
    # nbgrader gives full marks to a cell with no output, so also insist that the check has run.
    earned = determine_grade(cell)[0] if verdict else 0
    if earned >= result.points.get(name, 0):  # A check that ran twice counts at its best.
        result.points[name] = earned
        result.verdicts[name] = verdict or f"{name}: the check could not finish."
    if accident := next((words for sign, words in ACCIDENTS.items() if sign in verdict), ""):
        result.notes.append(f"The answer to {name} {accident}.")


def _error_note(cell: NotebookNode, error: NotebookNode) -> str:
    number = cell.metadata.number
    if error.ename == "SystemExit":
        return f"Cell {number} calls exit()."
    if error.ename == "StdinNotImplementedError":
        return f"Cell {number} waits for typing."
    detail = re.sub(r"\(\d+\.py, ", "(", error.evalue)  # IPython's name for the cell says nothing.
    return f"Cell {number} raised {error.ename}: {detail[:100].rstrip('.')}."


# Words in a verdict that the instructor should hear about too.
ACCIDENTS = {
    "was still running": "never finished",
    "too slow": "was too slow",
    "more memory": "ran away with memory",
    "flood of text": "printed without end",
    "calls `exit()`": "calls exit()",
}
