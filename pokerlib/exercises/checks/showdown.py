"""Lesson 3: the report, the winner, and the tie-breaking bonus."""

import re
from functools import partial
from itertools import zip_longest

from pokerlib import odds
from pokerlib.cards import parse_cards
from pokerlib.exercises import cases
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.cases import Five, as_hand, category_of
from pokerlib.exercises.checks.evaluating import STRENGTH
from pokerlib.exercises.comparing import answers, as_int, require_right, require_type
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.verdict import NotYet
from pokerlib.exercises.wrong_tie_breaks import TIE_BREAKS, groups, winner_by
from pokerlib.winners import Showdown, showdown

LIBRARY_SHOWDOWN = (showdown, Showdown.__str__, vars(Showdown)["winners"].fget)
SEATS = {0: "0 (a tie)", 1: "1 (first wins)", 2: "2 (second wins)"}
by_category = partial(winner_by, lambda cards: 0)


def seat(number: int) -> str:
    return SEATS.get(number, str(number))


def announce(attempt: Attempt, first: Five, second: Five) -> None:
    attempt.trying(first=first, second=second)


def announce_with_categories(attempt: Attempt, first: Five, second: Five) -> None:
    text = f"{category_of(first)} against {category_of(second)}"
    attempt.trying(text, first=first, second=second)


def require_lines(expected: str, actual: str) -> None:
    """Compare two texts line by line. Blank lines and the width of gaps do not count."""
    wanted, found = (
        [line for line in text.splitlines() if line.strip()] for text in (expected, actual)
    )
    for number, (want, have) in enumerate(zip_longest(wanted, found, fillvalue="(nothing)"), 1):
        if want.split() != have.split():
            raise NotYet(f"Line {number} of the text is not right.", want, have)


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def some_duels() -> list[tuple[Five, Five]]:
    """Every category against every other, and then a spread of the rest."""
    textbook = [parse_cards(text) for text in cases.TEXTBOOK.split(",")]
    crossed = [(a, b) for a in textbook for b in textbook if set(a).isdisjoint(b)]
    return cases.duels()[:20] + crossed + cases.duels()[20::12]


@exercise(
    "3",
    "winner",
    "`PokerHand(first).evaluate()` gives the first hand's category.",
    "Categories compare like numbers. There are three outcomes, so you need three returns.",
    off_limits=LIBRARY_SHOWDOWN,
)
def winner(attempt: Attempt) -> str:
    duels, say = some_duels(), partial(announce, attempt)
    actual = answers(attempt, duels, say, as_int)
    require_right(duels, partial(announce_with_categories, attempt), actual, by_category, word=seat)
    return f"Right in {len(duels):,} games."


@exercise(
    "3",
    "report",
    "Write the text for one player first, in a helper that takes the player's number and cards.",
    'A `PokerHand` gives its cards from low to high, and `",\\n".join(names)` puts each on a line.',
    'Every category is worded as `str(category)`, except that two pair is "Two Pairs".',
    off_limits=LIBRARY_SHOWDOWN,
)
def report(attempt: Attempt) -> str:
    duels = some_duels()[::3]
    for first, second in duels:
        announce(attempt, first, second)
        text = require_type(attempt.value(attempt.answer, first, second), str, "a string")
        expected = str(showdown(first, second))
        try:
            require_lines(expected, text)
        except NotYet as failure:
            if words(text) != words(expected) and sorted(words(text)) == sorted(words(expected)):
                failure.remark = (
                    "The words are right, but not their order. Looping over `PokerHand(cards)` "
                    "gives the cards in the report's order."
                )
            raise
    return f"The text is right in {len(duels):,} games."


@exercise(
    "3",
    "tie_break",
    "Turn each hand into a list that Python can compare: its category, and then some ranks.",
    "For J J J 5 5 the jack must come before the 5; for 9 9 9 K K, the 9 before the king.",
    "Make a (count, rank) pair for each rank, and sort the pairs from high to low.",
    "In A 2 3 4 5, change the ace to 1 before you do anything else.",
    off_limits=[*LIBRARY_SHOWDOWN, STRENGTH, odds.strengths],
    bonus=True,
)
def tie_break(attempt: Attempt) -> str:
    duels, say = cases.duels(), partial(announce, attempt)
    actual = answers(attempt, duels, say, as_int)

    def right(first: Five, second: Five) -> int:
        one, two = as_hand(first).strength, as_hand(second).strength
        return 0 if one == two else 1 if one > two else 2

    # Suits can be ranked in many ways, so no one wrong function stands for them all. But ties
    # are tried from both seats: if the same cards win from either, only suits can be the cause.
    ties = {(*a, *b): said for (a, b), said in zip(duels, actual) if right(a, b) == 0}
    seen_twice = [
        (said, ties[ten[5:] + ten[:5]]) for ten, said in ties.items() if ten[5:] + ten[:5] in ties
    ]
    suspects = list(TIE_BREAKS)
    if all(both in [(0, 0), (1, 2), (2, 1)] for both in seen_twice):
        suspects.append((17, lambda a, b: ties.get((*a, *b), winner_by(groups, a, b))))
    require_right(duels, partial(announce_with_categories, attempt), actual, right, suspects, seat)
    return f"Right in {len(duels):,} games, which cover every mix of ranks, suited or not."
