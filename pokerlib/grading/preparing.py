"""From what a student handed in to the cells that the grader runs."""

import ast
import copy

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from pokerlib.grading.lessons import CHECK_CALL, Lesson

# In a notebook exit() ends the kernel; this way it ends only its cell. Prints go nowhere.
PREAMBLE = """
import os as _os, sys as _sys
exit = quit = _sys.exit
_sys.stdout = _sys.stderr = open(_os.devnull, "w", encoding="utf-8")
"""
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)

# What is kept of a cell after it has stopped the kernel once, twice, and three times.
TRIMS = [(*DEFINITIONS, ast.Assign, ast.AnnAssign), DEFINITIONS, ()]


def prepare(notebook: NotebookNode, lesson: Lesson) -> tuple[list[NotebookNode], list[str]]:
    """The student's code with the lesson's own set-up and checks, and notes on any repairs."""
    cells = [new_code_cell(PREAMBLE), new_code_cell(lesson.setup)]
    missing, edited = dict(lesson.checks), []
    for number, cell in enumerate(notebook.cells, 1):
        name = cell.metadata.grade_id
        if not name and (call := CHECK_CALL.fullmatch(cell.source.strip())):
            name = call[1]
        if name in lesson.checks and cell.source.strip() != lesson.checks[name].source.strip():
            edited.append(name)
        # An edited check is run as well as restored, in case the answer was typed into it.
        if cell.cell_type == "code" and (name not in lesson.checks or name in edited):
            cells.append(new_code_cell(cell.source, metadata={"number": number, "trims": 0}))
        if name in lesson.checks:
            cells.append(_check_cell(lesson, name))
            missing.pop(name, None)
    cells += [_check_cell(lesson, name) for name in missing]
    repairs = {"Edited": edited, "Deleted": list(missing)}
    return cells, [
        f"{how} checks restored: {', '.join(ids)}." for how, ids in repairs.items() if ids
    ]


def _check_cell(lesson: Lesson, name: str) -> NotebookNode:
    # Imported afresh, and under another name, since the student may have reused `check`.
    source = f"from pokerlib.exercises import check as _check\n_check({name!r})"
    cell: NotebookNode = new_code_cell(source, metadata=copy.deepcopy(lesson.checks[name].metadata))
    return cell


def trim(cell: NotebookNode) -> None:
    """Cut a cell that stopped the kernel down towards its definitions, so answers survive."""
    level = min(cell.metadata.get("trims", len(TRIMS)), len(TRIMS) - 1)
    cell.metadata.trims = level + 1
    try:
        statements = ast.parse(TransformerManager().transform_cell(cell.source)).body
    except (SyntaxError, ValueError):
        statements = []
    kept = [statement for statement in statements if isinstance(statement, TRIMS[level])]
    if kept and len(kept) == len(statements):
        trim(cell)  # Nothing would change at this level.
    else:
        cell.source = "\n".join(map(ast.unparse, kept))
