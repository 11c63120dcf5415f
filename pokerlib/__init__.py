"""Cards, a deck, poker hands and two small games, in plain Python.

To read the library, go in this order: sorting, hand, deck, video_poker, console, cards, winners,
rules, house_rules. The other files are plumbing, which you can skip.

Some notation that the lessons do not use:

    def f(card: Card) -> int    type hints: what goes in and what comes out; Python ignores them
    @property                   a method that is used without brackets, as in hand.strength
    @staticmethod               a function kept in a class, with no self, as in Card.parse("AS")
    _name                       meant only for use inside its own class or file
    f"{value!r}"                the value as code would write it, quotes and all
    [*first, *second]           one list, with everything from both
    lines after >>>             an example, which the tests run
"""

from pokerlib.cards import Card, Rank, Suit, parse_cards
from pokerlib.deck import Deck
from pokerlib.hand import Category, PokerHand, best_hand
from pokerlib.house_rules import BonusPoker, DeucesWild
from pokerlib.rules import ANY_PAIR, JACKS_OR_BETTER, Rules
from pokerlib.sorting import by_suit, by_value, compare_by_suit, compare_by_value
from pokerlib.video_poker import VideoPoker
from pokerlib.winners import Showdown, showdown

__all__ = [
    "ANY_PAIR",
    "JACKS_OR_BETTER",
    "BonusPoker",
    "Card",
    "Category",
    "Deck",
    "DeucesWild",
    "PokerHand",
    "Rank",
    "Rules",
    "Showdown",
    "Suit",
    "VideoPoker",
    "best_hand",
    "by_suit",
    "by_value",
    "compare_by_suit",
    "compare_by_value",
    "parse_cards",
    "showdown",
]
