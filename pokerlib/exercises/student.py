"""The functions that a lesson calls: check, hint, passed and progress."""

import os
import sys
from collections import Counter

from IPython.display import display

from pokerlib.exercises.exercise import EXERCISES
from pokerlib.exercises.judging import find, judge
from pokerlib.exercises.verdict import MARKS, Status, boxed, prose

_latest: dict[str, Status] = {}
_hints_given: Counter[str] = Counter()


def check(exercise_id: str) -> None:
    """Try the notebook's answer to an exercise, and show the verdict."""
    verdict = judge(exercise_id, sys._getframe(1).f_globals)
    _latest[exercise_id] = verdict.status
    _show(str(verdict), verdict._repr_html_())
    # nbgrader gives a cell its points unless it raises. For a student, a check never raises.
    if os.environ.get("NBGRADER_EXECUTION") and verdict.status != Status.PASSED:
        raise AssertionError(f"{exercise_id}: {verdict.status}")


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
    heading = (
        f"Lesson {lesson}: {sum(passed(each.id) for each in required)} of {len(required)} passed"
    )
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
