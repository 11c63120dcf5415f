"""What to teach on Monday: one page on the whole class."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from statistics import mean

from classroom.course import Course
from classroom.grading.marking import Result
from classroom.grading.reports import similarity
from classroom.grading.reports.charts import pass_rates, spread
from classroom.grading.reports.pages import code_html, page
from classroom.grading.running.workers import Outcome
from classroom.lessons import Lesson
from classroom.text import counted, prose

MOST_CAUSES = 10
MODEL = "the model solution"


class Report:
    def __init__(self, course: Course) -> None:
        self.course = course
        self._causes: dict[object, list[tuple[str, str]]] = {}  # by file
        self._examples: dict[tuple[str, str], str] = {}
        self._shares: dict[object, dict[str, float]] = {}  # by file, and then by exercise

    def add(self, result: Result, outcome: Outcome) -> None:
        """Keep one example of each cause, so that the verdicts themselves can be let go."""
        self._shares[result.file] = {id: each.share for id, each in outcome.verdicts.items()}
        for id, verdict in outcome.verdicts.items():
            for cause in verdict.causes:
                self._causes.setdefault(result.file, []).append((id, cause))
                # A comment is where a student would put their name.
                code = [
                    (n, text)
                    for n, text in outcome.listings[id]
                    if not text.lstrip().startswith("#")
                ]
                self._examples.setdefault((id, cause), code_html(code, verdict))

    def html(self, results: Sequence[Result], counted_results: Sequence[Result]) -> bytes:
        by_lesson = defaultdict(list)
        for result in counted_results:
            if result.lesson and result.points:
                by_lesson[result.lesson.id].append(result)
        parts = [part for id in sorted(by_lesson) for part in self._marks(by_lesson[id])]
        parts += ["<h2>The commonest causes</h2>", *self._commonest(counted_results)]
        parts += ["<h2>Who needs a look</h2>", _needing_a_look(results)]
        parts += ["<h2>Work that is alike</h2>", *_alike(by_lesson, self.course)]
        parts += ["<h2>Written answers</h2>", *_written(counted_results)]
        return page("The class's results", parts)

    def _marks(self, results: Sequence[Result]) -> Iterator[str]:
        """For one lesson. Formats that set different exercises are shown apart."""
        formats: dict[object, tuple[Lesson, list[Result]]] = {}
        for result in results:
            if lesson := result.lesson:
                formats.setdefault((*lesson.points.items(),), (lesson, []))[1].append(result)
        for lesson, group in formats.values():
            which = f", in format {lesson.format}" if len(formats) > 1 else ""
            shares = {id: [self._shares[each.file][id] for each in group] for id in lesson.points}
            yield f"<h2>{escape(lesson.title)}{which}</h2>"
            yield spread(group)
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

    def _commonest(self, results: Sequence[Result]) -> Iterator[str]:
        counts = Counter(each for result in results for each in self._causes.get(result.file, ()))
        for (id, cause), count in counts.most_common(MOST_CAUSES):
            heading = f"<b>{counted(count, 'student')}, in <code>{escape(id)}</code>.</b>"
            yield f"<p>{heading} {prose(cause)}</p>{self._examples[id, cause]}"
        if not counts:
            yield "<p>No cause was found for any answer.</p>"


def _needing_a_look(results: Sequence[Result]) -> str:
    rows = []
    for each in results:
        if each.lesson and not each.lesson.points:  # It was handed in for its written answers.
            continue
        is_low = bool(each.points) and 2 * each.score < each.max_score
        if (
            why := ([f"Under half: {each.score:g} of {each.max_score:g}."] if is_low else [])
            + each.notes
        ):
            cells = [each.who, each.lesson.id if each.lesson else "", " ".join(why)]
            rows.append("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in cells) + "</tr>")
    head = "<tr><th>Student</th><th>Lesson</th><th>Why</th></tr>"
    return f'<table class="wide">{head}{"".join(rows)}</table>' if rows else "<p>Nobody.</p>"


def _written(results: Sequence[Result]) -> Iterator[str]:
    questions = defaultdict(list)
    for result in results:
        lesson = result.lesson.id if result.lesson else ""
        for each in result.written:
            questions[lesson, each.ask, each.good].append((escape(result.who), each.answer))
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


def _alike(by_lesson: dict[str, list[Result]], course: Course) -> Iterator[str]:
    yield "<p>The same code, once names and comments are set aside. No mark is changed for it.</p>"
    found = []
    for id, group in by_lesson.items():
        models = {similarity.of_model(each) for each in course.versions if each.id == id}
        students = defaultdict(list)
        for result in filter(lambda each: each.likeness, group):
            students[MODEL if result.likeness in models else result.likeness].append(result.who)
        for like, names in students.items():
            if names[1:] or like == MODEL:
                what = MODEL if like == MODEL else "each other"
                found.append(
                    f"<li>{escape(id)}, the same as {what}: {escape(', '.join(names))}</li>"
                )
    yield f"<ul>{''.join(found)}</ul>" if found else "<p>There is none.</p>"
