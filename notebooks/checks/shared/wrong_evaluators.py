"""Predicates and evaluators that each make one known mistake.

The checks match a student's answers against these, and the bug hunt uses twelve as its suspects.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from classroom.checking.patterns import Suspect
from pokerlib.cards import Rank
from pokerlib.hand import WHEEL, Category, PokerHand

from .hands import Five, as_hand, category_of
from .mistakes import Mistake

Predicate = Callable[[Five], bool]
Evaluator = Callable[[Five], Category]
BEST_FIRST = [category for category in reversed(Category) if category != Category.HIGH_CARD]
METHODS: dict[Category, Callable[[PokerHand], bool]] = {
    category: getattr(PokerHand, f"is_{category.name.lower()}") for category in BEST_FIRST
}


def right(category: Category, cards: Five) -> bool:
    return METHODS[category](as_hand(cards))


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


def two_pairs_of_any_ranks(cards: Five) -> bool:
    return sum(size // 2 for size in sizes(ranks(cards))) == 2


def two_ranks(cards: Five) -> bool:
    return len(set(ranks(cards))) == 2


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
        (Mistake.MISSES_A_CARD, partial(in_first_four, 2)),
        (Mistake.EXACTLY, lambda cards: 2 in sizes(ranks(cards))),
        (Mistake.EXACTLY, partial(exactly, Category.PAIR)),
    ],
    Category.TWO_PAIR: [
        (Mistake.ONE_GROUP_AS_TWO_PAIR, two_matches),
        (Mistake.ONE_GROUP_AS_TWO_PAIR, two_pairs_of_any_ranks),
        (Mistake.ONE_GROUP_AS_TWO_PAIR, lambda cards: matches(cards) == 2),
        (Mistake.MISSES_A_CARD, lambda cards: sizes(ranks(cards)[:4]) == [2, 2]),
        (Mistake.EXACTLY, partial(exactly, Category.TWO_PAIR)),
    ],
    Category.THREE_OF_A_KIND: [
        (Mistake.MISSES_A_CARD, partial(in_first_four, 3)),
        (Mistake.EXACTLY, lambda cards: 3 in sizes(ranks(cards))),
        (Mistake.EXACTLY, partial(exactly, Category.THREE_OF_A_KIND)),
    ],
    Category.STRAIGHT: [
        (Mistake.ACE_ONLY_HIGH, ace_only_high),
        (Mistake.ACE_ONLY_LOW, ace_only_low),
        (Mistake.WRAPS_ROUND, wraps_round),
        (Mistake.SPANS_FOUR, spans_four),
        (Mistake.ACE_COMPLETES_ANY_RUN, ace_completes_any_run),
        (Mistake.MISSES_A_CARD, run_of_four),
        (Mistake.EXACTLY, partial(exactly, Category.STRAIGHT)),
    ],
    Category.FLUSH: [
        (Mistake.MISSES_A_CARD, suited_four),
        (Mistake.MISSES_A_CARD, lambda cards: suited_four(cards[1:])),
        (Mistake.MISSES_A_CARD, lambda cards: suited_four(sorted(cards))),
        (
            Mistake.MISSES_A_CARD,
            lambda cards: suited_four(sorted(cards, key=lambda card: card.rank)),
        ),
        (Mistake.EXACTLY, partial(exactly, Category.FLUSH)),
    ],
    Category.FULL_HOUSE: [
        (Mistake.THREE_AS_FULL_HOUSE, pair_and_three),
        (Mistake.ANY_TWO_RANKS, two_ranks),
        (Mistake.THREE_AS_FULL_HOUSE, lambda cards: 3 in sizes(ranks(cards))),
        (Mistake.TRIPLE_AT_ONE_END, partial(triple_at, 0)),
        (Mistake.TRIPLE_AT_ONE_END, partial(triple_at, 4)),
    ],
    Category.FOUR_OF_A_KIND: [
        (Mistake.MISSES_A_CARD, partial(in_first_four, 4)),
        (Mistake.ANY_TWO_RANKS, two_ranks),
    ],
    Category.ROYAL_FLUSH: [
        (Mistake.LOOSE_ROYAL, partial(royal_with, {Rank.ACE})),
        (Mistake.LOOSE_ROYAL, partial(royal_with, {Rank.KING})),
        (Mistake.LOOSE_ROYAL, partial(royal_with, {Rank.ACE, Rank.KING})),
        (Mistake.SUITS_IGNORED, lambda cards: ranks(cards) == [10, 11, 12, 13, 14]),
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
    if mistake not in (Mistake.EXACTLY, Mistake.SUITS_IGNORED)
]
EVALUATORS += [
    (Mistake.ONE_GROUP_AS_TWO_PAIR, any_two_matches_first),
    (Mistake.LOWEST_FIRST, lowest_first),
    (Mistake.LOWEST_FIRST, lowest_first_by_exact_counts),
]

PREDICATES[Category.STRAIGHT_FLUSH] = [
    *[
        (mistake, partial(straight_flush_from, predicate, partial(right, other)))
        for part, other in [
            (Category.STRAIGHT, Category.FLUSH),
            (Category.FLUSH, Category.STRAIGHT),
        ]
        for mistake, predicate in PREDICATES[part]
        # To miss the ace-high one is to turn away a royal, which says it better.
        if mistake not in (Mistake.EXACTLY, Mistake.ACE_ONLY_LOW)
    ],
    (Mistake.SUITS_IGNORED, partial(right, Category.STRAIGHT)),
    (Mistake.RANKS_IGNORED, partial(right, Category.FLUSH)),
    (Mistake.EITHER_FOR_BOTH, lambda c: right(Category.STRAIGHT, c) or right(Category.FLUSH, c)),
    (Mistake.EXACTLY, partial(exactly, Category.STRAIGHT_FLUSH)),
]
