"""One failure, and the means to make it happen again."""

import ast
from collections.abc import Callable, Mapping, Sequence
from types import CodeType

from classroom.checking.attempt import Attempt, NotYet, Spot
from classroom.checking.exercise import Exercise
from classroom.checking.runner import Run, Runner
from classroom.checking.verdict import Accident
from classroom.code.definitions import Definition


class Failure:
    def __init__(
        self,
        runner: Runner,
        exercise: Exercise,
        wrong_helpers: Sequence[Exercise],
        helpers: Sequence[Exercise],
        definitions: list[Definition],
        failure: Run,
    ) -> None:
        self.runner, self.exercise = runner, exercise
        self.wrong_helpers, self.helpers = wrong_helpers, helpers
        self.definitions = definitions  # the code that can be to blame
        self.first = failure
        self.why = failure.result if isinstance(failure.result, NotYet) else NotYet("")
        raised = failure.result.__cause__ if failure.result is self.why else failure.result
        self.error = raised if isinstance(raised, BaseException) else None
        self.focus: list[Spot] | None = [failure.attempt.spot]  # the cases that show the failure
        self.most_steps = exercise.steps if self.why.accident else failure.attempt.most_steps
        if self.why.accident == Accident.MEMORY:
            self.most_steps = 20  # A list that doubles at every turn has not got far by then.

    def run(
        self,
        focus: Sequence[Spot] | None,
        edited: Mapping[Definition, CodeType] | None = None,
        before: Callable[[Attempt], object] = lambda attempt: None,
        all_helpers_right: bool = False,
    ) -> Run:
        def prepare(attempt: Attempt) -> None:
            attempt.most_steps = self.most_steps
            before(attempt)

        return self.runner.run(
            self.exercise,
            self.helpers if all_helpers_right else self.wrong_helpers,
            hurried=True,
            focus=focus,
            edited=edited or {},
            before=prepare,
        )

    def repeat(self) -> Run | None:
        """The same failure again, from its case alone if that is enough."""
        again = self.run(self.focus)
        if not again.is_like(self.first) and self.is_past_the_case(again):
            self.focus = None
            again = self.run(None)
        if not again.is_like(self.first):
            return None
        if not self.why.accident:  # Roundabout code gets more room.
            usual = again.attempt.steps // max(again.attempt.calls, 1)
            self.most_steps = max(self.exercise.steps, 4 * usual)
        return again

    def is_past_the_case(self, run: Run) -> bool:
        return run.passed or run.attempt.spot.stage > self.first.attempt.spot.stage

    def answers(self) -> list[ast.FunctionDef]:
        """The functions that the exercise asks for."""
        nodes = [
            definition.node
            for definition in self.definitions
            if definition.name in self.exercise.parts
        ]
        return [node for node in nodes if isinstance(node, ast.FunctionDef)]
