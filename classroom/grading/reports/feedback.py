"""A page for each submission, and a zip of them that the course system takes back."""

import hashlib
import re
import zipfile
from collections.abc import Sequence
from html import escape
from pathlib import Path

from classroom.checking.verdict import Status, evidence_html
from classroom.grading.marking import Result, rubric
from classroom.grading.reports.pages import code_html, page
from classroom.grading.running.workers import Outcome
from classroom.text import paragraph, prose

PAGE_NAME = re.compile(r".*-[0-9a-f]{6}\.html")
LOOKS = {Status.PASSED: "passed", Status.NOT_YET: "failed"}


def page_name(result: Result) -> str:
    """Readable, safe on any system, and different for every submission."""
    student = re.sub(r"\W+", "_", result.owner.student).strip("_")[:50] or "unnamed"
    lesson = result.lesson.id if result.lesson else "ungraded"
    digest = hashlib.sha256(str(result.file).encode("utf-8", "replace")).hexdigest()
    return f"{student}-{lesson}-{digest[:6]}.html"


def feedback_page(result: Result, outcome: Outcome) -> bytes:
    lesson = result.lesson
    score = f"Score: <b>{result.standing}</b>" if result.points else "No score"
    parts = [f"<p>{score}, for {escape(result.file.name)}</p>"]
    parts += [f"<p>Note: {escape(note)}</p>" for note in result.notes]
    for heading, verdict in rubric(result, outcome):
        code = code_html(outcome.listings[verdict.exercise], verdict)
        if code and verdict.status == Status.PASSED:
            code = f"<details><summary>Your code</summary>{code}</details>"
        look = LOOKS.get(verdict.status, "blank")
        parts.append(
            f'<section class="{look}"><h2>{escape(heading)}</h2>'
            f"{paragraph(verdict.message)}{evidence_html(verdict)}{code}</section>"
        )
    parts += [f"<p>{prose(each)}</p>" for each in result.left_to_read()]
    return page(
        f"{result.owner.student or 'Feedback'}: {lesson.title if lesson else 'not graded'}", parts
    )


def write_zip(results: Sequence[Result], pages: Path, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for result in results:
            archive.write(pages / page_name(result), _name_for_upload(result))


def _name_for_upload(result: Result) -> str:
    owner = result.owner
    tail = "feedback-" + page_name(result).split("-", 1)[1]
    name = re.sub(r"[\\/\ud800-\udfff]", "-", owner.student)
    if owner.system == "Canvas":
        return f"{name}_{owner.order}_{tail}"
    if owner.system == "Moodle":  # It splits the name at each underscore.
        person = name.removesuffix(f"_{owner.id}").replace("_", " ")
        return f"{person}_{owner.id}_assignsubmission_file_{tail}"
    return page_name(result)
