"""Telling when two submissions have the same functions, once names and comments are set aside."""

import ast
import hashlib
from collections.abc import Iterable, Iterator, Mapping

from classroom.lessons import Lesson

SHORTEST = 150  # nodes of syntax. Less code than that comes out alike by itself.
SHARE = 0.8  # of the shorter one's nodes
Functions = Mapping[str, int]  # the size of each, by a digest of its shape


def fingerprints(statements: Iterable[ast.stmt]) -> Functions:
    """Of the functions and methods that are written, in any order."""
    nodes = [
        each
        for node in statements
        for each in (node.body if isinstance(node, ast.ClassDef) else [node])
    ]
    written = [node for node in nodes if isinstance(node, ast.FunctionDef) and not _is_stub(node)]
    shapes = [list(_shape(node)) for node in written]
    return {hashlib.sha256(ascii(it).encode()).hexdigest()[:16]: len(it) for it in shapes}


def are_alike(one: Functions, other: Functions) -> bool:
    shared = sum(one[digest] for digest in one.keys() & other.keys())
    return shared >= SHORTEST and shared >= SHARE * min(sum(one.values()), sum(other.values()))


def of_model(lesson: Lesson) -> Functions:
    return fingerprints(ast.parse("\n".join(lesson.model)).body)


def _is_stub(function: ast.FunctionDef) -> bool:
    match function.body[-1]:
        case ast.Pass() | ast.Raise(ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def _shape(function: ast.FunctionDef) -> Iterator[str]:
    numbers: dict[str, int] = {}
    waiting: list[ast.AST] = [function]
    while waiting:
        match node := waiting.pop():
            case ast.Expr(ast.Constant()) | ast.expr_context():
                continue
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.Attribute(_, name):
                yield f"{type(node).__name__} {numbers.setdefault(name, len(numbers))}"
            case ast.Constant(value):
                yield "text" if isinstance(value, str) else repr(value)
            case _:
                yield type(node).__name__
        waiting += ast.iter_child_nodes(node)
