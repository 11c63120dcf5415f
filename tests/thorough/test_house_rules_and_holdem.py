"""Lessons 8 and 9. Most answers here are the lesson's own, with one change."""

from unittest.mock import Mock

import pytest
from tqdm import tqdm

from pokerlib import odds
from pokerlib.exercises import Status, judge
from pokerlib.lessons.checks import lesson_8 as house_rules
from support import judge_cell, judge_with_slip, namespace, run_cell, with_slip

INIT, FACES = "super().__init__(sides)", "return super().faces() + [self.favourite] * self.extra"
ASK = "return super().payout(hand)"
PICK = "return max(tries.values(), key=strength_with)"
SAMPLE = "generator.sample(unseen, 5 - len(board))"

# The exercise, what replaces what, and words that the verdict must hold.
WRONG = [
    ("loaded_die", "LoadedDie(Die)", "LoadedDie", "does not inherit from `Die`"),
    ("loaded_die", INIT, "", "`Die.__init__` that sets `self.sides`"),
    ("loaded_die", INIT, "Die(sides)", "`Die.__init__` that sets `self.sides`"),
    ("loaded_die", INIT, "self.sides = sides", "`Die.__init__` refuses this"),
    ("loaded_die", INIT, "super().__init__(self, sides)", "passed a second time"),
    ("loaded_die", INIT, "super.__init__(sides)", "`super().`"),
    ("loaded_die", INIT, "Die.__init__(sides)", "call it on `super()`"),
    ("loaded_die", INIT, "super().__init__(sides, favourite, extra)", "arguments that it takes"),
    ("loaded_die", "def __init__", "def _init_", "Yours is called `_init_`"),
    ("loaded_die", "def faces", "def face", "Yours is called `face`"),
    ("loaded_die", "super().faces()", "self.faces()", "finds this same method again"),
    ("loaded_die", "super().faces()", "list(range(1, super().sides + 1))", "It is `self.sides`"),
    ("loaded_die", "super().faces()", "list(range(1, self.sides + 1))", "should reach the child"),
    ("loaded_die", "[self.favourite] * self.extra", "[self.favourite * self.extra]", "Expected"),
    ("loaded_die", FACES, "return super().faces().append(self.favourite)", "None"),
    ("bonus_machine", "BonusMachine(Rules)", "BonusMachine", "does not inherit from `Rules`"),
    ("bonus_machine", "def payout", "def pay_out", "Yours is called `pay_out`"),
    ("bonus_machine", "payout(self, hand)", "payout(hand)", "needs `self`"),
    ("bonus_machine", ASK, "return super.payout(hand)", "`super().`"),
    ("bonus_machine", ASK, "return super().payout(self, hand)", "passed a second time"),
    ("bonus_machine", ASK, "return self.payout(hand)", "finds this same method again"),
    ("bonus_machine", ASK, "return Rules.payout(hand)", "call it on `super()`"),
    ("bonus_machine", ASK, "super().payout(hand)", "has to `return` it"),
    ("bonus_machine", ASK, "", "without reaching a `return`"),
    ("bonus_machine", ASK, "return Rules(TABLE, 11, 5).payout(hand)", "hand with no bonus"),
    ("bonus_machine", ASK, "return JACKS_OR_BETTER.payout(hand)", "the same for every table"),
    ("bonus_machine", ASK, "return self.pays[hand.evaluate()]", "Pair hand with no bonus"),
    ("bonus_machine", ASK, "return pokerlib.BonusPoker().payout(hand)", "your own code"),
    ("bonus_machine", "return 80", "self.pays[Category.FOUR_OF_A_KIND] = 80", "fixed once"),
    ("bonus_machine", "return 80", "self.pays = {Category.FOUR_OF_A_KIND: 80}", "fixed once"),
    ("bonus_machine", "Rank.ACE", "1", "every hand with four aces"),
    ("bonus_machine", "[2, 3, 4]", "range(2, 4)", "every hand with four fours"),
    (
        "bonus_machine",
        "    def payout",
        "    def __init__(self, pays, lowest_pair, max_discards):\n        self.bonus = 80\n"
        "    def payout",
        "`Rules.__init__` that sets `self.pays`",
    ),
    ("best_substitute", "is_wanted and card not in four", "is_wanted", "appears twice"),
    ("best_substitute", "card.suit == four[0].suit or ", "", "stronger hand"),
    ("best_substitute", ".strength", ".evaluate()", "only the category"),
    ("best_substitute", PICK, "return max(map(strength_with, tries.values()))", "one card"),
    ("best_substitute", "max(", "min(", "stronger hand"),
    ("wild_machine", "def is_wild", "def iswild", "Yours is called `iswild`"),
    ("wild_machine", "card.rank == 2", "card == 2", "four twos are wild"),
    ("wild_machine", "self.is_wild(card)", "is_wild(card)", "write `self.is_wild`"),
    ("wild_machine", "self.is_wild(card)", "card.rank == 2", "only from `self.is_wild(card)`"),
    ("wild_machine", "hand = PokerHand", "PokerHand", "hand with exactly one two"),
    (
        "wild_machine",
        "hand = PokerHand([*tame, best_substitute(tame)])",
        "return self.payout(PokerHand([*tame, best_substitute(tame)]))",
        "finds this same method again",
    ),
    (
        "best_of_seven",
        "hand.strength > best.strength",
        "hand.evaluate() > best.evaluate()",
        "ranks",
    ),
    ("best_of_seven", "return best", "return best.strength", "a PokerHand"),
    ("best_of_seven", "return best", "return pokerlib.best_hand(cards)", "your own code"),
    ("estimate_equity", "pots += 0.5", "pots += 0", "they should tie"),
    ("estimate_equity", "mine + theirs + board]", "mine + board]", "appears twice"),
    ("estimate_equity", "theirs + full", f"theirs + board + {SAMPLE}", "same new cards"),
    ("estimate_equity", "pots / trials", "100 * pots / trials", "more than 1"),
    ("estimate_equity", SAMPLE, f"random.Random(seed){SAMPLE[9:]}", "trials end the same way"),
    ("estimate_equity", "random.Random(seed)", "random.Random()", "same seed"),
    ("estimate_equity", "random.Random(seed)", "random.Random(1)", "`seed`"),
]
CLUMSY = [
    ("loaded_die", FACES, f"print(vars(self))\n        {FACES}"),
    ("bonus_machine", ASK, "print(hand)\n        return super(BonusMachine, self).payout(hand)"),
    (
        "best_substitute",
        PICK,
        "print(tries)\n    return sorted(tries.values(), key=strength_with)[-1]",
    ),
    ("wild_machine", "if len(tame) == 4:", "print(tame)\n        if 5 - len(tame) == 1:"),
    ("best_of_seven", "if hand.strength >", "print(hand)\n        if hand.strength >="),
    ("estimate_equity", "generator = random.Random(seed)", "(generator := random).seed(seed)"),
]


@pytest.mark.parametrize(("exercise", "old", "new", "words"), WRONG)
def test_a_slip_is_named(exercise, old, new, words):
    verdict = judge_with_slip(exercise, old, new)
    assert verdict.status == Status.NOT_YET
    assert words in str(verdict)


@pytest.mark.parametrize(("exercise", "old", "new"), CLUMSY)
def test_a_clumsy_answer_passes(exercise, old, new):
    verdict = judge_with_slip(exercise, old, new)
    assert verdict.status == Status.PASSED, str(verdict)


def test_running_the_parents_cell_again_does_no_harm():
    assert judge_cell("loaded_die", "class Die: pass").status == Status.PASSED


def test_a_wrong_substitute_is_charged_once():
    names = run_cell(with_slip("best_substitute", "max(", "min("), namespace("8"))
    verdict = judge("wild_machine", names)
    assert (verdict.status, verdict.stand_ins) == (Status.PASSED, ("best_substitute",))


def own(rule, parent="Rules", made="OwnRules(TABLE, Rank.JACK, 5)"):
    return f"""
class OwnRules({parent}):
    def payout(self, hand):
        ranks = [card.rank for card in hand]
        {rule}
        return super().payout(hand)

def own_machine():
    return {made}
"""


EIGHTS = "if ranks.count(8) == 4: return {}"
EDGE = 121  # the highest prize for four eights that keeps the return within 99%


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (own("pass"), "just what a `Rules` with the same table"),
        (own("if ranks.count(8) == 5: return 99"), "just what a `Rules` with the same table"),
        (own("pass", "BonusMachine"), "just what a `BonusMachine`"),
        (own("pass", made="LuckySevens(TABLE, 11, 5)"), "just what a `LuckySevens`"),
        (own("pass", made="Rules(TABLE, 11, 5)"), "an object of your own class"),
        (own("pass", made="OwnRules"), "the class `OwnRules` itself"),
        (own("pass", "pokerlib.BonusPoker"), "library's machines"),
        (own("pass", "object", "OwnRules()"), "does not inherit from `Rules`"),
        (own(EIGHTS.format("random.randint(1, 999)")), "paid differently"),
        (own(EIGHTS.format(-1)), "0 or more"),
        (own(EIGHTS.format(2.5)), "a whole number"),
        (own(EIGHTS.format(0)), "too low"),
        (own(EIGHTS.format(800)), "too high"),
        (own("if ranks == [3, 5, 7, 9, 11]: return 1 // 0"), "ZeroDivisionError"),
        ("_7 = TABLE" + own(EIGHTS.format(88), made="OwnRules(_7, 11, 5)"), "A new kernel"),
        # One hand in 2,598,960 takes this machine from 97.3% to far above the target.
        (own("if ranks[0] == 10 and str(hand) == '10C JC QC KC AC': return 10**5"), "too high"),
    ],
)
def test_an_own_machine_is_refused_for_its_true_fault(source, words):
    verdict = judge_cell("own_machine", source)
    assert verdict.status == Status.NOT_YET
    assert words in str(verdict)


@pytest.mark.parametrize(("prize", "is_in_range"), [(0, True), (1, False)])
def test_one_token_decides_at_the_edge_of_the_range(prize, is_in_range):
    source = own("print(ranks)\n        " + EIGHTS.format(EDGE + prize))
    names = run_cell(source, namespace("8"))
    assert (100 * odds.solve(names["own_machine"]()).expected_payout <= 99) == is_in_range
    assert (judge("own_machine", names).status == Status.PASSED) == is_in_range


def test_the_solver_s_bar_reaches_the_student_and_their_prints_do_not(monkeypatch, capsys):
    at_once = {"delay": 0, "disable": False}
    monkeypatch.setattr(house_rules, "tqdm", lambda **options: tqdm(**options | at_once))
    verdict = judge_cell("own_machine", own("print('debug')\n        " + EIGHTS.format(88)))
    seen = capsys.readouterr().out
    assert verdict.status == Status.PASSED
    assert "OwnRules" in seen
    assert "debug" not in seen


def test_a_rule_that_outlasts_the_check_is_told_why(monkeypatch):
    monkeypatch.setattr(house_rules, "SOLVING_SECONDS", 1)
    verdict = judge_cell("own_machine", own("while ranks == [3, 5, 7, 9, 11]: pass"))
    assert (verdict.status, verdict.message) == (Status.NOT_YET, house_rules.OUT_OF_TIME)


def test_a_machine_that_misses_the_target_is_solved_only_once(monkeypatch):
    monkeypatch.setattr(odds, "solve", Mock(wraps=odds.solve))
    rule = "if ranks.count(8) == 4: return 100 * best_substitute(list(hand)[:4]).rank"
    assert "too high" in str(judge_cell("own_machine", own(rule)))
    assert odds.solve.call_count == 1
