"""Taking the statements that fail out of a student's tests, to see what the rest can do."""

import ast
import traceback
from collections.abc import Callable

from classroom.checking.attempt import Attempt
from classroom.checking.failures import NotYet
from classroom.code.copying import Copy
from classroom.code.definitions import Change, Definition, definitions_in


def set_aside(attempt: Attempt, name: str, trial: Callable[[], None]) -> int:
    """Turn statements into `pass` until the trial raises nothing, and return how many it took."""
    functions = [
        definition
        for definition in definitions_in(Copy(attempt.copy.work, [name]))
        if definition.function
    ]
    gone: dict[Definition, list[ast.stmt]] = {definition: [] for definition in functions}
    while True:
        try:
            trial()
            return sum(map(len, gone.values()))
        except NotYet:
            raise
        except Exception as error:
            to_blame = [
                (definition, node)
                for frame, line in traceback.walk_tb(error.__traceback__)
                for definition in functions
                if definition.holds(frame.f_code.co_filename, line)
                for node in ast.walk(definition.node)
                if isinstance(node, ast.stmt) and node is not definition.node
                if node.lineno <= line <= (node.end_lineno or 0) and node not in gone[definition]
            ]
            if not to_blame:
                raise
        definition, node = to_blame[-1]  # the innermost
        gone[definition].append(node)
        definition.function.__code__ = definition.compiled(
            _as_pass(definition, gone[definition]), counted=(ast.While,)
        )  # in this run's copy


def _as_pass(definition: Definition, statements: list[ast.stmt]) -> list[Change]:
    return [
        (block, place, ast.copy_location(ast.Pass(), node))
        for parent in ast.walk(definition.node)
        for _, block in ast.iter_fields(parent)
        if isinstance(block, list)
        for place, node in enumerate(block)
        if node in statements
    ]
