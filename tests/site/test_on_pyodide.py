"""The guard, the odds and every solved lesson, in one kernel of the site."""

import ast
import json
import os
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

from classroom.lessons import is_definition
from pokerlib.lab import LESSONS
from pokerlib.odds.dealer import Dealer
from publishing import ROOT
from support import NAMES, sweep

MISSING = r"(?<!numpy) could not be downloaded"
MISSING_OR_UNDEFINED = rf"{MISSING}|name .(pd|plt|charts). is not defined"
RIGHT = "return len({card.suit for card in cards}) == 1"
EQUITY = """
import sys, types
from pokerlib import odds
sys.modules["pandas"] = types.SimpleNamespace(Index=lambda *_, name: 0, DataFrame=lambda *all: all)
try:
    rows, *_ = odds.equity({!r}, {!r})
    print(*rows[0][:2])
finally:
    del sys.modules["pandas"]
"""


def verdict_on(lesson, body):
    lesson.execute("def is_flush(cards):\n    " + body.replace("\n", "\n    "))
    return lesson.execute("from pokerlib.exercises import check\ncheck('is_flush')")


def test_this_is_pyodide_with_no_psutil_and_32_bit_indexes(lesson):
    assert lesson.execute("import sys; sys.platform") == "'emscripten'"
    assert "No module named 'psutil'" in lesson.execute("__import__('psutil')")
    # Pyodide would fetch what a cell imports by name. This way, site_startup.py has to.
    assert lesson.execute("__import__('numpy').intp().nbytes") == "4"
    assert "pandas could not be downloaded" in lesson.execute("__import__('pandas')")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("for _ in [1, 2]:\n    try: sum(1 for _ in iter(int, 1))\n    except: pass", "running"),
        ("row = []\nwhile True: row.append(bytes(10**6))", "more memory"),
        ("row = [0]\nwhile True: row = row + row", "more memory"),
        ("return is_flush(cards)", "RecursionError"),
        ("import sys; sys.exit()", "not yet"),
        ("import random; return random.choice([])", "It happened in `is_flush`"),
    ],
)
def test_an_accident_is_stopped_and_the_kernel_lives(lesson, body, words):
    assert words in verdict_on(lesson, body)
    assert "is_flush: passed" in verdict_on(lesson, RIGHT)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("rules", "numerator"),
    [
        ("ANY_PAIR", 25595576138616),
        ("BonusPoker()", 19766982030036),
        ("DeucesWild()", 20085114000432),
    ],
)
def test_the_solver_is_exact(lesson, rules, numerator):
    lesson.execute("from pokerlib import ANY_PAIR, odds\nfrom pokerlib.house_rules import *")
    lesson.execute(f"solution = odds.solve({rules})")
    found = lesson.execute("print(solution.expected_payout)")
    assert found == str(Fraction(numerator, 19_933_230_517_200))


@pytest.mark.parametrize(
    ("hands", "board", "boards", "wins", "ties"),
    [
        (["AS AH", "KD KC"], "", 1_712_304, 1_388_072, 6538),
        (["AS KS", "QH QD"], "", 1_712_304, 787_966, 6732),
        (["AH KH", "9S 9C"], "9H 4H 2C", 990, 253, 0),
    ],
)
def test_equity_is_exact(lesson, hands, board, boards, wins, ties):
    """pandas only lays the figures out, so a stand-in hands them back as they come."""
    found = lesson.execute(EQUITY.format(hands, board))
    assert found == f"{Fraction(wins, boards)} {Fraction(ties, boards)}"


def test_a_seed_gives_the_same_rounds_as_anywhere_else(lesson):
    """`simulate_play` needs pandas for its result, so this asks its dealer."""
    code = "[cards[..., -500:].tolist() for cards in Dealer(1).deal(20_000)]"
    dealt = lesson.execute(f"from pokerlib.odds.dealer import Dealer\nprint({code})")
    assert dealt == str(eval(code, {"Dealer": Dealer}))


def look_over(cell, words):
    assert not re.search(r"Traceback \(most recent|\wWarning: ", words), words
    if cell.startswith("check("):
        assert re.search(r"^\w+: passed", words, re.MULTILINE), words
    if cell.startswith(("check_file(", "progress(")):
        assert "✓" in words
        assert not re.search("✗|○", words), words


def on_pyodide(lesson, cells, is_built_on_pandas):
    """Whether it ran whole. pandas and matplotlib cannot be downloaded here.

    Where the lesson is built on them, only definitions and checks are run once one is missed.
    In any other, that may cost a table or a chart, but no check and no later cell.
    """
    for program in (LESSONS / "solutions/projects").glob("*.py"):
        lesson.save(f"projects/{program.name}", program.read_text("utf-8"))
    lesson.execute("get_ipython().reset()")
    is_whole = True
    for cell in cells:
        if not is_built_on_pandas:
            look_over(cell, words := lesson.execute(cell))
            is_whole = is_whole and not re.search(MISSING, words)
            continue
        if is_whole or cell.startswith(("check(", "check_file(")):
            words = lesson.execute(cell)
            if not re.search(MISSING if is_whole else MISSING_OR_UNDEFINED, words):
                look_over(cell, words)
                continue
            print(f"Not run on Pyodide: {cell.splitlines()[-1]}")
            is_whole = False
        for node in filter(is_definition, ast.parse(cell).body):
            lesson.execute(ast.unparse(node))
    return is_whole


def on_cpython(tools, cells, folder):
    shutil.copytree(LESSONS / "solutions/projects", folder / "projects")
    (folder / "cells").write_text(json.dumps(cells))
    command = [tools / "cpython/bin/python", Path(__file__).with_name("like_a_page.py")]
    settings = {"PYTHONPATH": str(ROOT), "DISPLAY": ""}  # A page has no windows to open.
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True)
    return json.loads((folder / "said").read_bytes())


@pytest.mark.parametrize("name", sweep(NAMES, but=["01a_cards.ipynb", "02b_evaluating.ipynb"]))
def test_a_solved_lesson_passes(lesson, tools, tmp_path, name):
    cells = json.loads((LESSONS / "solutions" / name).read_bytes())["cells"]
    cells = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    if not on_pyodide(lesson, cells, is_built_on_pandas="05" <= name[:2] <= "09"):
        for cell, words in zip(cells, on_cpython(tools, cells, tmp_path), strict=True):
            look_over(cell, words)
        print("Run whole on CPython.")
