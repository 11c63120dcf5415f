"""The list of exercises. An id is for ever, because handed-in notebooks carry it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.lessons import Lesson, lesson_of, lessons

# A test raises NotYet, or returns a sentence that says what the answer got right.
Test = Callable[[Attempt], str]
# For an answer that has not passed: its share of the points, and a sentence that says why.
PartMarks = Callable[[Attempt], tuple[float, str]]


@dataclass(frozen=True)
class Exercise:
    id: str
    test: Test
    hints: Sequence[str]
    name: str  # of the student's function or class
    # A right answer, to stand in for a wrong one while judging an exercise that calls it. For a
    # class, give its methods instead. Each of those takes a StandIn before its `self`.
    right: Callable[..., Any] | None = None
    methods: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    off_limits: Sequence[Callable[..., Any]] = ()  # the library's own answers
    seconds: float = 3  # for one call of the answer
    steps: int = 3000  # turns of loops that one call may take, while edits are being tried
    set_in: str = ""  # the lesson, for an instructor's own exercise
    needs: Sequence[str] = ()  # other names of the student's that the check itself uses
    shared: bool = False  # whether other exercises' failures may be blamed on this code
    step_cost: int = 1  # Raise it if the answer's loops call slow code in the library.
    around: Callable[[], AbstractContextManager[object]] = nullcontext  # entered once for a verdict
    part_marks: PartMarks | None = None  # Without this, it is all or nothing.

    @property
    def parts(self) -> list[str]:
        """What the student writes, such as ["Card.__eq__", "Card.__hash__"]."""
        return [f"{self.name}.{method}" for method in self.methods] or [self.name]

    @property
    def lesson(self) -> str:
        return self.home.id

    @property
    def home(self) -> Lesson:
        return lessons()[self.set_in] if self.set_in else lesson_of(self.id)


EXERCISES: dict[str, Exercise] = {}


def exercise(id: str, *hints: str, name: str = "", **options: Any) -> Callable[[Test], Test]:
    """Put the test below this decorator on the list. The options are Exercise's."""

    def register(test: Test) -> Test:
        EXERCISES[id] = Exercise(id, test, hints, name or id, **options)
        return test

    return register


def find(exercise_id: str) -> Exercise:
    if not isinstance(exercise_id, str):
        raise TypeError('Give the name of the exercise in quotes, as in check("is_pair").')
    project, _, item = exercise_id.rpartition(".")
    if exercise_id not in EXERCISES and project in lessons() and item in EXERCISES:
        return replace(EXERCISES[item], id=exercise_id)
    if exercise_id not in EXERCISES:
        raise ValueError(
            f"There is no exercise called {exercise_id!r}. Copy the name from its check."
        )
    return EXERCISES[exercise_id]
