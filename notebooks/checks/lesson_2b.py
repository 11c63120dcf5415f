"""Lesson 2b: the nine predicates, and evaluate."""

from functools import partial

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import exercise
from classroom.reading.returned import as_bool, as_category
from pokerlib.hand import Category, PokerHand

from .shared import hands as cases
from .shared import wrong_evaluators
from .shared.sweeps import LIBRARY_EVALUATORS, require_on_every_strength

HINTS = {
    Category.PAIR: [
        "Start from `ranks_of(cards)`, and loop over every two positions: a loop inside a loop.",
        "Start the inner loop one past the outer position, or each card will match itself.",
        "Return True at the first two equal ranks, and False only after both loops have ended.",
    ],
    Category.THREE_OF_A_KIND: [
        "Give `Counter` the ranks, not the cards. Its `.values()` are the counts.",
        "Only the largest count matters, and `max` finds it.",
        "Four of a kind must pass too, so use `>=` and not `==`.",
    ],
    Category.FOUR_OF_A_KIND: [
        "Write down the sorted ranks of 7 7 7 7 K, and of 7 7 7 7 2. Where do the sevens lie?",
        "In a sorted list, if the two ends of a stretch are equal, so is everything between them.",
        "The four can start at position 0 or at position 1. Test both, and join them with `or`.",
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


def predicate(category: Category, attempt: Attempt) -> str:
    return require_on_every_strength(
        attempt,
        lambda cards: as_bool(attempt.value(attempt.answer, cards)),
        partial(wrong_evaluators.right, category),
        wrong_evaluators.PREDICATES[category],
    )


for category, hints in HINTS.items():
    name = f"is_{category.name.lower()}"
    off_limits = [getattr(PokerHand, name), *LIBRARY_EVALUATORS]
    right = partial(wrong_evaluators.right, category)
    exercise(name, *hints, right=right, off_limits=off_limits)(partial(predicate, category))


@exercise(
    "evaluate",
    "Write one `if` for each predicate, each with its own `return`.",
    "A full house passes four of the tests. Which of them has to be asked first?",
    "A hand that fails all nine is `Category.HIGH_CARD`.",
    right=cases.category_of,
    off_limits=LIBRARY_EVALUATORS,
)
def evaluate(attempt: Attempt) -> str:
    return require_on_every_strength(
        attempt,
        lambda cards: as_category(attempt.value(attempt.answer, cards)),
        cases.category_of,
        wrong_evaluators.EVALUATORS,
    )
