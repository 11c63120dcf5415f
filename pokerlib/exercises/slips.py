"""Slips that show in the text of a function. They are looked for only once its check has failed."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any

WHOLE_CARDS = ("Counter(cards)", "set(cards)")  # No use in a predicate, but fine elsewhere.


def visible_slip(answer: object, namespace: dict[str, Any]) -> str:
    """A remark on the first such slip, or an empty string."""
    if not inspect.isfunction(answer):
        return ""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(answer)))
    except (OSError, SyntaxError):  # It has no text, or is a lambda inside a longer statement.
        return ""
    functions = {name for name, value in namespace.items() if inspect.isfunction(value)}
    functions -= set(answer.__code__.co_varnames)
    return next(_remarks(tree, functions, predicate=answer.__name__.startswith("is_")), "")


def _remarks(tree: ast.AST, functions: set[str], predicate: bool) -> Iterator[str]:
    for node in ast.walk(tree):
        for condition in _conditions(node):
            if isinstance(condition, ast.Name) and condition.id in functions:
                yield (
                    f"`{condition.id}` is named but not called, and a function by itself counts "
                    f"as true. Write `{condition.id}(...)`."
                )
        if isinstance(node, ast.For) and _ends_on_first_turn(node):
            yield (
                "Your loop always returns on its first turn, so it never sees the rest. "
                "Does the last `return` belong after the loop?"
            )
        if predicate and isinstance(node, ast.Call) and ast.unparse(node) in WHOLE_CARDS:
            yield (
                f"`{ast.unparse(node)}` looks at whole cards, and those all differ. "
                "Did you mean their ranks, or their suits?"
            )


def _conditions(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.If(test=one) | ast.IfExp(test=one) | ast.UnaryOp(op=ast.Not(), operand=one):
            return [one]
        case ast.BoolOp(values=several):
            return several
    return []


def _ends_on_first_turn(loop: ast.For) -> bool:
    skips = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
    return not skips and _always_returns(loop.body)


def _always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(step, ast.Return)
        or (
            isinstance(step, ast.If) and _always_returns(step.body) and _always_returns(step.orelse)
        )
        for step in block
    )
