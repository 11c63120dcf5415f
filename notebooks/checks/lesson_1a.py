"""Lesson 1a: a student's own Card. Its rank is from 1 (the ace) to 13, and its suit a letter."""

import ast
import re
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random
from typing import Any

from classroom import Attempt, Example, Exercise, Mistake, NotYet, Quiz, StandIn, cases
from classroom.checking.readiness import is_blank
from classroom.reading.returned import (
    attribute,
    has_method,
    method,
    require_type,
    text_of,
    wrong_kind,
)
from pokerlib.cards import Card

from .shared import spare
from .shared.cards import WRITTEN
from .shared.examples import ACE_IS_1, of_cards

card_exercise = partial(
    Exercise, name="Card", points=1, off_limits=[Card.__init__, spare.Card.__init__]
)


def new_card(attempt: Attempt, rank: int, suit: str) -> Any:
    attempt.trying(f"`Card({rank}, {suit!r})`", card=[WRITTEN[rank, suit]])
    return attempt.call(attempt.answer, rank, suit)


def parts_of(card: Any) -> tuple[Any, Any]:
    return attribute(card, "rank"), attribute(card, "suit")


# card_init


@cases(WRITTEN)
def keeps_its_values(attempt: Attempt, rank: int, suit: str) -> None:
    found = parts_of(new_card(attempt, rank, suit))
    attempt.expect((rank, suit), found, "The card does not keep its `rank` and `suit`.")


@cases()
def has_values_of_its_own(attempt: Attempt) -> None:
    card, _ = new_card(attempt, 2, "D"), attempt.call(attempt.answer, 9, "C")
    cause = "All the cards share one rank and suit. Each needs its own, stored on `self`."
    attempt.expect(
        (2, "D"), parts_of(card), "Making another card has changed this one.", cause=cause
    )


BAD_CARDS = [
    (0, "S", "A rank below 1 gets through."),
    (14, "S", "A rank above 13 gets through."),
    (-1, "H", "A rank below 0 gets through."),
    (5, "X", "A suit that is not in `SUITS` gets through."),
    (5, "", "A suit that is not exactly one of the four letters gets through."),
    (5, "DH", "A suit that is not exactly one of the four letters gets through."),
]


@cases(BAD_CARDS)
def refuses_a_bad_card(attempt: Attempt, rank: int, suit: str, fallback: str) -> None:
    attempt.trying(f"`Card({rank}, {suit!r})`")
    attempt.refuses(attempt.answer, rank, suit, fallback=fallback)


def right_card_init(stand_in: StandIn, self: Any, rank: int, suit: str) -> None:
    if (rank, suit) not in WRITTEN:
        raise ValueError(f"There is no card with the rank {rank!r} and the suit {suit!r}.")
    stand_in.try_theirs(self, rank, suit)
    with suppress(AttributeError):  # They may be read-only, and set already.
        self.rank, self.suit = rank, suit


def near_a_limit(chance: Random) -> Example:
    rank, suit = chance.choice([0, 1, 1, 2, 12, 13, 13, 14]), chance.choice("DHSCX")
    return Example(f'Card({rank}, "{suit}").rank')


card_init = card_exercise(
    "card_init",
    [keeps_its_values, has_values_of_its_own, refuses_a_bad_card],
    success="It makes all 52 cards, and refuses ones that do not exist.",
    hints=[
        "Refuse bad values first. Then store the good ones on `self`, as `Die` does.",
        "`suit not in SUITS` is True for a bad suit. What is the test for a bad rank?",
    ],
    methods={"__init__": right_card_init},
    quiz=Quiz(
        near_a_limit,
        [
            (
                "Ranks 2 to 6 are no longer in the deck, so refuse them too.",
                "It refuses 2 to 6, and still accepts 1 and 7 to 13.",
            ),
            (
                "A joker has rank 0 and the suit 'J'. Allow that one card as well.",
                "Only (0, 'J') is new: (0, 'S') and (5, 'J') are still refused.",
            ),
        ],
        ACE_IS_1,
    ),
)


# card_str


@cases(WRITTEN)
def prints_as_text(attempt: Attempt, rank: int, suit: str) -> None:
    card = new_card(attempt, rank, suit)
    if is_blank(type(card).__repr__):  # Then `str` has nothing to fall back on.
        method(card, "__str__")
    text, cause, fallback = text_of(attempt, card), "", ""
    if not has_method(card, "__str__") and card_made_by(text) == (rank, suit):
        cause = "The class has no `__str__` method, so `str` uses `__repr__`."
    if isinstance(text, str) and text == f"{rank}{suit}":
        fallback = "The rank is printed as its number, and not as its label."
    right = str(WRITTEN[rank, suit])
    attempt.expect(right, text, "`str(card)` is not right.", cause=cause, fallback=fallback)
    cause = "`__str__` assigns to an attribute, which it should only read."
    attempt.expect((rank, suit), parts_of(card), "Printing has changed the card.", cause=cause)


def a_printed_card(chance: Random) -> Example:
    """The picture shows the text, so the question has to be about more than that."""
    example = of_cards("str({})")(chance)
    other = f'Card(self.rank // 2 + {chance.randint(4, 7)}, "D")'
    text = chance.choice(['f"{self.rank}{self}"', "self.suit + str(self)", "list(str(self))"])
    asked = [f"[{text}, self is {example.call[4:-1]}]", f"[str({other}), self.rank]"]
    return example._replace(expressions=[chance.choice(asked)])


card_str = card_exercise(
    "card_str",
    [prints_as_text],
    success="All 52 cards print as they should.",
    hints=[
        "`__str__` returns the text. It does not print it.",
        "`LABELS[self.rank]` is the first part. Join the suit on with `+`.",
    ],
    methods={"__str__": lambda _, self: str(Card(self.rank, self.suit))},
    quiz=Quiz(
        a_printed_card,
        [
            (
                "A ten is shown as T, as in TH. No other card changes.",
                "Rank 10 gives T, and the suit still follows it.",
            ),
            (
                "A jack, queen or king gets a star at the end, as in QH*.",
                "Ranks 11 to 13 get the star. An ace does not.",
            ),
        ],
        ACE_IS_1,
    ),
)


# card_repr


@cases(WRITTEN)
def shows_as_code(attempt: Attempt, rank: int, suit: str) -> None:
    """`repr` has to give a call that would make the card, in any spelling."""
    card = new_card(attempt, rank, suit)
    text = require_type(attempt.value(method(card, "__repr__")), str, "text")
    if card_made_by(text) != (rank, suit):
        cause, fallback = why_not_code(text, rank, suit)
        right = f"Card({rank}, {suit!r})"
        attempt.expect(right, text, "`repr(card)` is not right.", cause=cause, fallback=fallback)
    attempt.expect((rank, suit), parts_of(card), "`repr` has changed the card.")


def card_made_by(text: Any) -> tuple[Any, Any] | None:
    with suppress(AttributeError, SyntaxError, TypeError, ValueError):
        match ast.parse(text.strip(), mode="eval").body:
            case ast.Call(ast.Name("Card"), arguments, keywords):
                named = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                return (lambda rank, suit: (rank, suit))(*map(ast.literal_eval, arguments), **named)
    return None


def why_not_code(text: str, rank: int, suit: str) -> tuple[str, str]:
    """A cause, and a fallback."""
    if card_made_by(re.sub(rf"\b{suit}\b", repr(suit), text)) == (rank, suit):
        return "The suit has no quotes around it, so as code it would be a variable's name.", ""
    if card_made_by(text) == (str(rank), suit):
        return "The rank has quotes around it, so as code it would be text and not a number.", ""
    label = WRITTEN[rank, suit].rank.label
    if (label, suit) in map(card_made_by, [text, text.replace(f"({label},", f"({label!r},")]):
        return "The rank is shown as its label, but `Card(...)` takes its number.", ""
    if text == str(WRITTEN[rank, suit]):
        return "That is the text for a player. `__repr__` gives the code that makes the card.", ""
    if "{self." in text:
        return "", "The braces have not been filled in. That takes an `f` before the string."
    return "", "Typed into a cell, that text would not make this card."


def working_repr(stand_in: StandIn, self: Any) -> str:
    """Any `__repr__` that works is kept: a Card may have none, or rely on its own for `str`."""
    with suppress(Exception):
        if isinstance(text := stand_in.replaced(self), str):
            return text
    return f"Card({self.rank}, {self.suit!r})"


card_repr = card_exercise(
    "card_repr",
    [shows_as_code],
    success="All 52 cards show as the code that makes them.",
    hints=[
        "Return the text of the call that makes this card, as `Domino` does. Use an f-string.",
        "The rank is its number, not its label. The suit needs quotes around it: `!r` adds them.",
    ],
    methods={"__repr__": working_repr},
    shared=True,  # `str` falls back on it.
)

# card_equality

HALF_AN_EQUALITY = Mistake(
    20,
    "`__eq__` or `__hash__` is missing, or leaves something out. A card needs both, and each "
    "should use the rank and the suit.",
)
Written = tuple[int, str]


def two_packs(attempt: Attempt) -> list[dict[Written, Any]]:
    if "packs" not in attempt.kept:
        attempt.kept["packs"] = [{it: new_card(attempt, *it) for it in WRITTEN} for _ in range(2)]
    return list(attempt.kept["packs"])


def says_equal(attempt: Attempt, same: object) -> bool:
    return same is not NotImplemented and attempt.use(bool, same)


@cases(product(WRITTEN, WRITTEN))
def equals_only_its_twin(attempt: Attempt, one: Written, other: Written) -> None:
    cards, twins = two_packs(attempt)
    attempt.trying(f"`Card{one} == Card{other}`", left=[WRITTEN[one]], right=[WRITTEN[other]])
    same = attempt.value(method(cards[one], "__eq__"), twins[other])
    if says_equal(attempt, same) != (one == other):
        equal = [each for each in WRITTEN if says_equal(attempt, cards[one] == twins[each])]
        by_part = any(equal == [it for it in WRITTEN if it[part] == one[part]] for part in (0, 1))
        cause = HALF_AN_EQUALITY if by_part else ""
        raise NotYet("`==` is not right.", str(one == other), str(one != other), cause=cause)


@cases(
    [
        (None, ". A deck's empty slots hold None.", ""),
        ("2D", "", "Text is taken for a card. Only another card can equal one."),
        ((2, "D"), "", "A tuple is taken for a card. Only another card can equal one."),
        ([2, "D"], "", ""),
    ]
)
def equals_nothing_else(attempt: Attempt, stranger: object, note: str, cause: str) -> None:
    cards, _ = two_packs(attempt)
    attempt.trying(f"`Card(2, 'D') == {stranger!r}`{note}")
    same = says_equal(attempt, attempt.call(cards[2, "D"].__eq__, stranger))
    fallback = "Nothing makes sure that the other value is a card."
    attempt.expect(False, same, "`==` is not right.", cause=cause, fallback=fallback)


@cases()
def goes_in_a_set(attempt: Attempt) -> None:
    cards, twins = two_packs(attempt)
    attempt.trying("A set of the 52 cards, each put in twice")
    if type(cards[2, "D"]).__hash__ is None:
        raise NotYet(
            "Your cards cannot go in a set.", "52 members", "a TypeError", cause=HALF_AN_EQUALITY
        )
    if not isinstance(number := attempt.value(cards[2, "D"].__hash__), int):
        raise wrong_kind(number, "a whole number from `hash`")
    members = len(attempt.use(set, [*cards.values(), *twins.values()]))
    words = "Equal cards get different hashes, so the set never compares them."
    attempt.expect(
        52, members, "The set is the wrong size.", cause=Mistake(HALF_AN_EQUALITY, words)
    )


def right_eq(_: StandIn, self: Any, other: Any) -> bool:
    return type(other) is type(self) and (self.rank, self.suit) == (other.rank, other.suit)


def two_cards(chance: Random) -> Example:
    """`==` is one comparison, so the question is about what Python does with it."""
    example = of_cards("{} == {}")(chance)
    fact = chance.choice(["self is other", "self != other", "self == None"])
    value = chance.choice(["other.rank - self.rank", "other.suit + self.suit"])
    return example._replace(expressions=[f"[{fact}, {value}]"])


card_equality = card_exercise(
    "card_equality",
    [equals_only_its_twin, equals_nothing_else, goes_in_a_set],
    success="Equal cards are equal, and a set of all the cards has 52 members.",
    hints=[
        "Two cards are equal when their ranks are equal and their suits are equal.",
        "Equal cards need equal hashes, so hash the same two values that `__eq__` compares.",
        "`hash` takes one argument, but that argument can be a tuple.",
    ],
    methods={"__eq__": right_eq, "__hash__": lambda _, self: hash((self.rank, self.suit))},
    quiz=Quiz(
        two_cards,
        [
            (
                "Cards are equal if they have the same rank and the same colour. D and H are red.",
                "It compares the ranks, and whether each suit is red.",
            ),
            (
                "Any two aces are equal. Other cards still need the same suit.",
                "The suit is ignored only when both ranks are 1.",
            ),
        ],
        f"{ACE_IS_1} In `a == b`, `self` is `a` and `other` is `b`.",
    ),
)
