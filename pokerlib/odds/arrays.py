"""Many hands as one array.

Inside this package, n sets of k cards are a (k, n) array of Card.index bytes: one column for
each set, sorted from the top row down. A step on "the third card of every hand" then runs over
one unbroken row of bytes, which is the work that a processor does fastest.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm.auto import tqdm

from pokerlib.cards import PACK, Card

Array = NDArray[Any]

# A widget sets this, to have a progress bar drawn inside itself.
NEW_BAR: ContextVar[Callable[..., Any]] = ContextVar("NEW_BAR")

HANDS = comb(52, 5)
BATCH = 32_768  # Hands handled at a time: few enough to stay in the processor's cache.
CHOOSE = np.array([[comb(card, size) for card in range(52)] for size in range(1, 6)], np.int32)


class PlainNumbers(np.ndarray[Any, Any]):
    """An array that gives Python's own numbers to a loop.

    Given NumPy's integers, statistics.mean rounds its answer down and statistics.stdev fails.
    """

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist()) if self.ndim == 1 else super().__iter__()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """A sum or a mean is one number, where a subclass would get an array of no dimensions."""
        return array[()] if array.ndim == 0 else array.view(PlainNumbers)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def from_cards(sets: Iterable[Iterable[Card]]) -> Array:
    """The array for some sorted sets of cards, all of one size."""
    return np.array([[card.index for card in cards] for cards in sets], np.uint8).T


def to_cards(column: Array) -> list[Card]:
    return [PACK[index] for index in column]


def sort_columns(cards: Array) -> Array:
    """Sort each column, in place. A fixed series of swaps can be done on all columns at once."""
    for upper, lower in combinations(cards, 2):
        smaller = np.minimum(upper, lower)
        np.maximum(upper, lower, out=lower)
        upper[:] = smaller
    return cards


@cache
def every_set(size: int) -> Array:
    """All sets of this many cards, ordered by top card, then by the next card, and so on."""
    if size == 0:
        return np.empty((0, 1), np.uint8)
    # The sets that lie wholly below a card come first among those of their size.
    below = [comb(top, size - 1) for top in range(52)]
    lower = np.hstack([every_set(size - 1)[:, :count] for count in below])
    return np.vstack([lower, np.repeat(np.arange(52, dtype=np.uint8), below)])


def every_hand() -> Array:
    return every_set(5)


def hand_numbers(hands: Array) -> Array:
    """Each hand's place in every_hand(), found by counting the hands that come before it."""
    numbers: Array = np.add.reduce([CHOOSE[place].take(hands[place]) for place in range(5)])
    return numbers


def batches(total: int) -> Iterator[slice]:
    for start in range(0, total, BATCH):
        yield slice(start, min(start + BATCH, total))


def progress_bar(total: int, unit: str, label: str | None = None) -> "tqdm[Any]":
    """One that shows once the work has taken two seconds."""
    off = bool(os.environ.get("TQDM_DISABLE"))  # tqdm's own switch, which its widget overlooks
    new_bar: Callable[..., tqdm[Any]] = NEW_BAR.get(tqdm)
    return new_bar(
        desc=label,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        miniters=1,  # Or a quick start would leave it frozen over a slow stretch.
        delay=2,
        leave=False,
        disable=off,
    )


def batches_with_progress(total: int, unit: str) -> Iterator[slice]:
    if total <= BATCH:  # A bar would never move, and in a notebook each one is slow to make.
        yield slice(0, total)
        return
    with progress_bar(total, unit) as bar:
        for batch in batches(total):
            yield batch
            bar.update(batch.stop - batch.start)
