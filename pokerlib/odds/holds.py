"""Counting what can become of a hold, without trying its draws. See docs/method.md.

A hold is a number from 0 to 31, with bit i set if the i-th lowest card of the hand is kept.
"""

from functools import cache
from math import comb, lcm

import numpy as np

from pokerlib.hand import Category
from pokerlib.odds.arrays import Array, sort_columns
from pokerlib.odds.kinds import examples, kinds_of
from pokerlib.odds.lines import LINES, example_of_each_line, line_by_kind

KEEP_ALL = 31
PLACES = [[place for place in range(5) if hold >> place & 1] for hold in range(32)]
DRAWS = np.array([comb(47, 5 - len(kept)) for kept in PLACES], np.int64)

# Expected payouts are kept as whole numbers over this one denominator, so ties are exact.
SCALE = lcm(*DRAWS.tolist())


def legal_holds(max_discards: int) -> Array:
    """The holds in the order that settles ties: more cards first, and then higher cards."""
    legal = [hold for hold in range(32) if 5 - len(PLACES[hold]) <= max_discards]
    return np.array(sorted(legal, key=lambda hold: (len(PLACES[hold]), hold), reverse=True))


@cache
def completions() -> Array:
    """For each kind and line: how many hands on that line contain a given set of that kind."""
    table = np.eye(LINES, dtype=np.int64)[line_by_kind()]
    for size in range(4, -1, -1):
        sets = examples(size)
        totals = np.zeros((sets.shape[1], LINES), np.int64)
        for card in range(52):
            lacking = (sets != card).all(axis=0)
            grown = np.insert(sets[:, lacking], 0, card, axis=0)
            totals[lacking] += table[kinds_of(sort_columns(grown))]
        # Each hand was counted once for each of its cards that the set lacks.
        table = np.vstack([table, totals // (5 - size)])
    return table


@cache
def completions_by_category() -> Array:
    categories = [hand.evaluate() for hand in example_of_each_line()]
    return np.add.reduceat(completions(), [categories.index(each) for each in Category], axis=1)


def subset_kinds(hands: Array) -> Array:
    """A (32, n) array: the kind of the cards that each hold keeps of each hand."""
    if hands.shape[1] > 1:
        return np.array([kinds_of(hands[kept]) for kept in PLACES])
    # For one hand, the time goes in the calls, so all the holds of one size share a call.
    kinds = np.empty((32, 1), np.int16)
    for size in range(6):
        alike = [hold for hold in range(32) if len(PLACES[hold]) == size]
        places = np.array([PLACES[hold] for hold in alike], np.intp)
        kinds[alike, 0] = kinds_of(hands[places.T, 0])
    return kinds


def without_discards(totals: Array) -> Array:
    """Turn totals over "hands that contain the hold" into "... and no discard", in place.

    Card by card, each hold that discards the card gives up the hands that contain it.
    """
    totals = np.ascontiguousarray(totals)
    for place in range(5):
        # The holds come in runs without this card, each followed by the same run with it.
        for lacking, having in totals.reshape(-1, 2, totals.size // 32 * 2**place):
            lacking -= having
    return totals


def hold_values(subsets: Array, totals: Array) -> Array:
    """SCALE times the expected payout of each hold of each hand, given what each set pays."""
    values = without_discards(totals.take(subsets))
    values *= (SCALE // DRAWS)[:, np.newaxis]
    return values


def count_uses(uses: Array, subsets: Array, holds: Array, weights: Array) -> None:
    """Add to `uses` how often each set's hands count when each deal is played by its hold.

    without_discards() adds and subtracts the totals of a deal's subsets. Rather than do that for
    every deal and every line, note how often each set is added or subtracted.
    """
    signs = without_discards(np.eye(32, dtype=np.int64)) * (SCALE // DRAWS)[:, np.newaxis]
    chosen = holds.astype(np.intp)
    for subset in range(32):
        np.add.at(uses, subsets[subset], signs[:, subset].take(chosen) * weights)
