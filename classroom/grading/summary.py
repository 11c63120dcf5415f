"""Filling in the gradebook, and telling the instructor whatever was assumed, changed or left."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from classroom.checking.verdict import Status
from classroom.course import Course
from classroom.course_config import TOTAL
from classroom.grading.assignment import Assignment
from classroom.grading.gradebook import Gradebook
from classroom.grading.hand_marks import Given
from classroom.grading.marking import Result
from classroom.grading.totals import Total
from classroom.text import counted

MOODLE_ORDER = (
    "In Moodle, upload the worksheet first and the feedback zip after it. "
    "The other way around, Moodle takes every mark for stale, and skips it."
)


def what_was_set(assignment: Assignment, is_declared: bool) -> str:
    said = f"The mark adds up: {', '.join(assignment.items) or 'nothing'}."
    if is_declared:
        return said
    return (
        f"{said} That is assumed from what most students attempted. To choose, give --assignment."
    )


def fill(book: Gradebook, totals: Sequence[Total], nameless: Sequence[Result]) -> Iterator[str]:
    """Put the marks in, and say what came of it."""
    left, changed, filled = defaultdict[str, list[str]](list), [], 0
    left["Not matched"] += [str(each.file) for each in nameless]
    for total in totals:
        student, score = total.student, total.score
        if not student.row:
            left["Not matched"].append(
                student.name + (f" ({student.doubt})" if student.doubt else "")
            )
        elif why := _why_left(book, total):
            left[why].append(student.name)
        elif score is not None:
            change = book.put(student.row, score, total.max_score)
            changed += [f"  {student.name} ({book.id_of(student.row)}): {change}"] if change else []
            filled += 1
    yield f"Filled in for {filled} of the gradebook's {len(book.students)} students."
    for why, names in left.items():
        if names:
            yield f"{why}, so left as they were: {'; '.join(names)}"
    alone = [it for it in totals if it.lessons and not it.results and TOTAL not in it.by_hand]
    if names := [it.student.name for it in alone if it.score is not None]:
        yield f"No work was found, so only marks by hand count: {'; '.join(names)}"
    if names := [it.student.name for it in totals if (it.score or 0) > it.max_score > 0]:
        cut = "Cut to the maximum, since Moodle takes no more. " if book.system == "Moodle" else ""
        yield f"{cut}Above the maximum, by a bonus or an adjustment: {'; '.join(names)}"
    if changed:
        yield f"Changed {counted(len(changed), 'cell')} that had a mark already, old -> new:"
        yield from changed


def _why_left(book: Gradebook, total: Total) -> str:
    if book.is_excused(total.student.row or []):
        return "Excused"
    if total.score is not None and total.max_score:
        return ""
    if total.unmarked:
        return "The grader failed"
    if total.waiting:
        return "A mark by hand is still to be given"
    if total.is_elsewhere and total.by_hand:
        return f"Marks by hand but no work here (to replace the cell, give a `{TOTAL}`)"
    return "Nothing gradable" if total.rows else "Handed in nothing"


def still_waiting(totals: Sequence[Total]) -> Iterator[str]:
    if names := [each.student.name for each in totals if each.waiting]:
        yield f"A mark by hand is still to be given to: {'; '.join(names)}"


def namesakes(given: Given) -> Iterator[str]:
    """A lesson and a project can each have a `play`, and a mark may be meant for the other."""
    for mark in [each for theirs in given.values() for each in theirs.values()]:
        if others := mark.rivals:
            yield (
                f"Check {mark.where}: {mark.item} is not the project's item of that name. "
                f"For that, write {' or '.join(others)}."
            )


def never_passed(results: Sequence[Result], course: Course) -> Iterator[str]:
    """A wrong value in an instructor's own test fails every right answer."""
    for id in course.settings.get("exercises", {}):
        found = [it.outcome.verdicts[id].status for it in results if id in it.outcome.verdicts]
        if Status.PASSED not in found and (tried := len(found) - found.count(Status.NOT_ATTEMPTED)):
            yield f"Nobody passed {id}, of {tried} who tried. Are its tests right?"


def passed_over(others: Sequence[PurePosixPath]) -> Iterator[str]:
    if others:
        yield f"Passed over {counted(len(others), 'other file')}:"
        yield from [f"  {file}" for file in others[:20]] + (["  ..."] if others[20:] else [])
