"""Evaluating a whole array of hands at once."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from pokerlib.hand import Category
from pokerlib.odds.arrays import Array, batches, sort_columns, to_cards
from pokerlib.odds.kinds import categories_of, category_by_hand_number, kinds_of

if TYPE_CHECKING:
    import pandas as pd


def strengths(hands: ArrayLike) -> Array:
    """A number from 0 to 7,461 for each row of five Card.index values. Higher wins.

    >>> strengths([[0, 4, 8, 12, 21], [32, 36, 40, 44, 48]]).tolist()
    [0, 7461]
    """
    return _look_up(hands, kinds_of)


def categories(hands: ArrayLike) -> Array:
    """The number of the Category of each row of five Card.index values."""
    return _look_up(hands, categories_of)


def exact_counts() -> "pd.Series[int]":
    """How many of the 2,598,960 hands are in each category.

    >>> int(exact_counts()[Category.ROYAL_FLUSH])
    4
    """
    return by_category(np.bincount(category_by_hand_number()).astype(np.int64), "hands")


def by_category(values: Array, name: str) -> "pd.Series":
    import pandas as pd

    index = pd.Index(list(Category), dtype=object, name="category")
    return pd.Series(values, index=index, name=name)


def _look_up(hands: ArrayLike, evaluate: Callable[[Array], Array]) -> Array:
    rows = _as_rows(hands)
    result = np.empty(len(rows), np.int16)
    for batch in batches(len(rows)):
        result[batch] = evaluate(_checked_columns(rows[batch], batch.start))
    return result


def _as_rows(hands: ArrayLike) -> Array:
    wanted = "Expected one row of five Card.index numbers for each hand"
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise ValueError(f"{wanted}, but the rows have different lengths.") from None
    if rows.ndim != 2 or rows.shape[1] != 5:
        raise ValueError(f"{wanted}: the shape (n, 5), not {rows.shape}.")
    if rows.dtype.kind not in "iu":
        raise TypeError(f"{wanted}. They must be integers, not {rows.dtype}.")
    return rows


def _checked_columns(rows: Array, first_row: int) -> Array:
    # Read as unsigned, a negative number is a huge one, so one pass checks both ends.
    if rows.view(rows.dtype.str.replace("i", "u")).max() > 51:
        row, place = np.argwhere((rows < 0) | (rows > 51))[0]
        raise ValueError(
            f"Row {first_row + row} holds {rows[row, place]}, but a Card.index is from 0 to 51."
        )
    columns = sort_columns(rows.astype(np.uint8).T.copy())
    repeats = columns[1:] == columns[:-1]
    if repeats.any():
        row = repeats.any(axis=0).argmax()
        card = to_cards(columns[1:, row][repeats[:, row]])[0]
        raise ValueError(f"Row {first_row + row} repeats a card: {card} (index {card.index}).")
    return columns
