import ast
import re
import subprocess
import sys
import threading
from pathlib import Path

import executing
import pytest

from pokerlib.exercises import Status, check, hint, passed, progress
from pokerlib.lessons.checks import COURSE
from support import judge_cell, judge_with_slip, namespace


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "still running"),
        (
            "while True:\n        try: sum(range(99))\n        except Exception: pass",
            "still running",
        ),
        ("while True: print(cards)", "flood of text"),
        ("big = []\n    while True: big.append('x' * 10**5 + str(len(big)))", "more memory"),
        ("x = 1\n    return cards[5]", "IndexError.*line 3: `return cards\\[5\\]`"),
        ("return is_pair(cards)", "RecursionError"),
        ("print(True)", "printed, but returned nothing"),
        ("if len(cards) == 4: return True", "returned None"),
        ("return len(cards)", "wrong kind of value"),
        ("x = 1\n    raise NotImplementedError()", "is missing there, and delete it"),
        ("cards[0].rank = 1", "A card cannot be changed"),
        ("return 'True'", "wrong kind of value"),
        ("return input('Pair? ')", r"calls `input\(\)`"),
        ("exit()", r"calls `exit\(\)`"),
        ("cards.pop()\n    return True", "changed the list"),
        ("cards.sort()\n    return is_two_pair(cards)", "changed the list"),
    ],
)
def test_an_accident_gets_a_plain_message(body, words, capsys):
    threads = threading.active_count()
    verdict = judge_cell("is_pair", f"def is_pair(cards):\n    {body}")
    assert verdict.status == Status.NOT_YET
    assert re.search(words, str(verdict))
    assert threading.active_count() <= threads
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("parameters", ["", "a, b, c, d, e"])
def test_a_wrong_signature(parameters):
    verdict = judge_cell("is_pair", f"def is_pair({parameters}):\n    return True")
    assert "`def` line has too many parameters for that, or too few" in verdict.causes[0]


@pytest.mark.parametrize(
    ("exercise_id", "source"),
    [
        ("is_flush", "def is_flush(cards): return PokerHand(cards).is_flush()"),
        ("is_pair", "def is_pair(cards): return PokerHand(cards).evaluate() in (1, 2, 3, 6, 7)"),
        ("evaluate", "def evaluate(cards): return PokerHand(cards).strength[0]"),
        ("by_value", "by_value = pokerlib.by_value"),
        ("card_str", "class Card(pokerlib.Card): pass"),
        ("deck_init", "Deck = pokerlib.Deck"),
        ("payout", "payout = ANY_PAIR.payout"),
        ("report", "def report(first, second): return str(showdown(first, second))"),
        ("my_strategy", "my_strategy = odds.solve().strategy"),
        ("hold_value", "def hold_value(cards, hold): return odds.rank_holds(cards).iloc[0, 2]"),
    ],
)
def test_the_library_s_own_version_does_not_pass(exercise_id, source):
    assert "Write your own" in judge_cell(exercise_id, source).causes[0]


def test_a_right_answer_may_print_and_warn():
    source = """import warnings
def is_flush(cards):
    print("debug", cards)
    warnings.warn("careful")
    return len({card.suit for card in cards}) == 1"""
    assert judge_cell("is_flush", source).status == Status.PASSED


def test_a_variable_left_over_from_an_example_is_pointed_out():
    source = "counts = Counter('banana')\ndef is_pair(cards): return max(counts.values()) > 1"
    assert "never uses `cards`" in judge_cell("is_pair", source).causes[0]


@pytest.mark.parametrize(
    ("exercise_id", "source"),
    [
        ("payout", "pays = {1: 1}\ndef payout(cards): return pays.get(len(cards), 0)"),
        ("my_machine", "mine = pokerlib.ANY_PAIR\ndef my_machine(): return mine"),
    ],
)
def test_a_variable_that_belongs_outside_is_not_blamed(exercise_id, source):
    verdict = judge_cell(exercise_id, source)
    assert verdict.status == Status.NOT_YET
    assert "outside" not in str(verdict)


def test_assigning_to_an_outer_variable_is_explained():
    source = "seen = 0\ndef is_pair(cards):\n    seen += 1"
    assert "makes a new variable" in judge_cell("is_pair", source).causes[0]


def test_a_weak_strategy_is_shown_what_to_discard():
    verdict = judge_cell("my_strategy", "def my_strategy(hand): return []")
    hand = [str(card) for card in verdict.case.cards["hand"]]
    assert verdict.actual == f"discard nothing (keep {' '.join(hand)})"
    discards, kept = re.fullmatch(r"discard (.+) \(keep (.+)\)", verdict.expected).groups()
    assert sorted(discards.split() + kept.split()) == sorted(hand)


LOOP = "for n in Counter(ranks_of(cards)).values():\n        "


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return max(Counter(cards).values()) >= 2", "not the same as its rank"),
        ("return len(set(cards)) < 5", "not the same as its rank"),
        (
            "if is_two_pair: return True\n    return len(set(ranks_of(cards))) < 5",
            "`is_two_pair` is named but not called",
        ),
        ("return is_flush or len(set(ranks_of(cards))) < 5", "of the type `function`"),
        (LOOP + "if n >= 2: return True\n        else: return False", "first turn"),
        (LOOP + "if n >= 2: return True\n        return False", "first turn"),
    ],
)
def test_a_slip_that_shows_in_the_code_is_pointed_out(body, words):
    assert words in judge_cell("is_pair", f"def is_pair(cards):\n    {body}").causes[0]


@pytest.mark.parametrize(
    "body",
    [
        LOOP + "if n > 3: return True\n    return False",
        LOOP + "if n < 4: continue\n        return True\n    return False",
        "is_flush = False\n    return is_flush or False",
    ],
)
def test_code_that_only_resembles_a_slip_is_not_told_it(body):
    verdict = judge_cell("is_pair", f"def is_pair(cards):\n    {body}")
    assert verdict.status == Status.NOT_YET
    assert not re.search("first turn|not called", str(verdict))


def test_a_set_of_cards_is_no_slip_outside_a_predicate():
    verdict = judge_cell("hold_value", "def hold_value(cards, hold): return len(set(cards))")
    assert verdict.status == Status.NOT_YET
    assert "not the same as its rank" not in str(verdict)


def test_a_helper_from_an_earlier_lesson_has_to_be_copied():
    verdict = judge_cell("tie_break", "def tie_break(first, second): return ranks_of(first)")
    assert "from an earlier lesson" in verdict.causes[0]


def test_a_student_s_text_stays_text():
    verdict = judge_cell("is_pair", "def is_pair(cards): return '<script>'")
    assert "&lt;script&gt;" in verdict._repr_html_()


def test_a_project_s_item_can_be_named_as_its_rubric_shows_it(capsys):
    hint("prints_hands")
    assert "Read its docstring" in capsys.readouterr().out


def test_hints_come_one_at_a_time_and_progress_follows_the_checks(capsys, monkeypatch):
    monkeypatch.setattr(check.__self__, "_latest", {})
    hints = COURSE.exercises["is_straight"].hints
    for text in hints:
        hint("is_straight")
        shown = capsys.readouterr().out
        assert [each for each in hints if each in shown] == [text]
    eval('check("is_pair")', namespace("2b") | {"check": check})
    progress("2b")
    assert passed("is_pair")
    assert f"Lesson 2b: 1 of {len(COURSE.lessons()['2b'].points)} passed" in capsys.readouterr().out
    with pytest.raises(ValueError, match="no exercise called 'is_pear'"):
        check("is_pear")


def test_a_collection_in_the_middle_of_a_check_does_not_crash_python():
    program = """
import gc
from support import judge_cell
gc.callbacks.append(lambda *_: None)
for threshold in (1, 4, 7):
    gc.set_threshold(threshold, 10**6, 10**6)
    print(judge_cell("is_pair", "def is_pair(cards): return is_pair(cards)"))
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[1]
    )
    assert printed.count(b"keeps calling itself") == 3


def test_a_check_works_after_ipython_has_shown_a_traceback():
    """It leaves a `parent` on operators, which every syntax tree shares."""
    executing.Source("cell", ["a == b or a in b or a > b"])
    assert hasattr(ast.parse("a == b").body[0].value.ops[0], "parent")
    assert judge_with_slip("is_pair", "", "").status == "passed"
