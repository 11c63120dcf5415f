"""Lesson 2a: comparators, a sort key, and a hand that keeps itself sorted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from numbers import Real
from typing import Any

from pokerlib import sorting
from pokerlib.cards import PACK, Card, as_text, parse_cards
from pokerlib.exercises import cases
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.checks.card_and_deck import cards_of, method
from pokerlib.exercises.comparing import (
    answers,
    as_bool,
    as_int,
    require_right,
    require_type,
)
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.mistakes import Suspect
from pokerlib.exercises.verdict import NotYet
from pokerlib.hand import PokerHand

ORDER = {-1: "first comes before second", 0: "they are level", 1: "first comes after second"}
SIGNS = {-1: "a negative number", 0: "0", 1: "a positive number"}


@dataclass(frozen=True)
class PlayingCard:
    """A card as the assignment writes it, with the ace as 1."""

    rank: int
    suit: str


def written(card: Card) -> PlayingCard:
    return PlayingCard(1 if card.rank == 14 else int(card.rank), card.suit.value)


def order_by(key: Callable[[Any], Any], first: object, second: object) -> int:
    return int(key(first) > key(second)) - int(key(first) < key(second))


def pairs_that_differ(part: str) -> list[tuple[Card, Card]]:
    """The assignment lets a comparator call two eights level or not, so those are left out."""
    pairs = product(PACK, PACK)
    return [(a, b) for a, b in pairs if a == b or getattr(a, part) != getattr(b, part)]


by_rank = partial(order_by, lambda card: card.rank)
VALUE_SUSPECTS: list[Suspect] = [
    (2, partial(order_by, lambda card: written(card).rank)),
    (19, partial(order_by, lambda card: card.rank.label)),
    (19, partial(order_by, lambda card: str(int(card.rank)))),
    (19, partial(order_by, lambda card: str(written(card).rank))),
    (19, partial(order_by, lambda card: (card.rank == 14, card.rank.label))),
]


def announce_pair(attempt: Attempt, first: Card, second: Card) -> None:
    attempt.trying(first=[first], second=[second])


def try_comparator(
    attempt: Attempt, part: str, compare: Callable[[Card, Card], int], words: dict[int, str]
) -> None:
    pairs, announce = pairs_that_differ(part), partial(announce_pair, attempt)
    actual = []
    for pair in pairs:
        announce(*pair)
        actual.append(compare(*pair))
    right = partial(order_by, lambda card: getattr(card, part))
    suspects = VALUE_SUSPECTS if part == "rank" else []
    require_right(pairs, announce, actual, right, suspects, words.__getitem__)


def three_way(attempt: Attempt, first: Card, second: Card) -> int:
    result = attempt.value(attempt.answer, written(first), written(second))
    if isinstance(result, bool):
        raise NotYet("A comparator has three answers, not two.", "a number", repr(result))
    return order_by(float, require_type(result, Real, "a number"), 0)


@exercise(
    "2a",
    "read_rank",
    "The suit is always the last character. Everything before it is the rank.",
    "`text[:-1]` drops the last character. Use a dict for A, J, Q and K, and `int` for the rest.",
    off_limits=[Card.parse, parse_cards],
)
def read_rank(attempt: Attempt) -> str:
    def announce(text: str) -> None:
        attempt.trying(f"`read_rank({text!r})`", card=[Card.parse(text)])

    texts = [(str(card),) for card in PACK]
    actual = answers(attempt, texts, announce, as_int)

    def right(text: str) -> int:
        return written(Card.parse(text)).rank

    require_right(
        texts, announce, actual, right, [(19, lambda text: 1 if text[0] == "1" else right(text))]
    )
    return "All 52 cards are read correctly, the tens included."


@exercise(
    "2a",
    "compare_by_value",
    "Put each card's rank in a variable of its own. If it is 1, make the variable 14.",
    "Subtracting one number from the other gives a negative, zero or positive result.",
    off_limits=[sorting.compare_by_value],
)
def compare_by_value(attempt: Attempt) -> str:
    try_comparator(attempt, "rank", partial(three_way, attempt), SIGNS)
    return "Every pair of cards is put in order, with aces high."


@exercise(
    "2a",
    "compare_by_suit",
    "The order is not alphabetical, so comparing the letters will not do.",
    "`SUITS.index(card.suit)` turns a suit into its place in the order.",
    off_limits=[sorting.compare_by_suit],
)
def compare_by_suit(attempt: Attempt) -> str:
    try_comparator(attempt, "suit", partial(three_way, attempt), SIGNS)
    return "Diamonds, hearts, spades, clubs, for every pair of cards."


@exercise(
    "2a",
    "by_value",
    "A key looks at one card, and returns something that Python can already sort.",
    "Return a tuple: the rank with an ace as 14, then the suit's place in `SUITS`.",
    off_limits=[sorting.by_value],
)
def by_value(attempt: Attempt) -> str:
    keys = {}
    for card in PACK:
        attempt.trying(card=[card])
        keys[card] = attempt.value(attempt.answer, written(card))
    compare = partial(order_by, keys.__getitem__)
    try_comparator(attempt, "rank", compare, ORDER)
    for first, second in product(PACK, PACK):
        if first.rank == second.rank and first < second and compare(first, second) != -1:
            announce_pair(attempt, first, second)
            raise NotYet(
                "Suits should order cards of one rank.", ORDER[-1], ORDER[compare(first, second)]
            )
    return "Your key sorts the whole pack."


@exercise(
    "2a",
    "card_order",
    "`self` is the card on the left of `<`, and `other` is the card on the right.",
    "You have a key that puts cards in order. Compare the two cards' keys with `<`.",
    "The answer is True or False. A comparator's number needs `< 0` after it.",
    name="PlayingCard",
    off_limits=[Card.__init__],
)
def card_order(attempt: Attempt) -> str:
    theirs = {
        card: attempt.call(attempt.answer, written(card).rank, card.suit.value) for card in PACK
    }

    def announce(first: Card, second: Card) -> None:
        attempt.trying("`first < second`", first=[first], second=[second])

    def less(first: Card, second: Card) -> bool:
        announce(first, second)
        return as_bool(attempt.value(method(theirs[first], "__lt__"), theirs[second]))

    def as_less(compare: Callable[..., int]) -> Callable[..., bool]:
        return lambda first, second: compare(first, second) < 0

    pairs = pairs_that_differ("rank")
    actual = [less(*pair) for pair in pairs]
    suspects = [(mistake, as_less(wrong)) for mistake, wrong in VALUE_SUSPECTS]
    require_right(pairs, announce, actual, as_less(by_rank), suspects)
    return "`<` works on every pair of cards, so `sorted`, `min` and `max` do too."


hand_exercise = partial(exercise, "2a", name="Hand", off_limits=[PokerHand.__init__])


@hand_exercise(
    "hand_init",
    "`len(cards)` counts the cards. `len(set(cards))` counts the different ones.",
    "`sorted(cards)` returns a new list, and leaves the caller's list alone.",
)
def hand_init(attempt: Attempt) -> str:
    for cards in cases.hands()[::20]:
        attempt.trying("`Hand(cards).cards`", cards=cards)
        stored = cards_of(attempt.call(attempt.answer, cards))
        if sorted(stored) != sorted(cards) or stored != sorted(stored, key=lambda card: card.rank):
            as_words = stored == sorted(cards, key=str)
            message = "The hand should hold these cards from low to high."
            raise NotYet(message, as_text(sorted(cards)), as_text(stored), [19] * as_words)
    five = parse_cards("2D 4H 6S 8C 10D")
    for cards in [five[:4], [*five, PACK[51]], [*five[:4], five[0]], [*five, five[0]]]:
        attempt.trying("`Hand(cards)`", cards=cards)
        attempt.refuses(attempt.answer, cards)
    return "A hand is five different cards, from low to high."


@hand_exercise(
    "hand_str",
    "`str(card)` gives the text for one card.",
    "Collect the five texts in a list, and join them with one space, as `Roll` does with commas.",
)
def hand_str(attempt: Attempt) -> str:
    for cards in cases.hands()[::20]:
        if not cases.as_hand(cards).is_pair():  # The order of equal ranks is the student's choice.
            attempt.trying("`str(Hand(cards))`", cards=cards)
            text = attempt.value(method(attempt.call(attempt.answer, cards), "__str__"))
            attempt.expect(as_text(sorted(cards)), text, "The text is not right.")
    return "Hands print from low to high."
