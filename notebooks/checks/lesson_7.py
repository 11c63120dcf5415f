"""Lesson 7: here the student writes the tests."""

from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import Any

from classroom.checking.attempt import Attempt, FallsShort, NotYet
from classroom.checking.exercise import exercise
from classroom.reading.failing_statements import set_aside
from classroom.reading.returned import as_category, require_type
from pokerlib.cards import Card, Cards, parse_cards
from pokerlib.console import counted
from pokerlib.hand import Category

from .shared import hands as cases
from .shared.lineup import SUSPECTS
from .shared.sweeps import LIBRARY_EVALUATORS
from .shared.wrong_evaluators import Evaluator, is_run, ranks, wraps_round

MOST_EXAMPLES = 20


def marks_for(at_large: list[str], left_out: str) -> tuple[float, str]:
    """A twelfth for each suspect caught, but all twelve only for tests that pass the check."""
    caught = len(SUSPECTS) - len(at_large)
    earned = min(caught, len(SUSPECTS) - 1)
    found = f"Without {left_out}, your tests catch {caught} of the 12. " if left_out else ""
    last = " The last twelfth comes when the check passes." * (earned < caught)
    said = f"{found}So far, that earns {earned}/12 of the marks.{last}"
    return earned / len(SUSPECTS), said if earned else ""


def require_all_caught(attempt: Attempt, at_large: list[str], fallback: str) -> None:
    """Call this straight after a loop over the suspects."""
    if at_large:
        first = at_large[0]
        attempt.back_to(list(SUSPECTS).index(first), first)
        attempt.trying(f'About {first}, a player said: "{SUSPECTS[first][1]}"')
        caught = f"{len(SUSPECTS) - len(at_large)} of {len(SUSPECTS)} caught."
        raise FallsShort(
            f"{caught} Still at large: {', '.join(at_large)}.", fallback=fallback.format(first)
        )


def examples_of(attempt: Attempt) -> dict[Any, Any]:
    examples = require_type(attempt.value(attempt.answer), dict, "a dict of hands and categories")
    return dict(examples)


def true_example(attempt: Attempt, text: Any, category: Any) -> cases.Five:
    attempt.trying(f"Your example {text!r}")
    try:
        cards = parse_cards(text)
        truth = cases.category_of(cards)
    except (TypeError, ValueError) as error:
        raise NotYet("That example is not a hand.", cause=str(error)) from None
    attempt.trying(example=cards)
    attempt.expect(
        truth,
        as_category(category),
        "This example would fail a right evaluator.",
        cause=f"The hand {text} is given the wrong category.",
    )
    return cards


def not_exposed_by(attempt: Attempt, hands: list[cases.Five]) -> list[str]:
    return [
        letter
        for letter in attempt.each(list(SUSPECTS))
        if all(SUSPECTS[letter][0](cards) == cases.category_of(cards) for cards in hands)
    ]


def marks_for_examples(attempt: Attempt) -> tuple[float, str]:
    """A wrong example catches nobody, and takes nothing from the right ones."""
    examples, hands, wrong = examples_of(attempt), [], 0
    for text, category in islice(examples.items(), MOST_EXAMPLES):
        try:
            hands.append(true_example(attempt, text, category))
        except NotYet:
            wrong += 1
    left_out = [counted(wrong, "wrong example")] * bool(wrong)
    left_out += [f"the examples after the first {MOST_EXAMPLES}"] * (len(examples) > MOST_EXAMPLES)
    return marks_for(not_exposed_by(attempt, hands), " and ".join(left_out))


@exercise(
    "my_examples",
    "Take one complaint at a time, and try hands with `lineup` until that suspect is exposed.",
    "Look at the edges: the lowest straight, the highest, and hands that miss by one card.",
    "Suspect K cares about the order of the cards. Move the odd suit around.",
    "Suspect L takes one straight flush for a royal one. Which card might fool it?",
    off_limits=LIBRARY_EVALUATORS,
    part_marks=marks_for_examples,
)
def my_examples(attempt: Attempt) -> str:
    examples = examples_of(attempt)
    if len(examples) > MOST_EXAMPLES:
        raise FallsShort(f"That is {len(examples):,} examples. Choose your best {MOST_EXAMPLES}.")
    hands = [true_example(attempt, *example) for example in examples.items()]
    at_large = not_exposed_by(attempt, hands)
    require_all_caught(attempt, at_large, "No example is a hand that {} gets wrong.")
    return f"Your {len(hands)} examples expose all twelve suspects."


@cache
def hands_to_catch(letter: str) -> list[cases.Five]:
    """The last is one that the suspect gets wrong, for the student to step through."""
    thinned = _thinned()
    exposing = next(h for h in thinned if SUSPECTS[letter][0](h) != cases.category_of(h))
    return [*thinned, exposing]


@cache
def _thinned() -> list[cases.Five]:
    """An uncaught suspect goes through every hand, so the plain ones are thinned out."""
    return [
        cards
        for number, cards in enumerate(cases.hands())
        if number < 50 or number % 15 == 0 or is_run(ranks(cards)[:4]) or wraps_round(cards)
    ]


def try_properties(
    attempt: Attempt, evaluate: Evaluator, cards: cases.Five, may_change: bool = True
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


def not_caught_by(attempt: Attempt, run: Callable[[Evaluator, cases.Five], object]) -> list[str]:
    def catches(letter: str) -> bool:
        for cards in hands_to_catch(letter) if attempt.focus else _thinned():
            attempt.trying(f"Suspect {letter}", cards=cards)
            try:
                run(SUSPECTS[letter][0], cards)
            except AssertionError:
                return True
        return False

    return [letter for letter in attempt.each(list(SUSPECTS)) if not catches(letter)]


def marks_for_properties(attempt: Attempt) -> tuple[float, str]:
    """A statement that fails for a right evaluator is left out, and so catches nobody."""

    def run(evaluate: Evaluator, cards: cases.Five) -> None:
        try:
            try_properties(attempt, evaluate, cards)
        except (AssertionError, NotYet):
            raise
        except Exception:  # A crash is not a catch.
            return

    def try_a_right_evaluator() -> None:
        for cards in cases.hands():
            try_properties(attempt, cases.category_of, cards)

    left_out = set_aside(attempt.work, "my_properties", try_a_right_evaluator)
    which = f"{counted(left_out, 'statement')} that would fail a right evaluator"
    return marks_for(not_caught_by(attempt, run), which if left_out else "")


@exercise(
    "my_properties",
    "For each category, ask: if the evaluator says this, what must be true of the cards?",
    "Then turn it round: if the cards are like this, what must the evaluator say?",
    "The number of different ranks settles a lot: two ranks means a full house or four of a kind.",
    "Ten lists of sorted ranks are straights. The answer should be a straight for those alone.",
    step_cost=5,
    off_limits=LIBRARY_EVALUATORS,
    part_marks=marks_for_properties,
)
def my_properties(attempt: Attempt) -> str:
    attempt.instead = "Call the `evaluate` parameter, which is the evaluator being tested."

    def run(evaluate: Evaluator, cards: cases.Five) -> None:
        if try_properties(attempt, evaluate, cards, may_change=False) is not None:
            cause = (
                "Only a failing `assert` catches a suspect. A returned value is never looked at."
            )
            raise NotYet("Your function returns a value.", cause=cause)

    for cards in attempt.each(cases.hands()):
        attempt.trying(f"A right evaluator, which says {cases.category_of(cards)}", cards=cards)
        try:
            run(cases.category_of, cards)
        except AssertionError as error:
            said = cases.category_of(cards)
            cause = f"The property claims too much: it fails when {said} is the right answer."
            raise FallsShort("One of your properties is not true of poker.", cause=cause) from error

    at_large = not_caught_by(attempt, run)
    require_all_caught(attempt, at_large, "Every property still holds when {} gets a hand wrong.")
    return "Your properties hold for a right evaluator, and catch all twelve suspects."
