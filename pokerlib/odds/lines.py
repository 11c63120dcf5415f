"""Pay lines: the groups of hands that every plain pay table treats alike.

There are 22. A pair has a line for each rank, since Rules may pay some pairs and not others,
and each other category has one.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from pokerlib.hand import Category, PokerHand
from pokerlib.odds.arrays import Array
from pokerlib.odds.kinds import example_hands

LINES = 22
HIGHEST_PAY = 10**9  # Times holds.SCALE, this is still far inside a 64-bit integer.


class Line(NamedTuple):
    """Hands of one category that a machine names alike and pays alike."""

    name: str
    pay: int
    category: int


@cache
def line_by_kind() -> Array:
    names = [
        hand.strength[:2] if hand.evaluate() == Category.PAIR else (hand.evaluate(),)
        for hand in example_hands()
    ]
    numbers = {name: number for number, name in enumerate(sorted(set(names)))}
    return np.array([numbers[name] for name in names], np.uint8)


@cache
def example_of_each_line() -> list[PokerHand]:
    return list(dict(zip(line_by_kind().tolist(), example_hands())).values())


def sum_by_category(by_line: Array, categories: Array) -> Array:
    sums = np.zeros(len(Category), by_line.dtype)
    np.add.at(sums, categories, by_line)
    return sums


def mean_and_variance(counts: Array, pays: Array) -> tuple[Fraction, Fraction]:
    """Of the payout, given how often each line comes up. Python's integers cannot overflow."""
    lines = list(zip(counts.tolist(), pays.tolist()))
    total = sum(count for count, _ in lines)
    mean = Fraction(sum(count * pay for count, pay in lines), total)
    return mean, Fraction(sum(count * pay**2 for count, pay in lines), total) - mean**2
