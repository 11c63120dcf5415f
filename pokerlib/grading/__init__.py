"""Marking handed-in work: download -> submissions -> verdicts -> marks -> files."""

from pokerlib.grading.checking import check_file
from pokerlib.grading.folder import grade_folder

__all__ = ["check_file", "grade_folder"]
