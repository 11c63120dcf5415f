"""Lesson 3: the report, the winner, and the tie-breaking bonus."""

import re

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import exercise
from classroom.reading.printed import require_lines
from classroom.reading.returned import as_int, require_type
from pokerlib import odds
from pokerlib.winners import Showdown, showdown

from .shared import sweeps as hands

LIBRARY_SHOWDOWN = (showdown, Showdown.__str__, vars(Showdown)["winners"].fget)


@exercise(
    "winner",
    "`PokerHand(first).evaluate()` gives the first hand's category.",
    "Categories compare like numbers. There are three outcomes, so you need three returns.",
    right=hands.by_category,
    step_cost=20,
    off_limits=LIBRARY_SHOWDOWN,
)
def winner(attempt: Attempt) -> str:
    return hands.require_winners(
        attempt, lambda *duel: as_int(attempt.value(attempt.answer, *duel))
    )


@exercise(
    "report",
    "Write the text for one player first, in a helper that takes the player's number and cards.",
    'A `PokerHand` gives its cards from low to high, and `",\\n".join(names)` puts each on a line.',
    'Every category is worded as `str(category)`, except that two pair is "Two Pairs".',
    step_cost=8,
    off_limits=LIBRARY_SHOWDOWN,
)
def report(attempt: Attempt) -> str:
    duels = hands.some_duels()[::3]
    for first, second in attempt.each(duels):
        hands.announce_duel(attempt, first, second)
        text = require_type(attempt.value(attempt.answer, first, second), str, "a string")
        expected = str(showdown(first, second))
        try:
            require_lines(expected, text)
        except NotYet as failure:
            found, wanted = (re.findall(r"\w+ of \w+s\b", each) for each in (text, expected))
            moved = [card for card, right in zip(found, wanted) if card != right]
            same_hands = all(sorted(found[n : n + 5]) == sorted(wanted[n : n + 5]) for n in (0, 5))
            if same_hands and moved and moved[0] in failure.actual:
                failure.cause = (
                    "The cards are right, but not their order. Looping over a `PokerHand` gives "
                    "them in the report's order."
                )
            raise
    return f"The text is right in {len(duels):,} games."


@exercise(
    "tie_break",
    "Turn each hand into a list that Python can compare: its category, and then some ranks.",
    "For J J J 5 5 the jack must come before the 5; for 9 9 9 K K, the 9 before the king.",
    "Make a (count, rank) pair for each rank, and sort the pairs from high to low.",
    "In A 2 3 4 5, change the ace to 1 before you do anything else.",
    off_limits=[*LIBRARY_SHOWDOWN, hands.STRENGTH, odds.strengths],
    right=hands.by_strength,
    step_cost=2,
)
def tie_break(attempt: Attempt) -> str:
    return hands.require_ties_broken(
        attempt, lambda *duel: as_int(attempt.value(attempt.answer, *duel))
    )
