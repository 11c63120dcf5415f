"""From a student's answer to a verdict. This is the one place where a verdict is put together."""

import ast
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pokerlib.lessons.checks.every  # noqa: F401

from classroom.checking.attempt import Attempt, NotYet, StillRunning
from classroom.checking.exercise import Exercise, find
from classroom.checking.follow_through import helpers_of, with_a_mend, with_right_helpers
from classroom.checking.readiness import is_blank, not_attempted, unready
from classroom.checking.runner import Run, Runner, runner_for
from classroom.checking.verdict import Accident, Status, Verdict
from classroom.code.definitions import Definition
from classroom.code.student_code import StudentCode
from classroom.diagnosis import Failure, Finding, diagnose, errors
from classroom.handout import handout
from classroom.lessons import Lesson, versions


def judge(exercise_id: str, namespace: dict[str, Any]) -> Verdict:
    """Check the answer in a namespace, such as globals(), and return the verdict unshown."""
    return judge_work(exercise_id, StudentCode(namespace, history=namespace.get("_ih", ())))


def judge_work(
    exercise_id: str, work: StudentCode, explain: bool = True, lesson: Lesson | None = None
) -> Verdict:
    """Without `explain`, a failure is only a status and a share, which is much quicker."""
    exercise = find(exercise_id)
    others = _beside(exercise, lesson or exercise.home, work)
    if verdict := unready(exercise, work, [each.name for each in others]):
        return verdict
    with runner_for(exercise, work) as runner:
        # In a program, most failures come from an earlier item, and will need no explanation.
        hurried = not explain or work.mends is not None
        run, helpers = runner.run(exercise, hurried=hurried), list[Exercise]()
        if isinstance(run.result, StillRunning):
            return Verdict(exercise_id, Status.NOT_YET, str(run.result), accident=Accident.ENDLESS)
        if run.passed:
            work.has_passed.add(exercise_id)
        else:
            run, helpers = with_right_helpers(runner, exercise, [exercise, *others], run)
        if run.passed:
            return _passed(exercise, run, _about(helpers), [each.id for each in helpers])
        if mended := with_a_mend(runner, exercise, helpers):
            remark = f"This keeps its marks, and will work once you mend the slip in `{mended[1]}`."
            return _passed(exercise, mended[0], remark, [mended[1]])
        share, why = _part_marks(runner, exercise, run)
        if not explain:
            return Verdict(exercise_id, Status.NOT_YET, "", share=share)
        if run.attempt.hurried and not (whole := runner.run(exercise, helpers)).passed:
            run = whole
        return _failed(runner, exercise, others, run, helpers, share, why)


def _family_of(exercise: Exercise) -> list[Lesson]:
    family = exercise.home.family
    return [each for each in versions() if each.family == family]


def _beside(exercise: Exercise, lesson: Lesson, work: StudentCode) -> list[Exercise]:
    """The lesson's other exercises, and any from before it was split that are answered here."""
    ids = [id for id in lesson.points if id != exercise.id and not id.endswith(".compiles")]
    found = {id: find(id) for id in ids}
    for whole in [each for each in _family_of(exercise) if each.id == lesson.split_from]:
        for other in [find(id) for id in whole.points if id != exercise.id]:
            answer = work.find(other.name)
            if work.owns_class(answer) or work.owns_function(answer):
                found.setdefault(other.id, other)
    return list(found.values())


def _part_marks(runner: Runner, exercise: Exercise, failure: Run) -> tuple[float, str]:
    """They are counted on the bench, since that runs the student's code too."""
    count, found = exercise.part_marks, (0.0, "")
    if not count or (isinstance(failure.result, NotYet) and failure.result.accident):
        return found

    def test(attempt: Attempt) -> str:
        nonlocal found
        found = count(attempt)
        return ""

    runner.run(replace(exercise, test=test), hurried=True)
    return found


def _passed(exercise: Exercise, run: Run, about: str, stand_ins: Sequence[str]) -> Verdict:
    noisy = run.attempt.printed_in_all > 50_000
    remark = "Your code also printed a lot, which the check has hidden." if noisy else ""
    return Verdict(
        exercise.id,
        Status.PASSED,
        str(run.result),
        remark=about or run.attempt.remark or remark,
        stand_ins=tuple(stand_ins),
    )


def _failed(
    runner: Runner,
    exercise: Exercise,
    others: Sequence[Exercise],
    run: Run,
    helpers: Sequence[Exercise],
    share: float,
    about_share: str,
) -> Verdict:
    work, own = runner.work, _written_for(exercise, others, runner)
    failure = Failure(runner, exercise, helpers, helpers_of(runner, exercise, others), own, run)
    why, error = failure.why, failure.error
    site = errors.site_of(error, work, own) if isinstance(error, NotImplementedError) else None
    if site and not share and is_blank(work.find(site.place.function)):
        return not_attempted(exercise, site.place.function)
    try:
        found = diagnose(failure)
    except Exception:  # A failure to explain must not cost the student the verdict itself.
        logging.getLogger(__name__).info("No diagnosis for %s", exercise.id, exc_info=True)
        found = Finding(why.cause, (), ())
    if work.mends is not None:
        for edit in found.edits[:4]:
            definition = edit.observed.definition
            work.mends.append(
                (exercise.id, definition, definition.compiled(edit.changes(), (ast.While,)))
            )
    return Verdict(
        exercise.id,
        Status.NOT_YET,
        f"{why} {errors.describe(error, work, own) if error else ''}".strip(),
        run.attempt.case,
        why.expected,
        why.actual,
        why.mistakes,
        _about(helpers) or about_share,
        causes=(found.cause,) if found.cause else (),
        lines=tuple(text for text, _ in found.lines),
        places=tuple(place for _, place in found.lines),
        steps=found.steps,
        stand_ins=tuple(each.id for each in helpers),
        accident=Accident.EXIT if isinstance(error, SystemExit) else why.accident,
        share=share,
    )


def _about(helpers: Sequence[Exercise]) -> str:
    if not helpers:
        return ""
    named = [each.parts if len(each.parts) <= 2 else [each.name] for each in helpers]
    parts = dict.fromkeys(f"`{part}`" for group in named for part in group)
    ids = " and ".join(f"`{each.id}`" for each in helpers)
    return (
        f"This was judged with a right {' and '.join(parts)} in place of yours, so that one slip "
        f"counts only once. Go back to {ids}, which {'do' if helpers[1:] else 'does'} not work yet."
    )


def _written_for(
    exercise: Exercise, others: Sequence[Exercise], runner: Runner
) -> list[Definition]:
    """The code that can be to blame: not other exercises' answers, and not the lesson's own."""
    elsewhere = {part for each in others if not each.shared for part in each.parts}
    elsewhere -= set(exercise.parts)
    given = {each for lesson in _family_of(exercise) for each in handout(lesson).given}
    return [
        p for p in runner.definitions if p.name not in elsewhere and ast.dump(p.node) not in given
    ]
