from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest

from machines import DENOMINATOR, assert_holds_agree_with_every_draw, machine, red_flushes_double
from pokerlib import BonusPoker, Category, Deck, DeucesWild, PokerHand, Rank, Rules, Suit, odds
from pokerlib.cards import PACK
from pokerlib.odds import survey
from pokerlib.odds.arrays import HANDS, every_hand
from pokerlib.odds.holds import KEEP_ALL
from pokerlib.odds.kinds import as_hands
from pokerlib.odds.strategies import BestPlay

ODD_ONE = PokerHand("3C 5H 8S 9S QD")


def table(*pays):
    return dict(zip(Category, [0, *pays]))


def double_bonus(hand, pay):
    if not hand.is_four_of_a_kind():
        return pay
    rank = hand.strength[1]
    return 160 if rank == Rank.ACE else 80 if rank <= 4 else 50


def double_double_bonus(hand, pay):
    if hand.is_four_of_a_kind() and set(hand.strength[1:]) <= {2, 3, 4, Rank.ACE}:
        return 400 if hand.strength[1] == Rank.ACE else 160
    return double_bonus(hand, pay)


class NotSoUgly(DeucesWild):
    extras = DeucesWild.extras | {"Five of a Kind": 16}


MACHINES = {
    "bonus": (BonusPoker(), 19766982030036),
    "double bonus": (
        machine(double_bonus, 5, table(1, 1, 3, 5, 7, 10, 0, 50, 800)),
        19967619795936,
    ),
    "double double bonus": (
        machine(double_double_bonus, 5, table(1, 1, 3, 4, 6, 9, 0, 50, 800)),
        19730067740184,
    ),
    "deuces wild": (DeucesWild(), 20085114000432),
    "not so ugly": (NotSoUgly(table(0, 0, 1, 2, 3, 4, 4, 10, 800)), 19879070863788),
}


@pytest.mark.parametrize("name", MACHINES)
def test_the_published_returns_and_a_sample_of_holds(name):
    rules, numerator = MACHINES[name]
    assert odds.solve(rules).expected_payout == Fraction(numerator, DENOMINATOR)
    for dealt in ["2S AH AD 3H 4H", Deck(len(name)).deal(5)]:
        assert_holds_agree_with_every_draw(dealt, rules)


def test_deuces_wild_with_nothing_assumed():
    solution = odds.solve(DeucesWild(), every_hand=True)
    assert solution.expected_payout == Fraction(20085114000432, DENOMINATOR)
    assert solution.note.startswith("Exact:")
    assert "note" not in odds.rank_holds(ODD_ONE, DeucesWild()).attrs


@pytest.mark.parametrize("seed", range(40))
def test_deuces_wild_against_trying_every_substitute(seed):
    rules, deck = DeucesWild(), Deck(seed)
    deuces = 1 + seed % 2
    tame = [card for card in deck if card.rank > 2 and (seed % 4 < 2 or card.suit == "H")]
    tame = tame[: 5 - deuces]
    spare = [card for card in PACK if card not in tame]
    best = max(PokerHand([*tame, *some]).evaluate() for some in combinations(spare, deuces))
    line = rules.pay_line([*tame, *PACK[:deuces]])
    assert line.removeprefix("Wild ").replace("Five", "Four") == str(best)


def lucky_spade(hand, pay):
    return pay + 1 if hand[4].rank == Rank.ACE and hand[4].suit is Suit.SPADES else pay


def ends_match(hand, pay):
    """It names no suit, yet depends on the order in which suits are sorted."""
    return pay + (hand[0].rank == 9 and hand[0].suit == hand[4].suit)


@pytest.mark.parametrize("rule", [red_flushes_double, lucky_spade, ends_match])
def test_all_32_holds_of_a_rule_that_favours_suits(rule):
    rules = machine(rule)
    pays = np.fromiter(map(rules.payout, as_hands(every_hand())), np.int64)
    solution = odds.solve(rules)
    assert solution.note.startswith("Exact:")
    for dealt in map(PokerHand, ["9H 9S JH QH AS", "2D 7C 9D KD AC"]):
        shared = sum((every_hand() == card.index).any(axis=0) << n for n, card in enumerate(dealt))
        totals, draws = np.bincount(shared, pays), np.bincount(shared)
        ranking = odds.rank_holds(dealt, rules)
        for hold, worth in zip(ranking["hold"], ranking["expected_payout"]):
            bits = sum(1 << dealt.cards.index(card) for card in hold)
            assert worth == Fraction(int(totals[bits]), int(draws[bits]))
        assert solution.strategy(dealt) == list(ranking["discard"][0])
    assert odds.assess(solution.strategy, rules).expected_payout == solution.expected_payout
    standing = odds.assess(BestPlay(np.full(HANDS, KEEP_ALL, np.uint8), 0), rules)
    assert standing.expected_payout == Fraction(int(pays.sum()), HANDS)


def chance_of_making_one_hand(max_discards):
    """Keep the cards that belong, and as few others as the cap allows: any of those is fatal."""
    return sum(
        Fraction(comb(5, drawn) * comb(47, drawn), HANDS * comb(47, drawn))
        for drawn in range(max_discards + 1)
    )


@pytest.mark.parametrize("max_discards", range(6))
def test_one_hand_under_every_cap(max_discards):
    def prize(hand, pay):
        return int([card.rank for card in hand] == [3, 5, 8, 9, 12] and hand == ODD_ONE)

    solution = odds.solve(machine(prize, max_discards))
    assert solution.expected_payout == chance_of_making_one_hand(max_discards)


CARDS = set(ODD_ONE)
PAIRS = {(card.rank, card.suit) for card in ODD_ONE}


@pytest.mark.parametrize(
    "is_it",
    [
        lambda hand: hand == ODD_ONE,
        lambda hand: str(hand) == "3C 5H 8S 9S QD",
        lambda hand: set(hand) == CARDS,
        lambda hand: all(card in hand for card in ODD_ONE),
        lambda hand: [card.index for card in hand] == [7, 13, 26, 30, 40],
    ],
)
def test_one_hand_is_found_however_it_is_written(is_it, monkeypatch):
    monkeypatch.setattr(survey, "PATIENCE", 10**6)  # So that this computer's speed plays no part.

    class OneHand(Rules):
        def payout(self, hand):
            return int(is_it(hand))

    solution = odds.solve(OneHand({}, max_discards=0))
    assert solution.expected_payout == Fraction(1, HANDS)


def test_a_set_of_pairs_is_found_or_owned_up_to():
    """Which of the two depends on Python's order for a set, which changes from run to run."""

    def is_it(hand, pay):
        return int({(card.rank, card.suit) for card in hand} == PAIRS)

    solution = odds.solve(machine(is_it, max_discards=0))
    assert solution.expected_payout == Fraction(1, HANDS) or "every_hand=True" in solution.note


def test_a_hand_that_escapes_is_owned_up_to_and_every_hand_finds_it():
    def is_it(hand, pay):
        return int(all(a.suit is b.suit and a.rank == b.rank for a, b in zip(hand, ODD_ONE)))

    rules = machine(is_it, max_discards=0)
    assert "every_hand=True" in repr(odds.solve(rules))
    assert odds.solve(rules, every_hand=True).expected_payout == Fraction(1, HANDS)


def test_a_slow_rule_that_names_a_suit_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(survey, "PATIENCE", 0)
    solution = odds.solve(machine(lambda hand, pay: pay * bool(str(hand))))
    assert "suits alike" in solution.note
    assert float(solution.expected_payout) == pytest.approx(0.9954390437, abs=1e-10)


def test_a_strategy_is_assessed_by_the_house_s_pays():
    rules = DeucesWild(max_discards=3)
    assessment = odds.assess(odds.keep_matches, rules)
    lost = odds.solve(rules).expected_payout - assessment.expected_payout
    assert assessment.habits["cost"].sum() == pytest.approx(float(lost))
    low, high = odds.simulate_play(500_000, odds.keep_matches, rules, seed=1).interval
    assert low < assessment.expected_payout < high
