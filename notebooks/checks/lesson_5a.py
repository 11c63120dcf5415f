"""Lesson 5a: estimating a chance, a table and a chart of hands, and many rounds."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import accumulate
from numbers import Real
from typing import Any
from unittest.mock import patch

from classroom import Attempt, Example, Exercise, FallsShort, Known, NotYet, Quiz, as_words, cases
from classroom.checking.failures import GaveNone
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

from .shared.rounds import MORE_THAN_THE_SEED, on_rounds, payout_of, require_within_luck

# estimate_chance


@contextmanager
def seeds_used() -> Iterator[list[Any]]:
    seeds, plant, plant_shared = [], random.Random.seed, random.seed

    def note(seed: Any) -> Any:
        if seed is not None:
            seeds.append(seed)
        return seed

    with (
        patch.object(random.Random, "seed", lambda self, a=None, version=2: plant(self, note(a))),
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
        cause = "A generator is seeded again for every deal. The task asks for one, made once."
        raise NotYet("The deals should all come from one generator.", cause=cause)
    if not 0 <= share <= 1 or not math.isclose(share * deals, round(share * deals), abs_tol=1e-6):
        raise NotYet(
            "The result should be a count divided by `deals`, with no rounding.",
            f"a whole number / {deals}",
            repr(share),
            fallback=("It is more than 1, so it is not a share of the deals." if share > 1 else ""),
        )
    return share


@cache
def exact_chance(category: Category) -> float:
    return float(odds.exact_counts().iloc[category] / odds.exact_counts().sum())


@cases(
    [
        (Category.PAIR, 101),
        (Category.PAIR, 4001),
        (Category.TWO_PAIR, 2003),
        (Category.HIGH_CARD, 1009),
    ]
)
def is_as_close_as_luck_allows(attempt: Attempt, category: Category, deals: int) -> None:
    share, chance = estimate(attempt, category, deals, 1), exact_chance(category)
    require_within_luck(share, chance, deals, standard_errors=4.5)  # Luck fails 1 run in 150,000.


@cases()
def repeats_with_a_seed(attempt: Attempt) -> None:
    require_one_result(partial(estimate, attempt, Category.PAIR, 101, 0), MORE_THAN_THE_SEED)


@cases([23])
def adds_up_to_one(attempt: Attempt, deals: int) -> None:
    total = sum(estimate(attempt, category, deals, 2) for category in Category)
    if not math.isclose(total, 1):
        raise NotYet(
            f"With one seed and {deals} deals, the ten categories' shares should add up to 1.",
            "1",
            f"{total:.3g}",
            fallback=f"{total * deals:.0f} hands are counted, and not {deals}.",
        )


@cases()
def varies_with_the_seed(attempt: Attempt) -> None:
    if len({estimate(attempt, Category.PAIR, 101, seed) for seed in range(10)}) == 1:
        raise NotYet("Ten seeds gave one result.", fallback="`seed` makes no difference.")


estimate_chance = Exercise(
    "estimate_chance",
    [is_as_close_as_luck_allows, repeats_with_a_seed, adds_up_to_one, varies_with_the_seed],
    points=2,
    success="The estimates are as close as luck allows, and the seed makes them repeatable.",
    hints=[
        "Follow `chance_of_total`: one generator, a count, a loop, and a division.",
        "`generator.sample(PACK, 5)` deals five different cards.",
        "Make the generator once, before the loop. Inside it, every deal would be the same.",
    ],
    off_limits=[odds.simulate_deals, odds.exact_counts],
    seconds=6,
    steps=500_000,
    step_cost=20,
)

# frequency_table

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
WRONG_COUNTS: list[Known] = [
    (
        "every count is 0. Are the things that you count the same as those that you look up?",
        lambda counts: [0] * 10,
    )
]
WRONG_SHARES: list[Known] = [
    (
        "the shares are percentages. A share runs from 0 to 1.",
        lambda counts: [100 * count / sum(counts) for count in counts],
    ),
    ("the shares are the same as the counts.", lambda counts: counts),
    (
        "each count is divided by 10, which is the number of rows and not of hands.",
        lambda counts: [count / 10 for count in counts],
    ),
    (
        "the shares are rounded too far. A rare hand's would become 0.",
        lambda counts: [round(count / sum(counts), 2) for count in counts],
    ),
]


def hands_for(attempt: Attempt, tally: list[int]) -> list[PokerHand]:
    hands = [PokerHand(text) for text, count in zip(ONE_OF_EACH, tally) for _ in range(count)]
    random.Random(1).shuffle(hands)
    counts = [f"{category} {count}" for category, count in zip(Category, tally) if count]
    attempt.trying(f"A list of {len(hands)} hands: {', '.join(counts)}.")
    return hands


def counts_of(hands: Sequence[PokerHand]) -> dict[Category, int]:
    seen = Counter(hand.evaluate() for hand in hands)
    return {category: seen[category] for category in Category}


def shares_of(hands: Sequence[PokerHand]) -> dict[Category, float]:
    return {category: count / len(hands) for category, count in counts_of(hands).items()}


@cases(TALLIES)
def has_a_row_for_each_category(attempt: Attempt, tally: list[int]) -> None:
    import pandas as pd

    table = charts.call_afresh(attempt, hands := hands_for(attempt, tally))
    if table is None:
        raise GaveNone("Your function returned None.", fallback="It should `return` the table.")
    rows = row_categories(require_type(table, pd.DataFrame, "a DataFrame"))
    if sorted(rows) != list(Category):
        raise _wrong_rows(rows, counts_of(hands))
    counts, shares = ([each[row] for row in rows] for each in (counts_of(hands), shares_of(hands)))
    for name, right, known in [("count", counts, WRONG_COUNTS), ("share", shares, WRONG_SHARES)]:
        found = column(table, name)
        for category, value, wanted in zip(rows, found, right):
            if not is_near(value, wanted):
                message = f"The {name} for {category} is not right."
                cause = resemblance(found, known, counts)
                raise NotYet(message, rounded(wanted), rounded(value), cause=cause)


def row_categories(table: Any) -> list[Category]:
    """What each row is about, from the table's index or else its `category` column."""
    is_index = table.index.name == "category" or any(map(category_named, table.index))
    has_column = "category" in [str(heading).strip().lower() for heading in table.columns]
    labels = table.index.tolist() if is_index and not has_column else column(table, "category")
    found = []
    for label in labels:
        if (category := category_named(label)) is None:
            raise NotYet(
                "A row is not named after a category.",
                "a name, such as 'Two Pair'",
                as_words(label),
                fallback=(
                    "pandas stores a `Category` as its number. `str` gives its name."
                    if type(label) is int
                    else ""
                ),
            )
        found.append(category)
    return found


def category_named(label: object) -> Category | None:
    """The one that a label names, such as "Two Pair", "TWO_PAIR" or "two pair (48)"."""
    words = re.sub(r"[^a-z0-9]", "", str(label).lower())
    words = words.replace("3ofa", "threeofa").replace("4ofa", "fourofa").replace("2pair", "twopair")
    named = [each for each in Category if each.name.lower().replace("_", "") in words]
    return max(named, key=lambda each: len(each.name), default=None)


def column(table: Any, name: str) -> list[Any]:
    for place, heading in enumerate(table.columns):
        if str(heading).strip().lower() == name:
            return list(table.iloc[:, place].tolist())
    raise NotYet(
        f"The table has no column called `{name}`.",
        "the columns 'category', 'count' and 'share'",
        as_words(table.columns.tolist()),
    )


def _wrong_rows(rows: list[Category], counts: Mapping[Category, int]) -> NotYet:
    odd = next(category for category in Category if rows.count(category) != 1)
    only_seen = sorted(rows) == [category for category in Category if counts[category]]
    return NotYet(
        f"The table has {counted(rows.count(odd), 'row')} for {odd}.",
        "10 rows, one for each category",
        counted(len(rows), "row"),
        cause=(
            "Only the categories that came up have a row. The others need one too, with a count "
            "of 0."
            if only_seen
            else ""
        ),
    )


def right_table(hands: Sequence[PokerHand]) -> Any:
    import pandas as pd

    rows = zip(map(str, Category), counts_of(hands).values(), shares_of(hands).values())
    return pd.DataFrame(list(rows), columns=["category", "count", "share"])


def a_few_hands(chance: random.Random) -> Example:
    some = chance.choices(ONE_OF_EACH[:4], k=4)
    table = f"frequency_table([{', '.join(f'PokerHand({text!r})' for text in some)}])"
    return Example(f'{table}["share"].max().item()')


frequency_table = Exercise(
    "frequency_table",
    [has_a_row_for_each_category],
    points=2,
    success="Every category has its row, with the right count and share.",
    hints=[
        "Follow the dice table: a `Counter`, two lists of equal length, and then one more column.",
        "Count `hand.evaluate()` for each hand. Then loop over `Category`, and not over the "
        "Counter, so that a category which never came up still gets its row.",
        "The names are `[str(category) for category in Category]`. For the shares, divide the "
        '"count" column by `len(hands)`.',
    ],
    right=right_table,
    quiz=Quiz(
        a_few_hands,
        [
            (
                "Leave out the row of any category that never came up.",
                "Rows with a count of 0 are left out of every column.",
            ),
            (
                "Add a column 'one in': the number of hands over the count, or 0 for no count.",
                "It never divides by 0.",
            ),
        ],
    ),
    around=charts.out_of_sight,
    seconds=6,
    step_cost=20,
)

# frequency_chart

chart_exercise = partial(
    Exercise, points=2, around=charts.out_of_sight, seconds=10, steps=1000, step_cost=20
)


@cases(TALLIES)
def has_a_bar_for_each_category(attempt: Attempt, tally: list[int]) -> None:
    hands = hands_for(attempt, tally)
    drawn = [axes for axes in charts.drawn(attempt, hands) if charts.bars(axes)]
    if not drawn:
        raise NotYet("The chart that your code starts has no bars on it.")
    faults = [_wrong_bars(charts.bars(axes), hands) for axes in drawn]
    axes = charts.require_one_right(drawn, faults)
    by_names, by_lengths = charts.bar_labels(axes)
    if re.search("share|percent|%", by_names, re.I) and re.search("categor", by_lengths, re.I):
        attempt.remark = f"The axis labels are swapped: {by_names!r} is beside the categories."


def _wrong_bars(bars: list[charts.Bar], hands: list[PokerHand]) -> NotYet | None:
    """Other bars may stand beside the right ones, and a bar of no length may be left out."""
    named = [(category_named(bar.name), bar.length) for bar in bars]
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
        if all(lengths[each][1:] for each in Category) and not wrong(len(hands)):
            cause = "The counts are drawn as well, and they make the shares too small to see."
            return NotYet("Each category has more than one bar.", cause=cause)
        return None
    first = min(wrong(1), wrong(100), key=len)[0]
    if not lengths[first]:
        return NotYet(f"No bar is labelled {first}.")
    return NotYet(
        f"The bar for {first} is not the right length.",
        rounded(shares[first]),
        rounded(lengths[first][0]),
        cause=(
            "On this case the bars show the counts, and not the shares."
            if not wrong(len(hands))
            else ""
        ),
    )


frequency_chart = chart_exercise(
    "frequency_chart",
    [has_a_bar_for_each_category],
    success="Each bar shows its category's share, and the chart has a title and both labels.",
    hints=[
        "Start with `table = frequency_table(hands)`. Then follow the dice chart, line by line.",
        '`axes.barh` takes the names and then the lengths: the "category" and "share" columns.',
        "Finish with `set_title`, `set_xlabel` and `set_ylabel`, and then return the figure.",
    ],
)


# play_rounds


def right_payouts(strategy: Strategy, seeds: Sequence[int]) -> list[int]:
    return [payout_of(strategy, Deck(seed)) for seed in seeds]


RUNS = [
    (keep_matches, range(8)),
    (never_discard, range(8)),
    (keep_matches, [70, 12, 31, 12, 95, 44]),
    (keep_matches, range(100, 300)),
]
WRONG_PAYOUTS: list[Known] = [
    (
        "those are the payouts of the hands as dealt, before any draw.",
        lambda _, seeds: right_payouts(never_discard, seeds),
    ),
    (
        "those are the payouts of `keep_matches`, and not of the strategy given.",
        lambda _, seeds: right_payouts(keep_matches, seeds),
    ),
    (
        "those are the payouts for the seeds 0, 1, 2 and so on, not the seeds given.",
        lambda strategy, seeds: right_payouts(strategy, range(len(seeds))),
    ),
    (
        "those are profits. A payout does not have the stake taken off.",
        lambda *run: [paid - 1 for paid in right_payouts(*run)],
    ),
    (
        "those are running totals, and not each round's own payout.",
        lambda *run: [*accumulate(right_payouts(*run))],
    ),
]
play_rounds = Exercise(
    "play_rounds",
    [on_rounds("play_rounds", RUNS, right_payouts, WRONG_PAYOUTS)],
    points=2,
    success="Each seed gives its own round, played by the strategy that was given.",
    hints=[
        "Put the lines that play one round inside a loop over `seeds`.",
        "Each round needs a new `VideoPoker`, with a new `Deck` made from that round's seed.",
        "Draw with `strategy(game.hand)`, and only then add `game.payout` to your list.",
    ],
    right=right_payouts,
    off_limits=[odds.simulate_play],
    step_cost=20,
)


# running_mean_chart


def means_of(payouts: list[int]) -> list[float]:
    return [total / rounds for rounds, total in enumerate(accumulate(payouts), 1)]


WRONG_LINES: list[Known] = [
    ("the line shows each round's own payout, and not the mean so far.", lambda payouts: payouts),
    ("the line shows the total so far, and not the mean.", lambda payouts: [*accumulate(payouts)]),
    (
        "each total is divided by the number of all the rounds, and not of those so far.",
        lambda payouts: [total / len(payouts) for total in accumulate(payouts)],
    ),
    (
        "each payout is divided by the rounds so far. It is their total that should be.",
        lambda payouts: [paid / rounds for rounds, paid in enumerate(payouts, 1)],
    ),
    (
        "each point is halfway between the last point and the new payout.",
        lambda payouts: [*accumulate(payouts, lambda mean, paid: (mean + paid) / 2)],
    ),
    (
        "the line shows the mean profit. A payout does not have the stake taken off.",
        lambda payouts: [mean - 1 for mean in means_of(payouts)],
    ),
]


@cases([[2, 0, 4, 0], [0, 1, 25, 0, 0, 3, 1], [1, 0, 0, 2, 0, 1, 9] * 4])
def follows_the_mean(attempt: Attempt, payouts: list[int]) -> None:
    attempt.trying(f"`running_mean_chart({payouts})`")
    drawn = [axes for axes in charts.drawn(attempt, payouts) if charts.lines(axes)]
    if not drawn:
        raise NotYet("The chart that your code starts has no line made by `plot`.")
    faults = [_wrong_line(charts.lines(axes), payouts) for axes in drawn]
    if any(
        x[:1] == [0] for x, y in charts.lines(charts.require_one_right(drawn, faults)) if len(y) > 2
    ):
        attempt.remark = "Your line starts at x = 0, though the first mean comes after 1 round."


def _wrong_line(lines: list[tuple[list[float], list[float]]], payouts: list[int]) -> NotYet | None:
    """Any other lines are the student's own business."""
    rounds, means = list(range(1, len(payouts) + 1)), means_of(payouts)
    is_means = partial(all_near, right=means, within=BY_EYE)
    for x, y in lines:
        from_0 = all_near(x, [0, *rounds]) and is_means(y[1:])
        if from_0 or (is_means(y) and any(all_near(x, it) for it in (rounds, [0, *rounds[:-1]]))):
            return None
    if len(lines) >= len(payouts) and all(len(y) == 1 for _, y in lines):
        cause = "Each call of `plot` makes a line of its own. Give one call all of the points."
        return NotYet(f"The chart has {len(lines)} lines, each of just one point.", cause=cause)
    x, y = max(lines, key=lambda it: (is_means(it[1]), len(it[1]), len(set(it[1]))))
    if is_means(y):
        return NotYet("The means are right, but the x values are not.", _listed(rounds), _listed(x))
    cause = resemblance(y, WRONG_LINES, payouts)
    if not cause and all_near(x, means) and all_near(y, rounds):
        cause = (
            "On this case the rounds go up the chart and the means go across. `plot` takes x first."
        )
    return NotYet("No line has the right y values.", _listed(means), _listed(y), cause=cause)


def _listed(values: Sequence[float]) -> str:
    return f"[{', '.join(map(rounded, values))}]"


def a_few_payouts(chance: random.Random) -> Example:
    """Each mean is a whole number or a half."""
    payouts = [0, 0, 1]
    while len(set(payouts)) < 3 or any(2 * mean % 1 for mean in means_of(payouts)):
        payouts = chance.choices([0, 0, 1, 2, 3, 4, 6, 9], k=4)
    return Example(f"running_mean_chart({payouts})", is_unique=False)


running_mean_chart = chart_exercise(
    "running_mean_chart",
    [follows_the_mean],
    success="The line follows the mean so far, and the chart has a title and both labels.",
    quiz=Quiz(
        a_few_payouts,
        [
            (
                "Draw the mean profit so far. A round's profit is its payout minus 1.",
                "1 is taken from each payout, or from each mean.",
            ),
            (
                "Each point is now the mean of two payouts: its own round's and the last one's. "
                "The first point stays.",
                "Each point uses two payouts, and the first uses one.",
            ),
        ],
        before_a_call=charts.forget_figures,
    ),
    hints=[
        "First make a list of the means. Keep a total, and after each round divide it by the "
        "number of rounds so far.",
        "`enumerate(payouts, 1)` gives each payout with the number of rounds so far.",
        "The x values are `range(1, len(payouts) + 1)`. Give those and the means to `axes.plot`.",
    ],
)
