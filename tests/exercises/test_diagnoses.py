"""Each wrong answer here is a lesson's own solution with one slip of the kind students make."""

import sys

import pytest

from classroom import Mistake
from pokerlib import PokerHand
from pokerlib.exercises import Status
from pokerlib.lessons.checks import COURSE
from support import judge_with_slip, namespace, run_cell, status_of, with_slip

WHEEL = "if ranks == [2, 3, 4, 5, 14]:"
RUN = "ranks == list(range(ranks[0], ranks[0] + 5))"
SHAPE = "sorted(Counter(ranks_of(cards)).values()) == [2, 3]"
GROUPS = "sorted(groups, reverse=True)"
SUIT_SET = "{card.suit for card in cards}"
KEPT = "kept = [card for n, card in places if n not in positions]"
AS_TEXT = "return str(self) == str(other)"
NEW = "self.deck.deal(len(positions))"

# The mistake, the exercise, and what replaces what in the solution.
KNOWN = [
    (1, "is_straight", WHEEL, "if False:"),
    (2, "is_straight", "ranks_of(cards)", "sorted(r if r < 14 else 1 for r in ranks_of(cards))"),
    (2, "compare_by_value", "left - right", "first.rank - second.rank"),
    (
        3,
        "is_straight",
        RUN,
        "any(set(ranks) == {(r + n) % 13 + 2 for n in range(5)} for r in range(13))",
    ),
    (4, "is_straight", RUN, "ranks[4] - ranks[0] == 4"),
    (
        5,
        "is_straight",
        WHEEL,
        "if ranks[4] == 14 and ranks[:4] == list(range(ranks[0], ranks[0] + 4)):",
    ),
    (6, "is_straight", RUN, "all(ranks[n] + 1 == ranks[n + 1] for n in range(3))"),
    (6, "is_flush", SUIT_SET, "{cards[n].suit for n in range(4)}"),
    (
        7,
        "is_two_pair",
        "[count for count in counts if count >= 2]) ==",
        "[1 for a, b in pairwise(ranks_of(cards)) if a == b]) >=",
    ),
    (
        8,
        "evaluate",
        "if is_royal_flush(cards):",
        "if is_pair(cards): return Category.PAIR\n"
        "    if is_straight(cards): return Category.STRAIGHT\n"
        "    if is_royal_flush(cards):",
    ),
    (9, "is_full_house", SHAPE, "is_pair(cards) and is_three_of_a_kind(cards)"),
    (10, "is_full_house", SHAPE, "(r := ranks_of(cards))[0] == r[2] and r[3] == r[4]"),
    (11, "tie_break", WHEEL, "if False:"),
    (12, "tie_break", GROUPS, "ranks[::-1]"),
    (13, "tie_break", GROUPS, f"[g for g in {GROUPS} if g[0] > 1] or {GROUPS}"),
    (14, "tie_break", GROUPS, f"ranks[-1:] if PokerHand(cards).is_flush() else {GROUPS}"),
    (
        15,
        "tie_break",
        GROUPS,
        f"[sum(r for c, r in groups if c == 2), min(groups)]"
        f" if PokerHand(cards).evaluate() == 2 else {GROUPS}",
    ),
    (16, "tie_break", GROUPS, "ranks"),
    (16, "tie_break", GROUPS, "sorted(groups)"),
    (17, "tie_break", GROUPS, f"{GROUPS}, max(cards).suit"),
    (17, "tie_break", GROUPS, f"{GROUPS}, min(cards).suit.value"),
    (18, "is_royal_flush", "[0] == 10", "[4] == 14"),
    (18, "is_royal_flush", "ranks_of(cards)[0] == 10", "13 in ranks_of(cards)"),
    (19, "read_rank", "text[:-1]", "text[0]"),
    (19, "by_value", "(rank, ", "(str(rank), "),
    (20, "card_equality", "def __hash__", "def unused"),
    (20, "card_equality", " and self.suit == other.suit", ""),
    (21, "shuffle", "random.shuffle", "self.slots = random.shuffle"),
    (22, "get_random_card", "self.delete_card(card)", ""),
    (23, "get_random_card", "raise ValueError(", "while True: ("),
    (24, "delete_card", "self.slots[self.slots.index(card)] = None", "self.slots.remove(card)"),
    (25, "round_draw", KEPT, "kept = self.cards\n        for n in positions: del kept[n - 1]"),
    (26, "ask_again", "elif position in positions:", "elif False:"),
    (26, "ask_again", "not 1 <= position <= 5", "False"),
    (26, "ask_again", "except ValueError", "except KeyError"),
    (26, "ask_discards", "len(positions) < 3", "True"),
    (
        27,
        "round_draw",
        NEW,
        f"[c for c in Deck(sum(c.index for c in {NEW})) if c not in kept][: len(positions)]",
    ),
    (27, "hold_value", "not in cards", "not in hold"),
    (28, "is_three_of_a_kind", ">= 3", "== 3"),
    (29, "is_royal_flush", "is_straight_flush(cards)", "is_straight(cards)"),
    (30, "is_straight_flush", "is_straight(cards) and ", ""),
    (31, "is_straight_flush", " and ", " or "),
    (32, "is_full_house", SHAPE, "len(set(ranks_of(cards))) == 2"),
    (33, "compare_by_value", "left - right", "right - left"),
    (34, "compare_by_suit", "SUITS.index(", "ord("),
    (35, "tie_break", "PokerHand(cards).evaluate(), ", ""),
    (36, "tie_break", "return 0", "return 1"),
    (37, "payout", "evaluate(), 0)", "evaluate(), 0) - 1"),
]
UNKNOWN = [
    ("is_straight", RUN, f"ranks[0] != 7 and {RUN}"),
    ("is_flush", "== 1", "<= 2"),
    ("card_equality", "def __eq__(self, other):", f"def __eq__(self, other):\n        {AS_TEXT}"),
    ("evaluate", "return Category.FLUSH", "return Category.STRAIGHT"),
    ("payout", "FLUSH: 6", "FLUSH: 5"),
    ("round_draw", "self.cards, 1", "self.cards"),
    ("ask_discards", "< 3", "< 2"),
    ("confidence_interval", "math.sqrt(len(payouts))", "len(payouts)"),
    ("estimate_chance", "generator.sample", "random.Random(seed).sample"),
    ("my_strategy", ">= 3", ">= 4"),
    ("my_machine", "Rank.JACK", "Rank.TEN"),
    ("my_examples", '"QD KH AS 2C 3D": Category.HIGH_CARD,', ""),
    ("my_properties", "assert evaluate(cards[::-1]) == said", ""),
]


def test_every_mistake_is_tried():
    modules = [it for name, it in sys.modules.items() if name.startswith(COURSE.package)]
    found = {id(it): it for each in modules for it in vars(each).values() if type(it) is Mistake}
    assert sorted(found.values()) == sorted({row[0] for row in KNOWN})


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: f"{row[0]}-{row[1]}")
def test_a_known_mistake_gets_its_own_diagnosis(row):
    verdict = judge_with_slip(*row[1:])
    assert (verdict.status, verdict.mistakes) == (Status.NOT_YET, (row[0],)), str(verdict)


@pytest.mark.parametrize("row", UNKNOWN, ids=lambda row: row[0])
def test_another_bug_gets_a_failing_case_and_no_known_mistake(row):
    verdict = judge_with_slip(*row)
    assert (verdict.status, verdict.mistakes) == (Status.NOT_YET, ()), str(verdict)
    assert verdict.expected != verdict.actual or verdict.case.text


@pytest.mark.parametrize(
    ("exercise_id", "old", "new", "words"),
    [
        ("card_init", "__init__", "_init_", "two underscores"),
        ("card_init", "raise", "return", "Only `raise`"),
        ("card_str", "[self.rank]", "[rank]", "write `self.rank`"),
        ("card_str", "[self.rank]", "[self.ends()]", "has no method of that name"),
        ("card_str", "[self.rank]", "[mean([self.rank])]", "`from statistics import mean`"),
        ("card_str", "[self.rank]", "[Round(self.rank)]", "from an earlier lesson, copy it in"),
        (
            "card_str",
            "return LABELS[self.rank]",
            "self.rank = LABELS[self.rank]; return self.rank",
            "changed the card",
        ),
        ("get_random_card", " if card is not None", "", "already empty"),
        (
            "shuffle",
            "random.shuffle(self.slots)",
            "self.slots.sort(key=lambda _: random.random())",
            "Use `random.shuffle`",
        ),
        ("round_deal", "sorted(deck.deal(5))", "deck.deal(5).sort()", "in place and returns None"),
        ("my_strategy", "keep_matches(hand)", "list(hand)", "Too many discards"),
        ("my_strategy", "keep_matches(hand)", "int('x')", "Your code raised ValueError"),
        ("round_draw", "finished = True", "finished = bool(positions)", "`finished` is not right"),
        ("ask_discards", "ask(PROMPT)", "print(PROMPT) or ask()", "Pass it in"),
        (
            "my_properties",
            "said = evaluate(cards)",
            "evaluate('AD 2H 3S 4C 5D'); return",
            "Those are examples",
        ),
        (
            "my_machine",
            "Rules(pays,",
            "Rules({**JACKS_OR_BETTER.pays, Category(7): 18}, 11, 5) #",
            "of your own",
        ),
    ],
)
def test_a_slip_with_words_of_its_own(exercise_id, old, new, words):
    verdict = judge_with_slip(exercise_id, old, new)
    assert verdict.status == Status.NOT_YET
    assert words in str(verdict)


@pytest.mark.parametrize("row", UNKNOWN, ids=lambda row: row[0])
def test_the_grader_s_quick_check_refuses_it_too(row):
    names = run_cell(with_slip(*row), namespace(COURSE.exercises[row[0]].lesson))
    assert status_of(row[0], names) == Status.NOT_YET


def test_two_mistakes_at_once_are_both_named():
    verdict = judge_with_slip("is_straight", WHEEL, "return ranks[4] - ranks[0] == 4\n    if 0:")
    assert sorted(verdict.mistakes) == [1, 4]


def test_the_simplest_case_is_drawn_with_expected_beside_actual():
    verdict = judge_with_slip("is_straight", WHEEL, "if False:")
    assert "cards: 2D 3H 4S 5C AD\nExpected: True\nYours: False" in str(verdict)
    assert "♣" in verdict._repr_html_()


def test_a_lost_game_names_each_hand_s_category():
    verdict = judge_with_slip("tie_break", "PokerHand(cards).evaluate(), ", "")
    one, two = (PokerHand(verdict.case.cards[seat]).evaluate() for seat in ("first", "second"))
    assert one != two
    assert verdict.case.text == f"{one} against {two}"


def test_a_report_in_the_wrong_order_is_told_from_one_with_other_faults():
    assert "not their order" in judge_with_slip("report", "card in hand", "card in cards").causes[0]
    assert "order" not in str(judge_with_slip("report", "{wording};", "{wording}"))
