"""One module of checks for each lesson."""

from pokerlib.exercises.checks import (
    bug_hunt,
    card_and_deck,
    evaluating,
    exact_odds,
    monte_carlo,
    showdown,
    sorting,
    video_poker,
)

__all__ = [
    "bug_hunt",
    "card_and_deck",
    "evaluating",
    "exact_odds",
    "monte_carlo",
    "showdown",
    "sorting",
    "video_poker",
]
