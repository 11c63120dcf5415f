"""Marking handed-in work: download -> submissions -> verdicts -> marks -> files."""

from typing import TYPE_CHECKING

from classroom.grading.one_file import check_file

__all__ = ["check_file", "grade_folder"]

if TYPE_CHECKING:
    from classroom.grading.whole_class import grade_folder
else:

    def __getattr__(name: str) -> object:
        """A class's report needs matplotlib, which a student who checks one file does not."""
        if name != "grade_folder":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from classroom.grading.whole_class import grade_folder

        return grade_folder
