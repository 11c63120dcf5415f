"""The lookup tables, built from the plain evaluator.

All that matters about a set of cards is its ranks and whether it is all one suit. Sets that
agree on both are of one *kind*. Five cards come in 7,462 kinds, one for each strength; these
are numbered first, from the weakest up. Then come the kinds of four cards, down to no cards.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations_with_replacement
from operator import getitem

import numpy as np

from pokerlib.cards import PACK, Card
from pokerlib.hand import Category, PokerHand
from pokerlib.odds.arrays import Array, batches, every_hand, from_cards


def one_of_each_kind(size: int) -> Iterator[list[Card]]:
    for ranks in combinations_with_replacement(range(13), size):
        # Taking the suits in rotation gives equal ranks different suits.
        mixed = {4 * rank + place % 4 for place, rank in enumerate(ranks)}
        if len(mixed) == size:
            yield [PACK[index] for index in sorted(mixed)]
        if size > 1 and len(set(ranks)) == size:
            yield [PACK[4 * rank] for rank in ranks]


@cache
def example_hands() -> list[PokerHand]:
    """One hand of each strength, from the weakest up."""
    return sorted(map(PokerHand, one_of_each_kind(5)), key=lambda hand: hand.strength)


@cache
def examples(size: int) -> Array:
    """One set of each kind with this many cards, in the order of their numbers."""
    return from_cards(example_hands() if size == 5 else one_of_each_kind(size))


def _keys(cards: Array) -> Array:
    """The ranks as the digits 1 to 13 of a number in base 14, plus 14**5 if suits are mixed."""
    digits = np.zeros((6, cards.shape[1]), np.uint8)
    digits[6 - len(cards) :] = cards // 4 + 1
    # The suit is the last two bits of Card.index, so XOR leaves 0 there for equal suits.
    digits[0] = np.bitwise_or.reduce(cards ^ cards[:1], axis=0) & 3 != 0
    # Narrow numbers are faster. Two digits fit in one byte, and four in two bytes.
    high, middle, low = digits[0::2] * 14 + digits[1::2]
    keys: Array = (high.astype(np.uint16) * 14**2 + middle).astype(np.int32) * 14**2 + low
    return keys


@cache
def _kind_by_key() -> Array:
    keys = np.concatenate([_keys(examples(size)) for size in range(5, -1, -1)])
    table = np.zeros(2 * 14**5, np.int16)
    table[keys] = np.arange(len(keys))
    return table


def kinds_of(cards: Array) -> Array:
    """The kind of each column. For five cards, that is the strength."""
    return _kind_by_key().take(_keys(cards))


@cache
def _facts_about_kinds() -> list[dict[str, object]]:
    """Unlike a lambda, a partial lets a hand be pickled."""
    ready = {category: partial(getitem, [category], 0) for category in Category}
    return [
        {"_ranks": it._ranks, "_group_sizes": it._group_sizes, "evaluate": ready[it.evaluate()]}
        for it in example_hands()
    ]


def as_hands(hands: Array) -> Iterator[PokerHand]:
    """A new PokerHand for each column, without the checking and sorting that they do not need.

    Each has its own cards. It is also told the facts that follow from its kind alone.
    """
    facts = _facts_about_kinds()
    rows = np.array(PACK, object).take(hands).tolist()
    for cards, kind in zip(zip(*rows), kinds_of(hands).tolist()):
        hand = object.__new__(PokerHand)
        object.__setattr__(hand, "__dict__", {**facts[kind], "cards": cards})
        yield hand


@cache
def _category_by_key() -> Array:
    table = np.zeros(2 * 14**5, np.int8)
    table[_keys(examples(5))] = [hand.evaluate() for hand in example_hands()]
    return table


def categories_of(hands: Array) -> Array:
    return _category_by_key().take(_keys(hands))


@cache
def category_by_hand_number() -> Array:
    hands = every_hand()
    return np.concatenate([categories_of(hands[:, batch]) for batch in batches(hands.shape[1])])
