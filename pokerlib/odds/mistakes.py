"""A strategy's mistakes as tables: hand by hand, and gathered into habits."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from pokerlib.cards import Card, Rank
from pokerlib.hand import PokerHand
from pokerlib.odds.arrays import HANDS, Array, to_cards
from pokerlib.odds.holds import PLACES
from pokerlib.odds.kinds import example_hands, examples
from pokerlib.odds.solver import Hold

if TYPE_CHECKING:
    import pandas as pd

MISTAKES_LISTED = 100


@dataclass(frozen=True)
class Decisions:
    """One entry for each hand that a strategy was asked about."""

    hands: Array
    deals: Array  # that the hand stands for
    holds: Array  # two rows: the strategy's hold, and the best
    best_kinds: Array
    losses: Array  # the gap between their expected payouts

    @property
    def costs(self) -> Array:
        """What each mistake takes off the strategy's overall expected payout."""
        costs: Array = self.losses * self.deals / HANDS
        return costs

    def describe(self, number: int) -> tuple[PokerHand, Hold, Hold]:
        hand = PokerHand(to_cards(self.hands[:, number]))
        kept, best = (Hold(hand[place] for place in PLACES[hold]) for hold in self.holds[:, number])
        return hand, kept, best


def costliest(decisions: Decisions) -> "pd.DataFrame":
    import pandas as pd

    costs = decisions.costs
    worst = np.argsort(-costs, kind="stable")[: min(MISTAKES_LISTED, np.count_nonzero(costs))]
    rows = [
        (*decisions.describe(n), decisions.losses[n], int(decisions.deals[n]), costs[n])
        for n in worst
    ]
    return pd.DataFrame(rows, columns=["hand", "hold", "best_hold", "loss", "deals", "cost"])


def habits(decisions: Decisions) -> "pd.DataFrame":
    """Mistakes added up by the sort of hold that was missed, each with its worst example."""
    import pandas as pd

    names, name_by_kind = _names()
    costs = decisions.costs
    sorts = name_by_kind[decisions.best_kinds]
    totals = np.bincount(sorts, costs)
    rows = []
    for sort in np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]:
        members = np.flatnonzero(sorts == sort)
        example = decisions.describe(members[costs[members].argmax()])
        rows.append((names[sort], totals[sort], *example))
    return pd.DataFrame(rows, columns=["missed", "cost", "hand", "hold", "best_hold"])


@cache
def _names() -> tuple[list[str], Array]:
    words = [f"a dealt {str(hand.evaluate()).lower()}" for hand in example_hands()]
    for size in range(4, -1, -1):
        words += [_in_words(to_cards(column)) for column in examples(size).T]
    names, numbers = np.unique(words, return_inverse=True)
    return names.tolist(), numbers.astype(np.int16)


def _in_words(cards: list[Card]) -> str:
    """What sort of hold this is, for up to four cards."""
    size, ranks = len(cards), sorted({card.rank for card in cards})
    if size < 2:
        return "1 card" if cards else "nothing"
    if len(ranks) < size:
        return f"{size} of a rank" if len(ranks) == 1 else f"{size} that include a pair"
    if len({card.suit for card in cards}) == 1:
        return f"{size} of a suit"
    if ranks[-1] - ranks[0] == size - 1:
        return f"{size} in a row"
    could_run = ranks[-1] - ranks[0] <= 4 or (ranks[-1] == Rank.ACE and ranks[-2] <= 5)
    return f"{size} of a straight" if could_run and size > 2 else f"{size} unmatched"
