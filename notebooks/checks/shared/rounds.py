"""What lessons 5a, 5b and 9 share: seeds, estimates, and answers that play rounds."""

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from classroom import Attempt, Check, Known, NotYet, as_words, cases
from classroom.checking.values import MOST_ITEMS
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
MORE_THAN_THE_SEED = (
    "The cards depend on more than the seed. Use only a generator made from it, and never reorder "
    "`PACK`."
)
BEYOND_LUCK = "The estimate is further off than luck allows."


def require_within_luck(
    share: float, exact: float, trials: int, standard_errors: float, fallback: str = ""
) -> None:
    margin = standard_errors * math.sqrt(exact * (1 - exact) / trials)
    if abs(share - exact) > margin:
        wanted = f"between {exact - margin:.3f} and {exact + margin:.3f}"
        raise NotYet(BEYOND_LUCK, wanted, f"{share:.3f}", fallback=fallback)


def payout_of(strategy: Strategy, deck: Deck) -> int:
    game = VideoPoker(ANY_PAIR, deck)
    game.draw(strategy(game.hand))
    return game.payout


def on_rounds(
    name: str,
    runs: Sequence[tuple[Any, ...]],
    right_for: Callable[..., list[int]],
    known: list[Known],
) -> Check:
    """Each run is one or more strategies, and then some seeds."""

    def explain(attempt: Attempt, failure: NotYet, *run: Any) -> None:
        if found := attempt.kept.get("wrong"):
            failure.cause = resemblance(found, known, *run)
            failure.is_exact = bool(failure.cause)
            if not failure.cause and all(isinstance(each, Real) for each in found):
                again = _numbers(attempt.value(attempt.answer, *run))
                failure.cause = UNREPEATABLE if len(again) == len(found) and again != found else ""

    @cases(runs, explain=explain)
    def gives_each_round(attempt: Attempt, *run: Any) -> None:
        *strategies, seeds = run
        attempt.trying(f"`{name}({', '.join(each.__name__ for each in strategies)}, {seeds!r})`")
        found, right = _numbers(attempt.value(attempt.answer, *run)), right_for(*run)
        if len(found) != len(right):
            message = (
                f"There are {len(seeds)} seeds, but the list has {counted(len(found), 'item')}."
            )
            raise NotYet(message, as_words(right), as_words(found))
        if not all_near(found, right):
            attempt.kept["wrong"] = found
            first = next(n for n in range(len(right)) if not is_near(found[n], right[n]))
            shown = (right, found) if len(seeds) <= MOST_ITEMS else (right[first], found[first])
            raise NotYet(f"The round with seed {seeds[first]} is not right.", *map(as_words, shown))

    return gives_each_round


def _numbers(result: Any) -> list[Any]:
    """From a list, a tuple, an array or a Series."""
    if not isinstance(result, list | tuple) and getattr(result, "ndim", 0) != 1:
        raise wrong_kind(result, "a list, with a number for each seed")
    return [each.item() if isinstance(each, np.generic) else each for each in result]
