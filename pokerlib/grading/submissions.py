"""Finding the notebooks in a course system's download, and reading them."""

import json
import re
import unicodedata
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_raw_cell

from pokerlib.grading.lessons import lessons

LARGEST_FILE = 50 * 2**20


def find_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """The notebooks and the other files, relative to the folder. Hidden ones are neither."""
    notebooks: list[Path] = []
    others: list[Path] = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__MACOSX")) for part in name.parts):
            # Browsers and mail programs add endings of their own: work.ipynb.json.
            (notebooks if ".ipynb" in map(str.lower, name.suffixes[-2:]) else others).append(name)
    return notebooks, others


def students(files: list[Path]) -> list[str]:
    """Whose each file is: by its folder if students have folders, or else by its name."""
    paths = [list(file.parts) for file in files]
    wrapper = ""  # Unzipping often leaves one folder round everything.
    while all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        wrapper = paths[0][0]
        paths = [path[1:] for path in paths]
    names = []
    for path in paths:
        stem = re.split(r"(?i)\.ipynb", path[0])[0]
        names.append(unicodedata.normalize("NFC", _name_in(stem) or wrapper or stem))
    return names


def _name_in(text: str) -> str:
    with_id = re.match(r"(.+?)(?:_LATE)?(_\d{3,})_", text)  # lee_4411_Part II (1)
    if with_id:
        return with_id[1] + with_id[2]
    for lesson in lessons().values():
        text = text.replace(lesson.file_stem, "")
    return re.sub(r"\(\d+\)$|-Copy\d+$", "", text).strip(" _-")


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
