"""From one submission to its marks. No student's code runs here: runner.py does that."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from classroom.checking.verdict import MARKS, Status, Verdict
from classroom.course import Course
from classroom.grading.intake import notebooks
from classroom.grading.intake.names import Owner
from classroom.grading.intake.submissions import Submission
from classroom.grading.intake.written import Written, written_answers
from classroom.grading.running.workers import OurFault, Outcome, Workers
from classroom.lessons import Lesson
from classroom.text import shortened

NOT_THEIR_FAULT = "Not graded, through no fault of the student's."


@dataclass
class Result:
    file: PurePosixPath
    owner: Owner
    lesson: Lesson | None = None
    points: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    likeness: str = ""
    our_fault: bool = False  # Then there is no score at all, which is not the same as 0.
    unchecked: list[str] = field(default_factory=list)  # the exercises whose checks went wrong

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
    def standing(self) -> str:
        """The score as the student is told it."""
        unknown = f", without {' and '.join(self.unchecked)}" if self.unchecked else ""
        return self.lesson.standing(self.points) + unknown if self.lesson else ""

    def left_to_read(self) -> list[str]:
        """What the student is told of the work that no check judges."""
        unread = [self.lesson.by_eye] if self.lesson and self.lesson.by_eye else []
        unread += ["what you wrote in words"] if any(each.answer for each in self.written) else []
        told = [f"Left for your instructor to read: {each}." for each in unread]
        return told + [f"No answer was found to: {w.ask}" for w in self.written if not w.answer]


def mark(
    submission: Submission, workers: Workers, course: Course, timeout: int
) -> tuple[Result, Outcome]:
    result, outcome = Result(submission.name, submission.owner), Outcome()
    try:
        lesson, cells = _read(submission, course, result)
    except (ValueError, OSError) as error:
        result.notes.append(f"Not graded. {shortened(str(error))}")
        return result, outcome
    result.lesson = lesson
    result.notes += ["Handed in late."] if submission.owner.late else []
    if not lesson.points:
        result.notes.append("This lesson has no exercises.")
        return result, outcome
    files = submission.modules | ({lesson.program: submission.path} if lesson.program else {})
    job = {"lesson": lesson.id, "format": lesson.format, "cells": cells, "timeout": timeout}
    try:
        outcome = workers.run(job | {"config": course.config and str(course.config)}, files)
    except OurFault as error:
        result.our_fault = True
        result.notes.append(f"{NOT_THEIR_FAULT} {shortened(str(error))}")
        return result, outcome
    for id, points in lesson.points.items():
        verdict = outcome.verdicts[id]
        result.points[id] = verdict.marks(points)
        if verdict.accident:
            outcome.notes.append(f"The answer to {id} {verdict.accident}.")
        if verdict.status == Status.BROKEN:
            result.our_fault = True
            result.unchecked.append(id)
            outcome.notes.append(f"{NOT_THEIR_FAULT} The check of {id} went wrong.")
    result.notes += dict.fromkeys(outcome.notes)
    result.likeness = outcome.likeness
    return result, outcome


def rubric(result: Result, outcome: Outcome) -> Iterator[tuple[str, Verdict]]:
    """A line with the marks for each exercise, and its verdict."""
    if (lesson := result.lesson) and result.points:
        for id, most in lesson.points.items():
            verdict, name = outcome.verdicts[id], lesson.label(id).rpartition(".")[2]
            got = verdict.status if id in result.unchecked else f"{result.points[id]:g} of {most:g}"
            yield f"{MARKS[verdict.status]} {name}: {got}", verdict


def _read(
    submission: Submission, course: Course, result: Result
) -> tuple[Lesson, list[tuple[str, bool]]]:
    if submission.trouble:
        raise ValueError(submission.trouble)
    if submission.project:
        notebooks.require_size(submission.path)
        return course.lessons()[submission.project], []
    notebook = notebooks.read(submission.path, course)
    lesson, *others = notebooks.recognise(notebook, course)
    if lesson.program:
        raise ValueError(
            f"This is the project's notebook. The work to hand in is {lesson.program}."
        )
    result.notes += [f"Not graded: the part that is lesson {each.id}." for each in others]
    result.written = written_answers(notebook, lesson)
    return lesson, [(cell.text, cell.is_code) for cell in notebook.cells]
