"""The lessons, their exercises and their points, as each format's snapshot has them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pokerlib.lab import LESSONS

FORMATS = {
    path.stem: json.loads(path.read_bytes()) for path in LESSONS.glob("checks/formats/*.json")
}


@dataclass(frozen=True)
class Lesson:
    id: str
    file: str  # without its ending
    title: str
    format: int  # the one in which it last changed
    points: Mapping[str, float] = field(default_factory=dict)  # by exercise id
    bonus: Sequence[str] = ()
    # Written questions, by id. Each has what to `ask`. It may also have what a `good` answer
    # holds, and its answer's `heading`.
    questions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    program: str = ""  # a project's file
    by_eye: str = ""  # what a project's checks cannot judge
    split_from: str = ""  # the older lesson that this one is a part of
    given: Sequence[str] = ()  # the code that it gives, cell by cell
    model: Sequence[str] = ()  # its model answers
    openings: Sequence[str] = ()  # how each of its cells starts

    @property
    def family(self) -> str:
        """The same for a lesson in every format, and for the parts that it is split into."""
        return self.split_from or self.id

    @property
    def max_score(self) -> float:
        return round(sum(map(self.out_of, self.points)), 6)

    def out_of(self, exercise_id: str) -> float:
        """What it adds to the maximum."""
        return 0 if exercise_id in self.bonus else self.points[exercise_id]

    def without_bonus(self, marks: Mapping[str, float]) -> float:
        return round(sum(mark for id, mark in marks.items() if id not in self.bonus), 6)

    def standing(self, marks: Mapping[str, float], unit: str = "") -> str:
        """Such as "18 of 20, plus 2 bonus". Added together, a bonus would hide a loss."""
        bonus = round(sum(marks.get(id, 0) for id in self.bonus), 6)
        extra = f", plus {bonus:g} bonus" if bonus else ""
        return f"{self.without_bonus(marks):g} of {self.max_score:g}{unit}{extra}"

    def label(self, exercise_id: str) -> str:
        return f"{exercise_id} (bonus)" if exercise_id in self.bonus else exercise_id


def answer_heading(question_id: str) -> str:
    """What the cell for a written answer starts with."""
    return f"*My answer ({question_id}):*"


def newest_format() -> int:
    return max(map(int, FORMATS))


def lessons(format: int | None = None) -> dict[str, Lesson]:
    """The lessons as they were handed out in a format, or else the last version of every one."""
    found: dict[str, Lesson] = {}
    for number in sorted(map(int, FORMATS)):
        if format is None or number <= format:
            for id, entry in FORMATS[str(number)].items():
                found[id] = Lesson(id, format=number, **entry)
    gone = {each.split_from for each in found.values()} if format else set()
    in_order = sorted(found.values(), key=lambda each: each.file)
    return {each.id: each for each in in_order if each.id not in gone}


def versions() -> list[Lesson]:
    """Every lesson in each format in which it changed, the newest first."""
    numbers = sorted(map(int, FORMATS), reverse=True)
    return [each for n in numbers for each in lessons(n).values() if each.format == n]


def lesson_of(exercise_id: str) -> Lesson:
    """The newest lesson that sets this exercise."""
    for lesson in versions():
        if exercise_id in lesson.points:
            return lesson
    raise ValueError(f"No format has {exercise_id!r} in it. Run the build.")
