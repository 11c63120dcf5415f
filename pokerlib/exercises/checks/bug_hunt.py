"""Lesson 7: here the student writes the tests."""

from functools import cache

from pokerlib.cards import Card, Cards, parse_cards
from pokerlib.exercises.attempt import Attempt, FallsShort, NotYet
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.kit import cases
from pokerlib.exercises.kit.hands import LIBRARY_EVALUATORS
from pokerlib.exercises.kit.lineup import SUSPECTS
from pokerlib.exercises.kit.reading import as_category, require_type
from pokerlib.exercises.kit.wrong_evaluators import Evaluator, is_run, ranks, wraps_round
from pokerlib.hand import Category

MOST_EXAMPLES = 20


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


@exercise(
    "my_examples",
    "Take one complaint at a time, and try hands with `lineup` until that suspect is exposed.",
    "Look at the edges: the lowest straight, the highest, and hands that miss by one card.",
    "Suspect K cares about the order of the cards. Move the odd suit around.",
    off_limits=LIBRARY_EVALUATORS,
)
def my_examples(attempt: Attempt) -> str:
    examples = require_type(attempt.value(attempt.answer), dict, "a dict of hands and categories")
    if len(examples) > MOST_EXAMPLES:
        raise FallsShort(f"That is {len(examples):,} examples. Choose your best {MOST_EXAMPLES}.")
    hands = []
    for text, category in examples.items():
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
        hands.append(cards)
    at_large = [
        letter
        for letter in attempt.each(list(SUSPECTS))
        if all(SUSPECTS[letter][0](cards) == cases.category_of(cards) for cards in hands)
    ]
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


@exercise(
    "my_properties",
    "For each category, ask: if the evaluator says this, what must be true of the cards?",
    "Then turn it round: if the cards are like this, what must the evaluator say?",
    "The number of different ranks settles a lot: two ranks means a full house or four of a kind.",
    "Ten lists of sorted ranks are straights. The answer should be a straight for those alone.",
    step_cost=5,
    off_limits=LIBRARY_EVALUATORS,
)
def my_properties(attempt: Attempt) -> str:
    attempt.instead = "Call the `evaluate` parameter, which is the evaluator being tested."
    asked: list[set[Card]] = []

    def run(evaluate: Evaluator, cards: cases.Five) -> None:
        def given(hand: Cards) -> Category:
            asked.append(set(five := parse_cards(hand)))
            return evaluate(cards if five == cards else five)  # Ours remembers its category.

        asked.clear()
        if attempt.call(attempt.answer, given, cards) is not None:
            cause = (
                "Only a failing `assert` catches a suspect. A returned value is never looked at."
            )
            raise NotYet("Your function returns a value.", cause=cause)
        if asked and set(cards) not in asked:
            cause = "Those are examples. A property is about the `cards` that you are given."
            raise NotYet("Your function never evaluates this hand.", cause=cause)

    for cards in attempt.each(cases.hands()):
        attempt.trying(f"A right evaluator, which says {cases.category_of(cards)}", cards=cards)
        try:
            run(cases.category_of, cards)
        except AssertionError as error:
            said = cases.category_of(cards)
            cause = f"The property claims too much: it fails when {said} is the right answer."
            raise FallsShort("One of your properties is not true of poker.", cause=cause) from error

    def catches(letter: str) -> bool:
        for cards in hands_to_catch(letter) if attempt.focus else _thinned():
            attempt.trying(f"Suspect {letter}", cards=cards)
            try:
                run(SUSPECTS[letter][0], cards)
            except AssertionError:
                return True
        return False

    at_large = [letter for letter in attempt.each(list(SUSPECTS)) if not catches(letter)]
    require_all_caught(attempt, at_large, "Every property still holds when {} gets a hand wrong.")
    return "Your properties hold for a right evaluator, and catch all twelve suspects."
