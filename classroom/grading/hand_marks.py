"""The sheets on which a person gives marks and comments."""

import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from classroom.course import Course
from classroom.course_config import ADJUST, TOTAL
from classroom.grading.assignment import Assignment
from classroom.grading.gradebook import read_sheet
from classroom.grading.students import Roster, Student, plain
from classroom.text import did_you_mean, short_name

COLUMNS = ["student", "item", "points", "comment"]


@dataclass(frozen=True)
class HandMark:
    item: str
    points: float | None  # None if there is only a comment
    comment: str
    where: str = field(compare=False)  # its file and line
    rivals: tuple[str, ...] = ()  # the projects' items that its name could also mean

    def refusal(self, why: str) -> ValueError:
        return ValueError(f"{self.where}: {why} Nothing has been written.")

    def require_at_most(self, most: float) -> None:
        if self.points is not None and self.points > most + 1e-9:
            raise self.refusal(f"{self.points:g} is above the most for {self.item}, {most:g}.")


Given = Mapping[Student, dict[str, HandMark]]  # and then by item


def read(sheets: Sequence[Path], roster: Roster, course: Course) -> Given:
    """A row with neither points nor a comment is one that has not been marked yet."""
    most = _items(course)
    usual = {plain(item): item for item in most} | {f"{plain(it)} (bonus)": it for it in most}
    given: Given = defaultdict(dict)
    for where, row in [each for sheet in sheets for each in filled_rows(sheet)]:
        item = row["item"] if row["item"] in most else usual.get(plain(row["item"]), row["item"])
        try:
            students, points = roster.called(row["student"]), _number(row["points"])
        except ValueError as error:
            raise HandMark(item, None, "", where).refusal(str(error)) from None
        mark = HandMark(item, points, row["comment"], where)
        if not students:
            names = [name for each in roster.students for name in each.known_as]
            hint = (
                did_you_mean(row["student"], names)
                or " Only those in the download or the gradebook are."
            )
            raise mark.refusal(f"The student {row['student']!r} is not known.{hint}")
        if item not in most and (item or points is not None):
            hint = (
                did_you_mean(item, most)
                or f" Give an exercise, a name in [by_hand], {ADJUST} or {TOTAL}."
            )
            raise mark.refusal(f"The item {item!r} is not known.{hint}")
        if points is not None:
            if (limit := most[item]) is None:
                raise mark.refusal(f"To give points for {item}, put its most in [by_hand].")
            if points < 0 and item != ADJUST:
                raise mark.refusal(f"{points:g} is below 0. To take points off, use {ADJUST}.")
            mark.require_at_most(limit)
        for student in students:
            _add(given, student, mark)
    return given


def as_set(given: Given, assignment: Assignment, course: Course) -> Given:
    """With `4.play` as `play`, and `report` as `showdown.report` if no other `report` was set."""
    found: Given = defaultdict(dict)
    for student, marks in given.items():
        for item, mark in marks.items():
            fits = assignment.in_projects(item)
            if assignment.has(item):
                mark = replace(mark, rivals=tuple(fits) if mark.points is not None else ())
            elif fits[1:]:
                raise mark.refusal(f"{item} could be {len(fits)} items. Write {' or '.join(fits)}.")
            elif fits or item not in course.exercises:
                mark = replace(mark, item=fits[0] if fits else short_name(item))
            _add(found, student, mark)
    return found


def _add(given: Given, student: Student, mark: HandMark) -> None:
    if earlier := given[student].get(mark.item):
        raise mark.refusal(f"This repeats {earlier.where}, for {student.name} and {mark.item}.")
    given[student][mark.item] = mark


def _items(course: Course) -> dict[str, float | None]:
    """The most for each in any format. A question with no points can still have a comment."""
    most: dict[str, float | None] = {id: None for it in course.versions for id in it.questions}
    for lesson in course.versions:
        for id, points in lesson.points.items():
            for name in (id, short_name(id), f"{lesson.id}.{short_name(id)}"):
                most[name] = max(points, most.get(name) or 0)
    return {**most, **course.settings.get("by_hand", {}), ADJUST: math.inf, TOTAL: math.inf}


def _number(text: str) -> float | None:
    figure = re.sub("[\u2212\u2013]", "-", text).replace(" ", "")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", figure):
        raise ValueError(f"The points {text!r} could be read in two ways. Use a decimal point.")
    if text and not re.fullmatch(r"[+-]?(\d{1,9}[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?", figure):
        raise ValueError(f"The points {text!r} are not a plain number.")
    return float(figure.replace(",", ".")) if text else None


def filled_rows(path: Path) -> list[tuple[str, dict[str, str]]]:
    return [(where, row) for where, row in rows_of(path) if row["points"] or row["comment"]]


def rows_of(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each with its file and line. The header says what the separator is."""
    try:
        text = read_sheet(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(
            f'{path} is not UTF-8. Save it from the spreadsheet as "CSV UTF-8".'
        ) from None
    for delimiter in ",;\t|":
        rows = _numbered(text, delimiter)
        for place, (_, header) in enumerate(rows[:20]):
            if set(COLUMNS[:3]) <= set(names := [plain(cell) for cell in header]):
                yield from _below(path, names, rows[place + 1 :])
                return
    raise ValueError(f"{path} has no header row with the columns {', '.join(COLUMNS)}.")


def _numbered(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """Each row with the line on which it starts."""
    reader = csv.reader(io.StringIO(text, ""), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append((line, row))
            line = reader.line_num + 1
    except csv.Error:
        return []
    return rows


def _below(
    path: Path, names: list[str], rows: list[tuple[int, list[str]]]
) -> Iterator[tuple[str, dict[str, str]]]:
    names = ["comment" if name == "comments" else name for name in names]
    for name in COLUMNS:
        if names.count(name) > 1:
            raise ValueError(f"{path} has two columns called {name}.")
    for number, (line, cells) in enumerate(rows, 1):
        where = f"{path}, line {line}"
        if line != rows[0][0] + number - 1:  # A cell above has had several lines.
            where += f" (row {rows[0][0] + number - 1} in a spreadsheet)"
        if any(map(str.strip, cells[len(names) :])):
            why = "There are more cells than columns. Put quotes round a cell with a comma in it."
            raise ValueError(f"{where}: {why}")
        row = dict(zip(names, map(str.strip, cells)))
        # An apostrophe in front only told a spreadsheet that the cell is not a formula.
        found = {name: re.sub(r"^'(?=[=+@-])", "", row.get(name, "")) for name in COLUMNS}
        if list(map(plain, found.values()))[:3] != COLUMNS[:3]:  # Two sheets may have been joined.
            yield where, found
