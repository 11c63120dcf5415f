"""The showdown project. Part I and the comparators use the lessons' own checks."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import exercise
from classroom.checking.stand_ins import StandIn
from classroom.reading.printed import lines_of, require_lines
from classroom.reading.returned import as_category, as_int, method, require_type
from pokerlib.cards import Card
from pokerlib.winners import showdown

from .shared import hands as cases
from .shared import programs
from .shared import sweeps as hands
from .shared.hands import Five
from .shared.programs import TheirCards, held_by, ours
from .shared.wrong_evaluators import EVALUATORS

CARD_NAME = re.compile(r"[A-Z][a-z]+ of (?:Diamonds|Hearts|Spades|Clubs)")
REPORT_LINE = re.compile(
    rf"Player \d:|EVALUATION|Winner is|The game ends|{CARD_NAME.pattern}[,.]?$"
)


def item(id: str, name: str, **options: Any) -> Callable[..., Any]:
    return exercise(f"showdown.{id}", name=name, off_limits=programs.THE_LIBRARY, **options)


def on_ours(function: Callable[..., Any], *both: list[Any]) -> Any:
    return function(*([ours(card) for card in cards] for cards in both))


def right_evaluate(stand_in: StandIn, self: Any) -> Any:
    category = cases.category_of(held_by(self))
    return stand_in.work.names.get("Category", type(category))(int(category))


item("hand_init", "PokerHand", methods={"__init__": programs.right_hand_init}, shared=True)(
    programs.hand_init
)
item("hand_str", "PokerHand", methods={"__str__": programs.right_hand_str})(programs.hand_str)


@item("evaluate", "PokerHand", methods={"evaluate": right_evaluate})
def evaluate(attempt: Attempt) -> str:
    theirs = TheirCards(attempt)
    return hands.require_on_every_strength(
        attempt,
        lambda cards: as_category(attempt.value(method(theirs.hand(cards), "evaluate"))),
        cases.category_of,
        EVALUATORS,
    )


def asking(attempt: Attempt) -> Callable[[Five, Five], Any]:
    theirs = TheirCards(attempt)
    return lambda *duel: attempt.value(attempt.answer, *map(theirs.of, duel), may_change=True)


@item("winner", "winner", right=partial(on_ours, hands.by_category))
def winner(attempt: Attempt) -> str:
    ask = asking(attempt)
    return hands.require_winners(attempt, lambda *duel: as_int(ask(*duel)))


def require_report(first: Five, second: Five, text: str) -> None:
    """Cards of one rank may come in any order."""
    expected, named = str(showdown(first, second)), CARD_NAME.findall(text)
    for cards, names in [(first, named[:5]), (second, named[5:])]:
        by_name = {card.name: card for card in cards}
        if sorted(names) == sorted(by_name) and programs.is_low_to_high(
            [by_name[n] for n in names]
        ):
            swaps = dict(zip((card.name for card in sorted(cards)), names))
            expected = CARD_NAME.sub(lambda found: swaps.get(found[0], found[0]), expected)  # noqa: B023
    require_lines(expected, text)


@item("report", "report", right=partial(on_ours, lambda *duel: str(showdown(*duel))))
def report(attempt: Attempt) -> str:
    duels, ask = hands.some_duels()[::3], asking(attempt)
    for first, second in attempt.each(duels):
        hands.announce_duel(attempt, first, second)
        require_report(first, second, require_type(ask(first, second), str, "a string"))
    return f"The text is right in {len(duels):,} games."


@item("play", "play", needs=["Deck"])
def play(attempt: Attempt) -> str:
    theirs = TheirCards(attempt)
    for first, second in attempt.each(hands.some_duels()[:20:2]):
        attempt.trying("`play(deck)`, on a deck that gives these cards", deck=[*first, *second])
        with suppress(SystemExit):
            attempt.call(attempt.answer, programs.stacked(attempt, theirs.of([*first, *second])))
        text = "\n".join(
            line for line in lines_of(attempt.printed) if REPORT_LINE.match(line.strip())
        )
        in_turns = [*first, *second][::2], [*first, *second][1::2]
        named: set[Card] = {
            card for card in in_turns[0] if card.name in CARD_NAME.findall(text)[:5]
        }
        if not text:
            raise NotYet("It printed no report.", fallback="A returned report is never seen.")
        require_report(*(in_turns if len(named) == 5 else (first, second)), text)
    return "It deals two hands from the deck, and prints their report."


@item("tie_break", "tie_break", right=partial(on_ours, hands.by_strength))
def tie_break(attempt: Attempt) -> str:
    ask = asking(attempt)
    return hands.require_ties_broken(attempt, lambda *duel: as_int(ask(*duel)))
