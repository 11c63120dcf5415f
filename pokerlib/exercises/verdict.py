"""What a check has to say, as text and as HTML."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape

from pokerlib.cards import Card, as_text
from pokerlib.drawing import row_html
from pokerlib.exercises.mistakes import MISTAKES

LONGEST_VALUE = 400  # characters of a student's value to show


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    NOT_YET = "not yet"
    PASSED = "passed"


MARKS = {Status.NOT_ATTEMPTED: "○", Status.NOT_YET: "✗", Status.PASSED: "✓"}
COLOURS = {Status.NOT_ATTEMPTED: "#80868f", Status.NOT_YET: "#d55e00", Status.PASSED: "#009e73"}


@dataclass(frozen=True)
class Case:
    """What the check was trying: some words, and rows of cards under their captions."""

    text: str = ""
    cards: Mapping[str, Sequence[Card]] = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict:
    exercise: str
    status: Status
    message: str
    case: Case = field(default_factory=Case)
    expected: str = ""
    actual: str = ""
    mistakes: tuple[int, ...] = ()  # keys of MISTAKES
    remark: str = ""

    def _heading(self) -> str:
        return f"{self.exercise}: {self.status}."

    def _advice(self) -> list[str]:
        advice = [f"Likely cause: {MISTAKES[number]}" for number in self.mistakes]
        return [*advice, self.remark] if self.remark else advice

    def _hint_line(self) -> list[str]:
        line = f'For a hint, run `hint("{self.exercise}")` in a new cell.'
        return [line] if self.status == Status.NOT_YET else []

    def __str__(self) -> str:
        lines = [f"{self._heading()} {self.message}", self.case.text]
        lines += [f"{caption}: {as_text(cards)}" for caption, cards in self.case.cards.items()]
        if self.expected:
            lines += [f"Expected: {self.expected}", f"Yours: {self.actual}"]
        return "\n".join(line for line in [*lines, *self._advice(), *self._hint_line()] if line)

    def _repr_html_(self) -> str:
        parts = [f"<div><b>{MARKS[self.status]} {self._heading()}</b> {prose(self.message)}</div>"]
        if self.case.text:
            parts.append(paragraph(self.case.text))
        for caption, cards in self.case.cards.items():
            parts.append(row_html([card._repr_html_() for card in cards], escape(caption)))
        if self.expected:
            cell = "text-align:left;vertical-align:top;padding:4px 12px"
            head = "".join(f'<th style="{cell}">{name}</th>' for name in ("Expected", "Yours"))
            cell += ";white-space:pre-wrap;font-family:monospace"
            values = "".join(
                f'<td style="{cell}">{escape(value)}</td>' for value in (self.expected, self.actual)
            )
            parts.append(f'<table style="margin:6px 0"><tr>{head}</tr><tr>{values}</tr></table>')
        parts += [paragraph(line) for line in self._advice() + self._hint_line()]
        return boxed("".join(parts), COLOURS[self.status])


class NotYet(Exception):
    """Raised by a check to say what is wrong. The case is the one that it last announced."""

    def __init__(
        self,
        message: str,
        expected: str = "",
        actual: str = "",
        mistakes: Sequence[int] = (),
        remark: str = "",
    ) -> None:
        super().__init__(message)
        self.expected, self.actual, self.remark = expected, shortened(actual), remark
        self.mistakes = tuple(mistakes)


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."


def prose(text: str) -> str:
    """Text made safe for HTML, with `backticks` set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def paragraph(text: str) -> str:
    return f'<div style="margin-top:6px">{prose(text)}</div>'


def boxed(html: str, colour: str) -> str:
    return f'<div style="border-left:5px solid {colour};padding:6px 12px">{html}</div>'
