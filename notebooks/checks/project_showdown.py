"""The showdown project. Part I and the comparators use the lessons' own checks."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from classroom import Attempt, Exercise, NotYet, StandIn, cases
from classroom.reading.printed import lines_of, require_lines
from classroom.reading.returned import method, require_type
from pokerlib.hand import Category
from pokerlib.winners import showdown

from . import lesson_1a, lesson_1b, lesson_2a, lesson_3
from .lesson_2a import comparator_checks
from .lesson_2b import EVALUATORS, EVERY_STRENGTH, on_every_strength
from .lesson_3 import (
    announce_duel,
    by_category,
    by_strength,
    on_duels,
    some_duels,
    wrong_tie_breaks,
)
from .shared import hands
from .shared.cards import as_category, ours
from .shared.examples import of_cards
from .shared.hands import Five, category_of
from .shared.programs import (
    hand_init_item,
    hand_str_item,
    held_by,
    is_low_to_high,
    item,
    stacked,
    their_card,
    their_cards,
    their_hand,
)


def from_lesson(exercise: Exercise, **changes: Any) -> Exercise:
    return replace(exercise, id=f"showdown.{exercise.id}", needs=["Card"], **changes)


def comparator(exercise: Exercise, part: str) -> Exercise:
    """With the student's own cards, in its checks and in its quiz."""
    assert exercise.quiz
    quiz = replace(exercise.quiz, example=of_cards(f"{exercise.id}({{}}, {{}}) < 0"))
    return from_lesson(exercise, checks=comparator_checks(part, their_card), quiz=quiz)


card_init = from_lesson(lesson_1a.card_init)
card_str = from_lesson(lesson_1a.card_str)
card_equality = from_lesson(lesson_1a.card_equality)
deck_init = from_lesson(lesson_1b.deck_init)
delete_card = from_lesson(lesson_1b.delete_card)
get_random_card = from_lesson(lesson_1b.get_random_card)
shuffle = from_lesson(lesson_1b.shuffle)
by_value = comparator(lesson_2a.compare_by_value, "rank")
by_suit = comparator(lesson_2a.compare_by_suit, "suit")
hand_init = hand_init_item("showdown.hand_init", 1)
hand_str = hand_str_item("showdown.hand_str", 1)


# evaluate


def ask_for_category(attempt: Attempt, cards: Five) -> Category:
    return as_category(attempt.value(method(their_hand(attempt, cards), "evaluate")))


def right_evaluate(stand_in: StandIn, self: Any) -> Any:
    category = category_of(held_by(self))
    return stand_in.find("Category", type(category))(int(category))


evaluate = item(
    "showdown.evaluate",
    [on_every_strength(category_of, ask_for_category, EVALUATORS)],
    "PokerHand",
    4,
    EVERY_STRENGTH,
    methods={"evaluate": right_evaluate},
)


# winner


def ask(attempt: Attempt, *duel: Five) -> Any:
    given = [their_cards(attempt, cards) for cards in duel]
    return attempt.value(attempt.answer, *given, may_change=True)


def on_ours(function: Callable[..., Any], *both: list[Any]) -> Any:
    return function(*([ours(card) for card in cards] for cards in both))


winner = item(
    "showdown.winner",
    [on_duels(some_duels, by_category, ask)],
    "winner",
    2,
    lesson_3.winner.success,
    right=partial(on_ours, by_category),
)

# report

CARD_NAME = re.compile(r"[A-Z][a-z]+ of (?:Diamonds|Hearts|Spades|Clubs)")


def require_report(attempt: Attempt, first: Five, second: Five, text: str) -> None:
    """Cards of one rank may come in any order."""
    expected, named = str(showdown(first, second)), CARD_NAME.findall(text)
    for cards, names in [(first, named[:5]), (second, named[5:])]:
        by_name = {card.name: card for card in cards}
        if sorted(names) == sorted(by_name) and is_low_to_high([by_name[n] for n in names]):
            swaps = dict(zip((card.name for card in sorted(cards)), names))
            expected = CARD_NAME.sub(lambda found: swaps.get(found[0], found[0]), expected)  # noqa: B023
    attempt.remark = require_lines(expected, text) or attempt.remark


@cases(lambda: some_duels()[::3])
def reads_line_for_line(attempt: Attempt, first: Five, second: Five) -> None:
    announce_duel(attempt, first, second)
    require_report(
        attempt, first, second, require_type(ask(attempt, first, second), str, "a string")
    )


report = item(
    "showdown.report",
    [reads_line_for_line],
    "report",
    2,
    lesson_3.report.success,
    right=partial(on_ours, lambda *duel: str(showdown(*duel))),
)

# play

REPORT_LINE = re.compile(
    rf"Player \d:|EVALUATION|Winner is|The game ends|{CARD_NAME.pattern}[,.]?$"
)


@cases(lambda: some_duels()[:20:2])
def deals_and_reports(attempt: Attempt, first: Five, second: Five) -> None:
    ten = [*first, *second]
    attempt.trying("`play(deck)`, on a deck that gives these cards", deck=ten)
    with suppress(SystemExit):
        attempt.call(attempt.answer, stacked(attempt, their_cards(attempt, ten), "get_random_card"))
    text = "\n".join(line for line in lines_of(attempt.printed) if REPORT_LINE.match(line.strip()))
    if not text:
        raise NotYet(
            "It printed no report.", fallback="Only `print` shows a report. `return` does not."
        )
    is_in_turns = all(card.name in CARD_NAME.findall(text)[:5] for card in ten[::2])
    require_report(attempt, *((ten[::2], ten[1::2]) if is_in_turns else (first, second)), text)


play = item(
    "showdown.play",
    [deals_and_reports],
    "play",
    1,
    "It deals two hands from the deck, and prints their report.",
    needs=["Deck"],
)

tie_break = item(
    "showdown.tie_break",
    [on_duels(hands.duels, by_strength, ask, wrong_tie_breaks)],
    "tie_break",
    2,
    lesson_3.tie_break.success,
    is_bonus=True,
    right=partial(on_ours, by_strength),
)
