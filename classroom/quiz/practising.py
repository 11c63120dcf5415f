"""A quiz question in a notebook: the student commits to an answer, and then sees the steps."""

import re
from html import escape
from typing import Any

import ipywidgets as widgets

from classroom.checking.verdict import steps_html
from classroom.quiz.question import Question
from classroom.quiz.wording import TITLES, answer_text, listing_html, task_html
from classroom.text import paragraph

ONE_SPELLING = re.compile(r"true|false|-?\d+")


class Practice(widgets.VBox):
    def __init__(self, question: Question) -> None:
        self.question, is_a_bug = question, question.kind == "bug"
        label = "Line number" if is_a_bug else "Your answer"
        self.box = widgets.Text(description=label, style={"description_width": "initial"})
        self.button = widgets.Button(description="Check my answer", button_style="primary")
        self.result = widgets.HTML()
        self.button.on_click(self.reveal)
        asked = f"<b>{TITLES[question.kind]}</b>{listing_html(question)}{task_html(question)}"
        asked += (
            paragraph("Say the fix to yourself. Type only the line's number.") if is_a_bug else ""
        )
        row = widgets.HBox([self.box, self.button], layout={"flex_flow": "row wrap"})
        super().__init__([widgets.HTML(_plain(asked)), row, self.result])

    def reveal(self, _: Any = None) -> None:
        question, typed = self.question, self.box.value.strip()
        if not typed:
            self.result.value = _plain("Type an answer first. A guess is fine.")
            return
        self.box.disabled = self.button.disabled = True
        if question.kind == "bug":
            typed_items, right = re.findall(r"\d+", typed)[:1], [[str(question.answer)]]
        else:
            typed_items = _items(typed)
            right = [_items(question.in_words), _items(str(question.answer))]
        wrote = f"You wrote <code>{escape(typed)}</code>."
        if typed_items in right:
            start = "✓ Yes."
        elif typed_items and all(map(ONE_SPELLING.fullmatch, typed_items + right[-1])):
            start = f"Not the same. {wrote}"
        else:
            start = (
                f"{wrote} Compare that with the answer. Any way to write the same value is right."
            )
        steps = steps_html(question.steps, "the code above", is_open=True)
        again = paragraph("For a new question, run the cell again.")
        answer = paragraph(f"The answer: {answer_text(question)}")
        self.result.value = _plain(f"<b>{start}</b>{answer}{steps}{again}")

    def __repr__(self) -> str:
        return "A practice question. Run this cell to see it."


def _items(text: str) -> list[str]:
    """Without brackets, quotes, capitals or labels: "n = 2.0 and ['AS']" gives 2 and as."""
    parts = [part.rpartition("=")[2] for part in re.split(r"[,;]|\band\b", text.casefold())]
    return re.findall(r"[^\s()\[\]'\"]+", re.sub(r"(?<=\d)\.0+\b", "", " ".join(parts)))


def _plain(html: str) -> str:
    """A widget spaces its lines widely, and would set a student's $ as mathematics."""
    return f'<div class="mathjax_ignore" style="line-height:1.4">{html}</div>'
