"""What a course declares: exercises, the checks of each, and the cases of each check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from classroom.checking.attempt import Attempt
    from classroom.diagnosis.errors import Rule

# Simplest first. Each is a tuple of arguments, or else one argument. If they are slow to build,
# give a function that builds them.
Cases = Iterable[Any] | Callable[[], Iterable[Any]]


class CaseId(NamedTuple):
    """One case of one check. It holds all that is needed to try it again, alone."""

    check: Check
    number: int
    values: tuple[Any, ...]

    def __hash__(self) -> int:
        return hash(self[:2])  # The values may be lists.


@dataclass(eq=False)
class Check:
    """Some cases, how to run one, and perhaps how to explain one that has failed."""

    run: Callable[..., object]  # (attempt, *case), which raises NotYet
    cases: Cases = ((),)
    explain: Callable[..., object] | None = None  # (attempt, failure, *case), which adds to it
    # How many of the cases an edit has to pass, if they are slow. With 0, diagnosis runs none.
    for_edits: int | None = None

    @cached_property
    def every_case(self) -> list[CaseId]:
        given = self.cases() if callable(self.cases) else self.cases
        rows = (each if type(each) is tuple else (each,) for each in given)
        return [CaseId(self, number, values) for number, values in enumerate(rows)]

    @cached_property
    def cases_for_edits(self) -> list[CaseId]:
        found = self.every_case[: self.for_edits]
        return found if len(found) <= 5000 else [*found[:100], *found[102::3]]

    def case(self, *values: Any) -> CaseId:
        """One that is not on its list, for another check to put the blame on."""
        return CaseId(self, -1, values)


def cases(given: Cases = ((),), **options: Any) -> Callable[[Callable[..., object]], Check]:
    """Make the function below into a Check. With nothing given, it is run once."""
    return partial(Check, cases=given, **options)


class Example(NamedTuple):
    """A call to ask a quiz question about."""

    call: str  # an expression, of the student's names and the library's exports
    drawn: Mapping[str, Sequence[Any]] = {}  # values to show beside it, by caption
    expressions: Sequence[str] = ()  # to trace, if the run is long but easy to foresee
    is_unique: bool = True  # whether no other result would be right
    in_words: str = ""  # to show in place of a call that is hard to read


@dataclass(frozen=True)
class Quiz:
    example: Callable[[Random], Example]
    changes: Sequence[tuple[str, str]] = ()  # each is a new rule, and a note for its marker
    about: str = ""  # what a reader with only the listing has to be told
    function: str = ""  # the one to ask about, if that is not the exercise's first part
    before_a_call: Callable[[], object] = lambda: None


@dataclass(frozen=True)
class Exercise:
    id: str  # It is for ever, because handed-in notebooks carry it.
    checks: Sequence[Check]  # None at all is a project's point for having no syntax error.
    _: KW_ONLY
    points: float
    success: str = ""  # what an answer that passes has got right; {cases} counts the first check's
    hints: Sequence[str] = ()
    is_bonus: bool = False
    name: str = ""  # of the student's function or class, if that is not the id
    # A right answer, to stand in for a wrong one while judging an exercise that calls it. For a
    # class, give its methods instead. Each of those takes a StandIn before its `self`.
    right: Callable[..., Any] | None = None
    methods: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    off_limits: Sequence[Callable[..., Any]] = ()  # the library's own answers
    instead: str = "Write your own."  # what to say to an answer that calls one of those
    errors: Sequence[Rule] = ()  # what an error means in this exercise in particular
    seconds: float = 3  # for one call of the answer
    steps: int = 3000  # turns of loops that one call may take, while edits are being tried
    step_cost: int = 1  # Raise it if the answer's loops call slow code in the library.
    needs: Sequence[str] = ()  # other names of the student's that the checks themselves use
    is_open_ended: bool = False  # It sets a target, which an edit could meet by luck.
    shared: bool = False  # whether other exercises' failures may be blamed on this code
    around: Callable[[], AbstractContextManager[object]] = nullcontext  # entered once for a verdict
    # For an answer that has not passed: its share of the points, and a sentence that says why.
    part_marks: Callable[[Attempt], tuple[float, str]] | None = None
    quiz: Quiz | None = None
    lesson: str = ""  # Its module's name says which.

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or self.id)

    @property
    def parts(self) -> list[str]:
        """What the student writes, such as ["Die.__eq__", "Die.__hash__"]."""
        return [f"{self.name}.{method}" for method in self.methods] or [self.name]
