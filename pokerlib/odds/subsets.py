"""Totals over the hands that contain a set of cards, for pays that may differ hand by hand.

Every set of up to five cards has a number: the empty set is first, then the single cards, and
so on, each size in the order of every_set().
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import comb, perm

import numpy as np

from pokerlib.odds.arrays import CHOOSE, Array, every_set

STARTS = [0, *accumulate(comb(52, size) for size in range(6))]


def subset_numbers(hands: Array) -> Array:
    """A (32, n) array: the number of the set that each hold keeps of each hand."""
    numbers = np.zeros((32, hands.shape[1]), np.int32)
    for hold in range(1, 32):
        top, size = hold.bit_length() - 1, hold.bit_count()
        steps = CHOOSE[size - 1] + comb(52, size - 1)
        np.add(numbers[hold - (1 << top)], steps.take(hands[top]), out=numbers[hold])
    return numbers


def totals_containing(by_hand: Array) -> Array:
    """For each set, the sum of these values over the hands that contain it."""
    totals = np.zeros(STARTS[6], np.int64)
    sizes = np.split(totals, STARTS[1:6])
    sizes[5][:] = by_hand
    for size in range(5, 0, -1):
        for sets, smaller in _one_card_less(size):
            np.add.at(sizes[size - 1], smaller, sizes[size][sets])
        # Each hand was counted once for each of its cards that the smaller set lacks.
        sizes[size - 1] //= 6 - size
    return totals


def totals_within(by_set: Array) -> Array:
    """For each hand, the sum of these values over the sets that lie within it."""
    sizes = np.split(by_set, STARTS[1:6])
    totals: Array = sizes[0]
    for size in range(1, 6):
        # A set grows into a hand in (5 - size)! orders. The factor makes that 120 for them all.
        below, totals = totals, sizes[size] * perm(5, size)
        for sets, smaller in _one_card_less(size):
            totals[sets] += below.take(smaller)
    totals //= 120
    return totals


def _one_card_less(size: int) -> Iterator[tuple[slice, Array]]:
    """Runs of sets, each with the places of the sets that are left when one card is taken out."""
    for top in range(size - 1, 52):
        # Under their top card, these sets hold the first `count` sets of the size below.
        count = comb(top, size - 1)
        sets = slice(comb(top, size), comb(top + 1, size))
        yield sets, np.arange(count)
        for places in _places_without_each_card(size - 1):
            yield sets, places[:count] + count


@cache
def _places_without_each_card(size: int) -> list[Array]:
    sets = every_set(size)
    rows = np.arange(size - 1)[:, np.newaxis]
    return [CHOOSE[rows, np.delete(sets, gone, 0)].sum(0, dtype=np.intp) for gone in range(size)]
