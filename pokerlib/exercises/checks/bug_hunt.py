"""Lesson 7: here the student writes the tests."""

from pokerlib.cards import Card, Cards, parse_cards
from pokerlib.exercises import cases
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.checks.evaluating import LIBRARY_EVALUATORS, as_category
from pokerlib.exercises.comparing import require_type
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.lineup import SUSPECTS
from pokerlib.exercises.verdict import NotYet
from pokerlib.exercises.wrong_evaluators import Evaluator, is_run, ranks, wraps_round
from pokerlib.hand import Category

MOST_EXAMPLES = 20


def require_all_caught(attempt: Attempt, at_large: list[str]) -> None:
    if at_large:
        attempt.trying(f'About {at_large[0]}, a player said: "{SUSPECTS[at_large[0]][1]}"')
        caught = len(SUSPECTS) - len(at_large)
        raise NotYet(f"{caught} of {len(SUSPECTS)} caught. Still at large: {', '.join(at_large)}.")


@exercise(
    "7",
    "my_examples",
    "Take one complaint at a time, and try hands with `lineup` until that suspect is exposed.",
    "Look at the edges: the lowest straight, the highest, and hands that miss by one card.",
    "Suspect K cares about the order of the cards. Move the odd suit around.",
    off_limits=LIBRARY_EVALUATORS,
)
def my_examples(attempt: Attempt) -> str:
    examples = require_type(attempt.value(attempt.answer), dict, "a dict of hands and categories")
    if len(examples) > MOST_EXAMPLES:
        raise NotYet(f"That is {len(examples):,} examples. Choose your best {MOST_EXAMPLES}.")
    hands = []
    for text, category in examples.items():
        attempt.trying(f"Your example {text!r}")
        try:
            cards = parse_cards(text)
            truth = cases.category_of(cards)
        except ValueError as error:
            raise NotYet(str(error)) from None
        attempt.trying(example=cards)
        attempt.expect(truth, as_category(category), "This example would fail a right evaluator.")
        hands.append(cards)
    require_all_caught(
        attempt,
        [
            name
            for name, (wrong, _) in SUSPECTS.items()
            if all(wrong(h) == cases.category_of(h) for h in hands)
        ],
    )
    return f"Your {len(hands)} examples expose all twelve suspects."


@exercise(
    "7",
    "my_properties",
    "For each category, ask: if the evaluator says this, what must be true of the cards?",
    "Then turn it round: if the cards are like this, what must the evaluator say?",
    "The number of different ranks settles a lot: two ranks means a full house or four of a kind.",
    "Ten lists of sorted ranks are straights. The answer should be a straight for those alone.",
    off_limits=LIBRARY_EVALUATORS,
)
def my_properties(attempt: Attempt) -> str:
    asked: list[set[Card]] = []

    def run(evaluate: Evaluator, cards: cases.Five) -> None:
        def given(hand: Cards) -> Category:
            asked.append(set(five := parse_cards(hand)))
            return evaluate(five)

        asked.clear()
        if attempt.call(attempt.answer, given, cards) is not None:
            raise NotYet("Your function returns a value. State each property with `assert`.")
        if asked and set(cards) not in asked:
            raise NotYet("Those are examples. A property is about the `cards` that you are given.")

    for cards in cases.hands():
        attempt.trying(f"A right evaluator, which says {cases.category_of(cards)}", cards=cards)
        try:
            run(cases.category_of, cards)
        except AssertionError as error:
            raise NotYet("One of your properties is not true of poker.") from error

    def nearly_straight(cards: cases.Five) -> bool:
        return is_run(ranks(cards)[:4]) or wraps_round(cards)

    # An uncaught suspect goes through every hand, so the plain ones are thinned out.
    hands = [h for n, h in enumerate(cases.hands()) if n < 50 or n % 15 == 0 or nearly_straight(h)]

    def catches(letter: str, wrong: Evaluator) -> bool:
        for cards in hands:
            attempt.trying(f"Suspect {letter}", cards=cards)
            try:
                run(wrong, cards)
            except AssertionError:
                return True
        return False

    require_all_caught(
        attempt, [name for name, (wrong, _) in SUSPECTS.items() if not catches(name, wrong)]
    )
    return "Your properties hold for a right evaluator, and catch all twelve suspects."
