"""Lesson 2b: the nine predicates, and evaluate."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise, permutations
from typing import Any

from classroom import Attempt, Check, Exercise, Known, Mistake, NotYet, Quiz, compare
from classroom.reading.returned import as_bool
from pokerlib import odds
from pokerlib.cards import Rank
from pokerlib.hand import WHEEL, Category, PokerHand

from .lesson_2a import ACE_ONLY_LOW
from .shared import hands
from .shared.cards import as_category
from .shared.examples import ACE_IS_14, of_a_hand
from .shared.hands import METHODS, Five, as_hand, category_of, dealt

Predicate = Callable[[Five], bool]
Evaluator = Callable[[Five], Category]
STRENGTH = vars(PokerHand)["strength"].fget
LIBRARY_EVALUATORS = [PokerHand.evaluate, STRENGTH, odds.categories, odds.strengths]
NEEDS_ORDER = (
    "Your code counts on the cards being in order: once they are sorted, it is right on every "
    "hand. They come in any order."
)
EVERY_STRENGTH = "Right on {cases:,} hands, which cover every mix of ranks, in one suit or not."


def on_every_strength(
    right: Callable[[Five], object], ask: Callable[[Attempt, Five], object], known: Sequence[Known]
) -> Check:
    def needs_order(attempt: Attempt, failure: NotYet, failing: Five) -> None:
        with suppress(Exception):
            # If it is right this time, then it is not the order but what came before.
            if not failure.cause and ask(attempt, failing) != right(failing):
                every = [failing, *hands.every_strength()]
                if all(ask(attempt, sorted(cards)) == right(cards) for cards in every):
                    failure.cause = NEEDS_ORDER

    return compare(
        hands.every_strength,
        right,
        describe=lambda attempt, cards: attempt.trying(cards=cards),
        ask=ask,
        known=known,
        labels=kinds_of_hand,
        explain_more=needs_order,
    )


def kinds_of_hand(cards: Five) -> list[str]:
    values = as_hand(cards)._ranks
    return _kinds(category_of(cards), values[-1] == Rank.ACE, values == WHEEL)


@cache
def _kinds(category: Category, has_an_ace: bool, is_the_wheel: bool) -> list[str]:
    labels = [f"{category} hand"]
    if has_an_ace:
        labels += [f"{category} hand with an ace", "hand with an ace"]
    return [*labels, "hand of A 2 3 4 5"] if is_the_wheel else labels


# The predicates. Each has its known mistakes, with functions that make them.

KNOWN: dict[Category, list[Known]] = {}
CHANGES = {
    Category.PAIR: [
        (
            "Only a pair of jacks, queens, kings or aces counts.",
            "The rank of the match is tested too. An ace counts as high.",
        ),
        (
            "Return the rank of a pair, or 0 if there is none.",
            "It returns the matched rank, and 0 only after every card has been tried.",
        ),
    ],
    Category.TWO_PAIR: [
        (
            "Four of a kind now counts as two pair as well.",
            "A count of 4 passes, and a plain three of a kind still does not.",
        )
    ],
    Category.THREE_OF_A_KIND: [
        (
            "Four of a kind no longer passes. A full house still does.",
            "It tests for a count of exactly 3, so a full house still passes.",
        )
    ],
    Category.STRAIGHT: [
        (
            "An ace is never low, and the lowest card must be a 5 or more.",
            "The case for A 2 3 4 5 goes, and the lowest rank is tested.",
        ),
        (
            "The ranks now go up in twos, as in 3 5 7 9 J. An ace is only high.",
            "Each step is 2, and the case for A 2 3 4 5 goes.",
        ),
    ],
    Category.FLUSH: [
        (
            "Four cards of one suit are now enough.",
            "It finds the biggest count of a suit, whichever card is the odd one.",
        ),
        (
            "Five cards of one colour are now enough. D and H are red.",
            "It compares colours, and both red and black pass.",
        ),
    ],
    Category.FULL_HOUSE: [
        (
            "The three cards must have a higher rank than the two.",
            "It finds which rank has three, and compares it with the other.",
        )
    ],
    Category.FOUR_OF_A_KIND: [
        (
            "The one card that is not among the four must be an ace.",
            "It tests the odd card. Four aces do not pass.",
        )
    ],
    Category.ROYAL_FLUSH: [
        (
            "Only a royal flush in hearts, whose suit is 'H', counts.",
            "It also tests the suit of a card.",
        )
    ],
}


def quiz_on(category: Category, call: str, about: str, **options: Any) -> Quiz:
    return Quiz(of_a_hand(call, category, **options), CHANGES.get(category, ()), about)


def predicate(category: Category, known: list[Known], hints: list[str]) -> Exercise:
    KNOWN[category] = known
    name, is_right = f"is_{category.name.lower()}", partial(right, category)
    check = on_every_strength(
        is_right, lambda attempt, cards: as_bool(attempt.value(attempt.answer, cards)), known
    )
    return Exercise(
        name,
        [check],
        points=0.8,
        success=EVERY_STRENGTH,
        hints=hints,
        right=is_right,
        off_limits=[METHODS[category], *LIBRARY_EVALUATORS],
        quiz=quiz_on(category, name + "({})", ACE_IS_14),
    )


def right(category: Category, cards: Five) -> bool:
    return category in dealt(cards).reached


def ranks(cards: Five) -> list[int]:
    return sorted(card.rank for card in cards)


def sizes(values: list[int]) -> list[int]:
    return sorted((values.count(value) for value in set(values)), reverse=True)


def in_first_four(size: int, cards: Five) -> bool:
    return sizes(ranks(cards)[:4])[0] >= size


def exactly(category: Category, cards: Five) -> bool:
    return category_of(cards) == category


MISSES_A_CARD = Mistake(
    6,
    "Only four of the cards count: the one at the end is left out. Check the positions that your "
    "code reaches.",
)
EXACTLY = Mistake(
    28,
    "Some better hands are refused. Each predicate means 'at least', so a better hand can "
    "pass it too.",
)
ANY_TWO_RANKS = Mistake(
    32,
    "Any hand with just two different ranks passes, but a full house has two, and so has four of "
    "a kind.",
)

is_pair = predicate(
    Category.PAIR,
    [
        (MISSES_A_CARD, partial(in_first_four, 2)),
        (EXACTLY, lambda cards: 2 in sizes(ranks(cards))),
        (EXACTLY, partial(exactly, Category.PAIR)),
    ],
    hints=[
        "Start from `ranks_of(cards)`, and loop over every two positions: a loop inside a loop.",
        "Start the inner loop one past the outer position, or each card will match itself.",
        "Return True at the first two equal ranks, and False only after both loops have ended.",
    ],
)
is_three_of_a_kind = predicate(
    Category.THREE_OF_A_KIND,
    [
        (MISSES_A_CARD, partial(in_first_four, 3)),
        (EXACTLY, lambda cards: 3 in sizes(ranks(cards))),
        (EXACTLY, partial(exactly, Category.THREE_OF_A_KIND)),
    ],
    hints=[
        "Give `Counter` the ranks, not the cards. Its `.values()` are the counts.",
        "Only the largest count matters, and `max` finds it.",
        "Four of a kind must pass too, so use `>=` and not `==`.",
    ],
)


def two_ranks(cards: Five) -> bool:
    return len(set(ranks(cards))) == 2


is_four_of_a_kind = predicate(
    Category.FOUR_OF_A_KIND,
    [(MISSES_A_CARD, partial(in_first_four, 4)), (ANY_TWO_RANKS, two_ranks)],
    hints=[
        "Write down the sorted ranks of 7 7 7 7 K, and of 7 7 7 7 2. Where do the sevens lie?",
        "In a sorted list, if the two ends of a part are equal, so is everything between them.",
        "The four can start at position 0 or at position 1. Test both, and join them with `or`.",
    ],
)

ONE_GROUP_AS_TWO_PAIR = Mistake(
    7, "A hand with only one group of matching cards can pass. Two pair needs two different ranks."
)


def matches(cards: Five) -> int:
    return sum(low == high for low, high in pairwise(ranks(cards)))


is_two_pair = predicate(
    Category.TWO_PAIR,
    [
        (ONE_GROUP_AS_TWO_PAIR, lambda cards: matches(cards) >= 2),
        (ONE_GROUP_AS_TWO_PAIR, lambda cards: sum(size // 2 for size in sizes(ranks(cards))) == 2),
        (ONE_GROUP_AS_TWO_PAIR, lambda cards: matches(cards) == 2),
        (MISSES_A_CARD, lambda cards: sizes(ranks(cards)[:4]) == [2, 2]),
        (EXACTLY, partial(exactly, Category.TWO_PAIR)),
    ],
    hints=[
        "Count ranks, not matches: how many ranks appear at least twice?",
        "Loop over the counts, and add one for each that is 2 or more.",
    ],
)

THREE_AS_FULL_HOUSE = Mistake(
    9,
    "Three cards of one rank are enough to pass. A full house also needs the other two to match "
    "each other.",
)
TRIPLE_AT_ONE_END = Mistake(
    10, "The three matching cards are found at only one end. Sorted, they can be first or last."
)


def pair_and_three(cards: Five) -> bool:
    return right(Category.THREE_OF_A_KIND, cards)


def triple_at(end: int, cards: Five) -> bool:
    values = ranks(cards)
    return right(Category.FULL_HOUSE, cards) and values[2] == values[end]


is_full_house = predicate(
    Category.FULL_HOUSE,
    [
        (THREE_AS_FULL_HOUSE, pair_and_three),
        (ANY_TWO_RANKS, two_ranks),
        (THREE_AS_FULL_HOUSE, lambda cards: 3 in sizes(ranks(cards))),
        (TRIPLE_AT_ONE_END, partial(triple_at, 0)),
        (TRIPLE_AT_ONE_END, partial(triple_at, 4)),
    ],
    hints=[
        "Write down the counts for Q Q Q 5 5, and for 5 5 5 Q Q. What do they share?",
        "Sort the counts, and compare the result with a list.",
    ],
)


def suited_four(cards: Five) -> bool:
    return len({card.suit for card in cards[:4]}) == 1


is_flush = predicate(
    Category.FLUSH,
    [
        (MISSES_A_CARD, suited_four),
        (MISSES_A_CARD, lambda cards: suited_four(cards[1:])),
        (MISSES_A_CARD, lambda cards: suited_four(sorted(cards))),
        (MISSES_A_CARD, lambda cards: suited_four(sorted(cards, key=lambda card: card.rank))),
        (EXACTLY, partial(exactly, Category.FLUSH)),
    ],
    hints=[
        "Collect the five suits. Ranks do not matter here.",
        "A set of the suits has how many members, in a flush?",
    ],
)

ACE_ONLY_HIGH = Mistake(
    1,
    "The ace never counts as low, but A 2 3 4 5 is a straight too. With the ace as 14, that "
    "hand's sorted ranks are [2, 3, 4, 5, 14].",
)
WRAPS_ROUND = Mistake(
    3, "Straights go on past the ace. An ace can end a straight, but never be in the middle."
)
SPANS_FOUR = Mistake(
    4, "Ends that are four apart are taken as a straight. All five ranks must also differ."
)
ACE_COMPLETES_ANY_RUN = Mistake(
    5, "An ace completes any run of four. It completes only 2 3 4 5 and 10 J Q K."
)


def is_run(values: list[int]) -> bool:
    return all(low + 1 == high for low, high in pairwise(sorted(values)))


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


is_straight = predicate(
    Category.STRAIGHT,
    [
        (ACE_ONLY_HIGH, ace_only_high),
        (ACE_ONLY_LOW, ace_only_low),
        (WRAPS_ROUND, wraps_round),
        (SPANS_FOUR, spans_four),
        (ACE_COMPLETES_ANY_RUN, ace_completes_any_run),
        (MISSES_A_CARD, run_of_four),
        (EXACTLY, partial(exactly, Category.STRAIGHT)),
    ],
    hints=[
        "Sort the ranks first. The cards come in any order.",
        "Each rank must be one more than the rank before it: four comparisons for five cards.",
        "One straight fails that test. Its sorted ranks are [2, 3, 4, 5, 14]; test for those.",
    ],
)

SUITS_IGNORED = Mistake(
    29, "The suits make no difference to your answer, but this hand needs all five to be the same."
)
RANKS_IGNORED = Mistake(30, "The ranks make no difference to your answer: any flush passes.")
EITHER_FOR_BOTH = Mistake(31, "A straight or a flush is enough to pass. It has to be both at once.")


def straight_flush_from(straight: Predicate, flush: Predicate, cards: Five) -> bool:
    return straight(cards) and flush(cards)


is_straight_flush = predicate(
    Category.STRAIGHT_FLUSH,
    [
        *[
            (mistake, partial(straight_flush_from, wrong, partial(right, other)))
            for part, other in permutations([Category.STRAIGHT, Category.FLUSH])
            for mistake, wrong in KNOWN[part]
            # To miss the ace-high one is to turn away a royal, which says it better.
            if mistake not in (EXACTLY, ACE_ONLY_LOW)
        ],
        (SUITS_IGNORED, partial(right, Category.STRAIGHT)),
        (RANKS_IGNORED, partial(right, Category.FLUSH)),
        (EITHER_FOR_BOTH, lambda it: right(Category.STRAIGHT, it) or right(Category.FLUSH, it)),
        (EXACTLY, partial(exactly, Category.STRAIGHT_FLUSH)),
    ],
    hints=[
        "You have written both halves of this already.",
        "Call your two functions, and join them with `and`.",
    ],
)

LOOSE_ROYAL = Mistake(
    18,
    "Another straight flush counts as royal. Holding an ace, or a king, is not enough: only 10 J "
    "Q K A is royal.",
)


def royal_with(wanted: set[Rank], cards: Five) -> bool:
    return right(Category.STRAIGHT_FLUSH, cards) and not wanted.isdisjoint(ranks(cards))


is_royal_flush = predicate(
    Category.ROYAL_FLUSH,
    [
        (LOOSE_ROYAL, partial(royal_with, {Rank.ACE})),
        (LOOSE_ROYAL, partial(royal_with, {Rank.KING})),
        (LOOSE_ROYAL, partial(royal_with, {Rank.ACE, Rank.KING})),
        (SUITS_IGNORED, lambda cards: ranks(cards) == [10, 11, 12, 13, 14]),
    ],
    hints=[
        "A royal flush is a straight flush with one more condition. Here an ace's rank is 14.",
        "Two straight flushes hold an ace, and two hold a king. Look at the lowest rank instead.",
    ],
)

# evaluate

LOWEST_FIRST = Mistake(
    8,
    "A hand gets the lowest category that fits it. A full house is a pair too, so try the best "
    "category first.",
)


def evaluator(changed: Category, predicate: Predicate, spreads: int = 2) -> Evaluator:
    """An evaluator with one predicate swapped.

    A wrong straight or flush spreads to nothing else (0), to the straight flush (1), or to the
    royal flush as well (2), depending on how the student builds those.
    """
    tests: dict[Category, Predicate] = {each: partial(right, each) for each in METHODS}
    tests[changed] = predicate
    if changed in (Category.STRAIGHT, Category.FLUSH) and spreads:
        both = partial(straight_flush_from, tests[Category.STRAIGHT], tests[Category.FLUSH])
        tests[Category.STRAIGHT_FLUSH] = both
        if spreads == 2:
            tests[Category.ROYAL_FLUSH] = lambda cards: ranks(cards)[0] == 10 and both(cards)
    return lambda cards: next((each for each in tests if tests[each](cards)), Category.HIGH_CARD)


def lowest_first(cards: Five) -> Category:
    return next((each for each in sorted(METHODS) if right(each, cards)), Category.HIGH_CARD)


def lowest_first_by_exact_counts(cards: Five) -> Category:
    counts = sizes(ranks(cards))
    return category_of(cards) if counts[0] > 1 and 2 not in counts else lowest_first(cards)


def any_two_matches_first(cards: Five) -> Category:
    category = category_of(cards)
    return Category.TWO_PAIR if category == Category.THREE_OF_A_KIND else category


EVALUATORS: list[Known] = [
    *[
        (mistake, evaluator(category, wrong, spreads))
        for category in sorted(KNOWN.keys() - {Category.STRAIGHT_FLUSH})
        for mistake, wrong in KNOWN[category]
        for spreads in ((2, 1, 0) if category in (Category.STRAIGHT, Category.FLUSH) else (0,))
        if mistake not in (EXACTLY, SUITS_IGNORED)
    ],
    (ONE_GROUP_AS_TWO_PAIR, any_two_matches_first),
    (LOWEST_FIRST, lowest_first),
    (LOWEST_FIRST, lowest_first_by_exact_counts),
]
evaluate = Exercise(
    "evaluate",
    [
        on_every_strength(
            category_of,
            lambda attempt, cards: as_category(attempt.value(attempt.answer, cards)),
            EVALUATORS,
        )
    ],
    points=2,
    success=EVERY_STRENGTH,
    hints=[
        "Write one `if` for each predicate, each with its own `return`.",
        "A full house passes four of the tests. Which of them has to be asked first?",
        "A hand that fails all nine is `Category.HIGH_CARD`.",
    ],
    right=category_of,
    off_limits=LIBRARY_EVALUATORS,
)
