"""One round of video poker, with no input or output of its own."""

from pokerlib.cards import Card, Cards
from pokerlib.deck import Deck
from pokerlib.hand import PokerHand
from pokerlib.rules import ANY_PAIR, Rules, checked_payout, require_rules


class VideoPoker:
    """Five cards are dealt at once. Then the player draws, one time only.

    >>> game = VideoPoker(deck=Deck.stacked("2H 6D 9D 9S AD 2D 3D"))
    >>> game.draw("2H 9S")
    PokerHand('2D 3D 6D 9D AD')
    >>> game.payout
    6
    """

    def __init__(self, rules: Rules = ANY_PAIR, deck: Deck | None = None) -> None:
        require_rules(rules)
        if deck is None:
            deck = Deck()
        if not isinstance(deck, Deck):
            raise TypeError(f"deck must be a pokerlib Deck, not {deck!r}.")
        self.rules = rules
        self._deck = deck
        self.dealt = PokerHand(deck.deal(5))
        self.hand = self.dealt
        self.discards: tuple[Card, ...] = ()
        self.finished = False

    def draw(self, cards_to_discard: Cards = ()) -> PokerHand:
        """Swap these cards for new ones from the deck, and return the final hand."""
        if self.finished:
            raise ValueError("You have already drawn. A round has one draw, so start a new round.")
        discards = self.rules.check_discards(self.hand, cards_to_discard)
        kept = [card for card in self.hand if card not in discards]
        self.hand = PokerHand(kept + self._deck.deal(len(discards)))
        self.discards = tuple(discards)
        self.finished = True
        return self.hand

    @property
    def payout(self) -> int:
        """What the hand pays as it stands. After the draw, that is the round's result."""
        return checked_payout(self.rules, self.hand)
