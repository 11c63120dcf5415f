"""Cards and hands for quiz questions, written as the calls that would make them."""

from collections.abc import Callable, Sequence
from random import Random

from classroom import Example
from pokerlib.cards import PACK, Card, as_text
from pokerlib.hand import Category

from . import hands
from .cards import written
from .hands import Five

ACE_IS_14 = "An ace's rank is 14. `parse_cards` keeps the order, and `PokerHand` sorts by rank."
ACE_IS_1 = "An ace's rank is 1. Jack, queen and king are 11, 12 and 13."


def some_hand(chance: Random, *likely: Category) -> Five:
    """Half of the time it is of a likely category, if any is named."""
    usual = [each for each in Category if each <= Category.FOUR_OF_A_KIND]
    category = chance.choice(likely if likely and chance.random() < 0.5 else usual)
    return chance.choice([it for it in hands.every_strength() if hands.category_of(it) == category])


def parsed(cards: Sequence[Card]) -> str:
    return f'parse_cards("{as_text(cards)}")'


def made(card: Card, kind: str = "Card") -> str:
    """By a class of the student's."""
    return f'{kind}({written(card).rank}, "{card.suit}")'


def all_made(cards: Sequence[Card]) -> str:
    return f"[{', '.join(map(made, cards))}]"


def of_a_hand(
    call: str, *likely: Category, as_call: Callable[[Five], str] = parsed
) -> Callable[[Random], Example]:
    def example(chance: Random) -> Example:
        cards = some_hand(chance, *likely)
        return Example(call.format(as_call(cards)), {"": cards})

    return example


def of_cards(call: str, kind: str = "Card") -> Callable[[Random], Example]:
    """One card for each {} in the call. Aces, court cards and near misses are the likeliest."""

    def example(chance: Random) -> Example:
        first = chance.choice([*PACK, *PACK[-16:], *PACK[-4:] * 4])
        near = [card for card in PACK if card.rank == first.rank or card.suit == first.suit]
        cards = chance.sample([first, chance.choice([*near, *PACK[::3], *[first] * 4])], 2)
        cards = cards if call.count("{}") == 2 else [first]
        return Example(call.format(*(made(card, kind) for card in cards)), {"": cards})

    return example


def of_a_duel(name: str) -> Callable[[Random], Example]:
    def example(chance: Random) -> Example:
        first = second = some_hand(chance)
        while not set(first).isdisjoint(second):
            second = some_hand(chance, hands.category_of(first))
        rows = {"first": first, "second": second}
        return Example(f"{name}({parsed(first)}, {parsed(second)})", rows)

    return example
