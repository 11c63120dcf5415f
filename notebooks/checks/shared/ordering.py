"""Trying a way of ordering cards on every pair of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, product
from operator import attrgetter
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.patterns import Suspect
from classroom.checking.table import Table
from classroom.reading.returned import as_bool, has_method, method
from pokerlib.cards import PACK, Card, Rank

from .mistakes import Mistake


@dataclass(frozen=True)
class PlayingCard:
    """A card as the assignment writes it, with the ace as 1."""

    rank: int
    suit: str


@cache
def written(card: Card) -> PlayingCard:
    return PlayingCard(1 if card.rank == Rank.ACE else int(card.rank), card.suit.value)


def order_by(key: Callable[[Any], Any], first: object, second: object) -> int:
    one, two = key(first), key(second)
    return -1 if one < two else 1 if two < one else 0


WRONG_KEYS: dict[str, list[tuple[Mistake, Callable[[Card], Any]]]] = {
    "rank": [
        (Mistake.ACE_ONLY_LOW, lambda card: written(card).rank),
        (Mistake.RANK_AS_TEXT, lambda card: card.rank.label),
        (Mistake.RANK_AS_TEXT, lambda card: str(int(card.rank))),
        (Mistake.RANK_AS_TEXT, lambda card: str(written(card).rank)),
        (Mistake.RANK_AS_TEXT, lambda card: (card.rank == Rank.ACE, card.rank.label)),
        (Mistake.REVERSED, lambda card: -card.rank),
    ],
    "suit": [
        (Mistake.SUITS_BY_ALPHABET, lambda card: card.suit.value),
        (Mistake.REVERSED, lambda card: -card.suit.place),
    ],
}


ACES = (
    "Only aces go wrong. An ace has to count as high when it is the first card, when it is the "
    "second, and when it is both."
)
CAUSES = {
    "pair of aces": ACES,
    "card against itself": "Cards that are level are not treated as level.",
    "pair with an ace in it": ACES,
}
SUIT_COUNTS = "The suit can outweigh the rank. It may matter only when the ranks are the same."


@cache
def _pairs(part: str) -> list[tuple[Card, Card]]:
    """The assignment lets a comparator call two eights level or not, so those are left out."""
    return [(a, b) for a, b in product(PACK, PACK) if a == b or vars(a)[part] != vars(b)[part]]


@cache
def level_pairs(part: str) -> list[tuple[Card, Card]]:
    return [(a, b) for a, b in combinations(PACK, 2) if vars(a)[part] == vars(b)[part]]


def announce_pair(attempt: Attempt, first: Card, second: Card) -> None:
    attempt.trying(first=[first], second=[second])


def _labels(first: Card, second: Card) -> list[str]:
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


def require_order(
    attempt: Attempt,
    part: str,
    ask: Callable[[Card, Card], object],
    word: Callable[[Any], str],
    meaning: Callable[[int], object] = int,
) -> None:
    """`meaning` turns -1, 0 or 1 into the answer that `ask` should then give."""

    def answer(key: Callable[[Card], Any], first: Card, second: Card) -> object:
        return meaning(order_by(key, first, second))

    suspects: list[Suspect] = [(each, partial(answer, key)) for each, key in WRONG_KEYS[part]]
    right = partial(answer, attrgetter("rank" if part == "rank" else "suit.place"))
    causes = {**CAUSES, "pair of different suits": SUIT_COUNTS * (part == "rank")}
    Table(_pairs(part), announce_pair, right, _labels, word, causes).require(attempt, ask, suspects)
    before, after = meaning(-1), meaning(1)
    for first, second in attempt.each(level_pairs(part)):
        announce_pair(attempt, first, second)
        one_way, other_way = ask(first, second), ask(second, first)
        if (one_way, other_way) not in [(before, after), (after, before), (meaning(0),) * 2]:
            raise NotYet(
                f"This gives {word(one_way)}, and the other way round it gives {word(other_way)}.",
                fallback=f"Two cards of one {part} get no consistent order.",
            )


def require_less_than(attempt: Attempt, make: Any) -> str:
    """That `<` puts the cards of this class in order."""
    theirs: dict[Card, Any] = {}

    def less(*pair: Card) -> bool:
        for card in pair:
            if card not in theirs:
                theirs[card] = attempt.call(make, written(card).rank, card.suit.value)
        first, second = theirs[pair[0]], theirs[pair[1]]
        if has_method(first, "__gt__") and not has_method(
            first, "__lt__"
        ):  # Python turns it round.
            return as_bool(attempt.value(second.__gt__, first))
        return as_bool(attempt.value(method(first, "__lt__"), second))

    require_order(attempt, "rank", less, "first < second is {}".format, lambda sign: sign < 0)
    return "`<` works on every pair of cards, so `sorted`, `min` and `max` do too."
