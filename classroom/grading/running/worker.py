"""The process in which a student's code runs. It tells workers.py how it goes, through a file.

A job names the `lesson`, its `format`, the instructor's `config` file, the `timeout` for one
statement, the steps to `skip`, and a notebook's `cells` or the name of a `program`.
For a `quiz`, it also has a seed and the exercises to ask about.
"""

import ast
import gc
import json
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from classroom import course_config
from classroom.code.program import Program
from classroom.course import Course
from classroom.grading.reports import similarity
from classroom.grading.running.events import Events
from classroom.grading.running.replay import Replay, shell
from classroom.judging import judge_program


def main(package: str, forks: bool) -> None:
    """Do the job in the folder that stdin names, or fork a worker for each one that it names."""
    course = import_module(package).COURSE
    if not forks:
        _work_and_end(course, Path(json.loads(input())))
    shell()
    course.warm_up()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        folder = json.loads(line)
        _build_cases(course, json.loads(Path(folder, "job").read_bytes()))
        gc.freeze()
        if pid := os.fork():
            print(pid, flush=True)
        else:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            _work_and_end(course, Path(folder))


def _build_cases(course: Course, job: dict[str, Any]) -> None:
    """Once, before the fork, and not in every worker."""
    lesson = course.lessons(job["format"])[job["lesson"]]
    with suppress(Exception):  # The worker will meet it too, and say so.
        _ = lesson.given_keys
        _ = [it.every_case for id in lesson.points for it in course.exercise(id).checks]


def _work_and_end(course: Course, folder: Path) -> None:
    work(course, folder)
    os._exit(0)  # Whatever the student's code has left running ends here too.


def work(course: Course, folder: Path) -> None:
    job = json.loads((folder / "job").read_bytes())
    with (folder / "events").open("a", encoding="utf-8", buffering=1) as file:
        events = Events(file, job["skip"])
        try:
            os.chdir(folder / "work")
            events.tell("done", similarity.fingerprints(_judged(course, job, events)))
        except BaseException as error:
            events.tell("fault", f"{type(error).__name__}: {error}")


def _judged(course: Course, job: dict[str, Any], events: Events) -> list[ast.stmt]:
    """Tell the verdicts, and return what the student has written."""
    course = course_config.read(course, job["config"] and Path(job["config"]))
    lesson = course.lessons(job["format"])[job["lesson"]]
    if not lesson.program:
        sys.path.append(os.getcwd())
        replay = Replay(course, lesson, events, job["timeout"])
        replay.run(job["cells"])
        replay.judge()
        replay.names.update(replay.best)
        events.questions(course, replay.work, job.get("quiz"))
        return replay.written
    program = Program(Path(job["program"]), course.library, events.guarded, job["timeout"] / 3)
    with program.loaded():
        events.tell("sources", program.texts)
        for note in program.notes:
            events.tell("note", note)
        for verdict in judge_program(
            course, program, lesson, partial(events.judge, course, lesson)
        ):
            events.verdict(course, verdict, program.work)
        events.questions(course, program.work, job.get("quiz"))
    return program.statements
