"""The functions that a lesson calls: check, hint, passed and progress."""

import os
import sys
from collections import Counter
from dataclasses import replace
from typing import Any

from IPython.display import display

from pokerlib.exercises.clues import names_used
from pokerlib.exercises.exercise import EXERCISES, Exercise
from pokerlib.exercises.judging import find, judge
from pokerlib.exercises.verdict import MARKS, Status, boxed, prose

_latest: dict[str, Status] = {}
_hints_given: Counter[str] = Counter()


def check(exercise_id: str) -> None:
    """Try the notebook's answer to an exercise, and show the verdict."""
    namespace = sys._getframe(1).f_globals
    verdict = judge(exercise_id, namespace)
    if verdict.status == Status.NOT_YET and (earlier := _unmended(find(exercise_id), namespace)):
        advice = f"Your code relies on `{earlier.id}`, which has not passed yet. Start there."
        verdict = replace(verdict, remark=f"{verdict.remark} {advice}".strip())
    _latest[exercise_id] = verdict.status
    _show(str(verdict), verdict._repr_html_())
    # nbgrader gives a cell its points unless it raises. For a student, a check never raises.
    if os.environ.get("NBGRADER_EXECUTION") and verdict.status != Status.PASSED:
        raise AssertionError(f"{exercise_id}: {verdict.status}")


def _unmended(exercise: Exercise, namespace: dict[str, Any]) -> Exercise | None:
    """Another exercise that this answer relies on, and that may be the real cause."""
    used = set(names_used(namespace[exercise.name], namespace)) - {exercise.name}
    others = [each for each in EXERCISES.values() if each.lesson == exercise.lesson]
    return next((each for each in others if each.name in used and not passed(each.id)), None)


def hint(exercise_id: str) -> None:
    """Show the next hint. After the last one, they start again."""
    hints = find(exercise_id).hints
    number = _hints_given[exercise_id] % len(hints)
    _hints_given[exercise_id] += 1
    more = " (run this cell again for the next)" if number + 1 < len(hints) else ""
    text = f"Hint {number + 1} of {len(hints)}{more}: {hints[number]}"
    _show(text, boxed(prose(text), "#0072b2"))


def passed(exercise_id: str) -> bool:
    """Whether the exercise passed when it was last checked."""
    return _latest.get(find(exercise_id).id) == Status.PASSED


def progress(lesson: str | int) -> None:
    """Show how each of a lesson's exercises stood when it was last checked."""
    exercises = [each for each in EXERCISES.values() if each.lesson == str(lesson)]
    if not exercises:
        lessons = ", ".join(sorted({each.lesson for each in EXERCISES.values()}))
        raise ValueError(f"There is no lesson {lesson!r} with exercises. Choose from {lessons}.")
    required = [each for each in exercises if not each.bonus]
    done = sum(passed(each.id) for each in required)
    heading = f"Lesson {lesson}: {done} of {len(required)} passed, when last checked"
    lines = []
    for each in exercises:
        status = _latest.get(each.id)
        name = f"{each.id} (bonus)" if each.bonus else each.id
        lines.append(f"{MARKS[status or Status.NOT_ATTEMPTED]} {name}: {status or 'not checked'}")
    _show(
        "\n".join([heading, *lines]), boxed("<br>".join([f"<b>{heading}</b>", *lines]), "#0072b2")
    )


def _show(text: str, html: str) -> None:
    display({"text/plain": text, "text/html": html}, raw=True)
