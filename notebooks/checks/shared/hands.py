"""The hands that answers are tried on, simplest first. They are the same on every run."""

import random
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import combinations, permutations, product
from operator import add, itemgetter
from typing import Any
from unittest.mock import patch

from classroom.text import counted
from pokerlib.cards import PACK, Card, parse_cards
from pokerlib.hand import Category, PokerHand
from pokerlib.odds.kinds import example_hands

Five = list[Card]
# Each category's predicate, with the best category first.
METHODS: dict[Category, Callable[[PokerHand], bool]] = {
    each: getattr(PokerHand, f"is_{each.name.lower()}") for each in reversed(Category) if each
}

# A clear hand of each category, and the hands that expose the known mistakes.
TEXTBOOK = """
    2D 4H 6S 8C 10D,  2D 2H 4S 6C 8D,  2D 4H 6S 8C 8D,  2D 2H 4S 4C 6D,  2D 2H 2S 3C 4D,
    2D 3H 4S 4C 4D,   2D 3H 4S 5C 6D,  2H 4H 6H 8H 10H, 2D 2H 2S 3C 3D,  2D 2H 3S 3C 3D,
    2D 2H 2S 2C 3D,   2D 3D 3H 3S 3C,  2H 3H 4H 5H 6H,  10S JS QS KS AS, 2D 3H 4S 5C AD,
    10D JH QS KC AD,  2D 3H QS KC AD,  2D 3H 3S 5C 6D,  5D 6H 7S 8C AD,  2D 3H 4S 5C 7D,
    2H 3H 4H 5H 7S,   2H 3H 4H 5H AH,  9S 10S JS QS KS
"""
TEXTBOOK_DUELS = """
    2D 2H 4S 6C 8D / 3D 5H 7S 9C JD,   3D 3H 4S 6C 8D / 2D 2H 4C 6D 8H,
    9D 7H 5S 3C 2D / 8H 6S 5C 3D 2H,   2D 3H 4S 5C AD / 2H 3S 4C 5D 6H,
    JD JH JS 5C 5D / 9D 9H 9S KC KD,   8D 8H AS 7C 3D / 8S 8C AD 7H 2S,
    AH 9H 7H 5H 3H / AS 9S 7S 5S 2S,   6D 6H 2S 2C 3D / 5D 5H 4S 4C 3H,
    9D 5H 4S 3C 2D / 8H 6S 5C 4D 3H,   2D 3H 4S 5C 7D / 2H 3S 4C 5D 7H,
    10D JH QS KC AD / 9H 10S JC QD KH,  2H 3H 4H 5H AH / 2S 3S 4S 5S 6S
"""


class Dealt(list[Card]):
    """Five cards that every check goes over, so they remember what they are worth."""

    @cached_property
    def hand(self) -> PokerHand:
        return PokerHand(self)

    @cached_property
    def category(self) -> Category:
        return self.hand.evaluate()

    @cached_property
    def strength(self) -> tuple[int, ...]:
        return self.hand.strength

    @cached_property
    def shape(self) -> tuple[list[int], list[tuple[int, ...]]]:
        """Where each rank starts in the pack, and the suits that would keep its strength."""
        firsts = [4 * (card.rank - 2) for card in self.hand]
        sizes = tuple(map(firsts.count, dict.fromkeys(firsts)))
        return firsts, _suits_for(sizes, self.hand.is_flush())

    @cached_property
    def reached(self) -> frozenset[Category]:
        """Each category whose predicate it passes."""
        return _reached(self.category)


@cache
def _reached(category: Category) -> frozenset[Category]:
    """All hands of one category pass the same predicates, so any one of them can be asked."""
    hand = next(as_hand(each) for each in textbook() if category_of(each) == category)
    return frozenset(each for each, method in METHODS.items() if method(hand))


# By the ids of their cards, which are far quicker to hash. Each keeps its own cards alive.
_remembered: dict[tuple[int, ...], Dealt] = {}


def dealt(cards: Five) -> Dealt:
    if type(cards) is Dealt:
        return cards
    key = tuple(map(id, cards))
    if key not in _remembered:
        if len(_remembered) > 30_000:
            _remembered.clear()
        _remembered[key] = Dealt(cards)
    return _remembered[key]


def as_hand(cards: Five) -> PokerHand:
    return dealt(cards).hand


def strength_of(cards: Five) -> tuple[int, ...]:
    return dealt(cards).strength


def category_of(cards: Five) -> Category:
    return dealt(cards).category


def how_it_chose(ask: Callable[[], PokerHand], best: PokerHand) -> str:
    """For an answer that should pick the strongest of many hands: which did it make, and pick?"""
    made, start = set(), PokerHand.__init__

    def noted(hand: PokerHand, cards: Any) -> None:
        start(hand, cards)
        made.add(hand)

    with patch.object(PokerHand, "__init__", noted):
        chosen = ask()
    strengths = {hand.strength for hand in made}
    if best.strength not in strengths:
        return (
            f"Your code makes {counted(len(made), 'different hand')}, and never tries the best one."
            if made
            else ""
        )
    if chosen.strength == min(strengths):
        return "Your code does make the best hand, but it picks the weakest."
    if chosen.evaluate() == best.evaluate():
        return "Your hand has the best category, but a stronger one of that category can be made."
    return "Your code does make the best hand, but it then picks another."


def textbook() -> list[Five]:
    return [Dealt(parse_cards(text)) for text in TEXTBOOK.split(",")]


ORDERS = [itemgetter(*order) for order in permutations(range(5))]


@cache
def _examples() -> list[Dealt]:
    """One hand of each strength, from the weakest up."""
    found = []
    for hand in example_hands():
        found.append(cards := Dealt(hand))
        cards.hand, cards.strength = hand, hand.strength
        cards.category = Category(cards.strength[0])
    return found


@cache
def _suits_for(sizes: tuple[int, ...], is_flush: bool) -> list[tuple[int, ...]]:
    """Every way to give suits to groups of these sizes. A suit's place is the end of Card.index."""
    ways = (sum(way, ()) for way in product(*(combinations(range(4), size) for size in sizes)))
    return [way for way in ways if (len(set(way)) == 1) == is_flush]


def _like(example: Dealt, chance: random.Random) -> Five:
    """A hand of the same strength, in random suits and order."""
    firsts, ways = example.shape
    return _copy_of(example, chance.choice(ORDERS)([*map(add, firsts, chance.choice(ways))]))


def _rival(example: Dealt, chance: random.Random, other: Five) -> Five:
    """The same, from the cards that the other hand leaves, or [] if none is soon found."""
    (firsts, ways), taken = example.shape, {card.index for card in other}
    start = chance.randrange(len(ways))
    for step in range(min(len(ways), 20)):
        way = ways[(start + 101 * step) % len(ways)]  # A prime step soon changes every suit.
        if taken.isdisjoint(map(add, firsts, way)):
            return _copy_of(example, chance.choice(ORDERS)([*map(add, firsts, way)]))
    return []


def _copy_of(example: Dealt, places: Sequence[int]) -> Five:
    cards = Dealt(itemgetter(*places)(PACK))
    cards.category, cards.strength = example.category, example.strength
    return cards


def _near_flush(example: PokerHand, odd_place: int, chance: random.Random) -> Five:
    usual, odd = chance.sample(range(4), 2)
    cards = [
        PACK[4 * (card.rank - 2) + (odd if place == odd_place else usual)]
        for place, card in enumerate(example)
    ]
    chance.shuffle(cards)
    return Dealt(cards)


@cache
def every_strength() -> list[Five]:
    """Every strength once, the rare ones several times, and hands one card short of a flush."""
    chance = random.Random(1)
    found = []
    for number, example in enumerate(_examples()):
        hand = example.hand
        rare = hand.is_straight() or hand.is_full_house() or hand.is_four_of_a_kind()
        found += [_like(example, chance) for _ in range(3 if rare else 1)]
        if hand.is_flush() and (rare or number % 3 == 0):
            places = range(5) if rare else [chance.randrange(5)]
            found += [_near_flush(hand, place, chance) for place in places]
    found.sort(key=lambda cards: sum(card.rank for card in cards))
    return textbook() + found


@cache
def duels() -> list[tuple[Five, Five]]:
    """Pairs of hands from one deck: each strength against the next, with ties and random rivals."""
    chance = random.Random(2)
    examples = _examples()
    found = []
    for number, example in enumerate(examples):
        first = _like(example, chance)
        second = _rival(examples[number - 1], chance, first)
        while not second:  # Two hands cannot both hold three kings, say.
            second = _rival(chance.choice(examples), chance, first)
        found.append((first, second) if chance.random() < 0.5 else (second, first))
        if number % 7 == 0:
            nearby = examples[max(0, number - 600) : number + 600]
            found.append((first, _rival(chance.choice(nearby), chance, first)))
        if number % 20 == 0 or example.hand.is_straight():
            # A tie is tried from both seats, with the ranks in the same order in both hands.
            twins = sorted(first), sorted(_rival(example, chance, first))
            found += [twins, (twins[1], twins[0])]
    found = [duel for duel in found if all(duel)]
    found.sort(key=lambda duel: sum(card.rank for card in duel[0] + duel[1]))
    clear = []
    for text in TEXTBOOK_DUELS.split(","):
        first, second = map(parse_cards, text.split("/"))
        clear += [(first, second), (second, first)]
    return clear + found
