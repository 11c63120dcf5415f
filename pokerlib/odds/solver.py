"""Best play, worked out exactly."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pokerlib.cards import Card, Cards, as_text
from pokerlib.hand import Category, PokerHand
from pokerlib.odds import holds
from pokerlib.odds.arrays import HANDS, Array, batches_with_progress
from pokerlib.odds.batch import by_category
from pokerlib.odds.kinds import as_hands
from pokerlib.odds.lines import mean_and_variance, sum_by_category
from pokerlib.odds.strategies import BestPlay, Strategy
from pokerlib.odds.symmetry import in_standard_order, standard_hands
from pokerlib.odds.tables import HouseTable, Table, as_table, table_for
from pokerlib.rules import ANY_PAIR, Rules

if TYPE_CHECKING:
    import pandas as pd


class Hold(tuple[Card, ...]):
    """A tuple of cards that prints as "9D 9S"."""

    __slots__ = ()

    def __str__(self) -> str:
        return as_text(self) or "nothing"


class Outcome:
    """What one round brings, for one way of playing one machine. `note` says what it rests on."""

    def __init__(self, line_totals: Array, pays: Table | Array) -> None:
        table = as_table(pays)
        self._chances = line_totals / line_totals.sum()
        self._pays, self._categories = table.pays, table.categories
        self._lines, self._examples = table.lines, table.examples
        self.expected_payout, variance = mean_and_variance(line_totals, table.pays)
        self.variance = float(variance)
        self.note, self.assumption = table.note, table.assumption
        self.has_house_rules = isinstance(table, HouseTable)

    @cached_property
    def probabilities(self) -> "pd.Series[float]":
        return by_category(sum_by_category(self._chances, self._categories), "probability")

    @cached_property
    def contributions(self) -> "pd.Series[float]":
        parts = self._chances * self._pays
        return by_category(sum_by_category(parts, self._categories), "contribution")

    @cached_property
    def pay_lines(self) -> "pd.DataFrame":
        """A row for each of the machine's own lines, from the lowest pay up."""
        import pandas as pd

        rows = pd.DataFrame(self._lines).rename(columns={"name": "line"})
        rows = rows.assign(probability=self._chances, contribution=self._chances * self._pays)
        rows = rows.rename_axis("example").reset_index().sort_values("category", kind="stable")
        sums = {"probability": "sum", "contribution": "sum", "example": "last"}
        lines = rows.groupby(["line", "pay"], sort=False).agg(sums).reset_index("pay")
        hands = as_hands(self._examples[:, lines["example"].to_numpy()])
        lines["example"] = np.fromiter(hands, object)
        return lines.sort_values("pay", kind="stable")

    def _figures(self) -> str:
        return f"Expected payout {float(self.expected_payout):.4f}, variance {self.variance:.2f}"

    def __repr__(self) -> str:
        return f"{self._figures()}\n{self.note}" if self.assumption else self._figures()


class Solution(Outcome):
    """The outcome of best play, and the strategy that gets it."""

    def __init__(self, line_totals: Array, pays: Table | Array, strategy: Strategy) -> None:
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


def solve(rules: Rules = ANY_PAIR, every_hand: bool = False) -> Solution:
    """Find the hold with the highest expected payout for every deal.

    Between holds of equal worth it keeps more cards, and then higher cards. A house rule is asked
    about as few hands as will do, or with every_hand about them all: see the result's `note`.

    >>> solve(ANY_PAIR)
    Expected payout 1.2841, variance 4.64
    """
    table = table_for(rules, every_hand=every_hand)
    if rules.max_discards not in table.solved:
        table.solved[rules.max_discards] = _best_play(table, rules)
    line_totals, best = table.solved[rules.max_discards]
    return Solution(line_totals, table, BestPlay(best.copy(), rules.max_discards))


def _best_play(table: Table, rules: Rules) -> tuple[Array, Array]:
    """How often each line comes up, and the best hold of each deal."""
    weights = standard_hands()[1] if table.suits_alike else np.ones(HANDS, np.uint8)
    best = np.empty(len(weights), np.uint8)
    uses = np.zeros(len(table.totals), np.int64)
    for batch in batches_with_progress(len(best), "deals"):
        subsets = table.subsets_of_deals(batch)
        best[batch] = best_holds(holds.hold_values(subsets, table.totals), rules)
        holds.count_uses(uses, subsets, best[batch], weights[batch])
    return table.line_totals(uses), best


def rank_holds(hand: Cards, rules: Rules = ANY_PAIR) -> "pd.DataFrame":
    """Every legal hold, best first, with its expected payout and its chance of each category.

    >>> best = rank_holds("2H 6D 9D 9S AD").iloc[0]
    >>> print(best["hold"], best["expected_payout"])
    9D 9S 1661/1081
    """
    import pandas as pd

    hand, table = PokerHand(hand), table_for(rules)
    ranking = pd.DataFrame(hold_columns(hand, table, rules.max_discards))
    if table.assumption:
        ranking.attrs["note"] = table.note
    return ranking


def hold_columns(hand: PokerHand, table: Table, limit: int) -> dict[str, Any]:
    """The columns of rank_holds, for those who can do without pandas."""
    indexes = in_standard_order(hand) if table.suits_alike else {card: card.index for card in hand}
    cards, deal = list(indexes), np.array([list(indexes.values())], np.uint8).T
    kinds = holds.subset_kinds(deal)
    subsets = table.subsets(deal) if isinstance(table, HouseTable) else kinds
    values = holds.hold_values(subsets, table.totals)[:, 0].tolist()
    order = sorted(holds.legal_holds(limit).tolist(), key=lambda hold: -values[hold])
    counts = holds.without_discards(holds.completions_by_category()[kinds[:, 0]])
    chances = counts[order] / holds.DRAWS[order, np.newaxis]

    bits = [(card, 1 << cards.index(card)) for card in hand]
    kept = [Hold([card for card, bit in bits if hold & bit]) for hold in range(32)]
    return {
        "hold": [kept[hold] for hold in order],
        "discard": [kept[holds.KEEP_ALL - hold] for hold in order],
        "expected_payout": [Fraction(values[hold], holds.SCALE) for hold in order],
        **{category.name.lower(): chances[:, category] for category in Category},
    }
