"""With no edit to go by: bugs that show in what the code did, and facts that are worth telling."""

import ast
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from classroom.checking.failures import Accident, FallsShort, GaveNone
from classroom.diagnosis import bugs
from classroom.diagnosis.edit import Edit
from classroom.diagnosis.evidence import Event, events, parts_of, quoted, says, words_for
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observed
from classroom.diagnosis.search import Search
from classroom.diagnosis.value_edits import last_word
from classroom.text import counted, shortened

Observations = Sequence[Observed]


class Sighting(NamedTuple):
    cause: str
    observed: Observed
    node: ast.AST


def bugs_seen(failure: Failure, observations: Observations) -> Iterator[Sighting]:
    why = failure.why
    if isinstance(why, GaveNone) or "None" in f"{why.actual} {failure.error or ''}":
        yield from _none_in_use(observations)
    for observed in observations:
        if why.accident in (Accident.ENDLESS, Accident.FLOOD):
            yield from _stuck_loops(failure, observed)
        if not why.accident:
            yield from (each for rule in failure.course.sightings for each in rule(observed))
            yield from _missing_entries(failure, observed, observations)
        if not why.accident and isinstance(failure.error, ValueError | None):
            yield from _lesson_lists(failure, observed)


def _none_in_use(observations: Observations) -> list[Sighting]:
    """The one call that gave None and whose result is used, if there is just one."""
    found = [
        Sighting(f"{quoted(node)} gives None on this case, and that None is used.", observed, node)
        for observed in observations
        for node, value in observed.values.items()
        if isinstance(node, ast.Call) and value is None
        if not isinstance(observed.parent[node], ast.Expr)
    ]
    return found if len(found) == 1 else []


def _stuck_loops(failure: Failure, observed: Observed) -> Iterator[Sighting]:
    for loop in observed.statements:
        if isinstance(loop, ast.While) and loop in observed.reached:
            turns = events(failure, observed, [loop.test])[-200:]
            if len(turns) == 200 and len(set(turns)) == 1 and turns[0].when:
                words = f"{turns[0]}. That stays the same on every turn, so the loop never ends."
                yield Sighting(words, observed, loop)


def _missing_entries(
    failure: Failure, observed: Observed, every: Observations
) -> Iterator[Sighting]:
    """A table that the student wrote out lacks the key, and that is what gives the result."""
    for node in observed.expressions:
        match node:
            case ast.Call(ast.Attribute(name, "get"), [asked, *_]) if node in observed.values:
                is_to_blame = words_for(observed.values[node]) == failure.why.actual
            case ast.Subscript(name, asked):
                is_to_blame = isinstance(failure.error, KeyError) and node not in observed.values
            case _:
                continue
        table, key = observed.values.get(name), observed.values.get(asked)
        if not (is_to_blame and type(table) is dict and isinstance(key, int | str)) or key in table:
            continue
        words = f"{quoted(name)} has no entry for {words_for(key)}."
        for near in get_close_matches(str(key), [*map(str, table)], 1, 0.85):
            (theirs,) = [it for it in table if str(it) == near][:1]
            words += f" It has one for {words_for(theirs)}, which is not the same."
        for home in every:
            for step in [home.root, *home.statements]:
                match step:
                    case ast.Assign([target], ast.Dict([_, *_])) if quoted(target) == quoted(name):
                        yield Sighting(words, home, step)
        yield Sighting(words, observed, node)


def _lesson_lists(failure: Failure, observed: Observed) -> Iterator[Sighting]:
    """A list that is left over from one of the lesson's own cells, and read here."""
    left_over = failure.lesson.variables - set(observed.locals)
    for node, value in observed.values.items():
        if isinstance(node, ast.Name) and isinstance(value, list) and node.id in left_over:
            words = f"Your code reads `{node.id}`, a variable from one of the lesson's cells."
            yield Sighting(f"{words} It should work from what it is given.", observed, node)


def wrong_helper(search: Search) -> Iterator[tuple[Observed, ast.AST]]:
    """The one function of their own whose True or False, turned round, would mend this case."""
    failure, found = search.failure, set()
    helpers = {
        each.definition.name.rpartition(".")[2]: each
        for each in search.observations
        if each.definition.function and each.definition.name not in failure.exercise.parts
    }
    for observed in search.observations:
        for node, value in observed.values.items():
            if isinstance(node, ast.Call) and type(value) is bool and last_word(node) in helpers:
                edit = Edit(bugs.OTHER, observed, ((node, str(not value)),), ())
                if (run := search.run(edit, failure.cases)) and run.passed:
                    found.add(helpers[str(last_word(node))])
    yield from ((each, each.root) for each in found if len(found) == 1)


def facts(failure: Failure, observations: Observations, has_cause: bool) -> Iterator[str]:
    """Each is true of this case, but need not be the bug. The most telling come first."""
    functions = [each for each in observations if each.definition.function]
    if failure.why.accident:
        return
    if failure.error:
        yield from _what_raised(failure, functions)
    else:
        unrun = [Observed(each, "", "") for each in failure.definitions if not observations]
        for observed in [*functions, *unrun]:
            yield from _loose_ends(observed, failure)
        yield from _what_made_the_text(failure, functions)
    is_refusal = failure.site and failure.site.raised_here
    if is_refusal or not (has_cause or failure.error or isinstance(failure.why, FallsShort)):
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
            case ast.Assign([ast.Name(name)]) if step in observed.reached or not observed.reached:
                if name in observed.unused:
                    yield f"`{name}` is set at {_at(step, observed, failure)}, and is never used."


def _what_made_the_text(failure: Failure, functions: Observations) -> Iterator[str]:
    wrong = failure.why.actual.strip("'")
    making = [
        (observed.ended[node], node, observed)
        for observed in functions
        for node, value in observed.values.items()
        if type(value) is str and len(wrong) > 1 and wrong in value and "\n" not in wrong
        if isinstance(node, ast.JoinedStr | ast.BinOp | ast.Constant)
    ]
    if making:
        _, node, observed = min(making, key=lambda each: each[0])
        if event := _last(failure, observed, node):
            yield f"{shortened(wrong, 70)!r} comes from {_at(node, observed, failure)}{event.when}."


def _what_decided(failure: Failure, functions: Observations) -> Iterator[str]:
    """How the answer came to its last `return` or `raise`."""
    exits = [
        (began, observed.parent[node], observed)
        for observed in functions
        for node, began in observed.began.items()
        if isinstance(observed.parent[node], ast.Raise if failure.error else ast.Return)
        if failure.error or observed.definition.name in failure.exercise.parts
    ]
    if not exits:
        return
    _, exit, observed = max(exits, key=lambda each: each[0])
    block, place = observed.slot[exit]
    start = f"It {'raises' if failure.error else 'returns'} at {_at(exit, observed, failure)}"
    result = _last(failure, observed, getattr(exit, "value", exit))
    if result and result.when and says(result.node, result.words):
        yield f"{start}, where {result}."
    for guard in (observed.parent[exit], block[place - 1]):
        test = _last(failure, observed, guard.test) if isinstance(guard, ast.If) else None
        if test and says(test.node, test.words):
            yield f"{start}, because {test}."
