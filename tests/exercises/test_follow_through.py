"""One slip is charged once."""

import pytest

from pokerlib.exercises import Status, judge, passed
from pokerlib.lessons.checks import COURSE
from support import namespace, run_cell, with_slip

NO_WHEEL = "is_straight", "ranks == [2, 3, 4, 5, 14]", "False"


def verdicts(lesson_id, *cells):
    names = namespace(lesson_id)
    for cell in cells:
        run_cell(cell, names)
    return {id: judge(id, names) for id in COURSE.lessons()[lesson_id].points}


def failing(found):
    return [id for id, verdict in found.items() if verdict.status != Status.PASSED]


@pytest.mark.parametrize(
    ("lesson_id", "slip", "aided"),
    [
        ("2b", NO_WHEEL, ["is_straight_flush", "evaluate"]),
        ("1a", ("card_init", "rank <= 13", "rank < 13"), list(COURSE.lessons()["1a"].points)[1:]),
        ("1b", ("deck_init", "(1, 14)", "(1, 13)"), ["delete_card", "get_random_card", "shuffle"]),
        ("1b", ("delete_card", "] = None", "] == None"), ["get_random_card"]),
        ("2a", ("by_value", "14 if", "1 if"), ["card_order"]),
        ("2a", ("hand_init", "sorted(cards)", "list(cards)"), ["hand_str"]),
        ("3", ("winner", "one > two", "one < two"), ["report"]),
        ("4", ("payout", "FLUSH: 6", "FLUSH: 5"), ["play"]),
        ("4", ("round_deal", "sorted(deck.deal(5))", "deck.deal(5)"), ["round_draw", "play"]),
    ],
)
def test_only_the_exercise_with_the_slip_fails(lesson_id, slip, aided):
    found = verdicts(lesson_id, with_slip(*slip))
    assert failing(found) == [slip[0]]
    assert [id for id, verdict in found.items() if verdict.stand_ins] == aided
    for id in aided:
        assert found[id].stand_ins == (slip[0],)
        assert f"Go back to `{slip[0]}`" in found[id].remark


def test_a_helper_that_is_blank_missing_or_kept_in_a_table():
    table = """TESTS = [(globals()["is_" + c.name.lower()], c) for c in list(Category)[:0:-1]]
def evaluate(cards):
    return next((category for test, category in TESTS if test(cards)), Category.HIGH_CARD)"""
    blank = "def is_pair(cards):\n    raise NotImplementedError()"
    assert failing(verdicts("2b", blank, table)) == ["is_pair"]
    assert failing(verdicts("2b", "del is_pair")) == ["is_pair"]
    assert failing(verdicts("1b", "del Card")) == ["deck_init"]


def test_a_slip_in_a_card_that_was_pasted_from_lesson_1a_costs_nothing_in_1b():
    found = verdicts("1b", with_slip("card_init", "rank <= 13", "rank < 13"))
    assert failing(found) == []
    assert found["deck_init"].stand_ins == ("card_init",)


def test_code_with_no_text_is_followed_through_too():
    names = namespace("2b")
    exec(with_slip(*NO_WHEEL) + "\n" + with_slip("is_straight_flush", "", ""), names)
    assert judge("is_straight_flush", names).stand_ins == ("is_straight",)


def test_an_answer_s_own_slip_is_diagnosed_with_the_right_helper_in_place():
    own = with_slip("is_straight_flush", " and ", " or ")
    verdict = verdicts("2b", with_slip(*NO_WHEEL), own)["is_straight_flush"]
    assert verdict.lines == ("return is_straight(cards) or is_flush(cards)",)


def test_answers_that_only_call_each_other_both_fail():
    circle = "def is_flush(cards): return evaluate(cards) in (5, 8, 9)"
    assert {"is_flush", "evaluate"} <= set(failing(verdicts("2b", circle)))


def test_a_right_helper_is_not_replaced_by_one_that_the_answer_happens_to_suit():
    cells = (
        "def by_value(card): return (card.rank - 2) % 13 * 4 + SUITS.index(card.suit)",
        with_slip(
            "card_order",
            "by_value(self) < by_value(other)",
            "by_value(self)[0] < by_value(other)[0]",
        ),
    )
    found = verdicts("2a", *cells)
    assert failing(found) == ["card_order"]
    assert "by_value" not in found["card_order"].remark


def test_only_the_helper_that_matters_is_named():
    card = with_slip("card_str", "return LABELS[self.rank] + self.suit", "print(self.suit)")
    card = card.replace("not isinstance(other, Card)", "False")
    deck = with_slip("delete_card", 'f"{card} has', '"It has')
    verdict = verdicts("1b", card, deck)["delete_card"]
    assert verdict.stand_ins == ("card_equality",)
    assert "__eq__" in verdict.remark


def test_a_cell_that_runs_the_answer_waits_for_its_helpers():
    names = run_cell(with_slip(*NO_WHEEL), namespace("2b"))
    run_cell('check("evaluate")', names)
    assert passed("evaluate")
    assert not passed("evaluate", unaided=True)
