"""Working out whose each file is, from the ways that course systems name them."""

import re
import unicodedata
from pathlib import Path

from pokerlib.exercises.course import lessons

BLACKBOARD = re.compile(r"_([^_]+)_attempt_\d{4}-")  # Poker_lee_attempt_2026-09-30-...
NAME_AND_ID = re.compile(r"^(.+?)(?:_LATE)?(_\d{3,})_")  # Canvas and Moodle: lee_4411_Part II
YEAR = re.compile(r"_20\d\d")
NOT_A_NAME = re.compile(r"^Copy of |\(\d+\)$|-Copy\d+$|\blesson ?\d[ab]?\b", re.IGNORECASE)


def students(files: list[Path]) -> list[str]:
    """By a course system's pattern, or else by the file's folder, or else by its name."""
    paths = [re.split(r"(?i)\.ipynb$|\.ipynb\.", file.as_posix())[0].split("/") for file in files]
    wrapper = ""  # Unzipping often leaves one folder round everything.
    while all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        wrapper = paths[0][0]
        paths = [path[1:] for path in paths]
    names = [
        _by_pattern(path)
        or _tidied(path[0])
        or _tidied(path[-1])
        or _by_pattern([wrapper])
        or wrapper
        or path[0]
        for path in paths
    ]
    return [unicodedata.normalize("NFC", name) for name in names]


def _by_pattern(parts: list[str]) -> str:
    for depth, part in enumerate(parts):
        if found := BLACKBOARD.search(part):
            return found[1]
        # Inside a student's folder, poker_2026_final is only what they called the file.
        if (found := NAME_AND_ID.search(part)) and not (depth and YEAR.fullmatch(found[2])):
            return found[1] + found[2]
    return ""


def _tidied(text: str) -> str:
    for lesson in lessons().values():
        text = text.replace(lesson.file, "")
    return NOT_A_NAME.sub("", text).strip(" _-")
