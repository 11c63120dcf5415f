"""Lesson 5b: a confidence interval, a paired experiment, and one player's tokens."""

import math
import random
import statistics
from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate, pairwise
from numbers import Real

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import exercise
from classroom.checking.table import Table
from classroom.reading.returned import require_type
from pokerlib import odds
from pokerlib.deck import Deck
from pokerlib.odds import keep_matches, never_discard
from pokerlib.odds.strategies import Strategy
from pokerlib.rules import ANY_PAIR
from pokerlib.video_poker import VideoPoker

from .shared.rounds import played, require_rounds


@cache
def samples() -> list[tuple[str, list[int], float, float]]:
    """Each one's name and payouts, and the middle and half-width of its interval."""
    chance = random.Random(1)
    found = {"`[0, 2] * 200`": [0, 2] * 200}
    for size in (300, 2500):
        found[f"{size} mixed payouts"] = chance.choices(
            [0, 1, 2, 3, 25], [40, 30, 15, 10, 1], k=size
        )
    return [
        (name, paid, statistics.mean(paid), 1.96 * statistics.stdev(paid) / len(paid) ** 0.5)
        for name, paid in found.items()
    ]


def what_the_interval_shows(ends: list[float], mean: float, margin: float) -> str:
    low, high = ends
    if not math.isclose((low + high) / 2, mean, abs_tol=margin / 100):
        return "The interval is not centred on the mean."
    if low > high:
        return "The high end comes first."
    times = (high - low) / 2 / margin
    return f"The middle is right, but the interval is {times:.3g} times as wide as it should be."


@exercise(
    "confidence_interval",
    "`statistics.mean` and `statistics.stdev` give the two numbers that you start from.",
    "The standard error is the standard deviation divided by `math.sqrt(len(payouts))`.",
    "Go 1.96 standard errors down from the mean for the low end, and up for the high end.",
)
def confidence_interval(attempt: Attempt) -> str:
    for name, payouts, mean, margin in attempt.each(samples()):
        attempt.trying(f"The interval for {name}")
        result = require_type(attempt.value(attempt.answer, payouts), (tuple, list), "(low, high)")
        ends = [float(require_type(end, Real, "two numbers")) for end in result]
        expected = [mean - margin, mean + margin]
        # Wide enough for dividing by n or by n - 1, and for Student's t.
        if len(ends) != 2 or any(not abs(a - b) <= margin / 100 for a, b in zip(ends, expected)):
            right, yours = (", ".join(f"{end:.4f}" for end in each) for each in (expected, ends))
            fallback = what_the_interval_shows(ends, mean, margin) if len(ends) == 2 else ""
            raise NotYet(
                "The interval is not right.", f"({right})", f"({yours})", fallback=fallback
            )
    return "The intervals are right."


def _differences(first: Strategy, second: Strategy, seeds: Sequence[int]) -> list[int]:
    return [played(first, Deck(seed)) - played(second, Deck(seed)) for seed in seeds]


def _at_one_table(first: Strategy, second: Strategy, seed: int) -> int:
    deck = Deck(seed)
    one, other = VideoPoker(ANY_PAIR, deck), VideoPoker(ANY_PAIR, deck)
    one.draw(first(one.hand))
    other.draw(second(other.hand))
    return one.payout - other.payout


def _rival_differences(
    first: Strategy, second: Strategy, seeds: Sequence[int]
) -> dict[str, list[int]]:
    right = _differences(first, second, seeds)
    on_one_deck = [played(first, deck) - played(second, deck) for deck in map(Deck, seeds)]
    return {
        "both hands are dealt from one deck, so they hold different cards. Each round needs a deck "
        "of its own, from the same seed.": [_at_one_table(first, second, seed) for seed in seeds],
        "the two rounds come from one deck, so the second gets the cards that the first left. "
        "Each needs a deck of its own, from the same seed.": on_one_deck,
        "every difference is 0, although the strategies win different amounts.": [0] * len(seeds),
        "the minus signs are lost, and they say which strategy won.": [*map(abs, right)],
        "those are the second strategy's payouts less the first's.": [-it for it in right],
    }


@exercise(
    "paired_differences",
    "For each seed, play two rounds: one with each strategy. A helper that plays one round and "
    "returns its payout saves writing it twice.",
    "A deck is used up as it deals. Each of the two rounds needs a new `Deck(seed)` of its own.",
    "Add the first strategy's payout less the second's to your list.",
    off_limits=[odds.simulate_play],
    step_cost=20,
)
def paired_differences(attempt: Attempt) -> str:
    duels: list[tuple[Strategy, Strategy, Sequence[int]]] = [
        (keep_matches, never_discard, range(8)),
        (never_discard, keep_matches, range(8)),
        (keep_matches, keep_matches, range(8)),
        (keep_matches, never_discard, [70, 12, 31, 12, 95, 44]),
        (never_discard, keep_matches, range(100, 200)),
    ]
    for first, second, seeds in attempt.each(duels):
        rivals = partial(_rival_differences, first, second, seeds)
        require_rounds(attempt, [first, second], seeds, _differences(first, second, seeds), rivals)
    return "Both strategies get the same cards, and the differences are right."


def right_balances(payouts: list[int], tokens: int) -> list[int]:
    running = accumulate(payouts, lambda tokens, paid: tokens and tokens - 1 + paid, initial=tokens)
    return [after for before, after in pairwise(running) if before]


@exercise(
    "balances",
    "Each round takes 1 token away and then adds the payout.",
    "Before each round, `break` if there are no tokens left to stake.",
)
def balances(attempt: Attempt) -> str:
    chance = random.Random(1)
    sittings = [([0], 5), ([1], 5), ([0, 3, 1], 5), ([0, 0, 9], 2), ([], 5), ([4], 0)]
    sittings += [(chance.choices([0, 0, 0, 1, 3], k=12), chance.randint(1, 5)) for _ in range(50)]

    def announce(attempt: Attempt, payouts: list[int], tokens: int) -> None:
        attempt.trying(f"`balances({payouts}, {tokens})`")

    def labels(payouts: list[int], tokens: int) -> list[str]:
        is_broke = [tokens, *right_balances(payouts, tokens)][-1] == 0
        return ["player who runs out"] * is_broke + ["player who starts with none"] * (not tokens)

    causes = {
        "player who starts with none": "A player who has no tokens to begin with still plays.",
        "player who runs out": "It goes wrong only where the tokens run out. The round that takes "
        "the last token counts, and no round after it does.",
    }
    Table(sittings, announce, right_balances, labels, causes=causes).require(
        attempt,
        lambda *case: list(
            require_type(attempt.value(attempt.answer, *case), (list, tuple), "a list")
        ),
    )
    return "Stakes and payouts add up, and a player with no tokens stops."
