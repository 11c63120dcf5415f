"""What the grading tests share."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from classroom.lessons import as_starter
from pokerlib.lab import LESSONS
from pokerlib.lessons.checks import COURSE
from support import is_answer

TAUGHT = [each for each in COURSE.lessons(2).values() if each.points and not each.program]
READ_RANK = "return int(label)"  # in an answer that is worth 0.5 of lesson 2a's 6.3 points


def lesson(start, solved=True):
    """As it was handed out in format 2, so that its marks stay put when today's lesson changes."""
    notebook = stored(start, 2)
    models = iter(COURSE.lessons(2)[notebook.metadata.pokerlib.lesson].model)
    for cell in notebook.cells:
        cell.source = cell.source.removesuffix(" These are my own words.").removesuffix(" 950")
        if is_answer(cell):
            cell.source = next(models) if solved else as_starter(next(models))
    return notebook


def sorting(old="", new="", extra=""):
    """Lesson 2a, solved, with one change and one more cell after the set-up."""
    notebook = lesson("02a")
    assert any(old in cell.source for cell in notebook.cells)
    for cell in notebook.cells:
        cell.source = cell.source.replace(old, new)
    notebook.cells.insert(2, new_code_cell(extra))
    return notebook


def stored(start, format=1):
    """A solved notebook, as a student has kept it."""
    (path,) = (Path(__file__).parent / f"format_{format}").glob(f"{start}*.ipynb")
    return nbformat.read(path, as_version=4)


def without_metadata(notebook):
    for each in [notebook, *notebook.cells]:
        each.metadata = {}
    return notebook


def model(project, old="", new=""):
    text = (LESSONS / "solutions/projects" / f"{project}.py").read_text("utf-8")
    assert old in text
    return text.replace(old, new) if old else text


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, zipped(content) if name.endswith(".zip") else as_bytes(content))
    return packed.getvalue()


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(folder, out, *options):
    command = [sys.executable, "-m", "pokerlib", "grade", folder, "--out", out, *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return {row["file"].lstrip("'"): row for row in rows_of(out)}, done
