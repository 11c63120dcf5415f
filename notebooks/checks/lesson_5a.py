"""Lesson 5a: estimating a chance, a table and a chart of hands, and many rounds."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import accumulate
from numbers import Real
from typing import Any
from unittest.mock import patch

from classroom.checking.attempt import Attempt, FallsShort, NotYet
from classroom.checking.exercise import exercise
from classroom.checking.values import as_words
from classroom.reading import charts
from classroom.reading.approx import BY_EYE, all_near, is_near, resemblance, rounded
from classroom.reading.repeatable import require_one_result
from classroom.reading.returned import require_type
from pokerlib import odds
from pokerlib.console import counted
from pokerlib.deck import Deck
from pokerlib.hand import Category, PokerHand
from pokerlib.odds import keep_matches, never_discard
from pokerlib.odds.strategies import Strategy

from .shared import frames
from .shared.rounds import played, require_rounds

ONE_OF_EACH = [
    "2H 5S 9C JD AS",
    "2D 8H 8S 10C KH",
    "4H 4S JD JC AH",
    "3S 9D 9H 9C KS",
    "4D 5S 6H 7C 8D",
    "2C 6C 9C JC KC",
    "5D 5C QD QH QS",
    "7D 7H 7S 7C KD",
    "5H 6H 7H 8H 9H",
    "10S JS QS KS AS",
]
TALLIES = [[1, 3], [2, 4, 0, 1], [9, 12, 7, 5, 3, 8, 6, 2, 4, 1]]  # from high card up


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
        require_one_result(partial(estimate, attempt, Category.PAIR, 101, seed))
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


def tallied_hands(attempt: Attempt) -> Iterator[list[PokerHand]]:
    """Announce each list of hands in turn."""
    for tally in attempt.each(TALLIES):
        hands = [PokerHand(text) for text, count in zip(ONE_OF_EACH, tally) for _ in range(count)]
        random.Random(1).shuffle(hands)
        counts = [f"{category} {count}" for category, count in zip(Category, tally) if count]
        attempt.trying(f"A list of {len(hands)} hands: {', '.join(counts)}.")
        yield hands


def counts_of(hands: Sequence[PokerHand]) -> dict[Category, int]:
    seen = Counter(hand.evaluate() for hand in hands)
    return {category: seen[category] for category in Category}


def shares_of(hands: Sequence[PokerHand]) -> dict[Category, float]:
    return {category: count / len(hands) for category, count in counts_of(hands).items()}


def right_table(hands: Sequence[PokerHand]) -> Any:
    import pandas as pd

    rows = zip(map(str, Category), counts_of(hands).values(), shares_of(hands).values())
    return pd.DataFrame(list(rows), columns=["category", "count", "share"])


@exercise(
    "frequency_table",
    "Follow the dice table: a `Counter`, two lists of equal length, and then one more column.",
    "Count `hand.evaluate()` for each hand. Then loop over `Category`, and not over the Counter, "
    "so that a category which never came up still gets its row.",
    'The names are `[str(category) for category in Category]`. For the shares, divide the "count" '
    "column by `len(hands)`.",
    right=right_table,
    around=charts.out_of_sight,
    seconds=6,
    step_cost=20,
)
def frequency_table(attempt: Attempt) -> str:
    import pandas as pd

    for hands in tallied_hands(attempt):
        table = charts.call_afresh(attempt, hands)
        if table is None:
            raise NotYet("Your function returned None.", fallback="It should `return` the table.")
        rows = frames.row_categories(require_type(table, pd.DataFrame, "a DataFrame"))
        counts, shares = (
            [each[row] for row in rows] for each in (counts_of(hands), shares_of(hands))
        )
        if sorted(rows) != list(Category):
            raise _wrong_rows(rows, counts_of(hands))
        rivals = {
            "the shares are percentages. A share runs from 0 to 1.": [100 * s for s in shares],
            "the shares are the same as the counts.": counts,
            "each count is divided by 10, which is the number of rows and not of hands.": [
                count / 10 for count in counts
            ],
            "the shares are rounded too far. A rare hand's would become 0.": [
                round(share, 2) for share in shares
            ],
        }
        _require_column(table, "count", rows, counts, {"every count is 0.": [0] * 10})
        _require_column(table, "share", rows, shares, rivals)
    return "Every category has its row, with the right count and share."


def _wrong_rows(rows: list[Category], counts: Mapping[Category, int]) -> NotYet:
    odd = next(category for category in Category if rows.count(category) != 1)
    only_seen = sorted(rows) == [category for category in Category if counts[category]]
    return NotYet(
        f"The table has {counted(rows.count(odd), 'row')} for {odd}.",
        "10 rows, one for each category",
        counted(len(rows), "row"),
        cause="Only the categories that came up have a row. The others need one too, with a count "
        "of 0." * only_seen,
    )


def _require_column(
    table: Any,
    name: str,
    rows: list[Category],
    right: Sequence[float],
    rivals: Mapping[str, Sequence[float]],
) -> None:
    found = frames.column(table, name)
    for category, value, wanted in zip(rows, found, right):
        if not is_near(value, wanted):
            message = f"The {name} for {category} is not right."
            raise NotYet(message, rounded(wanted), rounded(value), cause=resemblance(found, rivals))


@exercise(
    "frequency_chart",
    "Start with `table = frequency_table(hands)`. Then follow the dice chart, line by line.",
    '`axes.barh` takes the names and then the lengths: the "category" and "share" columns.',
    "Finish with `set_title`, `set_xlabel` and `set_ylabel`, and then return the figure.",
    around=charts.out_of_sight,
    seconds=10,
    steps=1000,
    step_cost=20,
)
def frequency_chart(attempt: Attempt) -> str:
    for hands in tallied_hands(attempt):
        drawn = [axes for axes in charts.drawn(attempt, hands) if charts.bars(axes)]
        if not drawn:
            raise NotYet("The chart that your code starts has no bars on it.")
        faults = [_wrong_bars(charts.bars(axes), hands) for axes in drawn]
        charts.require_one_right(drawn, faults)
    return "Each bar shows its category's share, and the chart has a title and both labels."


def _wrong_bars(bars: list[charts.Bar], hands: list[PokerHand]) -> NotYet | None:
    """Other bars may stand beside the right ones, and a bar of no length may be left out."""
    named = [(frames.category_named(bar.name), bar.length) for bar in bars]
    if all(category is None for category, _ in named):
        names = as_words([bar.name for bar in bars])
        message = "The bars are not labelled with the names of the categories."
        if bars[0].has_lost_its_name:
            cause = "The log scale is on the axis with the names. It belongs on the other one."
            return FallsShort(message, cause=cause)
        return NotYet(message, "names, such as 'Two Pair'", names)
    lengths = {each: [length for it, length in named if it == each] for each in Category}
    shares = shares_of(hands)

    def wrong(whole: int) -> list[Category]:
        return [
            category
            for category, share in shares.items()
            if not any(is_near(it / whole, share, BY_EYE) for it in lengths[category] or [0])
        ]

    if not wrong(1) or not wrong(100):  # A percentage is a share too.
        return None
    first = min(wrong(1), wrong(100), key=len)[0]
    if not lengths[first]:
        return NotYet(f"No bar is labelled {first}.")
    return NotYet(
        f"The bar for {first} is not the right length.",
        rounded(shares[first]),
        rounded(lengths[first][0]),
        cause="On this case the bars show the counts, and not the shares."
        * (not wrong(len(hands))),
    )


def right_payouts(strategy: Strategy, seeds: Sequence[int]) -> list[int]:
    return [played(strategy, Deck(seed)) for seed in seeds]


@exercise(
    "play_rounds",
    "Put the lines that play one round inside a loop over `seeds`.",
    "Each round needs a new `VideoPoker`, with a new `Deck` made from that round's seed.",
    "Draw with `strategy(game.hand)`, and only then add `game.payout` to your list.",
    right=right_payouts,
    off_limits=[odds.simulate_play],
    step_cost=20,
)
def play_rounds(attempt: Attempt) -> str:
    runs: list[tuple[Strategy, Sequence[int]]] = [
        (keep_matches, range(8)),
        (never_discard, range(8)),
        (keep_matches, [70, 12, 31, 12, 95, 44]),
        (keep_matches, range(100, 300)),
    ]
    for strategy, seeds in attempt.each(runs):
        right = right_payouts(strategy, seeds)
        require_rounds(attempt, [strategy], seeds, right, partial(_rival_payouts, strategy, seeds))
    return "Each seed gives its own round, played by the strategy that was given."


def _rival_payouts(strategy: Strategy, seeds: Sequence[int]) -> dict[str, list[int]]:
    right, undrawn, matched = (
        right_payouts(each, seeds) for each in (strategy, never_discard, keep_matches)
    )
    counted_off = right_payouts(strategy, range(len(seeds)))
    return {
        "those are the payouts of the hands as dealt, before any draw.": undrawn,
        "those are the payouts of `keep_matches`, and not of the strategy given.": matched,
        "those are the payouts for the seeds 0, 1, 2 and so on, not the seeds given.": counted_off,
        "those are profits. A payout does not have the stake taken off.": [it - 1 for it in right],
        "those are running totals, and not each round's own payout.": [*accumulate(right)],
    }


@exercise(
    "running_mean_chart",
    "First make a list of the means. Keep a total, and after each round divide it by the number "
    "of rounds so far.",
    "`enumerate(payouts, 1)` gives each payout with the number of rounds so far.",
    "The x values are `range(1, len(payouts) + 1)`. Give those and the means to `axes.plot`.",
    around=charts.out_of_sight,
    seconds=10,
    steps=1000,
    step_cost=20,
)
def running_mean_chart(attempt: Attempt) -> str:
    sittings = [[2, 0, 4, 0], [0, 1, 25, 0, 0, 3, 1], [1, 0, 0, 2, 0, 1, 9] * 4]
    for payouts in attempt.each(sittings):
        attempt.trying(f"`running_mean_chart({payouts})`")
        drawn = [axes for axes in charts.drawn(attempt, payouts) if charts.lines(axes)]
        if not drawn:
            raise NotYet("The chart that your code starts has no line made by `plot`.")
        charts.require_one_right(drawn, [_wrong_line(charts.lines(a), payouts) for a in drawn])
    return "The line follows the mean so far, and the chart has a title and both labels."


def _wrong_line(lines: list[tuple[list[float], list[float]]], payouts: list[int]) -> NotYet | None:
    """Any other lines are the student's own business."""
    rounds, totals = list(range(1, len(payouts) + 1)), list(accumulate(payouts))
    means = [total / played for total, played in zip(totals, rounds)]
    is_means = partial(all_near, right=means, within=BY_EYE)
    if any(all_near(x, rounds) and is_means(y) for x, y in lines):
        return None
    if len(lines) >= len(payouts) and all(len(y) == 1 for _, y in lines):
        cause = "Each call of `plot` makes a line of its own. Give one call all of the points."
        return NotYet(f"The chart has {len(lines)} lines, each of just one point.", cause=cause)
    x, y = max(lines, key=lambda it: (is_means(it[1]), len(it[1]), len(set(it[1]))))
    if is_means(y):
        cause = "The line starts at 0, but the first mean comes after 1 round."
        message = "The means are right, but the x values are not."
        return NotYet(
            message, _listed(rounds), _listed(x), cause=cause * (x == [it - 1 for it in rounds])
        )
    rivals: dict[str, Sequence[float]] = {
        "the line shows each round's own payout, and not the mean so far.": payouts,
        "the line shows the total so far, and not the mean.": totals,
        "each total is divided by the number of all the rounds, and not of those so far.": [
            total / len(payouts) for total in totals
        ],
        "each payout is divided by the rounds so far. It is their total that should be.": [
            paid / played for paid, played in zip(payouts, rounds)
        ],
        "the line shows the mean profit. A payout does not have the stake taken off.": [
            mean - 1 for mean in means
        ],
        "the rounds go up the chart and the means go across. `plot` takes x first.": (
            rounds if all_near(x, means) else []
        ),
    }
    message = "No line has the right y values."
    return NotYet(message, _listed(means), _listed(y), cause=resemblance(y, rivals) if y else "")


def _listed(values: Sequence[float]) -> str:
    return f"[{', '.join(map(rounded, values))}]"
