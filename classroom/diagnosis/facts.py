"""Things that the code did on the failing case. Each is true, but need not be the bug."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.failures import FallsShort
from classroom.checking.runner import Trial
from classroom.code.definitions import EVERY_STEP, calling
from classroom.diagnosis.evidence import Event, events, parts_of, quoted, says, words_for
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observed
from classroom.text import counted, shortened

Observations = Sequence[Observed]
MOST_TURNED = 40  # outcomes of tests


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
    if not (failure.error or isinstance(failure.why, FallsShort)):
        yield from _turning_points(failure, functions)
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
                    yield f"`{name}` is set at {_at(step, observed, failure)}, and is never used."


def _what_made_the_text(failure: Failure, functions: Observations) -> Iterator[str]:
    making = [
        (*observed.made_the_text, observed) for observed in functions if observed.made_the_text
    ]
    if making:
        _, node, observed = min(making, key=lambda each: each[0])
        wrong = failure.why.actual.strip("'")
        found = events(failure, observed, [node]) if node in observed.expressions else []
        when = next((event.when for event in found if wrong[:30] in event.words), "")
        yield f"{shortened(wrong, 70)!r} is made at {_at(node, observed, failure)}{when}."


def _turning_points(failure: Failure, functions: Observations) -> Iterator[str]:
    """Tests that would put this case right by going the other way, just once."""
    found, left = [], MOST_TURNED // (1 + failure.exercise.step_cost // 30)
    for observed in functions:
        for test in observed.values:
            if (
                isinstance(observed.parent[test], ast.If | ast.IfExp)
                and observed.slot[test][1] == "test"
            ):
                history = events(failure, observed, [test]) if left > 0 else []
                for time, event in list(enumerate(history, 1))[-6:]:
                    left -= 1
                    if _passes_if_turned(failure, observed, test, time):
                        found.append(f"{_at(test, observed, failure)}, {event}")
                        break
    if len(found) == 1:
        yield f"At {found[0]}. If that test went the other way, this case would be right."


def _passes_if_turned(failure: Failure, observed: Observed, test: Any, time: int) -> bool:
    attempts: list[Attempt] = []

    def turned(outcome: object) -> object:
        nonlocal time
        time -= attempts[0].limits.calls in failure.calls
        return not outcome if time == 0 and attempts[0].limits.calls in failure.calls else outcome

    change = *observed.slot[test], calling("__seen__", test, test)
    code = {observed.definition: observed.definition.compiled([change], EVERY_STEP)}
    trial = Trial(failure.cases, code, names={"__seen__": turned}, before=attempts.append)
    return failure.run(trial).passed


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
    result = _last(failure, observed, getattr(exit, "value", getattr(exit, "test", exit)))
    if result and result.when and says(result.node, result.words):
        yield f"{start}, where {result}."
    for guard in (observed.parent[exit], *block[:place][-1:]):
        test = _last(failure, observed, guard.test) if isinstance(guard, ast.If) else None
        if test and says(test.node, test.words):
            yield f"{start}, because {test}."
        elif failure.error and isinstance(guard, ast.For | ast.While) and guard in block:
            yield f"{start}, which it reaches as soon as the loop at line {guard.lineno} has ended."
