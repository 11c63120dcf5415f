"""The spreadsheets. Whatever came from a student stays text."""

import csv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from classroom.course import Course
from classroom.grading import hand_marks
from classroom.grading.marking import Result
from classroom.grading.students import Roster, plain
from classroom.grading.totals import Total

COLUMNS = ["file", "student", "lesson", "score", "max_score", "note"]


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_grades(
    results: Sequence[Result], course: Course, path: Path, totals: Sequence[Total]
) -> None:
    order = list(course.lessons())
    seen = sorted(
        (each.lesson for each in results if each.lesson), key=lambda it: order.index(it.id)
    )
    exercises = dict.fromkeys(lesson.label(id) for lesson in seen for id in lesson.points)
    _write(path, [*COLUMNS, *exercises], [_row(each, totals) for each in results])


def _row(result: Result, totals: Sequence[Total]) -> dict[str, str]:
    """The grader's own marks. Any that a person has replaced are in the note."""
    lesson = result.lesson
    replaced = [
        f"By hand, {total.student.name} has {points:g} for {item}."
        for total in totals
        if result in total.results
        for item, points in total.by_hand.items()
        if lesson and item in lesson.points
    ]
    return {
        "file": inert(str(result.file)),
        "student": inert(result.owner.student),
        "lesson": lesson.id if lesson else "",
        "score": "" if result.our_fault else f"{result.score:g}",
        "max_score": f"{result.max_score:g}",
        "note": inert(" ".join(result.notes + replaced)),
    } | {
        lesson.label(id): f"{got:g}"
        for id, got in result.points.items()
        if lesson and id not in result.unchecked
    }


def write_totals(totals: Sequence[Total], path: Path) -> None:
    rows = [
        {
            "student": inert(_label(each, totals)),
            "score": "" if each.score is None else f"{each.score:g}",
            "max_score": f"{each.max_score:g}",
        }
        for each in totals
        if each.rows or each.given
    ]
    _write(path, ["student", "score", "max_score"], sorted(rows, key=lambda row: row["student"]))


def _label(total: Total, totals: Sequence[Total]) -> str:
    """As the grade file has it, unless that is a group's name."""
    owners = total.student.owners
    is_shared = any(it is not total and it.student.owners == owners for it in totals)
    return owners[0] if owners and not is_shared else total.student.name


def to_mark(
    totals: Sequence[Total], roster: Roster, sheets: Sequence[Path]
) -> list[dict[str, str]]:
    """A row for each mark by hand that is still to be given, unless one of the sheets has it."""
    there = set()
    for sheet in sheets:
        with suppress(ValueError):
            there |= {
                (plain(it["student"]), plain(it["item"])) for _, it in hand_marks.rows_of(sheet)
            }
    rows = []
    for total in filter(lambda each: each.waiting, totals):
        student = roster.surest_name(total.student)
        results = sorted(total.rows, key=lambda each: each in total.results)
        answers = {it.id: it.answer for each in results for it in each.written if it.answer}
        for item in total.waiting:
            row = {"student": student, "item": item, "most": f"{total.most[item]:g}"}
            row |= {"answer": answers.get(item, ""), "name": total.student.name}
            if (plain(student), plain(item)) not in there:
                rows.append({column: inert(cell) for column, cell in row.items()})
    # It is fairer to mark a question at a time. The students are in the order of a quiz's key.
    return sorted(rows, key=lambda row: (row["item"], row["student"]))


def write_to_mark(rows: list[dict[str, str]], path: Path) -> None:
    _write(path, [*hand_marks.COLUMNS, "most", "answer", "name"], rows)


def _write(path: Path, columns: list[str], rows: Iterable[dict[str, str]]) -> None:
    # The "-sig" tells Excel that the file is UTF-8, so accents survive.
    with path.open("w", newline="", encoding="utf-8-sig", errors="replace") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(rows)
