"""From one submission to its marks, read in every way that it might be meant."""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from tqdm import tqdm

from classroom.checking.verdict import MARKS, Status, Verdict
from classroom.grading.intake import notebooks
from classroom.grading.intake.names import Owner
from classroom.grading.intake.notebooks import Notebook
from classroom.grading.intake.submissions import Submission
from classroom.grading.intake.written import Written, written_answers
from classroom.grading.running.outcome import OurFault, Outcome, outcome_of
from classroom.grading.running.workers import Workers
from classroom.handing_out import CUSTOMISED
from classroom.lessons import Lesson
from classroom.text import short_name, shortened

Quiz = dict[str, Any] | None  # if questions are wanted too: see worker.py
NOT_THEIR_FAULT = "Not graded, through no fault of the student's."
NEEDS_COURSE = (
    "It was handed out with an instructor's own course file, and has been marked without that. "
    "Give the file as --course."
)


@dataclass(eq=False)
class Result:
    file: PurePosixPath
    owner: Owner
    lesson: Lesson | None = None
    points: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)
    unchecked: list[str] = field(default_factory=list)  # the exercises that we failed to mark
    our_fault: bool = False  # Then there is no score at all, which is not the same as 0.
    disputed: list[str] = field(default_factory=list)  # passed in its saved outputs, but not now
    stands_for: str = ""  # the project whose notebook this is

    @property
    def who(self) -> str:
        """The student, or the file if its name does not say whose it is."""
        return self.owner.student or str(self.file)

    @property
    def score(self) -> float:
        return round(sum(self.points.values()), 6)

    @property
    def max_score(self) -> float:
        return self.lesson.max_score if self.lesson else 0

    @property
    def share(self) -> float:
        return self.score / (self.max_score or 1)

    @property
    def is_attempted(self) -> bool:
        """An untouched starter is not. Work that could not be marked may be."""
        statuses = {each.status for each in self.outcome.verdicts.values()}
        return self.our_fault or bool(statuses - {Status.NOT_ATTEMPTED})

    @property
    def has_words(self) -> bool:
        return any(each.answer for each in self.written)

    @property
    def standing(self) -> str:
        """The score as the student is told it."""
        unknown = f", without {' and '.join(self.unchecked)}" if self.unchecked else ""
        return self.lesson.standing(self.points) + unknown if self.lesson else ""

    def rubric(self) -> Iterator[tuple[str, Verdict]]:
        """A line with the marks for each exercise, and its verdict."""
        if (lesson := self.lesson) and self.points:
            for id, most in lesson.points.items():
                verdict, name = self.outcome.verdicts[id], short_name(lesson.label(id))
                got = verdict.status if id in self.unchecked else f"{self.points[id]:g} of {most:g}"
                yield f"{MARKS[verdict.status]} {name}: {got}", verdict

    def left_to_read(self) -> list[str]:
        """What the student is told of the work that no check judges."""
        unread = [self.lesson.by_eye] if self.lesson and self.lesson.by_eye else []
        unread += ["what you wrote in words"] if self.has_words else []
        told = [f"Left for your instructor to read: {each}." for each in unread]
        return told + [f"No answer was found to: {w.ask}" for w in self.written if not w.answer]


def mark_all(
    found: Sequence[Submission], workers: Workers, jobs: int | None, timeout: int, quiz: Quiz = None
) -> list[list[Result]]:
    with ThreadPoolExecutor(jobs or min(os.cpu_count() or 1, 4)) as pool:
        try:
            marked = pool.map(lambda each: mark(each, workers, timeout, quiz), found)
            return list(tqdm(marked, total=len(found), unit=" submissions"))
        except BaseException:
            workers.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise


def mark(
    submission: Submission, workers: Workers, timeout: int = 30, quiz: Quiz = None
) -> list[Result]:
    """A result for each lesson in a notebook, or for each thing that a .py file might be."""
    file = submission.file
    result = Result(file.name, file.owner)
    try:
        return list(_Marker(submission, workers, timeout, quiz).results())
    except Ungradable as error:
        result.notes, result.stands_for = [f"Not graded. {shortened(str(error))}"], error.project
    except Exception as error:  # Nothing in one submission may end the class's run.
        words = shortened(f"{type(error).__name__}: {error}")
        result.notes, result.our_fault = [f"{NOT_THEIR_FAULT} {words}"], True
    return [result]


class Ungradable(Exception):
    def __init__(self, why: object, project: str = "") -> None:
        super().__init__(why)
        self.project = project  # if this is a project's notebook


@dataclass(frozen=True)
class _Marker:
    submission: Submission
    workers: Workers
    timeout: int
    quiz: Quiz

    def results(self) -> Iterator[Result]:
        file, projects = self.submission.file, self.submission.projects
        notebook, lessons = self._read()
        found = [self._as_lesson(notebook, each) for each in lessons]
        kept = [each for each in found if each.is_attempted] or found[:1]
        for lesson, result in zip(lessons, found):
            if result not in kept:
                note = f"Not graded: the part that is lesson {lesson.id}, which is blank."
                kept[0].notes.append(note)
        yield from kept
        for project in projects:
            if any(each.share >= 1 for each in kept):
                break
            name = project.program if file.is_named_as(project) else file.own_name
            kept = [self._run(project, {"program": re.sub(r"[^\w .-]", "_", name[-100:])})]
            if CUSTOMISED in file.text and not self.workers.course.config:
                kept[0].notes.append(NEEDS_COURSE)
            yield from kept

    def _read(self) -> tuple[Notebook, list[Lesson]]:
        file, course = self.submission.file, self.workers.course
        if self.submission.trouble:
            raise Ungradable(self.submission.trouble)
        try:
            notebooks.require_size(file.path)
            if not file.is_notebook and not file.is_exported:
                return Notebook([]), []
            notebook = (
                notebooks.read(file.path, course)
                if file.is_notebook
                else notebooks.exported(file.text)
            )
        except (ValueError, OSError) as error:
            raise Ungradable(error) from None
        found = notebooks.recognise(notebook, course)
        if found and found[0].program:
            words = f"This is the project's notebook. The work to hand in is {found[0].program}."
            raise Ungradable(words, found[0].id)
        if not found and not self.submission.projects:
            raise Ungradable("It is not one of the course's lessons.")
        return notebook, [each for each in found if not each.program]

    def _as_lesson(self, notebook: Notebook, lesson: Lesson) -> Result:
        course = self.workers.course
        result = self._run(lesson, {"cells": [(it.text, it.is_code) for it in notebook.cells]})
        result.written = written_answers(notebook, lesson)
        is_customised = notebook.is_customised and not course.config
        if is_customised or notebooks.unknown_exercises(notebook, course):
            result.notes.append(NEEDS_COURSE)
        for id, verdict in result.outcome.verdicts.items():
            if id in notebook.said_passed and verdict.share < 1:
                result.disputed.append(id)
                result.notes.append(
                    f"The notebook's saved check says that {id} passed, but the grader disagrees: "
                    f"{shortened(' '.join([verdict.message, *verdict.causes]), 240).rstrip(':')}"
                )
        return result

    def _run(self, lesson: Lesson, work: dict[str, Any]) -> Result:
        file, config = self.submission.file, self.workers.course.config
        result = Result(file.name, file.owner, lesson)
        result.notes += ["Handed in late."] if file.owner.late else []
        if not lesson.points:
            result.notes.append("This lesson has no exercises.")
            return result
        files = self.submission.beside | ({work["program"]: file.path} if lesson.program else {})
        job = {"lesson": lesson.id, "format": lesson.format, "timeout": self.timeout, **work}
        if self.quiz:
            job["quiz"] = self.quiz | {"seed": f"{self.quiz['seed']} {result.who}"}
        try:
            outcome = outcome_of(self.workers.run(job | {"config": config and str(config)}, files))
        except OurFault as error:
            result.our_fault, result.unchecked = True, list(lesson.points)
            result.notes.append(f"{NOT_THEIR_FAULT} {shortened(str(error))}")
            return result
        for id, points in lesson.points.items():
            unreached = Verdict(id, Status.BROKEN, "There was no time left to check this.")
            verdict = outcome.verdicts.setdefault(id, unreached)
            result.points[id] = verdict.marks(points)
            if verdict.accident:
                outcome.notes.append(f"The answer to {id} {verdict.accident}.")
            if verdict.status == Status.BROKEN:
                result.unchecked.append(id)
                if verdict is not unreached:
                    result.our_fault = True
                    outcome.notes.append(f"{NOT_THEIR_FAULT} The check of {id} went wrong.")
        result.outcome = outcome
        result.notes += dict.fromkeys(outcome.notes)
        return result
