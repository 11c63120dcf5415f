"""Advice on a program's style. It never changes a mark."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from pyflakes import messages
from pyflakes.checker import Checker

from classroom.code import syntax
from classroom.text import shortened

LONGEST_FUNCTION = 30  # statements
FROM_THE_LINTER: dict[type, str] = {
    messages.UnusedVariable: "`{}` is set, and never used.",
    messages.RedefinedWhileUnused: "`{}` is defined a second time, which replaces the first.",
    messages.UnusedImport: "`{}` is imported, and never used.",
}


def advice(program: str) -> list[str]:
    """The first example of each thing to improve, in a program that Python can read whole."""
    first: dict[str, str] = {}
    with suppress(RecursionError):  # in a very deeply nested program
        tree, errors = syntax.parse(program)
        for line, words, name in [] if errors else sorted(_findings(tree)):
            told = f"Style, which costs no marks here. Line {line}: {words.format(shortened(name))}"
            first.setdefault(words, told)
    return list(first.values())


def _findings(tree: ast.Module) -> Iterator[tuple[int, str, str]]:
    outer = [*tree.body, *(it for c in tree.body if isinstance(c, ast.ClassDef) for it in c.body)]
    for found in Checker(tree).messages:
        if words := FROM_THE_LINTER.get(type(found)):
            yield found.lineno, words, str(found.message_args[0])
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name):
                if node in outer and not (ast.get_docstring(node) or name.startswith("__")):
                    yield node.lineno, "`{}` has no docstring to say what it does.", name
                if sum(isinstance(it, ast.stmt) for it in ast.walk(node)) > LONGEST_FUNCTION:
                    yield node.lineno, "`{}` is long. Could a helper do one part of it?", name
            case ast.Assign([ast.Name(name)]) if len(name) == 1 and name not in "ijn_":
                yield node.lineno, "The name `{}` does not say what it holds.", name
