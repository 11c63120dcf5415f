"""Lesson 9: the best five of seven, and an estimate of who is ahead."""

import math
import random
from contextlib import suppress
from functools import cache, partial
from numbers import Real

from classroom import Attempt, Example, Exercise, NotYet, Quiz, cases
from classroom.diagnosis.errors import Meaning, Site, where_raised
from classroom.reading.repeatable import require_one_result
from classroom.reading.returned import require_type
from pokerlib import odds
from pokerlib.cards import PACK, Card, parse_cards
from pokerlib.hand import PokerHand, best_hand

from .shared.examples import ACE_IS_14, parsed
from .shared.hands import how_it_chose
from .shared.rounds import BEYOND_LUCK, MORE_THAN_THE_SEED, require_within_luck

# best_of_seven

SEVENS = """
    2D 3H 5S 7C 9D JH KS,   KS KH 9D 7C 5S 3H 2D,   2D 2H 5S 5C 9D 9H KS,   2D 3H 4S 5C 6D 7H 8S,
    8S 7H 6D 5C 4S 3H 2D,   AD 2H 3S 4C 5D 9H KS,   AD 2H 3S 4C 5D 6H KS,   2H 4H 6H 8H 10H QH AS,
    4H 5S 6H 7H 8D 9H KH,   3D 3H 3S 9C 9D 9H AS,   7D 7H 7S 7C 2D 2H KS,   5H 6H 7H 8H 9H 10S AH,
    2D 3C 10S JS QS KS AS,  10S JS 2D QS 3C KS AS
"""


def sevens() -> list[tuple[list[Card], PokerHand]]:
    chance = random.Random(9)
    dealt = [*map(parse_cards, SEVENS.split(",")), *(chance.sample(PACK, 7) for _ in range(250))]
    return [(cards, best_hand(cards)) for cards in dealt]


def explain_the_five(attempt: Attempt, failure: NotYet, cards: list[Card], best: PokerHand) -> None:
    with suppress(Exception):
        ask = partial(attempt.value, attempt.answer, cards)
        failure.fallback = failure.fallback or how_it_chose(ask, best)


@cases(sevens, explain=explain_the_five)
def finds_the_strongest_five(attempt: Attempt, cards: list[Card], best: PokerHand) -> None:
    attempt.trying(cards=cards)
    hand = require_type(attempt.value(attempt.answer, cards), PokerHand, "a PokerHand")
    shown = f"{best} ({best.evaluate()})", f"{hand} ({hand.evaluate()})"
    if not set(hand) <= set(cards):
        raise NotYet("The hand holds a card that is not one of the seven.", *shown)
    if hand.strength != best.strength:
        raise NotYet("These cards make a stronger hand.", *shown)


def seven_cards(chance: random.Random) -> Example:
    cards = chance.sample(PACK, 7)
    return Example(f"best_of_seven({parsed(cards)}).evaluate()", {"": cards}, ["five"])


best_of_seven = Exercise(
    "best_of_seven",
    [finds_the_strongest_five],
    points=2,
    success="It finds the strongest five in all {cases} cases.",
    hints=[
        "`combinations(cards, 5)` gives all 21 ways to choose five. Make a `PokerHand` of each.",
        "Compare the hands by `.strength`. Their categories alone would leave many ties.",
        "Keep the best so far in a variable, or give `max` a `key` as you gave `sorted` one.",
    ],
    right=best_hand,
    off_limits=[best_hand],
    quiz=Quiz(
        seven_cards,
        [
            (
                "The hand must use the first two of the seven cards.",
                "It chooses three of the other five, and adds those two.",
            ),
        ],
        ACE_IS_14,
    ),
    step_cost=10,
)

# estimate_equity

# Yours, theirs, the board, and your share of the pot whatever comes next.
SETTLED = [
    ("AS AH", "KD QC", "2C 5D 9H JS 3S", 1),
    ("AS AH", "KD KC", "2C 5D 9H JS 3S", 1),
    ("AS AH", "KD KC", "2C 5D 9H JS KS", 0),
    ("AS KH", "AD QC", "AC 5D 9H 7S 2S", 1),
    ("AD QC", "AS KH", "AC 5D 9H 7S 2S", 0),
    ("2S 3H", "2D 3C", "AC KD 9H JS 7S", 0.5),
    ("9S 9H", "AD KC", "9D 9C 2H 5S", 1),
    ("AD KC", "9S 9H", "9D 9C 2H", 0),
    ("2S 3H", "2D 3C", "AC KD 9H", 0.5),
    ("8S 7H", "8D 7C", "2C 4D 6H", 0.5),
]
HALF_EACH = "A tie is worth half a pot to each player."
ONE_BOARD = "These two hands tie on any one board. In a trial, both must use the same new cards."
OPEN = [
    ("AH KH", "9S 9C", "QH 4H 2C JS", 301),
    ("AH KH", "9S 9C", "QH 4H 2C", 401),
    ("7S 2H", "AD AC", "", 401),
    ("AS 2H", "AD 3C", "", 301),
]
CLOSE = "AH KH", "9S 9C", "QH 4H 2C"


def estimate(attempt: Attempt, table: tuple[str, str, str], trials: int, seed: int) -> float:
    mine, theirs, board = map(parse_cards, table)
    call = f"`estimate_equity(mine, theirs, board, {trials}, {seed})`"
    rows = {"mine": mine, "theirs": theirs} | ({"board": board} if board else {})
    attempt.trying(call + (", with an empty board" if not board else ""), **rows)
    result = attempt.value(attempt.answer, mine, theirs, board, trials, seed)
    share = float(require_type(result, Real, "a number"))
    halves = 2 * trials * share
    if not 0 <= share <= 1 or not math.isclose(halves, round(halves), abs_tol=1e-6):
        raise NotYet(
            "The result should be the pots won, divided by `trials`, with no rounding.",
            f"a number of whole and half pots / {trials}",
            repr(share),
            fallback=("It is more than 1, so it is not a share." if share > 1 else ""),
        )
    return share


def a_card_twice(error: BaseException, site: Site | None) -> Meaning | None:
    """That is the only ValueError that `parse_cards` raises itself."""
    if not isinstance(error, ValueError) or where_raised(error).f_code is not parse_cards.__code__:
        return None
    words = (
        "One player's cards hold the same card twice. The new cards must differ from each other, "
        "and from all of `mine`, `theirs` and `board`."
    )
    return Meaning(words, is_certain=True)


def _why_unsettled(share: float, actual: float, is_complete: bool) -> str:
    if is_complete and actual not in (0, 0.5, 1):
        return ""
    if share == 0.5:
        return HALF_EACH if is_complete else ONE_BOARD
    alike = "That is the result for a tie, but the two hands differ in `.strength`."
    return alike if actual == 0.5 else ""


@cases(SETTLED)
def is_right_when_settled(
    attempt: Attempt, mine: str, theirs: str, board: str, share: float
) -> None:
    is_complete = len(board.split()) == 5
    actual = estimate(attempt, (mine, theirs, board), 5 if is_complete else 60, 1)
    if actual != share:
        outcome = {1: "`mine` should win", 0: "`theirs` should win", 0.5: "they should tie"}
        raise NotYet(
            f"With these cards, {outcome[share]} in every trial.",
            f"{share:g}",
            f"{actual:g}",
            fallback=_why_unsettled(share, actual, is_complete) if theirs != "KD QC" else "",
        )


@cache
def exact_equity(mine: str, theirs: str, board: str) -> float:
    return float(odds.equity([mine, theirs], board)["equity"].iloc[0])


@cases(OPEN, for_edits=1)
def is_as_close_as_luck_allows(
    attempt: Attempt, mine: str, theirs: str, board: str, trials: int
) -> None:
    actual = estimate(attempt, (mine, theirs, board), trials, 1)
    exact = exact_equity(mine, theirs, board)
    all_alike = f"All {trials} trials end the same way. Each needs new cards of its own."
    fallback = all_alike if actual in (0, 1) else ""
    require_within_luck(actual, exact, trials, standard_errors=5, fallback=fallback)


@cases(
    [("2H 2S", "KH KS", "2C 9H 9S KD", "2D"), ("AH AS", "KH KS", "KD KC AD 2H", "AC")], for_edits=0
)
def can_deal_either_end(attempt: Attempt, mine: str, theirs: str, board: str, out: str) -> None:
    """Luck misses one card of 44 in all 750 trials about once in 30 million."""
    if not estimate(attempt, (mine, theirs, board), 750, 1):
        cause = f"`mine` wins only if the last card is {out}, and that card is never dealt."
        raise NotYet(BEYOND_LUCK, "about 0.023", "0", fallback=cause)


@cases()
def repeats_with_a_seed(attempt: Attempt) -> None:
    require_one_result(partial(estimate, attempt, CLOSE, 21, 0), MORE_THAN_THE_SEED)


@cases()
def varies_with_the_seed(attempt: Attempt) -> None:
    if len({estimate(attempt, CLOSE, 11, seed) for seed in range(12)}) == 1:
        raise NotYet("Twelve seeds gave one result.", fallback="`seed` makes no difference.")


estimate_equity = Exercise(
    "estimate_equity",
    [
        is_right_when_settled,
        is_as_close_as_luck_allows,
        repeats_with_a_seed,
        varies_with_the_seed,
        can_deal_either_end,
    ],
    points=3,
    success="The estimates are as close as luck allows, and a tie counts as half.",
    hints=[
        "Before the loop, make one generator, and a list of the cards that nobody can see.",
        "In each trial, `generator.sample(unseen, 5 - len(board))` gives the rest of the board. "
        "Both players use those same cards.",
        "Compare the `.strength` of each player's `best_of_seven`. Add 1 for a win and 0.5 for a "
        "tie.",
    ],
    off_limits=[odds.equity],
    errors=[a_card_twice],
    seconds=15,
    steps=1000,  # Each trial scores 42 hands, so an endless edit has to end early.
    step_cost=60,
)
