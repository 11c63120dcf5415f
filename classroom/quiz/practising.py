"""A quiz question in a notebook: the student commits to an answer, and then sees the steps."""

import re
from html import escape
from typing import Any

import ipywidgets as widgets

from classroom.checking.verdict import steps_html
from classroom.quiz.question import Question
from classroom.quiz.wording import TITLES, answer_text, listing_html, task_html
from classroom.text import paragraph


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
            is_the_same = re.findall(r"\d+", typed)[:1] == [str(question.answer)]
        else:
            is_the_same = _bare(typed) in map(_bare, (question.in_words, str(question.answer)))
        start = (
            "✓ Yes." if is_the_same else f"Not the same. You wrote <code>{escape(typed)}</code>."
        )
        steps = steps_html(question.steps, "the code above", is_open=True)
        again = paragraph("For a new question, run the cell again.")
        answer = paragraph(f"The answer: {answer_text(question)}")
        has_one_spelling = re.fullmatch(r"(True|False|[-\d, ()\[\]])*", str(question.answer))
        if not (is_the_same or has_one_spelling):
            answer += paragraph("The same value, written in another way, is also right.")
        self.result.value = _plain(f"<b>{start}</b>{answer}{steps}{again}")

    def __repr__(self) -> str:
        return "A practice question. Run this cell to see it."


def _bare(text: str) -> str:
    text = re.sub(r"\b(true|false|none)\b", lambda word: word[0].title(), text)
    return re.sub(r"\s", "", text).replace('"', "'").strip("()[]")


def _plain(html: str) -> str:
    """A widget spaces its lines widely, and would set a student's $ as mathematics."""
    return f'<div class="mathjax_ignore" style="line-height:1.4">{html}</div>'
