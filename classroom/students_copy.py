"""The students' copy of an instructor's course file, which has nothing private in it."""

import tomllib
from pathlib import Path

from classroom.course import Course
from classroom.course_config import FILE_NAME, PRIVATE
from classroom.files import whole

HEADING = "# Your instructor's exercises and points. Changing this file changes no mark.\n"


def text_for(course: Course) -> str:
    import tomli_w  # Only an instructor needs it, and Colab does not have it.

    public = {name: value for name, value in course.settings.items() if value}
    for section in public.keys() & {"exercises", "questions"}:
        public[section] = {
            id: {name: it for name, it in entry.items() if name not in PRIVATE}
            | ({"has_private_tests": True} if entry.get("private_tests") else {})
            for id, entry in public[section].items()
        }
    return HEADING + tomli_w.dumps(public, multiline_strings=True)


def put_in(folder: Path, text: str) -> bool:
    """Whether the folder now has it. A file that anybody else wrote is left alone."""
    path = folder / FILE_NAME
    old = path.read_text("utf-8-sig", "replace") if path.exists() else HEADING
    if old != text and old.startswith(HEADING):
        with whole(path) as draft:
            draft.write_text(text, encoding="utf-8")
    return old.startswith(HEADING)


def unpack(text: str) -> None:
    """For a notebook that has travelled alone. A file that is there already may be newer."""
    there = Path(FILE_NAME).read_text("utf-8-sig", "replace") if Path(FILE_NAME).exists() else ""
    if not there or any(
        f"[exercises.{id}]" not in there for id in tomllib.loads(text).get("exercises", ())
    ):
        put_in(Path(), text)
