"""Reading a student's table of categories, in any of the forms that are right."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from classroom.checking.attempt import NotYet
from classroom.checking.values import as_words
from pokerlib.hand import Category

# What pandas and matplotlib say, and what it means.
MEANINGS = {
    "All arrays must be of the same length": "The columns of a table must all be equally long.",
    "does not match length of index": "A new column needs one value for each row of the table.",
    "x and y must have same first dimension": "`plot` needs as many x values as y values.",
    "cannot unpack non-iterable Axes": "`plt.subplots()`, with an s at the end, gives both a "
    "figure and axes.",
    "'tuple' object has no attribute '(bar|plot|set)": "A tuple cannot be drawn on. "
    "`plt.subplots()` gives two things, so it takes two names: `figure, axes`.",
    "'Figure' object has no attribute '(bar|plot|set_title|set_[xy]label)": "That is a method of "
    "the axes, and not of the figure. `plt.subplots()` gives the figure first.",
    "'Text' object is not callable|'Axes' object has no attribute '[xy]label": "Axes are labelled "
    "with `set_title`, `set_xlabel` and `set_ylabel`.",
    "pyplot' has no attribute 'set_(title|[xy]label)'": "That is a method of the axes. The "
    "functions of `plt` have no `set_`, as in `plt.title`.",
}


@contextmanager
def explaining_errors() -> Iterator[None]:
    """For the errors that beginners meet in pandas and matplotlib."""
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        if cause := _meaning(error):
            raise NotYet("", cause=cause) from error
        raise


def _meaning(error: Exception) -> str:
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    if isinstance(error, KeyError) and frame.f_globals.get("__name__", "").startswith("pandas."):
        return "The table has no column or row of that name. Spelling and capitals count."
    lines = " ".join(each.line or "" for each in traceback.extract_tb(error.__traceback__))
    if "'method'" in str(error) and re.search(r"\.count\b(?!\()", lines):
        return '`.count` is a method. To get the column of that name, write `["count"]`.'
    return next((it for words, it in MEANINGS.items() if re.search(words, str(error))), "")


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
                fallback="pandas stores a `Category` as its number. `str` gives its name."
                * (type(label) is int),
            )
        found.append(category)
    return found
