"""Marking one file for its own author, just as the grader will."""

import sys
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path, PurePosixPath

from classroom import course_config
from classroom.checking.verdict import COLOURS, Status, Verdict, evidence_html, evidence_text
from classroom.course import Course
from classroom.grading.intake import notebooks, submissions
from classroom.grading.intake.download import Entry
from classroom.grading.intake.names import Owner
from classroom.grading.intake.submissions import Submission
from classroom.grading.marking import Result, mark, rubric
from classroom.grading.running.in_page import InPage
from classroom.grading.running.workers import Outcome, Workers
from classroom.text import boxed, prose

LARGEST_MODULE = 2**20


@dataclass(frozen=True, repr=False)
class Marks:
    """The rubric with the marks so far. Jupyter draws it, and `print` gives it as text."""

    result: Result
    outcome: Outcome

    @property
    def are_full(self) -> bool:
        lesson = self.result.lesson
        return lesson is not None and lesson.without_bonus(self.result.points) >= lesson.max_score

    def _heading(self) -> str:
        return f"{self.result.file}: {self.result.standing}"

    def items(self) -> list[tuple[str, Verdict]]:
        """Each one's line of the rubric, and its verdict."""
        return list(rubric(self.result, self.outcome))

    def notes(self) -> list[str]:
        return self.result.notes + self.result.left_to_read()

    def __repr__(self) -> str:
        lines = [self._heading()]
        for line, verdict in self.items():
            lines.append(f"{line}. {_short(verdict)}".strip(" ."))
            lines += [f"    {each}" for each in evidence_text(verdict).splitlines()]
        return "\n".join(lines + self.notes())

    def _repr_html_(self) -> str:
        parts = [f"<div><b>{escape(self._heading())}</b></div>"]
        for line, verdict in self.items():
            words = f"<b>{escape(line)}.</b> {prose(_short(verdict))}{evidence_html(verdict)}"
            parts.append(boxed(words, COLOURS[verdict.status], padding=2))
        return "".join(parts + [f"<div>{prose(note)}</div>" for note in self.notes()])


def _short(verdict: Verdict) -> str:
    """A rubric has many lines, so it says more only where there is something to do."""
    return "" if verdict.status == Status.PASSED else verdict.message


def check_file(course: Course, file: str | Path) -> Marks:
    """Mark a project's program or a lesson's notebook, as it is saved now."""
    path = Path(file)
    if not path.is_file():
        raise ValueError(f"There is no file {file}. This is being run in the folder {Path.cwd()}.")
    folder = path.resolve().parent
    course = course if course.config else course_config.nearby(course, folder, folder.parent)
    with InPage(course) if sys.platform == "emscripten" else Workers(course) as workers:
        result, outcome = mark(submission_at(path, course), workers, course, timeout=30)
    if not result.points:
        raise ValueError(f"{path.name}: {' '.join(result.notes)}")
    return Marks(result, outcome)


def submission_at(path: Path, course: Course) -> Submission:
    """With the modules that lie beside it, or in a folder beside it."""
    entry, owner = Entry(PurePosixPath(path.name), path), Owner("", path.name)
    nearby = [*path.parent.glob("*.py"), *path.parent.glob("[!.]*/*.py")]
    modules = {
        each.relative_to(path.parent).as_posix(): each
        for each in nearby[:500]
        if each.is_file() and each.stat().st_size < LARGEST_MODULE
    }
    submission = Submission(entry.name, owner, path, "", modules)
    if notebooks.is_notebook(path.name, path):
        return submission
    projects = [each for each in course.lessons().values() if each.program]
    project = max(projects, key=lambda each: submissions.fit_as(each, entry, owner, course))
    if not any(submissions.fit_as(project, entry, owner, course)):
        programs = " or ".join(each.program for each in projects)
        raise ValueError(
            f"{path.name} is not a lesson's notebook, or a project such as {programs}."
        )
    return replace(submission, project=project.id)
