"""Marking this course's work. The code is in classroom/grading."""

from pathlib import Path
from typing import Any

from classroom import course_config
from classroom.grading import handing_in, one_file
from pokerlib.lessons.checks import COURSE

__all__ = ["check_file", "grade_folder", "hand_in"]


def check_file(file: str | Path, *, course: Path | None = None) -> one_file.Marks:
    """Mark a project's program or a lesson's notebook, as it is saved now."""
    return one_file.check_file(course_config.read(COURSE, course), file)


def grade_folder(folder: Path, out: Path, *, course: Path | None = None, **options: Any) -> str:
    """As `pokerlib grade` does, with its options by name. It returns the summary."""
    from classroom.grading.whole_class import grade_class  # Only a class's report needs matplotlib.

    return grade_class(course_config.read(COURSE, course), folder, out, **options)


def hand_in() -> None:
    """On Colab, what the Hand in button does elsewhere."""
    handing_in.on_colab(COURSE)
