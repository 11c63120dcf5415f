"""Buttons and a simulation that run on a student's own program. They hold no poker themselves."""

import random
from collections import Counter
from html import escape
from types import ModuleType
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from pokerlib.cards import Card, whole_number
from pokerlib.hand import Category
from pokerlib.notebook.card_row import CardRow
from pokerlib.notebook.panel import Panel, row
from pokerlib.odds.arrays import batches_with_progress
from pokerlib.odds.survey import hushed

if TYPE_CHECKING:
    import pandas as pd

MOST_DISCARDS = 3
MOST_DEALS = 10_000_000
NOT_READY = "Your program's `Deck` and `PokerHand` are not ready yet"
PREDICATES = [(each, f"is_{each.name.lower()}") for each in reversed(Category) if each]


def _take(deck: Any, count: int) -> list[Any]:
    if hasattr(deck, "deal"):
        return list(deck.deal(count))
    return [deck.get_random_card() for _ in range(count)]


def _category(program: Any, cards: list[Any]) -> Category:
    hand = program.PokerHand(cards)
    if not hasattr(program.Deck, "deal"):  # The showdown's hand names its own category.
        return Category(hand.evaluate())
    return next((each for each, name in PREDICATES if getattr(hand, name)()), Category.HIGH_CARD)


def _trouble(error: BaseException) -> str:
    if isinstance(error, NotImplementedError):
        return f"{NOT_READY}: some of their methods are still to write."
    return f"{NOT_READY}: they raised {error!r}. The check says more."


def own_deals(program: ModuleType, deals: int, seed: int | None = None) -> "pd.Series[int]":
    """How often the program's own deck and hand give each category. All 0 if they fail."""
    import pandas as pd

    if not 1 <= whole_number(deals, "The number of deals") <= MOST_DEALS:
        raise ValueError(f"The number of deals must be from 1 to {MOST_DEALS:,}, not {deals}.")
    counts: Counter[Category] = Counter()
    before, pack = random.getstate(), list[Any]()
    random.seed(seed)
    try:
        with hushed():
            for batch in batches_with_progress(deals, "deals"):
                for _ in range(deals)[batch]:
                    if len(pack) < 5:  # One shuffle is good for ten hands.
                        deck = program.Deck()
                        deck.shuffle()
                        pack = _take(deck, 50) if hasattr(deck, "deal") else deck.slots[:50]
                    counts[_category(program, [pack.pop() for _ in range(5)])] += 1
    except (Exception, SystemExit) as error:
        print(_trouble(error))
        counts.clear()
    finally:
        random.setstate(before)
    return pd.Series([counts[each] for each in Category], pd.Index(list(Category), dtype=object))


class OwnGame(Panel):
    """Deal, mark up to three cards, and draw. `hand` holds the program's own cards."""

    description = "your own game"

    def __init__(self, program: ModuleType) -> None:
        self._program, self._deck = program, None
        self.hand: list[Any] = []
        self._status = widgets.HTML()
        self._row = CardRow(self.say)
        self.cards = self._row.buttons
        self.deal_button = self.button("Deal", lambda: self._safely(self._deal))
        self.draw_button = self.button("Draw", lambda: self._safely(self._draw))
        title = f'<div class="poker-top">{escape(program.__name__)}.py</div>'
        buttons = row([self.deal_button, self.draw_button])
        super().__init__([widgets.HTML(title), self._status, self._row, buttons])
        self.add_class("poker-machine")
        self._show("Press <b>Deal</b> for five cards from your deck.")

    def _safely(self, action: Any) -> None:
        try:
            with hushed():
                action()
        except (Exception, SystemExit) as error:
            self._deck, self.hand = None, []
            self._show("Fix the file, save it, and run this cell again.")
            self.say(_trouble(error).replace("`", ""))

    def _deal(self) -> None:
        if self._deck is None:
            self._deck = deck = self._program.Deck()
            deck.shuffle()
            self._hold(_take(deck, 5), "Choose up to 3 cards to discard, then press <b>Draw</b>.")

    def _draw(self) -> None:
        if (deck := self._deck) is not None:
            kept = [card for card, button in zip(self.hand, self.cards) if not button.value]
            self._deck = None
            self._hold(kept + _take(deck, 5 - len(kept)), "Press Deal to play again.")

    def _hold(self, cards: list[Any], next_step: str) -> None:
        category = _category(self._program, list(cards))
        self.hand = sorted(cards, key=lambda card: Card(card.rank, card.suit))
        self._show(f"Your PokerHand says: <b>{category}</b>.<br>{next_step}")

    def _show(self, status: str) -> None:
        self._status.value = f'<p class="poker-status" role="status">{status}</p>'
        choosing = self._deck is not None
        self.deal_button.disabled, self.draw_button.disabled = choosing, not choosing
        cards = [Card(card.rank, card.suit) for card in self.hand]
        if choosing:
            self._row.show(cards, MOST_DISCARDS)
        else:
            self._row.show(cards, words=["final"] * 5)
