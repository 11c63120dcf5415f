"""The bug hunt gives marks for each suspect caught."""

import pytest

from pokerlib.exercises import Status, Verdict, check, progress
from pokerlib.lessons.checks.lesson_7 import SUSPECTS
from pokerlib.lessons.checks.shared import hands
from support import judge_cell, judge_with_slip, namespace, run_cell

TWO = '"4D 4H 9S 9C KD": Category.TWO_PAIR, "AD 2H 3S 4C 5D": Category.STRAIGHT'  # A and E
WRONG = '"10D JH QS KC AD": Category.FLUSH'
PROPERTIES = "def my_properties(evaluate, cards):\n    said = evaluate(cards)\n"
ROYAL = "    if said == Category.ROYAL_FLUSH:\n        assert min(c.rank for c in cards) == 10\n"
UNTRUE = "    if len({c.suit for c in cards}) == 1:\n        assert said == Category.FLUSH\n"


@pytest.mark.parametrize(
    ("body", "twelfths", "words"),
    [
        ("return {}", 0, "0 of"),
        ("raise NotImplementedError()", 0, "not attempted"),
        ("return ['4D 4H 9S 9C KD']", 0, "dict"),
        (f"return {{{TWO}}}", 2, "earns 2/12"),
        (f"print('hm'); return {{{WRONG}, {TWO}}}", 2, "Without 1 wrong example"),
        (f"return {{'4D 4H': Category.PAIR, {TWO}}}", 2, "Without 1 wrong example"),
        (f"return {{{WRONG}}}", 0, "is not a Flush"),
    ],
)
def test_each_suspect_that_a_true_example_exposes(body, twelfths, words):
    verdict = judge_cell("my_examples", f"def my_examples():\n    {body}")
    assert verdict.share == twelfths / 12 and words in str(verdict), str(verdict)
    assert verdict.marks(3) == twelfths / 4
    assert Verdict.from_json(verdict.to_json()).share == verdict.share


def test_full_marks_need_a_pass():
    verdict = judge_with_slip("my_examples", "return {", 'return {"2D": 1,')
    assert (verdict.status, verdict.share) == (Status.NOT_YET, 11 / 12)


@pytest.mark.parametrize(
    ("body", "twelfths"),
    [
        (ROYAL, 1),
        (f"    print(said)\n{ROYAL}", 1),
        (UNTRUE + ROYAL, 1),
        (f"    assert said == nothing\n{ROYAL}", 1),
        (f"{ROYAL}    raise NotImplementedError()", 1),
        (f"{ROYAL}    return True", 1),
        ("    assert False", 0),
        ("    assert said == PokerHand(cards).evaluate()", 0),
        ("    while True: pass", 0),
    ],
)
def test_each_suspect_that_a_true_property_catches(body, twelfths):
    verdict = judge_cell("my_properties", PROPERTIES + body)
    assert verdict.share == twelfths / 12, str(verdict)


def test_the_share_is_what_trying_every_suspect_gives():
    source = (
        PROPERTIES
        + "    assert (said == Category.HIGH_CARD) <= (len({c.rank for c in cards}) == 5)\n"
    )
    source += "    assert evaluate(cards[::-1]) == said\n" + ROYAL
    properties = run_cell(source, namespace("7"))["my_properties"]
    caught = 0
    for evaluate, _ in SUSPECTS.values():
        try:
            for cards in hands.every_strength():
                properties(evaluate, cards)
        except AssertionError:
            caught += 1
    assert 1 < caught < 12
    assert judge_cell("my_properties", source).share == caught / 12


def test_the_student_s_function_is_put_back_and_progress_shows_the_marks(capsys):
    names = run_cell(PROPERTIES + UNTRUE + ROYAL, namespace("7"))
    code = names["my_properties"].__code__
    run_cell('check("my_properties"); progress(7)', names | {"check": check, "progress": progress})
    assert names["my_properties"].__code__ is code
    assert "my_properties (3): not yet, but 0.25 so far" in capsys.readouterr().out
