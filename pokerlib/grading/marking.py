"""From one submission to its marks. No student's code runs here: runner.py does that."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pokerlib.exercises.choices import Choices
from pokerlib.exercises.course import Lesson
from pokerlib.exercises.values import shortened
from pokerlib.exercises.verdict import Status
from pokerlib.grading import notebooks
from pokerlib.grading.names import Owner
from pokerlib.grading.runner import OurFault, Outcome, Runner
from pokerlib.grading.submissions import Submission


@dataclass
class Result:
    file: PurePosixPath
    owner: Owner
    lesson: Lesson | None = None
    points: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # answers in words, by question
    passed: set[str] = field(default_factory=set)
    likeness: str = ""
    our_fault: bool = False  # Then there is no score at all, which is not the same as 0.

    @property
    def score(self) -> float:
        return round(sum(self.points.values()), 6)

    @property
    def max_score(self) -> float:
        return round(self.lesson.max_score, 6) if self.lesson else 0


def mark(
    submission: Submission, runner: Runner, choices: Choices, timeout: int
) -> tuple[Result, Outcome]:
    result, outcome = Result(submission.name, submission.owner), Outcome()
    job = {"course": choices.path and str(choices.path), "timeout": timeout}
    try:
        lesson, format, cells = _read(submission, choices, result)
    except (ValueError, OSError) as error:
        result.notes.append(f"Not graded. {shortened(str(error))}")
        return result, outcome
    result.lesson = lesson
    result.notes += ["Handed in late."] * submission.owner.late
    if not lesson.points:
        result.notes.append("This lesson has no exercises.")
        return result, outcome
    files = submission.modules | ({lesson.program: submission.path} if lesson.program else {})
    try:
        outcome = runner.run(job | {"lesson": lesson.id, "format": format, "cells": cells}, files)
    except OurFault as error:
        result.our_fault = True
        result.notes.append(
            f"Not graded, through no fault of the student's. {shortened(str(error))}"
        )
        return result, outcome
    for id, points in lesson.points.items():
        verdict = outcome.verdicts[id]
        result.passed.update([id] * (verdict.status == Status.PASSED))
        result.points[id] = points * (id in result.passed)
        outcome.notes += [f"The answer to {id} {verdict.accident}."] * bool(verdict.accident)
    result.notes += dict.fromkeys(outcome.notes)
    result.likeness = outcome.likeness
    return result, outcome


def _read(
    submission: Submission, choices: Choices, result: Result
) -> tuple[Lesson, int | None, list[tuple[str, bool]]]:
    if submission.trouble:
        raise ValueError(submission.trouble)
    if submission.project:
        notebooks.require_size(submission.path)
        return choices.lessons()[submission.project], None, []
    notebook = notebooks.read(submission.path)
    lesson, *others = notebooks.recognise(notebook, choices)
    if lesson.program:
        raise ValueError(
            f"This is the project's notebook. The work to hand in is {lesson.program}."
        )
    result.notes += [f"Not graded: the part that is lesson {each.id}." for each in others]
    result.written = notebooks.written_answers(notebook, lesson)
    return lesson, notebook.format, [(cell.text, cell.is_code) for cell in notebook.cells]
