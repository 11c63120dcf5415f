"""Building a Gradescope autograder, and being one."""

import json
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from classroom import course_config
from classroom.checking.verdict import Status, Verdict, evidence_text
from classroom.course import Course
from classroom.files import whole
from classroom.grading.choosing import best_readings
from classroom.grading.intake import download, submissions
from classroom.grading.intake.files import File
from classroom.grading.intake.names import Owner
from classroom.grading.marking import Result, mark
from classroom.grading.running.outcome import OurFault
from classroom.grading.running.workers import Workers
from classroom.lessons import Lesson
from classroom.own_tests import require_sound_tests
from classroom.text import short_name

# Gradescope's defaults are 768 MB and 10 minutes for everything, and to pass either scores 0.
MOST_MEMORY, MOST_SECONDS = 600 * 2**20, 500
SETUP = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -f requirements.txt ] || cd source 2> /dev/null || cd /autograder/source
python=python3
if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
    apt-get update
    if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        apt-get install -y python3-venv
    else
        DEBIAN_FRONTEND=noninteractive apt-get install -y python3.11 python3.11-venv
        python=python3.11
    fi
fi
"$python" -m venv environment
environment/bin/python -m pip install -r requirements.txt
environment/bin/python -c 'import {package}'
"""
RUN = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -f requirements.txt ] || cd source 2> /dev/null || cd /autograder/source
exec environment/bin/python -c 'from classroom.grading.gradescope import main; main()' \\
    {package} {lesson}
"""


def build(course: Course, name: str, out: Path) -> str:
    lesson = _named(name, course.lessons().values())
    if out.suffix.lower() != ".zip":
        raise ValueError(f"The autograder goes in a file that ends in .zip, not {out}.")
    require_sound_tests(course)
    needs = [
        each for each in requires(course.name) or () if not re.search("extra ==|^jupyterlab", each)
    ]
    with whole(out) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for script, text in [("setup.sh", SETUP), ("run_autograder", RUN)]:
            member = zipfile.ZipInfo(script)
            member.external_attr, member.create_system = 0o100755 << 16, 3  # a program, on Unix
            archive.writestr(member, text.format(package=course.package, lesson=lesson.id))
        archive.writestr("requirements.txt", "\n".join(needs) + "\n")
        for packed, path in course.files().items():
            archive.write(path, packed)
        if course.config:
            archive.write(course.config, course_config.FILE_NAME)
    older = [
        f" A notebook that was handed out in format {each.format} is out of {each.max_score:g}."
        for each in course.versions
        if each.id == lesson.id and each.max_score != lesson.max_score
    ]
    points = f"In Gradescope, set the autograder's points to {lesson.max_score:g}."
    return f"Wrote {out}. {points}{''.join(older)}"


def _named(name: str, every: Iterable[Lesson]) -> Lesson:
    gradable = [each for each in every if each.points]
    for lesson in gradable:
        if Path(name).stem in (lesson.id, f"0{lesson.id}", lesson.file):
            return lesson
    ids = ", ".join(each.id for each in gradable)
    raise ValueError(f"There is no lesson or project {name!r} to grade. Choose from {ids}.")


def main() -> None:
    """Run in the autograder's `source` folder. If the grader fails, no score is written."""
    course = course_config.nearby(import_module(sys.argv[1]).COURSE, Path.cwd())
    root = Path.cwd().parent
    (root / "results").mkdir(exist_ok=True)
    results = _results(course, sys.argv[2], root / "submission") | {"output_format": "text"}
    with whole(root / "results/results.json") as draft:
        draft.write_text(json.dumps(results, indent=1), encoding="utf-8")


def _results(course: Course, lesson_id: str, folder: Path) -> dict[str, Any]:
    """A lesson that has been split can be handed in whole or in parts, whichever was asked for."""
    lesson = course.lessons()[lesson_id]
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workers(course, most_memory=MOST_MEMORY, seconds=MOST_SECONDS) as workers,
    ):
        entries = download.entries(folder, Path(scratch))
        files = [
            File(it.name, it.path, Owner("student", str(it.name)), it.trouble) for it in entries
        ]
        found, _ = submissions.gather(files, course)
        # A whole folder of lessons may have been handed in, and the time is short.
        found.sort(key=lambda it: lesson.file not in it.file.own_name and lesson not in it.projects)
        tried = [mark(each, workers) for each in found]
    marked = [result for each in tried for result in best_readings(each, lesson.points)]
    best: dict[str, Result] = {}  # of each lesson that has any of the exercises
    for each in sorted(marked, key=lambda each: (each.score, each.is_attempted)):
        if each.lesson and each.lesson.points.keys() & lesson.points.keys():
            if each.our_fault:
                raise OurFault(" ".join(each.notes))
            best[each.lesson.id] = each
    if not best:
        for each in marked:
            if each.our_fault and not each.lesson:
                raise OurFault(" ".join(each.notes))
        told = [f"{each.file}: {note}" for each in marked for note in each.notes]
        return {"score": 0, "output": "\n".join([_missing(course, lesson, lesson.points), *told])}
    if lesson_id in best:  # It may be in an older format.
        lesson = best[lesson_id].lesson or lesson
    tests = [_test(course, id, lesson, best.values()) for id in lesson.points]
    notes = [note for each in best.values() for note in each.notes + each.left_to_read()]
    notes += [note for each in marked if not each.lesson for note in each.notes]
    score = round(sum(test["score"] for test in tests), 6)
    return {"score": score, "output": "\n".join(dict.fromkeys(notes)), "tests": tests}


def _test(course: Course, id: str, lesson: Lesson, marked: Iterable[Result]) -> dict[str, Any]:
    verdicts = [each.outcome.verdicts[id] for each in marked if id in each.outcome.verdicts]
    absent = Verdict(id, Status.NOT_ATTEMPTED, _missing(course, lesson, [id]))
    verdict = max(verdicts, key=lambda each: each.share, default=absent)
    return {
        "name": short_name(id),
        "score": verdict.marks(lesson.points[id]),
        "max_score": lesson.out_of(id),
        "status": "passed" if verdict.status == Status.PASSED else "failed",
        "output": f"{verdict.message}\n{evidence_text(verdict)}".strip(),
        "output_format": "text",
        "visibility": "visible",
    }


def _missing(course: Course, lesson: Lesson, exercises: Iterable[str]) -> str:
    parts = [each for each in course.lessons().values() if each.split_from == lesson.id]
    holders = [each for each in parts if each.points.keys() & set(exercises)] or [lesson]
    files = " and ".join(each.to_hand_in for each in holders)
    return f"Hand in {files}. {'They were' if holders[1:] else 'It was'} not found."
