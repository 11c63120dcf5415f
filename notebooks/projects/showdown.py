"""A showdown between two poker hands. To see one, run: python showdown.py"""

import random
from collections import Counter
from enum import IntEnum
from functools import cmp_to_key

SUITS = ["D", "H", "S", "C"]
LABELS = {1: "A", 2: "2", 3: "3", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8",
          9: "9", 10: "10", 11: "J", 12: "Q", 13: "K"}
SUIT_NAMES = {"D": "Diamonds", "H": "Hearts", "S": "Spades", "C": "Clubs"}
RANK_NAMES = {1: "Ace", 2: "Two", 3: "Three", 4: "Four", 5: "Five", 6: "Six", 7: "Seven",
              8: "Eight", 9: "Nine", 10: "Ten", 11: "Jack", 12: "Queen", 13: "King"}


class Category(IntEnum):
    """The ten kinds of hand. They compare like numbers, and `str` gives their names in words."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    def __str__(self):
        return self.name.replace("_", " ").title().replace(" Of A ", " of a ")


# Part I: a card and a deck


class Card:
    """One playing card. Its rank is from 1 (the ace) to 13, and its suit is one of SUITS."""

    def __init__(self, rank, suit):
        """Store `rank` and `suit`. Raise a ValueError if there is no such card."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def high_rank(self):
        """A helper: 14 for an ace, and otherwise the same as `rank`."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def name(self):
        """A helper: the card in words, such as "Eight of Diamonds" or "King of Hearts"."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def __str__(self):
        """Text such as "AS" or "10H"."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def __eq__(self, other):
        """Whether `other` is a card with the same rank and suit."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def __hash__(self):
        """The same number for equal cards."""
        # YOUR CODE HERE
        raise NotImplementedError()


class Deck:
    """52 slots. A card that has gone leaves None in its slot."""

    def __init__(self):
        """Make `self.slots`, a list of all 52 cards."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def delete_card(self, card):
        """Put None in that card's slot. Raise a ValueError if it has already gone."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def get_random_card(self):
        """Delete any card that is left, and return it. Raise a ValueError if there is none."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def shuffle(self):
        """Mix the slots, with the `random` module's shuffle."""
        # YOUR CODE HERE
        raise NotImplementedError()


# Part II: sorting and evaluating


def compare_by_value(first, second):
    """Negative, zero or positive, as the first card is lower, equal or higher. Aces are high."""
    # YOUR CODE HERE
    raise NotImplementedError()


def compare_by_suit(first, second):
    """The same, for the order of SUITS."""
    # YOUR CODE HERE
    raise NotImplementedError()


class PokerHand:
    """Five cards. Each `is_` method means "at least", so a full house is a pair too."""

    def __init__(self, cards):
        """Keep five cards in `self.cards`, from low to high. They come in any order."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def __str__(self):
        """The cards from low to high, with aces high, as in "4S 8D 9H JC AD"."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def ranks(self):
        """A helper: the five cards' `high_rank`s, from low to high."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_pair(self):
        """Whether at least two cards have one rank."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_two_pair(self):
        """Whether two different ranks each appear at least twice."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_three_of_a_kind(self):
        """Whether at least three cards have one rank."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_straight(self):
        """Whether the ranks are five in a row. An ace can be at either end."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_flush(self):
        """Whether all five cards have one suit."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_full_house(self):
        """Whether three cards have one rank, and the other two have another."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_four_of_a_kind(self):
        """Whether four cards have one rank."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_straight_flush(self):
        """Whether this is a straight in one suit. A royal flush is one too."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def is_royal_flush(self):
        """Whether this is 10 J Q K A in one suit."""
        # YOUR CODE HERE
        raise NotImplementedError()

    def evaluate(self):
        """The best Category that the hand reaches."""
        # YOUR CODE HERE
        raise NotImplementedError()


# Part III: the game. `first` and `second` are each a list of five cards.


def winner(first, second):
    """1 or 2 for the player with the better category, and 0 if the categories are the same."""
    # YOUR CODE HERE
    raise NotImplementedError()


def report(first, second):
    """The whole report as one string. Each player's cards go from low to high.

    Player 1: Two of Diamonds,
    Three of Spades,
    Four of Diamonds,
    Five of Clubs,
    Six of Diamonds.
    EVALUATION: Straight;
    Player 2: Three of Diamonds,
    Four of Hearts,
    Four of Clubs,
    Queen of Hearts,
    Queen of Spades.
    EVALUATION: Two Pairs;
    Winner is: Player 1.

    It says "Two Pairs" where `str` gives "Two Pair". If the categories are the same, the last
    line is "The game ends in a tie.", even if you have written `tie_break`.
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def play(deck):
    """Give each player five cards from `deck.get_random_card`, and print the report."""
    # YOUR CODE HERE
    raise NotImplementedError()


def tie_break(first, second):
    """The bonus: like `winner`, but 0 only if the hands also have the same ranks."""
    # YOUR CODE HERE
    raise NotImplementedError()


if __name__ == "__main__":
    play(Deck())
