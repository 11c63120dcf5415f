"""One module of checks for each lesson or project."""

from pokerlib.exercises.checks import (
    bug_hunt,
    card_and_deck,
    evaluating,
    exact_odds,
    holdem,
    house_rules,
    how_sure,
    monte_carlo,
    showdown,
    showdown_project,
    sorting,
    video_poker,
    video_poker_project,
)

__all__ = [
    "bug_hunt",
    "card_and_deck",
    "evaluating",
    "exact_odds",
    "holdem",
    "house_rules",
    "how_sure",
    "monte_carlo",
    "showdown",
    "showdown_project",
    "sorting",
    "video_poker",
    "video_poker_project",
]
