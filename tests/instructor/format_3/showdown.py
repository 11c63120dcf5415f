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
        if not 1 <= rank <= 13:
            raise ValueError(f"There is no rank {rank}.")
        if suit not in SUITS:
            raise ValueError(f"There is no suit {suit}.")
        self.rank = rank
        self.suit = suit

    def high_rank(self):
        """A helper: 14 for an ace, and otherwise the same as `rank`."""
        return 14 if self.rank == 1 else self.rank

    def name(self):
        """A helper: the card in words, such as "Eight of Diamonds" or "King of Hearts"."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __str__(self):
        """Text such as "AS" or "10H"."""
        return LABELS[self.rank] + self.suit

    def __eq__(self, other):
        """Whether `other` is a card with the same rank and suit."""
        if not isinstance(other, Card):
            return False
        return self.rank == other.rank and self.suit == other.suit

    def __hash__(self):
        """The same number for equal cards."""
        return hash((self.rank, self.suit))


class Deck:
    """52 slots. A card that has gone leaves None in its slot."""

    def __init__(self):
        """Make `self.slots`, a list of all 52 cards."""
        self.slots = []
        for suit in SUITS:
            for rank in range(1, 14):
                self.slots.append(Card(rank, suit))

    def delete_card(self, card):
        """Put None in that card's slot. Raise a ValueError if it has already gone."""
        if card not in self.slots:
            raise ValueError(f"{card} has already gone.")
        self.slots[self.slots.index(card)] = None

    def get_random_card(self):
        """Delete any card that is left, and return it. Raise a ValueError if there is none."""
        left = [card for card in self.slots if card is not None]
        if not left:
            raise ValueError("The deck is empty.")
        card = random.choice(left)
        self.delete_card(card)
        return card

    def shuffle(self):
        """Mix the slots, with the `random` module's shuffle."""
        random.shuffle(self.slots)


# Part II: sorting and evaluating


def compare_by_value(first, second):
    """Negative, zero or positive, as the first card is lower, equal or higher. Aces are high."""
    return first.high_rank() - second.high_rank()


def compare_by_suit(first, second):
    """The same, for the order of SUITS."""
    return SUITS.index(first.suit) - SUITS.index(second.suit)


class PokerHand:
    """Five cards. Each `is_` method means "at least", so a full house is a pair too."""

    def __init__(self, cards):
        """Keep five cards in `self.cards`, from low to high. They come in any order."""
        self.cards = sorted(cards, key=cmp_to_key(compare_by_value))

    def __str__(self):
        """The cards from low to high, with aces high, as in "4S 8D 9H JC AD"."""
        return " ".join([str(card) for card in self.cards])

    def ranks(self):
        """A helper: the five cards' `high_rank`s, from low to high."""
        return sorted([card.high_rank() for card in self.cards])

    def is_pair(self):
        """Whether at least two cards have one rank."""
        return max(Counter(self.ranks()).values()) >= 2

    def is_two_pair(self):
        """Whether two different ranks each appear at least twice."""
        counts = Counter(self.ranks()).values()
        return len([count for count in counts if count >= 2]) == 2

    def is_three_of_a_kind(self):
        """Whether at least three cards have one rank."""
        return max(Counter(self.ranks()).values()) >= 3

    def is_straight(self):
        """Whether the ranks are five in a row. An ace can be at either end."""
        ranks = self.ranks()
        if ranks == [2, 3, 4, 5, 14]:
            return True
        return ranks == list(range(ranks[0], ranks[0] + 5))

    def is_flush(self):
        """Whether all five cards have one suit."""
        return len({card.suit for card in self.cards}) == 1

    def is_full_house(self):
        """Whether three cards have one rank, and the other two have another."""
        return sorted(Counter(self.ranks()).values()) == [2, 3]

    def is_four_of_a_kind(self):
        """Whether four cards have one rank."""
        return max(Counter(self.ranks()).values()) == 4

    def is_straight_flush(self):
        """Whether this is a straight in one suit. A royal flush is one too."""
        return self.is_straight() and self.is_flush()

    def is_royal_flush(self):
        """Whether this is 10 J Q K A in one suit."""
        return self.is_straight_flush() and self.ranks()[0] == 10

    def evaluate(self):
        """The best Category that the hand reaches."""
        if self.is_royal_flush():
            return Category.ROYAL_FLUSH
        if self.is_straight_flush():
            return Category.STRAIGHT_FLUSH
        if self.is_four_of_a_kind():
            return Category.FOUR_OF_A_KIND
        if self.is_full_house():
            return Category.FULL_HOUSE
        if self.is_flush():
            return Category.FLUSH
        if self.is_straight():
            return Category.STRAIGHT
        if self.is_three_of_a_kind():
            return Category.THREE_OF_A_KIND
        if self.is_two_pair():
            return Category.TWO_PAIR
        if self.is_pair():
            return Category.PAIR
        return Category.HIGH_CARD


# Part III: the game. `first` and `second` are each a list of five cards.


def winner(first, second):
    """1 or 2 for the player with the better category, and 0 if the categories are the same."""
    one = PokerHand(first).evaluate()
    two = PokerHand(second).evaluate()
    if one == two:
        return 0
    return 1 if one > two else 2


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
    lines = []
    for player, cards in [(1, first), (2, second)]:
        hand = PokerHand(cards)
        names = ",\n".join([card.name() for card in hand.cards])
        lines.append(f"Player {player}: {names}.")
        wording = str(hand.evaluate()).replace("Two Pair", "Two Pairs")
        lines.append(f"EVALUATION: {wording};")
    won = winner(first, second)
    lines.append(f"Winner is: Player {won}." if won else "The game ends in a tie.")
    return "\n".join(lines)


def play(deck):
    """Give each player five cards from `deck.get_random_card`, and print the report."""
    first = [deck.get_random_card() for _ in range(5)]
    second = [deck.get_random_card() for _ in range(5)]
    print(report(first, second))


def tie_break(first, second):
    """The bonus: like `winner`, but 0 only if the hands also have the same ranks."""
    def score(cards):
        hand = PokerHand(cards)
        ranks = hand.ranks()
        if ranks == [2, 3, 4, 5, 14]:
            ranks = [1, 2, 3, 4, 5]
        groups = [(count, rank) for rank, count in Counter(ranks).items()]
        return [hand.evaluate(), sorted(groups, reverse=True)]

    one, two = score(first), score(second)
    if one == two:
        return 0
    return 1 if one > two else 2


if __name__ == "__main__":
    play(Deck())
