"""Run the lessons in notebooks/solutions/, and make the students' copies from them.

python tools/build_lessons.py              every lesson
python tools/build_lessons.py 03 05        the lessons whose file names start like this
python tools/build_lessons.py --format N   put a change to a lesson's code or points in format N
python tools/build_lessons.py --release    freeze the newest format, before it is handed out
python tools/build_lessons.py --check      change nothing, and fail if anything is stale
"""

import argparse
import ast
import copy
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import replace
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests, ClearSolutions, LockCells

import snapshots
from classroom.lessons import SOLUTION, Lesson, as_starter, opening
from lesson_frame import for_colab, framed
from pokerlib.lessons.checks import COURSE

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
NBGRADER = {"schema_version": 3, "grade": False, "solution": False, "locked": False, "task": False}
ON_COLAB = 'if "google.colab" in sys.modules:'
WIDGET = "application/vnd.jupyter.widget-view+json"


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def declared() -> list[Lesson]:
    """Today's lessons, not yet in any format."""
    entries = tomllib.loads((NOTEBOOKS / "checks/course.toml").read_text("utf-8"))["lessons"]
    lessons = []
    for id, entry in entries.items():
        own = [each for each in COURSE.exercises.values() if each.lesson == id]
        points, bonus = {it.id: it.points for it in own}, [it.id for it in own if it.is_bonus]
        lessons.append(Lesson(id, format=0, points=points, bonus=bonus, **entry))
    return lessons


def source_of(lesson: Lesson) -> NotebookNode:
    """With its frame, its format, and its points for nbgrader."""
    notebook = read(path := NOTEBOOKS / "solutions" / lesson.notebook)
    notebook.metadata.pokerlib = {"lesson": lesson.id, "format": lesson.format}
    notebook.cells = nbformat.from_dict(framed(notebook.cells, lesson))
    checks = {f'check("{name}")': name for name in lesson.points if not lesson.program}
    for cell in notebook.cells:
        if name := checks.pop(cell.source.partition("\n")[0], None):
            marks = {"grade": True, "grade_id": name, "points": lesson.points[name]}
            cell.metadata.nbgrader = NBGRADER | marks | {"locked": True}
        elif "### BEGIN SOLUTION" in cell.source and "nbgrader" not in cell.metadata:
            cell.metadata.nbgrader = NBGRADER | {"grade_id": f"answer-{cell.id}", "solution": True}
    if checks:
        sys.exit(f"{path.name} has no cell that starts with {' or '.join(checks)}.")
    return notebook


def for_students(source: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(source)
    for step in (CheckCellMetadata, LockCells, ClearSolutions, ClearHiddenTests):
        notebook, _ = step().preprocess(notebook, {})
    return notebook


def copies(source: NotebookNode, name: str) -> dict[Path, NotebookNode]:
    on_colab = for_students(source)
    on_colab.cells = nbformat.from_dict(for_colab(on_colab.cells))
    return {NOTEBOOKS / name: for_students(source), NOTEBOOKS / "colab" / name: on_colab}


def run_and_save(notebook: NotebookNode, path: Path) -> None:
    """Save fresh outputs, and nothing that belongs to one machine or one run."""
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, this_python, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(path.parent / "projects", Path(folder, "projects"))
        environment = {**os.environ, "TQDM_DISABLE": "1"}
        client.execute(cwd=folder, env=environment, stderr=subprocess.DEVNULL, cleanup_kc=True)
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # It would reopen as "model not found".
    if path.parent.name == "solutions":
        require_passes(notebook, path)
    else:
        for cell in notebook.cells:
            if "predict" in cell.metadata.get("tags", []):  # Its output would give the game away.
                cell.update(outputs=[], execution_count=None)
    nbformat.write(notebook, path)


def require_passes(notebook: NotebookNode, path: Path) -> None:
    for cell in notebook.cells:
        shown = "".join(
            out.get("data", {}).get("text/plain", "") for out in cell.get("outputs", [])
        )
        if cell.source.startswith(("check(", "check_file(")) and re.search("✗|○|: not ", shown):
            sys.exit(f"A model answer in {path.name} does not pass, so nothing was saved.\n{shown}")


def starters() -> dict[Path, str]:
    models = sorted((NOTEBOOKS / "solutions/projects").glob("*.py"))
    return {
        NOTEBOOKS / "projects" / each.name: as_starter(each.read_text("utf-8")) for each in models
    }


def is_stale(lesson: Lesson) -> bool:
    """Whether a copy's cells differ. Its outputs are nbval's job."""

    def content(notebook: NotebookNode) -> object:
        cells = [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]
        return notebook.metadata, cells

    wanted = copies(source_of(lesson), lesson.notebook).items()
    return any(not path.exists() or content(read(path)) != content(it) for path, it in wanted)


def as_written(lesson: Lesson) -> Lesson:
    """With the code and the cells that its source has now."""
    source = source_of(lesson)
    if lesson.program:
        model = (NOTEBOOKS / "solutions/projects" / lesson.program).read_text("utf-8")
        constants = [node for node in ast.parse(model).body if isinstance(node, ast.Assign)]
        # As they are written, since the grader looks for this text in a file with another name.
        given = [ast.get_source_segment(model, node) or "" for node in constants]
        return replace(lesson, given=given, model=[model])
    cells = for_students(source).cells
    answers = {cell.id: cell.source for cell in source.cells if SOLUTION.search(cell.source)}
    code = [cell.source for cell in cells if cell.cell_type == "code" and cell.id not in answers]
    return replace(
        lesson,
        given=[cell.partition(ON_COLAB)[0].strip() for cell in code],  # The address may change.
        model=[*answers.values()],
        openings=[opening(cell.source) for cell in cells],
    )


def build(lesson: Lesson) -> None:
    name, notebook = lesson.notebook, source_of(lesson)
    print(name, flush=True)
    for path, text in starters().items():
        path.write_text(text, encoding="utf-8")
    with snapshots.saved(lesson):  # first, since its checks look there as it runs
        run_and_save(notebook, NOTEBOOKS / "solutions" / name)
    (path, usual), (other_path, on_colab) = copies(notebook, name).items()
    run_and_save(usual, path)
    other_path.parent.mkdir(exist_ok=True)
    nbformat.write(on_colab, other_path)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("starts", nargs="*", default=[""])
    parser.add_argument("--format", type=int)
    parser.add_argument("--release", action="store_true")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    chosen = [each for each in declared() if each.file.startswith(tuple(options.starts))]
    if not chosen:
        sys.exit(f"No lesson's file name starts with {' or '.join(options.starts)}.")
    snapshots.require_intact()
    for old in COURSE.versions:
        for id in old.points.keys() - COURSE.exercises.keys():
            if old.format <= snapshots.last_released():
                sys.exit(f"Format {old.format} is released, and sets {id}. So its check must stay.")
    lessons = [snapshots.in_its_format(as_written(each), options.format) for each in chosen]
    if options.check or options.release:
        stale = [each.notebook for each in lessons if is_stale(each)]
        stale += [path.name for path, text in starters().items() if path.read_text("utf-8") != text]
        if stale:
            sys.exit(f"Stale: {', '.join(stale)}. Run tools/build_lessons.py.")
        if options.release:
            snapshots.release()
        return
    for lesson in lessons:
        build(lesson)


if __name__ == "__main__":
    main()
