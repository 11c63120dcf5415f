"""From a student's answer to a verdict."""

from typing import Any

from pokerlib.exercises import checks, clues  # noqa: F401  (importing checks fills EXERCISES)
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.exercise import EXERCISES, Exercise
from pokerlib.exercises.guard import run_guarded
from pokerlib.exercises.slips import visible_slip
from pokerlib.exercises.verdict import NotYet, Status, Verdict, shortened


def find(exercise_id: str) -> Exercise:
    if not isinstance(exercise_id, str):
        raise TypeError('Give the name of the exercise in quotes, as in check("is_pair").')
    if exercise_id not in EXERCISES:
        raise ValueError(
            f"There is no exercise called {exercise_id!r}. Copy the name from its check."
        )
    return EXERCISES[exercise_id]


def judge(exercise_id: str, namespace: dict[str, Any]) -> Verdict:
    """Check the answer in a namespace, such as globals(), and return the verdict unshown."""
    exercise = find(exercise_id)
    name = exercise.name
    if name not in namespace:
        message = f"There is no `{name}` yet. Run its cell, and mend any error that the cell shows."
        return Verdict(exercise_id, Status.NOT_ATTEMPTED, message)
    answer = namespace[name]
    if not callable(answer):
        message = (
            f"`{name}` should be a function or class, but it is {shortened(repr(answer))}. "
            "If a variable has taken its name, rename that and run the exercise's cell again."
        )
        return Verdict(exercise_id, Status.NOT_YET, message)
    if clues.is_empty(answer):
        return Verdict(exercise_id, Status.NOT_ATTEMPTED, f"`{name}` has no code in it yet.")

    attempt = Attempt(answer, exercise.off_limits)
    outcome = run_guarded(exercise.test, attempt, namespace, exercise.seconds)
    if isinstance(outcome, str):
        noisy = attempt.printed_in_all > 50_000
        remark = "Your code also printed a lot, which the check has hidden." if noisy else ""
        return Verdict(exercise_id, Status.PASSED, outcome, remark=remark)
    if isinstance(outcome, NotImplementedError) and (found := clues.students_frame(outcome)):
        code = found[0].f_code
        left = f"`{code.co_qualname}` still has the line `raise NotImplementedError()`."
        if clues.has_several_lines(code):
            return Verdict(exercise_id, Status.NOT_YET, f"{left} Delete it, and keep your code.")
        return Verdict(exercise_id, Status.NOT_ATTEMPTED, f"{left} Replace it with your code.")
    why = outcome if isinstance(outcome, NotYet) else NotYet(clues.describe(outcome))
    remark = clues.describe(why.__cause__) if why.__cause__ else why.remark
    if not why.mistakes and not why.__cause__:
        slip = visible_slip(answer, namespace)
        remark = slip or remark or clues.stray_variable(answer, namespace)
    return Verdict(
        exercise_id,
        Status.NOT_YET,
        str(why),
        attempt.case,
        why.expected,
        why.actual,
        why.mistakes,
        remark,
    )
