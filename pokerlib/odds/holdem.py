"""Exact Texas Hold'em chances, by counting boards that must end alike. See docs/method.md."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import TYPE_CHECKING

import numpy as np

from pokerlib.cards import Card, Cards, Suit, as_text, parse_cards
from pokerlib.odds.arrays import Array, sort_columns
from pokerlib.odds.kinds import kinds_of

if TYPE_CHECKING:
    import pandas as pd

WAYS = np.array([[comb(left, taken) for taken in range(6)] for left in range(5)], np.int32)


def equity(hands: Iterable[Cards], board: Cards = "") -> "pd.DataFrame":
    """Each player's chance to win alone, chance to tie, and expected share of the pot.

    >>> print(equity(["AH KH", "9S 9C"], "9H 4H 2C")["win"]["AH KH"])
    23/90
    """
    import pandas as pd

    players, shared = _read(hands, board)
    left = np.ones((13, 4), np.intp)  # Which cards are still in the deck, by rank and suit.
    left.flat[[card.index for cards in [*players, shared] for card in cards]] = 0
    to_come = 5 - len(shared)

    # Without a flush, only the ranks that come can matter.
    boards = _ways(left.sum(axis=1), to_come)
    by_ranks = np.array([_best_by_ranks(cards + shared, to_come) for cards in players])
    tally = np.zeros(2 ** len(players), np.int64)

    # A flush needs three of a suit on the board, which only one suit can have.
    for suit in Suit:
        gone = sum(1 << rank for rank in range(13) if not left[rank, suit.place])
        others = left.sum(axis=1) - left[:, suit.place]
        on_board = sum(card.suit == suit for card in shared)
        for count in range(max(0, 3 - on_board), to_come + 1):
            suited, places = _suited_boards(count, to_come)
            possible = suited & gone == 0
            suited, places = suited[possible], places[possible]
            weights = np.tile(_ways(others, to_come - count), len(suited))
            held = np.array([[_bits(cards + shared, suit)] for cards in players])
            flushes = _best_flushes().take(held | suited)[:, :, np.newaxis]
            best = np.maximum(by_ranks.take(places, axis=1), flushes)
            _add_winners(tally, best.reshape(len(players), -1), weights)
            np.subtract.at(boards, places.ravel(), weights)
    _add_winners(tally, by_ranks, boards)

    total, rows = int(tally.sum()), []
    for player in range(len(players)):
        pots = [
            (Fraction(int(tally[winners]), total), winners.bit_count())
            for winners in np.flatnonzero(tally).tolist()
            if winners >> player & 1
        ]
        win = Fraction(int(tally[1 << player]), total)
        tie = sum((chance for chance, _ in pots), -win)
        rows.append((win, tie, sum((chance / ways for chance, ways in pots), Fraction(0))))
    index = pd.Index([as_text(cards) for cards in players], name="hand")
    return pd.DataFrame(rows, index, ["win", "tie", "equity"])


def _read(hands: Iterable[Cards], board: Cards) -> tuple[list[list[Card]], list[Card]]:
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise TypeError(f'hands must be a list such as ["AS AH", "KD KC"], not {hands!r}.')
    players, shared = [parse_cards(hand) for hand in hands], parse_cards(board)
    if not 2 <= len(players) <= 9:
        raise ValueError(f"Hold'em needs two to nine hands, not {len(players)}.")
    for cards in players:
        if len(cards) != 2:
            raise ValueError(f"A Hold'em hand has two cards, not {len(cards)}: {as_text(cards)!r}.")
    if len(shared) not in (0, 3, 4, 5):
        raise ValueError(f"A board has no cards, or three, four or five, not {len(shared)}.")
    parse_cards([card for cards in [*players, shared] for card in cards])  # It refuses a repeat.
    return players, shared


def _bits(cards: list[Card], suit: Suit) -> int:
    return sum(1 << card.rank - 2 for card in cards if card.suit == suit)


def _add_winners(tally: Array, strengths: Array, weights: Array) -> None:
    """The tally has a place for each group of winners, with a bit for each player."""
    top = strengths.max(axis=0)
    winners = sum((row == top).astype(np.int16) << player for player, row in enumerate(strengths))
    np.add.at(tally, winners, weights)


@cache
def _rank_lists(size: int) -> Array:
    """Every sorted list of this many ranks, from 0 to 12, with one list in each column."""
    return np.array(list(combinations_with_replacement(range(13), size)), np.uint8).T.copy()


@cache
def _rank_counts(size: int) -> Array:
    return np.array([(_rank_lists(size) == rank).sum(axis=0) for rank in range(13)])


def _ways(left: Array, size: int) -> Array:
    """In how many ways each list of ranks can be dealt, with so many left of each rank."""
    ways = [WAYS[cards].take(taken) for cards, taken in zip(left, _rank_counts(size))]
    product: Array = np.prod(ways, axis=0, dtype=np.int64)
    return product


def _best_by_ranks(cards: list[Card], to_come: int) -> Array:
    """The strength of the best five of seven, flushes aside, for each list of ranks to come."""
    coming = _rank_lists(to_come)
    known = np.array([[card.rank - 2] for card in cards], np.uint8).repeat(coming.shape[1], axis=1)
    # Suits taken in rotation never make a flush.
    seven = sort_columns(np.vstack([known, coming])) * 4 + np.arange(7, dtype=np.uint8)[:, None] % 4
    fives = seven[np.array(list(combinations(range(7), 5))).T]
    best: Array = kinds_of(fives.reshape(5, -1)).reshape(21, -1).max(axis=0)
    return best


@cache
def _suited_boards(count: int, to_come: int) -> tuple[Array, Array]:
    """The ways for `count` of the cards to come to be of one suit.

    Each has its ranks as bits, and a row of places in _rank_lists(to_come): one for each list of
    ranks that the other cards may have.
    """
    lists = combinations_with_replacement(range(13), to_come)
    place_of = {ranks: place for place, ranks in enumerate(lists)}
    others = list(combinations_with_replacement(range(13), to_come - count))
    suited = list(combinations(range(13), count))
    places = [[place_of[tuple(sorted(ranks + rest))] for rest in others] for ranks in suited]
    return np.array([sum(1 << rank for rank in ranks) for ranks in suited]), np.array(places)


@cache
def _best_flushes() -> Array:
    """For the ranks held in one suit, as bits: the best flush's strength, or 0 if there is none."""
    fives = np.array(list(combinations(range(13), 5))).T
    best = np.zeros(2**13, np.int16)
    best[(1 << fives).sum(axis=0)] = kinds_of((4 * fives).astype(np.uint8))
    for rank in range(13):  # A further card can only help.
        best = np.maximum(best, best[np.arange(2**13) & ~(1 << rank)])
    return best
