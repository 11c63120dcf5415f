"""Pay lines: the groups of hands that every pay table treats alike.

There are 22. A pair has a line for each rank, since Rules may pay some pairs and not others,
and each other category has one.
"""

from fractions import Fraction
from functools import cache

import numpy as np

from pokerlib.hand import Category, PokerHand
from pokerlib.odds.arrays import Array
from pokerlib.odds.kinds import example_hands
from pokerlib.rules import Rules, require_rules

LINES = 22
HIGHEST_PAY = 10**9  # Times holds.SCALE, this is still far inside a 64-bit integer.


@cache
def line_by_kind() -> Array:
    names = [
        hand.strength[:2] if hand.evaluate() == Category.PAIR else (hand.evaluate(),)
        for hand in example_hands()
    ]
    numbers = {name: number for number, name in enumerate(sorted(set(names)))}
    return np.array([numbers[name] for name in names], np.uint8)


@cache
def _example_of_each_line() -> list[PokerHand]:
    return list(dict(zip(line_by_kind().tolist(), example_hands())).values())


def pay_by_line(rules: Rules) -> Array:
    require_rules(rules)
    for category, pay in rules.pays.items():
        if pay > HIGHEST_PAY:
            raise ValueError(
                f"{category} pays too much to work with: the limit is {HIGHEST_PAY:,}."
            )
    return np.array([rules.payout(hand) for hand in _example_of_each_line()], np.int64)


def sum_by_category(by_line: Array) -> Array:
    """Merge the pairs' lines, along the last axis."""
    categories = [hand.evaluate() for hand in _example_of_each_line()]
    return np.add.reduceat(by_line, [categories.index(each) for each in Category], axis=-1)


def mean_and_variance(counts: Array, pays: Array) -> tuple[Fraction, Fraction]:
    """Of the payout, given how often each line comes up. Python's integers cannot overflow."""
    lines = list(zip(counts.tolist(), pays.tolist()))
    total = sum(count for count, _ in lines)
    mean = Fraction(sum(count * pay for count, pay in lines), total)
    return mean, Fraction(sum(count * pay**2 for count, pay in lines), total) - mean**2
