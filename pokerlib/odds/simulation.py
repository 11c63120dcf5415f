"""Monte Carlo: deal or play many rounds, a batch at a time, in a fixed amount of memory."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pokerlib.cards import whole_number
from pokerlib.odds.arrays import HANDS, Array, PlainNumbers, batches_with_progress
from pokerlib.odds.batch import by_category
from pokerlib.odds.dealer import Dealer, final_hands
from pokerlib.odds.kinds import category_by_hand_number
from pokerlib.odds.lines import sum_by_category
from pokerlib.odds.strategies import Strategy, holds_chosen
from pokerlib.odds.tables import table_for
from pokerlib.rules import ANY_PAIR, Rules

if TYPE_CHECKING:
    import pandas as pd

MOST_DEALS = 10**9
MOST_ROUNDS = 10**8
PAYOUTS_KEPT = 1_000_000
ASSUMED = "This assumes that the payout treats suits alike, as it did in every spot check."


@dataclass(frozen=True, eq=False)
class Simulation:
    """What happened in a run of simulate_play."""

    rounds: int
    mean: float
    variance: float
    interval: tuple[float, float]  # 95%, for the expected payout
    counts: "pd.Series[int]"  # of final hands, by category
    running: "pd.DataFrame"  # mean, low and high, after up to 400 numbers of rounds
    payouts: Array  # of the first PAYOUTS_KEPT rounds
    note: str = ""  # anything that was assumed about a house rule

    def __repr__(self) -> str:
        low, high = self.interval
        mean = f"Mean payout {self.mean:.4f} in {self.rounds:,} rounds"
        return f"{mean} (95%: {low:.4f} to {high:.4f})\n{self.note}".rstrip()


def simulate_deals(n: int, seed: int | None = None) -> "pd.Series[int]":
    """Deal n hands, each from a full deck, and count them by category.

    >>> int(simulate_deals(1000, seed=1).sum())
    1000
    """
    n = _trials(n, MOST_DEALS, "deals")
    dealer = Dealer(seed)
    counts = np.zeros(10, np.int64)
    for batch in batches_with_progress(n, "deals"):
        # Every hand has a number, so a random number is a random hand.
        numbers = dealer.numbers_below(HANDS)[: batch.stop - batch.start]
        counts += np.bincount(category_by_hand_number().take(numbers), minlength=10)
    return by_category(counts, "hands")


def simulate_play(
    n: int, strategy: Strategy, rules: Rules = ANY_PAIR, seed: int | None = None
) -> Simulation:
    """Play n rounds. One seed gives every strategy the same deals and the same cards to come."""
    n = _trials(n, MOST_ROUNDS, "rounds")
    dealer = Dealer(seed)
    table = table_for(rules)
    pays = table.pays
    marks = np.unique(np.geomspace(1, n, 400).round().astype(np.int64))
    counts = np.zeros(len(pays), np.int64)
    counts_at_marks = []
    payouts = []
    for batch in batches_with_progress(n, "rounds"):
        hands, spares = dealer.deal(batch.stop - batch.start)
        final = final_hands(hands, holds_chosen(strategy, hands, rules), spares)
        lines = table.lines_of(final)
        cuts = marks[(batch.start < marks) & (marks <= batch.stop)] - batch.start
        *stretches, rest = np.split(lines, cuts)
        for stretch in stretches:
            counts += np.bincount(stretch, minlength=len(pays))
            counts_at_marks.append(counts.copy())
        counts += np.bincount(rest, minlength=len(pays))
        if batch.start < PAYOUTS_KEPT:
            payouts.append(pays.take(lines[: PAYOUTS_KEPT - batch.start]))

    running = _running_estimates(np.array(counts_at_marks), pays)
    mean, variance, low, high = running.iloc[-1].tolist()
    by_name = by_category(sum_by_category(counts, table.categories), "hands")
    kept = np.concatenate(payouts).view(PlainNumbers)
    note = ASSUMED if table.assumption else ""
    return Simulation(n, mean, variance, (low, high), by_name, running, kept, note)


def _trials(n: float, limit: int, what: str) -> int:
    if isinstance(n, float) and n.is_integer():  # 1e6 is a fair way to write a million.
        n = int(n)
    if not 1 <= whole_number(n, f"The number of {what}") <= limit:
        raise ValueError(f"The number of {what} must be from 1 to {limit:,}, not {n:,}.")
    return int(n)


def _running_estimates(counts: Array, pays: Array) -> "pd.DataFrame":
    """The sample mean, variance and 95% interval for each row of counts by line."""
    import pandas as pd

    rounds = counts.sum(axis=1)
    mean = (counts * pays).sum(axis=1) / rounds
    squares = (counts * (pays - mean[:, np.newaxis]) ** 2).sum(axis=1)
    # One round says nothing about the spread.
    variance = np.divide(squares, rounds - 1, out=np.full(len(rounds), np.inf), where=rounds > 1)
    margin = 1.96 * np.sqrt(variance / rounds)
    columns = {"mean": mean, "variance": variance, "low": mean - margin, "high": mean + margin}
    return pd.DataFrame(columns, index=pd.Index(rounds, name="rounds"))
