"""From what a student handed in to the cells that the grader runs."""

import ast
from contextlib import suppress
from itertools import pairwise, zip_longest

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from pokerlib.exercises.course import Lesson
from pokerlib.grading.lessons import CHECK_CALL, handout

# In a notebook exit() ends the kernel; this way it ends only its cell. Prints go nowhere.
PREAMBLE = """
import os as _os, sys as _sys
exit = quit = _sys.exit
_sys.stdout = _sys.stderr = open(_os.devnull, "w", encoding="utf-8")
"""


def prepare(notebook: NotebookNode, lesson: Lesson) -> tuple[list[NotebookNode], list[str]]:
    """The student's code with the lesson's own set-up and checks, and notes on any repairs.

    Each statement gets a cell of its own, so that one that fails or hangs costs only itself.
    """
    setup, blanks = handout(lesson.file)
    cells = [new_code_cell(PREAMBLE), new_code_cell(setup)]
    found, edited = set(), []
    # Untouched blanks go first, where they cannot replace an answer written in another cell.
    numbered = enumerate(notebook.cells, 1)
    for number, cell in sorted(numbered, key=lambda each: each[1].source not in blanks):
        for statement in _statements(cell.source) if cell.cell_type == "code" else []:
            if (checked := _checked_by(statement)) in lesson.points:
                cells.append(_check_cell(checked))
                found.add(checked)
            else:
                cells.append(new_code_cell(statement, metadata={"number": number}))
        name = cell.metadata.grade_id
        if name in lesson.points and name not in found:
            cells.append(_check_cell(name))
            edited.append(name)
    # An answer may have been written, or mended, further down than its check.
    cells += [_check_cell(name) for name in lesson.points]
    missing = [name for name in lesson.points if name not in {*found, *edited}]
    repairs = {"Edited checks restored": edited, "Missing checks added": missing}
    return cells, [f"{what}: {', '.join(ids)}." for what, ids in repairs.items() if ids]


def _statements(source: str) -> list[str]:
    """Each is padded with comment lines, so that an error gives the student's own line number."""
    try:
        python = TransformerManager().transform_cell(source)
        nodes = ast.parse(python).body
    except (SyntaxError, ValueError):
        return [source]
    ends = [0]
    for node, following in zip_longest(nodes, nodes[1:]):
        end = node.end_lineno or node.lineno
        if following is None or following.lineno > end:  # They may share a line.
            ends.append(end)
    lines = python.split("\n")
    return ["#\n" * start + "\n".join(lines[start:end]) for start, end in pairwise(ends)]


def _checked_by(statement: str) -> str:
    """The exercise that a statement such as `print(check("is_pair"))` checks, or else ""."""
    with suppress(SyntaxError, ValueError):
        match ast.parse(statement).body:
            case [ast.Expr() as call] if found := CHECK_CALL.search(ast.unparse(call)):
                return found[1]
    return ""


def _check_cell(name: str) -> NotebookNode:
    source = f"import pokerlib.grading.in_kernel as _grader; _grader.report({name!r}, globals())"
    cell: NotebookNode = new_code_cell(source, metadata={"exercise": name})
    return cell
