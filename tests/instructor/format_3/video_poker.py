"""Video poker, as a text game. To play it, run: python video_poker.py"""

import random
from collections import Counter

SUITS = ["D", "H", "S", "C"]
LABELS = {1: "A", 2: "2", 3: "3", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8",
          9: "9", 10: "10", 11: "J", 12: "Q", 13: "K"}
SUIT_NAMES = {"D": "Diamonds", "H": "Hearts", "S": "Spades", "C": "Clubs"}
RANK_NAMES = {1: "Ace", 2: "2", 3: "3", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8",
              9: "9", 10: "10", 11: "Jack", 12: "Queen", 13: "King"}

# What the game calls each final hand, and the tokens that it pays.
PAYS = {
    "only a high card": 0,
    "a pair": 1,
    "two pair": 2,
    "three of a kind": 3,
    "a straight": 4,
    "a flush": 6,
    "a full house": 9,
    "four of a kind": 25,
    "a straight flush": 50,
    "a royal flush": 250,
}

WELCOME = """--VIDEO POKER--
You have bet 1 token.
This game follows standard 5-card draw poker rules.
Make the best poker hand to earn the highest payout!"""
OFFER = "You may discard up to 3 cards to draw the same number of new cards."
PROMPT = "Enter the index of a card you wish to discard (or 0 to stop): "
BAD_NUMBER = "You must enter an integer between 0 and 5. Please try again."
REPEATED = """You already selected that card to discard.
Please choose a different card or enter 0 to stop discarding."""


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
        """A helper: the card in words, such as "8 of Diamonds" or "King of Hearts"."""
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

    def __lt__(self, other):
        """Whether this card comes before the other by rank, with aces high."""
        mine = (self.high_rank(), SUITS.index(self.suit))
        theirs = (other.high_rank(), SUITS.index(other.suit))
        return mine < theirs


class Deck:
    """The cards that have not been dealt yet."""

    def __init__(self):
        """Start with each of the 52 cards once, in a list such as `self.cards`."""
        self.cards = []
        for suit in SUITS:
            for rank in range(1, 14):
                self.cards.append(Card(rank, suit))

    def shuffle(self):
        """Mix the cards that are left."""
        random.shuffle(self.cards)

    def deal(self, count):
        """Take this many cards off the top, and return them as a list."""
        if count > len(self.cards):
            raise ValueError(f"Only {len(self.cards)} cards are left.")
        dealt = self.cards[:count]
        self.cards = self.cards[count:]
        return dealt


class PokerHand:
    """Five cards. Each `is_` method means "at least", so a full house is a pair too."""

    def __init__(self, cards):
        """Keep five cards in `self.cards`, from low to high. They come in any order."""
        self.cards = sorted(cards)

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

    def phrase(self):
        """A helper: the best thing that the hand is, as a key of PAYS."""
        if self.is_royal_flush():
            return "a royal flush"
        if self.is_straight_flush():
            return "a straight flush"
        if self.is_four_of_a_kind():
            return "four of a kind"
        if self.is_full_house():
            return "a full house"
        if self.is_flush():
            return "a flush"
        if self.is_straight():
            return "a straight"
        if self.is_three_of_a_kind():
            return "three of a kind"
        if self.is_two_pair():
            return "two pair"
        if self.is_pair():
            return "a pair"
        return "only a high card"


def numbered(cards):
    """A helper: for five sorted cards, the two lines that start "Your current hand:"."""
    top = "Your current hand:"
    bottom = " " * len(top)
    for position, card in enumerate(cards, 1):
        top += "  " + str(card)
        bottom += "  " + str(position).ljust(len(str(card)))
    return top + "\n" + bottom.rstrip()


def ask_discards(ask):
    """A helper: up to three positions from 1 to 5, as typed. Bad typing uses up no turn."""
    positions = []
    while len(positions) < 3:
        try:
            position = int(ask(PROMPT))
        except ValueError:
            print(BAD_NUMBER)
            continue
        if position == 0:
            break
        if not 1 <= position <= 5:
            print(BAD_NUMBER)
        elif position in positions:
            print(REPEATED)
        else:
            positions.append(position)
    return positions


def play(deck, ask):
    """Play one round. Get the cards from `deck.deal`, and each typed line from `ask`.

    The deck has been shuffled already. Print WELCOME, and then go on like this.

        Your current hand:  2H  6D  9D  9S  AD
                            1   2   3   4   5

        You may discard up to 3 cards to draw the same number of new cards.
        Enter the index of a card you wish to discard (or 0 to stop): 1
        Enter the index of a card you wish to discard (or 0 to stop): 4
        Enter the index of a card you wish to discard (or 0 to stop): 0
        You discard : 2 of Hearts, 9 of Spades.

        Your final hand:  2D  3D  6D  9D  AD

        You have a flush.  You win 6 tokens.

    Both hands go from low to high, and the discards in the order typed. Other games need these:

        You discard no cards.
        You have a pair.  You win 1 token.
        You have only a high card.  You lose.
    """
    cards = sorted(deck.deal(5))
    print(WELCOME + "\n")
    print(numbered(cards) + "\n")
    print(OFFER)

    discards = [cards[position - 1] for position in ask_discards(ask)]
    names = ", ".join([card.name() for card in discards])
    print(f"You discard : {names}." if discards else "You discard no cards.")

    kept = [card for card in cards if card not in discards]
    cards = sorted(kept + deck.deal(len(discards)))
    print("\nYour final hand:  " + "  ".join([str(card) for card in cards]) + "\n")

    phrase = PokerHand(cards).phrase()
    tokens = PAYS[phrase]
    endings = {0: "You lose.", 1: "You win 1 token."}
    ending = endings.get(tokens, f"You win {tokens} tokens.")
    print(f"You have {phrase}.  {ending}")


if __name__ == "__main__":
    new_deck = Deck()
    new_deck.shuffle()
    play(new_deck, input)
