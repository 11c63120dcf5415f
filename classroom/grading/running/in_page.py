"""Running a project in a web page, which cannot start a process. The guard alone keeps watch."""

import json
from contextlib import chdir
from pathlib import Path
from typing import Any

from classroom.grading.running import worker
from classroom.grading.running.outcome import Event, OurFault
from classroom.grading.running.workers import Workers


class InPage(Workers):
    owns_the_kernel = False  # Replaying a notebook takes over the kernel that it is done in.

    def run(self, job: dict[str, Any], files: dict[str, Path]) -> list[Event]:
        if "cells" in job and not self.owns_the_kernel:
            raise OurFault("On the site, press Hand in to have a lesson marked.")
        return super().run(job, files)

    def _carry_out(self, folder: Path) -> list[Event]:
        with chdir(folder):
            worker.work(self.course, folder)
        return [json.loads(line) for line in (folder / "events").read_bytes().splitlines()]
