"""Choosing the one cause to give, and the lines to point to."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.checking.failures import Accident, GaveNone, NotRefused
from classroom.checking.verdict import Place, Step
from classroom.code.definitions import line_of
from classroom.diagnosis import bugs, errors, trace
from classroom.diagnosis.bugs import Sign
from classroom.diagnosis.edit import Edit
from classroom.diagnosis.error_rules import RULES
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observed, observe
from classroom.diagnosis.search import repairs
from classroom.guard import memory_capped
from classroom.text import shortened

REMEMBERS = (
    "This case goes wrong only after other cases have been tried, so something is remembered from "
    "one call to the next. Look for a value that is made outside the function and changed inside."
)


@dataclass(frozen=True)
class Finding:
    cause: str
    lines: Sequence[tuple[str, Place]]
    steps: tuple[Step, ...]
    edits: Sequence[Edit] = ()  # that make it pass; never to be shown


def diagnose(failure: Failure) -> Finding:
    why, site, again = failure.why, failure.site, failure.repeat()
    steps = trace.steps(failure, again.attempt.first_call) if again else ()
    observations = observe(failure) if again and why.accident != Accident.MEMORY else []
    with memory_capped(100 * 2**20):  # An edit can ask for every ten items out of fifty.
        edits = repairs(failure, observations) or _seen(failure, observations)

    meaning = errors.Meaning("")
    if failure.error:
        rules = [*failure.exercise.errors, *failure.course.errors, *RULES]
        meaning = errors.meaning(failure.error, site, rules, isinstance(why, NotRefused))
    lines = _agreed_lines(edits, failure)
    if site and site.text and meaning.is_on_its_line and not edits:
        lines = [(site.text, site.place)]

    bug = _agreed_bug(edits)
    speaks_for_itself = isinstance(failure.error, NameError | TypeError)
    # What has been seen comes before what has been inferred.
    causes = [
        bug if edits and edits[0].bug.sign == Sign.PLAIN else "",
        why.cause,
        meaning.words if meaning.is_certain else "",
        meaning.words if meaning.is_on_its_line and (not edits or speaks_for_itself) else "",
        "" if failure.error or why.accident else _unused_parameter(failure),
        bug,
        REMEMBERS if again and failure.cases is None else "",
        meaning.words,
        _fell_off_the_end(steps) if type(why) is GaveNone else "",
        why.fallback,
    ]
    return Finding(next(filter(None, causes), ""), lines, steps, edits)


def _seen(failure: Failure, observations: Sequence[Observed]) -> list[Edit]:
    """When no edit passes, a bug that shows in the values that the code worked out."""
    why, found = failure.why, list[Edit]()
    if isinstance(why, GaveNone) or "None" in f"{why.actual} {failure.error or ''}":
        found += _none_in_use(observations)
    if why.accident in (Accident.ENDLESS, Accident.FLOOD):
        return found or _stuck_loops(observations)
    if not why.accident:
        rules = failure.course.sightings
        found += [edit for rule in rules for each in observations for edit in rule(each)]
    if not why.accident and isinstance(failure.error, ValueError | None):
        found += _lesson_lists(observations, failure)
    return found[:1]


def _agreed_lines(edits: Sequence[Edit], failure: Failure) -> list[tuple[str, Place]]:
    if len({edit.observed for edit in edits}) != 1:
        return []
    definition = edits[0].observed.definition
    numbers = sorted(frozenset.intersection(*(edit.lines for edit in edits)))
    name = (
        definition.name if definition.function and definition.name != failure.exercise.name else ""
    )
    file = failure.runner.work.file_name(definition.file)
    return [(line_of(definition.file, n).strip(), Place(n, name, file)) for n in numbers[:2]]


def _agreed_bug(edits: Sequence[Edit]) -> str:
    wordings = {edit.bug.wording.format(it=shortened(edit.it, 60)) for edit in edits}
    # One value can be put right where it is made or where it is used, and it is the same bug.
    one_bug = len({edit.bug for edit in edits}) == 1 and edits[0].bug.sign <= Sign.TELLING
    return min(wordings) if len(wordings) == 1 or one_bug else ""


def _none_in_use(observations: Sequence[Observed]) -> list[Edit]:
    """The one call that gave None and whose result is used, if there is just one."""
    found = [
        Edit(bugs.GIVES_NONE, observed, (), (node,), ast.unparse(node))
        for observed in observations
        for node, value in observed.values.items()
        if isinstance(node, ast.Call) and value is None
        if not isinstance(observed.parent[node], ast.Expr)
    ]
    return found if len(found) == 1 else []


def _lesson_lists(observations: Sequence[Observed], failure: Failure) -> list[Edit]:
    """The first list that is left over from one of the lesson's own cells, and read here."""
    left_over = failure.lesson.variables
    found = [
        Edit(bugs.OUTSIDE_VARIABLE, observed, (), (node,), node.id)
        for observed in observations
        for node, value in observed.values.items()
        if isinstance(node, ast.Name) and isinstance(value, list)
        if node.id in left_over - set(observed.locals)
    ]
    return found[:1]


def _stuck_loops(observations: Sequence[Observed]) -> list[Edit]:
    loops = [
        (s, node) for s in observations for node in s.statements if isinstance(node, ast.While)
    ]
    return [
        Edit(bugs.STUCK, observed, (), (loop,))
        for observed, loop in loops
        if _is_stuck(loop, observed)
    ]


def _is_stuck(loop: ast.While, observed: Observed) -> bool:
    """It was entered, has no way out, and tests only plain variables that it never assigns to."""
    test = [each for each in ast.walk(loop.test) if isinstance(each, ast.expr)]
    names = {each.id for each in test if isinstance(each, ast.Name)}
    is_plain = all(type(observed.values.get(each)) in (int, bool, str) for each in test)
    inside = [each for step in loop.body for each in ast.walk(step)]
    stored = {
        each.id for each in inside if isinstance(each, ast.Name) and type(each.ctx) is ast.Store
    }
    can_leave = any(isinstance(each, ast.Break | ast.Return | ast.Raise) for each in inside)
    never_changes = is_plain and names <= set(observed.locals) - stored
    return never_changes and observed.values[loop.test] and not can_leave


def _unused_parameter(failure: Failure) -> str:
    for function in failure.answers():
        for name in [each.arg for each in function.args.args if not function.args.defaults]:
            uses = [n for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == name]
            reads = [use.lineno for use in uses if isinstance(use.ctx, ast.Load)]
            if not uses and name != "self":
                return f"`{function.name}` never uses `{name}`, and the answer depends on it."
            if name in _set_afresh_before(function, min(reads, default=0)):
                return f"`{name}` is given a new value before the one passed in has been used."
    return ""


def _set_afresh_before(function: ast.FunctionDef, line: int) -> list[str]:
    """The names that are assigned to, whatever happens, on an earlier line."""
    steps = [
        inner
        for step in function.body
        for inner in (step.body if isinstance(step, ast.For) else [step])
    ]
    sets = [
        step for step in steps if isinstance(step, ast.Assign) and (step.end_lineno or 0) < line
    ]
    return [ast.unparse(target) for step in sets for target in step.targets]


def _fell_off_the_end(steps: Sequence[Step]) -> str:
    if steps and "return" not in steps[-1].text and steps[-1].number:
        return "On this case the function ends without reaching a `return`, so it gives None."
    return ""
