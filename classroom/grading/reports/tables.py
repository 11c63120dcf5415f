"""The spreadsheets. Whatever came from a student stays text."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from classroom.course import Course
from classroom.grading.marking import Result
from classroom.grading.totals import Total

COLUMNS = ["file", "student", "lesson", "score", "max_score", "note"]


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_grades(results: Sequence[Result], course: Course, path: Path) -> None:
    order = list(course.lessons())
    seen = sorted(
        (each.lesson for each in results if each.lesson), key=lambda it: order.index(it.id)
    )
    exercises = dict.fromkeys(lesson.label(id) for lesson in seen for id in lesson.points)
    _write(path, [*COLUMNS, *exercises], map(_row, results))


def _row(result: Result) -> dict[str, str]:
    lesson = result.lesson
    return {
        "file": inert(str(result.file)),
        "student": inert(result.owner.student),
        "lesson": lesson.id if lesson else "",
        "score": "" if result.our_fault else f"{result.score:g}",
        "max_score": f"{result.max_score:g}",
        "note": inert(" ".join(result.notes)),
    } | {
        lesson.label(id): f"{got:g}"
        for id, got in result.points.items()
        if lesson and id not in result.unchecked
    }


def write_totals(totals: Sequence[Total], path: Path) -> None:
    rows = [
        {
            "student": inert(each.owner.student),
            "score": "" if each.score is None else f"{each.score:g}",
            "max_score": f"{each.max_score:g}",
        }
        for each in totals
    ]
    _write(path, ["student", "score", "max_score"], rows)


def _write(path: Path, columns: list[str], rows: Iterable[dict[str, str]]) -> None:
    # The "-sig" tells Excel that the file is UTF-8, so accents survive.
    with path.open("w", newline="", encoding="utf-8-sig", errors="replace") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(rows)
