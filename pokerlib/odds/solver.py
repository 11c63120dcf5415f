"""Best play, worked out exactly."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pokerlib.cards import Card, Cards, as_text
from pokerlib.hand import Category, PokerHand
from pokerlib.odds import holds
from pokerlib.odds.arrays import Array, batches, from_cards
from pokerlib.odds.batch import by_category
from pokerlib.odds.lines import mean_and_variance, pay_by_line, sum_by_category
from pokerlib.odds.strategies import BestPlay, Strategy
from pokerlib.odds.symmetry import in_standard_order, standard_hands, standard_kinds
from pokerlib.rules import ANY_PAIR, Rules

if TYPE_CHECKING:
    import pandas as pd


class Hold(tuple[Card, ...]):
    """A tuple of cards that prints as "9D 9S"."""

    __slots__ = ()

    def __str__(self) -> str:
        return as_text(self) or "nothing"


class Outcome:
    """What one round brings, for one way of playing one machine."""

    def __init__(self, line_totals: Array, pays: Array) -> None:
        self._chances, self._pays = line_totals / line_totals.sum(), pays
        self.expected_payout, variance = mean_and_variance(line_totals, pays)
        self.variance = float(variance)

    @cached_property
    def probabilities(self) -> "pd.Series[float]":
        return by_category(sum_by_category(self._chances), "probability")

    @cached_property
    def contributions(self) -> "pd.Series[float]":
        return by_category(sum_by_category(self._chances * self._pays), "contribution")

    def __repr__(self) -> str:
        return f"Expected payout {float(self.expected_payout):.4f}, variance {self.variance:.2f}"


class Solution(Outcome):
    """The outcome of best play, and the strategy that gets it."""

    def __init__(self, line_totals: Array, pays: Array, strategy: Strategy) -> None:
        super().__init__(line_totals, pays)
        self.strategy = strategy


def best_holds(values: Array, rules: Rules) -> Array:
    """The best legal hold of each hand. Of equals, the first in legal_holds() wins."""
    first, *others = holds.legal_holds(rules.max_discards)
    best = np.full(values.shape[1], first, np.uint8)
    record = values[first].copy()
    for hold in others:
        best[values[hold] > record] = hold
        np.maximum(record, values[hold], out=record)
    return best


def solve(rules: Rules = ANY_PAIR) -> Solution:
    """Find the hold with the highest expected payout for every deal.

    Between holds of equal worth it keeps more cards, and then higher cards.

    >>> solve(ANY_PAIR)
    Expected payout 1.2841, variance 4.64
    """
    pays = pay_by_line(rules)
    pays_by_kind = holds.completions() @ pays
    kinds, weights = standard_kinds(), standard_hands()[1]
    best = np.empty(len(weights), np.uint8)
    for batch in batches(len(best)):
        best[batch] = best_holds(holds.hold_values(kinds[:, batch], pays_by_kind), rules)
    totals = holds.line_totals(kinds, best, weights)
    return Solution(totals, pays, BestPlay(best, rules.max_discards))


def rank_holds(hand: Cards, rules: Rules = ANY_PAIR) -> "pd.DataFrame":
    """Every legal hold, best first, with its expected payout and its chance of each category.

    >>> best = rank_holds("2H 6D 9D 9S AD").iloc[0]
    >>> print(best["hold"], best["expected_payout"])
    9D 9S 1661/1081
    """
    import pandas as pd

    pays = pay_by_line(rules)
    cards = in_standard_order(PokerHand(hand))
    kinds = holds.subset_kinds(from_cards([cards]))[:, 0]
    counts = holds.without_discards(holds.completions()[kinds])
    worth = [Fraction(*pair) for pair in zip((counts @ pays).tolist(), holds.DRAWS.tolist())]
    order = sorted(holds.legal_holds(rules.max_discards), key=lambda hold: -worth[hold])
    chances = sum_by_category(counts[order]) / holds.DRAWS[order, np.newaxis]

    def cards_of(hold: int) -> Hold:
        return Hold(sorted(cards[place] for place in holds.PLACES[hold]))

    return pd.DataFrame(
        {
            "hold": [cards_of(hold) for hold in order],
            "discard": [cards_of(holds.KEEP_ALL - hold) for hold in order],
            "expected_payout": [worth[hold] for hold in order],
            **{category.name.lower(): chances[:, category] for category in Category},
        }
    )
