"""A house rule is asked again whenever it may have changed, and otherwise it is not."""

import copy

import ipywidgets
import pytest

from machines import machine
from pokerlib import DeucesWild, PokerHand, odds
from pokerlib.notebook.panel import refill
from pokerlib.odds import arrays, tables
from pokerlib.odds.fingerprint import fingerprint
from support import namespace, run_cell, status_of

ODD_ONE = "3C 5H 8S 9S QD"
RULE = """
from pokerlib import Rules
class Mine(Rules):
    def payout(self, hand):
        return int(hand[4].rank >= {})
rules = Mine({{}})
"""
PRIZE = "class Prize:\n    __repr__ = lambda self: 'a prize'\n    rank = 14\n"
WAYS = [
    ("LOW = {'rank': 14}", "LOW['rank']", "LOW['rank'] = 12"),
    ("def low(): return 14", "low()", "def low(): return 12"),
    ("", "getattr(self, 'low', 14)", "rules.low = 12"),
    ("", "getattr(self, 'low', 14)", "Mine.low = 12"),
    ("", "14", RULE.format(12)),
    (PRIZE + "PRIZES = [Prize()]", "PRIZES[0].rank", "PRIZES[0].rank = 12"),
    (PRIZE + "PRIZES = {Prize()}", "min(it.rank for it in PRIZES)", "Prize.rank = 12"),
    ("class P: __slots__ = 'r'\np = P(); p.r = 14", "p.r", "p.r = 12"),
    ("import numpy; LOW = numpy.full(5000, 14)", "int(LOW[2500])", "LOW[2500] = 12"),
    ("LOW = {0: 14}; low = LOW.get", "low(0)", "LOW[0] = 12"),
    ("import functools; L = [14]; low = functools.partial(min, L)", "low()", "L[0] = 12"),
    ("import types; other = types.ModuleType('other'); other.x = 14", "other.x", "other.x = 12"),
    ("import ipywidgets; box = ipywidgets.IntText(14)", "box.value", "box.value = 12"),
    ("LOW = 14", "globals()['LOW']", "LOW = 12"),
    ("import io; file = io.StringIO('14')", "int(file.getvalue())", "file.write('12')"),
]


def in_a_notebook(before, lowest):
    return run_cell(f"{before}\n{RULE.format(lowest)}", {"__name__": "__main__"})


def stand_pat_worth(rules):
    table = odds.rank_holds(ODD_ONE, rules)
    return dict(zip(map(len, table["hold"]), table["expected_payout"]))[5]


@pytest.mark.parametrize(("before", "lowest", "change"), WAYS)
def test_a_change_shows_however_the_rule_reaches_it(before, lowest, change):
    names = in_a_notebook(before, lowest)
    old = fingerprint(names["rules"])
    assert old is None or old == fingerprint(names["rules"])
    assert not names["rules"].payout(PokerHand(ODD_ONE))
    rules = run_cell(change, names)["rules"]
    assert rules.payout(PokerHand(ODD_ONE))
    assert old is None or old != fingerprint(rules)


@pytest.mark.parametrize(("before", "lowest", "change"), [WAYS[5], WAYS[-1]])
def test_the_odds_follow_a_change(before, lowest, change):
    names = in_a_notebook(before, lowest)
    assert stand_pat_worth(names["rules"]) == 0
    assert stand_pat_worth(run_cell(change, names)["rules"]) == 1


def test_an_unchanged_rule_is_not_surveyed_again_unless_every_hand_is_wanted(monkeypatch):
    calls = []
    rules = machine(lambda hand, pay: calls.append(1) or pay)
    first, asked = odds.solve(rules), len(calls)
    assert odds.solve(rules).expected_payout == first.expected_payout
    odds.rank_holds(ODD_ONE, copy.copy(rules))
    assert len(calls) < asked + 100
    assert fingerprint(DeucesWild()) == fingerprint(DeucesWild()) is not None
    monkeypatch.setattr(tables, "Survey", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        odds.solve(rules, every_hand=True)


def test_a_machine_that_has_been_checked_is_not_solved_again_for_its_chart(monkeypatch):
    names = namespace("8")
    assert status_of("own_machine", names) == "passed"
    monkeypatch.setattr(tables, "Survey", lambda *_: pytest.fail("It was surveyed again."))
    assert 0.97 <= odds.solve(names["own_machine"]()).expected_payout <= 0.99


def test_a_widget_shows_the_solver_s_bar_itself(monkeypatch, capsys):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    box = ipywidgets.HTML()

    def slow_work():
        with arrays.progress_bar(4, "hands", "Mine") as bar:
            bar.update()
            bar.refresh()
            assert '<progress value="1" max="4"' in box.value
        return "Solved"

    refill(box, slow_work)
    assert (box.value, capsys.readouterr().err) == ("Solved", "")
