"""The video poker machine: buttons on top of a Sitting."""

from html import escape
from typing import TYPE_CHECKING

import ipywidgets as widgets

from pokerlib.console import counted, result_text
from pokerlib.notebook import coach
from pokerlib.notebook.card_row import CardRow
from pokerlib.notebook.panel import Panel, refill, row
from pokerlib.notebook.pay_table import pay_table_html
from pokerlib.notebook.sitting import OUT_OF_TOKENS, Sitting
from pokerlib.rules import ANY_PAIR, Rules

if TYPE_CHECKING:
    import pandas as pd


class Machine(Panel):
    """Deal, mark the cards to discard, and draw. Each deal stakes one token."""

    description = "the video poker machine"
    afresh = "That starts a new game: the tokens and the history begin again."

    def __init__(self, rules: Rules = ANY_PAIR, seed: int | None = None, tokens: int = 100) -> None:
        self._sitting = Sitting(rules, seed, tokens)
        self._reviews: list[coach.Review] = []
        self._top, self._status, self._advice = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._row = CardRow(self._show_status)
        self.cards = self._row.buttons
        self.deal_button = self.button("Deal", self._deal)
        self.draw_button = self.button("Draw", self._draw)
        self.hint_button = self.button("Hint", self._hint)
        self.hint_button.tooltip = "With Coach ticked, this names the best discard."
        self.coach_switch = widgets.Checkbox(description="Coach", indent=False)
        controls = [self.deal_button, self.draw_button, self.hint_button, self.coach_switch]
        super().__init__([self._top, self._status, self._row, row(controls), self._advice])
        self.add_class("poker-machine")
        self._show_round()
        self.watch([self.coach_switch], self._show_coach)

    @property
    def balance(self) -> int:
        return self._sitting.balance

    @property
    def history(self) -> "pd.DataFrame":
        """One row for each finished round."""
        return self._sitting.history()

    @property
    def ledger(self) -> dict[str, float]:
        """Tokens won, tokens expected, the luck between them, and tokens lost to mistakes."""
        unreviewed = self._sitting.finished_rounds[len(self._reviews) :]
        self._reviews += [coach.review(game) for game in unreviewed]
        return coach.ledger(self._reviews)

    def _deal(self) -> None:
        if not self._sitting.choosing:  # Or this is the second half of a double click.
            self._sitting.deal()
            self._show_round()
            self._show_coach()

    def _draw(self) -> None:
        if self._sitting.choosing:
            hand = self._sitting.rounds[-1].hand
            try:
                self._sitting.draw([hand[place] for place in self._row.marked])
            finally:  # A house rule may fail, and then the round is called off.
                self._show_round()
                self._show_coach()

    def _hint(self) -> None:
        if self._sitting.choosing:
            game = self._sitting.rounds[-1]
            self._show_status()
            refill(self._advice, lambda: self._advice_html(coach.hint(game)))

    def _show_coach(self) -> None:
        is_on = self.coach_switch.value
        self.hint_button.disabled = not (is_on and self._sitting.choosing)
        if is_on:
            refill(self._advice, self._advice_html)
        else:
            self._advice.value = ""

    def _show_round(self) -> None:
        sitting, rules = self._sitting, self._sitting.rules
        self.deal_button.disabled = sitting.choosing or sitting.balance == 0
        self.draw_button.disabled = not sitting.choosing
        final = None
        if not sitting.rounds:
            self._row.show([])
        else:
            game = sitting.rounds[-1]
            cards = list(game.hand)
            wild = [card for card in cards if rules.is_wild(card)]
            if game.finished:
                final = game.hand
                words = ["kept" if card in game.dealt else "new" for card in cards]
                self._row.show(cards, words=words, wild=wild)
            else:
                self._row.show(cards, rules.max_discards, wild=wild)
        self._top.value = (
            '<div class="poker-top"><span class="poker-title">VIDEO POKER</span>'
            f'<span class="poker-balance">{counted(sitting.balance, "token")}</span></div>'
            + pay_table_html(rules, final)
        )
        self._show_status()

    def _show_status(self, complaint: str = "") -> None:
        """A complaint goes here, just above the cards, where it is sure to be on the screen."""
        text = f'<b class="poker-complaint">{complaint}</b>' if complaint else self._status_text()
        self._status.value = f'<p class="poker-status" role="status">{text}</p>'

    def _status_text(self) -> str:
        sitting = self._sitting
        if not sitting.rounds:
            return "Press <b>Deal</b> to stake one token."
        game = sitting.rounds[-1]
        if game.finished:
            step = "Press Deal to play again." if sitting.balance else OUT_OF_TOKENS
            return f"<b>{escape(result_text(game))}</b><br>{step}"
        limit = sitting.rules.max_discards
        if limit == 0:
            return "This machine allows no discards. Press <b>Draw</b> to finish the round."
        marked = f"{len(self._row.marked)} of {limit} marked"
        return (
            f"Choose up to {counted(limit, 'card')} to discard, then press <b>Draw</b>.<br>{marked}"
        )

    def _advice_html(self, hint: str = "") -> str:
        totals = self.ledger
        lines = [f"<b>{hint}</b>"] if hint else []
        if self._reviews and not self._sitting.choosing:
            lines.append(str(self._reviews[-1]))
        lines.append(
            f"In {counted(len(self._reviews), 'round')} you were paid "
            f"<b>{counted(int(totals['won']), 'token')}</b>. Your choices were worth "
            f"<b>{totals['expected']:.2f}</b> on average, so luck gave you "
            f"{totals['luck']:+.2f}. "
            f"Tokens lost to mistakes: <b>{totals['lost to mistakes']:.2f}</b>."
            if self._reviews
            else "After each draw, the coach compares your choice with the best one."
        )
        return f'<div class="poker-coach">{"".join(f"<p>{line}</p>" for line in lines)}</div>'
