"""With no edit to go by: bugs that show in what the code did."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from classroom.checking.failures import Accident, GaveNone
from classroom.code.definitions import Definition
from classroom.diagnosis import bugs
from classroom.diagnosis.edit import Edit
from classroom.diagnosis.evidence import events, quoted, words_for
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observations, Observed
from classroom.diagnosis.search import Search
from classroom.diagnosis.statement_edits import loop_around
from classroom.diagnosis.value_edits import last_word
from classroom.text import short_name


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
            yield from _loop_variables_set(observed)
            yield from _repeated_keys(failure, observed)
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


def _loop_variables_set(observed: Observed) -> Iterator[Sighting]:
    """To a constant, which nothing reads afterwards."""
    for step in observed.statements:
        match step, loop_around(step, observed):
            case ast.Assign([ast.Name(name)], ast.Constant()), ast.For(ast.Name(item), items):
                reads = [it.lineno for it in observed.expressions if ast.unparse(it) == name]
                is_lost = name == item and max(reads, default=0) <= step.lineno
                if (
                    is_lost
                    and step in observed.reached
                    and type(observed.values.get(items)) is list
                ):
                    yield Sighting(bugs.SETS_LOOP_VARIABLE.wording.format(it=name), observed, step)


def _repeated_keys(failure: Failure, observed: Observed) -> Iterator[Sighting]:
    for table in [each for each in ast.walk(observed.root) if isinstance(each, ast.Dict)]:
        names = [key and quoted(key) for key in table.keys]
        for place, (name, value) in enumerate(zip(names, table.values)):
            if name and name in names[:place] and ast.unparse(value) == failure.why.actual:
                words = f"{name} is in the dict twice. The later entry replaces the other."
                yield Sighting(words, observed, value)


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
            theirs = next(it for it in table if str(it) == near)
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


def places_of_a_known_cause(search: Search) -> Iterator[tuple[Definition, ast.AST]]:
    """The text that the check quotes, or the one helper that decides this case wrongly."""
    failure, found = search.failure, set()
    for definition in failure.definitions if failure.why.quotes else ():
        for node in ast.walk(definition.node):
            if isinstance(node, ast.Constant) and node.value == failure.why.quotes:
                yield definition, node
    helpers = {
        short_name(each.name): each
        for each in failure.definitions
        if each.function and each.name not in failure.exercise.parts
    }
    for observed in search.observations:
        for node, value in observed.values.items():
            if isinstance(node, ast.Call) and type(value) is bool and last_word(node) in helpers:
                # A helper that is given something else may be right about that.
                is_given_the_case = all(ast.unparse(it) in observed.parameters for it in node.args)
                edit = Edit(bugs.OTHER, observed, ((node, str(not value)),), ())
                if is_given_the_case and (run := search.run(edit, failure.cases)) and run.passed:
                    found.add(helpers[str(last_word(node))])
    yield from ((each, each.node) for each in found if len(found) == 1)
