"""From a student's answer to a verdict."""

import dis
import inspect
import sysconfig
import traceback
from pathlib import Path
from typing import Any

from pokerlib.exercises import checks  # noqa: F401  (importing them fills EXERCISES)
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.exercise import EXERCISES, Exercise
from pokerlib.exercises.guard import run_guarded
from pokerlib.exercises.verdict import NotYet, Status, Verdict, shortened

NOT_THE_STUDENTS = (
    str(Path(__file__).parent.parent),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    "<frozen",
    "<string>",
)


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
    if _is_empty(answer):
        return Verdict(exercise_id, Status.NOT_ATTEMPTED, f"`{name}` has no code in it yet.")

    attempt = Attempt(answer, exercise.off_limits)
    outcome = run_guarded(exercise.test, attempt, namespace, exercise.seconds)
    if isinstance(outcome, str):
        noisy = attempt.printed_in_all > 50_000
        remark = "Your code also printed a lot, which the check has hidden." if noisy else ""
        return Verdict(exercise_id, Status.PASSED, outcome, remark=remark)
    line = _students_line(outcome)
    if isinstance(outcome, NotImplementedError) and line:
        message = f"In `{line.name}`, replace `raise NotImplementedError()` with your code."
        return Verdict(exercise_id, Status.NOT_ATTEMPTED, message)
    why = outcome if isinstance(outcome, NotYet) else NotYet(describe(outcome))
    return Verdict(
        exercise_id,
        Status.NOT_YET,
        str(why),
        attempt.case,
        why.expected,
        why.actual,
        why.mistakes,
        why.remark or (describe(why.__cause__) if why.__cause__ else ""),
    )


def describe(error: BaseException) -> str:
    """An error in plain words, with the student's own line."""
    line = _students_line(error)
    where = f" It happened in `{line.name}`, at line {line.lineno}: `{line.line}`" if line else ""
    if isinstance(error, SystemExit):
        return f"Your code calls `exit()`, which ends the whole program. Use `return`.{where}"
    detail = shortened(f"{type(error).__name__}: {error}".rstrip(":. "))
    if line:
        return f"Your code raised {detail}.{where}"
    return f"The check could not use what your code gave it ({detail})."


def _students_line(error: BaseException) -> traceback.FrameSummary | None:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(NOT_THE_STUDENTS)]
    return own[-1] if own else None


def _is_empty(answer: object) -> bool:
    """Whether this is a function with nothing but a docstring, `pass` or `...` in it."""
    return inspect.isfunction(answer) and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or step.argrepr == "None"
        for step in dis.get_instructions(answer)
    )
