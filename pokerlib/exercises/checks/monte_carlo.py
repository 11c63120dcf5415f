"""Lesson 5: a simulation, a confidence interval, and a player's tokens."""

import math
import random
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import accumulate, pairwise
from numbers import Real
from typing import Any
from unittest.mock import patch

from pokerlib import odds
from pokerlib.exercises.attempt import Attempt, NotYet
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.kit.reading import require_type
from pokerlib.exercises.kit.tables import Table
from pokerlib.hand import Category


@contextmanager
def seeds_used() -> Iterator[list[Any]]:
    seeds, plant, plant_shared = [], random.Random.seed, random.seed

    def note(seed: Any) -> Any:
        seeds.extend([] if seed is None else [seed])
        return seed

    with (
        patch.object(random.Random, "seed", lambda self, a=None: plant(self, note(a))),
        patch.object(random, "seed", lambda a=None: plant_shared(note(a))),
    ):
        yield seeds


def estimate(attempt: Attempt, category: Category, deals: int, seed: int) -> float:
    attempt.trying(f"`estimate_chance({category!r}, {deals}, {seed})`")
    with seeds_used() as seeds:
        result = attempt.value(attempt.answer, category, deals, seed)
    share = float(require_type(result, Real, "a number"))
    # Seeds that were themselves drawn from one generator come in no order, and are sound.
    if len(seeds) >= deals and (isinstance(seeds[0], str) or seeds == sorted(seeds)):
        cause = "A generator is seeded afresh for every deal. The task asks for one, made once."
        raise NotYet("The deals should all come from one generator.", cause=cause)
    if not 0 <= share <= 1 or not math.isclose(share * deals, round(share * deals), abs_tol=1e-6):
        raise NotYet(
            "The result should be a count divided by `deals`, with no rounding.",
            f"a whole number / {deals}",
            repr(share),
            fallback="It is more than 1, so it is not a share of the deals." * (share > 1),
        )
    return share


@cache
def exact_chance(category: Category) -> float:
    return float(odds.exact_counts().iloc[category] / odds.exact_counts().sum())


@exercise(
    "estimate_chance",
    "Follow `chance_of_total`: one generator, a count, a loop, and a division.",
    "`generator.sample(PACK, 5)` deals five different cards.",
    "Make the generator once, before the loop. Inside it, every deal would be the same.",
    off_limits=[odds.simulate_deals, odds.exact_counts],
    seconds=6,
    steps=500_000,
    step_cost=20,
)
def estimate_chance(attempt: Attempt) -> str:
    runs = [(Category.PAIR, 101), (Category.PAIR, 4001), (Category.TWO_PAIR, 2003)]
    for category, deals in attempt.each([*runs, (Category.HIGH_CARD, 1009)]):
        share, chance = estimate(attempt, category, deals, 1), exact_chance(category)
        margin = 4.5 * math.sqrt(chance * (1 - chance) / deals)  # Luck fails 1 run in 150,000.
        if abs(share - chance) > margin:
            wanted = f"between {chance - margin:.3f} and {chance + margin:.3f}"
            raise NotYet("The estimate is further off than luck allows.", wanted, f"{share:.3f}")
    for seed in attempt.each([0]):
        first = estimate(attempt, Category.PAIR, 101, seed)
        for _ in range(4):
            attempt.expect(
                first,
                estimate(attempt, Category.PAIR, 101, seed),
                "The same seed should give the same result.",
                fallback="The deals depend on more than the seed. Use only your generator, and "
                "never reorder `PACK`.",
            )
    for deals in attempt.each([20]):
        total = sum(estimate(attempt, category, deals, 2) for category in Category)
        if not math.isclose(total, 1):
            raise NotYet(
                f"With one seed and {deals} deals, the ten categories' shares should add up to 1.",
                "1",
                f"{total:.3g}",
                fallback=f"{total * deals:.0f} hands are counted, and not {deals}.",
            )
    for _ in attempt.each([None]):
        if len({estimate(attempt, Category.PAIR, 101, seed) for seed in range(10)}) == 1:
            raise NotYet("Ten seeds gave one result.", fallback="`seed` makes no difference.")
    return "The estimates are as close as luck allows, and the seed makes them repeatable."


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
