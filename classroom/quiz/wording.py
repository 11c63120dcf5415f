"""A question as HTML. It reads the same on paper and in a notebook."""

from html import escape

from classroom.quiz.question import Question
from classroom.text import paragraph

TITLES = {"trace": "Trace", "bug": "Find the bug", "change": "Change it"}


def listing_html(question: Question) -> str:
    rows = [(str(n), line) for n, line in enumerate(question.code.split("\n"), 1)]
    rows += [("", line) for line in question.beside.splitlines()]
    row = '<div style="white-space:pre-wrap;padding-left:8ch;text-indent:-8ch">{:>2}  {}</div>'
    lines = "".join(row.format(number, escape(line)) for number, line in rows)
    return f'<div class="listing" style="font-family:monospace;text-align:left">{lines}</div>'


def task_html(question: Question) -> str:
    whose = "this" if question.is_given else "your"
    function, call = f"`{question.function}`", question.call_in_words or f"`{question.call}`"
    match question.kind:
        case "trace":
            start = f"Follow {whose} code by hand for this call: {call}"
            end = f"What is the value of `{question.expression}` when {function} returns?"
        case "bug":
            start = f"One line of {whose} code has been changed. {call} {question.ask}"
            end = "Which line has been changed, and what should it be?"
        case _:
            start = f"Change {whose} {function} to follow a new rule. {question.ask}"
            end = "Write the new lines, with their numbers. Any line may change."
    rows = [
        f'<div class="drawn">{" ".join(each._repr_html_() for each in row)} {escape(caption)}</div>'
        for caption, row in question.case.cards.items()
    ]
    about = f"<small>{paragraph(question.case.text)}</small>" if question.case.text else ""
    return "".join([paragraph(start), *rows, about, f"<b>{paragraph(end)}</b>"])


def answer_text(question: Question) -> str:
    if question.kind == "bug":
        return f"Line {question.answer}, which should be `{question.in_words}`"
    return f"`{question.in_words}`" if question.kind == "trace" else str(question.answer)
