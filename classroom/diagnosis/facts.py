"""Things that the code did on the failing case. Each is true, but need not be the bug."""

import ast
from collections.abc import Iterator
from typing import Any

from classroom.checking.failures import FallsShort
from classroom.diagnosis.evidence import Event, events, parts_of, quoted, says, words_for
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observations, Observed
from classroom.diagnosis.statement_edits import EXITS
from classroom.text import counted, shortened


def facts(failure: Failure, observations: Observations) -> Iterator[str]:
    """The most telling come first."""
    functions = [each for each in observations if each.definition.function]
    if failure.why.accident:
        return
    is_refusal = failure.site and failure.site.raised_here
    if failure.error and not is_refusal:
        yield from _what_raised(failure, functions)
        return
    unrun = [Observed(each, "", "") for each in failure.definitions if not observations]
    for observed in [*functions, *unrun] if not failure.error else ():
        yield from _loose_ends(observed, failure)
    yield from _what_made_the_text(failure, functions)
    if failure.error or not isinstance(failure.why, FallsShort):
        yield from _what_decided(failure, functions)


def _at(node: Any, observed: Observed, failure: Failure) -> str:
    is_answer = observed.definition.name in failure.exercise.parts
    return f"line {node.lineno}" + ("" if is_answer else f" of `{observed.definition.name}`")


def _last(failure: Failure, observed: Observed, node: ast.AST) -> Event | None:
    found = events(failure, observed, [node]) if node in observed.expressions else []
    return found[-1] if found else None


def _what_raised(failure: Failure, functions: Observations) -> Iterator[str]:
    """The innermost expression that was started and never finished."""
    unfinished = [
        (began, node, observed)
        for observed in functions
        for node, began in observed.began.items()
        if began > observed.ended.get(node, 0)
    ]
    if not unfinished or not failure.site:
        return
    _, node, observed = max(unfinished, key=lambda each: each[0])
    told = []
    for part in parts_of(node):
        if observed.ended.get(part, 0) > observed.began[node]:
            value = observed.values[part]
            if says(part, words_for(value)):
                told.append(f"{quoted(part)} is {words_for(value)}")
            elif type(value) in (list, tuple):
                told.append(f"{quoted(part)} has {counted(len(value), 'item')}")
    if told:
        yield f"{quoted(node)} fails when {' and '.join(dict.fromkeys(told[:3]))}."


def _loose_ends(observed: Observed, failure: Failure) -> Iterator[str]:
    for step in observed.statements:
        match step:
            case ast.If(test, [ast.Pass() as empty]) if (
                observed.values.get(test, not observed.reached) is True
            ):
                where = _at(empty, observed, failure)
                yield f"When {quoted(test)} is True, {where} has only `pass`, which does nothing."
            case ast.If(test, _, [ast.Pass() as empty]) if observed.values.get(test) is False:
                where = _at(empty, observed, failure)
                yield f"When {quoted(test)} is False, {where} has only `pass`, which does nothing."
            case ast.Assign([ast.Name(name)]) if step in observed.reached or not observed.reached:
                if name in observed.unused:
                    where = _at(step, observed, failure)
                    yield f"`{name}` is set at {where}, and its value is never used."
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "remove" | "pop" | "append"))):
                made = _setting(name, observed)
                is_new = made and isinstance(made.value, ast.ListComp | ast.List)
                later = [it for it in observed.began if getattr(it, "id", "") == name]
                is_last = all(vars(it)["lineno"] <= step.lineno for it in later)
                if (
                    is_new
                    and is_last
                    and step in observed.reached
                    and observed.parent[step] is observed.root
                ):
                    where = _at(step, observed, failure)
                    yield f"At {where}, only the new list `{name}` changes. It is not used again."


def _what_made_the_text(failure: Failure, functions: Observations) -> Iterator[str]:
    making = [
        (*observed.made_the_text, observed) for observed in functions if observed.made_the_text
    ]
    if making:
        _, node, observed = min(making, key=lambda each: each[0])
        wrong = failure.why.actual.strip("'")
        found = events(failure, observed, [node])
        event = next((each for each in found if wrong[:30] in each.words), None)
        start = f"{shortened(wrong, 70)!r} is made at {_at(node, observed, failure)}"
        yield f"{start}{event.when if event else ''}.{_where_set(node, observed)}"


def _setting(name: str, observed: Observed) -> ast.Assign | ast.AugAssign | None:
    """The last to run, of the lines that set this variable."""
    found = [
        step
        for step in observed.statements
        if isinstance(step, ast.Assign | ast.AugAssign) and step.value in observed.ended
        if name in map(ast.unparse, step.targets if isinstance(step, ast.Assign) else [step.target])
    ]
    return max(found, key=lambda step: observed.ended[step.value], default=None)


def _source_of(node: ast.AST, observed: Observed) -> ast.Assign | ast.AugAssign | None:
    """The line that a variable's value came from. A list may have been filled since."""
    is_plain = isinstance(observed.values.get(node), int | float | str | tuple | None)
    return _setting(node.id, observed) if isinstance(node, ast.Name) and is_plain else None


def _where_set(node: ast.AST, observed: Observed) -> str:
    steps = {quoted(part): _source_of(part, observed) for part in parts_of(node)}
    here = observed.statement_of(node)
    told = [
        f" {name} is last set at line {it.lineno}."
        for name, it in steps.items()
        if it and it is not here
    ]
    return "".join(told[-3:])


def _what_decided(failure: Failure, functions: Observations) -> Iterator[str]:
    """How the answer came to its last `return`, `raise` or `assert`."""
    kinds = (ast.Raise, ast.Assert) if failure.error else (ast.Return,)
    exits = [
        (began, observed.parent[node], observed)
        for observed in functions
        for node, began in observed.began.items()
        if isinstance(observed.parent[node], kinds)
        if failure.error
        or observed.definition.name in failure.exercise.parts
        or words_for(observed.values.get(node)) == failure.why.actual
    ]
    if not exits:
        return
    _, exit, observed = max(exits, key=lambda each: each[0])
    block, place = observed.slot[exit]
    start = f"It {'stops' if failure.error else 'returns'} at {_at(exit, observed, failure)}"
    value = getattr(exit, "value", getattr(exit, "test", exit))
    if isinstance(step := _source_of(value, observed), ast.Assign):
        start = f"It returns {quoted(value)}, which is last set at line {step.lineno}"
        value = step.value
    result = _last(failure, observed, value)
    if result and result.when and says(result.node, result.words):
        yield f"{start}, where {result}.{_where_set(value, observed)}"
    for guard in (observed.parent[exit], *block[:place][-1:]):
        is_a_way_out = guard not in block or isinstance(vars(guard).get("body", [0])[-1], EXITS)
        if isinstance(guard, ast.If) and is_a_way_out and value is getattr(exit, "value", value):
            if (test := _last(failure, observed, guard.test)) and says(test.node, test.words):
                yield f"{start}, because {test}.{_where_set(guard.test, observed)}"
        elif failure.error and isinstance(guard, ast.For | ast.While) and guard in block:
            yield f"{start}, which it reaches as soon as the loop at line {guard.lineno} has ended."
    gives = words_for(observed.values.get(value))
    if (
        not failure.error
        and observed.parent.get(value) is exit
        and gives == (failure.why.actual or "None")
    ):
        yield f"{start}: {quoted(exit)}"
