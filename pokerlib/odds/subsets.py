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
# How much a set's number rises when a higher card joins it, by the set's size and the card.
STEPS = CHOOSE + np.array([[comb(52, size)] for size in range(5)], np.int32)


def subset_numbers(hands: Array) -> Array:
    """A (32, n) array: the number of the set that each hold keeps of each hand."""
    numbers = np.zeros((32, hands.shape[1]), np.int32)
    for top, cards in enumerate(hands):
        # The holds whose top card this is are the holds of the cards below it, and one card more.
        sizes = [hold.bit_count() for hold in range(2**top)]
        numbers[2**top : 2 ** (top + 1)] = numbers[: 2**top] + STEPS[sizes].take(cards, axis=1)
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
