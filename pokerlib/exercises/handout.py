"""What a lesson or a project gives the student, and what its model answers are."""

import ast
import json
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from pokerlib.exercises.course import Lesson
from pokerlib.lab import LESSONS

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
    return _read(lesson.file, lesson.program, lesson.format)


@cache
def _read(file: str, program: str, format: int) -> Handout:
    if program:
        model = (LESSONS / "solutions/projects" / program).read_text(encoding="utf-8")
        constants = [node for node in ast.parse(model).body if isinstance(node, ast.Assign)]
        return Handout((), frozenset(map(ast.dump, constants)), model)
    stored = _stored(format).get(file, {})
    openings = stored.get("openings", [])
    if "model" in stored:
        given, answers = [stored["given"]], [stored["model"]]
    else:
        cells = json.loads((LESSONS / "solutions" / f"{file}.ipynb").read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        answers = [cell for cell in code if SOLUTION.search(cell)]
        given = [cell for cell in code if cell not in answers]
        openings = [*openings, *(opening("".join(cell["source"])) for cell in cells)]
    nodes = [node for cell in given for node in ast.parse(cell).body]
    tools = tuple(ast.unparse(node) for node in nodes if is_definition(node))
    steps = [node for node in nodes if isinstance(node, ast.Assign) and not is_definition(node)]
    variables = frozenset(ast.unparse(step.targets[0]) for step in steps)
    dumps = frozenset(map(ast.dump, nodes))
    return Handout(tools, dumps, "\n".join(answers), tuple(openings), variables)


@cache
def _stored(format: int) -> dict[str, Any]:
    """The lessons of an older format are no longer among the notebooks."""
    path = files("pokerlib.exercises").joinpath(f"format_{format}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def is_definition(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]).isupper()
    return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
