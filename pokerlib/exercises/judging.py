"""From a student's answer to a verdict. This is the one place where a verdict is put together."""

import ast
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from pokerlib.exercises import checks  # noqa: F401  (importing it fills EXERCISES)
from pokerlib.exercises.attempt import StillRunning
from pokerlib.exercises.bench import Bench, Run, bench_for
from pokerlib.exercises.course import lesson_of
from pokerlib.exercises.diagnosis import Inquiry, diagnose, errors
from pokerlib.exercises.exercise import Exercise, find
from pokerlib.exercises.follow_through import helpers_of, with_right_helpers
from pokerlib.exercises.readiness import is_blank, not_attempted, unready
from pokerlib.exercises.source import Piece
from pokerlib.exercises.verdict import Accident, Status, Verdict
from pokerlib.exercises.work import Work
from pokerlib.lab import LESSONS


def judge(exercise_id: str, namespace: dict[str, Any]) -> Verdict:
    """Check the answer in a namespace, such as globals(), and return the verdict unshown."""
    return judge_work(exercise_id, Work(namespace, history=namespace.get("_ih", ())))


def judge_work(exercise_id: str, work: Work) -> Verdict:
    exercise = find(exercise_id)
    others = [find(each) for each in lesson_of(exercise_id).points if each != exercise_id]
    if verdict := unready(exercise, work, [each.name for each in others]):
        return verdict
    with bench_for(exercise, work) as bench:
        run, helpers = bench.run(exercise), list[Exercise]()
        if isinstance(run.result, StillRunning):
            return Verdict(exercise_id, Status.NOT_YET, str(run.result), accident=Accident.ENDLESS)
        if not run.passed:
            run, helpers = with_right_helpers(bench, exercise, [exercise, *others], run)
        if run.passed:
            return _passed(exercise, run, helpers)
        return _failed(bench, exercise, others, run, helpers)


def _passed(exercise: Exercise, run: Run, helpers: Sequence[Exercise]) -> Verdict:
    noisy = run.attempt.printed_in_all > 50_000
    remark = "Your code also printed a lot, which the check has hidden." if noisy else ""
    return Verdict(
        exercise.id,
        Status.PASSED,
        str(run.result),
        remark=_about(helpers) or run.attempt.remark or remark,
        stand_ins=tuple(each.id for each in helpers),
    )


def _failed(
    bench: Bench,
    exercise: Exercise,
    others: Sequence[Exercise],
    run: Run,
    helpers: Sequence[Exercise],
) -> Verdict:
    work, own = bench.work, _written_for(exercise, others, bench)
    inquiry = Inquiry(bench, exercise, helpers, helpers_of(bench, exercise, others), own, run)
    why, error = inquiry.why, inquiry.error
    site = errors.site_of(error, work, own) if isinstance(error, NotImplementedError) else None
    if site and is_blank(work.find(site.place.function)):
        return not_attempted(exercise, site.place.function)
    found = diagnose(inquiry)
    return Verdict(
        exercise.id,
        Status.NOT_YET,
        f"{why} {errors.describe(error, work, own) if error else ''}".strip(),
        run.attempt.case,
        why.expected,
        why.actual,
        why.mistakes,
        _about(helpers),
        causes=(found.cause,) if found.cause else (),
        lines=tuple(text for text, _ in found.lines),
        places=tuple(place for _, place in found.lines),
        steps=found.steps,
        stand_ins=tuple(each.id for each in helpers),
        accident=Accident.EXIT if isinstance(error, SystemExit) else why.accident,
    )


def _about(helpers: Sequence[Exercise]) -> str:
    if not helpers:
        return ""
    parts = dict.fromkeys(f"`{part}`" for each in helpers for part in each.parts)
    ids = " and ".join(f"`{each.id}`" for each in helpers)
    return (
        f"This was judged with a right {' and '.join(parts)} in place of yours, so that one slip "
        f"counts only once. Go back to {ids}, which {'do' if helpers[1:] else 'does'} not pass yet."
    )


def _written_for(exercise: Exercise, others: Sequence[Exercise], bench: Bench) -> list[Piece]:
    """The code that can be to blame: not other exercises' answers, and not the lesson's own."""
    elsewhere = {part for each in others for part in each.parts} - set(exercise.parts)
    given = _given_by(lesson_of(exercise.id).file)
    return [p for p in bench.pieces if p.name not in elsewhere and ast.dump(p.node) not in given]


@cache
def _given_by(lesson_file: str) -> set[str]:
    lesson = json.loads((LESSONS / "solutions" / f"{lesson_file}.ipynb").read_bytes())
    given = set()
    for cell in lesson["cells"]:
        if cell["cell_type"] == "code" and "nbgrader" not in cell["metadata"]:
            with suppress(SyntaxError):
                given |= {ast.dump(node) for node in ast.parse("".join(cell["source"])).body}
    return given
