"""What a check has to say. It is plain data, which becomes text, HTML or JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape
from typing import Any

from classroom.checking.failures import Accident, Mistake
from classroom.checking.values import RENDERERS, Shown
from classroom.text import boxed, paragraph, prose

CELL = "text-align:left;vertical-align:top;padding:3px 10px"
CODE = f"{CELL};white-space:pre-wrap;font-family:monospace"


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    NOT_YET = "not yet"
    PASSED = "passed"
    BROKEN = "could not be checked"  # The check itself went wrong, so nothing is known.


MARKS = dict(zip(Status, "○✗✓?"))
COLOURS = dict(zip(Status, ["#80868f", "#d55e00", "#009e73", "#0072b2"]))


@dataclass(frozen=True)
class Case:
    """What the check was trying: some words, and rows of drawn values under their captions."""

    text: str = ""
    cards: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # a released name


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
    seen: str = ""  # something that the code did on the case, when the bug has not been found

    def __post_init__(self) -> None:
        if self.status == Status.PASSED:
            object.__setattr__(self, "share", 1)

    def marks(self, out_of: float) -> float:
        """What it earns, if the exercise is worth this much."""
        return out_of if self.share == 1 else round(out_of * self.share, 2)

    def __str__(self) -> str:
        heading = f"{self.exercise}: {self.status}. {self.message}"
        return "\n".join(filter(None, [heading, evidence_text(self), *_hint_line(self)]))

    def _repr_html_(self) -> str:
        heading = escape(f"{MARKS[self.status]} {self.exercise}: {self.status}.")
        parts = [f"<div><b>{heading}</b> {prose(self.message)}</div>", evidence_html(self)]
        parts += map(paragraph, _hint_line(self))
        return boxed("".join(parts), COLOURS[self.status])

    def blames(self, number: int, text: str) -> bool:
        """Whether it points to this line. Cells share line numbers, so the text counts too."""
        return (number, text.strip()) in zip((place.number for place in self.places), self.lines)

    def to_json(self) -> str:
        whole = {"Verdict": vars(self), "wordings": [each.wording for each in self.mistakes]}
        return as_json(whole)

    @staticmethod
    def from_json(text: str) -> "Verdict":
        verdict: Verdict = from_json(text)
        return verdict


def as_json(value: object) -> str:
    """It may hold cases, steps and the values that a course draws."""
    return json.dumps(value, default=lambda each: {type(each).__name__: vars(each)})


def from_json(text: str) -> Any:
    return json.loads(text, object_hook=_revived)


def _revived(found: dict[str, Any]) -> Any:
    for kind in (*RENDERERS, Case, Place, Step):
        if kind.__name__ in found:
            return kind(**found[kind.__name__])
    if fields := found.get("Verdict"):
        fields["status"] = Status(fields["status"])
        fields["accident"] = fields["accident"] and Accident(fields["accident"])
        wordings = found.get("wordings") or [*fields["causes"], *[""] * len(fields["mistakes"])]
        fields["mistakes"] = tuple(map(Mistake, fields["mistakes"], wordings))
        return Verdict(**fields)
    return {name: _frozen(value) for name, value in found.items()}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def evidence_text(verdict: Verdict) -> str:
    lines = [verdict.case.text]
    for caption, row in verdict.case.cards.items():
        lines.append(f"{caption}: {' '.join(map(str, row))}")
    if verdict.expected:
        gap = "\n" if "\n" in verdict.expected + verdict.actual else " "
        lines += [f"Expected:{gap}{verdict.expected}", f"Yours:{gap}{verdict.actual}"]
    return "\n".join(line for line in [*lines, *_advice(verdict)] if line)


def evidence_html(verdict: Verdict) -> str:
    """The case, the advice and the steps: all that follows the message."""
    parts = [paragraph(verdict.case.text)] if verdict.case.text else []
    for caption, row in verdict.case.cards.items():
        pictures = " ".join(each._repr_html_() for each in row)
        parts.append(
            f'<div>{pictures} <span style="margin-left:10px">{escape(caption)}</span></div>'
        )
    if verdict.expected:
        rows = [
            f'<tr><th style="{CELL}">{name}</th><td style="{CODE}">{escape(value)}</td></tr>'
            for name, value in [("Expected", verdict.expected), ("Yours", verdict.actual)]
        ]
        parts.append(_table(rows))
    parts += map(paragraph, _advice(verdict))
    return "".join([*parts, steps_html(verdict.steps)])


def steps_html(steps: Sequence[Step], code: str = "your code", is_open: bool = False) -> str:
    head = "".join(f'<th style="{CELL}">{name}</th>' for name in ("Line", "Code", "Result"))
    table = _table([f"<tr>{head}</tr>", *map(_step_html, steps)])
    summary = f'<summary style="cursor:pointer">Step through {code} on this case</summary>'
    state = " open" if is_open else ""
    return f'<details{state} style="margin-top:6px">{summary}{table}</details>' if steps else ""


def _advice(verdict: Verdict) -> list[str]:
    advice = [f"Likely cause: {cause}" for cause in verdict.causes]
    advice += [f"What happened: {verdict.seen}"] if verdict.seen else []
    for line, place in zip(verdict.lines, verdict.places):
        advice.append(f"Look at {_where(place)}: `{line}`")
    return [*advice, verdict.remark] if verdict.remark else advice


def _where(place: Place) -> str:
    line = f"{place.file}, line {place.number}" if place.file else f"line {place.number}"
    return f"{line}, in `{place.function}`" if place.function else line


def _hint_line(verdict: Verdict) -> list[str]:
    line = f'For a hint, run `hint("{verdict.exercise}")` in a new cell.'
    return [line] if verdict.status == Status.NOT_YET else []


def _table(rows: list[str]) -> str:
    return f'<table style="margin:6px 0;table-layout:auto">{"".join(rows)}</table>'


def _step_html(step: Step) -> str:
    if not step.number:
        return f'<tr><td colspan="3" style="{CELL}"><i>{escape(step.text)}</i></td></tr>'
    cells = [str(step.number), escape(step.text), "<br>".join(map(_shown_html, step.effects))]
    return "<tr>" + "".join(f'<td style="{CODE}">{cell}</td>' for cell in cells) + "</tr>"


def _shown_html(shown: Shown) -> str:
    return "".join(
        escape(each) if isinstance(each, str) else RENDERERS[type(each)].small_html(each)
        for each in shown
    )
