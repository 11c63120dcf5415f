"""A two-player table that says who won, and why."""

import random

import ipywidgets as widgets

from pokerlib.cards import as_text
from pokerlib.deck import Deck
from pokerlib.hand import PokerHand
from pokerlib.notebook.panel import Panel, row
from pokerlib.winners import Showdown


class Referee(Panel):
    """Deal two hands or type them. `result` is the Showdown on the table, if there is one."""

    description = "the referee"

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self.result: Showdown | None = None
        self.boxes = [widgets.Text(description=f"Player {player}") for player in (1, 2)]
        self.tie_break = widgets.Checkbox(description="Break ties", indent=False)
        self.deal_button = self.button("Deal two hands", self._deal)
        self._table = widgets.HTML()
        super().__init__([row([self.deal_button, self.tie_break]), row(self.boxes), self._table])
        self._deal()
        self.watch([*self.boxes, self.tie_break], self._judge)

    def _deal(self) -> None:
        deck = Deck(self._random.getrandbits(64))
        first, second = self.boxes
        # Hold the news of the first change, or a new hand would be judged against an old one.
        with first.hold_trait_notifications():
            first.value = str(PokerHand(deck.deal(5)))
            second.value = str(PokerHand(deck.deal(5)))

    def _judge(self) -> None:
        self.result, self._table.value = None, ""
        first, second = map(hand_in, self.boxes)
        self.result = Showdown((first, second), self.tie_break.value)
        self._table.value = self.result._repr_html_()
        if shared := as_text(card for card in first if card in second):
            self.say(f"Both hands hold {shared}, so one deck could not have dealt them.")


def hand_in(box: widgets.Text) -> PokerHand:
    if not box.value.strip():
        raise ValueError(f"{box.description} has no cards. Type five, such as 2H 6D 9D 9S AD.")
    try:
        return PokerHand(box.value)
    except ValueError as error:
        raise ValueError(f"{box.description}: {error}") from None
