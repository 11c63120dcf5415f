"""Trying small edits to a copy of the student's code, to find those that make it pass.

The budget is in steps and never by the clock, so a busy machine finds just what an idle one does.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from inspect import ismodule
from itertools import chain, combinations, islice, pairwise

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import CaseId
from classroom.checking.failures import Accident
from classroom.checking.runner import Run, Trial
from classroom.code.definitions import EVERY_STEP, Change, calling
from classroom.diagnosis import bugs, expression_edits, move_edits, statement_edits, value_edits
from classroom.diagnosis.bugs import Sign
from classroom.diagnosis.edit import Edit, EditRule, repeated
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observations, Observed

# A step is one turn of a student's loop. Other work is charged by how many steps it is worth.
BUDGET = 500_000
FOR_A_RUN, FOR_A_CALL, FOR_A_NODE = 400, 10, 4
FREE_TO_COPY = 2000  # values
MOVES = (bugs.TEST_ORDER, bugs.STEP_ORDER)


@dataclass
class Search:
    failure: Failure
    observations: Observations
    left: int = BUDGET
    tried: dict[Edit, Run] = field(default_factory=dict)  # each one's first failure
    hardest: list[CaseId] = field(default_factory=list)  # Cases that have failed are tried first.

    def __post_init__(self) -> None:
        self.outcomes: set[tuple[int, bool]] = set()  # of each test, in the latest run
        self.hardest = self.hardest or [*filter(None, [self.failure.first.attempt.case_id])]
        self.crude: list[Edit] = []  # These pass, but only by switching some code off.

    def repairs(self, loosest: Sign = Sign.LOOSE, most: int = 6) -> list[Edit]:
        """The likeliest edits that pass."""
        rules = [expression_edits.ideas, value_edits.ideas, *self.failure.course.edits]
        # The budget may run out, so begin with the code that ran last, nearest to the result.
        in_order = sorted(self.observations, key=lambda it: -max(it.ended.values(), default=0))
        singles = [list(_edits(observed, rules)) for observed in in_order]
        several = list(chain(*map(repeated, singles)))
        pairs, more = ([e for e in several if (len(e.rewrites) > 2) == it] for it in (False, True))
        for sign in list(Sign)[: loosest + 1]:
            for edits in (list(chain(*singles)), pairs, more):
                likely = (edit for edit in edits if edit.bug.sign == sign and _can_matter(edit))
                if found := list(islice(self._passing(likely), most)):
                    return found
        return []

    def _passing(self, edits: Iterator[Edit]) -> Iterator[Edit]:
        known = set()
        for edit in edits:
            # Of the moves of one statement, the shortest will do.
            key = edit.bug, edit.blames[0] if edit.bug in MOVES else edit.lines
            if key not in known and self._passes(edit):
                known.add(key)
                yield edit

    def _passes(self, edit: Edit) -> bool:
        run = self.run(edit, self.hardest)
        if run and run.passed and (run := self.run(edit, None)) and not run.passed:
            self.hardest += filter(None, [run.attempt.case_id])
        if not run:
            return False
        if not run.passed:
            self.tried[edit] = run
            return False
        if self._switches_off(edit):
            self.crude.append(edit)
            return False
        return True

    def _switches_off(self, edit: Edit) -> bool:
        """Whether a test that the student wrote can no longer go one of its two ways."""
        for number, test in enumerate(_tests(edit)):
            ways = {way for way in (False, True) if (number, way) in self.outcomes}
            is_edited = any(test in (node, edit.observed.parent[node]) for node, _ in edit.rewrites)
            went = edit.observed.values.get(test)
            if len(ways) == 1 and (is_edited or (type(went) is bool and went not in ways)):
                return True
        is_emptied = any(new == [] for _, new in edit.rewrites)
        return is_emptied and edit.bug.sign in (Sign.TELLING, Sign.TYPICAL)

    def _note(self, number: int, outcome: object) -> object:
        if type(outcome) is bool:
            self.outcomes.add((number, outcome))
        return outcome

    def run(self, edit: Edit | None, only: Sequence[CaseId] | None) -> Run | None:
        """With no edit, this is the control: the same conditions, and the student's own code."""
        if self.left <= 0:
            return None
        code, cost = {}, self.failure.exercise.step_cost
        self.outcomes.clear()
        if edit:
            self.left -= FOR_A_RUN + FOR_A_NODE * len(edit.observed.parent)
            changes = chain(edit.changes(), _watching(edit) if only is None else ())
            try:
                definition = edit.observed.definition
                code[definition] = definition.compiled(changes, EVERY_STEP)
            except (SyntaxError, ValueError):  # such as a `break` with no loop
                return None

        def limit(attempt: Attempt) -> None:
            attempt.limits.most_steps_in_all = BUDGET // cost
            attempt.limits.seconds /= 15  # An edit can make a number grow until no step ever ends.

        trial = Trial(only, code, is_edit=True, names={"__seen__": self._note}, before=limit)
        run = self.failure.run(trial)
        used, copied = run.attempt.limits, max(run.attempt.copy.size - FREE_TO_COPY, 0)
        self.left -= cost * used.steps + FOR_A_CALL * used.calls + copied
        if run.accident in (Accident.MEMORY, Accident.SLOW):
            self.left -= BUDGET // 3
        return run


def _edits(observed: Observed, rules: Sequence[EditRule]) -> Iterator[Edit]:
    for node in [each for each in observed.expressions if not _is_a_look(each, observed)]:
        old = ast.unparse(node)
        ideas = chain(*(rule(node, observed) for rule in rules))
        said = {old}
        for bug, new, *it in sorted(ideas, key=lambda idea: idea[0].sign):
            if new not in said:
                said.add(new)
                yield Edit(bug, observed, ((node, new),), (node,), it[0] if it else old)
        for a, b in _swaps(node, observed):
            yield Edit(bugs.USUAL, observed, ((a, ast.unparse(b)), (b, ast.unparse(a))), (a, b))
    for statement in observed.statements:
        yield from statement_edits.edits(statement, observed)
        yield from move_edits.edits(statement, observed)


def _is_a_look(node: ast.expr, observed: Observed) -> bool:
    """A docstring, or a chart's colour, size or wording. No check goes by those."""
    if isinstance(node, ast.Constant) and isinstance(observed.parent[node], ast.Expr):
        return True
    call = next((each for each in observed.around(node) if isinstance(each, ast.Call)), None)
    owner = observed.values.get(getattr(getattr(call, "func", None), "value", node))
    home = getattr(owner, "__name__", "") if ismodule(owner) else type(owner).__module__
    return home.startswith("matplotlib") and isinstance(
        node, ast.Constant | ast.Tuple | ast.JoinedStr
    )


def _swaps(node: ast.expr, observed: Observed) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Two values that may be in each other's places."""
    match node:
        case ast.Dict(_, values):
            results = {observed.expected, observed.actual}
            for a, b in combinations(values, 2):
                if len(values) < 6 or {ast.unparse(a), ast.unparse(b)} == results:
                    yield a, b
        case ast.List(items) | ast.Tuple(items) if 2 < len(items) < 16:
            yield from pairwise(items)
        case ast.BinOp(ast.List([item]), ast.Mult(), times):
            yield item, times


def _can_matter(edit: Edit) -> bool:
    moved = len(edit.rewrites) > 1 or edit.bug in MOVES
    has_run = any(edit.observed.has_run(node) for node, _ in edit.rewrites)
    return has_run or (moved and not isinstance(edit.rewrites[0][1], str))


def _tests(edit: Edit) -> list[ast.AST]:
    """Those of its `if` lines, and any comparison that the edit changes."""
    observed = edit.observed
    found: list[ast.AST] = [
        it for it in observed.expressions if isinstance(observed.parent[it], ast.If)
    ]
    for node, _ in edit.rewrites if edit.bug in (bugs.COMPARISON, bugs.INVERTED) else ():
        found += [it for it in (node, observed.parent[node]) if isinstance(it, ast.Compare)]
    return list(dict.fromkeys(found))


def _watching(edit: Edit) -> Iterator[Change]:
    for number, test in enumerate(_tests(edit)):
        holder, key = edit.observed.slot[test]
        label = ast.copy_location(ast.Constant(number), test)
        yield holder, key, calling("__seen__", test, label, holder[key])
