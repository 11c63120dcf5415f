"""What a JupyterHub's settings, and other programs, take from the course."""

from classroom.lab import SETTINGS, copy_missing
from pokerlib.lessons import LESSONS

__all__ = ["FIRST_LESSON", "LESSONS", "SETTINGS", "copy_missing"]

FIRST_LESSON = "00_start_here.ipynb"
