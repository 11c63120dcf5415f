"""Two ready-made strategies, and the way that any strategy is asked about many hands."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from pokerlib.cards import Card, Cards
from pokerlib.hand import Category, PokerHand
from pokerlib.odds.arrays import HANDS, Array, from_cards, hand_numbers
from pokerlib.odds.holds import KEEP_ALL, PLACES
from pokerlib.odds.kinds import as_hands, examples, kinds_of
from pokerlib.odds.symmetry import spread_holds
from pokerlib.rules import ANY_PAIR, Rules

Strategy = Callable[[PokerHand], Cards]


def never_discard(hand: PokerHand) -> list[Card]:
    """Keep whatever is dealt."""
    return []


def keep_matches(hand: PokerHand) -> list[Card]:
    """Stand on a straight or better. Otherwise keep the matched cards, or else the two highest.

    >>> print(*keep_matches(PokerHand("2H 6D 9D 9S AD")))
    2H 6D AD
    """
    category = hand.evaluate()
    if category >= Category.STRAIGHT:
        return []
    if category == Category.HIGH_CARD:
        return list(hand.cards[:3])
    ranks = [card.rank for card in hand.cards]
    return [card for card in hand.cards if ranks.count(card.rank) == 1]


class BestPlay:
    """A solver's strategy. Call it like any other; it can also answer for a whole array."""

    def __init__(self, standard_holds: Array, max_discards: int) -> None:
        self.standard_holds = standard_holds  # Where suits matter, every hand is a standard one.
        self.max_discards = max_discards

    @cached_property
    def _hold_by_hand_number(self) -> Array:
        best = self.standard_holds
        return best if len(best) == HANDS else spread_holds(best)

    def holds(self, hands: Array) -> Array:
        return self._hold_by_hand_number.take(hand_numbers(hands))

    def __call__(self, hand: Cards) -> list[Card]:
        hand = PokerHand(hand)
        hold = self.holds(from_cards([hand]))[0]
        return [hand[place] for place in PLACES[KEEP_ALL - hold]]

    def __repr__(self) -> str:
        return "<best play>"


def holds_chosen(strategy: Strategy, hands: Array, rules: Rules) -> Array:
    """The strategy's hold for each hand. An error in the strategy names the hand."""
    if not callable(strategy):
        raise TypeError(f"A strategy is a function such as keep_matches, not {strategy!r}.")
    if isinstance(strategy, BestPlay) and strategy.max_discards <= rules.max_discards:
        return strategy.holds(hands)
    if (strategy is keep_matches or strategy is never_discard) and rules.max_discards >= 3:
        return _hold_by_kind(strategy).take(kinds_of(hands))
    return _ask(strategy, hands, rules)


@cache
def _hold_by_kind(strategy: Strategy) -> Array:
    """For a strategy that is known to go by ranks and category alone."""
    return _ask(strategy, examples(5), ANY_PAIR)


def _ask(strategy: Strategy, hands: Array, rules: Rules) -> Array:
    holds = []
    for hand in as_hands(hands):
        try:
            holds.append(_hold(hand, strategy(hand), rules))
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise ValueError(f"The strategy failed on the hand {hand}. {problem}") from error
    return np.array(holds, np.uint8)


def _hold(hand: PokerHand, discards: Cards, rules: Rules) -> int:
    if isinstance(discards, (list, tuple)) and len(discards) <= rules.max_discards:
        # The usual answer holds the hand's very own Card objects, which are quick to spot.
        a, b, c, d, e = hand.cards
        gone = 0
        for x in discards:
            gone |= (
                1 if x is a else 2 if x is b else 4 if x is c else 8 if x is d else 16 * (x is e)
            )
        if gone.bit_count() == len(discards):  # A stranger or a repeat sets no new bit.
            return KEEP_ALL - gone
    cards = rules.check_discards(hand, discards)
    return KEEP_ALL - sum(1 << hand.cards.index(card) for card in cards)
