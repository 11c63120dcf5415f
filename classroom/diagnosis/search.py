"""Trying small edits to a copy of the student's code, to find those that make it pass.

The budget is in steps and never by the clock, so a busy machine finds just what an idle one does.
"""

import ast
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import CaseId
from classroom.checking.failures import Accident, FallsShort, NotYet
from classroom.checking.runner import Run, Trial
from classroom.code.definitions import EVERY_STEP, Change, calling
from classroom.diagnosis import bugs, expression_edits, move_edits, statement_edits, value_edits
from classroom.diagnosis.bugs import Sign
from classroom.diagnosis.edit import Edit, EditRule, repeated
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observed

# A step is one turn of a student's loop. Other work is charged by how many steps it is worth.
BUDGET = 500_000
FOR_A_RUN, FOR_A_CALL, FOR_A_NODE = 400, 10, 4
FREE_TO_COPY = 2000  # values


def repairs(failure: Failure, observations: Sequence[Observed]) -> list[Edit]:
    """The likeliest edits that pass."""
    search = Search(failure)
    rules = [expression_edits.ideas, value_edits.ideas, *failure.course.edits]
    singles = [list(_edits(observed, rules)) for observed in observations]
    several = list(chain(*map(repeated, singles)))
    pairs, more = ([e for e in several if (len(e.rewrites) > 2) == many] for many in (False, True))
    candidates = [list(chain(*singles)), pairs, more]
    open_ended = isinstance(failure.why, FallsShort)
    # With a known mistake to name, a loose guess at its line would add little but risk.
    loosest = Sign.PLAIN if open_ended else Sign.TYPICAL if failure.why.mistakes else Sign.LOOSE
    for sign in list(Sign)[: loosest + 1]:
        for edits in candidates:
            likely = [edit for edit in edits if edit.bug.sign == sign and _can_matter(edit)]
            if found := [] if open_ended else search.passing(likely):
                return found
        for edit in chain(*candidates) if sign == Sign.PLAIN and failure.cases else ():
            if edit.bug.sign == sign and _can_matter(edit) and search.mends_the_case(edit):
                return [edit]
    return []


def _edits(observed: Observed, rules: Sequence[EditRule]) -> Iterator[Edit]:
    for node in observed.expressions:
        old = ast.unparse(node)
        ideas = chain(*(rule(node, observed) for rule in rules))
        for bug, new, *it in dict.fromkeys(ideas):
            if new != old:
                yield Edit(bug, observed, ((node, new),), (node,), it[0] if it else old)
        if isinstance(node, ast.Dict):
            for a, b in combinations(node.values, 2):
                if {ast.unparse(a), ast.unparse(b)} == {observed.expected, observed.actual}:
                    swap = (a, ast.unparse(b)), (b, ast.unparse(a))
                    yield Edit(bugs.ARGUMENT_ORDER, observed, swap, (a, b))
    for statement in observed.statements:
        yield from statement_edits.edits(statement, observed)
        yield from move_edits.edits(statement, observed)


def _can_matter(edit: Edit) -> bool:
    node, new = edit.rewrites[0]
    moved = len(edit.rewrites) > 1 or edit.bug in (bugs.TEST_ORDER, bugs.STEP_ORDER)
    return (moved and not isinstance(new, str)) or edit.observed.has_run(node)


def _watching(edit: Edit) -> Iterator[Change]:
    for node, _ in edit.rewrites if edit.bug in (bugs.COMPARISON, bugs.INVERTED) else ():
        for each in (node, edit.observed.parent[node]):
            if isinstance(each, ast.Compare):
                holder, key = edit.observed.slot[each]
                yield holder, key, calling("__seen__", each, holder[key])


class Search:
    def __init__(self, failure: Failure) -> None:
        self.failure = failure
        self.left = BUDGET
        self.outcomes: set[bool] = set()  # of the comparison that was edited, in the latest run
        # Cases that have failed are tried first.
        self.hardest = [*filter(None, [failure.first.attempt.case_id])]

    def _note(self, outcome: object) -> object:
        self.outcomes.add(bool(outcome))
        return outcome

    def passing(self, edits: Sequence[Edit]) -> list[Edit]:
        found: list[Edit] = []
        for edit in edits:
            known = any((edit.bug, edit.lines) == (each.bug, each.lines) for each in found)
            if not known and self._passes(edit):
                found.append(edit)
        return found

    def mends_the_case(self, edit: Edit) -> bool:
        run = self._run(edit, self.failure.cases)
        return run is not None and run.passed

    def _passes(self, edit: Edit) -> bool:
        run = self._run(edit, self.hardest)
        if run and run.passed and (run := self._run(edit, None)) and not run.passed:
            self.hardest += filter(None, [run.attempt.case_id])
        # An edit that turns a comparison into a constant has only switched some code off.
        return bool(run and run.passed) and len(self.outcomes) != 1

    def _run(self, edit: Edit, only: Sequence[CaseId] | None) -> Run | None:
        if self.left <= 0:
            return None
        definition, cost = edit.observed.definition, self.failure.exercise.step_cost
        self.left -= FOR_A_RUN + FOR_A_NODE * len(edit.observed.parent)
        try:
            self.outcomes.clear()
            code = definition.compiled(chain(edit.changes(), _watching(edit)), EVERY_STEP)
        except (SyntaxError, ValueError):  # such as a `break` with no loop
            return None

        def limit(attempt: Attempt) -> None:
            attempt.limits.most_steps_in_all = BUDGET // cost

        names = {"__seen__": self._note}
        run = self.failure.run(Trial(only, {definition: code}, True, names=names, before=limit))
        used, copied = run.attempt.limits, max(run.attempt.copy.size - FREE_TO_COPY, 0)
        self.left -= cost * used.steps + FOR_A_CALL * used.calls + copied
        if isinstance(run.result, NotYet) and run.result.accident == Accident.MEMORY:
            self.left -= BUDGET // 3
        return run
