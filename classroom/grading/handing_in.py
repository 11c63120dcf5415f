"""Handing in: the grader's own mark for a student's work, and the very file that got it."""

import io
import json
import re
import tempfile
import zipfile
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from importlib import import_module
from pathlib import Path
from typing import Any

from IPython.display import display

from classroom import course_config
from classroom.course import Course
from classroom.grading.intake import notebooks
from classroom.grading.intake.files import File, imported_by, named_by
from classroom.grading.marking import Result
from classroom.grading.one_file import Marks, files_at, result_for, submission_at
from classroom.text import AMBER, boxed, prose, shortened


@dataclass(frozen=True)
class Parcel:
    name: str  # empty if there is nothing to hand in
    content: bytes
    html: str  # what the student is told


def for_the_button(request: str) -> None:
    """The extension in classroom/jupyter runs this, in a kernel of its own."""
    given = json.loads(request)
    course = import_module(f"{given['library']}.grading").COURSE
    files = {name: text.encode(errors="replace") for name, text in given["files"].items()}
    parcel = prepare(course, given["name"], files)
    answer = {
        "name": parcel.name,
        "base64": b64encode(parcel.content).decode(),
        "html": parcel.html,
    }
    display({"application/json": answer}, raw=True)


def on_colab(course: Course) -> None:
    """Colab has no file of the notebook, but its page will give the cells when asked."""
    from google.colab import _message, files

    saved = _message.blocking_request("get_ipynb", timeout_sec=120)["ipynb"]
    nearby = {str(it.name): it.path.read_bytes() for it in files_at(Path("_"))[1:]}
    parcel = prepare(course, "", nearby | {"": json.dumps(saved).encode()})
    display({"text/html": re.sub(r"</?button[^>]*>", "", parcel.html)}, raw=True)
    if parcel.name:
        (path := Path(tempfile.mkdtemp(), parcel.name)).write_bytes(parcel.content)
        files.download(str(path))


def prepare(course: Course, notebook: str, files: Mapping[str, bytes]) -> Parcel:
    """For a lesson, or for the program of a project's notebook. `files` are by their paths."""
    with tempfile.TemporaryDirectory() as scratch:
        everything, alone = Path(scratch, "everything"), Path(scratch, "alone")
        _write(everything, {name or "work.ipynb": content for name, content in files.items()})
        course = course_config.nearby(course, everything)
        path = everything / (notebook or "work.ipynb")
        lesson = next(iter(notebooks.recognise(notebooks.read(path, course), course)), None)
        if lesson and lesson.program:
            path = everything / "projects" / lesson.program
            if not path.is_file():
                words = (
                    f"There is no file `projects/{lesson.program}`. Give your program that name."
                )
                return Parcel("", b"", f"<p>{prose(words)}</p>")
        elif lesson and not notebook:
            path = path.replace(path.with_name(lesson.notebook))

        # What is marked is what will be handed in, and nothing that only lies beside it.
        main, *nearby = files_at(path)
        needed = [main, *imported_by(main, nearby), *named_by(main, nearby)]
        contents = {str(each.name): each.path.read_bytes() for each in needed}
        _write(alone, contents)
        submission = submission_at(alone / path.name, course)
        html = "".join(_told(result_for(submission, course, owns_the_kernel=True), main))
    if not needed[1:]:
        return Parcel(path.name, contents[path.name], html)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    listed = f"Your work is in several files, so they come in one zip: {', '.join(contents)}."
    return Parcel(f"{path.stem}.zip", packed.getvalue(), f"{html}<p>{escape(listed)}</p>")


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _told(result: Result, main: File) -> Iterator[str]:
    name = escape(main.name.name)
    if result.points:
        yield f"<h2>{name} gets {result.standing}</h2>"
    else:
        has_none = result.lesson and not result.lesson.points
        yield f"<h2>{name} {'has no marks to give' if has_none else 'could not be marked'}</h2>"
    cells = json.loads(main.path.read_bytes())["cells"] if main.is_notebook else []
    notes = [*result.notes, *_saved_errors(cells, result.notes)]
    notes += [f"Your written answer is blank: {it.ask}" for it in result.written if not it.answer]
    for note in notes if result.points or not result.lesson or result.our_fault else notes[1:]:
        yield boxed(re.sub(r"^Cell (\d+)", lambda it: _link(it, cells), prose(note)), AMBER)
    if result.has_words or (result.lesson and result.lesson.by_eye):
        yield f"<p>{prose(result.left_to_read()[0])}</p>"
    yield f"<p></p>{Marks(result).rubric_html()}"


def _saved_errors(cells: list[Any], notes: list[str]) -> Iterator[str]:
    """The grader skips the lesson's own experiments, so it would not meet an error in one."""
    for number, cell in enumerate(cells, 1):
        errors = [it for it in cell.get("outputs", ()) if it.get("output_type") == "error"]
        if errors and not any(note.startswith(f"Cell {number} ") for note in notes):
            kind = re.findall(r"\w+", errors[0].get("ename") or "an error")[-1]
            yield f"Cell {number} showed {kind} when you last ran it."


def _link(found: re.Match[str], cells: list[Any]) -> str:
    """A number is no help in finding a cell, so this leads to it, and shows how it starts."""
    lines = "".join(cells[int(found[1]) - 1]["source"]).strip().splitlines() or [""]
    start = f"<code>{escape(shortened(lines[0], 40))}</code>"
    return f'<button data-cell="{found[1]}">{found[0]}</button>, which starts {start},'
