"""Lesson 5: a simulation, a confidence interval, and a player's tokens."""

import math
import random
import statistics
from numbers import Real

from pokerlib import odds
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.comparing import require_type
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.verdict import NotYet
from pokerlib.hand import Category

ALL_OR_NOTHING = (
    "Every deal gave one result. Is it the same hand, or does `evaluate` lack its `()`?"
)


@exercise(
    "5",
    "estimate_chance",
    "Follow `chance_of_total`: one generator, a count, a loop, and a division.",
    "`generator.sample(PACK, 5)` deals five different cards.",
    "Make the generator once, before the loop. Inside it, every deal would be the same.",
    off_limits=[odds.simulate_deals, odds.exact_counts],
    seconds=6,
)
def estimate_chance(attempt: Attempt) -> str:
    def estimate(category: Category, deals: int, seed: int) -> float:
        attempt.trying(f"`estimate_chance({category!r}, {deals}, {seed})`")
        share = float(
            require_type(attempt.value(attempt.answer, category, deals, seed), Real, "a number")
        )
        if not 0 <= share <= 1 or not math.isclose(
            share * deals, round(share * deals), abs_tol=1e-6
        ):
            raise NotYet(
                "The result should be a count divided by `deals`, with no rounding.",
                f"a whole number / {deals}",
                repr(share),
            )
        return share

    first = estimate(Category.PAIR, 101, 0)
    exact = odds.exact_counts() / odds.exact_counts().sum()
    for category, deals in [
        (Category.PAIR, 4001),
        (Category.TWO_PAIR, 2003),
        (Category.HIGH_CARD, 1009),
    ]:
        share, chance = estimate(category, deals, 1), exact.iloc[category]
        margin = 4.5 * math.sqrt(chance * (1 - chance) / deals)  # Luck fails 1 run in 150,000.
        if abs(share - chance) > margin:
            remark = ALL_OR_NOTHING if share in (0, 1) else ""
            wanted = f"between {chance - margin:.3f} and {chance + margin:.3f}"
            raise NotYet(
                "The estimate is further off than luck allows.",
                wanted,
                f"{share:.3f}",
                remark=remark,
            )
    for _ in range(4):
        attempt.expect(
            first,
            estimate(Category.PAIR, 101, 0),
            "The same seed should give the same result. Use only your generator, "
            "and never reorder `PACK`.",
        )
    if len({estimate(Category.PAIR, 101, seed) for seed in range(10)}) == 1:
        raise NotYet("Ten seeds gave one result. Are the hands really dealt, using the seed?")
    return "The estimates are as close as luck allows, and the seed makes them repeatable."


@exercise(
    "5",
    "confidence_interval",
    "`statistics.mean` and `statistics.stdev` give the two numbers that you start from.",
    "The standard error is the standard deviation divided by `math.sqrt(len(payouts))`.",
    "Go 1.96 standard errors down from the mean for the low end, and up for the high end.",
)
def confidence_interval(attempt: Attempt) -> str:
    chance = random.Random(1)
    samples = {"`[0, 2] * 200`": [0, 2] * 200}
    for size in (300, 2500):
        samples[f"{size} mixed payouts"] = chance.choices(
            [0, 1, 2, 3, 25], [40, 30, 15, 10, 1], k=size
        )
    for name, payouts in samples.items():
        attempt.trying(f"The interval for {name}")
        result = require_type(attempt.value(attempt.answer, payouts), (tuple, list), "(low, high)")
        mean, margin = (
            statistics.mean(payouts),
            1.96 * statistics.stdev(payouts) / len(payouts) ** 0.5,
        )
        expected = (mean - margin, mean + margin)
        # Wide enough for dividing by n or by n - 1, and for Student's t.
        if len(result) != 2 or any(
            not abs(a - b) <= margin / 100 for a, b in zip(result, expected)
        ):
            shown = [
                "({})".format(", ".join(f"{float(end):.4f}" for end in ends))
                for ends in (expected, result)
            ]
            raise NotYet("The interval is not right.", shown[0], shown[1])
    return "The intervals are right."


@exercise(
    "5",
    "balances",
    "Each round takes 1 token away and then adds the payout.",
    "Before each round, `break` if there are no tokens left to stake.",
)
def balances(attempt: Attempt) -> str:
    chance = random.Random(1)
    sittings = [([0], 5), ([1], 5), ([0, 3, 1], 5), ([0, 0, 9], 2), ([], 5), ([4], 0)]
    sittings += [(chance.choices([0, 0, 0, 1, 3], k=12), chance.randint(1, 5)) for _ in range(50)]
    for payouts, tokens in sittings:
        attempt.trying(f"`balances({payouts}, {tokens})`")
        expected = [tokens]
        for paid in payouts:
            if expected[-1] > 0:
                expected.append(expected[-1] - 1 + paid)
        actual = require_type(
            attempt.value(attempt.answer, payouts, tokens), (list, tuple), "a list"
        )
        attempt.expect(expected[1:], list(actual), "The balances are not right.")
    return "Stakes and payouts add up, and a player with no tokens stops."
