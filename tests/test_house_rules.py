import copy
import itertools
import pickle
import random
import re
from fractions import Fraction

import pytest

from machines import DENOMINATOR, assert_holds_agree_with_every_draw, machine, red_flushes_double
from pokerlib import (
    JACKS_OR_BETTER,
    BonusPoker,
    Category,
    Deck,
    DeucesWild,
    PokerHand,
    Rank,
    Rules,
    VideoPoker,
    console,
    odds,
)
from pokerlib.cards import PACK
from pokerlib.notebook import coach
from pokerlib.notebook.pay_table import pay_table_html
from pokerlib.odds import arrays
from pokerlib.odds.kinds import example_hands
from pokerlib.rules import has_house_rules, line_name
from support import text_of

HANDS = 2_598_960
ACES = PokerHand("AS AH AD AC 9S")
ODD_ONE = PokerHand("3C 5H 8S 9S QD")


def is_hand(hand, other):
    """With the ranks compared first, the solver has few hands to ask about."""
    return [card.rank for card in hand] == [card.rank for card in other] and hand == other


def stand_pat_worth(hand, rules):
    table = odds.rank_holds(hand, rules)
    return dict(zip(map(len, table["hold"]), table["expected_payout"]))[5]


def test_bonus_poker_is_solved_with_nothing_assumed():
    solution = odds.solve(BonusPoker())
    assert solution.expected_payout == Fraction(19766982030036, DENOMINATOR)
    assert solution.note.startswith("Exact:")
    assert solution.pay_lines.loc["Four Aces", "pay"] == 80


def test_deuces_wild_in_every_function():
    rules = DeucesWild()
    solution = odds.solve(rules)
    assert solution.expected_payout == Fraction(20085114000432, DENOMINATOR)
    lines = solution.pay_lines
    assert lines["probability"].sum() == pytest.approx(1)
    assert lines["contribution"].sum() == pytest.approx(1.0076196120)
    assert [rules.pay_line(hand) for hand in lines["example"]] == list(lines.index)
    assert [rules.payout(hand) for hand in lines["example"]] == list(lines["pay"])
    assert_holds_agree_with_every_draw("2S 10H JH QH 9C", rules)
    assessment = odds.assess(solution.strategy, rules)
    assert assessment.expected_payout == solution.expected_payout
    assert assessment.mistakes.empty

    seen = []
    run = odds.simulate_play(3000, lambda hand: seen.append(hand) or [], rules, seed=1)
    assert run.payouts.tolist() == [rules.payout(hand) for hand in seen]
    notes = [solution, assessment, run, odds.rank_holds(ACES, rules).attrs["note"]]
    assert all("suits alike" in str(note) for note in notes)


@pytest.mark.parametrize("max_discards", [0, 2, 5])
def test_a_rule_that_changes_nothing_gets_the_plain_answer(max_discards):
    plain = odds.solve(Rules(JACKS_OR_BETTER.pays, Rank.JACK, max_discards))
    house = odds.solve(machine(lambda hand, pay: float(pay), max_discards))
    assert (house.expected_payout, house.variance) == (plain.expected_payout, plain.variance)
    assert house.probabilities.tolist() == pytest.approx(plain.probabilities.tolist())


def test_a_rule_that_favours_a_suit():
    rules = machine(red_flushes_double)
    solution = odds.solve(rules)
    assert solution.note.startswith("Exact:")
    assert solution.pay_lines.loc["Flush (house rule)", "pay"] == 12
    assert len(solution.strategy("3H 7H 9H KH KS")) == 1
    assert len(solution.strategy("3C 7C 9C KC KS")) == 3
    assert_holds_agree_with_every_draw("3H 7H 9H KH KS", rules)


def test_a_rule_that_touches_one_hand():
    rules = machine(lambda hand, pay: HANDS * is_hand(hand, ODD_ONE), max_discards=0)
    assert (stand_pat_worth(ODD_ONE, rules), stand_pat_worth("3H 5C 8S 9S QD", rules)) == (HANDS, 0)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (lambda: 1 / 0, "failed on the hand .* ZeroDivisionError"),
        (lambda: -1, "gave -1 .* cannot be negative"),
        (lambda: 2.5, "gave 2.5 .* whole number"),
        (lambda: float("nan"), "whole number"),
        (lambda: "80", "whole number"),
        (lambda: True, "whole number"),
        (lambda: None, "Is a return missing"),
        (itertools.count().__next__, "two different answers"),
    ],
)
def test_a_bad_payout_gets_a_message_that_shows_the_hand(wrong, words):
    rules = machine(lambda hand, pay: wrong() if is_hand(hand, ACES) else pay)
    for use in (lambda: odds.solve(rules), lambda: VideoPoker(rules, Deck.stacked(ACES)).payout):
        with pytest.raises(ValueError, match=words) as error:
            use()
        assert str(ACES) in str(error.value)


def test_a_rare_random_prize_and_a_huge_one_are_refused():
    chance = random.Random(1)
    with pytest.raises(ValueError, match="two different answers"):
        odds.solve(machine(lambda hand, pay: pay + 100 * (chance.random() < 0.001)))
    with pytest.raises(ValueError, match=r"pays too much for the hand .* 1,000,000,000"):
        odds.solve(machine(lambda hand, pay: pay * 10**8))


def test_a_print_in_a_payout_does_not_flood_the_page(capsys):
    rules = machine(lambda hand, pay: print("paying", pay) or pay)
    assert stand_pat_worth(ACES, rules) == 25
    assert "Four of a Kind 25" in rows(rules)
    assert capsys.readouterr().out == ""


def test_the_class_itself_and_a_missing_init_are_explained():
    class Forgetful(Rules):
        def __init__(self):
            self.bonus = 1

    with pytest.raises(TypeError, match=r"call DeucesWild\(\.\.\.\)"):
        odds.solve(DeucesWild)
    with pytest.raises(TypeError, match=r"must call super\(\).__init__"):
        VideoPoker(Forgetful())


def test_what_is_stored_on_one_hand_reaches_no_other():
    def remembering(hand, pay):
        if hand.is_royal_flush():
            return int(vars(hand).setdefault("suit", hand[0].suit) == "S")
        return 0

    royals = [PokerHand(f"10{s} J{s} Q{s} K{s} A{s}") for s in "DHSC"]
    assert [stand_pat_worth(hand, machine(remembering)) for hand in royals[1:3]] == [0, 1]

    vars(example_hands()[0])["left_over"] = True
    try:
        column = arrays.from_cards([example_hands()[0]])
        assert not hasattr(next(odds.kinds.as_hands(column)), "left_over")
    finally:
        del vars(example_hands()[0])["left_over"]


def test_a_survey_moves_a_progress_bar(monkeypatch):
    bars = []

    class Bar(arrays.tqdm):
        def __init__(self, **options):
            super().__init__(**options)
            self.label, self.steps = options["desc"], []
            bars.append(self)

        def update(self, step=1):
            self.steps.append(step)

    monkeypatch.setattr(arrays, "tqdm", Bar)
    odds.rank_holds(ACES, machine(red_flushes_double))
    moved = [bar for bar in bars if bar.total]
    assert [bar.label for bar in moved] == ["House: a first look", "House: suit by suit"]
    assert all(bar.steps == [1] * bar.total for bar in moved)


def test_copies_keep_the_house_rule():
    rules = DeucesWild(max_discards=3)
    rules.extras = {**rules.extras, "Four Deuces": 400}
    for twin in (copy.copy(rules), copy.deepcopy(rules), pickle.loads(pickle.dumps(rules))):
        assert (twin, twin.payout("2S 2H 2D 2C 9S")) == (rules, 400)
    assert repr(rules).startswith("DeucesWild({")
    assert has_house_rules(rules)
    assert not has_house_rules(JACKS_OR_BETTER)


def test_the_console_and_the_coach(capsys):
    game = VideoPoker(DeucesWild(), Deck.stacked("2S 2H 9D 9C 4S 9H"))
    assert coach.hint(game).startswith("Hint: discard 4♠.")
    typed = iter("30")
    console.play(game, lambda prompt: next(typed))
    printed = capsys.readouterr().out
    assert "Wild: 2H  2S\n" in printed
    assert printed.endswith("Your hand counts as: Five of a Kind.  You win 15 tokens.\n")
    assert coach.review(game).worth == Fraction(275, 47)


def rows(rules, winning=None):
    markup = pay_table_html(rules, winning and PokerHand(winning))
    return [text_of(row) for row in re.findall("<li.*?</li>", markup)]


def test_the_pay_table_shows_and_lights_the_machine_s_own_lines():
    assert rows(JACKS_OR_BETTER, "JS JH 2D 5C 9S")[-2:] == ["Two Pair 2", "► Pair, J or higher 1"]
    assert "►" not in "".join(rows(JACKS_OR_BETTER, "9D 9H 2D 5C JS"))
    assert rows(DeucesWild(), "2S 10H JH QH KH")[:4] == [
        "Royal Flush 800",
        "Four Deuces 200",
        "► Wild Royal Flush 25",
        "Five of a Kind 15",
    ]
    shown = rows(machine(red_flushes_double))
    assert {"Royal Flush 800", "Royal Flush (house rule) 1,600", "Flush 6"} <= set(shown)
    rare = machine(lambda hand, pay: 7 if hand == ODD_ONE else pay)
    assert rows(rare, ODD_ONE)[-1] == "► High Card (house rule) 7"


def test_a_wild_hand_with_no_name_takes_the_line_that_it_is_paid_for():
    class OneWild(Rules):
        def is_wild(self, card):
            return card.rank == 2

        def payout(self, hand):
            lifted = hand.evaluate() == Category.PAIR and hand[0].rank == 2 < hand[1].rank
            return 3 if lifted else super().payout(hand)

    low_pair = VideoPoker(OneWild(JACKS_OR_BETTER.pays, 11), Deck.stacked("2C 5S 8D 9C 10D"))
    low_pair.draw([])
    assert console.result_text(low_pair) == "Your hand does not pay.  You lose."
    game = VideoPoker(OneWild(JACKS_OR_BETTER.pays), Deck.stacked("2S 9D 9C 4S KH"))
    assert console.result_text(game) == "You have three of a kind.  You win 3 tokens."
    assert len(rows(game.rules)) == 9


def test_a_line_s_name_stays_text():
    class Bold(Rules):
        def pay_line(self, hand):
            return "<script>"

    assert "<script>" not in pay_table_html(Bold(JACKS_OR_BETTER.pays), ACES)
    assert rows(Bold(JACKS_OR_BETTER.pays)) == ["<script> 1 to 800"]


class LoneWild(Rules):
    """As in lesson 8."""

    def is_wild(self, card):
        return card.rank == 2

    def as_played(self, hand):
        four = [card for card in hand if not self.is_wild(card)]
        hands = [PokerHand([*four, card]) for card in PACK if len(four) == 4 and card not in four]
        return max(hands, key=lambda each: each.strength, default=hand)

    def payout(self, hand):
        return super().payout(self.as_played(hand))


class NamesOneLine(LoneWild):
    def pay_line(self, hand):
        return "Four Aces" if is_hand(hand, ACES) else super().pay_line(hand)


LEVEL = {**JACKS_OR_BETTER.pays, Category.TWO_PAIR: 1, Category.THREE_OF_A_KIND: 1}


@pytest.mark.parametrize("rules", [NamesOneLine(JACKS_OR_BETTER.pays, 11), LoneWild(LEVEL, 11)])
def test_a_wild_hand_is_named_as_it_is_paid(rules):
    for hand in [each for each in example_hands() if each[0].rank == 2][::5]:
        if pay := rules.payout(hand):
            assert line_name(rules, hand, pay) == str(rules.as_played(hand).evaluate()), hand


def test_a_wild_machine_s_table_has_one_pay_on_each_line():
    shown = rows(NamesOneLine(JACKS_OR_BETTER.pays, 11), "8S 8H 2D 5C KS")
    assert shown[-3:] == ["► Three of a Kind 3", "Two Pair 2", "Pair, J or higher 1"]
