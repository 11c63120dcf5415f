"""Hands that differ only in the names of their suits play alike, so one can stand for all.

The one that does is the *standard* hand. Write each suit's ranks as the bits of a number; in
a standard hand those numbers never rise from diamonds to clubs.
"""

from functools import cache
from itertools import permutations

import numpy as np

from pokerlib.cards import PACK, Card, Suit
from pokerlib.hand import PokerHand
from pokerlib.odds.arrays import CHOOSE, HANDS, Array, batches, every_hand, sort_columns
from pokerlib.odds.holds import subset_kinds

# Row r says what each card becomes under the r-th of the 24 ways to rename the suits.
RELABELLINGS = np.array(
    [[index - index % 4 + new[index % 4] for index in range(52)] for new in permutations(range(4))],
    np.uint8,
)


@cache
def standard_hands() -> tuple[Array, Array]:
    """The 134,459 standard hands, and the number of hands that each stands for."""
    bits = np.array([1 << 16 * card.suit.place + card.rank for card in PACK], "<u8")
    hands, weights = [], []
    for batch in batches(HANDS):
        some = every_hand()[:, batch]
        # Each suit has 16 of the 64 bits, so the sum can be read as four numbers.
        suits = bits.take(some).sum(axis=0, dtype="<u8").view("<u2").reshape(-1, 4).T
        standard = (suits[0] >= suits[1]) & (suits[1] >= suits[2]) & (suits[2] >= suits[3])
        suits = suits[:, standard]
        # Swapping suits that hold the same ranks changes nothing: k such suits give k! repeats.
        repeats = np.prod(
            [(suits[: suit + 1] == suits[suit]).sum(axis=0) for suit in range(4)], axis=0
        )
        hands.append(some[:, standard])
        weights.append(24 // repeats)
    return np.hstack(hands), np.concatenate(weights, dtype=np.int64)


@cache
def standard_kinds() -> Array:
    return subset_kinds(standard_hands()[0])


def relabelled(hands: Array, ways: Array | int) -> Array:
    """The hands with their suits renamed, each in the way with that number."""
    return sort_columns(RELABELLINGS[ways, hands])


def in_standard_order(hand: PokerHand) -> dict[Card, int]:
    """The hand's own cards, each with the index that it takes in the standard hand, in order."""
    ranks = {suit: sum(1 << card.rank for card in hand if card.suit == suit) for suit in Suit}
    suits = sorted(Suit, key=lambda suit: -ranks[suit])
    indexes = {card: 4 * (card.rank - 2) + suits.index(card.suit) for card in hand}
    return dict(sorted(indexes.items(), key=lambda pair: pair[1]))


def spread_holds(standard_holds: Array) -> Array:
    """From a hold for each standard hand, the matching hold for every hand, by hand number."""
    hands = standard_hands()[0]
    kept = [standard_holds >> place & 1 for place in range(5)]
    table = np.zeros(HANDS, np.uint8)
    # Where two relabellings give one hand, the earlier must win to match in_standard_order().
    for relabelling in RELABELLINGS[::-1]:
        cards = relabelling.take(hands)
        places = [(cards < row).sum(axis=0, dtype=np.uint8) for row in cards]
        numbers = sum(CHOOSE[place, row] for place, row in zip(places, cards))
        table[numbers] = sum(bit << place for bit, place in zip(kept, places))
    return table
