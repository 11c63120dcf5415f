"""One page on the whole class: who needs a look, the marks, and what to teach on Monday."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from statistics import mean

from classroom.course import Course
from classroom.grading.marking import Result
from classroom.grading.reports import similarity, students
from classroom.grading.reports.charts import pass_rates, spread
from classroom.grading.reports.pages import code_html, page
from classroom.grading.totals import Total
from classroom.lessons import Lesson
from classroom.text import counted, prose

MOST_CAUSES, MOST_FOR_ONE = 10, 2  # in all, and for the very same students
MODEL = "the model solution"
Names = Mapping[Result, str]


def html(
    course: Course,
    totals: Sequence[Total],
    rows: Sequence[Result],
    counting: Sequence[Result],
    links: students.Links,
    what_was_set: str,
) -> bytes:
    names = {
        result: " and ".join(it.student.name for it in totals if result in it.rows) or result.who
        for result in counting
    }
    by_lesson = defaultdict(list)
    # Not the untouched lessons that came in the same folder as the work.
    was_set = {result for total in totals for result in total.results}
    meant = [
        it for it in counting if it in was_set or it.is_attempted or it.has_words or not it.points
    ]
    for result in meant:
        if result.lesson and result.points:
            by_lesson[result.lesson.id].append(result)
    sections = {
        "Each lesson": [part for id in sorted(by_lesson) for part in _marks(by_lesson[id])],
        "The commonest causes": list(_commonest(counting)),
        "Work that is alike": list(_alike(by_lesson, names, course)),
        "Written answers": list(_written(meant, names)),
    }
    parts = ["<h2>Who needs a look</h2>", students.needing_a_look(totals, rows, links)]
    further = "".join(f'<a href="#part{n}">{title}</a> ' for n, title in enumerate(sections))
    parts += [f"<h2>Marks</h2><p>{escape(what_was_set)}</p><nav>Further down: {further}</nav>"]
    parts += [students.grid(totals, links)]
    for number, (title, section) in enumerate(sections.items()):
        parts += [f'<span id="part{number}"></span><h2>{title}</h2>', *section]
    return page("The class's results", parts)


def _marks(results: Sequence[Result]) -> Iterator[str]:
    """For one lesson. Formats that set different exercises are shown apart."""
    formats: dict[object, tuple[Lesson, list[Result]]] = {}
    for result in results:
        if lesson := result.lesson:
            formats.setdefault((*lesson.points.items(),), (lesson, []))[1].append(result)
    for lesson, group in formats.values():
        which = f", in format {lesson.format}" if len(formats) > 1 else ""
        shares = {id: [it.outcome.verdicts[id].share for it in group] for id in lesson.points}
        yield f"<h3>{escape(lesson.title)}{which}</h3>"
        yield spread([lesson.without_bonus(each.points) for each in group], lesson.max_score)
        yield pass_rates({id: each.count(1) / len(group) for id, each in shares.items()})
        for id, most in lesson.points.items():
            if partly := sum(0 < share < 1 for share in shares[id]):
                marks = round(mean(each.points[id] for each in group), 2)
                yield (
                    f"<p>{counted(partly, 'student')} got part marks for <code>{id}</code>. "
                    f"The class's mean there is {marks:g} of {most:g}.</p>"
                )
        if lesson.by_eye:
            yield f"<p>The checks do not judge {prose(lesson.by_eye)}.</p>"


def _commonest(results: Sequence[Result]) -> Iterator[str]:
    """Counted by student, however many of their answers have the cause."""
    cases = defaultdict(list)
    for result in results:
        for verdict in result.outcome.verdicts.values():
            for cause in verdict.causes:
                cases[re.sub("`.*?`", "", cause)].append((result, verdict))  # Names differ.
    whose = {cause: frozenset(result.who for result, _ in found) for cause, found in cases.items()}
    shown: Counter[frozenset[str]] = Counter()
    for cause in sorted(cases, key=lambda each: -len(whose[each])):
        if shown[whose[cause]] < MOST_FOR_ONE and shown.total() < MOST_CAUSES:
            shown[whose[cause]] += 1
            ids = ", ".join(dict.fromkeys(verdict.exercise for _, verdict in cases[cause]))
            result, verdict = cases[cause][0]
            listing = result.outcome.listings[verdict.exercise]
            # A comment is where a student would put their name.
            code = [(n, text) for n, text in listing if not text.lstrip().startswith("#")]
            heading = f"{counted(len(whose[cause]), 'student')}, in <code>{escape(ids)}</code>."
            is_one_cause = all(each.causes == verdict.causes for _, each in cases[cause])
            example = "" if is_one_cause else f"One example, in `{verdict.exercise}`: "
            told = prose(example + verdict.causes[0])
            yield f"<p><b>{heading}</b> {told}</p>{code_html(code, verdict)}"
    if left := len(cases) - shown.total():
        yield f"<p>Not shown: {counted(left, 'more cause')}. The feedback pages have them all.</p>"
    if not cases:
        yield "<p>No cause was found for any answer.</p>"


def _written(results: Sequence[Result], names: Names) -> Iterator[str]:
    questions = defaultdict(list)
    for result in results:
        lesson = result.lesson.id if result.lesson else ""
        for each in result.written:
            questions[lesson, each.ask, each.good].append((escape(names[result]), each.answer))
    for (lesson, ask, good), answers in sorted(questions.items(), key=lambda each: each[0][0]):
        yield f"<h3>Lesson {lesson}: {prose(ask)}</h3>"
        if good:
            yield f'<p class="guide"><b>What to look for:</b> {prose(good)}</p>'
        for who, answer in answers:
            if answer:
                yield f"<blockquote><b>{who}:</b> {prose(answer)}</blockquote>"
        if silent := [who for who, answer in answers if not answer]:
            yield f"<p>No answer was found from {', '.join(silent)}.</p>"
    if not questions:
        yield "<p>There are none.</p>"


def _alike(by_lesson: dict[str, list[Result]], names: Names, course: Course) -> Iterator[str]:
    yield (
        "<p>Most of their functions are the same, once names and comments are set aside. "
        "No mark is changed for it.</p>"
    )
    found = []
    for id, results in by_lesson.items():
        models = [similarity.of_model(each) for each in course.versions if each.id == id]
        groups: list[tuple[str, Sequence[similarity.Functions], list[str]]] = [(MODEL, models, [])]
        for result in results:
            own = result.outcome.functions
            fits = (it for it in groups if any(similarity.are_alike(own, each) for each in it[1]))
            if group := next(fits, None):
                group[2].append(names[result])
            else:
                groups.append(("each other", [own], [names[result]]))
        found += [
            f"<li>{escape(id)}, the same as {like}: {escape('; '.join(who))}</li>"
            for like, _, who in groups
            if len(who) > (like != MODEL)
        ]
    yield f"<ul>{''.join(found)}</ul>" if found else "<p>There is none.</p>"
