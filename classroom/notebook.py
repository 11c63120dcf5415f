"""The functions that a lesson calls: check, hint, passed and progress."""

import ast
import os
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from IPython.display import display

from classroom import course_config
from classroom.checking.exercise import Exercise, find
from classroom.checking.showing import MARKS, boxed, prose
from classroom.checking.verdict import Status, Verdict
from classroom.code import syntax
from classroom.handout import handout
from classroom.judging import judge
from classroom.lessons import Lesson, newest_format

BLUE = "#0072b2"
_latest: dict[str, Verdict] = {}
_hints_given: Counter[str] = Counter()


def check(exercise_id: str) -> None:
    """Try the notebook's answer to an exercise, and show the verdict."""
    _latest.pop(_find(exercise_id).id, None)
    try:
        verdict = _latest[exercise_id] = judge(exercise_id, sys._getframe(1).f_globals)
    except KeyboardInterrupt:
        text = f"{exercise_id}: stopped before the check had finished."
        _show(text, boxed(prose(text), BLUE))
    else:
        _show(str(verdict), verdict._repr_html_())
    # nbgrader gives a cell its points unless it raises. For a student, a check never raises.
    if os.environ.get("NBGRADER_EXECUTION") and not passed(exercise_id):
        raise AssertionError(f"{exercise_id} has not passed.")


def hint(exercise_id: str) -> None:
    """Show the next hint. After the last one, they start again."""
    hints = _find(exercise_id).hints
    number = _hints_given[exercise_id] % len(hints)
    _hints_given[exercise_id] += 1
    more = " (run this cell again for the next)" if number + 1 < len(hints) else ""
    text = f"Hint {number + 1} of {len(hints)}{more}: {hints[number]}"
    _show(text, boxed(prose(text), BLUE))


def passed(exercise_id: str, *, unaided: bool = False) -> bool:
    """Whether the exercise passed when it was last checked.

    With `unaided`, it must also have needed no stand-in for a wrong helper, and so be safe to run.
    """
    verdict = _latest.get(_find(exercise_id).id)
    return bool(verdict and verdict.status == Status.PASSED and not (unaided and verdict.stand_ins))


def progress(lesson: str | int) -> None:
    """Show how each of a lesson's exercises stood when it was last checked."""
    found = _as_handed_out(str(lesson), sys._getframe(1).f_globals.get("_ih", ()))
    marks = {id: _latest[id].marks(most) for id, most in found.points.items() if id in _latest}
    required = [id for id in found.points if id not in found.bonus]
    heading = (
        f"Lesson {lesson}: {sum(map(passed, required))} of {len(required)} passed, "
        f"for {found.standing(marks, ' points')}, when last checked"
    )
    lines = []
    for id, points in found.points.items():
        status = _latest[id].status if id in _latest else None
        name = f"{id} ({points:g}{', bonus' * (id in found.bonus)})"
        so_far = f", but {marks[id]:g} so far" if marks.get(id) and not passed(id) else ""
        mark = MARKS[status or Status.NOT_ATTEMPTED]
        lines.append(f"{mark} {name}: {status or 'not checked'}{so_far}")
    _show("\n".join([heading, *lines]), boxed("<br>".join([f"<b>{heading}</b>", *lines]), BLUE))


def _as_handed_out(lesson: str, history: Sequence[str]) -> Lesson:
    """A kernel cannot read its notebook's format, but the cells that it has run show it."""
    every = [
        each for each in course_config.nearby(Path()).versions() if each.points and not each.program
    ]
    if not (candidates := [each for each in every if each.id == lesson]):
        known = sorted({each.id for each in every if each.format == newest_format()})
        raise ValueError(
            f"There is no lesson {lesson!r} with exercises. Choose from {', '.join(known)}."
        )
    run = {ast.dump(node) for cell in history for node in syntax.parse(cell)[0].body}
    return max(candidates, key=lambda each: len(run & handout(each).given))


def _find(exercise_id: str) -> Exercise:
    course_config.nearby(Path())  # An instructor's own exercises come in a file beside the lessons.
    return find(exercise_id)


def _show(text: str, html: str) -> None:
    display({"text/plain": text, "text/html": html}, raw=True)
