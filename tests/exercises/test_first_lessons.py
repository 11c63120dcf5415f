"""`__repr__` in lesson 1a, and the three ways of finding repeats in lesson 2b."""

import pytest

from pokerlib.exercises import Status, judge
from support import judge_cell, judge_with_slip, namespace, run_cell, with_slip

REPR = 'return f"Card({self.rank}, {self.suit!r})"'
STR = "return LABELS[self.rank] + self.suit"
BLANK = "raise NotImplementedError()"


@pytest.mark.parametrize(
    "body",
    [
        """return f'Card({self.rank},"{self.suit}")'""",
        """return "Card(" + str(self.rank) + ", '" + self.suit + "')" """,
        'return f"{type(self).__name__}(rank={self.rank}, suit={self.suit!r})"',
        f'print("here", self.rank); {REPR}',
    ],
)
def test_any_spelling_of_the_call_passes(body):
    verdict = judge_with_slip("card_repr", REPR, body)
    assert verdict.status == Status.PASSED, str(verdict)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('return f"Card({self.rank}, {self.suit})"', "The suit has no quotes"),
        ("""return f"Card('{self.rank}', '{self.suit}')" """, "The rank has quotes"),
        ('return f"Card({LABELS[self.rank]!r}, {self.suit!r})"', "The rank has quotes"),
        (REPR.replace("self.rank", "repr('A') if self.rank == 1 else self.rank"), "its label"),
        ("return str(self)", "the text for a player"),
        ('return "Card({self.rank}, {self.suit!r})"', "`f`"),
        ('print(f"Card({self.rank}, {self.suit!r})")', "print"),
        ("return Card(self.rank, self.suit)", "text"),
        ("""return "Card(1, 'S')" """, "not right"),
    ],
)
def test_a_wrong_repr_is_explained(body, words):
    verdict = judge_with_slip("card_repr", REPR, body)
    assert verdict.status == Status.NOT_YET
    assert words in str(verdict)


@pytest.mark.parametrize("body", [BLANK, "return self.name", "return repr(self)"])
def test_an_unfinished_repr_costs_no_other_exercise(body):
    names = run_cell(with_slip("card_repr", REPR, body), namespace("1a"))
    for other in ("card_init", "card_str", "card_equality"):
        assert judge(other, names).status == Status.PASSED
    assert judge("card_repr", names).status != Status.PASSED


def test_a_blank_str_costs_only_its_own_exercise():
    names = run_cell(with_slip("card_str", STR, BLANK), namespace("1a"))
    assert judge("card_str", names).status == Status.NOT_ATTEMPTED
    assert judge("card_repr", names).status == Status.PASSED


def test_the_lent_card_is_no_answer_to_lesson_1a():
    lent = "from pokerlib.exercises.spare import Card"
    for exercise in ("card_init", "card_str", "card_repr", "card_equality"):
        assert judge_cell(exercise, lent).status != Status.PASSED


def test_the_lent_card_is_never_blamed_in_lesson_1b():
    verdict = judge_with_slip("deck_init", "range(1, 14)", "range(2, 15)")
    assert (verdict.status, verdict.stand_ins) == (Status.NOT_YET, ())
    assert "There is no rank 14" in verdict.message


@pytest.mark.parametrize(
    ("name", "size"), [("is_pair", 2), ("is_three_of_a_kind", 3), ("is_four_of_a_kind", 4)]
)
@pytest.mark.parametrize(
    "way",
    [
        "any(sum(one == other for other in r) >= {size} for one in r)",
        "max(Counter(r).values()) >= {size}",
        "any(r[i] == r[i + {size} - 1] for i in range(6 - {size}))",
    ],
)
def test_each_way_of_finding_repeats_passes_for_each_size(name, size, way):
    source = f"def {name}(cards):\n    r = ranks_of(cards)\n    return {way.format(size=size)}"
    assert judge_cell(name, source).status == Status.PASSED


@pytest.mark.parametrize(
    ("name", "old", "new", "shown"),
    [
        ("is_pair", "range(i + 1,", "range(i,", "Expected: False"),
        ("is_pair", "    return False", "        return False", "Expected: True"),
        ("is_four_of_a_kind", " or ranks[1] == ranks[4]", "", "Expected: True"),
        ("is_four_of_a_kind", "ranks[3] or", "ranks[2] or", "Expected: False"),
    ],
)
def test_the_usual_slips_in_those_ways_are_caught(name, old, new, shown):
    verdict = judge_with_slip(name, old, new)
    assert verdict.status == Status.NOT_YET
    assert shown in str(verdict)
