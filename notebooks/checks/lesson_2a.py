"""Lesson 2a: comparators, a sort key, and a hand that keeps itself sorted."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, product
from numbers import Real
from operator import attrgetter
from typing import Any

from classroom import (
    Attempt,
    Check,
    Example,
    Exercise,
    Mistake,
    NotYet,
    Quiz,
    StandIn,
    cases,
    compare,
)
from classroom.reading.printed import how_they_differ
from classroom.reading.returned import as_bool, as_int, has_method, method, require_type, text_of
from pokerlib import sorting
from pokerlib.cards import PACK, Card, Rank, as_text, parse_cards
from pokerlib.hand import PokerHand

from .shared import hands
from .shared.cards import cards_of, ours, written
from .shared.examples import ACE_IS_1, of_cards
from .shared.hands import Five, as_hand

ACE_ONLY_LOW = Mistake(2, "The ace never counts as high. It should come straight after the king.")
RANK_AS_TEXT = Mistake(
    19,
    "A rank is handled as text. There, '10' is two characters, and the first alone is '1'. So it "
    "sorts before '2', as 'K' does before 'Q'.",
)
REVERSED = Mistake(33, "The order is reversed: what should come first comes last.")
SUITS_BY_ALPHABET = Mistake(
    34, "The suits are ordered by the alphabet, and not by their places in `SUITS`."
)

# read_rank


def right_rank(text: str) -> int:
    return written(Card.parse(text)).rank


def kinds_of_rank(text: str) -> list[str]:
    kind = "number card" if text[0].isdigit() else "card with a letter for its rank"
    return [kind, f"card of the rank {text[:-1]}"]


reads_every_card = compare(
    [str(card) for card in PACK],
    right_rank,
    describe=lambda attempt, text: attempt.trying(
        f"`read_rank({text!r})`", card=[Card.parse(text)]
    ),
    ask=lambda attempt, text: as_int(attempt.value(attempt.answer, text)),
    known=[(RANK_AS_TEXT, lambda text: 1 if text[0] == "1" else right_rank(text))],
    labels=kinds_of_rank,
)
read_rank = Exercise(
    "read_rank",
    [reads_every_card],
    points=0.5,
    success="All 52 cards are read correctly, the tens included.",
    hints=[
        "The suit is always the last character. Everything before it is the rank.",
        "`text[:-1]` drops the last character. Use a dict for A, J, Q and K, and `int` for the "
        "rest.",
    ],
    right=right_rank,
    off_limits=[Card.parse, parse_cards],
    quiz=Quiz(
        lambda chance: Example(f'read_rank("{chance.choice([*PACK, *PACK[-20:]])}")'),
        [
            ("A ten may also be written T, as in TH.", "T gives 10, and 10H still works."),
            (
                "The suit now comes first, as in H10 or SA.",
                "It drops the first character, and not the last.",
            ),
        ],
    ),
)

# The next four exercises each put every pair of cards in order.

ORDER = {-1: "first comes before second", 0: "they are equal", 1: "first comes after second"}
SIGNS = {-1: "a negative number", 0: "0", 1: "a positive number"}
WRONG_KEYS: dict[str, list[tuple[Mistake, Callable[[Card], Any]]]] = {
    "rank": [
        (ACE_ONLY_LOW, lambda card: written(card).rank),
        (RANK_AS_TEXT, lambda card: card.rank.label),
        (RANK_AS_TEXT, lambda card: str(int(card.rank))),
        (RANK_AS_TEXT, lambda card: str(written(card).rank)),
        (RANK_AS_TEXT, lambda card: (card.rank == Rank.ACE, card.rank.label)),
        (REVERSED, lambda card: -card.rank),
    ],
    "suit": [
        (SUITS_BY_ALPHABET, lambda card: card.suit.value),
        (REVERSED, lambda card: -card.suit.place),
    ],
}
ACES = (
    "Only aces go wrong. An ace has to count as high when it is the first card, when it is the "
    "second, and when it is both."
)
FALLBACKS = {
    "pair of aces": ACES,
    "card against itself": "Cards that should be equal are not treated as equal.",
    "pair with an ace in it": ACES,
}
SUIT_COUNTS = (
    "The suit can count for more than the rank. It may matter only when the ranks are the same."
)


def order_by(key: Callable[[Any], Any], first: object, second: object) -> int:
    one, two = key(first), key(second)
    return -1 if one < two else 1 if two < one else 0


def unlike_pairs(part: str) -> list[tuple[Card, Card]]:
    """The assignment lets a comparator call two eights level or not, so those are left out."""
    return [(a, b) for a, b in product(PACK, PACK) if a == b or vars(a)[part] != vars(b)[part]]


def level_pairs(part: str) -> list[tuple[Card, Card]]:
    return [(a, b) for a, b in combinations(PACK, 2) if vars(a)[part] == vars(b)[part]]


def announce_pair(attempt: Attempt, first: Card, second: Card) -> None:
    attempt.trying(first=[first], second=[second])


def kinds_of_pair(first: Card, second: Card) -> list[str]:
    aces = [first.rank, second.rank].count(Rank.ACE)
    tests = {
        "card against itself": first == second,
        "pair with an ace in it": aces > 0,
        "pair with one ace in it": aces == 1,
        "pair of aces": aces == 2,
        "pair of an ace and a king": first.rank + second.rank == 27,
        "pair of different suits": first.suit != second.suit,
    }
    return [label for label, fits in tests.items() if fits]


def order_checks(
    part: str,
    ask: Callable[[Attempt, Card, Card], object],
    word: Callable[[Any], str],
    meaning: Callable[[int], object] = int,
) -> list[Check]:
    """By "rank" or "suit". `meaning` turns -1, 0 or 1 into the answer that `ask` should give."""

    def answer(key: Callable[[Card], Any], first: Card, second: Card) -> object:
        return meaning(order_by(key, first, second))

    @cases(partial(level_pairs, part))
    def is_consistent(attempt: Attempt, first: Card, second: Card) -> None:
        announce_pair(attempt, first, second)
        one_way, other_way = ask(attempt, first, second), ask(attempt, second, first)
        if (one_way, other_way) not in [(meaning(sign), meaning(-sign)) for sign in (-1, 0, 1)]:
            raise NotYet(
                f"This gives {word(one_way)}, and the other way around it gives {word(other_way)}.",
                fallback=f"Two cards of one {part} get no consistent order.",
            )

    is_right = compare(
        partial(unlike_pairs, part),
        partial(answer, attrgetter("rank" if part == "rank" else "suit.place")),
        describe=announce_pair,
        ask=ask,
        known=[(mistake, partial(answer, key)) for mistake, key in WRONG_KEYS[part]],
        labels=kinds_of_pair,
        fallbacks=FALLBACKS | ({"pair of different suits": SUIT_COUNTS} if part == "rank" else {}),
        word=word,
    )
    return [is_right, is_consistent]


# compare_by_value and compare_by_suit


def comparator_checks(
    part: str, given: Callable[[Attempt, Card], Any] = lambda _, card: written(card)
) -> list[Check]:
    def three_way(attempt: Attempt, first: Card, second: Card) -> int:
        result = attempt.value(attempt.answer, given(attempt, first), given(attempt, second))
        if isinstance(result, bool):
            cause = (
                "True and False are two answers, and a comparator needs three: "
                "before, equal, after."
            )
            raise NotYet(
                "Your code gave the wrong kind of value.", "a number", repr(result), cause=cause
            )
        return order_by(float, require_type(result, Real, "a number"), 0)

    return order_checks(part, three_way, SIGNS.__getitem__)


compare_by_value = Exercise(
    "compare_by_value",
    comparator_checks("rank"),
    points=1,
    success="Every pair of cards is put in order, with aces high.",
    hints=[
        "Put each card's rank in a variable of its own. If it is 1, make the variable 14.",
        "Subtracting one number from the other gives a negative, zero or positive result.",
    ],
    right=partial(order_by, lambda card: ours(card).rank),
    off_limits=[sorting.compare_by_value],
    quiz=Quiz(
        of_cards("compare_by_value({}, {}) < 0", "PlayingCard"),
        [
            (
                "Twos are now the highest cards, above aces.",
                "A two counts as more than an ace, as the first card and as the second.",
            ),
            (
                "Jacks, queens and kings all count as 10.",
                "Ranks 11 to 13 become 10 for both cards, and aces stay high.",
            ),
        ],
        ACE_IS_1,
    ),
)
compare_by_suit = Exercise(
    "compare_by_suit",
    comparator_checks("suit"),
    points=1,
    success="Diamonds, hearts, spades, clubs, for every pair of cards.",
    hints=[
        "The order is not alphabetical, so comparing the letters will not do.",
        "`SUITS.index(card.suit)` turns a suit into its place in the order.",
    ],
    right=partial(order_by, lambda card: ours(card).suit.place),
    off_limits=[sorting.compare_by_suit],
    quiz=Quiz(
        of_cards("compare_by_suit({}, {}) < 0", "PlayingCard"),
        [
            (
                "Two cards of one suit are put in order by rank, with aces low.",
                "Ranks are compared only when the suits are the same.",
            ),
        ],
        ACE_IS_1,
    ),
)


# by_value


@cases(PACK)
def gives_a_key(attempt: Attempt, card: Card) -> None:
    attempt.trying(card=[card])
    attempt.kept[card] = attempt.value(attempt.answer, written(card))


def by_their_keys(attempt: Attempt, first: Card, second: Card) -> int:
    keys = attempt.kept
    for card in (first, second):
        if card not in keys:
            keys[card] = attempt.value(attempt.answer, written(card))
    return int(attempt.use(order_by, keys.__getitem__, first, second))


@cases(partial(level_pairs, "rank"))
def orders_the_suits(attempt: Attempt, first: Card, second: Card) -> None:
    announce_pair(attempt, first, second)
    if (order := by_their_keys(attempt, first, second)) != -1:
        how = "in the order of `SUITS`" if order else "in the key"
        fallback = f"The ranks are in order, but the suits are not {how}."
        message = "Suits should order cards of one rank."
        raise NotYet(message, ORDER[-1], ORDER[order], fallback=fallback)


by_value = Exercise(
    "by_value",
    [gives_a_key, *order_checks("rank", by_their_keys, ORDER.__getitem__), orders_the_suits],
    points=1,
    success="Your key sorts the whole deck.",
    hints=[
        "A key looks at one card, and returns something that Python can already sort.",
        "Return a tuple: the rank with an ace as 14, then the suit's place in `SUITS`.",
    ],
    right=lambda card: sorting.by_value(ours(card)),
    off_limits=[sorting.by_value],
    quiz=Quiz(
        lambda chance: of_cards("by_value({})", "PlayingCard")(chance)._replace(is_unique=False),
        [
            (
                "Sort by suit first. In each suit, go from high to low, with the ace first.",
                "The suit leads the key, and the rank is reversed with aces still high.",
            ),
        ],
        ACE_IS_1,
    ),
)


# card_order


def is_less(attempt: Attempt, *pair: Card) -> bool:
    theirs = attempt.kept
    for card in pair:
        if card not in theirs:
            theirs[card] = attempt.call(attempt.answer, written(card).rank, card.suit.value)
    first, second = theirs[pair[0]], theirs[pair[1]]
    if has_method(first, "__gt__") and not has_method(first, "__lt__"):  # Python turns it round.
        return as_bool(attempt.value(second.__gt__, first))
    return as_bool(attempt.value(method(first, "__lt__"), second))


card_order = Exercise(
    "card_order",
    order_checks("rank", is_less, "first < second is {}".format, lambda sign: sign < 0),
    name="PlayingCard",
    points=1,
    success="`<` works on every pair of cards, so `sorted`, `min` and `max` do too.",
    hints=[
        "`self` is the card on the left of `<`, and `other` is the card on the right.",
        "You have a key that puts cards in order. Compare the two cards' keys with `<`.",
        "The answer is True or False. A comparator's number needs `< 0` after it.",
    ],
    methods={"__lt__": lambda _, self, other: ours(self) < ours(other)},
    off_limits=[Card.__init__],
)


# hand_init


@cases(lambda: hands.every_strength()[::20])
def keeps_them_sorted(attempt: Attempt, cards: Five) -> None:
    attempt.trying("`Hand(cards).cards`", cards=cards)
    stored = cards_of(attempt.call(attempt.answer, cards))
    if sorted(stored) != sorted(cards) or stored != sorted(stored, key=lambda card: card.rank):
        raise NotYet(
            "The hand should hold these cards from low to high.",
            as_text(sorted(cards)),
            as_text(stored),
            cause=RANK_AS_TEXT if cards != stored == sorted(cards, key=str) else "",
        )


FIVE = parse_cards("2D 4H 6S 8C 10D")
BAD_HANDS = [
    (FIVE[:4], "Fewer than five cards get through."),
    ([*FIVE, PACK[51]], "More than five cards get through."),
    *[
        ([*FIVE[:late], FIVE[early], *FIVE[late + 1 :]], "The same card can be in a hand twice.")
        for early, late in combinations(range(5), 2)
    ],
    ([*FIVE, FIVE[0]], "Only the different cards are counted, so a sixth can get in."),
]


@cases(BAD_HANDS)
def refuses_a_bad_hand(attempt: Attempt, cards: list[Card], fallback: str) -> None:
    attempt.trying("`Hand(cards)`", cards=cards)
    attempt.refuses(attempt.answer, cards, fallback=fallback)


def right_hand_init(stand_in: StandIn, self: Any, cards: list[Card]) -> None:
    stand_in.try_theirs(self, list(cards))
    self.cards = list(PokerHand(cards))


hand_init = Exercise(
    "hand_init",
    [keeps_them_sorted, refuses_a_bad_hand],
    name="Hand",
    points=1,
    success="A hand is five different cards, from low to high.",
    hints=[
        "`len(cards)` counts the cards. `len(set(cards))` counts the different ones.",
        "`sorted(cards)` returns a new list, and leaves the caller's list alone.",
    ],
    methods={"__init__": right_hand_init},
    off_limits=[PokerHand.__init__],
)


# hand_str


@cases(lambda: [it for it in hands.every_strength()[::20] if not as_hand(it).is_pair()])
def prints_low_to_high(attempt: Attempt, cards: Five) -> None:
    """No two ranks are equal here, since their order is the student's choice."""
    attempt.trying("`str(Hand(cards))`", cards=cards)
    text = require_type(text_of(attempt, attempt.call(attempt.answer, cards)), str, "a string")
    right = as_text(sorted(cards))
    attempt.expect(right, text, "The text is not right.", fallback=how_they_differ(right, text))


hand_str = Exercise(
    "hand_str",
    [prints_low_to_high],
    name="Hand",
    points=0.8,
    success="Hands print from low to high.",
    hints=[
        "`str(card)` gives the text for one card.",
        "Collect the five texts in a list, and join them with one space, as `Roll` does with "
        "commas.",
    ],
    methods={"__str__": lambda _, self: as_text(self.cards)},
    off_limits=[PokerHand.__init__],
)
