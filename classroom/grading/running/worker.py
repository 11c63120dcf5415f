"""The process in which a student's code runs. It tells runner.py how it goes, through a file.

A job names the `lesson`, its `format`, the instructor's `course` file, the `timeout` for one
statement, the steps to `skip`, and for a notebook its `cells`.
"""

import gc
import json
import os
import signal
import sys
from pathlib import Path
from typing import Any

from pokerlib.lessons.checks.shared import hands as cases

from classroom import course_config
from classroom.code.loading import Program
from classroom.grading.reports import similarity
from classroom.grading.running.events import Events
from classroom.grading.running.replay import Replay, shell
from classroom.rubric import judge_program


def main(folders: list[str]) -> None:
    gc.set_threshold(50_000)  # The cases are many small objects, none of them garbage.
    if folders:
        _work_and_end(Path(folders[0]))
    import pokerlib.notebook  # noqa: F401  (Every lesson does, and it is slow to load.)

    shell()
    for cards in cases.hands():
        cases.category_of(cards)
    cases.duels()
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
        else:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            _work_and_end(Path(json.loads(line)))


def _work_and_end(folder: Path) -> None:
    work(folder)
    os._exit(0)  # Whatever the student's code has left running ends here too.


def work(folder: Path) -> None:
    job = json.loads((folder / "job").read_bytes())
    with (folder / "events").open("a", encoding="utf-8", buffering=1) as file:
        events = Events(file, job["skip"])
        try:
            os.chdir(folder / "work")
            events.tell("done", _judged(job, events))
        except BaseException as error:
            events.tell("fault", f"{type(error).__name__}: {error}")


def _judged(job: dict[str, Any], events: Events) -> str:
    lesson = course_config.read(job["course"] and Path(job["course"])).lessons(job["format"])[
        job["lesson"]
    ]
    if not lesson.program:
        sys.path.append(os.getcwd())
        replay = Replay(lesson, events, job["timeout"])
        replay.run(job["cells"])
        replay.judge()
        return similarity.fingerprint(replay.written)
    program = Program(Path(lesson.program), events.run_statement)
    with program.loaded():
        for note in program.notes:
            events.tell("note", note)
        for verdict in judge_program(program, lesson, events.judge):
            events.verdict(verdict, program.work)
    return similarity.fingerprint(program.statements)
