"""From a student's answer to a verdict. This is the one place where a verdict is put together."""

import ast
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import Check, Exercise
from classroom.checking.failures import Accident, NotYet, StillRunning
from classroom.checking.follow_through import (
    Mend,
    helpers_of,
    respelling,
    with_a_mend,
    with_right_helpers,
)
from classroom.checking.readiness import class_meant, is_blank, not_attempted, unready
from classroom.checking.runner import Run, Runner, Trial, runner_for
from classroom.checking.verdict import Place, Status, Verdict
from classroom.code import syntax
from classroom.code.definitions import Definition, line_of
from classroom.code.program import Program
from classroom.code.student_code import StudentCode
from classroom.course import Course
from classroom.diagnosis import errors
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.finding import Finding, diagnose
from classroom.lessons import Lesson
from classroom.text import short_name

STRICT = "CLASSROOM_STRICT"  # The tests set this, so that a crash in diagnosis is not hidden.


def judge(
    course: Course, id: str, work: StudentCode, explain: bool = True, lesson: Lesson | None = None
) -> Verdict:
    """Without `explain`, a failure is only a status and a share, which is much quicker."""
    exercise = course.exercise(id)
    lesson = lesson or course.lessons()[exercise.lesson]
    others = _beside(course, exercise, lesson, work)
    if verdict := unready(exercise, work, [each.name for each in others]):
        return verdict
    with runner_for(exercise, work) as runner:
        run, helpers = runner.run(exercise), list[Exercise]()
        if isinstance(run.result, StillRunning):
            return Verdict(id, Status.NOT_YET, str(run.result), accident=Accident.ENDLESS)
        if run.passed:
            work.has_passed.add(id)
        elif mended := with_a_mend(runner, exercise, []):
            return _passed(exercise, *mended)
        else:
            run, helpers = with_right_helpers(runner, exercise, [exercise, *others], run)
        if run.passed:
            return _passed(exercise, run, _about(helpers), [each.id for each in helpers])
        if helpers and (mended := with_a_mend(runner, exercise, helpers)):
            return _passed(exercise, *mended)
        share, about_share, counting = _part_marks(runner, exercise, run)
        if explain:
            run = _explained(runner, exercise, helpers, run)
        for each in (run, counting):
            if each.is_broken:
                return _broken(exercise, each)
        if not explain:
            return Verdict(id, Status.NOT_YET, "", share=share)
        own = _written_for(exercise, others, lesson, runner)
        callable_helpers = helpers_of(runner, exercise, others)
        failure = Failure(course, lesson, runner, exercise, helpers, callable_helpers, own, run)
        return _failed(failure, share, about_share)


def judge_program(
    course: Course, program: Program, project: Lesson, judge: Callable[[str, StudentCode], Verdict]
) -> Iterator[Verdict]:
    """Each item of the rubric in turn. Call this while the program is loaded."""
    work, has_earned = replace(program.work, mends=[]), False
    for item in project.points:
        exercise = course.exercise(item)
        verdict = judge(item, work) if exercise.checks else _compiles(item, program, has_earned)
        if like := class_meant(exercise.name, work):  # A wrong name costs only its first item.
            work.names[exercise.name] = work.names[like]
        has_earned |= verdict.status == Status.PASSED
        yield verdict


def _beside(
    course: Course, exercise: Exercise, lesson: Lesson, work: StudentCode
) -> list[Exercise]:
    """The lesson's other exercises, and any from before it was split that are answered here."""
    found = [each for each in map(course.exercise, lesson.exercises) if each.checks]
    for other in map(course.exercise, lesson.from_before_split):
        answer = work.find(other.name)
        if work.owns_class(answer) or work.owns_function(answer):
            found.append(other)
    return [each for each in found if each.id != exercise.id]


def _explained(runner: Runner, exercise: Exercise, helpers: Sequence[Exercise], run: Run) -> Run:
    """The same failure, with whatever more its own check can find out about it."""
    case = run.attempt.case_id
    if not (case and case.check.explain) or not isinstance(run.result, NotYet) or run.accident:
        return run
    again = runner.run(exercise, helpers, explain=True)
    return run if again.passed else again


def _part_marks(runner: Runner, exercise: Exercise, failure: Run) -> tuple[float, str, Run]:
    """Counting them runs the student's code too, so it is done as a check."""
    count, found = exercise.part_marks, (0.0, "")
    if not count or failure.accident:
        return *found, failure

    def note(attempt: Attempt) -> None:
        nonlocal found
        found = count(attempt)

    run = runner.run(replace(exercise, checks=[Check(note)]))
    return *found, run


def _passed(exercise: Exercise, run: Run, about: str, stand_ins: Sequence[str]) -> Verdict:
    noisy = run.attempt.output.in_all > 50_000
    remark = "Your code also printed a lot, which the check has hidden." if noisy else ""
    return Verdict(
        exercise.id,
        Status.PASSED,
        str(run.result),
        remark=about or run.attempt.remark or remark,
        stand_ins=tuple(stand_ins),
    )


def _broken(exercise: Exercise, run: Run) -> Verdict:
    assert isinstance(run.result, BaseException)
    return Verdict(
        exercise.id,
        Status.BROKEN,
        f"The check itself went wrong ({errors.detail(run.result)}). That is the course's fault, "
        "and your answer may be right or wrong. Please show this to your instructor.",
        run.attempt.case,
    )


def _failed(failure: Failure, share: float, about_share: str) -> Verdict:
    exercise, work, why, site = failure.exercise, failure.runner.work, failure.why, failure.site
    is_stub = isinstance(failure.error, NotImplementedError)
    if is_stub and site and not share and is_blank(work.find(site.place.function)):
        return not_attempted(exercise, work, site.place.function)
    try:
        found = diagnose(failure)
    except Exception:  # A failure to explain must not cost the student the verdict itself.
        if os.environ.get(STRICT):
            raise
        found = Finding(why.cause)
    if work.mends is not None:
        for edit in found.edits[:4]:
            definition = edit.observed.definition
            code = definition.compiled(edit.changes(), (ast.While,))
            trial = Trial(code={definition: code}, counts_steps=False)
            work.mends.append(Mend(exercise.id, f"`{definition.name}`", trial, definition.function))
        work.mends.extend(respelling(exercise.id, failure.error))
    return Verdict(
        exercise.id,
        Status.NOT_YET,
        f"{why} {errors.describe(failure.error, site) if failure.error else ''}".strip(),
        failure.first.attempt.case,
        why.expected,
        why.actual,
        why.mistakes,
        " ".join(filter(None, [found.remark, _about(failure.wrong_helpers) or about_share])),
        causes=(found.cause,) if found.cause else (),
        lines=tuple(text for text, _ in found.lines),
        places=tuple(place for _, place in found.lines),
        steps=found.steps,
        stand_ins=tuple(each.id for each in failure.wrong_helpers),
        accident=Accident.EXIT if isinstance(failure.error, SystemExit) else why.accident,
        share=share,
        seen=found.seen,
    )


def _about(helpers: Sequence[Exercise]) -> str:
    if not helpers:
        return ""
    named = [each.parts if len(each.parts) <= 2 else [each.name] for each in helpers]
    parts = dict.fromkeys(f"`{part}`" for group in named for part in group)
    ids = " and ".join(f"`{short_name(each.id)}`" for each in helpers)
    verb = "do" if helpers[1:] else "does"
    return (
        f"The check used a correct {' and '.join(parts)} instead of yours, so that a mistake "
        f"there costs nothing here. Go back to {ids}, which {verb} not work yet."
    )


def _written_for(
    exercise: Exercise, others: Sequence[Exercise], lesson: Lesson, runner: Runner
) -> list[Definition]:
    """The code that can be to blame: not other exercises' answers, and not the lesson's own."""
    elsewhere = {part for each in others if not each.shared for part in each.parts}
    elsewhere -= set(exercise.parts)
    return [
        each
        for each in runner.definitions
        if each.name not in elsewhere and syntax.key(each.node) not in lesson.ever_given_keys
    ]


def _compiles(item: str, program: Program, has_earned: bool) -> Verdict:
    for error in program.syntax_errors:
        file, number = str(error.filename), error.lineno or 1
        return Verdict(
            item,
            Status.NOT_YET,
            "The program has a syntax error, so it cannot start.",
            causes=(f"Python cannot read this line: {error.msg}.",),
            lines=(line_of(file, number).strip(),),
            places=(Place(number, "", program.work.file_name(file)),),
        )
    if not has_earned:
        return Verdict(item, Status.NOT_ATTEMPTED, "This point comes once any other item passes.")
    return Verdict(item, Status.PASSED, "Python can read the whole program.")
