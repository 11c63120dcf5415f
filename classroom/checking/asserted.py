"""An exercise whose check is an instructor's plain `assert` statements."""

import ast
import builtins
from collections.abc import Mapping
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import Check, Exercise
from classroom.checking.failures import NotYet


def asserted(id: str, entry: Mapping[str, Any], library: Mapping[str, Any]) -> Exercise:
    """The tests see the student's notebook, and everything that the course's library exports."""
    kinds = (ast.FunctionDef, ast.ClassDef)
    starter, tests = ast.parse(entry["starter"]), ast.parse(entry["tests"])
    name = next(node.name for node in ast.walk(starter) if isinstance(node, kinds))
    used = {node.id for node in ast.walk(tests) if isinstance(node, ast.Name)}

    def run(attempt: Attempt) -> None:
        """One statement can set things up for the next, so together they are one case."""
        names = {**attempt.copy.work.names, **library, name: attempt.answer}
        names["__builtins__"] = builtins
        for node in tests.body:
            attempt.trying(f"`{ast.unparse(node).splitlines()[0]}`")
            match node:
                case ast.Assert(ast.Compare(left, [ast.Eq()], [right]), None):
                    actual, expected = (_value(attempt, side, names) for side in (left, right))
                    attempt.expect(expected, actual, "This test fails.")
                case _:
                    _run(attempt, node, names)

    return Exercise(
        id,
        [Check(run)],
        name=name,
        points=entry["points"],
        success="It passes all of your instructor's tests.",
        hints=["Try the test that fails in a cell of your own, and look at what your code gives."],
        needs=sorted(used - library.keys()),
        lesson=entry["lesson"],
    )


def _value(attempt: Attempt, node: ast.expr, names: dict[str, Any]) -> Any:
    return attempt.call(eval, compile(ast.Expression(node), "<string>", "eval"), names)


def _run(attempt: Attempt, node: ast.stmt, names: dict[str, Any]) -> None:
    try:
        attempt.call(exec, compile(ast.Module([node], []), "<string>", "exec"), names)
    except AssertionError as error:
        raise NotYet(f"This test fails. {error}".strip()) from None
