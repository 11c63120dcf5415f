"""Lesson 6: a hold's worth, every hold, a strategy, and the repaired machine."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from numbers import Real
from statistics import fmean
from typing import Any

from pokerlib import odds
from pokerlib.cards import PACK, Card, Rank, as_text, parse_cards
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.clues import students_frame
from pokerlib.exercises.comparing import as_cards, require_type
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.verdict import NotYet
from pokerlib.hand import Category, PokerHand
from pokerlib.odds.assessment import assess_once
from pokerlib.odds.solver import Hold
from pokerlib.odds.strategies import BestPlay
from pokerlib.rules import ANY_PAIR, JACKS_OR_BETTER, Rules

STRATEGY_TARGET = 1.26
WORKED_EXAMPLE = Rules({**JACKS_OR_BETTER.pays, Category.FOUR_OF_A_KIND: 18}, Rank.JACK, 5)
LIBRARY_SOLVERS = (odds.rank_holds, odds.solve, BestPlay.__call__)


@exercise(
    "6",
    "hold_value",
    "The cards that can come are the 47 that were not dealt. A discard cannot come back.",
    "`combinations(unseen, 5 - len(hold))` gives every draw, each as a tuple.",
    "Add up the payout of `hold + list(draw)` over the draws, and divide by how many there are.",
    off_limits=LIBRARY_SOLVERS,
    seconds=15,
)
def hold_value(attempt: Attempt) -> str:
    for held, discarded in [
        ("2D 3D 7D 8D AD", ""),
        ("5H 6S 7D 8C", "KD"),
        ("3S 7S 9S KS", "AS"),
        ("6D 9D AD", "2H 9S"),
        ("4S 4H 4D", "8C JD"),
        ("JD JC", "7D KH AD"),
    ]:
        hold, cards = parse_cards(held), sorted(parse_cards(f"{held} {discarded}"))
        attempt.trying(cards=cards, hold=hold)
        actual = float(require_type(attempt.value(attempt.answer, cards, hold), Real, "a number"))
        table = odds.rank_holds(cards)
        expected = float(dict(zip(table["hold"], table["expected_payout"]))[tuple(sorted(hold))])
        if not math.isclose(actual, expected, abs_tol=1e-6):
            redrawn = len(hold) == 4 and math.isclose(actual, _if_the_discard_returned(hold))
            shown = f"{expected:.6f}", f"{actual:.6f}"
            raise NotYet("The expected payout is not right.", *shown, [27] * redrawn)
    return "Exactly right, for draws of no cards up to three."


def _if_the_discard_returned(hold: list[Card]) -> float:
    return fmean(ANY_PAIR.payout([*hold, card]) for card in PACK if card not in hold)


@exercise(
    "6",
    "legal_holds",
    "With a limit of three discards, a hold has five, four, three or two cards.",
    "Loop over the sizes, and inside that over `combinations(cards, size)`.",
    off_limits=LIBRARY_SOLVERS,
)
def legal_holds(attempt: Attempt) -> str:
    for text in ["4S 8D 9H JC AD", "2H 6D 9D 9S AD"]:
        cards = parse_cards(text)
        for limit in range(6):
            attempt.trying(f"`legal_holds(cards, {limit})`", cards=cards)
            result = require_type(
                attempt.value(attempt.answer, cards, limit), Iterable, "a list of holds"
            )
            actual = Counter(tuple(sorted(as_cards(hold))) for hold in result)
            expected = Counter(
                hold for size in range(5 - limit, 6) for hold in combinations(cards, size)
            )
            for fault, holds in [
                ("missing", expected - actual),
                ("one too many", actual - expected),
            ]:
                for hold in holds:
                    message = f"The hold [{as_text(hold)}] is {fault}."
                    raise NotYet(message, _listed(expected), _listed(actual))
    return "Every legal hold, once each, for every limit."


def _listed(holds: Counter[tuple[Card, ...]]) -> str:
    return "\n".join(f"[{as_text(hold)}]" for hold in sorted(holds.elements())) or "no holds"


@exercise(
    "6",
    "my_strategy",
    "Start from `keep_matches`, and add one rule at a time in front of it.",
    "Change only the hands that are `Category.HIGH_CARD`. `keep_matches` plays the rest well.",
    "In those hands, four cards of one suit are worth far more than two high cards. So are three.",
    off_limits=LIBRARY_SOLVERS,
    seconds=10,
)
def my_strategy(attempt: Attempt) -> str:
    def strategy(hand: PokerHand) -> Any:
        attempt.trying(hand=hand.cards)
        return attempt.value(attempt.answer, hand)

    try:
        result = assess_once(strategy, ANY_PAIR)
    except ValueError as error:
        cause = error.__cause__ or error
        if isinstance(cause, (TypeError, ValueError)) and not students_frame(cause):
            raise NotYet(f"A strategy returns the cards to discard. {cause}") from None
        raise cause from None
    payout = float(result.expected_payout)
    if payout < STRATEGY_TARGET:
        worst = result.habits.iloc[0]
        habit = f"it misses holds of the sort '{worst['missed']}'"
        attempt.trying(
            f"Its costliest habit loses {worst['cost']:.4f}: {habit}.", hand=worst["hand"].cards
        )
        message = f"Your strategy pays back {payout:.4f}, and the target is {STRATEGY_TARGET}."
        best, yours = (_play(worst["hand"], worst[column]) for column in ("best_hold", "hold"))
        raise NotYet(message, best, yours)
    return f"Your strategy pays back {payout:.4f}, which reaches the target of {STRATEGY_TARGET}."


def _play(hand: PokerHand, hold: Hold) -> str:
    discards = Hold(card for card in hand if card not in hold)
    return f"discard {discards} (keep {hold})"


@exercise(
    "6",
    "my_machine",
    "Look at the designer's chart. Changing a long bar moves the return most.",
    "Raising the lowest pair is a big step. Use the pays of rarer hands for the fine tuning.",
    "`designer.rules` shows your settings as Python. Copy that text into your function.",
    seconds=10,
)
def my_machine(attempt: Attempt) -> str:
    rules = require_type(attempt.value(attempt.answer), Rules, "a Rules")
    if rules == WORKED_EXAMPLE:
        raise NotYet("That is the lesson's trimmed casino machine. Design one of your own.")
    payout = odds.solve(rules).expected_payout
    if not 97 <= 100 * payout <= 99:
        raise NotYet(
            "With best play, the return misses the target.", "97% to 99%", f"{float(payout):.3%}"
        )
    return f"With best play your machine returns {float(payout):.2%}."
