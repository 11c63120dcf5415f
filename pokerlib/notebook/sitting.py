"""A player's time at one machine: the rounds and the tokens, with no buttons."""

import random
from typing import TYPE_CHECKING

from pokerlib.cards import Cards, as_text, whole_number
from pokerlib.deck import Deck
from pokerlib.rules import Rules, line_name, require_rules
from pokerlib.video_poker import VideoPoker

if TYPE_CHECKING:
    import pandas as pd

OUT_OF_TOKENS = "You are out of tokens. Run the cell again for a new machine."


class Sitting:
    def __init__(self, rules: Rules, seed: int | None, tokens: int) -> None:
        require_rules(rules)
        if whole_number(tokens, "tokens") < 1:
            raise ValueError(f"You need at least 1 token to play, not {tokens}.")
        self.rules = rules
        self.rounds: list[VideoPoker] = []
        self.balance = self._opening_balance = tokens
        self._random = random.Random(None if seed is None else whole_number(seed, "A seed"))

    @property
    def choosing(self) -> bool:
        """Whether a hand has been dealt and is waiting for its draw."""
        return bool(self.rounds) and not self.rounds[-1].finished

    @property
    def finished_rounds(self) -> list[VideoPoker]:
        return [game for game in self.rounds if game.finished]

    def deal(self) -> None:
        if self.choosing:
            raise ValueError("Finish this hand first: press Draw.")
        if self.balance == 0:
            raise ValueError(OUT_OF_TOKENS)
        self.rounds.append(VideoPoker(self.rules, Deck(self._random.getrandbits(64))))
        self.balance -= 1

    def draw(self, discards: Cards) -> None:
        if not self.choosing:
            raise ValueError("There is no hand to draw to: press Deal.")
        self.rounds[-1].draw(discards)
        try:
            self.balance += self.rounds[-1].payout
        except ValueError as error:
            self.rounds.pop()
            self.balance += 1
            raise ValueError(f"{error} That round does not count: your token is back.") from error

    def history(self) -> "pd.DataFrame":
        import pandas as pd

        rows = []
        balance = self._opening_balance
        for game in self.finished_rounds:
            pay = game.payout
            balance += pay - 1
            cards = [as_text(each) for each in (game.dealt, game.discards, game.hand)]
            rows.append([*cards, line_name(self.rules, game.hand, pay), pay, pay - 1, balance])
        columns = ["dealt", "discarded", "final", "category", "payout", "profit", "balance"]
        return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="round"), columns)
