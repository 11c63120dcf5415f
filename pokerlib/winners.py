"""The showdown of Part III: who wins, and why."""

from dataclasses import dataclass

from pokerlib.cards import Card, Cards, Rank
from pokerlib.drawing import row_html
from pokerlib.hand import Category, PokerHand


@dataclass(frozen=True)
class Showdown:
    """The hands on the table, in the players' order. Make one with showdown()."""

    hands: tuple[PokerHand, ...]
    tie_break: bool

    @property
    def winners(self) -> tuple[int, ...]:
        """The numbers of the players with the best hand, counting from 1."""
        scores = [self._score(hand) for hand in self.hands]
        return tuple(player for player, score in enumerate(scores, 1) if score == max(scores))

    @property
    def reason(self) -> str:
        """What settles it between the two best hands.

        >>> showdown("8S 8H AD 7C 3S", "8D 8C AH 7S 2D", tie_break=True).reason
        'Pair against Pair, and the first ranks that differ decide: Three beats Two.'
        """
        best, runner_up = sorted(self.hands, key=self._score, reverse=True)[:2]
        category = best.evaluate()
        if category != runner_up.evaluate():
            return f"{category} beats {runner_up.evaluate()}."
        level = f"{category} against {category}"
        if not self.tie_break:
            return f"{level}, and without tie-breaking only the category counts."
        for high, low in zip(best.strength[1:], runner_up.strength[1:]):
            if high != low:
                beats = f"{Rank(high).name.title()} beats {Rank(low).name.title()}"
                return f"{level}, and the first ranks that differ decide: {beats}."
        return f"{level} with the same ranks, and suits never break a tie."

    def _score(self, hand: PokerHand) -> tuple[int, ...]:
        return hand.strength if self.tie_break else (hand.evaluate(),)

    def _outcome(self) -> str:
        winners = self.winners
        if len(winners) == 1:
            return f"Winner is: Player {winners[0]}."
        if len(winners) == len(self.hands):
            return "The game ends in a tie."
        players = " and ".join(f"Player {player}" for player in winners)
        return f"The game ends in a tie between {players}."

    def __str__(self) -> str:
        lines = []
        for player, hand in enumerate(self.hands, 1):
            names = ",\n".join(card.name for card in hand)
            category = hand.evaluate()
            wording = "Two Pairs" if category == Category.TWO_PAIR else str(category)
            lines += [f"Player {player}: {names}.", f"EVALUATION: {wording};"]
        return "\n".join([*lines, self._outcome()])

    def __repr__(self) -> str:
        hands = ", ".join(repr(hand) for hand in self.hands)
        return f"showdown({hands}, tie_break={self.tie_break})"

    def _repr_html_(self) -> str:
        rows = []
        for player, hand in enumerate(self.hands, 1):
            caption = f"Player {player}: {hand.evaluate()}"
            if player in self.winners:
                caption = f"<b>{caption} ({'wins' if len(self.winners) == 1 else 'ties'})</b>"
            rows.append(row_html([card._repr_html_() for card in hand], caption))
        return f"<div>{''.join(rows)}<p><b>{self._outcome()}</b> {self.reason}</p></div>"


def showdown(*hands: Cards, tie_break: bool = False) -> Showdown:
    """Compare two to ten hands from one deck. Equal categories tie, unless tie_break is True.

    >>> showdown("2D 3S 4D 5C 6D", "3D 4C 4H QH QS").winners
    (1,)
    """
    if not 2 <= len(hands) <= 10:
        raise ValueError(f"A showdown needs two to ten hands, not {len(hands)}.")
    table = []
    holder: dict[Card, int] = {}
    for player, cards in enumerate(hands, 1):
        try:
            hand = PokerHand(cards)
        except ValueError as error:
            raise ValueError(f"Player {player}: {error}") from None
        for card in hand:
            if card in holder:
                raise ValueError(
                    f"Player {holder[card]} and Player {player} both hold {card}, "
                    f"but a deck has only one {card.name}."
                )
            holder[card] = player
        table.append(hand)
    return Showdown(tuple(table), tie_break)
