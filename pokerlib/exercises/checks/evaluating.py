"""Lesson 2b: the nine predicates, and evaluate."""

from collections.abc import Callable, Sequence
from functools import partial
from numbers import Integral
from typing import Any

from pokerlib import odds
from pokerlib.exercises import cases, wrong_evaluators
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.comparing import answers, as_bool, require_right
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.mistakes import Suspect
from pokerlib.exercises.verdict import NotYet
from pokerlib.hand import Category, PokerHand

STRENGTH = vars(PokerHand)["strength"].fget
LIBRARY_EVALUATORS = [PokerHand.evaluate, STRENGTH, odds.categories, odds.strengths]

HINTS = {
    Category.PAIR: [
        "Count how often each rank appears, as the example counts letters. Count ranks, not cards.",
        "Is any count 2 or more? Or, another way: are there fewer than five different ranks?",
    ],
    Category.THREE_OF_A_KIND: [
        "This is `is_pair` with a different number.",
        "Four of a kind must pass too, so use `>=` and not `==`.",
    ],
    Category.FOUR_OF_A_KIND: [
        "Look at the largest count.",
        "`Counter(ranks_of(cards)).values()` gives the counts, and `max` the biggest of them.",
    ],
    Category.TWO_PAIR: [
        "Count ranks, not matches: how many ranks appear at least twice?",
        "Loop over the counts, and add one for each that is 2 or more.",
    ],
    Category.FULL_HOUSE: [
        "Write down the counts for Q Q Q 5 5, and for 5 5 5 Q Q. What do they share?",
        "Sort the counts, and compare the result with a list.",
    ],
    Category.FLUSH: [
        "Collect the five suits. Ranks do not matter here.",
        "A set of the suits has how many members, in a flush?",
    ],
    Category.STRAIGHT: [
        "Sort the ranks first. The cards come in any order.",
        "Each rank must be one more than the rank before it: four comparisons for five cards.",
        "One straight fails that test. Its sorted ranks are [2, 3, 4, 5, 14]; test for those.",
    ],
    Category.STRAIGHT_FLUSH: [
        "You have written both halves of this already.",
        "Call your two functions, and join them with `and`.",
    ],
    Category.ROYAL_FLUSH: [
        "A royal flush is a straight flush with one more condition. Here an ace's rank is 14.",
        "Two straight flushes hold an ace, and two hold a king. Look at the lowest rank instead.",
    ],
}


def try_on_every_strength(
    attempt: Attempt,
    read: Callable[[Any], object],
    right: Callable[[cases.Five], object],
    suspects: Sequence[Suspect],
) -> str:
    def announce(cards: cases.Five) -> None:
        attempt.trying(cards=cards)

    table = [(cards,) for cards in cases.hands()]
    actual = answers(attempt, table, announce, read)
    try:
        require_right(table, announce, actual, right, suspects)
    except NotYet as failure:
        in_order = sorted(attempt.case.cards["cards"])
        if not failure.mistakes and attempt.call(attempt.answer, in_order) == right(in_order):
            failure.remark = (
                "With the same cards sorted, your answer is right. They come in any order."
            )
        raise
    return f"Right on {len(table):,} hands, which cover every mix of ranks, suited or not."


def predicate(category: Category, attempt: Attempt) -> str:
    right = partial(wrong_evaluators.right, category)
    return try_on_every_strength(attempt, as_bool, right, wrong_evaluators.PREDICATES[category])


for category, hints in HINTS.items():
    name = f"is_{category.name.lower()}"
    own_version = getattr(PokerHand, name)
    register = exercise("2b", name, *hints, off_limits=[own_version, *LIBRARY_EVALUATORS])
    register(partial(predicate, category))


def as_category(result: Any) -> Category:
    if isinstance(result, bool) or not isinstance(result, Integral) or not 0 <= int(result) <= 9:
        raise NotYet("That is not a category.", "a Category, such as Category.PAIR", repr(result))
    return Category(int(result))


@exercise(
    "2b",
    "evaluate",
    "Write one `if` for each predicate, each with its own `return`.",
    "A full house passes four of the tests. Which of them has to be asked first?",
    "A hand that fails all nine is `Category.HIGH_CARD`.",
    off_limits=LIBRARY_EVALUATORS,
)
def evaluate(attempt: Attempt) -> str:
    return try_on_every_strength(
        attempt, as_category, cases.category_of, wrong_evaluators.EVALUATORS
    )
