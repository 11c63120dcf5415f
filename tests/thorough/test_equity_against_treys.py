import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
import treys

from pokerlib import odds

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "dhsc"]
EVALUATOR = treys.Evaluator()


def by_treys(hands, board):
    dealt = [name for cards in [*hands, board] for name in cards]
    rest = [treys.Card.new(name) for name in NAMES if name not in dealt]
    *hands, board = ([treys.Card.new(name) for name in cards] for cards in [*hands, board])
    pots = Counter()
    for more in combinations(rest, 5 - len(board)):
        scores = [EVALUATOR.evaluate(hand, [*board, *more]) for hand in hands]
        pots[tuple(player for player, score in enumerate(scores) if score == min(scores))] += 1
    rows = []
    for player in range(len(hands)):
        mine = [(Fraction(n, pots.total()), len(who)) for who, n in pots.items() if player in who]
        win = sum(chance for chance, ways in mine if ways == 1)
        tie = sum(chance for chance, ways in mine if ways > 1)
        rows.append([win, tie, sum(chance / ways for chance, ways in mine)])
    return rows


@pytest.mark.parametrize("seed", range(96))
def test_boards_of_three_to_five_cards(seed):
    players, shown = 2 + seed % 8, 3 + seed % 3
    # Two suits make flushes common, and few ranks make ties and full houses common.
    pack = [
        NAMES,
        [name for name in NAMES if name[1] in "hs"],
        NAMES[-24:],
        NAMES[:20] + NAMES[-4:],
    ]
    cards = random.Random(seed).sample(pack[seed // 24], 2 * players + shown)
    hands, board = [cards[2 * n : 2 * n + 2] for n in range(players)], cards[2 * players :]
    assert odds.equity(hands, board).to_numpy().tolist() == by_treys(hands, board)


def test_nine_players_before_the_flop():
    cards = random.Random(1).sample(NAMES, 18)
    hands = [cards[2 * n : 2 * n + 2] for n in range(9)]
    assert odds.equity(hands).to_numpy().tolist() == by_treys(hands, [])
