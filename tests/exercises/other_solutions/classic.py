"""A second right answer to every exercise, in a style unlike the lessons' own."""

import random
from itertools import compress, groupby, product

import ipywidgets as widgets
import numpy as np

from pokerlib import ANY_PAIR, Category, PokerHand, Rank, Rules, console
from pokerlib import Deck as LibraryDeck
from pokerlib.odds import keep_matches


class Card:
    def __init__(self, rank, suit):
        if rank not in range(1, 14) or suit not in {"C", "D", "H", "S"}:
            raise ValueError
        self.rank, self.suit = rank, suit

    def __str__(self):
        return f"{'- A 2 3 4 5 6 7 8 9 10 J Q K'.split()[self.rank]}{self.suit}"  # noqa: SIM905

    def __repr__(self):
        return 'Card(suit="' + self.suit + '", rank=' + str(self.rank) + ")"

    def __eq__(self, other):
        return str(self) == str(other) if isinstance(other, Card) else NotImplemented

    def __hash__(self):
        return self.rank * 100 + ord(self.suit)


class Deck:
    def __init__(self):
        self.slots = [Card(n % 13 + 1, "CSHD"[n // 13]) for n in range(52)]

    def delete_card(self, card):
        if card not in self.slots:
            raise ValueError
        self.slots = [None if each == card else each for each in self.slots]

    def get_random_card(self):
        while any(self.slots):
            if card := self.slots[random.randint(0, 51)]:
                self.delete_card(card)
                return card
        raise ValueError

    def shuffle(self):
        mixed = self.slots[:]
        random.shuffle(mixed)
        self.slots = mixed


def read_rank(text):
    return "A23456789TJQK".index(text.replace("10", "T")[0]) + 1


def by_value(card):
    return (card.rank - 2) % 13 * 4 + "DHSC".find(card.suit)


def compare_by_value(first, second):
    return (by_value(first) - by_value(second)) / 2


def compare_by_suit(first, second):
    a, b = (("DHSC".find(card.suit), by_value(card)) for card in (first, second))
    return (a > b) - (a < b)


class PlayingCard(Card):
    def __lt__(self, other):
        return self.rank != 1 and (other.rank == 1 or self.rank < other.rank)


class Hand:
    def __init__(self, cards):
        a, b, c, d, e = self.cards = tuple(sorted(cards, key=lambda card: card.rank))
        if len({a, b, c, d, e}) < 5:
            raise ValueError

    def __str__(self):
        return "{} {} {} {} {}".format(*self.cards)


def matching_pairs(cards):
    return sum(a.rank == b.rank for n, a in enumerate(cards) for b in cards[:n])


def is_pair(cards):
    return matching_pairs(cards) > 0


def is_two_pair(cards):
    return matching_pairs(cards) in (2, 4)


def is_three_of_a_kind(cards):
    return matching_pairs(cards) >= 3


def is_full_house(cards):
    return matching_pairs(cards) == 4


def is_four_of_a_kind(cards):
    return matching_pairs(cards) == 6


def is_flush(cards):
    return all(card.suit == cards[0].suit for card in cards)


def is_straight(cards):
    held = "".join("x" if any(c.rank == r for c in cards) else "." for r in [14, *range(2, 15)])
    return "xxxxx" in held


def is_straight_flush(cards):
    return PokerHand(cards).is_flush() and PokerHand(cards).is_straight()  # as the lesson allows


def is_royal_flush(cards):
    return is_flush(cards) and sum(card.rank for card in cards) == 60


def evaluate(cards):
    reached = [each for each in Category if each and globals()[f"is_{each.name.lower()}"](cards)]
    return max(reached, default=Category.HIGH_CARD)


def winner(first, second):
    return int(np.sign(evaluate(first) - evaluate(second))) % 3


def report(first, second):
    text = ""
    for number, cards in enumerate([first, second], 1):
        text += f"Player {number}: "
        for place, card in enumerate(sorted(cards)):
            text += card.name + (",\n" if place < 4 else ".\n")
        plural = "s" * (evaluate(cards) == Category.TWO_PAIR)
        text += f"EVALUATION: {evaluate(cards)}{plural};\n"
    won = winner(first, second)
    return text + (f"Winner is: Player {won}.\n" if won else "The game ends in a tie.\n")


def tie_break(first, second):
    def order(cards):
        ranks = sorted((card.rank for card in cards), reverse=True)
        return (
            [5]
            if ranks[:2] == [14, 5] and is_straight(cards)
            else sorted(ranks, key=ranks.count, reverse=True)
        )

    if decided := winner(first, second):
        return decided
    return next((1 if a > b else 2 for a, b in zip(order(first), order(second)) if a != b), 0)


def payout(cards):
    return [0, 1, 2, 3, 4, 6, 9, 25, 50, 250][PokerHand(cards).evaluate()]


class Round:
    def __init__(self, deck):
        self.pack, self.finished = deck, False
        self.cards = sorted(deck.draw() for _ in range(5))

    def draw(self, positions):
        if self.finished:
            raise ValueError
        for position in positions:
            self.cards[position - 1] = self.pack.draw()
        self.cards.sort()
        self.finished = True


def numbered(cards):
    top = "Your current hand:  " + "  ".join(map(str, cards))
    bottom = ""
    for number, card in enumerate(cards, 1):
        bottom = bottom.ljust(top.index(str(card))) + str(number)
    return f"{top}\n{bottom}  \n"


def ask_discards(ask, chosen=()):
    typed = "0" if len(chosen) == 3 else ask(console.PROMPT).strip()
    if typed == "0":
        return list(chosen)
    if typed not in list("12345"):
        print(console.BAD_NUMBER)
    elif int(typed) in chosen:
        print(console.REPEATED)
    else:
        chosen = (*chosen, int(typed))
    return ask_discards(ask, chosen)


def play(deck, ask):
    game = Round(deck)
    print(console.WELCOME, numbered(game.cards), sep="\n\n")
    print("You may discard up to 3 cards to draw the same number of new cards.")
    if chosen := ask_discards(ask):
        print(
            "You discard :", ", ".join(console.short_name(game.cards[n - 1]) for n in chosen) + "."
        )
    else:
        print("You discard no cards.")
    game.draw(chosen)
    print("Your final hand:", *game.cards, sep="  ")
    won = payout(game.cards)
    print("You have", console.PHRASES[evaluate(game.cards)], end=".  ")
    print(f"You win {won} token{'s' * (won > 1)}." if won else "You lose.")


def keep_button(card):
    button, labels = widgets.Button(description=f"{card} keep"), ["keep", "discard"]

    @button.on_click
    def turn(_):
        labels.reverse()
        button.description = f"{card} {labels[0]}"

    return button


def estimate_chance(category, deals, seed):
    seeds = np.random.RandomState(seed).randint(10**9, size=deals)
    return np.mean([PokerHand(LibraryDeck(each).deal(5)).evaluate() == category for each in seeds])


def confidence_interval(payouts):
    margin = 1.96 * np.std(payouts) / len(payouts) ** 0.5
    return [np.mean(payouts) - margin, np.mean(payouts) + margin]


def balances(payouts, tokens):
    if not payouts or not tokens:
        return []
    return [tokens + payouts[0] - 1, *balances(payouts[1:], tokens + payouts[0] - 1)]


def hold_value(cards, hold):
    def finish(held, left):
        if len(held) == 5:
            return [ANY_PAIR.payout(held)]
        return [pay for n, card in enumerate(left) for pay in finish([*held, card], left[:n])]

    return float(np.mean(finish(hold, list(set(LibraryDeck()) - set(cards)))))


def legal_holds(cards, max_discards):
    masks = product([0, 1], repeat=5)
    return [tuple(compress(cards, mask)) for mask in masks if mask.count(0) <= max_discards]


def my_strategy(hand):
    if hand.is_pair() or hand.is_straight():
        return keep_matches(hand)
    by_suit = groupby(sorted(hand, key=lambda card: card.suit), lambda card: card.suit)
    longest = max((list(cards) for _, cards in by_suit), key=lambda run: (len(run), run[-1].rank))
    for ends, odd in [((0, 3), 4), ((1, 4), 0)]:
        if len(longest) < 4 and hand[ends[1]].rank - hand[ends[0]].rank == 3:
            return [hand[odd]]
    return set(hand) - set(longest)


def my_machine():
    return Rules(ANY_PAIR.pays, Rank.JACK, 5)


def my_examples():
    return {
        "KD KH KS 3C 4D": Category.THREE_OF_A_KIND,
        "5D 5H 9S 9C 9D": Category.FULL_HOUSE,
        "AS 2S 3S 4S 5S": Category.STRAIGHT_FLUSH,
        "AD KH QS JC 10D": Category.STRAIGHT,
        "9D 9H JS QC KD": Category.PAIR,
        "3D 4H 5S 6C AD": Category.HIGH_CARD,
        "KD AH 2S 3C 4D": Category.HIGH_CARD,
        "2C 5C 8C JC KD": Category.HIGH_CARD,
    }


def my_properties(evaluate, cards):
    said = evaluate(cards)
    for category in list(Category)[1:]:
        if globals()[f"is_{category.name.lower()}"](cards):
            assert said >= category
        else:
            assert said != category
