"""Lesson 1. A student's card has a rank from 1 (the ace) to 13, and a letter for its suit."""

import copy
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from pokerlib.cards import PACK, Card
from pokerlib.deck import Deck
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.comparing import as_cards
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.verdict import NotYet

card_exercise = partial(exercise, "1", name="Card", off_limits=[Card.__init__])
deck_exercise = partial(exercise, "1", name="Deck", off_limits=[Deck.__init__])
WRITTEN = [(rank, suit) for rank in [*range(2, 14), 1] for suit in "DHSC"]


def each_card(attempt: Attempt) -> Iterator[tuple[Any, int, str]]:
    for rank, suit in WRITTEN:
        attempt.trying(f"`Card({rank}, {suit!r})`", card=[Card(rank, suit)])
        yield attempt.call(attempt.answer, rank, suit), rank, suit


def attribute(thing: object, name: str) -> Any:
    if not hasattr(thing, name):
        raise NotYet(f"The object has no `{name}`. Does `__init__` set `self.{name}`?")
    return getattr(thing, name)


def cards_of(thing: object) -> list[Card]:
    if attribute(thing, "cards") is None:
        raise NotYet("`self.cards` is None. `.sort()` returns None; `sorted(...)` returns a list.")
    return as_cards(attribute(thing, "cards"))


def method(thing: object, name: str) -> Any:
    if getattr(type(thing), name, None) in (None, getattr(object, name, None)):
        raise NotYet(f"The class has no `{name}` method. Check its spelling and its indentation.")
    return getattr(thing, name)


@card_exercise(
    "card_init",
    "Refuse bad values first. Then store the good ones on `self`, as `Die` does.",
    "`suit not in SUITS` is True for a bad suit. What is the test for a bad rank?",
)
def card_init(attempt: Attempt) -> str:
    made = list(each_card(attempt))
    for card, rank, suit in made:
        attempt.trying(f"`Card({rank}, {suit!r})`", card=[Card(rank, suit)])
        found = attribute(card, "rank"), attribute(card, "suit")
        attempt.expect((rank, suit), found, "The card does not keep its own `rank` and `suit`.")
    for rank, suit in [(0, "S"), (14, "S"), (-1, "H"), (5, "X"), (5, ""), (5, "DH")]:
        attempt.trying(f"`Card({rank}, {suit!r})`")
        attempt.refuses(attempt.answer, rank, suit)
    return "It makes all 52 cards, and refuses ones that do not exist."


@card_exercise(
    "card_str",
    "`__str__` returns the text. It does not print it.",
    "`LABELS[self.rank]` is the first part. Join the suit on with `+`.",
)
def card_str(attempt: Attempt) -> str:
    for card, rank, suit in each_card(attempt):
        text = attempt.value(method(card, "__str__"))
        attempt.expect(str(Card(rank, suit)), text, "`str(card)` is not right.")
        attempt.expect((rank, suit), (card.rank, card.suit), "Printing has changed the card.")
    return "All 52 cards print as they should."


@card_exercise(
    "card_equality",
    "Two cards are equal when their ranks are equal and their suits are equal.",
    "Equal cards need equal hashes, so hash the same two values that `__eq__` compares.",
    "`hash` takes one argument, but that argument can be a tuple.",
)
def card_equality(attempt: Attempt) -> str:
    cards = [card for card, _, _ in each_card(attempt)]
    twins = [card for card, _, _ in each_card(attempt)]
    for card, one in zip(cards, WRITTEN):
        for twin, other in zip(twins, WRITTEN):
            attempt.trying(f"`Card{one} == Card{other}`", left=[Card(*one)], right=[Card(*other)])
            same = bool(attempt.value(method(card, "__eq__"), twin))
            if same != (one == other):
                by_rank = all((card == each) == (card.rank == each.rank) for each in twins)
                attempt.expect(one == other, same, "`==` is not right.", *[20] * by_rank)
    attempt.trying("`Card(2, 'D') == None`, which a deck with an empty slot will need")
    attempt.expect(False, attempt.call(lambda: cards[0] == None), "`==` is not right.")  # noqa: E711
    attempt.trying("`Card(2, 'D') == '2D'`, which compares a card with a string")
    attempt.expect(False, attempt.call(lambda: cards[0] == "2D"), "`==` is not right.")
    attempt.trying("A set of the 52 cards, each put in twice")
    if type(cards[0]).__hash__ is None:
        raise NotYet("Your cards cannot go in a set.", "52 members", "a TypeError", [20])
    attempt.value(cards[0].__hash__)
    attempt.expect(52, len(set(cards + twins)), "The set is the wrong size.", 20)
    return "Equal cards are equal, and a set of all the cards has 52 members."


def slots_of(deck: object) -> list[Card | None]:
    """A student's slots, as the library's cards."""
    slots = attribute(deck, "slots")
    if not isinstance(slots, (list, tuple)):
        raise NotYet("`slots` should be a list.", "a list of 52 cards", repr(slots))
    wanted = "a Card, or None in an empty slot"
    return [None if card is None else as_card(card, wanted) for card in slots]


def as_card(card: Any, wanted: str = "a Card") -> Card:
    if not (hasattr(card, "rank") and hasattr(card, "suit")):
        raise NotYet("This is the wrong kind of value.", wanted, repr(card))
    return Card(card.rank, card.suit)


def new_deck(attempt: Attempt) -> Any:
    attempt.trying("A new `Deck()`")
    deck = attempt.call(attempt.answer)
    slots = slots_of(deck)
    attempt.expect(52, len(slots), "`slots` is the wrong length.")
    missing = [card for card in PACK if card not in slots]
    if missing:
        attempt.trying("A new `Deck()`", missing=missing[:5])
        raise NotYet(f"The deck lacks {len(missing)} of the 52 cards.")
    return deck


@deck_exercise(
    "deck_init",
    "Start `self.slots` as an empty list, and append one card for each suit and rank.",
    "That is a loop inside a loop. `range(1, 14)` gives 1 to 13.",
)
def deck_init(attempt: Attempt) -> str:
    if new_deck(attempt).slots is new_deck(attempt).slots:
        raise NotYet("Two decks share one list. Make the list inside `__init__`.")
    return "A new deck holds each of the 52 cards once."


def require_52_slots(attempt: Attempt, deck: object) -> None:
    count = len(slots_of(deck))
    attempt.expect(52, count, "`slots` has changed length.", *[24] * (count < 52))


@deck_exercise(
    "delete_card",
    "Find the card's position with `self.slots.index(card)`, or with a loop and `==`.",
    "Assign None to that position. `remove`, `pop` and `del` would shorten the list.",
)
def delete_card(attempt: Attempt) -> str:
    deck = new_deck(attempt)
    cards, expected = list(deck.slots), slots_of(deck)
    for place in [5, 51, 0, 20]:
        twin = copy.copy(cards[place])
        attempt.trying("`deck.delete_card(card)`, given an equal card", card=[as_card(twin)])
        attempt.call(method(deck, "delete_card"), twin)
        require_52_slots(attempt, deck)
        attempt.expect("None", str(slots_of(deck)[place]), f"Slot {place} should now be empty.")
        expected[place] = None
        if slots_of(deck) != expected:
            raise NotYet("Another slot changed as well.")
    attempt.trying("Deleting a card that has already gone", card=[as_card(cards[5])])
    attempt.refuses(deck.delete_card, cards[5])
    return "A deleted card leaves None behind, and cannot be deleted twice."


@deck_exercise(
    "get_random_card",
    "Make a list of the cards that are left. If it is empty, raise a ValueError.",
    "Pick from that list with `random.choice`, delete it with your own method, and return it.",
)
def get_random_card(attempt: Attempt) -> str:
    orders = []
    for _ in range(3):
        deck = new_deck(attempt)
        drawn: list[Card] = []
        for count in range(1, 53):
            attempt.trying(f"Call {count} of `get_random_card()` on one deck")
            take = method(deck, "get_random_card")
            result = attempt.call(take) if drawn else attempt.value(take)
            if result is None:
                raise NotYet("It returned None. Did it pick a slot that was already empty?")
            card = as_card(result)
            drawn.append(card)
            require_52_slots(attempt, deck)
            if card in slots_of(deck):
                attempt.trying("`deck.get_random_card()`", returned=[card])
                untouched = None not in deck.slots
                raise NotYet("The card is still in the deck.", mistakes=[22] * untouched)
            attempt.expect(count, slots_of(deck).count(None), "The number of empty slots is wrong.")
        attempt.expect(52, len(set(drawn)), "The 52 cards drawn should all differ.")
        orders.append(drawn)
    if orders[0] == orders[1] == orders[2]:
        raise NotYet("Three decks gave their cards in the same order, so the choice is not random.")
    attempt.trying("Call 53 of `get_random_card()`, when the deck is empty")
    attempt.if_endless = [23]
    try:
        attempt.refuses(deck.get_random_card)
    except RecursionError:
        raise NotYet("The method calls itself without end.", mistakes=[23]) from None
    except IndexError as error:
        raise NotYet(
            "An empty deck needs an error of your own.", "a ValueError", "an IndexError"
        ) from error
    return "52 draws give 52 different cards, and the 53rd is refused."


@deck_exercise(
    "shuffle",
    "Call `random.shuffle`, and give it the list of slots.",
    "It changes the list that you give it, so there is nothing to assign.",
)
def shuffle(attempt: Attempt) -> str:
    tops = set()
    for gone in [0] * 20 + [3]:
        deck = new_deck(attempt)
        deck.slots[:gone] = [None] * gone
        before = slots_of(deck)
        attempt.trying(f"`deck.shuffle()`, with {52 - gone} cards in the deck")
        attempt.call(method(deck, "shuffle"))
        if deck.slots is None:
            raise NotYet("The cards have vanished.", "a list of 52 slots", "None", [21])
        if Counter(slots_of(deck)) != Counter(before):
            raise NotYet("The deck no longer holds the same cards in 52 slots.")
        if slots_of(deck) == before:
            raise NotYet("The order of `self.slots` has not changed. Was a copy shuffled?")
        tops.add(slots_of(deck)[0])
    if random.Random.shuffle.__code__ not in attempt.code_run:
        raise NotYet("Use `random.shuffle`. The next section shows why your own may not be fair.")
    if len(tops) < 5:
        raise NotYet("Shuffle after shuffle puts the same few cards on top.")
    return "The order changes, and the cards do not."
