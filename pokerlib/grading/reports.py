"""The spreadsheet and the feedback pages. Whatever came from a student stays text in both."""

import csv
import hashlib
import re
from html import escape
from pathlib import Path

from pokerlib.exercises.course import lesson_of, lessons
from pokerlib.exercises.showing import evidence_html, paragraph
from pokerlib.grading.marking import Result

COLUMNS = ["file", "student", "lesson", "score", "max_score", "note"]
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ font: 1em/1.5 sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }}
h2 {{ font-size: 1.05em; margin: 1.2em 0 0.2em }}
pre {{ white-space: pre-wrap; margin: 0; padding: 0.6em; background: #f3f4f6 }}
</style>
<main>
<h1>{title}</h1>
{body}
</main>
</html>
"""


def column(exercise_id: str) -> str:
    return f"{exercise_id} (bonus)" if exercise_id in lesson_of(exercise_id).bonus else exercise_id


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_table(results: list[Result], path: Path) -> None:
    seen = {result.lesson.id for result in results if result.lesson}
    exercises = [name for each in lessons().values() if each.id in seen for name in each.points]
    # The "-sig" tells Excel that the file is UTF-8, so accents survive.
    with path.open("w", newline="", encoding="utf-8-sig", errors="replace") as file:
        writer = csv.DictWriter(file, COLUMNS + [column(name) for name in exercises])
        writer.writeheader()
        for result in results:
            row = {
                "file": inert(result.file.as_posix()),
                "student": inert(result.student),
                "lesson": result.lesson.id if result.lesson else "",
                "score": f"{result.score:g}",
                "max_score": f"{result.max_score:g}",
                "note": inert(" ".join(result.notes)),
            }
            writer.writerow(row | {column(name): f"{got:g}" for name, got in result.points.items()})


def page_name(result: Result) -> str:
    """Readable, safe on any system, and different for every submission."""
    student = re.sub(r"\W+", "_", result.student).strip("_")[:50] or "unnamed"
    lesson = result.lesson.id if result.lesson else "ungraded"
    return f"{student}-{lesson}-{hashlib.sha256(bytes(result.file)).hexdigest()[:6]}.html"


def write_page(result: Result, folder: Path) -> None:
    lesson = result.lesson
    title = f"{result.student}: {lesson.title if lesson else 'not graded'}"
    score = f"Score: <b>{result.score:g} of {result.max_score:g}</b>"
    parts = [f"<p>{score}, for {escape(result.file.as_posix())}</p>"]
    parts += [f"<p>Note: {escape(note)}</p>" for note in result.notes]
    for name, most in (lesson.points if lesson and result.points else {}).items():
        parts.append(f"<h2>{column(name)}: {result.points[name]:g} of {most:g}</h2>")
        verdict = result.verdicts[name]
        parts += [paragraph(verdict.message), evidence_html(verdict)]
    page = PAGE.format(title=escape(title), body="\n".join(parts))
    (folder / page_name(result)).write_text(page, encoding="utf-8", errors="replace")
