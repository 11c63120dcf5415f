"""Keeping verdicts from one run to the next, so that adding a mark runs no code again."""

import hashlib
import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from classroom.course import Course
from classroom.grading.running.outcome import Event
from classroom.grading.running.workers import Workers


class Reusing(Workers):
    """A verdict holds while the work, the checks, the course file and Python are the same."""

    def __init__(self, course: Course, earlier: Mapping[str, list[Event]], many: bool) -> None:
        super().__init__(course, many)
        self.earlier, self.kept = earlier, dict[str, list[Event]]()
        files = [*course.files().values(), *filter(None, [course.config])]
        self._setting = _digest([sys.version.encode(), *map(Path.read_bytes, files)])

    def run(self, job: dict[str, Any], files: dict[str, Path]) -> list[Event]:
        names = sorted(files)
        described = json.dumps([self._setting, job | {"config": None}, names]).encode()
        key = _digest([described, *(files[name].read_bytes() for name in names)])
        self.kept[key] = self.earlier.get(key) or super().run(job, files)
        return self.kept[key]


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
