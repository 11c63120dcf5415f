"""A verdict as text and as HTML. Styles are inline, since Jupyter may strip any others."""

import re
from html import escape

from classroom.checking.verdict import Place, Shown, Status, Step, Verdict
from pokerlib.cards import Card, as_text
from pokerlib.drawing import BLACK, RED, row_html

MARKS = {Status.NOT_ATTEMPTED: "○", Status.NOT_YET: "✗", Status.PASSED: "✓"}
COLOURS = {Status.NOT_ATTEMPTED: "#80868f", Status.NOT_YET: "#d55e00", Status.PASSED: "#009e73"}
CELL = "text-align:left;vertical-align:top;padding:3px 10px"
CODE = f"{CELL};white-space:pre-wrap;font-family:monospace"
SMALL_CARD = (
    "display:inline-block;margin:1px;padding:0 3px;border:1px solid #80868f;border-radius:4px;"
    "background-color:#ffffff;font-family:sans-serif;font-weight:bold"
)


def as_plain_text(verdict: Verdict) -> str:
    heading = f"{verdict.exercise}: {verdict.status}. {verdict.message}"
    return "\n".join(filter(None, [heading, evidence_text(verdict), *_hint_line(verdict)]))


def evidence_text(verdict: Verdict) -> str:
    lines = [verdict.case.text]
    lines += [f"{caption}: {as_text(cards)}" for caption, cards in verdict.case.cards.items()]
    if verdict.expected:
        gap = "\n" if "\n" in verdict.expected + verdict.actual else " "
        lines += [f"Expected:{gap}{verdict.expected}", f"Yours:{gap}{verdict.actual}"]
    return "\n".join(line for line in [*lines, *_advice(verdict)] if line)


def as_html(verdict: Verdict) -> str:
    heading = escape(f"{MARKS[verdict.status]} {verdict.exercise}: {verdict.status}.")
    parts = [f"<div><b>{heading}</b> {prose(verdict.message)}</div>", evidence_html(verdict)]
    parts += map(paragraph, _hint_line(verdict))
    return boxed("".join(parts), COLOURS[verdict.status])


def evidence_html(verdict: Verdict) -> str:
    """The case, the advice and the steps: all that follows the message."""
    parts = [paragraph(verdict.case.text)] if verdict.case.text else []
    for caption, cards in verdict.case.cards.items():
        parts.append(row_html([card._repr_html_() for card in cards], escape(caption)))
    if verdict.expected:
        rows = [
            f'<tr><th style="{CELL}">{name}</th><td style="{CODE}">{escape(value)}</td></tr>'
            for name, value in [("Expected", verdict.expected), ("Yours", verdict.actual)]
        ]
        parts.append(_table(rows))
    parts += map(paragraph, _advice(verdict))
    if verdict.steps:
        head = "".join(f'<th style="{CELL}">{name}</th>' for name in ("Line", "Code", "Result"))
        parts.append(
            '<details style="margin-top:6px"><summary style="cursor:pointer">'
            "Step through your code on this case</summary>"
            f"{_table([f'<tr>{head}</tr>', *map(_step_html, verdict.steps)])}</details>"
        )
    return "".join(parts)


def _advice(verdict: Verdict) -> list[str]:
    advice = [f"Likely cause: {cause}" for cause in verdict.causes]
    for line, place in zip(verdict.lines, verdict.places):
        advice.append(f"Look at {where(place)}: `{line}`")
    return [*advice, verdict.remark] if verdict.remark else advice


def where(place: Place) -> str:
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
    return "".join(_small_card(each) if isinstance(each, Card) else escape(each) for each in shown)


def _small_card(card: Card) -> str:
    colour = RED if card.suit in "DH" else BLACK
    return f'<span style="{SMALL_CARD};color:{colour}">{card.rank.label}{card.suit.symbol}</span>'


def prose(text: str) -> str:
    """Text made safe for HTML, with `backticks` set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def paragraph(text: str) -> str:
    return f'<div style="margin-top:6px">{prose(text)}</div>'


def boxed(html: str, colour: str, padding: int = 6) -> str:
    """The class stops Jupyter from setting a student's text as mathematics, if it has a $."""
    style = f"border-left:5px solid {colour};padding:{padding}px 12px"
    return f'<div class="mathjax_ignore" style="{style}">{html}</div>'
