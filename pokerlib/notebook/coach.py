"""The coach, who knows what every hold is worth and so can tell luck from skill."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pokerlib.cards import Card
from pokerlib.odds.solver import hold_columns
from pokerlib.odds.tables import table_for
from pokerlib.video_poker import VideoPoker


@dataclass(frozen=True)
class Review:
    """One finished round, as the coach sees it."""

    hold: tuple[Card, ...]
    worth: Fraction
    best_hold: tuple[Card, ...]
    best_worth: Fraction
    payout: int

    def __str__(self) -> str:
        yours = (
            f"Keeping {in_symbols(self.hold)} was worth {float(self.worth):.3f} tokens on average."
        )
        if self.worth == self.best_worth:
            return f"{yours} That was the best play."
        best = f"keeping {in_symbols(self.best_hold)}, was worth {float(self.best_worth):.3f}"
        return f"{yours} The best play, {best}."


def in_symbols(cards: Iterable[Card]) -> str:
    return " ".join(card.rank.label + card.suit.symbol for card in cards) or "nothing"


def _ranking(game: VideoPoker) -> dict[str, Any]:
    return hold_columns(game.dealt, table_for(game.rules), game.rules.max_discards)


def hint(game: VideoPoker) -> str:
    """In the terms of the player's clicks, which mark the cards to discard."""
    best = {name: column[0] for name, column in _ranking(game).items()}
    worth = float(best["expected_payout"])
    return (
        f"Hint: discard {in_symbols(best['discard'])}. That is worth {worth:.3f} tokens on average."
    )


def review(game: VideoPoker) -> Review:
    table = _ranking(game)
    worths = dict(zip(table["hold"], table["expected_payout"]))
    hold = tuple(card for card in game.dealt if card not in game.discards)
    best = table["hold"][0]
    return Review(hold, worths[hold], best, worths[best], game.payout)


def ledger(reviews: list[Review]) -> dict[str, float]:
    """Totals in tokens. Best play would have expected `expected` plus `lost to mistakes`."""
    won = sum(each.payout for each in reviews)
    expected = sum(each.worth for each in reviews)
    return {
        "won": won,
        "expected": float(expected),
        "luck": float(won - expected),
        "lost to mistakes": float(sum(each.best_worth for each in reviews) - expected),
    }
