"""Two bugs at once, wrong methods, causes that must not be said, and answers on the border."""

import re

import pytest

from pokerlib.exercises import Status, judge, load
from pokerlib.lab import LESSONS
from support import judge_cell, judge_with_slip, with_slip

MORE = "there may be more to find"


def changed(exercise, *pairs):
    source = with_slip(exercise, "", "")
    for old, new in pairs:
        assert old in source
        source = source.replace(old, new)
    return source


def in_project(project, item, old, new, folder):
    text = (LESSONS / f"solutions/projects/{project}.py").read_text("utf-8")
    text, count = re.subn(old, new, text, count=1)
    assert count
    (path := folder / f"{project}.py").write_text(text, "utf-8")
    return judge(f"{project}.{item}", vars(load(path)))


@pytest.mark.parametrize(
    ("exercise", "first", "second", "words"),
    [
        ("card_init", ("rank <= 13", "rank < 13"), ("not in SUITS", "== 'X'"), "`rank` is 13"),
        (
            "card_str",
            ("[self.rank]", "[self.rank - 1]"),
            ("+ self.suit", "+ ' ' + self.suit"),
            "`LABELS[self.rank - 1]` is 'A'",
        ),
        ("payout", ("FLUSH: 6", "FLUSH: 5"), ("HOUSE: 9", "HOUSE: 8"), "`Category.FLUSH` is `5`"),
    ],
)
def test_the_first_of_two_bugs_is_named(exercise, first, second, words):
    verdict = judge_cell(exercise, changed(exercise, first, second))
    assert words in (verdict.seen or verdict.causes[0])
    assert verdict.lines and MORE in verdict.remark
    assert MORE not in judge_with_slip(exercise, *first).remark


@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        ("confidence_interval", "stdev(payouts) /", "variance(payouts) / 1.96 /", "the variance"),
        ("legal_holds", "list(hold)", "[c for c in cards if c not in hold]", "cards to discard"),
        ("best_of_seven", "combinations(cards, 5)", "[cards[:5], cards[2:]]", "2 different hands"),
        ("round_draw", "self.deck.deal(len", "Deck().deal(len", "no card from this round's deck"),
        ("balances", "history = []", "history = [tokens]", "an extra 5 at the start"),
    ],
)
def test_what_is_computed_instead_is_said(exercise, old, new, words):
    verdict = judge_with_slip(exercise, old, new)
    assert verdict.lines or words in verdict.causes[0]


def test_with_no_cause_a_fact_is_told_and_no_line_is_blamed():
    source = "def is_pair(cards):\n    n = sum(ranks_of(cards))\n    return n % 7 == 3"
    verdict = judge_cell("is_pair", source)
    assert (verdict.causes, verdict.lines) == ((), ())
    assert re.search(r"What happened: It returns at line 3, .* when `n` is \d+", str(verdict))


def test_an_edit_that_does_nothing_is_not_blamed():
    """A stand-in for the right table would mend this chart, whatever edit came with it."""
    table = changed("frequency_table", ("return table", "return table.sort_values('count')"))
    chart = with_slip("frequency_chart", 'table["category"]', "[str(c) for c in Category]")
    verdict = judge_cell("frequency_chart", f"{table}\n{chart}")
    assert verdict.status == Status.NOT_YET
    assert all("barh" in line for line in verdict.lines)
    assert "subplots" not in str(verdict)


def test_a_function_that_is_handed_on_is_not_said_to_be_uncalled(tmp_path):
    old = r"(except ValueError:\n.*\n) *continue\n"
    verdict = in_project("video_poker", "bad_input", old, r"\1", tmp_path)
    assert verdict.status == Status.NOT_YET
    assert "not called" not in str(verdict)


def test_a_known_mistake_points_to_the_helper_that_makes_it(tmp_path):
    verdict = in_project("showdown", "evaluate", r"\[2, 3, 4, 5, 14\]", "[]", tmp_path)
    assert [place.function for place in verdict.places] == ["PokerHand.is_straight"]


PICK = "random.choice(left)"
WALK = (
    "next(c for c in (self.slots * 2)[random.randrange(52):] if c is not None)"  # on to a full slot
)
BARS = 'axes.barh(table["category"], table["share"])'
LINE = "range(1, len(payouts) + 1), means"


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("get_random_card", PICK, WALK),
        ("get_random_card", PICK, "random.choice(left[:-1] or left)"),
        ("get_random_card", PICK, "left[random.randint(-1, len(left) - 1)]"),
        (
            "confidence_interval",
            "(mean - 1.96 * standard_error",
            "(max(0, mean - 1.96 * standard_error)",
        ),
        ("frequency_chart", BARS, 'table.plot.barh(x="category", ax=axes)'),
        ("frequency_chart", "return figure", "return plt.Figure()"),
        ("estimate_equity", "for card in PACK", "for card in PACK[:-1]"),
        ("estimate_equity", "for card in PACK", "for card in PACK[1:]"),
    ],
)
def test_a_subtly_wrong_answer_does_not_pass(exercise, old, new):
    assert judge_with_slip(exercise, old, new).status == Status.NOT_YET


def test_the_best_category_is_not_enough_from_either_end_of_the_pack():
    source = """def best_substitute(four):
    spare = [card for card in reversed(PACK) if card not in four]
    return max(spare, key=lambda card: PokerHand([*four, card]).evaluate())"""
    assert judge_cell("best_substitute", source).status == Status.NOT_YET


def test_equal_hashes_are_not_equality():
    by_hash = (
        "    def __eq__(self, other):\n        return hash(self) == hash(other)\n\n    def __hash"
    )
    verdict = judge_with_slip("card_equality", "    def __hash", by_hash)
    assert verdict.status == Status.NOT_YET


def test_a_shuffle_that_brings_dealt_cards_back_does_not_pass(tmp_path):
    new = r"self.__init__(); \1"
    verdict = in_project("video_poker", "deck", r"(random\.shuffle\()", new, tmp_path)
    assert "puts the dealt cards back" in verdict.causes[0]


NAMED_BY_TEXT = (
    'axes.barh(range(10), table["share"]); '
    '[axes.text(0, n, name) for n, name in enumerate(table["category"])]'
)


@pytest.mark.parametrize(
    ("exercise", "old", "new", "remark"),
    [
        ("frequency_chart", BARS, NAMED_BY_TEXT, ""),
        ("frequency_chart", "axes.barh(", "axes.bar(", "labels are swapped"),
        ("running_mean_chart", LINE, "means", "starts at x = 0"),
        ("running_mean_chart", LINE, "[0, *means]", "starts at x = 0"),
        ("play", "You discard :", "You discard:", "The spaces differ"),
    ],
)
def test_what_the_task_does_not_forbid_gets_at_most_a_remark(exercise, old, new, remark):
    verdict = judge_with_slip(exercise, old, new)
    assert verdict.status == Status.PASSED
    assert remark in verdict.remark and bool(remark) == bool(verdict.remark)


def test_a_case_says_all_that_is_needed_to_follow_it():
    source = """state = ["keep"]
def keep_button(card):
    button = widgets.Button(description=f"{card} keep")
    def switch(_):
        state[0] = "discard" if state[0] == "keep" else "keep"
        button.description = f"{card} {state[0]}"
    button.on_click(switch)
    return button"""
    assert "clicked, in order: AS 10H." in judge_cell("keep_button", source).case.text
    verdict = judge_with_slip("legal_holds", "list(hold)", "[]")
    assert verdict.expected != verdict.actual


@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        ("card_repr", "!r", "", "keeps its quotes"),
        ("payout", "STRAIGHT_FLUSH: 50", "STRAIGHT: 50", "is in the dict twice"),
    ],
)
def test_one_bug_is_told_as_one(exercise, old, new, words):
    verdict = judge_with_slip(exercise, old, new)
    assert words in verdict.causes[0] and MORE not in verdict.remark


def test_an_edit_that_fits_by_luck_gives_no_cause():
    code = "def by_value(card):\n    n = card.rank\n    if n == 1:\n        n = 13\n"
    verdict = judge_cell("by_value", code + "    return n, SUITS.index(card.suit)")
    assert verdict.lines == ("n = 13",) and "before is lost" not in str(verdict)
