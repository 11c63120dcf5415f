"""A page for each submission, with whatever a person has added."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from classroom.checking.verdict import Status, evidence_html
from classroom.course_config import ADJUST, TOTAL
from classroom.grading.marking import Result
from classroom.grading.reports.pages import code_html, page, table
from classroom.grading.totals import Total
from classroom.text import paragraph, prose

PAGE_NAME = re.compile(r".*-[0-9a-f]{6}\.html")
LOOKS = {Status.PASSED: "passed", Status.NOT_YET: "failed"}


@dataclass(frozen=True)
class Page:
    name: str  # readable, safe on any system, and different for every page
    title: str
    result: Result | None
    total: Total | None
    is_shared: bool = False  # Then the total has only those marks by hand that a whole group has.

    def parts(self) -> list[str]:
        by_hand = self.total.by_hand if self.total else {}
        parts = list(_whole_mark(self.total, self.is_shared)) if self.total else []
        return parts + list(_one_file(self.result, by_hand)) if self.result else parts

    def html(self) -> bytes:
        return page(self.title, self.parts())


def pages(rows: Sequence[Result], totals: Sequence[Total], show_total: bool) -> list[Page]:
    """A group shares its pages. If their marks by hand differ, each also has a page apart."""
    found, told = [], set()
    for result in rows:
        members, lesson = [each for each in totals if result in each.rows], result.lesson
        who = members[0].student.name if len(members) == 1 else result.owner.name
        name = _name(result.owner.student, lesson.id if lesson else "ungraded", str(result.file))
        title = f"{who or 'Feedback'}: {lesson.title if lesson else 'not graded'}"
        if len({frozenset(each.given.values()) for each in members}) > 1:
            marks = members[0].given.items()
            common = {
                item: it for item, it in marks if all(m.given.get(item) == it for m in members)
            }
            found.append(Page(name, title, result, replace(members[0], given=common), True))
        else:
            found.append(Page(name, title, result, members[0] if members and show_total else None))
            told |= {each.student for each in members}
    for number, total in enumerate(totals):
        if total.given and total.student not in told and not total.is_elsewhere:
            name = total.student.name
            found.append(Page(_name(name, "marks", str(number)), f"{name}: marks", None, total))
    return found


def write_folder(pages: Sequence[Page], folder: Path) -> None:
    folder.mkdir()
    for each in pages:
        (folder / each.name).write_bytes(each.html())


def _name(student: str, what: str, source: str) -> str:
    student = re.sub(r"\W+", "_", student).strip("_")[:50] or "unnamed"
    return (
        f"{student}-{what}-{hashlib.sha256(source.encode(errors='replace')).hexdigest()[:6]}.html"
    )


def _whole_mark(total: Total, is_shared: bool) -> Iterator[str]:
    assignment = total.assignment
    what = escape(assignment.name or ", ".join(assignment.items))
    standing = total.standing or "not known yet"
    heading = (
        "Each member's mark is given apart" if is_shared else f"Your mark for {what}: {standing}"
    )
    yield f'<section class="whole"><h2>{heading}</h2>'
    rows = []
    for item in dict.fromkeys([*total.given, *([] if is_shared else total.waiting)]):
        points = total.by_hand.get(item)
        if points is None:
            got = "still to be marked" if item in total.waiting else ""
        elif item in (ADJUST, TOTAL):
            got = f"{points:+g}" if item == ADJUST else f"{points:g}, in place of all other marks"
        else:
            got = f"{points:g} of {total.most[item]:g}"
        comment = total.given[item].comment if item in total.given else ""
        is_shared_name = item in total.lessons and assignment.in_projects(item)
        name = f"{total.lessons[item].id}.{item}" if is_shared_name else item
        rows.append([escape(name), got, f'<span class="words">{prose(comment)}</span>'])
    if rows:
        yield table(["From your instructor", "Points", "Comment"], rows)
    for lesson in total.missing if TOTAL not in total.by_hand else ():
        yield f"<p>No work was found for {escape(lesson.title)}.</p>"
    yield "</section>"


def _one_file(result: Result, by_hand: dict[str, float]) -> Iterator[str]:
    score = f"Score: <b>{result.standing}</b>" if result.points else "No score"
    yield f"<p>{score}, {'from the checks of' if by_hand else 'for'} {escape(result.file.name)}</p>"
    if result.outcome.sources:
        yield '<p><a href="#source">The whole program</a> is at the end of this page.</p>'
    yield from (f"<p>Note: {prose(note)}</p>" for note in result.notes)
    for heading, verdict in result.rubric():
        code = code_html(result.outcome.listings.get(verdict.exercise, ()), verdict)
        if code and verdict.status == Status.PASSED:
            code = f"<details><summary>Your code</summary>{code}</details>"
        if verdict.exercise in by_hand:
            heading += f". Your instructor has changed this to {by_hand[verdict.exercise]:g}"
        yield (
            f'<section class="{LOOKS.get(verdict.status, "blank")}"><h2>{escape(heading)}</h2>'
            f"{paragraph(verdict.message)}{evidence_html(verdict)}{code}</section>"
        )
    yield from (f"<p>{prose(each)}</p>" for each in result.left_to_read())
    yield '<span id="source"></span>'
    for name, text in result.outcome.sources.items():
        yield f"<h2>All of {escape(name)}</h2>{code_html(list(enumerate(text.splitlines(), 1)))}"
