"""Finding a student's answers in words, wherever under the question they have been put."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from classroom.grading.intake.notebooks import Cell, Notebook
from classroom.handing_out import EXERCISE, QUESTION, RECAP
from classroom.lessons import Lesson, answer_heading, opening

LONGEST = 5000  # characters of one answer
HOW_TO_ANSWER = re.compile(r"Double-click the next line.*?Shift\+Enter\.")  # in any of its wordings


@dataclass(frozen=True)
class Written:
    id: str
    ask: str
    answer: str  # empty if none was found
    good: str = ""  # what a good answer has, for the instructor alone


def written_answers(notebook: Notebook, lesson: Lesson) -> list[Written]:
    """A cell that nbgrader would leave to a person counts as a question too."""
    found = []
    for id, question in lesson.questions.items():
        parts = _parts(notebook.cells, id, question, lesson.openings)
        answer = "\n\n".join(dict.fromkeys(filter(None, map(str.strip, parts))))
        found.append(Written(id, question["ask"], answer[:LONGEST], question.get("good", "")))
    for cell in notebook.cells:
        if cell.marking.get("solution") and cell.marking.get("grade"):
            answer = cell.text.replace("YOUR ANSWER HERE", "").strip()
            id = str(cell.marking.get("grade_id"))
            found.append(Written(id, id, answer[:LONGEST]))
    return found


def _parts(
    cells: Sequence[Cell], id: str, question: Mapping[str, str], given: Sequence[str]
) -> Iterator[str]:
    """All that the student has added, from the question to the lesson's next cell.

    `given` is how the lesson's own cells start. The heading may have been typed over or restyled.
    """
    heading, ask = question.get("heading", answer_heading(id)), question["ask"].strip()
    as_typed = re.compile(rf"[*_]*{re.escape(heading.strip('*:'))}[*_]*:[*_]*")
    leading_in = [cell for cell, after in pairwise(given) if after == opening(heading)]
    is_under = False
    for cell in cells:
        text = cell.text
        if ask in text and (QUESTION in text or HOW_TO_ANSWER.search(text)):
            is_under = True
            text = HOW_TO_ANSWER.sub("", text.replace(QUESTION, "").replace(ask, ""))
        elif opening(text) in given and not opening(text).startswith(opening(heading)):
            is_under, text = opening(text) in leading_in, ""
        elif as_typed.search(text):
            is_under = is_under or not cell.is_code or "heading" not in question
        elif text.startswith((QUESTION, EXERCISE, RECAP, answer_heading("")[:12])):
            is_under = False
        if is_under:
            text = as_typed.sub("", text)
            yield re.sub(r"(?m)^[ \t]*#+ ?", "", text) if cell.is_code else text
