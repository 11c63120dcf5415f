"""Lesson 8: a loaded die, and machines that inherit from Rules."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, cast
from unittest.mock import patch

from tqdm import tqdm

from classroom import Attempt, Check, Exercise, FallsShort, NotYet, Quiz, as_words, cases, compare
from classroom.checking.failures import Accident, Stop
from classroom.diagnosis.errors import saying
from classroom.reading.classes import answer_of, parent_of, require_override
from classroom.reading.repeatable import require_repeatable
from classroom.reading.returned import as_bool, as_int, require_type, wrong_kind
from pokerlib import odds
from pokerlib.cards import PACK, Card, Rank, parse_cards
from pokerlib.hand import Category, PokerHand
from pokerlib.house_rules import BonusPoker, DeucesWild
from pokerlib.odds import arrays, survey
from pokerlib.odds.kinds import example_hands
from pokerlib.rules import JACKS_OR_BETTER, Rules

from .lesson_6 import COPY_THE_TEXT
from .shared import hands
from .shared.examples import ACE_IS_14, of_a_hand

# loaded_die


def faces_of(attempt: Attempt, die: object) -> list[int]:
    faces = require_type(answer_of(attempt, die, "faces"), (list, tuple), "a list of numbers")
    return sorted(map(as_int, faces))


def overrides(attempt: Attempt, parent: str, name: str) -> None:
    require_override(attempt.answer, parent_of(attempt.answer, parent), name)


@cases([(4, 4, 1), (6, 6, 2), (6, 1, 3), (2, 1, 0), (8, 3, 5)])
def has_its_extra_faces(attempt: Attempt, sides: int, favourite: int, extra: int) -> None:
    attempt.trying(f"`LoadedDie({sides}, {favourite}, {extra}).faces()`, sorted")
    die = attempt.call(attempt.answer, sides, favourite, extra)
    expected = sorted([*range(1, sides + 1), *[favourite] * extra])
    attempt.expect(expected, faces_of(attempt, die), "The faces are not right.")
    attempt.expect(
        expected,
        faces_of(attempt, die),
        "The faces are right the first time, but not when the same die is asked again.",
        fallback="`faces` changes something that is kept between calls. Build a new list.",
    )


@cases()
def lets_its_parent_refuse(attempt: Attempt) -> None:
    attempt.trying("`LoadedDie(1, 1, 2)`, which has too few sides")
    skipped = "`Die.__init__` refuses this, so call it through `super()`, and let it decide."
    attempt.refuses(attempt.answer, 1, 1, 2, fallback=skipped)


@cases()
def follows_its_parent(attempt: Attempt) -> None:
    attempt.trying("`LoadedDie(4, 2, 1).faces()`, after `Die` is changed to count from 0")
    with patch.object(parent_of(attempt.answer, "Die"), "faces", lambda self: [0, 1, 2, 3]):
        attempt.expect(
            [0, 1, 2, 2, 3],
            faces_of(attempt, attempt.call(attempt.answer, 4, 2, 1)),
            "A change to the parent should reach the child.",
            fallback="Get the ordinary faces from `super().faces()`, and not from a copy of its "
            "code.",
        )


loaded_die = Exercise(
    "loaded_die",
    [
        Check(overrides, [("Die", "__init__"), ("Die", "faces")]),
        has_its_extra_faces,
        lets_its_parent_refuse,
        follows_its_parent,
    ],
    name="LoadedDie",
    points=1,
    success="It adds its extra faces, and leaves the rest of the work to `Die`.",
    hints=[
        "`DieWithBlanks` has the same shape. Start `__init__` with `super().__init__(sides)`.",
        "Store `favourite` and `extra` on `self`, so that `faces` can use them later.",
        "`[5] * 3` is `[5, 5, 5]`. Join such a list to `super().faces()` with `+`, and return it.",
    ],
)

# What the three machines share

LIBRARY_MACHINES = (BonusPoker.payout, DeucesWild.payout)
USUAL = "the Jacks or Better table"
# The second table shares no pay with the first, so only an answer that asks its parent fits both.
TABLES = {
    USUAL: JACKS_OR_BETTER,
    "a table that pays 100 for a high card, 101 for any pair, and so on up to 109": Rules(
        {category: 100 + category for category in Category}
    ),
}
OWN_TABLE = (
    "It is right with the Jacks or Better table, but not with this one. Your rule is the same for "
    "every table, and only the pays that it does not set come from `super().payout`."
)
FIXED_TABLE = saying(
    r"FrozenInstanceError.*'(pays|lowest_pair|max_discards)'|mappingproxy.*(assign|update)",
    "The code tries to change the machine's own table or settings, and those are fixed once it is "
    "made. `payout` is asked about one hand: return that hand's pay, and change nothing.",
    is_certain=True,
)
machine_exercise = partial(Exercise, points=2, off_limits=LIBRARY_MACHINES, errors=[FIXED_TABLE])


@cache
def sample_hands(one_in: int) -> list[PokerHand]:
    """Clear hands first. Then, in mixed suits, every rare strength and some of the others."""
    chance = random.Random(8)

    def in_other_suits(hand: PokerHand) -> PokerHand:
        suits = chance.sample(range(4), 4)
        return PokerHand(PACK[4 * (card.rank - 2) + suits[card.suit.place]] for card in hand)

    chosen = [
        in_other_suits(hand)
        for hand in example_hands()
        if hand.is_straight() or hand.is_four_of_a_kind() or chance.randrange(one_in) == 0
    ]
    return [*map(PokerHand, hands.textbook()), *chosen]


def with_table(attempt: Attempt, kind: type, table: Rules) -> Any:
    return attempt.call(kind, dict(table.pays), table.lowest_pair, table.max_discards)


def machine_with(attempt: Attempt, words: str) -> Any:
    """One of the student's class, with one of the TABLES."""
    if words not in attempt.kept:
        attempt.trying(f"`{attempt.answer.__name__}(pays, lowest_pair, max_discards)`")
        attempt.kept[words] = with_table(attempt, attempt.answer, TABLES[words])
    return attempt.kept[words]


def payout_checks(
    samples: Callable[[], Sequence[PokerHand]],
    right: Callable[[PokerHand, Rules], int],
    labels: Callable[[PokerHand], list[str]],
    fallbacks: dict[str, str],
    if_left_out: str,
) -> list[Check]:
    """That a machine of the student's class pays rightly, whichever table it is given."""

    def on(words: str) -> Check:
        def describe(attempt: Attempt, hand: PokerHand) -> None:
            machine_with(attempt, words)
            attempt.trying(f"`payout(hand)`, with {words}", hand=hand.cards)

        def blame_the_table(attempt: Attempt, failure: NotYet, hand: PokerHand) -> None:
            if words != USUAL and failure.expected:
                failure.fallback = OWN_TABLE

        return compare(
            samples,
            lambda hand: right(hand, TABLES[words]),
            describe=describe,
            ask=lambda attempt, hand: as_int(
                answer_of(attempt, attempt.kept[words], "payout", hand)
            ),
            known=[(if_left_out, TABLES[words].payout)],
            labels=labels,
            fallbacks=fallbacks,
            explain_more=blame_the_table,
        )

    return [Check(overrides, [("Rules", "payout")]), *map(on, TABLES)]


# bonus_machine


def bonus_for(hand: PokerHand) -> int:
    # In a sorted hand, the middle card is always one of the four.
    bonuses = {Rank.ACE: 80, Rank.TWO: 40, Rank.THREE: 40, Rank.FOUR: 40}
    return bonuses.get(hand[2].rank, 0) if hand.is_four_of_a_kind() else 0


def kinds_of_bonus(hand: PokerHand) -> list[str]:
    if bonus_for(hand):
        low = ["hand with four 2s, 3s or 4s"] if hand[2].rank <= 4 else []
        return [f"hand with four {hand[2].rank.name.lower()}s", *low, "hand with a bonus"]
    return [f"{hand.evaluate()} hand with no bonus", "hand with no bonus"]


bonus_machine = machine_exercise(
    "bonus_machine",
    payout_checks(
        partial(sample_hands, 8),
        lambda hand, table: bonus_for(hand) or table.payout(hand),
        kinds_of_bonus,
        {"hand with four aces": "Only four aces go wrong. Their rank is 14, and they pay 80."},
        "No hand gets a bonus. Every hand is paid just what the parent pays.",
    ),
    name="BonusMachine",
    quiz=Quiz(
        of_a_hand(
            "BonusMachine(JACKS_OR_BETTER.pays).payout(PokerHand({}))", Category.FOUR_OF_A_KIND
        ),
        [("Four kings now pay 60.", "A case for rank 13 is added, before the parent is asked.")],
        f"{ACE_IS_14} The parent pays 25 for four of a kind.",
        "BonusMachine.payout",
    ),
    success="It pays both bonuses, and leaves every other hand to its parent.",
    hints=[
        "Follow `LuckySevens`: make a list of the hand's ranks, and use its `count` method.",
        "An ace's rank is 14. The fifth card of the hand makes no difference.",
        "Return early for each bonus. The last line hands every other hand to `super().payout`.",
    ],
)

# best_substitute

FOURS = """
    3D 7H 9S KC,  3D 3H 9S KC,  3D 3H 9S 9C,  9D 9H 9S KC,  5D 6H 7S 8C,  5D 6H 8S 9C,
    3H 7H 9H KH,  3C 7C 9C AC,  3D 4H 5S AC,  5S 6S 7S 8S,  10C JC QC KC, JD QD KD AD,
    3C 4C 5C AC,  AD AH AS KC,  KD KH KS KC,  AD AH AS AC,  AC KD 9H 4S,  2D 2H 2S 7C,
    2D 3H 4S 5C,  2S 3S 4S 5S,  JD QH KS AC,  3D 4H 5S 7C,  2H 3H 4H 9H,  AH KH QH 9H
"""


def right_substitute(four: Sequence[Card]) -> Card:
    return _substitute(tuple(four))


@cache
def _substitute(four: tuple[Card, ...]) -> Card:
    spare = [card for card in PACK if card not in four]
    return max(spare, key=lambda card: PokerHand([*four, card]).strength)


def fours() -> list[list[Card]]:
    chance = random.Random(8)
    return [*map(parse_cards, FOURS.split(",")), *(chance.sample(PACK, 4) for _ in range(60))]


def explain_the_substitute(attempt: Attempt, failure: NotYet, four: list[Card]) -> None:
    best = PokerHand([*four, right_substitute(four)])
    with suppress(Exception):
        failure.fallback = failure.fallback or hands.how_it_chose(
            lambda: PokerHand([*four, attempt.value(attempt.answer, four)]), best
        )


@cases(fours, explain=explain_the_substitute)
def makes_the_strongest_hand(attempt: Attempt, four: list[Card]) -> None:
    attempt.trying(four=four)
    card = require_type(attempt.value(attempt.answer, four), Card, "one card")
    right = right_substitute(four)
    best = PokerHand([*four, right])
    expected = f"{right} ({best.evaluate()}), or a card as good"
    if card in four:
        raise NotYet("A substitute cannot be one of the four cards.", expected, str(card))
    if (hand := PokerHand([*four, card])).strength != best.strength:
        raise NotYet("Another card makes a stronger hand.", expected, f"{card} ({hand.evaluate()})")


best_substitute = Exercise(
    "best_substitute",
    [makes_the_strongest_hand],
    points=2,
    success="It finds the strongest substitute in all {cases} cases.",
    hints=[
        "Loop over `PACK`, and skip any card that is in `four`.",
        "`PokerHand([*four, card]).strength` says how good a card is. Higher is better.",
        "Remember the best card so far and its strength. A strength is a tuple, so start from "
        "`()`, which is lower than any. Return the card once the loop has ended.",
    ],
    right=right_substitute,
    off_limits=LIBRARY_MACHINES,
    step_cost=15,
)

# wild_machine


@cache
def as_played(hand: PokerHand, wild: Rank) -> PokerHand:
    four = [card for card in hand if card.rank != wild]
    return PokerHand([*four, right_substitute(four)]) if len(four) == 4 else hand


def wild_hands() -> list[PokerHand]:
    plain = [parse_cards(text) for text in FOURS.split(",")]
    clear = [PokerHand([*four, PACK[n % 4]]) for n, four in enumerate(plain) if min(four).rank > 2]
    return clear + sample_hands(40)


SEVERAL = "With more than one wild card, a hand is paid as it stands."


def kinds_of_wild(hand: PokerHand) -> list[str]:
    twos = [card.rank for card in hand].count(Rank.TWO)
    return [f"hand with {['no two', 'exactly one two', 'several twos'][min(twos, 2)]}"]


@cases(PACK)
def makes_the_twos_wild(attempt: Attempt, card: Card) -> None:
    machine = machine_with(attempt, USUAL)
    attempt.trying("`is_wild(card)`", card=[card])
    said = as_bool(answer_of(attempt, machine, "is_wild", card))
    attempt.expect(card.rank == 2, said, "The four twos are wild, and no other card is.")


@cases([PokerHand("7D 9H 9S 9C KD"), PokerHand("2D 9H 9S 9C KD")])
def lets_a_child_choose(attempt: Attempt, hand: PokerHand) -> None:
    attempt.trying("A child of your class, whose `is_wild` chooses sevens", hand=hand.cards)
    sevens = type("WildSevens", (attempt.answer,), {"is_wild": lambda _, card: card.rank == 7})
    attempt.expect(
        JACKS_OR_BETTER.payout(as_played(hand, Rank.SEVEN)),
        as_int(answer_of(attempt, with_table(attempt, sevens, JACKS_OR_BETTER), "payout", hand)),
        "Your machine pays rightly, but a child of it could not choose other wild cards.",
        fallback="`payout` should learn which cards are wild only from `self.is_wild(card)`.",
    )


wild_machine = machine_exercise(
    "wild_machine",
    [
        Check(overrides, [("Rules", "is_wild")]),
        makes_the_twos_wild,
        *payout_checks(
            wild_hands,
            lambda hand, table: table.payout(as_played(hand, Rank.TWO)),
            kinds_of_wild,
            {"hand with several twos": SEVERAL},
            "A single wild card makes no difference: its hand is paid as it stands.",
        ),
        lets_a_child_choose,
    ],
    name="WildMachine",
    success="One wild card becomes its best substitute, and other hands are paid as they stand.",
    hints=[
        "`is_wild` is one line. In `payout`, list the cards for which `self.is_wild(card)` is "
        "False.",
        "If that list has four cards, exactly one card was wild. Otherwise pay the hand as it is.",
        "Make a new `PokerHand` from the four and their `best_substitute`, for `super().payout`.",
    ],
    step_cost=10,
)

# own_machine

SOLVING_SECONDS = 300
OUT_OF_TIME = (
    "The solver had not finished when the check's time ran out. It may have to call `payout` "
    "2,598,960 times for a rule that favours a suit, so such a rule has to be quick. And does "
    "every loop in it always end?"
)
IN_THE_LESSON = ("LuckySevens", "BonusMachine", "WildMachine")


def _own_rules(attempt: Attempt) -> Any:
    attempt.trying("`own_machine()`")
    made = attempt.value(attempt.answer)
    if isinstance(made, type):
        cause = "Call the class, with a table, to make a machine of that class."
        raise NotYet(f"It returns the class `{made.__name__}` itself.", cause=cause)
    if isinstance(made, BonusPoker | DeucesWild):
        raise FallsShort("That is built on one of the library's machines. Write your own rule.")
    if type(made) is Rules or not attempt.copy.work.owns_class(type(made)):
        raise wrong_kind(made, "an object of your own class")
    require_override(type(made), parent_of(type(made), "Rules"), "payout")
    return made


def _pay(attempt: Attempt, rules: Rules, hand: PokerHand) -> int:
    pay = answer_of(attempt, rules, "payout", hand)
    if isinstance(pay, bool) or as_int(pay) < 0:
        raise NotYet("A machine cannot pay that.", "a whole number, 0 or more", as_words(pay))
    return int(pay)


def two_machines(attempt: Attempt) -> list[Any]:
    if "machines" not in attempt.kept:
        attempt.kept["machines"] = [_own_rules(attempt), _own_rules(attempt)]
    return list(attempt.kept["machines"])


@cases()
def is_of_their_own_class(attempt: Attempt) -> None:
    two_machines(attempt)
    require_repeatable(attempt, "own_machine", COPY_THE_TEXT)


@cases(partial(sample_hands, 40))
def pays_whole_tokens(attempt: Attempt, hand: PokerHand) -> None:
    rules, twin = two_machines(attempt)
    attempt.trying("`own_machine().payout(hand)`", hand=hand.cards)
    if len({_pay(attempt, each, hand) for each in (rules, rules, twin)}) > 1:
        cause = "A pay has to depend on the hand alone: not on luck, or on earlier hands."
        raise NotYet("The same hand was paid differently when asked again.", cause=cause)


@cases(for_edits=0)
def returns_97_to_99(attempt: Attempt) -> None:
    rules, _ = two_machines(attempt)
    attempt.trying()
    solution = _solved(attempt, rules)
    # The nearest class that the lesson has already used, with the same table.
    known = next(
        kind for kind in type(rules).__mro__ if kind is Rules or kind.__name__ in IN_THE_LESSON
    )
    before = with_table(attempt, known, rules)
    compared = [*solution.pay_lines["example"], *sample_hands(40)]
    looks_alike = all(rules.payout(hand) == before.payout(hand) for hand in compared)
    if looks_alike and _solved(attempt, before).expected_payout == solution.expected_payout:
        raise FallsShort(
            f"Your machine returns just what a `{known.__name__}` with the same table does, and "
            "paid the same for every hand that was compared. It needs a rule of your own that "
            "changes some hand's pay."
        )
    percent = 100 * solution.expected_payout
    if not 97 <= percent <= 99:
        digits = next(n for n in range(2, 20) if not 97 <= round(percent, n) <= 99)
        raise FallsShort(
            f"With best play, the return is too {'high' if percent > 99 else 'low'}.",
            "97% to 99%",
            f"{float(percent):.{digits}f}%",
        )
    if solution.assumption:
        attempt.remark = solution.note.splitlines()[0]
    returned = f"with best play returns {float(percent):.2f}%"
    attempt.success = f"Your machine has a rule of its own, and {returned}."


def _solved(attempt: Attempt, rules: Rules) -> odds.Solution:
    """With room for a slow rule. A check hides widgets, so the solver's bar is drawn as text."""
    limits = attempt.limits
    limits.seconds, limits.most_steps, limits.most_memory = SOLVING_SECONDS, 10**12, 2**29
    limits.begin_call()
    try:
        with (
            patch.object(arrays, "tqdm", partial(tqdm, file=attempt.page)),
            patch.object(survey, "PATIENCE", 0),  # Suits are taken as alike until seen to differ.
        ):
            return cast(odds.Solution, attempt.use(odds.solve, rules))
    except ValueError as error:
        raise NotYet(f"The solver could not use your machine. {error}") from None
    except Stop:
        if limits.stopped_by and limits.stopped_by.accident in (Accident.SLOW, Accident.ENDLESS):
            limits.stopped_by = FallsShort(OUT_OF_TIME, accident=Accident.SLOW)
        raise


own_machine = machine_exercise(
    "own_machine",
    [is_of_their_own_class, pays_whole_tokens, returns_97_to_99],
    hints=[
        "Write the rule first, with any table, and see how far from the target it is.",
        "The chart shows where the tokens go. Taking 1 from a full house or a flush saves about "
        "1%.",
        "Make small changes with a rare hand. Each token on four of a kind is worth about 0.24%.",
    ],
    is_open_ended=True,
    seconds=10,
    step_cost=10,
)
