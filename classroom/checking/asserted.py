"""An exercise whose check is an instructor's plain `assert` statements."""

import ast
import builtins
from typing import Any

import pokerlib
from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import Exercise


def asserted(id: str, lesson: str, starter: str, tests: str) -> Exercise:
    """The tests see the student's function or class, and everything that `pokerlib` exports."""
    kinds = (ast.FunctionDef, ast.ClassDef)
    name = next(node.name for node in ast.walk(ast.parse(starter)) if isinstance(node, kinds))
    statements = ast.parse(tests).body

    def test(attempt: Attempt) -> str:
        names = {**attempt.work.names, **{each: vars(pokerlib)[each] for each in pokerlib.__all__}}
        names |= {name: attempt.answer, "__builtins__": builtins}
        for node in statements:
            attempt.trying(f"`{ast.unparse(node).splitlines()[0]}`")
            match node:
                case ast.Assert(ast.Compare(left, [ast.Eq()], [right]), None):
                    actual, expected = (_value(attempt, side, names) for side in (left, right))
                    attempt.expect(expected, actual, "This test fails.")
                case _:
                    _run(attempt, node, names)
        return "It passes all of your instructor's tests."

    hints = ["Try the test that fails in a cell of your own, and look at what your code gives."]
    return Exercise(id, test, hints, name, set_in=lesson)


def _value(attempt: Attempt, node: ast.expr, names: dict[str, Any]) -> Any:
    return attempt.call(eval, compile(ast.Expression(node), "<string>", "eval"), names)


def _run(attempt: Attempt, node: ast.stmt, names: dict[str, Any]) -> None:
    try:
        attempt.call(exec, compile(ast.Module([node], []), "<string>", "exec"), names)
    except AssertionError as error:
        raise NotYet(f"This test fails. {error}".strip()) from None
