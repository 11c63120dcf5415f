"""Lesson 5b: a confidence interval, a paired experiment, and one player's tokens."""

import math
import random
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise, product
from numbers import Real
from typing import Any

from classroom import Attempt, Example, Exercise, Known, NotYet, Quiz, cases, compare
from classroom.reading.returned import require_type
from pokerlib import odds
from pokerlib.deck import Deck
from pokerlib.odds import keep_matches, never_discard
from pokerlib.odds.strategies import Strategy
from pokerlib.rules import ANY_PAIR
from pokerlib.video_poker import VideoPoker

from .shared.rounds import on_rounds, payout_of

# confidence_interval


def samples() -> list[tuple[str, list[int], float, float]]:
    """Each one's name and payouts, and the middle and half-width of its interval."""
    chance = random.Random(1)
    found = {"`[0, 6] * 200`": [0, 6] * 200}
    for size in (300, 2500):
        found[f"{size} mixed payouts"] = chance.choices(
            [0, 1, 2, 3, 25], [40, 30, 15, 10, 1], k=size
        )
    found["300 differences, some below 0"] = chance.choices(
        [-9, -1, 0, 1, 9], [1, 9, 80, 9, 1], k=300
    )
    return [
        (name, paid, statistics.mean(paid), 1.96 * statistics.stdev(paid) / len(paid) ** 0.5)
        for name, paid in found.items()
    ]


def what_the_interval_shows(ends: list[float], payouts: list[int], margin: float) -> str:
    """What the student has worked out in place of the margin, if that is exact."""
    mean, deviation, size = statistics.fmean(payouts), statistics.stdev(payouts), len(payouts)
    if ends[0] > ends[1]:
        return "The high end comes first."
    spreads = {"the standard deviation": deviation, "the variance": deviation**2}
    divisors = {
        "": 1,
        " divided by the number of payouts": size,
        " over the square root of the number of payouts": size**0.5,
    }
    ways = {
        f"{factor}{spread}{divisor}": times * spreads[spread] / divisors[divisor]
        for factor, times in {"": 1, "1.96 times ": 1.96, "2 times ": 2}.items()
        for spread, divisor in product(spreads, divisors)
    }
    told = {}
    for end, gap in [("the low end", mean - ends[0]), ("the high end", ends[1] - mean)]:
        if not math.isclose(gap, margin, rel_tol=0.01):
            exact = [way for way in ways if math.isclose(gap, ways[way], rel_tol=0.01)]
            told[end] = exact[0] if exact else f"{gap / margin:.3g} times what it should be"
    if len(told) == 2 and len(set(told.values())) == 1:
        told = {"each end": told["the low end"]}
    return " ".join(f"The distance from the mean to {end} is {way}." for end, way in told.items())


@cases(samples)
def has_the_right_ends(
    attempt: Attempt, name: str, payouts: list[int], mean: float, margin: float
) -> None:
    attempt.trying(f"The interval for {name}")
    result = require_type(attempt.value(attempt.answer, payouts), (tuple, list), "(low, high)")
    ends = [float(require_type(end, Real, "two numbers")) for end in result]
    expected = [mean - margin, mean + margin]
    # Wide enough for dividing by n or by n - 1, and for Student's t.
    if len(ends) != 2 or any(not abs(a - b) <= margin / 100 for a, b in zip(ends, expected)):
        right, yours = (", ".join(f"{end:.4f}" for end in each) for each in (expected, ends))
        fallback = what_the_interval_shows(ends, payouts, margin) if len(ends) == 2 else ""
        raise NotYet("The interval is not right.", f"({right})", f"({yours})", fallback=fallback)


confidence_interval = Exercise(
    "confidence_interval",
    [has_the_right_ends],
    points=2,
    success="The intervals are right.",
    hints=[
        "`statistics.mean` and `statistics.stdev` give the two numbers that you start from.",
        "The standard error is the standard deviation divided by `math.sqrt(len(payouts))`.",
        "Go 1.96 standard errors down from the mean for the low end, and up for the high end.",
    ],
)


# paired_differences


def differences(first: Strategy, second: Strategy, seeds: Sequence[int]) -> list[int]:
    return [payout_of(first, Deck(seed)) - payout_of(second, Deck(seed)) for seed in seeds]


def _at_one_table(first: Strategy, second: Strategy, seed: int) -> int:
    deck = Deck(seed)
    one, other = VideoPoker(ANY_PAIR, deck), VideoPoker(ANY_PAIR, deck)
    one.draw(first(one.hand))
    other.draw(second(other.hand))
    return one.payout - other.payout


DUELS = [
    (keep_matches, never_discard, range(8)),
    (never_discard, keep_matches, range(8)),
    (keep_matches, keep_matches, range(8)),
    (keep_matches, never_discard, [70, 12, 31, 12, 95, 44]),
    (never_discard, keep_matches, range(100, 200)),
]
WRONG_DIFFERENCES: list[Known] = [
    (
        "both hands are dealt from one deck, so they hold different cards. Each round needs a deck "
        "of its own, from the same seed.",
        lambda first, second, seeds: [_at_one_table(first, second, seed) for seed in seeds],
    ),
    (
        "the two rounds come from one deck, so the second gets the cards that the first left. "
        "Each needs a deck of its own, from the same seed.",
        lambda first, second, seeds: [
            payout_of(first, deck) - payout_of(second, deck) for deck in map(Deck, seeds)
        ],
    ),
    (
        "every difference is 0, although the strategies win different amounts.",
        lambda first, second, seeds: [0] * len(seeds),
    ),
    (
        "the minus signs are lost, and they say which strategy won.",
        lambda *duel: [*map(abs, differences(*duel))],
    ),
    (
        "those are the second strategy's payouts minus the first's.",
        lambda first, second, seeds: differences(second, first, seeds),
    ),
]
paired_differences = Exercise(
    "paired_differences",
    [on_rounds("paired_differences", DUELS, differences, WRONG_DIFFERENCES)],
    points=2,
    success="Both strategies get the same cards, and the differences are right.",
    hints=[
        "For each seed, play two rounds: one with each strategy. A helper that plays one round "
        "and returns its payout saves writing it twice.",
        "A deck is used up as it deals. Each of the two rounds needs a new `Deck(seed)` of its "
        "own.",
        "Add the first strategy's payout minus the second's to your list.",
    ],
    off_limits=[odds.simulate_play],
    step_cost=20,
)

# balances


def balances_by(
    gain: Callable[[int], int], payouts: list[int], tokens: int, lowest: int = 1
) -> list[int]:
    """A player with fewer tokens than `lowest` loses them."""
    running = accumulate(
        payouts, lambda had, paid: had + gain(paid) if had >= lowest else 0, initial=tokens
    )
    return [after for before, after in pairwise(running) if before]


right_balances = partial(balances_by, lambda paid: paid - 1)


def sittings() -> list[tuple[list[int], int]]:
    chance = random.Random(1)
    simple = [([0], 5), ([1], 5), ([0, 3, 1], 5), ([0, 0, 9], 2), ([], 5), ([4], 0)]
    return simple + [
        (chance.choices([0, 0, 0, 1, 3], k=12), chance.randint(1, 5)) for _ in range(50)
    ]


def kinds_of_player(payouts: list[int], tokens: int) -> list[str]:
    is_broke = [tokens, *right_balances(payouts, tokens)][-1] == 0
    fits = {"player who runs out": is_broke, "player who starts with none": not tokens}
    return [label for label in fits if fits[label]]


def ask_for_balances(attempt: Attempt, payouts: list[int], tokens: int) -> list[Any]:
    return list(
        require_type(attempt.value(attempt.answer, payouts, tokens), (list, tuple), "a list")
    )


follows_the_tokens = compare(
    sittings,
    right_balances,
    describe=lambda attempt, payouts, tokens: attempt.trying(f"`balances({payouts}, {tokens})`"),
    ask=ask_for_balances,
    known=[
        ("The stake is never taken off.", partial(balances_by, lambda paid: paid)),
        ("The payout is never added.", partial(balances_by, lambda paid: -1)),
        (
            "The stake is taken only in a round that pays nothing.",
            partial(balances_by, lambda paid: paid or -1),
        ),
        (
            "A round that takes the last token ends at 0, and its payout is never added.",
            partial(right_balances, lowest=2),
        ),
    ],
    labels=kinds_of_player,
    fallbacks={
        "player who starts with none": "A player who has no tokens to begin with still plays.",
        "player who runs out": "It goes wrong only where the tokens run out. The round that takes "
        "the last token counts, and no round after it does.",
    },
)
balances = Exercise(
    "balances",
    [follows_the_tokens],
    points=1,
    success="Stakes and payouts add up, and a player with no tokens stops.",
    quiz=Quiz(
        lambda chance: Example(
            f"balances({chance.choices([0, 0, 0, 1, 3], k=5)}, {chance.randint(1, 4)})"
        ),
        [
            (
                "The stake is 2 tokens. A player with fewer than 2 stops.",
                "Both the stake and the test change.",
            ),
            (
                "The player also stops on reaching 10 tokens or more.",
                "That round is still in the list, and no later one is.",
            ),
        ],
    ),
    hints=[
        "Each round takes 1 token away and then adds the payout.",
        "Before each round, `break` if there are no tokens left to stake.",
    ],
)
