"""What a lesson's cells call: check, hint, passed, practice and progress."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar

from IPython.display import display

from classroom import course_config, students_copy
from classroom.checking.verdict import MARKS, Status, Verdict
from classroom.code import syntax
from classroom.course import Course
from classroom.judging import judge
from classroom.lessons import Lesson
from classroom.quiz.asking import question_on
from classroom.text import BLUE, boxed, prose, short_name


class NotebookChecks:
    is_grading: ClassVar[bool] = False  # The grader runs the checks itself, so these do nothing.
    graded: ClassVar[dict[str, Verdict]] = {}  # It tells `passed` what it has found so far.

    def __init__(self, course: Course) -> None:
        self._course = course
        self._latest: dict[str, Verdict] = {}
        self._hints_given: Counter[str] = Counter()
        self._asked: dict[str, list[tuple[str, str, str]]] = {}

    @property
    def course(self) -> Course:
        """An instructor's own exercises and points come in a file beside the lessons."""
        return course_config.nearby(self._course, Path())

    def use_course(self, text: str) -> None:
        """An instructor's handout calls this, so that it works with no other file beside it."""
        if not self.is_grading:
            students_copy.unpack(text)

    def judge(self, exercise_id: str, namespace: dict[str, Any]) -> Verdict:
        """Check the answer in a namespace, such as globals(), and return the verdict unshown."""
        course = self.course
        return judge(
            course, exercise_id, course.notebook(namespace, history=namespace.get("_ih", ()))
        )

    def check(self, exercise_id: str) -> None:
        """Try the notebook's answer to an exercise, and show the verdict."""
        if self.is_grading:
            return
        self._latest.pop(self.course.exercise(exercise_id).id, None)
        try:
            verdict = self.judge(exercise_id, sys._getframe(1).f_globals)
        except KeyboardInterrupt:
            _say(f"{exercise_id}: stopped before the check had finished.")
        else:
            self._latest[exercise_id] = verdict
            _show(str(verdict), verdict._repr_html_())
        # nbgrader gives a cell its points unless it raises. For a student, a check never raises.
        if os.environ.get("NBGRADER_EXECUTION") and not self.passed(exercise_id):
            raise AssertionError(f"{exercise_id} has not passed.")

    def hint(self, exercise_id: str) -> None:
        """Show the next hint. After the last one, they start again."""
        if self.is_grading:
            return
        every = self.course.exercises  # A project's rubric shows its items with no prefix.
        ids = {short_name(id): id for id in every} | {id: id for id in every}
        exercise = self.course.exercise(ids.get(str(exercise_id), exercise_id))
        hints = exercise.hints or ["Read its docstring again."]
        number = self._hints_given[exercise_id] % len(hints)
        self._hints_given[exercise_id] += 1
        more = " (run this cell again for the next)" if number + 1 < len(hints) else ""
        _say(f"Hint {number + 1} of {len(hints)}{more}: {hints[number]}")

    def passed(self, exercise_id: str, *, unaided: bool = False) -> bool:
        """Whether the exercise passed when it was last checked.

        With `unaided`, it must also have needed no stand-in for a helper, and so be safe to run.
        """
        if self.is_grading:
            verdict = self.graded.get(exercise_id)
        else:
            verdict = self._latest.get(self.course.exercise(exercise_id).id)
        if not verdict:
            return False
        return verdict.status == Status.PASSED and not (unaided and verdict.stand_ins)

    def practice(self, exercise_id: str) -> None:
        """Ask a quiz question about the notebook's own passing answer. Each call has a new one."""
        if self.is_grading:
            return
        course, names = self.course, sys._getframe(1).f_globals
        exercise, work = course.exercise(exercise_id), course.notebook(names)
        if not exercise.quiz:
            ids = course.lessons()[exercise.lesson].points
            others = " or ".join(f"`{id}`" for id in ids if course.exercise(id).quiz)
            return _say(f"There are no questions on `{exercise_id}`. Try {others or 'another'}.")
        verdict = judge(course, exercise_id, work, explain=False)
        if verdict.status != Status.PASSED or verdict.stand_ins:
            return _say(
                f"There will be a question here once your `{exercise_id}` passes its check."
            )
        asked = self._asked.setdefault(exercise_id, [])
        kinds = ["bug", "trace"] if asked and asked[-1][0] == "trace" else ["trace", "bug"]
        made = (question_on(course, work, exercise, kind, Random()) for kind in kinds * 3)
        for question in filter(None, made):
            if (gist := (question.kind, question.call, question.code)) not in asked[-20:]:
                from classroom.quiz.practising import Practice  # Widgets are slow to load.

                asked.append(gist)
                display(Practice(question))
                return
        _say(f"No new question could be made from your `{exercise_id}`. Try another exercise.")

    def progress(self, lesson: str | int) -> None:
        """Show how each of a lesson's exercises stood when it was last checked."""
        if self.is_grading:
            return
        found = _as_handed_out(self.course, str(lesson), sys._getframe(1).f_globals.get("_ih", ()))
        latest = self._latest
        marks = {id: latest[id].marks(most) for id, most in found.points.items() if id in latest}
        required = [id for id in found.points if id not in found.bonus]
        heading = (
            f"Lesson {lesson}: {sum(map(self.passed, required))} of {len(required)} passed, "
            f"for {found.standing(marks, ' points')}, when last checked"
        )
        lines = []
        for id, points in found.points.items():
            status = latest[id].status if id in latest else None
            name = f"{id} ({points:g}{', bonus' if id in found.bonus else ''})"
            so_far = f", but {marks[id]:g} so far" if marks.get(id) and not self.passed(id) else ""
            mark = MARKS[status or Status.NOT_ATTEMPTED]
            lines.append(f"{mark} {name}: {status or 'not checked'}{so_far}")
        _show("\n".join([heading, *lines]), boxed("<br>".join([f"<b>{heading}</b>", *lines]), BLUE))


def _as_handed_out(course: Course, lesson: str, history: Sequence[str]) -> Lesson:
    """A kernel cannot read its notebook's format, but the cells that it has run show it."""
    every = [each for each in course.versions if each.points and not each.program]
    if not (candidates := [each for each in every if each.id == lesson]):
        today = course.lessons(course.newest_format)
        known = ", ".join(id for id, each in today.items() if each in every)
        raise ValueError(f"There is no lesson {lesson!r} with exercises. Choose from {known}.")
    run = {syntax.key(node) for cell in history for node in syntax.parse(cell)[0].body}
    return max(candidates, key=lambda each: len(run & each.given_keys))


def _say(text: str) -> None:
    _show(text, boxed(prose(text), BLUE))


def _show(text: str, html: str) -> None:
    display({"text/plain": text, "text/html": html}, raw=True)
