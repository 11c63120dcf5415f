"""Lesson 7: the student writes the tests, to catch twelve wrong evaluators."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from classroom import Attempt, Check, Exercise, FallsShort, NotYet, Quiz, cases
from classroom.reading.failing_statements import set_aside
from classroom.reading.returned import require_type
from pokerlib.cards import Card, Cards, Rank, parse_cards
from pokerlib.console import counted
from pokerlib.hand import Category, PokerHand

from . import lesson_2b as wrong
from .lesson_2b import LIBRARY_EVALUATORS, Evaluator, is_run, ranks, wraps_round
from .shared import hands
from .shared.cards import as_category
from .shared.examples import ACE_IS_14, of_a_hand
from .shared.hands import METHODS, Five, category_of

if TYPE_CHECKING:
    import pandas as pd

_straight = partial(wrong.evaluator, Category.STRAIGHT)
_full_house = partial(wrong.evaluator, Category.FULL_HOUSE)
_royal = wrong.evaluator(Category.ROYAL_FLUSH, partial(wrong.royal_with, {Rank.ACE}))

# Each suspect's letter, its evaluator, and what a player said about it.
SUSPECTS: dict[str, tuple[Evaluator, str]] = {
    "A": (wrong.lowest_first, "It keeps calling my good hands a pair."),
    "B": (wrong.any_two_matches_first, "It paid me 2 tokens when I should have had 3."),
    "C": (_full_house(wrong.pair_and_three), "It paid me 9 tokens when I should have had 3."),
    "D": (_full_house(partial(wrong.triple_at, 0)), "It misses about half of my full houses."),
    "E": (_straight(wrong.ace_only_high), "It missed a straight of small cards."),
    "F": (_straight(wrong.ace_only_low), "It missed a straight of big cards."),
    "G": (_straight(wrong.spans_four), "I had a pair and was paid for a straight."),
    "H": (_straight(wrong.run_of_four), "I was one card short of a straight, and it paid."),
    "I": (
        _straight(wrong.ace_completes_any_run),
        "It paid for four in a row and an extra ace.",
    ),
    "J": (_straight(wrong.wraps_round), "It found a straight with a king and a two in it."),
    "K": (wrong.evaluator(Category.FLUSH, wrong.suited_four), "It pays some flushes that are not."),
    "L": (_royal, "It paid me 250 tokens when I should have had 50."),
}


def complaints() -> "pd.DataFrame":
    """What players said about each suspect."""
    import pandas as pd

    said = [complaint for _, complaint in SUSPECTS.values()]
    return pd.DataFrame({"complaint": said}, pd.Index(list(SUSPECTS), name="suspect"))


def lineup(cards: Cards) -> None:
    """Give one hand, in the order written, to every suspect, and print who gets it wrong."""
    given = parse_cards(cards)
    right = PokerHand(given).evaluate()
    print(f"The right answer is {right}.")
    answers = {letter: evaluate(given) for letter, (evaluate, _) in SUSPECTS.items()}
    exposed = [
        f"Exposed: {letter} says {said}." for letter, said in answers.items() if said != right
    ]
    print("\n".join(exposed) or "All twelve suspects agree, so this hand exposes none.")


def marks_for(at_large: list[str], left_out: str) -> tuple[float, str]:
    """A twelfth for each suspect caught, but all twelve only for tests that pass the check."""
    caught = len(SUSPECTS) - len(at_large)
    earned = min(caught, len(SUSPECTS) - 1)
    found = f"Without {left_out}, your tests catch {caught} of the 12. " if left_out else ""
    last = " The last twelfth comes when the check passes." if earned < caught else ""
    said = f"{found}So far, that earns {earned}/12 of the marks.{last}"
    return earned / len(SUSPECTS), said if earned else ""


def catches_all(uncaught: Callable[[Attempt, Iterable[str]], list[str]], fallback: str) -> Check:
    """`uncaught` tries some suspects. The first that gets away is the case to blame."""

    @cases([])
    def catches_one(attempt: Attempt, letter: str) -> None:
        if uncaught(attempt, [letter]):
            raise FallsShort(f"{letter} is still at large.")

    @cases()
    def catches_twelve(attempt: Attempt) -> None:
        if at_large := uncaught(attempt, SUSPECTS):
            attempt.turn_to(catches_one.case(first := at_large[0]))
            attempt.trying(f'About {first}, a player said: "{SUSPECTS[first][1]}"')
            caught = f"{len(SUSPECTS) - len(at_large)} of {len(SUSPECTS)} caught."
            message = f"{caught} Still at large: {', '.join(at_large)}."
            raise FallsShort(message, fallback=fallback.format(first))

    return catches_twelve


# my_examples

MOST_EXAMPLES = 20


def examples_of(attempt: Attempt) -> dict[Any, Any]:
    examples = require_type(attempt.value(attempt.answer), dict, "a dict of hands and categories")
    return dict(examples)


def true_example(attempt: Attempt, text: Any, category: Any) -> Five:
    attempt.trying(f"Your example {text!r}")
    try:
        cards = parse_cards(text)
        truth = category_of(cards)
    except (TypeError, ValueError) as error:
        raise NotYet("That example is not a hand.", cause=str(error)) from None
    attempt.trying(example=cards)
    if (said := as_category(category)) != truth:
        rule = str(METHODS[max(said, truth)].__doc__).splitlines()[0]
        verb = "is not" if said > truth else "is"
        failure = NotYet(
            "This example would fail a right evaluator.",
            repr(truth),
            repr(said),
            cause=f"The hand {text} {verb} a {max(said, truth)}. That means: {rule}",
        )
        failure.quotes, failure.is_exact = text, True
        raise failure
    return cards


def not_exposed_by(examples: list[Five], letters: Iterable[str]) -> list[str]:
    return [
        it
        for it in letters
        if all(SUSPECTS[it][0](cards) == category_of(cards) for cards in examples)
    ]


def not_exposed(attempt: Attempt, letters: Iterable[str]) -> list[str]:
    examples = examples_of(attempt)
    if len(examples) > MOST_EXAMPLES:
        raise FallsShort(f"That is {len(examples):,} examples. Choose your best {MOST_EXAMPLES}.")
    attempt.success = f"Your {len(examples)} examples expose all twelve suspects."
    return not_exposed_by([true_example(attempt, *each) for each in examples.items()], letters)


def marks_for_examples(attempt: Attempt) -> tuple[float, str]:
    """A wrong example catches nobody, and takes nothing from the right ones."""
    examples, true = examples_of(attempt), []
    for text, category in islice(examples.items(), MOST_EXAMPLES):
        with suppress(NotYet):
            true.append(true_example(attempt, text, category))
    untrue = min(len(examples), MOST_EXAMPLES) - len(true)
    left_out = [counted(untrue, "wrong example")] if untrue else []
    if len(examples) > MOST_EXAMPLES:
        left_out.append(f"the examples after the first {MOST_EXAMPLES}")
    return marks_for(not_exposed_by(true, SUSPECTS), " and ".join(left_out))


my_examples = Exercise(
    "my_examples",
    [catches_all(not_exposed, "No example is a hand that {} gets wrong.")],
    points=3,
    hints=[
        "Take one complaint at a time, and try hands with `lineup` until that suspect is exposed.",
        "Look at the edges: the lowest straight, the highest, and hands that miss by one card.",
        "Suspect K cares about the order of the cards. Move the odd suit around.",
        "Suspect L takes one straight flush for a royal one. Which card might cause that?",
    ],
    off_limits=LIBRARY_EVALUATORS,
    part_marks=marks_for_examples,
)

# my_properties


@cache
def hands_to_catch(letter: str) -> list[Five]:
    """The last is one that the suspect gets wrong, for the student to step through."""
    thinned = _thinned()
    exposing = next(h for h in thinned if SUSPECTS[letter][0](h) != category_of(h))
    return [*thinned, exposing]


@cache
def _thinned() -> list[Five]:
    """An uncaught suspect goes through every hand, so the plain ones are thinned out."""
    return [
        cards
        for number, cards in enumerate(hands.every_strength())
        if number < 50 or number % 15 == 0 or is_run(ranks(cards)[:4]) or wraps_round(cards)
    ]


def try_properties(
    attempt: Attempt, evaluate: Evaluator, cards: Five, may_change: bool = True
) -> object:
    """Call the student's function once, and give back whatever it returns."""
    asked: list[set[Card]] = []

    def given(hand: Cards) -> Category:
        asked.append(set(five := parse_cards(hand)))
        return evaluate(cards if five == cards else five)  # Ours remembers its category.

    result = attempt.call(attempt.answer, given, cards, may_change=may_change)
    if asked and set(cards) not in asked and result is None:
        cause = "Those are examples. A property is about the `cards` that you are given."
        raise NotYet("Your function never evaluates this hand.", cause=cause)
    return result


def must_only_assert(attempt: Attempt, evaluate: Evaluator, cards: Five) -> None:
    if try_properties(attempt, evaluate, cards, may_change=False) is not None:
        cause = "Only a failing `assert` catches a suspect. A returned value is never looked at."
        raise NotYet("Your function returns a value.", cause=cause)


@cases(hands.every_strength)
def hold_for_a_right_evaluator(attempt: Attempt, cards: Five) -> None:
    said = category_of(cards)
    attempt.trying(f"A right evaluator, which says {said}", cards=cards)
    try:
        must_only_assert(attempt, category_of, cards)
    except AssertionError as error:
        cause = f"The property claims too much: it fails when {said} is the right answer."
        raise FallsShort("One of your properties is not true of poker.", cause=cause) from error


def not_caught(
    attempt: Attempt,
    letters: Iterable[str],
    run: Callable[[Attempt, Evaluator, Five], object] = must_only_assert,
) -> list[str]:
    def catches(letter: str) -> bool:
        for cards in _thinned() if letters is SUSPECTS else hands_to_catch(letter):
            attempt.trying(f"Suspect {letter}", cards=cards)
            try:
                run(attempt, SUSPECTS[letter][0], cards)
            except AssertionError:
                return True
        return False

    return [letter for letter in letters if not catches(letter)]


def marks_for_properties(attempt: Attempt) -> tuple[float, str]:
    """A statement that fails for a right evaluator is left out, and so catches nobody."""

    def run(attempt: Attempt, evaluate: Evaluator, cards: Five) -> None:
        try:
            try_properties(attempt, evaluate, cards)
        except (AssertionError, NotYet):
            raise
        except Exception:  # A crash is not a catch.
            return

    def try_a_right_evaluator() -> None:
        for cards in hands.every_strength():
            try_properties(attempt, category_of, cards)

    left_out = set_aside(attempt, "my_properties", try_a_right_evaluator)
    which = f"{counted(left_out, 'statement')} that would fail a right evaluator"
    return marks_for(not_caught(attempt, SUSPECTS, run), which if left_out else "")


my_properties = Exercise(
    "my_properties",
    [
        hold_for_a_right_evaluator,
        catches_all(not_caught, "Every property still holds when {} gets a hand wrong."),
    ],
    points=3,
    success="Your properties hold for a right evaluator, and catch all twelve suspects.",
    hints=[
        "For each category, ask: if the evaluator says this, what must be true of the cards?",
        "Then turn it round: if the cards are like this, what must the evaluator say?",
        "The number of different ranks tells you a lot: two ranks means a full house or four of a "
        "kind.",
        "Ten lists of sorted ranks are straights. The answer should be a straight for those alone.",
    ],
    off_limits=LIBRARY_EVALUATORS,
    instead="Call the `evaluate` parameter, which is the evaluator being tested.",
    step_cost=5,
    part_marks=marks_for_properties,
    quiz=Quiz(
        of_a_hand("my_properties(lambda cards: PokerHand(cards).evaluate(), {})"), about=ACE_IS_14
    ),
)
