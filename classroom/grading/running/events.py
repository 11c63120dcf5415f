"""A worker's side of the conversation: what it is about to risk, and what it has found."""

import ast
import json
from pathlib import Path
from typing import Any, TextIO

from classroom.checking.exercise import find
from classroom.checking.verdict import Status, Verdict
from classroom.code import definitions as source
from classroom.code import loading
from classroom.code.student_code import Reach, StudentCode
from classroom.judging import judge_work
from classroom.lessons import Lesson

CHECK_SECONDS = 900  # by the clock. A check stops a slow answer itself, long before this.
LONGEST_LISTING = 150


class Events:
    def __init__(self, events: TextIO, skip: dict[str, str]) -> None:
        self.events, self.skip = events, skip

    def tell(self, *event: object) -> None:
        self.events.write(json.dumps(event) + "\n")

    def run_statement(
        self, node: ast.stmt, file: str, names: dict[str, Any], seconds: float
    ) -> str:
        step = f"{Path(file).name}:{node.lineno}:{node.col_offset}"
        if step in self.skip:
            return f"{self.skip[step]}, and was left out"
        self.tell("step", step, 2 * seconds + 15)
        trouble = loading.run_statement(node, file, names, seconds)
        self.tell("step", "", CHECK_SECONDS)
        return trouble

    def judge(
        self,
        exercise: str,
        work: StudentCode,
        explain: bool = True,
        version: object = "",
        lesson: Lesson | None = None,
    ) -> Verdict:
        step = f"{exercise}:{version}"
        if step in self.skip:
            self.tell("note", f"The answer to {exercise} {self.skip[step]}.")
            return Verdict(exercise, Status.NOT_YET, f"Your code {self.skip[step]}.")
        self.tell("step", step, CHECK_SECONDS)
        verdict = judge_work(exercise, work, explain, lesson)
        self.tell("step", "", CHECK_SECONDS)
        return verdict

    def verdict(self, verdict: Verdict, work: StudentCode) -> None:
        self.tell("verdict", verdict.to_json(), _listing(verdict, work)[:LONGEST_LISTING])


def _listing(verdict: Verdict, work: StudentCode) -> list[tuple[int, str]]:
    """The numbered lines of the answer, and of any helper that is blamed."""
    if verdict.status == Status.NOT_ATTEMPTED or verdict.exercise.endswith(".compiles"):
        return [(place.number, line) for place, line in zip(verdict.places, verdict.lines)]
    exercise = find(verdict.exercise)
    found = []
    for definition in source.definitions(Reach(work, [exercise.name])):
        numbers = range(definition.node.lineno, (definition.node.end_lineno or 0) + 1)
        lines = [(number, source.line_of(definition.file, number)) for number in numbers]
        is_answer = (
            definition.name in exercise.parts or definition.name.split(".")[0] in exercise.parts
        )
        if is_answer or any(verdict.blames(number, text) for number, text in lines):
            found += lines
    return found
