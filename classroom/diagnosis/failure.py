"""One failure, and the means to make it happen again."""

import ast
import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import CodeType

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import CaseId, Exercise
from classroom.checking.failures import Accident, NotYet
from classroom.checking.runner import Run, Runner, Trial
from classroom.code.definitions import EVERY_STEP, Change, Definition, changed
from classroom.course import Course
from classroom.diagnosis import errors
from classroom.lessons import Lesson


@dataclass
class Failure:
    course: Course
    lesson: Lesson
    runner: Runner
    exercise: Exercise
    wrong_helpers: Sequence[Exercise]
    helpers: Sequence[Exercise]  # all that it may call
    definitions: list[Definition]  # the code that can be to blame
    first: Run
    base: Mapping[Definition, CodeType] = field(default_factory=dict)  # an edit already made

    def __post_init__(self) -> None:
        result, attempt = self.first.result, self.first.attempt
        self.why = result if isinstance(result, NotYet) else NotYet("")
        raised = self.why.__cause__ if result is self.why else result
        self.error = raised if isinstance(raised, BaseException) else None
        work = self.runner.work
        self.site = errors.site_of(self.error, work, self.definitions) if self.error else None
        # The cases that show the failure. None stands for all of them.
        self.cases: list[CaseId] | None = [attempt.case_id] if attempt.case_id else None
        self.most_steps = self.exercise.steps if self.why.accident else attempt.limits.most_steps
        self.calls = range(0)  # the numbers of those that belong to the case as it is described
        if self.why.accident == Accident.MEMORY:
            self.most_steps = 20  # A list that doubles at every turn has not got far by then.

    def run(self, trial: Trial) -> Run:
        def prepare(attempt: Attempt) -> None:
            attempt.limits.most_steps = self.most_steps
            trial.before(attempt)

        # A helper that is wrong on some other case must not hide an edit that mends this answer.
        helpers = self.helpers if trial.is_edit else self.wrong_helpers
        plan = replace(trial, code={**self.base, **trial.code}, before=prepare)
        return self.runner.run(self.exercise, helpers, plan)

    def edited(self, definition: Definition, changes: Iterable[Change], run: Run) -> "Failure":
        """The failure that is left once these changes have been made."""
        with changed(changes):
            new = replace(definition, node=copy.deepcopy(definition.node))
        definitions = [new if each is definition else each for each in self.definitions]
        base = {new: new.compiled(counted=EVERY_STEP)}
        left = replace(self, definitions=definitions, first=run, base=base)
        left.most_steps = self.most_steps
        return left

    def repeat(self) -> Run | None:
        """The same failure again, from its case alone if that is enough."""
        is_slow = self.why.accident == Accident.SLOW
        if is_slow or not (self.definitions and self.cases) or self.cases[0].check.for_edits == 0:
            return None
        again = self.run(Trial(self.cases))
        if again.passed:
            self.cases = None
            again = self.run(Trial())
        if not again.is_like(self.first):
            return None
        self.calls = range(again.attempt.first_call, again.attempt.limits.calls + 1)
        if not self.why.accident:  # Roundabout code gets more room.
            used = again.attempt.limits
            self.most_steps = max(self.exercise.steps, 4 * (used.steps // max(used.calls, 1)))
        return again

    def is_on_the_case(self, attempt: Attempt) -> bool:
        """Whether the code is running for the case as shown, and not for the check's own ends."""
        return attempt.limits.calls in self.calls and (
            attempt.limits.is_calling or bool(self.error)
        )

    def answers(self) -> list[ast.FunctionDef]:
        """The functions that the exercise asks for."""
        nodes = [each.node for each in self.definitions if each.name in self.exercise.parts]
        return [node for node in nodes if isinstance(node, ast.FunctionDef)]
