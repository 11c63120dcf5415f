"""Marking one file for its own author, just as the grader will."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice
from pathlib import Path, PurePosixPath

from classroom import course_config
from classroom.checking.verdict import COLOURS, Status, Verdict, evidence_html, evidence_text
from classroom.course import Course
from classroom.files import no_file
from classroom.grading import style
from classroom.grading.choosing import best_readings
from classroom.grading.intake.files import LARGEST_READ, File, beside, imported_by, projects_for
from classroom.grading.intake.names import Owner
from classroom.grading.intake.submissions import Submission
from classroom.grading.marking import Result, mark
from classroom.grading.running.in_page import InPage
from classroom.grading.running.launcher import Launcher
from classroom.grading.running.outcome import Outcome
from classroom.grading.running.workers import Workers
from classroom.text import AMBER, boxed, prose


@dataclass(frozen=True, repr=False)
class Marks:
    """The rubric with the marks so far. Jupyter draws it, and `print` gives it as text."""

    result: Result
    advice: Sequence[str] = ()

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome

    @property
    def are_full(self) -> bool:
        lesson = self.result.lesson
        return lesson is not None and lesson.without_bonus(self.result.points) >= lesson.max_score

    def _heading(self) -> str:
        return f"{self.result.file}: {self.result.standing}"

    def items(self) -> list[tuple[str, Verdict]]:
        """Each one's line of the rubric, and its verdict."""
        return list(self.result.rubric())

    def notes(self) -> list[str]:
        return self.result.notes + self.result.left_to_read() + [*self.advice]

    def __repr__(self) -> str:
        lines = [self._heading()]
        for line, verdict in self.items():
            lines.append(f"{line}. {_short(verdict)}".strip(" ."))
            lines += [f"    {each}" for each in evidence_text(verdict).splitlines()]
        return "\n".join(lines + self.notes())

    def _repr_html_(self) -> str:
        heading = f"<div><b>{escape(self._heading())}</b></div>"
        troubles = [boxed(prose(note), AMBER) for note in self.result.notes]
        rest = [f"<div>{prose(it)}</div>" for it in [*self.result.left_to_read(), *self.advice]]
        return "".join([heading, *troubles, self.rubric_html(), *rest])

    def rubric_html(self) -> str:
        parts = []
        for line, verdict in self.items():
            words = f"<b>{escape(line)}.</b> {prose(_short(verdict))}{evidence_html(verdict)}"
            parts.append(boxed(words, COLOURS[verdict.status], padding=2))
        return "".join(parts)


def _short(verdict: Verdict) -> str:
    """A rubric has many lines, so it says more only where there is something to do."""
    return "" if verdict.status == Status.PASSED else verdict.message


def check_file(course: Course, file: str | Path, launcher: Launcher | None = None) -> Marks:
    """Mark a project's program or a lesson's notebook, as it is saved now."""
    path = Path(file)
    if not path.is_file():
        raise ValueError(no_file(file))
    folder = path.resolve().parent
    course = course if course.config else course_config.nearby(course, folder, folder.parent)
    submission = submission_at(path, course)
    result = result_for(submission, course, launcher=launcher)
    if not result.points:
        raise ValueError(f"{path.name}: {' '.join(result.notes)}")
    is_a_program = path.suffix == ".py" and result.score > 0  # A starter's imports are all unused.
    return Marks(result, style.advice(submission.file.text) if is_a_program else ())


def result_for(
    submission: Submission,
    course: Course,
    owns_the_kernel: bool = False,
    launcher: Launcher | None = None,
) -> Result:
    kind = InPage if sys.platform == "emscripten" else Workers
    with kind(course, launcher=launcher) as workers:
        if isinstance(workers, InPage):
            workers.owns_the_kernel = owns_the_kernel
        result, *others = best_readings(mark(submission, workers))
    for other in others:
        if other.lesson:
            result.notes.append(f"The part that is lesson {other.lesson.id} gets {other.standing}.")
    return result


def files_at(path: Path) -> list[File]:
    """That file, and then the small ones that lie beside it, or in a folder there, or in that."""
    patterns = ["*.py", "[!.]*/*.py", "[!.]*.*", "[!.]*/[!.]*/*.py", "[!.]*/[!.]*.*"]
    places = dict.fromkeys(each for it in patterns for each in islice(path.parent.glob(it), 500))
    small = [
        it for it in places if it != path and it.is_file() and it.stat().st_size < LARGEST_READ
    ]
    names = {it: PurePosixPath(it.relative_to(path.parent).as_posix()) for it in [path, *small]}
    return [File(name, place, Owner("", str(name))) for place, name in names.items()]


def submission_at(path: Path, course: Course) -> Submission:
    file, *_ = nearby = files_at(path)
    projects = projects_for(file, imported_by(file, nearby), course)
    if not (file.is_notebook or file.is_exported or projects):
        programs = " or ".join(each.program for each in course.lessons().values() if each.program)
        raise ValueError(
            f"{path.name} is not a lesson's notebook, or a project such as {programs}."
        )
    return Submission(file, projects, beside(file, nearby))
