import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given

from pokerlib import ANY_PAIR, JACKS_OR_BETTER, Category, Deck, PokerHand, Rank, Rules, odds
from pokerlib.cards import PACK
from pokerlib.odds.arrays import every_hand
from pokerlib.odds.kinds import example_hands
from pokerlib.odds.lines import line_by_kind
from pokerlib.odds.symmetry import standard_hands
from support import hands

SHORT_ROYAL = Rules(ANY_PAIR.pays, Rank.JACK, 5)
BEST = odds.solve(JACKS_OR_BETTER).strategy


@pytest.mark.parametrize(
    ("rules", "payout", "variance"),
    [
        (ANY_PAIR, 1.2840656268, 4.638751),
        (JACKS_OR_BETTER, 0.9954390437, 19.514676),
        (SHORT_ROYAL, 0.9837345695, 4.926806),
        (Rules(ANY_PAIR.pays, max_discards=0), 0.6285683504, 0.938900),
    ],
)
def test_the_known_returns(rules, payout, variance):
    solution = odds.solve(rules)
    assert float(solution.expected_payout) == pytest.approx(payout, abs=1e-10)
    assert solution.variance == pytest.approx(variance, abs=1e-6)
    assert solution.probabilities.sum() == pytest.approx(1)
    assert solution.contributions.sum() == pytest.approx(payout)


def test_the_known_fractions():
    assert odds.solve().expected_payout == Fraction(25595576138616, 19933230517200)
    assert len(standard_hands()[1]) == 134_459
    table = odds.rank_holds("2H 6D 9D 9S AD")
    worth = dict(zip(map(str, table["hold"]), table["expected_payout"]))
    assert (len(worth), worth["9D 9S"], worth["6D 9D AD"]) == (
        26,
        Fraction(1661, 1081),
        Fraction(702, 1081),
    )
    best = odds.rank_holds("4S 8D 9H JC AD").iloc[0]
    assert (str(best["hold"]), best["expected_payout"]) == ("8D AD", Fraction(10163, 16215))


def random_rules(seed, max_discards):
    """Weaker hands may well pay more."""
    chance = random.Random(seed)
    pays = {category: chance.randrange(50) for category in Category}
    return Rules(pays, chance.choice(list(Rank)), max_discards)


@pytest.mark.parametrize("seed", range(6))
def test_rank_holds_against_playing_out_every_draw(seed):
    rules, deck = random_rules(seed, seed % 3), Deck(seed)
    table = odds.rank_holds(deck.deal(5), rules)
    assert len(set(table["hold"])) == sum(comb(5, size) for size in range(rules.max_discards + 1))
    assert table["expected_payout"].is_monotonic_decreasing
    for _, row in table.iterrows():
        finals = [PokerHand(row["hold"] + new) for new in combinations(deck, 5 - len(row["hold"]))]
        assert row["expected_payout"] == Fraction(sum(map(rules.payout, finals)), len(finals))
        counts = Counter(hand.evaluate() for hand in finals)
        for category in Category:
            assert row[category.name.lower()] == pytest.approx(counts[category] / len(finals))


@pytest.mark.parametrize("seed", range(3))
def test_all_32_holds_against_a_search_of_every_hand(seed):
    rules, dealt = random_rules(seed, 5), Deck(seed + 10).deal(5)
    pays = np.array([rules.payout(hand) for hand in example_hands()])[
        odds.strengths(every_hand().T)
    ]
    shared = sum((every_hand() == card.index).any(axis=0) << n for n, card in enumerate(dealt))
    totals, draws = np.bincount(shared, pays), np.bincount(shared)
    table = odds.rank_holds(dealt, rules)
    assert len(table) == 32
    for hold, worth in zip(table["hold"], table["expected_payout"]):
        bits = sum(1 << dealt.index(card) for card in hold)
        assert worth == Fraction(int(totals[bits]), int(draws[bits]))


@given(hands)
def test_the_strategy_plays_the_top_row_of_rank_holds(hand):
    assert BEST(hand) == list(odds.rank_holds(hand, JACKS_OR_BETTER)["discard"][0])


def test_equal_holds_keep_more_cards_and_then_higher_ones():
    table = odds.rank_holds("2D 5H 7S 9C KD", Rules({}))
    assert list(map(str, table["hold"][:3])) == ["2D 5H 7S 9C KD", "5H 7S 9C KD", "2D 7S 9C KD"]
    assert odds.solve().strategy(PokerHand(PACK[:5])) == []


def test_a_machine_that_pays_only_for_nothing_breaks_up_good_hands():
    solution = odds.solve(Rules({Category.HIGH_CARD: 1}))
    assert solution.strategy("2D 5H 7S 9C KD") == []
    assert len(solution.strategy("2D 2H 2S 2C KD")) == 3


def test_huge_pays_are_exact_up_to_the_limit():
    scale = 10**9 // 250
    rules = Rules({category: pay * scale for category, pay in ANY_PAIR.pays.items()})
    assert odds.solve(rules).expected_payout == odds.solve().expected_payout * scale
    flat = odds.solve(Rules(dict.fromkeys(Category, 10**9), max_discards=5))
    assert (flat.expected_payout, flat.variance) == (10**9, 0)
    with pytest.raises(ValueError, match=r"Flush pays too much.*1,000,000,000"):
        odds.solve(Rules({Category.FLUSH: 10**9 + 1}))


def test_a_solution_can_be_made_from_bare_arrays():
    pays = np.zeros(line_by_kind().max() + 1, np.int64)
    totals = pays.copy()
    totals[0], totals[-1], pays[-1] = 3, 1, 10
    made = odds.Solution(line_totals=totals, pays=pays, strategy=BEST)
    assert (made.expected_payout, made.variance) == (Fraction(5, 2), 18.75)
    assert made.contributions[Category.ROYAL_FLUSH] == 2.5
    assert made.pay_lines["pay"].max() == 10
    assert len(made.strategy.standard_holds) == 134_459
