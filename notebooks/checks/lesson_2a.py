"""Lesson 2a: comparators, a sort key, and a hand that keeps itself sorted."""

from functools import partial
from itertools import combinations
from numbers import Real
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import exercise
from classroom.checking.stand_ins import StandIn
from classroom.checking.table import Table
from classroom.reading.printed import how_they_differ
from classroom.reading.returned import as_int, cards_of, require_type, text_of
from pokerlib import sorting
from pokerlib.cards import PACK, Card, as_text, parse_cards
from pokerlib.hand import PokerHand

from .shared import hands as cases
from .shared.mistakes import Mistake
from .shared.ordering import (
    announce_pair,
    level_pairs,
    order_by,
    require_less_than,
    require_order,
    written,
)
from .shared.programs import ours

ORDER = {-1: "first comes before second", 0: "they are level", 1: "first comes after second"}
SIGNS = {-1: "a negative number", 0: "0", 1: "a positive number"}


def right_rank(text: str) -> int:
    return written(Card.parse(text)).rank


def three_way(attempt: Attempt, first: Card, second: Card) -> int:
    given = [attempt.work.card(written(card)) for card in (first, second)]
    result = attempt.value(attempt.answer, *given)
    if isinstance(result, bool):
        cause = (
            "True and False are two answers, and a comparator needs three: before, level, after."
        )
        raise NotYet(
            "Your code gave the wrong kind of value.", "a number", repr(result), cause=cause
        )
    return order_by(float, require_type(result, Real, "a number"), 0)


@exercise(
    "read_rank",
    "The suit is always the last character. Everything before it is the rank.",
    "`text[:-1]` drops the last character. Use a dict for A, J, Q and K, and `int` for the rest.",
    right=right_rank,
    off_limits=[Card.parse, parse_cards],
)
def read_rank(attempt: Attempt) -> str:
    def announce(attempt: Attempt, text: str) -> None:
        attempt.trying(f"`read_rank({text!r})`", card=[Card.parse(text)])

    def labels(text: str) -> list[str]:
        kind = "number card" if text[0].isdigit() else "card with a letter for its rank"
        return [kind, f"card of the rank {text[:-1]}"]

    Table([(str(card),) for card in PACK], announce, right_rank, labels).require(
        attempt,
        lambda text: as_int(attempt.value(attempt.answer, text)),
        [(Mistake.RANK_AS_TEXT, lambda text: 1 if text[0] == "1" else right_rank(text))],
    )
    return "All 52 cards are read correctly, the tens included."


@exercise(
    "compare_by_value",
    "Put each card's rank in a variable of its own. If it is 1, make the variable 14.",
    "Subtracting one number from the other gives a negative, zero or positive result.",
    right=partial(order_by, lambda card: ours(card).rank),
    off_limits=[sorting.compare_by_value],
)
def compare_by_value(attempt: Attempt) -> str:
    require_order(attempt, "rank", partial(three_way, attempt), SIGNS.__getitem__)
    return "Every pair of cards is put in order, with aces high."


@exercise(
    "compare_by_suit",
    "The order is not alphabetical, so comparing the letters will not do.",
    "`SUITS.index(card.suit)` turns a suit into its place in the order.",
    right=partial(order_by, lambda card: ours(card).suit.place),
    off_limits=[sorting.compare_by_suit],
)
def compare_by_suit(attempt: Attempt) -> str:
    require_order(attempt, "suit", partial(three_way, attempt), SIGNS.__getitem__)
    return "Diamonds, hearts, spades, clubs, for every pair of cards."


@exercise(
    "by_value",
    "A key looks at one card, and returns something that Python can already sort.",
    "Return a tuple: the rank with an ace as 14, then the suit's place in `SUITS`.",
    right=lambda card: sorting.by_value(ours(card)),
    off_limits=[sorting.by_value],
)
def by_value(attempt: Attempt) -> str:
    keys = {}
    for card in PACK:
        attempt.trying(card=[card])
        keys[card] = attempt.value(attempt.answer, written(card))

    def compare(first: Card, second: Card) -> int:
        if attempt.focus:  # Work these two out again, for the student to step through.
            keys.update({c: attempt.value(attempt.answer, written(c)) for c in (first, second)})
        return order_by(keys.__getitem__, first, second)

    require_order(attempt, "rank", compare, ORDER.__getitem__)
    for first, second in attempt.each(level_pairs("rank")):
        announce_pair(attempt, first, second)
        if (order := compare(first, second)) != -1:
            how = "in the order of `SUITS`" if order else "in the key"
            fallback = f"The ranks are in order, but the suits are not {how}."
            message = "Suits should order cards of one rank."
            raise NotYet(message, ORDER[-1], ORDER[order], fallback=fallback)
    return "Your key sorts the whole pack."


@exercise(
    "card_order",
    "`self` is the card on the left of `<`, and `other` is the card on the right.",
    "You have a key that puts cards in order. Compare the two cards' keys with `<`.",
    "The answer is True or False. A comparator's number needs `< 0` after it.",
    name="PlayingCard",
    methods={"__lt__": lambda _, self, other: ours(self) < ours(other)},
    off_limits=[Card.__init__],
)
def card_order(attempt: Attempt) -> str:
    return require_less_than(attempt, attempt.answer)


hand_exercise = partial(exercise, name="Hand", off_limits=[PokerHand.__init__])


def right_hand_init(stand_in: StandIn, self: Any, cards: list[Card]) -> None:
    stand_in.try_theirs(self, list(cards))
    self.cards = list(PokerHand(cards))


@hand_exercise(
    "hand_init",
    "`len(cards)` counts the cards. `len(set(cards))` counts the different ones.",
    "`sorted(cards)` returns a new list, and leaves the caller's list alone.",
    methods={"__init__": right_hand_init},
)
def hand_init(attempt: Attempt) -> str:
    for cards in attempt.each(cases.hands()[::20]):
        attempt.trying("`Hand(cards).cards`", cards=cards)
        stored = cards_of(attempt.call(attempt.answer, cards))
        if sorted(stored) != sorted(cards) or stored != sorted(stored, key=lambda card: card.rank):
            raise NotYet(
                "The hand should hold these cards from low to high.",
                as_text(sorted(cards)),
                as_text(stored),
                [Mistake.RANK_AS_TEXT] * (cards != stored == sorted(cards, key=str)),
            )
    five = parse_cards("2D 4H 6S 8C 10D")
    bad_hands = [
        (five[:4], "Fewer than five cards get through."),
        ([*five, PACK[51]], "More than five cards get through."),
        *[
            (
                [*five[:late], five[early], *five[late + 1 :]],
                "The same card can be in a hand twice.",
            )
            for early, late in combinations(range(5), 2)
        ],
        ([*five, five[0]], "Only the different cards are counted, so a sixth can slip in."),
    ]
    for cards, fallback in attempt.each(bad_hands):
        attempt.trying("`Hand(cards)`", cards=cards)
        attempt.refuses(attempt.answer, cards, fallback=fallback)
    return "A hand is five different cards, from low to high."


@hand_exercise(
    "hand_str",
    "`str(card)` gives the text for one card.",
    "Collect the five texts in a list, and join them with one space, as `Roll` does with commas.",
    methods={"__str__": lambda _, self: as_text(self.cards)},
)
def hand_str(attempt: Attempt) -> str:
    # The order of equal ranks is the student's choice.
    for cards in attempt.each([h for h in cases.hands()[::20] if not cases.as_hand(h).is_pair()]):
        attempt.trying("`str(Hand(cards))`", cards=cards)
        text = require_type(text_of(attempt, attempt.call(attempt.answer, cards)), str, "a string")
        right = as_text(sorted(cards))
        attempt.expect(right, text, "The text is not right.", fallback=how_they_differ(right, text))
    return "Hands print from low to high."
