"""Predicates and evaluators that each make one known mistake.

The checks match a student's answers against these, and the bug hunt uses twelve as its suspects.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pokerlib.cards import Rank
from pokerlib.exercises.cases import Five, as_hand, category_of
from pokerlib.exercises.mistakes import Suspect
from pokerlib.hand import WHEEL, Category

Predicate = Callable[[Five], bool]
Evaluator = Callable[[Five], Category]
BEST_FIRST = [category for category in reversed(Category) if category != Category.HIGH_CARD]


def right(category: Category, cards: Five) -> bool:
    return bool(getattr(as_hand(cards), f"is_{category.name.lower()}")())


def ranks(cards: Five) -> list[int]:
    return sorted(card.rank for card in cards)


def sizes(values: list[int]) -> list[int]:
    return sorted((values.count(value) for value in set(values)), reverse=True)


def is_run(values: list[int]) -> bool:
    return all(low + 1 == high for low, high in pairwise(sorted(values)))


def matches(cards: Five) -> int:
    return sum(low == high for low, high in pairwise(ranks(cards)))


def ace_only_high(cards: Five) -> bool:
    return is_run(ranks(cards))


def ace_only_low(cards: Five) -> bool:
    return is_run([1 if rank == Rank.ACE else rank for rank in ranks(cards)])


def wraps_round(cards: Five) -> bool:
    values = ranks(cards)
    return any(is_run([(rank - start) % 13 for rank in values]) for start in values)


def spans_four(cards: Five) -> bool:
    values = ranks(cards)
    return values[4] - values[0] == 4 or tuple(values) == WHEEL


def ace_completes_any_run(cards: Five) -> bool:
    values = ranks(cards)
    return is_run(values[:4]) if values[4] == Rank.ACE else is_run(values)


def run_of_four(cards: Five) -> bool:
    return is_run(ranks(cards)[:4])


def suited_four(cards: Five) -> bool:
    return len({card.suit for card in cards[:4]}) == 1


def two_matches(cards: Five) -> bool:
    return matches(cards) >= 2


def pair_and_three(cards: Five) -> bool:
    return right(Category.THREE_OF_A_KIND, cards)


def triple_at(end: int, cards: Five) -> bool:
    values = ranks(cards)
    return right(Category.FULL_HOUSE, cards) and values[2] == values[end]


def royal_with(wanted: set[Rank], cards: Five) -> bool:
    return right(Category.STRAIGHT_FLUSH, cards) and not wanted.isdisjoint(ranks(cards))


def in_first_four(size: int, cards: Five) -> bool:
    return sizes(ranks(cards)[:4])[0] >= size


def exactly(category: Category, cards: Five) -> bool:
    return category_of(cards) == category


PREDICATES: dict[Category, list[Suspect]] = {
    Category.PAIR: [
        (6, partial(in_first_four, 2)),
        (28, lambda cards: 2 in sizes(ranks(cards))),
        (28, partial(exactly, Category.PAIR)),
    ],
    Category.TWO_PAIR: [
        (7, two_matches),
        (7, lambda cards: matches(cards) == 2),
        (6, lambda cards: sizes(ranks(cards)[:4]) == [2, 2]),
        (28, partial(exactly, Category.TWO_PAIR)),
    ],
    Category.THREE_OF_A_KIND: [
        (6, partial(in_first_four, 3)),
        (28, lambda cards: 3 in sizes(ranks(cards))),
        (28, partial(exactly, Category.THREE_OF_A_KIND)),
    ],
    Category.STRAIGHT: [
        (1, ace_only_high),
        (2, ace_only_low),
        (3, wraps_round),
        (4, spans_four),
        (5, ace_completes_any_run),
        (6, run_of_four),
        (28, partial(exactly, Category.STRAIGHT)),
    ],
    Category.FLUSH: [
        (6, suited_four),
        (6, lambda cards: suited_four(sorted(cards))),
        (6, lambda cards: suited_four(sorted(cards, key=lambda card: card.rank))),
        (28, partial(exactly, Category.FLUSH)),
    ],
    Category.FULL_HOUSE: [
        (9, pair_and_three),
        (9, lambda cards: 3 in sizes(ranks(cards))),
        (10, partial(triple_at, 0)),
        (10, partial(triple_at, 4)),
    ],
    Category.FOUR_OF_A_KIND: [(6, partial(in_first_four, 4))],
    Category.ROYAL_FLUSH: [
        (18, partial(royal_with, wanted))
        for wanted in ({Rank.ACE}, {Rank.KING}, {Rank.ACE, Rank.KING})
    ],
}


def straight_flush_from(straight: Predicate, flush: Predicate, cards: Five) -> bool:
    return straight(cards) and flush(cards)


def evaluator(changed: Category, predicate: Predicate, spreads: int = 2) -> Evaluator:
    """An evaluator with one predicate swapped.

    A wrong straight or flush spreads to nothing else (0), to the straight flush (1), or to the
    royal flush as well (2), depending on how the student builds those.
    """
    tests: dict[Category, Predicate] = {each: partial(right, each) for each in BEST_FIRST}
    tests[changed] = predicate
    if changed in (Category.STRAIGHT, Category.FLUSH) and spreads:
        both = partial(straight_flush_from, tests[Category.STRAIGHT], tests[Category.FLUSH])
        tests[Category.STRAIGHT_FLUSH] = both
        if spreads == 2:
            tests[Category.ROYAL_FLUSH] = lambda cards: ranks(cards)[0] == 10 and both(cards)
    return lambda cards: next((each for each in tests if tests[each](cards)), Category.HIGH_CARD)


def lowest_first(cards: Five) -> Category:
    return next((each for each in BEST_FIRST[::-1] if right(each, cards)), Category.HIGH_CARD)


def lowest_first_by_exact_counts(cards: Five) -> Category:
    counts = sizes(ranks(cards))
    return category_of(cards) if counts[0] > 1 and 2 not in counts else lowest_first(cards)


def any_two_matches_first(cards: Five) -> Category:
    category = category_of(cards)
    return Category.TWO_PAIR if category == Category.THREE_OF_A_KIND else category


EVALUATORS: list[Suspect] = [
    (mistake, evaluator(category, predicate, spreads))
    for category, suspects in PREDICATES.items()
    for mistake, predicate in suspects
    for spreads in ((2, 1, 0) if category in (Category.STRAIGHT, Category.FLUSH) else (0,))
    if mistake != 28
]
EVALUATORS += [(7, any_two_matches_first), (8, lowest_first), (8, lowest_first_by_exact_counts)]

PREDICATES[Category.STRAIGHT_FLUSH] = [
    *[
        (mistake, partial(straight_flush_from, predicate, partial(right, other)))
        for part, other in [
            (Category.STRAIGHT, Category.FLUSH),
            (Category.FLUSH, Category.STRAIGHT),
        ]
        for mistake, predicate in PREDICATES[part]
        if mistake != 28
    ],
    (28, partial(exactly, Category.STRAIGHT_FLUSH)),
]
