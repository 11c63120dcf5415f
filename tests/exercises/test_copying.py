"""Checks and edits run on a copy, so they leave the student's objects and files alone."""

import _thread
import builtins
import itertools
import os

import pytest

from classroom.checking import attempt
from classroom.code.copying import Copy
from classroom.diagnosis import finding
from pokerlib.exercises import Status, judge
from pokerlib.lessons.checks import COURSE
from support import IN_LESSONS, judge_cell, namespace, run_cell, status_of, with_slip

WRONG = "max(Counter(ranks_of(cards)).values()) > 2"
# Each makes `f`, which is True however often it is called on a new copy, and perhaps `state`.
WAYS_TO_WRITE = {
    "enum": """
import enum
class Suit(enum.Enum):
    H = 1, "red"
    def __init__(self, number, colour): self.colour = colour
    def mine(self): return isinstance(self, Suit) and self is Suit.H
class Rank(enum.IntEnum): TWO = 2; ACE = 14
class Side(enum.StrEnum): UP = "u"
FIRST, ORDER = Suit.H, {Rank.ACE: 1}
def f():
    by_name = Rank["TWO"] is Rank(2) is min(Rank) and ORDER[Rank.ACE] and Side("u") == "u"
    return FIRST.mine() and FIRST.colour == "red" and by_name and len(Rank) == 2""",
    "dataclass": """
from dataclasses import dataclass, field, replace
@dataclass(frozen=True, order=True, slots=True)
class C:
    rank: int
    tags: tuple = field(default_factory=tuple)
PACK = frozenset({C(1), C(2)})
def f(): return C(1) in PACK and C(1) < replace(C(1), rank=2) and repr(C(1)).startswith("C(")""",
    "named tuple": """
from collections import namedtuple
from typing import NamedTuple
class C(NamedTuple):
    rank: int
    def high(self): return C(self.rank + 13)
Pair = namedtuple("Pair", "a b")
ONE, TWO = C(1), Pair(C(2), [])
def f(): return type(ONE) is type(TWO.a) is C and ONE.high() == (14,) and isinstance(TWO, Pair)""",
    "inheritance": """
import abc, functools
@functools.total_ordering
class A(abc.ABC):
    state = []
    def __new__(cls, n): return super().__new__(cls)
    def __init__(self, n): self.__n = n
    @abc.abstractmethod
    def name(self): ...
    @property
    def n(self): return self.__n
    @functools.cached_property
    def twice(self): return 2 * self.n
    @classmethod
    def one(cls): return cls(1)
    def __eq__(self, other): return isinstance(other, A) and self.n == other.n
    def __lt__(self, other): return self.n < other.n
    def __hash__(self): return hash(self.n)
class B(A):
    def __init__(self, n): super().__init__(n); self.state.append(n)
    def name(self): return "b"
A.ALL = {B(1): "one"}
make, state = B.one, A.state
def f(): return A.ALL[make()] == "one" and B(2) >= B(1) and B(2).twice == 4 and state[0] == 1""",
    "closures and caches": """
import functools
def counted(function):
    calls = 0
    @functools.wraps(function)
    def wrapper(*a):
        nonlocal calls
        calls += 1
        return function(*a), calls
    return wrapper
@functools.cache
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
g = functools.partial(counted(fib), 30)
def f(): return g() == (832040, 1)""",
    "containers": """
import collections as c, random, types, numpy as np
state = [c.defaultdict(list), c.deque([1], 3), c.Counter("aa"), {1}, types.SimpleNamespace(n=0)]
state.append(state)
class Row(list): pass
state += [Row([1]), np.zeros(2)]
add, luck, first = state[1].append, random.Random(1), random.Random(1).random()
def f():
    d, q, counts, members, space, itself, row, array = state
    d[1].append(1); add(2); counts["a"] += 1; members.add(2); space.n += 1
    row.append(2); array += 1
    sizes = len(d[1]), len(q), counts["a"], len(members), space.n, len(row), array.sum()
    return sizes == (1, 2, 3, 2, 1, 2, 2) and itself is state and luck.random() == first""",
    "by name": """
class C: pass
ONE, state = C(), []
def f(): globals()["state"].append(1); return type(eval("ONE")) is C and len(state) == 1""",
}


@pytest.mark.parametrize("way", WAYS_TO_WRITE)
def test_a_copy_works_as_the_original_would_and_leaves_it_alone(way):
    names = run_cell(WAYS_TO_WRITE[way], {"__name__": "__main__"})
    before = repr(names.get("state"))
    for _ in range(2):
        copy = Copy(COURSE.notebook(names), ["f"])
        assert copy.find("f")()
    classes = [
        it for it in copy.names_read if getattr(names.get(it), "__module__", "") == "__main__"
    ]
    assert [name for name in classes if copy.find(name) is names[name]] == []
    assert repr(names.get("state")) == before
    assert names["f"]()


def test_a_count_in_any_plain_object_is_left_as_found():
    source = "from types import SimpleNamespace\nstats = SimpleNamespace(calls=0)\nquit = 0\n"
    source += "def is_pair(cards):\n    stats.calls += 1 + quit\n    return "
    for result, status in [(WRONG, Status.NOT_YET), (WRONG.replace(">", ">="), Status.PASSED)]:
        names = run_cell(source + result, namespace("2b"))
        assert judge("is_pair", names).status == status
        assert (names["stats"].calls, names["quit"]) == (0, 0)


@pytest.mark.parametrize(
    "logging",
    [
        "with open(name, 'a') as log: log.write('x')",
        "Path(name).write_text('x')",
        "open(name, 'w').close(); open(kept).close(); remove(name)",
        "print('x', file=opened, flush=True)",
    ],
)
def test_edits_change_no_file(tmp_path, monkeypatch, logging):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("mine")
    source = f"""from os import remove
from pathlib import Path
opened = open("log", "a")
def is_pair(cards):
    name, kept, label = "log", "mine", str(cards[0])
    if cards[0].rank == 2 == cards[1].rank:
        {logging}
    return {WRONG}"""
    sizes = []

    def diagnose(failure):
        sizes.append({it.name: it.stat().st_size for it in tmp_path.iterdir()})
        return finding.diagnose(failure)

    monkeypatch.setattr("classroom.judging.diagnose", diagnose)
    names = run_cell(source, namespace("2b"))
    with names["opened"]:
        assert judge("is_pair", names).lines == (f"return {WRONG}",)
    assert [{it.name: it.stat().st_size for it in tmp_path.iterdir()}] == sizes
    assert (tmp_path / "mine").read_text() == "mine"


@pytest.mark.parametrize("runs", [0, 1, 2, 3, 5, 20])
def test_an_interrupt_in_any_run_leaves_the_class_working(monkeypatch, runs):
    names = run_cell(with_slip("card_init", "rank <= 13", "rank < 13"), namespace("1a"))
    code, usual = names["Card"].__init__.__code__, (builtins.open, builtins.input, os.remove)
    count, start = itertools.count(), attempt.Attempt.turn_to

    def turn_to(self, case):
        if self.case_id is None and next(count) == runs:
            assert names["Card"].__init__.__code__ is code  # even while an edit is being tried
            _thread.interrupt_main()
        start(self, case)

    monkeypatch.setattr(attempt.Attempt, "turn_to", turn_to)
    with pytest.raises(KeyboardInterrupt):
        judge("card_init", names)
    assert names["Card"].__init__.__code__ is code and str(names["Card"](2, "D")) == "2D"
    assert (builtins.open, builtins.input, os.remove) == usual


def test_a_stand_in_takes_keywords_as_the_student_named_them():
    wrong = (
        with_slip("winner", "one > two", "one < two").replace("first", "a").replace("second", "b")
    )
    report = with_slip("report", "winner(first, second)", "winner(b=second, a=first)")
    verdict = judge_cell("report", f"{wrong}\n{report}")
    assert (verdict.status, verdict.stand_ins) == (Status.PASSED, ("winner",))


ODD_VALUES = """
import numpy as np, pandas as pd
class Odd:
    def __init__(self, *given): self.given = given
ODD = [
    float("nan"), float("inf"), 1j, {}, {1: []}, [[]], [None] * 5, (Odd(), Odd()), Odd, Odd(),
    np.arange(3), [np.arange(3)], pd.Series([1, 2]), pd.DataFrame({"category": [[]]}), iter([]),
]
"""


@pytest.mark.parametrize("exercise", IN_LESSONS, ids=lambda each: each.id)
def test_no_odd_value_breaks_a_check(exercise):
    """As an answer's result, or as what each attribute and method of its class holds."""
    names = run_cell(ODD_VALUES, {"__name__": "__main__"})
    parts = ["rank", "suit", "slots", "cards", "finished"]
    methods = ["__str__", "__repr__", "__eq__", "__hash__", "__lt__", "draw", "get_random_card"]
    for value in names["ODD"]:
        answer = run_cell("def give(*_): return value", names | {"value": value})["give"]
        if exercise.name[0].isupper():
            made = dict.fromkeys(parts, value) | dict.fromkeys(methods, answer)
            answer = type(exercise.name, (names["Odd"],), made | {"__module__": "__main__"})
        status = status_of(exercise.id, names | {exercise.name: answer})
        assert status == Status.NOT_YET, value
