"""From a student's answer to a verdict. This is the one place where a verdict is put together."""

import ast
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pokerlib.exercises import checks  # noqa: F401  (importing it fills EXERCISES)
from pokerlib.exercises.attempt import Attempt, NotYet, StillRunning
from pokerlib.exercises.bench import Bench, Run, bench_for
from pokerlib.exercises.course import Lesson, versions
from pokerlib.exercises.diagnosis import Finding, Inquiry, diagnose, errors
from pokerlib.exercises.exercise import Exercise, find
from pokerlib.exercises.follow_through import helpers_of, with_a_mend, with_right_helpers
from pokerlib.exercises.handout import handout
from pokerlib.exercises.readiness import is_blank, not_attempted, unready
from pokerlib.exercises.source import Piece
from pokerlib.exercises.verdict import Accident, Status, Verdict
from pokerlib.exercises.work import Work


def judge(exercise_id: str, namespace: dict[str, Any]) -> Verdict:
    """Check the answer in a namespace, such as globals(), and return the verdict unshown."""
    return judge_work(exercise_id, Work(namespace, history=namespace.get("_ih", ())))


def judge_work(
    exercise_id: str, work: Work, explain: bool = True, lesson: Lesson | None = None
) -> Verdict:
    """Without `explain`, a failure is only a status and a share, which is much quicker."""
    exercise = find(exercise_id)
    others = _beside(exercise, lesson or exercise.home, work)
    if verdict := unready(exercise, work, [each.name for each in others]):
        return verdict
    with bench_for(exercise, work) as bench:
        # In a program, most failures come from an earlier item, and will need no explanation.
        hurried = not explain or work.mends is not None
        run, helpers = bench.run(exercise, hurried=hurried), list[Exercise]()
        if isinstance(run.result, StillRunning):
            return Verdict(exercise_id, Status.NOT_YET, str(run.result), accident=Accident.ENDLESS)
        if run.passed:
            work.has_passed.add(exercise_id)
        else:
            run, helpers = with_right_helpers(bench, exercise, [exercise, *others], run)
        if run.passed:
            return _passed(exercise, run, _about(helpers), [each.id for each in helpers])
        if mended := with_a_mend(bench, exercise, helpers):
            remark = f"This keeps its marks, and will work once you mend the slip in `{mended[1]}`."
            return _passed(exercise, mended[0], remark, [mended[1]])
        share, why = _part_marks(bench, exercise, run)
        if not explain:
            return Verdict(exercise_id, Status.NOT_YET, "", share=share)
        if run.attempt.hurried and not (whole := bench.run(exercise, helpers)).passed:
            run = whole
        return _failed(bench, exercise, others, run, helpers, share, why)


def _family_of(exercise: Exercise) -> list[Lesson]:
    family = exercise.home.family
    return [each for each in versions() if each.family == family]


def _beside(exercise: Exercise, lesson: Lesson, work: Work) -> list[Exercise]:
    """The lesson's other exercises, and any from before it was split that are answered here."""
    ids = [id for id in lesson.points if id != exercise.id and not id.endswith(".compiles")]
    found = {id: find(id) for id in ids}
    for whole in [each for each in _family_of(exercise) if each.id == lesson.split_from]:
        for other in [find(id) for id in whole.points if id != exercise.id]:
            answer = work.find(other.name)
            if work.owns_class(answer) or work.owns_function(answer):
                found.setdefault(other.id, other)
    return list(found.values())


def _part_marks(bench: Bench, exercise: Exercise, failure: Run) -> tuple[float, str]:
    """They are counted on the bench, since that runs the student's code too."""
    count, found = exercise.part_marks, (0.0, "")
    if not count or (isinstance(failure.result, NotYet) and failure.result.accident):
        return found

    def test(attempt: Attempt) -> str:
        nonlocal found
        found = count(attempt)
        return ""

    bench.run(replace(exercise, test=test), hurried=True)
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
    bench: Bench,
    exercise: Exercise,
    others: Sequence[Exercise],
    run: Run,
    helpers: Sequence[Exercise],
    share: float,
    about_share: str,
) -> Verdict:
    work, own = bench.work, _written_for(exercise, others, bench)
    inquiry = Inquiry(bench, exercise, helpers, helpers_of(bench, exercise, others), own, run)
    why, error = inquiry.why, inquiry.error
    site = errors.site_of(error, work, own) if isinstance(error, NotImplementedError) else None
    if site and not share and is_blank(work.find(site.place.function)):
        return not_attempted(exercise, site.place.function)
    try:
        found = diagnose(inquiry)
    except Exception:  # A failure to explain must not cost the student the verdict itself.
        logging.getLogger(__name__).info("No diagnosis for %s", exercise.id, exc_info=True)
        found = Finding(why.cause, (), ())
    if work.mends is not None:
        for edit in found.edits[:4]:
            piece = edit.scene.piece
            work.mends.append((exercise.id, piece, piece.compiled(edit.changes(), (ast.While,))))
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


def _written_for(exercise: Exercise, others: Sequence[Exercise], bench: Bench) -> list[Piece]:
    """The code that can be to blame: not other exercises' answers, and not the lesson's own."""
    elsewhere = {part for each in others if not each.shared for part in each.parts}
    elsewhere -= set(exercise.parts)
    given = {each for lesson in _family_of(exercise) for each in handout(lesson).given}
    return [p for p in bench.pieces if p.name not in elsewhere and ast.dump(p.node) not in given]
