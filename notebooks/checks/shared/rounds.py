"""Answers that play a round for each seed, and give a number for each."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.values import MOST_ITEMS, as_words
from classroom.reading.approx import all_near, is_near, resemblance
from classroom.reading.returned import wrong_kind
from pokerlib.console import counted
from pokerlib.deck import Deck
from pokerlib.odds.strategies import Strategy
from pokerlib.rules import ANY_PAIR
from pokerlib.video_poker import VideoPoker

UNREPEATABLE = (
    "A second call with the same seeds gave a different list. For the cards to repeat, each deck "
    "must be made from its seed."
)


def played(strategy: Strategy, deck: Deck) -> int:
    game = VideoPoker(ANY_PAIR, deck)
    game.draw(strategy(game.hand))
    return game.payout


def require_rounds(
    attempt: Attempt,
    strategies: list[Strategy],
    seeds: Sequence[int],
    right: list[int],
    rivals: Callable[[], Mapping[str, list[int]]],
) -> None:
    """Call the answer. `rivals` gives what known mistakes would, each under its wording."""
    given = [*(each.__name__ for each in strategies), repr(seeds)]
    name = "paired_differences" if strategies[1:] else "play_rounds"
    attempt.trying(f"`{name}({', '.join(given)})`")
    found = _numbers(attempt.value(attempt.answer, *strategies, seeds))
    if len(found) != len(right):
        message = f"There are {len(seeds)} seeds, but the list has {counted(len(found), 'item')}."
        raise NotYet(message, as_words(right), as_words(found))
    if all_near(found, right):
        return
    first = next(place for place in range(len(right)) if not is_near(found[place], right[place]))
    shown = (right, found) if len(seeds) <= MOST_ITEMS else (right[first], found[first])
    cause = "" if attempt.hurried else resemblance(found, rivals())
    if not (cause or attempt.hurried) and all(isinstance(each, Real) for each in found):
        again = _numbers(attempt.value(attempt.answer, *strategies, seeds))
        cause = UNREPEATABLE * (len(again) == len(found) and again != found)
    message = f"The round with seed {seeds[first]} is not right."
    raise NotYet(message, as_words(shown[0]), as_words(shown[1]), cause=cause)


def _numbers(result: Any) -> list[Any]:
    """From a list, a tuple, an array or a Series."""
    if not isinstance(result, list | tuple) and np.ndim(result) != 1:
        raise wrong_kind(result, "a list, with a number for each seed")
    return [each.item() if isinstance(each, np.generic) else each for each in result]
