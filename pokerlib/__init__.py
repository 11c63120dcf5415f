"""Cards, a deck, poker hands and two small games, in plain Python.

To read the library, go in this order: cards, deck, hand, winners, rules, video_poker, console.
"""

from pokerlib.cards import Card, Rank, Suit, parse_cards
from pokerlib.deck import Deck
from pokerlib.hand import Category, PokerHand, best_hand
from pokerlib.rules import ANY_PAIR, JACKS_OR_BETTER, Rules
from pokerlib.sorting import by_suit, by_value, compare_by_suit, compare_by_value
from pokerlib.video_poker import VideoPoker
from pokerlib.winners import Showdown, showdown

__all__ = [
    "ANY_PAIR",
    "JACKS_OR_BETTER",
    "Card",
    "Category",
    "Deck",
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
