"""An exercise whose check is an instructor's plain `assert` statements."""

import ast
import builtins
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import Check, Exercise
from classroom.checking.failures import NotYet

USUAL_HINT = "Try the test that fails in a cell of your own, and look at what your code gives."
MORE_TO_PASS = "Your instructor has more tests, which you cannot see. Your mark needs those too."
FAILS_IN_PRIVATE = "It passes the tests that you can see, but fails one of your instructor's own."


def asserted(id: str, entry: Mapping[str, Any], library: Mapping[str, Any]) -> Exercise:
    """The tests see the student's notebook, and everything that the course's library exports."""
    kinds = (ast.FunctionDef, ast.ClassDef)
    starter, private = ast.parse(entry["starter"]), entry.get("private_tests", "")
    name = next(node.name for node in ast.walk(starter) if isinstance(node, kinds))
    every = ast.parse(f"{entry['tests']}\n{private}")
    used = {node.id for node in ast.walk(every) if isinstance(node, ast.Name)}
    needed = used & names_bound(starter)
    fault_with = cache(lambda tests, theirs: fault_in(tests, entry["starter"], library, theirs))

    def run(attempt: Attempt, tests: str) -> None:
        """One statement can set things up for the next, so together they are one case."""
        if fault := fault_with(tests, frozenset(needed | (used & attempt.copy.work.names.keys()))):
            raise RuntimeError(f"in the instructor's tests, {fault.rstrip('.')}")
        names = {**attempt.copy.work.names, **library, name: attempt.answer}
        names["__builtins__"] = builtins
        for node in ast.parse(tests).body:
            if tests == entry["tests"]:
                attempt.trying(f"`{ast.unparse(node).splitlines()[0]}`")
            match node:
                case ast.Assert(ast.Compare(left, [ast.Eq()], [right]), None):
                    actual, expected = (_value(attempt, side, names) for side in (left, right))
                    attempt.expect(expected, actual, "This test fails.")
                case _:
                    _run(attempt, node, names)
        attempt.remark = MORE_TO_PASS if entry.get("has_private_tests") else ""

    def run_privately(attempt: Attempt) -> None:
        """No value from these may reach a verdict, even inside an error's message."""
        attempt.trying()
        try:
            run(attempt, f"{entry['tests']}\n{private}")
        except (Exception, SystemExit) as error:
            if isinstance(error, RuntimeError) and error is not attempt.their_error:
                raise RuntimeError("in the instructor's private tests") from None
            raise NotYet(FAILS_IN_PRIVATE) from None

    return Exercise(
        id,
        [Check(run, [entry["tests"]]), *([Check(run_privately, for_edits=0)] if private else [])],
        name=name,
        points=entry["points"],
        success="It passes the tests.",
        hints=entry.get("hints") or [USUAL_HINT],
        needs=sorted(used - library.keys()),
        lesson=entry["lesson"],
    )


def names_bound(tree: ast.AST) -> set[str]:
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(_, str(name)):
                found.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                found.add(name)
            case ast.alias(name, other):
                found.add(other or name.partition(".")[0])
    return found


def fault_in(text: str, starter: str, library: Mapping[str, Any], theirs: Collection[str]) -> str:
    """What would go wrong in the tests whatever the answer. `theirs` are the student's names."""
    tests, answers = ast.parse(text), names_bound(ast.parse(starter))
    known = {*theirs, *library, *vars(builtins), *names_bound(tests)}
    for node in ast.walk(tests) if "*" not in known else ():
        if isinstance(node, ast.Name) and node.id not in known:
            return (
                f"line {node.lineno}: `{node.id}` is not in the starter, the lesson or the library."
            )
    given = {name: value for name, value in library.items() if name not in answers}
    return _failing_part(tests.body, given, answers | {*theirs} - {*given})


def _failing_part(nodes: list[Any], given: Mapping[str, Any], theirs: Collection[str]) -> str:
    """Run each part that needs no code of the student's. A `try` or `with` may expect errors."""
    names = dict(given)
    for node in nodes:
        if isinstance(node, ast.Try | ast.With | ast.FunctionDef | ast.ClassDef):
            names = dict(given)
            continue
        part = ast.copy_location(ast.Expr(node), node) if isinstance(node, ast.expr) else node
        try:
            if any(isinstance(it, ast.Name) and it.id in theirs for it in ast.walk(node)):
                raise NameError
            exec(compile(ast.Module([part], []), "<string>", "exec"), names)
        except NameError:
            inside = [it for it in ast.iter_child_nodes(node) if _is_a_value(it)]
            if fault := _failing_part(inside, names, theirs):
                return fault
            names = dict(given)  # The student's code may change what the tests have made so far.
        except Exception as error:
            return f"line {node.lineno}: {type(error).__name__}: {error}"
    return ""


def _is_a_value(node: ast.AST) -> bool:
    is_part = isinstance(node, ast.Starred | ast.Slice | ast.FormattedValue)
    return isinstance(node, ast.expr) and not is_part and not names_bound(node)


def _value(attempt: Attempt, node: ast.expr, names: dict[str, Any]) -> Any:
    return attempt.call(eval, compile(ast.Expression(node), "<string>", "eval"), names)


def _run(attempt: Attempt, node: ast.stmt, names: dict[str, Any]) -> None:
    try:
        attempt.call(exec, compile(ast.Module([node], []), "<string>", "exec"), names)
    except AssertionError as error:
        raise NotYet(f"This test fails. {error}".strip()) from None
