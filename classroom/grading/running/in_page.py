"""Running a project in a web page, which cannot start a process. The guard alone keeps watch."""

import json
from contextlib import chdir
from pathlib import Path
from typing import Any

from classroom.grading.running import worker
from classroom.grading.running.outcome import Event
from classroom.grading.running.workers import Workers


class InPage(Workers):
    def run(self, job: dict[str, Any], files: dict[str, Path]) -> list[Event]:
        if "cells" in job:  # Replaying them would take over the kernel that is asking.
            raise ValueError(
                "On the course's site, only a project's program can be marked. "
                "For a lesson's marks, run its checks and then its `progress` cell."
            )
        return super().run(job, files)

    def _carry_out(self, folder: Path) -> list[Event]:
        with chdir(folder):
            worker.work(self.course, folder)
        return [json.loads(line) for line in (folder / "events").read_bytes().splitlines()]
