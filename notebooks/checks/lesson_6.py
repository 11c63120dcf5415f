"""Lesson 6: a hold's worth, every hold, a strategy, and the repaired machine."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise, product
from numbers import Real
from statistics import fmean
from typing import Any

from classroom import Attempt, Check, Example, Exercise, FallsShort, NotYet, Quiz, as_words, cases
from classroom.reading.repeatable import require_repeatable
from classroom.reading.returned import require_type
from pokerlib import odds
from pokerlib.cards import PACK, Card, Rank, as_text, parse_cards
from pokerlib.console import counted
from pokerlib.hand import Category, PokerHand
from pokerlib.odds.assessment import assess_once
from pokerlib.odds.solver import Hold
from pokerlib.odds.strategies import BestPlay
from pokerlib.rules import ANY_PAIR, JACKS_OR_BETTER, Rules

from .lesson_4 import DISCARD_RETURNS
from .shared import hands
from .shared.cards import as_cards
from .shared.examples import parsed
from .shared.hands import Five

LIBRARY_SOLVERS = (odds.rank_holds, odds.solve, BestPlay.__call__)

# hold_value

HOLDS = [
    ("2D 3D 7D 8D AD", ""),
    ("5H 6S 7D 8C", "KD"),
    ("3S 7S 9S KS", "AS"),
    ("6D 9D AD", "2H 9S"),
    ("4S 4H 4D", "8C JD"),
    ("JD JC", "7D KH AD"),
]


@cache
def _worths(cards: tuple[Card, ...]) -> dict[tuple[Card, ...], Any]:
    table = odds.rank_holds(cards)
    return dict(zip(table["hold"], table["expected_payout"]))


def right_value(cards: Iterable[Card], hold: Iterable[Card]) -> Any:
    return _worths(tuple(sorted(cards)))[tuple(sorted(hold))]


@cases(HOLDS, for_edits=len(HOLDS) - 1)
def is_exactly_right(attempt: Attempt, held: str, discarded: str) -> None:
    hold, cards = parse_cards(held), sorted(parse_cards(f"{held} {discarded}"))
    attempt.trying(cards=cards, hold=hold)
    actual = float(require_type(attempt.value(attempt.answer, cards, hold), Real, "a number"))
    expected = float(right_value(cards, hold))
    if not math.isclose(actual, expected, abs_tol=1e-6):
        redrawn = len(hold) == 4 and math.isclose(actual, _if_the_discard_returned(hold))
        raise NotYet(
            "The expected payout is not right.",
            f"{expected:.6f}",
            f"{actual:.6f}",
            cause=DISCARD_RETURNS if redrawn else "",
            fallback=_divisor(hold, expected, actual),
        )


def _divisor(hold: list[Card], expected: float, actual: float) -> str:
    draws = math.comb(47, 5 - len(hold))
    divisor = expected * draws / actual if actual else 0.5
    if not math.isfinite(divisor) or not math.isclose(divisor, round(divisor)):
        return ""
    possible = counted(draws, "possible draw")
    return f"That is the total of the payouts divided by {divisor:,.0f}, for {possible}."


def _if_the_discard_returned(hold: list[Card]) -> float:
    return fmean(ANY_PAIR.payout([*hold, card]) for card in PACK if card not in hold)


hold_value = Exercise(
    "hold_value",
    [is_exactly_right],
    points=2,
    success="Exactly right, for draws of no cards up to three.",
    hints=[
        "The cards that can come are the 47 that were not dealt. A discard cannot come back.",
        "`combinations(unseen, 5 - len(hold))` gives every draw, each as a tuple.",
        "Add up the payout of `hold + list(draw)` over the draws, and divide by how many there "
        "are.",
    ],
    right=right_value,
    off_limits=LIBRARY_SOLVERS,
    seconds=15,
    steps=500_000,
    step_cost=20,
)

# legal_holds


def right_holds(cards: Iterable[Card], limit: int) -> list[tuple[Card, ...]]:
    return [hold for size in range(5 - limit, 6) for hold in combinations(cards, size)]


@cases(product(map(parse_cards, ["4S 8D 9H JC AD", "2H 6D 9D 9S AD"]), range(6)))
def lists_each_hold_once(attempt: Attempt, cards: Five, limit: int) -> None:
    attempt.trying(f"`legal_holds(cards, {limit})`", cards=cards)
    result = attempt.value(attempt.answer, cards, limit)
    holds = attempt.use(list, require_type(result, Iterable, "a list of holds"))
    wanted = "one hold, which is a list of cards, as each item of the result"
    actual = Counter(tuple(sorted(as_cards(hold, wanted))) for hold in holds)
    expected = Counter(right_holds(cards, limit))
    if actual != expected:
        others = Counter(tuple(it for it in cards if it not in hold) for hold in actual.elements())
        raise NotYet(
            _difference(expected - actual, "missing") + _difference(actual - expected, "too many"),
            *(
                f"{counted(it.total(), 'hold')}: {as_words([*map(list, it.elements())])}"
                for it in (expected, actual)
            ),
            cause="Each item has the cards to discard. A hold is the cards to keep."
            if others == expected
            else "",
            fallback="The same hold is listed more than once."
            if set(actual) == set(expected)
            else "",
        )


def _difference(holds: Counter[tuple[Card, ...]], fault: str) -> str:
    if not holds:
        return ""
    first = min(holds)
    hold = f"the hold {as_text(first)}" if first else "the empty hold, which keeps no cards"
    more = f", and {holds.total() - 1} more" if holds.total() > 1 else ""
    return f"{fault.capitalize()}: {hold}{more}. "


def any_five(chance: random.Random) -> Example:
    cards = chance.sample(PACK, 5)
    return Example(f"len(legal_holds({parsed(cards)}, {chance.randint(1, 2)}))", {"": cards})


legal_holds = Exercise(
    "legal_holds",
    [lists_each_hold_once],
    points=1,
    success="Every legal hold, once each, for every limit.",
    hints=[
        "With a limit of three discards, a hold has five, four, three or two cards.",
        "Loop over the sizes, and inside that over `combinations(cards, size)`.",
    ],
    right=right_holds,
    quiz=Quiz(
        any_five,
        [("The player must discard at least one card.", "Only the hold of all five is left out.")],
    ),
    off_limits=LIBRARY_SOLVERS,
)

# my_strategy

STRATEGY_TARGET = 1.26
STANDARD_HANDS = 134_459


def _sample_hands() -> list[PokerHand]:
    chance = random.Random(1)
    return [*map(PokerHand, hands.textbook() + [chance.sample(PACK, 5) for _ in range(400)])]


def hold_for(attempt: Attempt, hand: PokerHand) -> Hold:
    attempt.limits.planned_calls = STANDARD_HANDS
    attempt.trying(hand=hand.cards)
    chosen = attempt.value(attempt.answer, hand)
    try:
        gone = ANY_PAIR.check_discards(hand, chosen)
    except (TypeError, ValueError) as error:
        raise NotYet(
            f"That is not a discard that the rules allow. {error}",
            "at most three of the hand's cards",
            as_words(chosen),
            fallback=_what_it_gives(hand, chosen),
        ) from None
    return Hold(card for card in hand if card not in gone)


def _what_it_gives(hand: PokerHand, chosen: object) -> str:
    if not isinstance(chosen, list | tuple | PokerHand):
        return "A strategy returns a list of the cards to discard, even if that list is empty."
    if all(type(each) is int for each in chosen):
        return "It returns numbers. A strategy returns the cards themselves."
    if len(chosen) > 3 and all(each in hand.cards for each in chosen):
        task = "A strategy returns those to discard, and not those to keep."
        return f"It returns {len(chosen)} of the hand's cards. {task}"
    return ""


keeps_the_rules = Check(hold_for, _sample_hands)


@cases([])
def avoids_its_costliest_hold(attempt: Attempt, hand: PokerHand, hold: Hold) -> None:
    if hold_for(attempt, hand) == hold:
        raise FallsShort("It still plays this hand badly.")


@cases(for_edits=0)
def reaches_the_target(attempt: Attempt) -> None:
    """This is too slow to repeat, so the blame goes on a quick case."""

    def discards(hand: PokerHand) -> Any:
        attempt.trying(hand=hand.cards)
        attempt.limits.begin_call()
        return attempt.answer(hand)

    try:
        result = attempt.use(assess_once, discards, ANY_PAIR)
    except ValueError:
        attempt.turn_to(keeps_the_rules.case(hand := PokerHand(attempt.case.cards["hand"])))
        hold_for(attempt, hand)
        raise
    payout = float(result.expected_payout)
    if payout < STRATEGY_TARGET:
        worst = result.habits.iloc[0]
        attempt.turn_to(avoids_its_costliest_hold.case(worst["hand"], worst["hold"]))
        attempt.trying(f"Its worst habit loses {worst['cost']:.4f}.", hand=worst["hand"].cards)
        raise FallsShort(
            f"Your strategy pays back {payout:.4f}, and the target is {STRATEGY_TARGET}.",
            _play(worst["hand"], worst["best_hold"]),
            _play(worst["hand"], worst["hold"]),
            fallback=f"It loses most by missing holds of the sort '{worst['missed']}'.",
        )
    attempt.success = (
        f"Your strategy pays back {payout:.4f}, which reaches the target of {STRATEGY_TARGET}."
    )


def _play(hand: PokerHand, hold: Hold) -> str:
    discards = Hold(card for card in hand if card not in hold)
    return f"discard {discards} (keep {hold})"


my_strategy = Exercise(
    "my_strategy",
    [keeps_the_rules, reaches_the_target],
    points=3,
    hints=[
        "Start from `keep_matches`, and add one rule at a time in front of it.",
        "Change only the hands that are `Category.HIGH_CARD`. `keep_matches` plays the rest well.",
        "In those hands, four cards of one suit are worth far more than two high cards, and three "
        "a little more.",
    ],
    off_limits=LIBRARY_SOLVERS,
    is_open_ended=True,
    seconds=10,
    step_cost=2,
)

# my_machine

WORKED_EXAMPLE = Rules({**JACKS_OR_BETTER.pays, Category.FOUR_OF_A_KIND: 18}, Rank.JACK, 5)
COPY_THE_TEXT = "Copy the text of your rules into the function."


def lasting_rules(attempt: Attempt, answer: str) -> Rules:
    rules: Rules = require_type(attempt.value(attempt.answer), Rules, "a Rules")
    require_repeatable(attempt, answer, COPY_THE_TEXT)
    return rules


def on_target(attempt: Attempt, rules: Rules) -> str:
    payout = attempt.use(odds.solve, rules).expected_payout
    if not 97 <= 100 * payout <= 99:
        message = "With best play, the return misses the target."
        settings = (
            f"It is too {'high' if payout > 0.98 else 'low'}, for a machine with "
            f"`lowest_pair={rules.lowest_pair!r}` and `max_discards={rules.max_discards}`."
        )
        if rules.lowest_pair == Rank.TWO or rules.max_discards == 3:
            settings += " Unless it is told otherwise, `Rules` uses `Rank.TWO` and 3."
        raise FallsShort(message, "97% to 99%", f"{float(payout):.3%}", fallback=settings)
    return f"With best play your machine returns {float(payout):.2%}."


@cases()
def is_new_and_on_target(attempt: Attempt) -> None:
    rules = lasting_rules(attempt, "my_machine")
    if rules == WORKED_EXAMPLE:
        raise FallsShort("That is the lesson's changed casino machine. Design one of your own.")
    attempt.success = on_target(attempt, rules)


my_machine = Exercise(
    "my_machine",
    [is_new_and_on_target],
    points=2,
    hints=[
        "Look at the designer's chart. Changing a long bar moves the return most.",
        "Raising the lowest pair is a big step. Use the pays of rarer hands for small changes.",
        "`designer.rules` shows your settings as Python. Copy that text into your function.",
    ],
    seconds=10,
)


# poster_machine


@cases()
def keeps_its_promises(attempt: Attempt) -> None:
    rules = lasting_rules(attempt, "poster_machine")
    if broken := attempt.use(next, _broken_promises(rules), ""):
        raise FallsShort("That machine breaks a promise.", cause=broken)
    attempt.success = f"{on_target(attempt, rules)} It keeps every promise."


def _broken_promises(rules: Rules) -> Iterator[str]:
    pays = rules.pays
    if type(rules).payout is not Rules.payout:
        yield "It has a `payout` method of its own. Only the pay table may change."
    if rules.lowest_pair != Rank.TWO:
        yield f"Every pair must pay, but its `lowest_pair` is `{rules.lowest_pair!r}`."
    if not pays[Category.PAIR]:
        yield "Every pair must pay, but its pay for a pair is 0."
    if rules.max_discards != 3:
        yield f"The discard limit must be 3, and not {rules.max_discards}."
    if pays[Category.ROYAL_FLUSH] != 250:
        yield f"A royal flush must pay 250, and not {pays[Category.ROYAL_FLUSH]}."
    for weak, strong in pairwise(Category):
        if pays[strong] < pays[weak]:
            yield f"{strong} pays {pays[strong]}, but {weak} is weaker and pays {pays[weak]}."


poster_machine = Exercise(
    "poster_machine",
    [keeps_its_promises],
    points=1,
    is_bonus=True,
    hints=[
        "A pair cannot pay less than it does, and the rare hands cost the machine little. Which "
        "long bars of the designer's chart does that leave?",
        "Start with two pair, and work upwards. Once a category pays less, the next one can too.",
        "When you are close, four of a kind is the fine control: each token moves the return by "
        "about a quarter of a percent.",
    ],
    seconds=10,
)
