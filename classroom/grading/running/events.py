"""A worker's side of the conversation: what it is about to risk, and what it has found."""

import json
from collections.abc import Callable
from typing import Any, TextIO

from classroom.checking.exercise import Exercise
from classroom.checking.verdict import Status, Verdict, as_json
from classroom.code import running
from classroom.code.copying import Copy
from classroom.code.definitions import definitions_in, line_of
from classroom.code.student_code import StudentCode
from classroom.course import Course
from classroom.judging import judge
from classroom.lessons import Lesson
from classroom.quiz.choosing import offered

CHECK_SECONDS = 900  # by the clock. A check stops a slow answer itself, long before this.
LONGEST_LISTING = 150


class Events:
    def __init__(self, file: TextIO, skip: dict[str, str]) -> None:
        self.file, self.skip = file, skip
        self.passed: list[str] = []  # with no stand-in

    def tell(self, *event: object) -> None:
        self.file.write(json.dumps(event) + "\n")

    def guarded(
        self, step: str, job: Callable[[], object], seconds: float, owns: Callable[[str], bool]
    ) -> running.Trouble | None:
        if step in self.skip:
            return running.Trouble(f"{self.skip[step]}, and was left out")
        self.tell("step", step, 2 * seconds + 15)
        trouble = running.guarded(step, job, seconds, owns)
        self.tell("step", "", CHECK_SECONDS)
        return trouble

    def judge(
        self,
        course: Course,
        lesson: Lesson,
        exercise: str,
        work: StudentCode,
        explain: bool = True,
        version: object = "",
    ) -> Verdict:
        step = f"{exercise}:{version}"
        if step in self.skip:
            self.tell("note", f"The answer to {exercise} {self.skip[step]}.")
            return Verdict(exercise, Status.NOT_YET, f"Your code {self.skip[step]}.")
        self.tell("step", step, CHECK_SECONDS)
        verdict = judge(course, exercise, work, explain, lesson)
        self.tell("step", "", CHECK_SECONDS)
        return verdict

    def verdict(self, course: Course, verdict: Verdict, work: StudentCode) -> None:
        if verdict.status == Status.PASSED and not verdict.stand_ins:
            self.passed.append(verdict.exercise)
        listing = _listing(course.exercise(verdict.exercise), verdict, work)
        self.tell("verdict", verdict.to_json(), listing[:LONGEST_LISTING])

    def questions(self, course: Course, work: StudentCode, quiz: dict[str, Any] | None) -> None:
        """On the exercises that the quiz names, of those that have passed."""
        if quiz and "quiz" not in self.skip:
            self.tell("step", "quiz", CHECK_SECONDS)
            ids = set(self.passed) & set(quiz["exercises"])
            for question in offered(course, work, ids, quiz["seed"]):
                self.tell("question", as_json(vars(question) | {"steps": ()}))


def _listing(exercise: Exercise, verdict: Verdict, work: StudentCode) -> list[tuple[int, str]]:
    """The numbered lines of the answer, and of any helper that is blamed."""
    if verdict.status == Status.NOT_ATTEMPTED or not exercise.checks:
        return [(place.number, line) for place, line in zip(verdict.places, verdict.lines)]
    found = []
    for definition in definitions_in(Copy(work, [exercise.name, *exercise.needs])):
        numbers = range(definition.node.lineno, (definition.node.end_lineno or 0) + 1)
        lines = [(number, line_of(definition.file, number)) for number in numbers]
        is_answer = (
            definition.name in exercise.parts or definition.name.split(".")[0] in exercise.parts
        )
        if is_answer or any(verdict.blames(number, text) for number, text in lines):
            found += lines
    return found
