"""Poker by the million: batch evaluation, simulation and exact odds, with NumPy and pandas.

A strategy is a plain function from a PokerHand to the cards to discard.
"""

from pokerlib.odds.assessment import Assessment, assess
from pokerlib.odds.batch import categories, exact_counts, strengths
from pokerlib.odds.holdem import equity
from pokerlib.odds.simulation import Simulation, simulate_deals, simulate_play
from pokerlib.odds.solver import Solution, rank_holds, solve
from pokerlib.odds.strategies import keep_matches, never_discard

__all__ = [
    "Assessment",
    "Simulation",
    "Solution",
    "assess",
    "categories",
    "equity",
    "exact_counts",
    "keep_matches",
    "never_discard",
    "rank_holds",
    "simulate_deals",
    "simulate_play",
    "solve",
    "strengths",
]
