"""The top of the class report: who needs a look, and everybody's marks."""

from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from classroom.course_config import ADJUST, TOTAL
from classroom.grading.marking import Result
from classroom.grading.reports.feedback import Page
from classroom.grading.reports.pages import table
from classroom.grading.totals import Total
from classroom.text import prose

KEY = (
    "A name leads to the feedback. Lost marks are <b>bold</b>, and marks by hand are "
    "<i>italic</i>. A dash is work that is missing, and ? is a mark still to be given."
)


class Links:
    def __init__(self, pages: Sequence[Page], folder: str) -> None:
        self.pages, self.folder = pages, folder

    def to(self, text: str, results: Sequence[Result], total: Total | None = None) -> str:
        """The page of the first of the results, or else the student's own."""
        found = [page for result in results[:1] for page in self.pages if page.result is result]
        found += [page for page in self.pages if total and page.total is total]
        if not found:
            return escape(text)
        address = quote(f"{self.folder}/{found[0].name}", errors="replace")
        return f'<a href="{address}">{escape(text)}</a>'


def needing_a_look(totals: Sequence[Total], rows: Sequence[Result], links: Links) -> str:
    """Those whose mark may be wrong come first, and then those who are behind."""
    found = [(0, escape(it.who), [_notes(it, links)]) for it in rows if not it.owner.student]
    for total in totals:
        noted = [_notes(each, links) for each in total.rows if _is_worth_reading(each, total)]
        if whys := noted + list(map(escape, _behind(total))):
            found.append((not noted, links.to(total.student.name, total.results, total), whys))
    cells = [[who, "<br>".join(whys)] for _, who, whys in sorted(found, key=lambda it: it[0])]
    return table(["Student", "Why"], cells) if cells else "<p>Nobody.</p>"


def _notes(result: Result, links: Links) -> str:
    what = result.lesson.id if result.lesson else result.owner.original
    return f"{links.to(what, [result])}: {prose(' '.join(result.notes))}"


def _is_worth_reading(result: Result, total: Total) -> bool:
    """Not if it only came in the same folder as the work, or for its written answers."""
    if result.stands_for:
        return result.stands_for in [each.id for each in total.missing] or not total.results
    if result.lesson and not result.is_attempted:
        return bool(result.notes and (result in total.results or result.disputed))
    return bool(result.notes)


def _behind(total: Total) -> Iterator[str]:
    handed_in = {each.lesson.id for each in total.rows if each.lesson}
    if total.student.doubt:
        yield f"Not matched in the gradebook: {total.student.doubt}."
    if total.missing and not total.rows:
        yield (
            "Handed in nothing here, but has a mark."
            if total.is_elsewhere
            else "Handed in nothing."
        )
        return
    for each in total.missing:
        yield f"{each.id} {'is untouched' if each.id in handed_in else 'is missing'}."
    for result in total.rows:
        if not (lesson := result.lesson) or not result.is_attempted or result.our_fault:
            continue
        if total.assignment.exercises.isdisjoint(lesson.points):
            if total.assignment.exercises:  # Or else only written answers are marked.
                yield f"Handed in {lesson.id}, which was not set: {result.standing}."
        elif result in total.results and 2 * lesson.without_bonus(result.points) < lesson.max_score:
            yield f"Under half in {lesson.id}: {result.standing}."


def grid(totals: Sequence[Total], links: Links) -> str:
    labels = {id: lesson.label(id) for each in totals for id, lesson in each.lessons.items()}
    labels |= {item: item for each in totals for item in each.assignment.by_hand}
    labels |= {it: it for it in (ADJUST, TOTAL) if any(it in each.by_hand for each in totals)}
    head = "".join(f"<th><span>{escape(it)}</span></th>" for it in labels.values())
    rows = []
    for total in sorted(totals, key=lambda each: each.student.name.casefold()):
        name = links.to(total.student.name, [*total.results, *total.rows], total)
        marks, open_items = total.marks | total.by_hand, [*total.waiting, *total.unmarked]
        cells = [
            f'<th scope="row">{name}</th><td>{total.standing or ("?" if open_items else "-")}</td>'
        ]
        for item in labels:
            if item in open_items or item not in marks:
                sign = "?" if item in open_items else "-" if item in total.most else ""
                cells.append(f'<td class="blank">{sign}</td>')
            else:
                is_full = item in total.by_hand or marks[item] >= total.most[item]
                look = "hand" if item in total.by_hand else "passed" if is_full else "failed"
                cells.append(f'<td class="{look}">{marks[item]:g}</td>')
        rows.append(f"<tr>{''.join(cells)}</tr>")
    top = f"<thead><tr><th>Student</th><th>Mark</th>{head}</tr></thead>"
    return f'<p>{KEY}</p><div class="grid" tabindex="0"><table>{top}{"".join(rows)}</table></div>'
