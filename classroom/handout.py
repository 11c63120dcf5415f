"""What a lesson or a project gives the student, and what its model answers are."""

import ast
import re
from dataclasses import dataclass
from functools import cache

from classroom.lessons import Lesson

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Handout:
    tools: tuple[str, ...]  # the imports, constants, functions and classes that it gives
    given: frozenset[str]  # each statement that it gives, as ast.dump writes it
    model: str
    openings: tuple[str, ...] = ()  # of its cells, in order
    variables: frozenset[str] = frozenset()  # that its experiments leave behind


def as_starter(model: str) -> str:
    return SOLUTION.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError()", model)


def opening(cell: str) -> str:
    """Enough of a cell to know it by."""
    return cell.strip()[:40]


def handout(lesson: Lesson) -> Handout:
    """As it was in that lesson's format."""
    return _read(tuple(lesson.given), tuple(lesson.model), tuple(lesson.openings))


@cache
def _read(given: tuple[str, ...], model: tuple[str, ...], openings: tuple[str, ...]) -> Handout:
    nodes = [node for cell in given for node in ast.parse(cell).body]
    tools = tuple(ast.unparse(node) for node in nodes if is_definition(node))
    steps = [node for node in nodes if isinstance(node, ast.Assign) and not is_definition(node)]
    variables = frozenset(ast.unparse(step.targets[0]) for step in steps)
    return Handout(tools, frozenset(map(ast.dump, nodes)), "\n".join(model), openings, variables)


def is_definition(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]).isupper()
    return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
