"""What a lesson or a project gives the student, and what its model answers are."""

import ast
import json
import re
from dataclasses import dataclass
from functools import cache

from pokerlib.exercises.course import Lesson
from pokerlib.lab import LESSONS

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Handout:
    tools: str  # the imports, constants, functions and classes that it gives
    given: frozenset[str]  # each statement that it gives, as ast.dump writes it
    model: str


def as_starter(model: str) -> str:
    return SOLUTION.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError()", model)


def handout(lesson: Lesson) -> Handout:
    return _read(lesson.file, lesson.program)


@cache
def _read(file: str, program: str) -> Handout:
    if program:
        model = (LESSONS / "solutions/projects" / program).read_text(encoding="utf-8")
        constants = [node for node in ast.parse(model).body if isinstance(node, ast.Assign)]
        return Handout("", frozenset(map(ast.dump, constants)), model)
    notebook = json.loads((LESSONS / "solutions" / f"{file}.ipynb").read_bytes())
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    answers = [cell for cell in cells if SOLUTION.search(cell)]
    nodes = [node for cell in cells if cell not in answers for node in ast.parse(cell).body]
    tools = "\n".join(ast.unparse(node) for node in nodes if is_definition(node))
    return Handout(tools, frozenset(map(ast.dump, nodes)), "\n".join(answers))


def is_definition(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]).isupper()
    return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
