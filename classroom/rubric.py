"""Judging a whole program, item by item."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pokerlib.lessons.checks.shared.ordering import written

from classroom.checking.verdict import Place, Status, Verdict
from classroom.code.definitions import line_of
from classroom.code.loading import Program
from classroom.code.student_code import StudentCode
from classroom.judging import judge_work
from classroom.lessons import Lesson
from pokerlib.cards import Card


def judge_program(
    program: Program, project: Lesson, judge: Callable[[str, StudentCode], Verdict] = judge_work
) -> Iterator[Verdict]:
    """Call this while the program is loaded."""

    def their_card(card: Any) -> Any:
        plain = written(card) if isinstance(card, Card) else card
        return program.work.names["Card"](plain.rank, plain.suit)

    work = replace(program.work, card=their_card, needs=("Card",), mends=[])
    has_earned = False
    for item in project.points:
        if item.endswith(".compiles"):
            verdict = _compiles(item, program, has_earned)
        else:
            verdict = judge(item, work)
        has_earned |= verdict.status == Status.PASSED
        yield verdict


def _compiles(item: str, program: Program, has_earned: bool) -> Verdict:
    for error in program.syntax_errors:
        file, number = str(error.filename), error.lineno or 1
        return Verdict(
            item,
            Status.NOT_YET,
            "The program has a syntax error, so it cannot start.",
            causes=(f"Python cannot read this line: {error.msg}.",),
            lines=(line_of(file, number).strip(),),
            places=(Place(number, "", program.work.file_name(file)),),
        )
    if not has_earned:
        return Verdict(item, Status.NOT_ATTEMPTED, "This point comes once any other item passes.")
    return Verdict(item, Status.PASSED, "Python can read the whole program.")
