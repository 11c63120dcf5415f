"""Telling when two submissions are the same code, once names and comments are set aside."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache

from classroom.lessons import Lesson

SHORTEST = 150  # nodes of syntax. Less code than that comes out alike by itself.


def fingerprint(statements: Iterable[ast.stmt]) -> str:
    """Of the functions and methods that are written, in any order. Empty if they are short."""
    nodes = [
        each
        for node in statements
        for each in (node.body if isinstance(node, ast.ClassDef) else [node])
    ]
    written = [node for node in nodes if isinstance(node, ast.FunctionDef) and not _is_stub(node)]
    shapes = sorted({tuple(_shape(node, {})) for node in written})
    if sum(map(len, shapes)) < SHORTEST:
        return ""
    return hashlib.sha256(repr(shapes).encode()).hexdigest()


def of_model(lesson: Lesson) -> str:
    return _of_text("\n".join(lesson.model))


@cache
def _of_text(text: str) -> str:
    return fingerprint(ast.parse(text).body)


def _is_stub(function: ast.FunctionDef) -> bool:
    return ast.unparse(function.body[-1]) in ("raise NotImplementedError()", "pass")


def _shape(node: ast.AST, numbers: dict[str, int]) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()) | ast.expr_context():
            return
        case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.Attribute(_, name):
            yield f"{type(node).__name__} {numbers.setdefault(name, len(numbers))}"
        case ast.Constant(value):
            yield "text" if isinstance(value, str) else repr(value)
        case _:
            yield type(node).__name__
    for child in ast.iter_child_nodes(node):
        yield from _shape(child, numbers)
