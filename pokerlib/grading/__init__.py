"""Grading a folder of handed-in notebooks with nbgrader. Needs the `instructor` extra."""

from pokerlib.grading.folder import grade_folder

__all__ = ["grade_folder"]
