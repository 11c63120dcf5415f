"""Judging a whole program, item by item."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pokerlib.cards import Card
from pokerlib.exercises.course import Lesson
from pokerlib.exercises.judging import judge_work
from pokerlib.exercises.kit.ordering import written
from pokerlib.exercises.loading import Program
from pokerlib.exercises.source import line_of
from pokerlib.exercises.verdict import Place, Status, Verdict
from pokerlib.exercises.work import Work


def judge_program(
    program: Program, project: Lesson, judge: Callable[[str, Work], Verdict] = judge_work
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
