"""The video poker machine: buttons on top of a Sitting."""

from typing import TYPE_CHECKING

import ipywidgets as widgets

from pokerlib.cards import Card, Rank
from pokerlib.console import counted, result_text
from pokerlib.hand import Category
from pokerlib.notebook import coach
from pokerlib.notebook.panel import Panel, face, row
from pokerlib.notebook.sitting import Sitting
from pokerlib.rules import ANY_PAIR, Rules

if TYPE_CHECKING:
    import pandas as pd


class Machine(Panel):
    """Deal, mark the cards to discard, and draw. Each deal stakes one token."""

    description = "the video poker machine"

    def __init__(self, rules: Rules = ANY_PAIR, seed: int | None = None, tokens: int = 100) -> None:
        self._sitting = Sitting(rules, seed, tokens)
        self._reviews: list[coach.Review] = []
        self._top, self._status, self._advice = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.cards = [widgets.ToggleButton() for _ in range(5)]
        self.deal_button = self.button("Deal", self._deal)
        self.draw_button = self.button("Draw", self._draw)
        self.hint_button = self.button("Hint", self._hint)
        self.coach_switch = widgets.Checkbox(description="Coach", indent=False)
        controls = [self.deal_button, self.draw_button, self.hint_button, self.coach_switch]
        cards = row(self.cards, "poker-cards")
        super().__init__([self._top, self._status, cards, row(controls), self._advice])
        self.add_class("poker-machine")
        for button in self.cards:
            button.observe(self._toggled, "value")
        self.watch([self.coach_switch], self._refresh)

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

    def _marked(self) -> list[Card]:
        hand = self._sitting.rounds[-1].hand
        return [card for card, button in zip(hand, self.cards) if button.value]

    def _toggled(self, change: dict[str, widgets.ToggleButton]) -> None:
        limit = self._sitting.rules.max_discards
        if change["new"] and not self._sitting.choosing:
            change["owner"].value = False
        elif change["new"] and len(self._marked()) > limit:
            change["owner"].value = False
            self.say(f"The limit is {counted(limit, 'discard')}. To mark this card, keep another.")
        else:
            self.say("")
            self._show_round()

    def _deal(self) -> None:
        if self._sitting.choosing:
            return  # The second half of a double click.
        self._sitting.deal()
        self._refresh()
        (self.cards[0] if self._sitting.rules.max_discards else self.draw_button).focus()

    def _draw(self) -> None:
        if not self._sitting.choosing:
            return
        self._sitting.draw(self._marked())
        for button in self.cards:
            button.value = False
        # The keyboard must not land on Deal, where a second press of Enter would stake a token.
        self.cards[-1].focus()
        self._refresh()

    def _hint(self) -> None:
        if self._sitting.choosing:
            self.say(coach.hint(self._sitting.rounds[-1]))

    def _refresh(self) -> None:
        choosing = self._sitting.choosing
        self.deal_button.disabled = choosing
        self.draw_button.disabled = self.hint_button.disabled = not choosing
        self.hint_button.layout.display = None if self.coach_switch.value else "none"
        self._show_round()
        self._advice.value = self._advice_html() if self.coach_switch.value else ""

    def _show_round(self) -> None:
        sitting = self._sitting
        self._top.value = (
            '<div class="poker-top"><span class="poker-title">VIDEO POKER</span>'
            f'<span class="poker-balance">{counted(sitting.balance, "token")}</span></div>'
            + self._pay_table_html()
        )
        self._status.value = f'<p class="poker-status" role="status">{self._status_text()}</p>'
        for place, button in enumerate(self.cards):
            button.disabled = not sitting.rounds or sitting.rules.max_discards == 0
            if not sitting.rounds:
                face(button, None, "")
                continue
            game = sitting.rounds[-1]
            card = game.hand[place]
            if game.finished:
                state = "kept" if card in game.dealt else "new"
            else:
                state = "DISCARD" if button.value else "KEEP"
            face(button, card, state)

    def _status_text(self) -> str:
        sitting = self._sitting
        if not sitting.rounds:
            return "Press <b>Deal</b> to stake one token."
        game = sitting.rounds[-1]
        if game.finished:
            return f"<b>{result_text(game)}</b><br>Press Deal to play again."
        limit = sitting.rules.max_discards
        if limit == 0:
            return "This machine allows no discards. Press <b>Draw</b> to finish the round."
        marked = f"{len(self._marked())} of {limit} marked"
        return (
            f"Choose up to {counted(limit, 'card')} to discard, then press <b>Draw</b>.<br>{marked}"
        )

    def _pay_table_html(self) -> str:
        rules, last = self._sitting.rules, self._sitting.rounds[-1:]
        winning = [game.hand.evaluate() for game in last if game.finished and game.payout]
        lines = []
        for category, pay in reversed(list(rules.pays.items())):
            name = str(category)
            if category == Category.PAIR and rules.lowest_pair > Rank.TWO:
                name = f"Pair, {rules.lowest_pair.label} or higher"
            if category in winning:
                lines.append(f'<li class="poker-lit"><span>► {name}</span> <b>{pay:,}</b></li>')
            elif pay or category != Category.HIGH_CARD:
                lines.append(f"<li><span>{name}</span> <b>{pay:,}</b></li>")
        return f'<ul class="poker-pays" aria-label="Pay table">{"".join(lines)}</ul>'

    def _advice_html(self) -> str:
        totals = self.ledger
        lines = []
        if self._reviews and not self._sitting.choosing:
            lines.append(str(self._reviews[-1]))
        lines.append(
            f"Over {counted(len(self._reviews), 'round')}: won <b>{totals['won']:,}</b>, "
            f"expected <b>{totals['expected']:.2f}</b> (luck {totals['luck']:+.2f}), "
            f"lost to mistakes <b>{totals['lost to mistakes']:.2f}</b>."
        )
        return f'<div class="poker-coach">{"".join(f"<p>{line}</p>" for line in lines)}</div>'
