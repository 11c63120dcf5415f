"""Finding the notebooks in a course system's download, and reading them."""

import json
import re
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_raw_cell

LARGEST_FILE = 50 * 2**20


def find_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """The notebooks and the other files, relative to the folder. Hidden ones are neither."""
    notebooks: list[Path] = []
    others: list[Path] = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__MACOSX")) for part in name.parts):
            (notebooks if _is_notebook(path) else others).append(name)
    return notebooks, others


def _is_notebook(path: Path) -> bool:
    """Browsers and online drives add endings, or take them off, so the name is not enough."""
    if path.suffix.lower() == ".ipynb":
        return True
    with suppress(OSError), path.open("rb") as file:
        return bool(re.match(rb'\W*"(cells|nbformat)"', file.read(100)))
    return False


def read(path: Path) -> NotebookNode:
    """Only the cells' text and ids, and the lesson's label. Saved outputs are never read."""
    size = path.stat().st_size
    if size == 0:
        raise ValueError("The file is empty.")
    if size > LARGEST_FILE:
        raise ValueError(f"The file is larger than the limit of {LARGEST_FILE // 2**20} MB.")
    try:
        saved = json.loads(path.read_bytes())
        notebook: NotebookNode = new_notebook()
        notebook.metadata.pokerlib = dict(saved.get("metadata", {}).get("pokerlib", {}))
        for cell in saved["cells"]:
            source = "".join(cell["source"])
            is_code = cell["cell_type"] == "code"
            notebook.cells.append(new_code_cell(source) if is_code else new_raw_cell(source))
            grade_id = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id", "")
            notebook.cells[-1].metadata.grade_id = str(grade_id)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"The file is damaged, or is not a notebook ({error}).") from None
    return notebook
