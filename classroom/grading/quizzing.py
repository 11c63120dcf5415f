"""A quiz for a whole class: a page for each student, and a key."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path

from classroom.course import Course
from classroom.files import whole
from classroom.grading import assignment as setting
from classroom.grading import choosing
from classroom.grading.intake import submissions
from classroom.grading.marking import Result, mark_all
from classroom.grading.reports import pages
from classroom.grading.running.workers import Workers
from classroom.quiz.choosing import chosen, on_given_listings
from classroom.quiz.question import KINDS, Question
from classroom.quiz.wording import TITLES, answer_text, listing_html, task_html
from classroom.text import counted, prose

KEY_FIELDS = ("exercise", "kind", "code", "call", "expression", "answer", "function")
GIVEN = "On a given listing: their own work gave too little to ask about."
SCHEME = """<p>We suggest 2 marks for each question. Trace: 2 for the value, however it is written,
and 1 if only one item is wrong. Bug: 1 for the line, and 1 for any fix that works. Change: 2 if it
would work, and 1 for the right idea in the right place.</p>"""
# It fits both A4 and Letter.
STYLE = """
@page { margin: 10mm }
body { font: 9.5pt/1.25 sans-serif; margin: 0 }
main { max-width: 190mm; margin: auto; overflow-wrap: anywhere }
main > h1 { display: none }
article { break-after: page; min-height: 250mm; display: flex; flex-direction: column }
article:last-child { break-after: auto }
h2 { font-size: 12pt; margin: 0 0 1mm }
h2 small { font-weight: normal; font-size: 9pt; float: right }
h3 { font-size: 10pt; margin: 0 }
section { flex: auto; display: grid; grid-template-columns: 116mm 1fr; gap: 3mm;
  border-top: 1px solid; padding: 1.5mm 0; break-inside: avoid }
.listing { font-size: 7.2pt; line-height: 1.2 }
.task { display: flex; flex-direction: column }
.task > div, .task small div { margin-top: 1mm !important }
code { font-size: 8pt }
.drawn img { width: 9mm; height: auto }
.space { flex: 1; min-height: 10mm; border: 1px solid #888 }
"""


def quiz_class(course: Course, folder: Path, out: Path, seed: int, assignment: str | None) -> str:
    """Write the quiz and its two keys, and return a summary."""
    if out.suffix.lower() != ".html":
        raise ValueError(f"The quiz goes in a file that ends in .html, not {out}.")
    paths = [out, *(out.with_name(f"{out.stem}_key{ending}") for ending in (".html", ".json"))]
    was_set = setting.declared(course, assignment)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="quiz") as scratch:
        found, _ = submissions.in_download(folder, Path(scratch), paths, course)
        wanted = sorted(was_set.exercises if was_set else course.exercises)
        with Workers(course, many=len(found) > 2) as workers:
            tried = mark_all(found, workers, None, 30, {"seed": seed, "exercises": wanted})
    rows, counting = choosing.rows_and_counted(tried, wanted)
    by_student: dict[str, list[Result]] = defaultdict(list)
    for result in rows:
        by_student[result.who] += [result] if result in counting else []
    sheets = {}
    for student, results in sorted(by_student.items()):
        own = [each for result in results for each in result.outcome.questions]
        theirs = wanted if was_set else [id for it in results for id in it.points]
        luck = f"{seed} {student}"
        given = {kind: on_given_listings(course, theirs, kind, luck) for kind in KINDS}
        sheets[student] = chosen(own, given, luck)

    key = [
        {"student": student}
        | {name: vars(each)[name] for name in KEY_FIELDS}
        | {"given": each.is_given, "mended": each.in_words if each.kind == "bug" else ""}
        for student, questions in sheets.items()
        for each in questions
    ]
    title = f"Quiz{f' on {assignment}' if assignment else ''}, version {seed}"
    contents = [
        pages.page(title, [_sheet(*each, title) for each in sheets.items()], STYLE),
        pages.page(f"{title}: the key", [SCHEME, *(_key(*each) for each in sheets.items())]),
        json.dumps(key, indent=1).encode(),
    ]
    for path, content in zip(paths, contents):
        with whole(path) as draft:
            draft.write_bytes(content)
    short = [
        student for student, questions in sheets.items() if any(it.is_given for it in questions)
    ]
    lines = [
        f"{counted(len(sheets), 'page')}, with --seed {seed}: one for each student who handed in.",
        *(f"Wrote {it}" for it in paths),
    ]
    lines += [f"A given listing, for lack of their own: {', '.join(short)}"] if short else []
    return "\n".join(lines).encode(errors="replace").decode()


def _sheet(student: str, questions: Sequence[Question], title: str) -> str:
    rules = f"{escape(title)}. Ten minutes, no computer. Write values in any clear way."
    parts = [f"<h2>{escape(student)}<small>{rules}</small></h2>"]
    for number, question in enumerate(questions, 1):
        heading = f"<h3>{number}. {TITLES[question.kind]}</h3>"
        task = f'<div class="task">{task_html(question)}<div class="space"></div></div>'
        parts.append(f"<section><div>{heading}{listing_html(question)}</div>{task}</section>")
    return f"<article>{''.join(parts)}</article>"


def _key(student: str, questions: Sequence[Question]) -> str:
    rows = [
        [
            f"{number}. {TITLES[each.kind]}",
            prose(
                f"`{each.expression}` in `{each.function}`"
                if each.expression
                else f"`{each.function}`"
            ),
            prose(" ".join([each.ask if each.kind == "change" else "", answer_text(each)]))
            + (f"<br><i>{GIVEN}</i>" if each.is_given else ""),
        ]
        for number, each in enumerate(questions, 1)
    ]
    return f"<h2>{escape(student)}</h2>{pages.table(['Question', 'About', 'Answer'], rows)}"
