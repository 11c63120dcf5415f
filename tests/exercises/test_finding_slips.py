"""Slips that no list of mistakes foresees: the line, the kind, the family and the steps."""

import copy
import json
import random
import re
from dataclasses import asdict

import pytest

from pokerlib import Card, Deck
from pokerlib.exercises import Status, Verdict, judge
from support import judge_cell, judge_with_slip, namespace, run_cell, text_of, with_slip

DELETE = "self.slots[self.slots.index(card)] = None"
EACH_SLOT = "for slot in self.slots:\n            if slot == card:\n                slot = None"
SWITCH = 'clicked.description = f"{card} keep"'

# The exercise, what replaces what in its model answer, part of the cause, and part of its line.
SLIPS = [
    ("read_rank", "label in named", "label == 'A' or 'J'", "`'J'` stands alone", "or 'J'"),
    ("keep_button", SWITCH, SWITCH.replace(" = ", " == "), "stores nothing", "=="),
    ("keep_button", "on_click(switch)", "on_click(switch(button))", "at once", "on_"),
    ("report", 'f"EVALUATION', '"EVALUATION', "no `f` in front", "EVALUATION"),
    ("is_straight_flush", "is_flush(cards)", "is_flush", "`is_flush` is named but", "is_flush"),
    ("round_draw", "self.finished = True", "finished = True", "is `self.finished`", "True"),
    ("estimate_chance", "generator.sample", "random.sample", "`generator` is given", ".sample"),
    ("card_init", "self.suit = suit", "suit = self.suit", "right to left", "suit = self"),
    ("card_init", "not 1 <= rank <= 13", "rank < 1 and rank > 13",
     "`rank < 1 and rank > 13` is False when `rank` is 0. It needs to be True.", "and"),
    ("card_init", "rank <= 13", "rank < 13", "is False when `rank` is 13", "rank < 13"),
    ("card_init", "not 1 <= rank <= 13", "rank < 1 | rank > 13", "`|` works on the bits", "|"),
    ("card_str", "return LABELS[self.rank] + self.suit", "print(LABELS[self.rank] + self.suit)",
     "`print` only shows", "print"),
    ("deck_init", "range(1, 14)", "range(1, 13)", "is the numbers 1 to 12", "range(1, 13)"),
    ("delete_card", DELETE, EACH_SLOT, "the loop's variable `slot`", "slot = None"),
    ("is_three_of_a_kind", ".values()", "", "it gives its keys", "Counter"),
    ("is_four_of_a_kind", " or ", " | ", "`|` works on the bits", "|"),
    ("numbered", "enumerate(cards, 1)", "enumerate(cards)", "counts from 0", "enumerate"),
    ("hand_str", '" ".join', '", ".join', "is '2D, 4H, 6S, 8C, 10D'", "join"),
    ("report", '",\\n".join', '",/n".join', "A new line is written", "/n"),
    ("ask_again", "print(REPEATED)", 'print("REPEATED")', "is in quotes", "REPEATED"),
    ("card_equality", "(other, Card)", "(other, Domino)", "`Domino` is not the class", "Domino"),
    ("payout", "FLUSH: 6", "FLUSH: 5", "The entry for `Category.FLUSH` is `5`", "FLUSH: 5"),
    ("payout", "Category.FLUSH: 6,", "", "has no entry for Category.FLUSH", "= {"),
    ("balances", "        history.append", "    history.append",
     "runs once. It needs to run 3 times.", "append"),
]  # fmt: skip


@pytest.mark.parametrize(("exercise", "old", "new", "words", "line"), SLIPS)
def test_the_line_and_the_kind_of_slip(exercise, old, new, words, line):
    verdict = judge_with_slip(exercise, old, new)
    (cause,), (blamed,) = verdict.causes, verdict.lines
    assert words in cause
    assert line in blamed
    source = with_slip(exercise, old, new).splitlines()
    assert source[verdict.places[0].number - 1].strip() == blamed


def test_a_slip_in_a_helper_of_the_student_s_own_is_found_there():
    source = (
        "def suits(cards):\n    return {card.rank for card in cards}\n"
        "def is_flush(cards):\n    return len(suits(cards)) == 1"
    )
    verdict = judge_cell("is_flush", source)
    assert verdict.lines == ("return {card.rank for card in cards}",)
    assert "Look at line 2, in `suits`" in str(verdict)
    assert ".suit" not in str(verdict)  # The edit itself is never shown.


def test_the_lesson_s_own_helper_is_never_blamed():
    source = "def is_four_of_a_kind(cards):\n    r = ranks_of(cards)\n    return r[0] == r[3]"
    assert not any("sorted" in line for line in judge_cell("is_four_of_a_kind", source).lines)


def test_one_slip_made_twice_gets_both_lines():
    verdict = judge_with_slip("compare_by_value", "= 14 if", "= 13 if")
    assert [line.split()[0] for line in verdict.lines] == ["left", "right"]


def test_a_slip_that_does_not_bear_on_the_failure_is_not_named():
    source = """def is_pair(cards):
    spare = len(cards)
    note = "{spare} cards"
    return max(Counter(ranks_of(cards)).values()) > 2"""
    verdict = judge_cell("is_pair", source)
    assert "> 2` is False when" in verdict.causes[0]


def test_an_endless_loop_is_blamed_only_if_it_can_be_seen_to_be_stuck():
    loop = "def is_pair(cards):\n    i = 0\n    while i < 5:\n        "
    stuck = judge_cell("is_pair", loop + "j = i + 1")
    assert stuck.lines == ("while i < 5:",)
    assert "`i < 5` is True when `i` is 0. That stays the same" in stuck.causes[0]
    assert judge_cell("is_pair", loop + "i = i - 2").causes == ()


def test_when_nothing_is_known_nothing_is_said():
    verdict = judge_cell("is_pair", "def is_pair(cards): return sum(ranks_of(cards)) % 7 == 3")
    assert (verdict.status, verdict.causes, verdict.lines) == (Status.NOT_YET, (), ())
    assert verdict.steps


@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        ("evaluate", "Category.TWO_PAIR", "Category.PAIR", "wrong on every Two Pair hand, and"),
        ("is_three_of_a_kind", ">= 3", ">= 9", "the same answer every time: False"),
        ("is_straight", "ranks == [2", "ranks == [1", "every hand of A 2 3 4 5"),
        ("winner", "return 0", "return 1", "wrong on every tie,"),
    ],
)
def test_the_failing_family(exercise, old, new, words):
    assert words in judge_with_slip(exercise, old, new).message


def test_a_family_that_is_not_exact_is_not_called_so():
    verdict = judge_with_slip("is_three_of_a_kind", ">= 3", ">= 3 and ranks_of(cards)[0] != 7")
    assert "every" not in verdict.message


FORGETFUL = """def is_flush(cards):
    first = cards[0]
    for card in cards:
        same = card.suit == first.suit
    return same"""


def test_the_steps_show_each_variable_as_it_changes():
    verdict = judge_cell("is_flush", FORGETFUL)
    assert verdict.lines == ("same = card.suit == first.suit",)
    assert "`same` is False after turn 4, and True again after turn 5" in verdict.causes[0]
    assert [step.number for step in verdict.steps] == [1, 2, *[3, 4] * 5, 3, 5]
    assert verdict.steps[1].effects == (("first = ", Card.parse("2D")),)
    assert [step.effects for step in verdict.steps if step.number == 4] == [
        (("same = ", "True"),),
        (("same = ", "False"),),
        (),
        (),
        (("same = ", "True"),),
    ]
    assert verdict.steps[-1].effects == (("returns ", "True"),)
    folded = verdict._repr_html_().split("<details")[1]
    assert "first = 2♦" in text_of(folded)


def test_a_long_run_is_cut():
    steps = judge_with_slip("deck_init", "range(1, 14)", "range(1, 13)").steps
    assert len(steps) < 40
    assert "steps are left out" in " ".join(step.text for step in steps)
    assert ("self.slots[47] = ", Card.parse("QC")) in [e for step in steps for e in step.effects]
    endless = judge_cell(
        "is_pair", "def is_pair(cards):\n    n = 0\n    while n < 5:\n        n -= 1"
    )
    assert "The run goes on" in endless.steps[-1].text


def test_judging_changes_no_variable_and_prints_nothing(capsys):
    names = namespace("2b") | {"deck": Deck(1), "generator": random.Random(1)}
    source = """import functools, random
seen, tally, calls = [], {"a": [1]}, 0
class Log:
    count = 0
@functools.cache
def limit(): return 3
def is_pair(cards, kept=[]):
    global calls, made
    calls, made = calls + 1, True
    seen.append(1); kept.append(1); tally["a"].append(2); Log.count += 1
    deck.delete_card(deck.slots[0]) if deck.slots[0] else print(generator.random(), random.random())
    return max(Counter(ranks_of(cards)).values()) >= limit()"""
    run_cell(source, names)

    def state():
        generators = names["generator"].getstate(), random.getstate(), names["deck"].slots
        values = [names[name] for name in ("seen", "tally", "calls")], names["is_pair"].__defaults__
        return copy.deepcopy([values, generators, names["Log"].count, names["limit"](), [*names]])

    before, code = state(), names["is_pair"].__code__
    verdict = judge("is_pair", names)
    assert verdict.status == Status.NOT_YET
    assert state() == before
    assert names["is_pair"].__code__ is code
    assert capsys.readouterr() == ("", "")
    assert judge("is_pair", names) == verdict


def test_a_slow_clock_gives_the_same_verdict(monkeypatch):
    usual = judge_cell("is_flush", FORGETFUL)
    ticks = iter(range(10**9))
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) / 100)
    monkeypatch.setattr("time.perf_counter", lambda: next(ticks))
    assert judge_cell("is_flush", FORGETFUL) == usual


def test_a_verdict_is_plain_data():
    verdict = judge_with_slip("is_straight", "ranks == [2", "ranks == [1")
    assert verdict.mistakes and verdict.steps and verdict.lines
    assert Verdict.from_json(verdict.to_json()) == verdict
    assert json.dumps(asdict(verdict)["causes"]) == json.dumps([verdict.mistakes[0].wording])


def test_the_steps_say_which_way_each_if_went():
    source = """def is_flush(cards):
    for card in cards[:2]:
        if card.suit == "D":
            # A comment.

            suit = "red"
        elif card.rank > 20:
            return True
        else:
            suit = "other"
    return True
"""
    steps = judge_cell("is_flush", source).steps
    ways = [(step.number, step.effects) for step in steps if "if " in step.text]
    assert ways == [(3, (("True",),)), (3, (("False",),)), (7, (("False",),))]


def test_setting_the_loop_s_variable_is_named_even_if_more_is_missing():
    source = with_slip("delete_card", DELETE, EACH_SLOT)
    source = re.sub(r" *if card not in self.slots:\n.*\n", "", source)
    assert "the loop's variable `slot`" in judge_cell("delete_card", source).causes[0]
