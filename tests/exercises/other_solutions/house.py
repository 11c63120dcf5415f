"""Second right answers for lessons 8 and 9, in a style unlike the lessons' own."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

from pokerlib import JACKS_OR_BETTER, Category, Deck, PokerHand, Rank, Rules


class Die:
    def __init__(self, sides):
        if sides < 2:
            raise ValueError("Too few sides.")
        self.sides = sides

    def faces(self):
        return [number + 1 for number in range(self.sides)]


class LoadedDie(Die):
    def __init__(self, sides, favourite, extra):
        self.more = [favourite for _ in range(extra)]
        Die.__init__(self, sides)

    def faces(self):
        return (*self.more, *Die.faces(self))


class BonusMachine(Rules):
    def payout(self, hand):
        usual = Rules.payout(self, hand)
        if hand.evaluate() != Category.FOUR_OF_A_KIND:
            return usual
        ((rank, _),) = Counter(card.rank for card in hand).most_common(1)
        return {14: 80, 2: 40, 3: 40, 4: 40}.get(rank, usual)


def pack_without(cards):
    return [card for card in Deck(shuffled=False) if card not in cards]


def best_substitute(four):
    return sorted((PokerHand([card, *four]).strength, card) for card in pack_without(four))[-1][1]


class WildMachine(Rules):
    def is_wild(self, card):
        return str(card).startswith("2")

    def payout(self, hand):
        wild = list(filter(self.is_wild, hand))
        if len(wild) != 1:
            return super().payout(hand)
        rest = list(set(hand) - set(wild))
        return max(Rules.payout(self, [*rest, card]) for card in pack_without(rest))


class Jackpot(Rules):
    def __init__(self, prize):
        super().__init__({**JACKS_OR_BETTER.pays, Category.FULL_HOUSE: 7}, Rank.JACK, 5)
        self.prize = prize

    def payout(self, hand):
        return self.prize if [card.rank for card in hand].count(8) == 4 else super().payout(hand)


def own_machine():
    return Jackpot(88)


def best_of_seven(cards):
    return sorted(map(PokerHand, combinations(cards, 5)), key=lambda hand: hand.strength).pop()


def estimate_equity(mine, theirs, board, trials, seed):
    generator, rest = random.Random(seed), pack_without([*mine, *theirs, *board])
    halves = 0
    for _ in range(trials):
        generator.shuffle(rest)
        one, two = (best_of_seven([*own, *board, *rest][:7]).strength for own in (mine, theirs))
        halves += (one > two) + (one >= two)
    return Fraction(halves, 2 * trials)
