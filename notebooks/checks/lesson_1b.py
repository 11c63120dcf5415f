"""Lesson 1b: a deck of 52 slots."""

import copy
import operator
import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from numbers import Real
from random import Random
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
    as_words,
    cases,
)
from classroom.checking.failures import GaveNone, NotRefused
from classroom.checking.values import attributes
from classroom.reading.returned import attribute, method, wrong_kind
from classroom.text import counted
from pokerlib.cards import PACK, Card
from pokerlib.deck import Deck

from .shared.cards import WRITTEN
from .shared.examples import ACE_IS_1, made

deck_exercise = partial(Exercise, name="Deck", points=1, off_limits=[Deck.__init__], steps=20_000)


def slots_of(deck: object) -> list[Card | None]:
    """A student's slots, as the library's cards."""
    slots = attribute(deck, "slots")
    if not isinstance(slots, (list, tuple)):
        raise NotYet("`slots` should be a list.", "a list of 52 cards", as_words(slots))
    wanted = "a Card, or None in an empty slot"
    return [None if card is None else as_card(card, wanted) for card in slots]


def as_card(card: Any, wanted: str = "a Card") -> Card:
    if isinstance(card, Card):
        return card
    if not (hasattr(card, "rank") and hasattr(card, "suit")):
        raise wrong_kind(card, wanted)
    is_plain = isinstance(card.rank, Real) and isinstance(card.suit, str)
    if not is_plain or (card.rank, card.suit) not in WRITTEN:
        found = f"rank {as_words(card.rank)} and suit {as_words(card.suit)}"
        raise NotYet("There is no such card.", "a rank from 1 to 13, and a suit's letter", found)
    return WRITTEN[card.rank, card.suit]


def new_deck(attempt: Attempt) -> Any:
    attempt.trying("A new `Deck()`")
    deck = attempt.call(attempt.answer)
    slots = slots_of(deck)
    if missing := sorted(set(PACK) - set(slots)):
        attempt.showing(missing=missing[:5])
        found = str(52 - len(missing))
        raise NotYet(
            "The deck lacks some cards.", "52 different cards", found, fallback=_lacks(missing)
        )
    attempt.expect(52, len(slots), "`slots` is the wrong length.")
    return deck


def _lacks(missing: list[Card]) -> str:
    for part in ("suit", "rank"):
        gone = {getattr(card, part) for card in missing}
        if len(missing) < 52 and missing == [card for card in PACK if getattr(card, part) in gone]:
            names = ", ".join(each.name.lower() for each in sorted(gone))
            return f"No card is made with any of these as its {part}: {names}."
    return ""


# deck_init


@cases()
def holds_each_card_once(attempt: Attempt) -> None:
    first = new_deck(attempt)
    attempt.trying("A second `Deck()`")
    second = attempt.call(attempt.answer)
    if first.slots is attribute(second, "slots"):
        cause = "The list is made outside `__init__`, so it is made only once."
        raise NotYet("Two decks share one list.", cause=cause)
    attempt.expect(Counter(PACK), Counter(slots_of(second)), "It should be as full as the first.")


def right_deck_init(stand_in: StandIn, self: Any) -> None:
    stand_in.try_theirs(self)
    self.slots = [stand_in.find("Card", Card)(*each) for each in WRITTEN]


def a_new_deck(chance: Random) -> Example:
    places = chance.sample(range(1, 20), 3)
    return Example("len(Deck().slots)", expressions=[f"self.slots[{it}]" for it in places])


deck_init = deck_exercise(
    "deck_init",
    [holds_each_card_once],
    success="A new deck holds each of the 52 cards once.",
    hints=[
        "Start `self.slots` as an empty list, and append one card for each suit and rank.",
        "That is a loop inside a loop. `range(1, 14)` gives 1 to 13.",
    ],
    methods={"__init__": right_deck_init},
    quiz=Quiz(
        a_new_deck,
        [
            (
                "A new deck has only the aces and the ranks 7 to 13, which makes 32 cards.",
                "Ranks 2 to 6 are left out, and the aces stay.",
            ),
            (
                "A new deck has two of every card, which makes 104.",
                "Each card is made twice, in any order.",
            ),
        ],
        ACE_IS_1,
    ),
)

# delete_card

SLOTS_SHRINK = Mistake(
    24, "Deleting a card shrinks the list. Put None in its slot, so that there are always 52."
)


def require_52_slots(attempt: Attempt, deck: object) -> None:
    count = len(slots_of(deck))
    attempt.expect(
        52, count, "`slots` has changed length.", cause=SLOTS_SHRINK if count < 52 else ""
    )


@cases([False, True])
def empties_the_card_s_slot(attempt: Attempt, is_mixed: bool) -> None:
    deck, story, fallback = new_deck(attempt), "`deck.delete_card(card)`, given an equal card", ""
    if is_mixed and isinstance(deck.slots, list):
        random.shuffle(deck.slots)
        story += ", after a shuffle"
        fallback = "It counts on the cards being where a new deck has them."
    cards, expected = list(deck.slots), slots_of(deck)
    for place in [5, 51, 0, 20]:
        twin = attempt.use(copy.copy, cards[place])
        attempt.trying(story, card=[as_card(twin)])
        attempt.call(method(deck, "delete_card"), twin)
        require_52_slots(attempt, deck)
        message = f"Slot {place} should now be empty."
        moved = [*expected[:place], *expected[place + 1 :], None] == slots_of(deck)
        cause = "The later cards all move up one slot, and the None is put at the end."
        found = slots_of(deck)[place]
        attempt.expect(None, found, message, cause=cause if moved else "", fallback=fallback)
        expected[place] = None
        if slots_of(deck) != expected:
            raise NotYet("Another slot changed as well.")
    attempt.trying("Deleting a card that has already gone", card=[as_card(cards[5])])
    fallback = "Nothing is raised when the card is not found."
    attempt.refuses(deck.delete_card, cards[5], fallback=fallback)


def right_delete_card(_: StandIn, self: Any, card: Any) -> None:
    self.slots[slots_of(self).index(as_card(card))] = None


def a_card_to_delete(chance: Random) -> Example:
    card = chance.choice(PACK)
    call = f"Deck().delete_card({made(card)})"
    return Example(call, {"": [card]}, ["self.slots.index(None)"])


delete_card = deck_exercise(
    "delete_card",
    [empties_the_card_s_slot],
    success="A deleted card leaves None behind, and cannot be deleted twice.",
    hints=[
        "Find the card's position with `self.slots.index(card)`, or with a loop and `==`.",
        "Assign None to that position. `remove`, `pop` and `del` would shorten the list.",
    ],
    methods={"delete_card": right_delete_card},
    quiz=Quiz(
        a_card_to_delete,
        [
            (
                "It returns the number of the slot that it has emptied.",
                "It returns the position that it found, after emptying the slot.",
            ),
            (
                "It returns True if it finds the card. If not, it returns False, with no error.",
                "Both paths return a value, and the slot is still emptied.",
            ),
        ],
        ACE_IS_1,
    ),
)

# get_random_card

DEALT_CARD_STAYS = Mistake(
    22, "A dealt card stays in the deck. It has to be deleted before it is returned."
)
RETRIES_FOR_EVER = Mistake(
    23,
    "The code keeps trying until it finds a card. An empty deck has none, and nothing notices "
    "that.",
)


def draw_all(attempt: Attempt, deck: Any) -> list[Card]:
    drawn: list[Card] = []
    for count in range(1, 53):
        attempt.trying(f"Call {count} of `get_random_card()` on one deck")
        take = method(deck, "get_random_card")
        result = attempt.call(take) if drawn else attempt.value(take)
        if result is None:
            raise GaveNone(
                "It returned None.", fallback="It can pick a slot that is already empty."
            )
        drawn.append(card := as_card(result))
        require_52_slots(attempt, deck)
        slots = slots_of(deck)
        empty = sum(each is None for each in slots)
        if card in slots:
            another = "The slot that is emptied is not the one that the card came from."
            raise NotYet(
                f"It returned {card}, which is still in the deck.",
                cause="" if empty else DEALT_CARD_STAYS,
                fallback=another if empty == count else "",
            )
        attempt.expect(count, empty, "The number of empty slots is wrong.")
    attempt.expect(52, len(set(drawn)), "The 52 cards drawn should all differ.")
    return drawn


@cases(range(4))
def gives_every_card(attempt: Attempt, _: int) -> None:
    attempt.kept.setdefault("orders", []).append(draw_all(attempt, new_deck(attempt)))


@cases()
def gives_them_at_random(attempt: Attempt) -> None:
    orders = attempt.kept.get("orders") or [draw_all(attempt, new_deck(attempt)) for _ in range(4)]
    if orders[1:] and orders.count(orders[0]) == len(orders):
        cause = "The choice is not random, or its seed is always the same."
        raise NotYet("Four decks gave their cards in the same order.", cause=cause)


@cases([0, 51])
def finds_the_last_card(attempt: Attempt, place: int) -> None:
    deck = new_deck(attempt)
    last = deck.slots[place]
    attempt.trying(f"`get_random_card()`, when only slot {place} has a card", left=[as_card(last)])
    for card in [card for card in deck.slots if card is not last]:
        attempt.call(method(deck, "delete_card"), card)
    attempt.showing()  # The steps start here.
    found = as_card(attempt.value(method(deck, "get_random_card")))
    attempt.expect(as_card(last), found, "It is the only card left.")


@cases()
def refuses_when_empty(attempt: Attempt) -> None:
    draw_all(attempt, deck := new_deck(attempt))
    attempt.trying("Call 53 of `get_random_card()`, when the deck is empty")
    attempt.limits.if_endless = RETRIES_FOR_EVER
    try:
        attempt.refuses(deck.get_random_card, fallback="An empty deck is not refused.")
    except NotRefused as failure:
        if isinstance(failure.__cause__, RecursionError):
            raise NotYet("The method calls itself without end.", cause=RETRIES_FOR_EVER) from None
        failure.fallback = failure.fallback or "Nothing notices that no cards are left."
        raise


@cases([(range(52), 100, 10), ([0, 1, 2, 51], 700, 1)])
def is_fair(attempt: Attempt, places: Sequence[int], decks: int, draws: int) -> None:
    """The limits are so wide that luck alone fails a fair answer less than once in a million."""
    gaps = "" if len(places) == 52 else f", each with cards only in the slots {places}"
    story = f"{counted(draws, 'call')} of `get_random_card()` on each of {decks} new decks{gaps}"
    slots_drawn = Counter(dict.fromkeys(places, 0))
    for _ in range(decks):
        attempt.trying(story)
        deck = attempt.call(attempt.answer)
        slot_of = {id(card): place for place, card in enumerate(deck.slots)}
        cards = list(deck.slots)  # This keeps each id in use.
        for place in set(range(52)).difference(places):
            if len(attributes(deck)) == 1 and type(deck.slots) is list:  # which is far quicker
                deck.slots[place] = None
            else:
                attempt.call(deck.delete_card, cards[place])
        for card in [attempt.value(deck.get_random_card) for _ in range(draws)]:
            slots_drawn[slot_of[id(card)] if id(card) in slot_of else cards.index(card)] += 1
    chance = draws / len(places)
    usual, spread = decks * chance, (decks * chance * (1 - chance)) ** 0.5
    place, count = max(slots_drawn.items(), key=lambda each: (not each[1], abs(each[1] - usual)))
    if not count or abs(count - usual) > 6.5 * spread:
        how = f"is picked {count} times" if count else "is never picked"
        cause = f"The card in slot {place} {how}. A fair choice picks it about {usual:.0f} times."
        raise NotYet("Some cards are more likely than others.", fallback=cause)


def right_get_random_card(_: StandIn, self: Any) -> Any:
    left = [place for place, card in enumerate(self.slots) if card is not None]
    if not left:
        raise ValueError("The deck is empty.")
    place = random.choice(left)
    card, self.slots[place] = self.slots[place], None
    return card


get_random_card = deck_exercise(
    "get_random_card",
    [gives_every_card, gives_them_at_random, finds_the_last_card, refuses_when_empty, is_fair],
    success="52 draws give 52 different cards, and the 53rd is refused.",
    hints=[
        "Make a list of the cards that are left. If it is empty, raise a ValueError.",
        "Pick from that list with `random.choice`, delete it with your own method, and return it.",
    ],
    methods={"get_random_card": right_get_random_card},
)

# shuffle

SHUFFLE_STORED = Mistake(
    21,
    "`self.slots` is given the result of the shuffle. `random.shuffle` mixes the list in place, "
    "and returns None.",
)


def shuffled(attempt: Attempt, gone: int) -> list[Card | None]:
    deck = new_deck(attempt)
    attempt.use(operator.setitem, deck.slots, slice(gone), [None] * gone)
    before = slots_of(deck)
    attempt.trying(f"`deck.shuffle()`, with {52 - gone} cards in the deck")
    attempt.watch.left = max(attempt.watch.left, 3000)
    attempt.call(method(deck, "shuffle"))
    if attribute(deck, "slots") is None:
        raise NotYet("The cards have gone.", "a list of 52 slots", "None", cause=SHUFFLE_STORED)
    if gone and len(slots_of(deck)) == 52 - gone:
        cause = "The empty slots are dropped. They should stay in the list, and be mixed too."
        raise NotYet("`slots` has changed length.", "52", str(52 - gone), cause=cause)
    if Counter(slots_of(deck)) != Counter(before):
        raise NotYet("The deck no longer holds the same cards in 52 slots.")
    used = random.Random.shuffle.__code__ in attempt.watch.code_run
    if slots_of(deck) == before:
        fallback = "Another list is shuffled, and not `self.slots` itself." if used else ""
        raise NotYet("The order of `self.slots` has not changed.", fallback=fallback)
    if not used:
        cause = "Use `random.shuffle`. A shuffle of your own can look fair and not be."
        raise NotYet("The cards are mixed, but not by the `random` module's shuffle.", cause=cause)
    return slots_of(deck)


@cases()
def mixes_every_slot(attempt: Attempt) -> None:
    for place, cards in enumerate(zip(*[shuffled(attempt, 0) for _ in range(20)])):
        if len(set(cards)) < 5:
            raise NotYet(f"Shuffle after shuffle puts the same few cards in slot {place}.")


shuffle = deck_exercise(
    "shuffle",
    [Check(shuffled, [0, 3]), mixes_every_slot],
    success="The order changes, and the cards do not.",
    hints=[
        "Call `random.shuffle`, and give it the list of slots.",
        "It changes the list that you give it, so there is nothing to assign.",
    ],
    methods={"shuffle": lambda _, self: random.shuffle(self.slots)},
)
