"""What a check has to say. It is plain data, which becomes text, HTML or JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pokerlib.lessons.checks.shared.mistakes import Mistake

from pokerlib.cards import Card

# Text with cards in it, such as ("kept = [", a card, another, "]").
Shown = tuple[str | Card, ...]


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    NOT_YET = "not yet"
    PASSED = "passed"


class Accident(StrEnum):
    """A way for an answer to fail that an instructor wants to hear about."""

    ENDLESS = "never finished"
    SLOW = "was too slow"
    MEMORY = "ran away with memory"
    FLOOD = "printed without end"
    EXIT = "calls exit()"


@dataclass(frozen=True)
class Case:
    """What the check was trying: some words, and rows of cards under their captions."""

    text: str = ""
    cards: Mapping[str, Sequence[Card]] = field(default_factory=dict)


@dataclass(frozen=True)
class Place:
    """Where a line of the student's is. In a notebook there is no file, and cells count from 1."""

    number: int
    function: str = ""
    file: str = ""


@dataclass(frozen=True)
class Step:
    """A line that ran, and what it did. A step with no number stands for some that are cut."""

    number: int
    text: str
    effects: tuple[Shown, ...] = ()


@dataclass(frozen=True)
class Verdict:
    exercise: str
    status: Status
    message: str  # what happened
    case: Case = field(default_factory=Case)
    expected: str = ""
    actual: str = ""
    mistakes: tuple[Mistake, ...] = ()
    remark: str = ""
    causes: tuple[str, ...] = ()  # why, if that is known
    lines: tuple[str, ...] = ()  # the text of at most two lines to look at
    places: tuple[Place, ...] = ()  # one for each of the lines
    steps: tuple[Step, ...] = ()  # the student's code, running on the case
    stand_ins: tuple[str, ...] = ()  # exercises for which a right answer was used instead
    accident: Accident | None = None
    share: float = 0  # of the exercise's points: 1 for a pass, and less for part marks

    def __post_init__(self) -> None:
        if self.status == Status.PASSED:
            object.__setattr__(self, "share", 1)

    def marks(self, out_of: float) -> float:
        """What it earns, if the exercise is worth this much."""
        return out_of if self.share == 1 else round(out_of * self.share, 2)

    def __str__(self) -> str:
        from classroom.checking.showing import as_plain_text

        return as_plain_text(self)

    def _repr_html_(self) -> str:
        from classroom.checking.showing import as_html

        return as_html(self)

    def blames(self, number: int, text: str) -> bool:
        """Whether it points to this line. Cells share line numbers, so the text counts too."""
        return (number, text.strip()) in zip((place.number for place in self.places), self.lines)

    def to_json(self) -> str:
        return json.dumps(self, default=lambda each: {type(each).__name__: vars(each)})

    @staticmethod
    def from_json(text: str) -> "Verdict":
        verdict: Verdict = json.loads(text, object_hook=_revived)
        return verdict


def _revived(found: dict[str, Any]) -> Any:
    for kind in (Card, Case, Place, Step):
        if kind.__name__ in found:
            return kind(**found[kind.__name__])
    if fields := found.get("Verdict"):
        fields["status"] = Status(fields["status"])
        fields["accident"] = fields["accident"] and Accident(fields["accident"])
        fields["mistakes"] = tuple(
            each for n in fields["mistakes"] for each in Mistake if each == n
        )
        return Verdict(**fields)
    return {name: _frozen(value) for name, value in found.items()}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
