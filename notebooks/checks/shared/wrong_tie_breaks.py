"""Ways to break a tie that each make one known mistake."""

from collections.abc import Callable
from functools import partial
from typing import Any

from classroom.checking.patterns import Suspect
from pokerlib.hand import WHEEL, Category

from .hands import Five, as_hand, category_of
from .mistakes import Mistake

Key = Callable[[Five], Any]


def winner_by(key: Key, first: Five, second: Five) -> int:
    """1, 2 or 0 for a tie. The category comes first, and then the key."""
    one, two = category_of(first), category_of(second)
    return higher(key(first), key(second)) if one == two else higher(one, two)


def higher(one: Any, two: Any) -> int:
    return 0 if one == two else 1 if one > two else 2


def ranks(cards: Five) -> list[int]:
    """From low to high, with the ace of A 2 3 4 5 as 1."""
    values = sorted(int(card.rank) for card in cards)
    return [1, 2, 3, 4, 5] if tuple(values) == WHEEL else values


def groups(cards: Five) -> list[tuple[int, int]]:
    """The right key: (size, rank), from the biggest and highest down."""
    values = ranks(cards)
    return sorted({(values.count(rank), rank) for rank in values}, reverse=True)


def high_wheel(cards: Five) -> object:
    return [(1, 14), (1, 5)] if ranks(cards)[0] == 1 else groups(cards)


def without_kickers(kickers: int, unpaired: int, cards: Five) -> object:
    """Only so many kickers count, and only so many cards of a hand with no pair."""
    matched = [group for group in groups(cards) if group[0] > 1]
    return groups(cards)[: len(matched) + kickers if matched else unpaired]


def top_card_of(categories: set[Category], cards: Five) -> object:
    return groups(cards)[: 1 if category_of(cards) in categories else 5]


def pairs_added(kickers: int, cards: Five) -> object:
    found = groups(cards)
    if category_of(cards) != Category.TWO_PAIR:
        return found
    return [found[0][1] + found[1][1], *found[2 : 2 + kickers]]


def lowest_first_in_groups(cards: Five) -> object:
    return sorted(groups(cards), key=lambda group: (-group[0], group[1]))


def whole_cards(cards: Five) -> object:
    values = ranks(cards)
    scored = [(card.rank if card.rank in values else 1, card.suit) for card in cards]
    return sorted(((values.count(rank), rank, suit) for rank, suit in scored), reverse=True)


KEYS: list[tuple[Mistake, Key]] = [
    (Mistake.WHEEL_ACE_HIGH, high_wheel),
    (Mistake.CARDS_NOT_GROUPS, lambda cards: ranks(cards)[::-1]),
    *[
        (Mistake.KICKERS_IGNORED, partial(without_kickers, *counts))
        for counts in [(0, 5), (0, 1), (1, 5), (1, 1)]
    ],
    (Mistake.KICKERS_IGNORED, lambda cards: groups(cards)[0]),
    (Mistake.FLUSH_BY_TOP_CARD, partial(top_card_of, {Category.FLUSH})),
    (Mistake.FLUSH_BY_TOP_CARD, partial(top_card_of, {Category.FLUSH, Category.HIGH_CARD})),
    (Mistake.PAIRS_ADDED, partial(pairs_added, 1)),
    (Mistake.PAIRS_ADDED, partial(pairs_added, 0)),
    (Mistake.LOWEST_CARDS_FIRST, ranks),
    (Mistake.LOWEST_CARDS_FIRST, lambda cards: sorted(groups(cards))),
    (Mistake.LOWEST_CARDS_FIRST, lambda cards: sorted(card.rank for card in cards)),
    (Mistake.LOWEST_CARDS_FIRST, lowest_first_in_groups),
    (
        Mistake.LOWEST_CARDS_FIRST,
        lambda cards: groups(cards) if as_hand(cards).is_pair() else ranks(cards),
    ),
    (Mistake.SUITS_BREAK_TIES, whole_cards),
]
TIE_BREAKS: list[Suspect] = [(mistake, partial(winner_by, key)) for mistake, key in KEYS]
TIE_BREAKS += [(Mistake.CATEGORY_IGNORED, lambda a, b: higher(groups(a), groups(b)))]
TIE_BREAKS += [(Mistake.CATEGORY_IGNORED, lambda a, b: higher(ranks(a)[::-1], ranks(b)[::-1]))]
