"""Lessons 1a and 1b: a card and a deck."""

import copy
import random
from collections import Counter
from functools import partial
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import exercise
from classroom.checking.stand_ins import StandIn
from classroom.checking.values import as_words
from classroom.reading.returned import attribute, method, wrong_kind
from pokerlib.cards import PACK, Card
from pokerlib.deck import Deck
from pokerlib.exercises import spare

from .shared import own_cards
from .shared.mistakes import Mistake
from .shared.own_cards import WRITTEN

card_exercise = partial(exercise, name="Card", off_limits=[Card.__init__, spare.Card.__init__])
deck_exercise = partial(exercise, name="Deck", off_limits=[Deck.__init__], steps=20_000)
BAD_CARDS = [
    (0, "S", "A rank below 1 gets through."),
    (14, "S", "A rank above 13 gets through."),
    (-1, "H", "A rank below 0 gets through."),
    (5, "X", "A suit that is not in `SUITS` gets through."),
    (5, "", "A suit that is not exactly one of the four letters gets through."),
    (5, "DH", "A suit that is not exactly one of the four letters gets through."),
]


@card_exercise(
    "card_init",
    "Refuse bad values first. Then store the good ones on `self`, as `Die` does.",
    "`suit not in SUITS` is True for a bad suit. What is the test for a bad rank?",
    methods=own_cards.right("__init__"),
)
def card_init(attempt: Attempt) -> str:
    own_cards.require_attributes(attempt)
    for rank, suit, fallback in attempt.each(BAD_CARDS):
        attempt.trying(f"`Card({rank}, {suit!r})`")
        attempt.refuses(attempt.answer, rank, suit, fallback=fallback)
    return "It makes all 52 cards, and refuses ones that do not exist."


@card_exercise(
    "card_str",
    "`__str__` returns the text. It does not print it.",
    "`LABELS[self.rank]` is the first part. Join the suit on with `+`.",
    methods=own_cards.right("__str__"),
)
def card_str(attempt: Attempt) -> str:
    own_cards.require_text(attempt)
    return "All 52 cards print as they should."


@card_exercise(
    "card_repr",
    "Return the text of the call that makes this card, as `Domino` does. Use an f-string.",
    "The rank is its number, not its label. The suit needs quotes round it: `!r` adds them.",
    methods=own_cards.right("__repr__"),
    shared=True,  # `str` falls back on it.
)
def card_repr(attempt: Attempt) -> str:
    own_cards.require_code(attempt)
    return "All 52 cards show as the code that makes them."


@card_exercise(
    "card_equality",
    "Two cards are equal when their ranks are equal and their suits are equal.",
    "Equal cards need equal hashes, so hash the same two values that `__eq__` compares.",
    "`hash` takes one argument, but that argument can be a tuple.",
    methods=own_cards.right("__eq__", "__hash__"),
)
def card_equality(attempt: Attempt) -> str:
    own_cards.require_equality(attempt, strangers=[None, "2D"])
    return "Equal cards are equal, and a set of all the cards has 52 members."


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
    if (card.rank, card.suit) not in WRITTEN:
        found = f"rank {as_words(card.rank)} and suit {as_words(card.suit)}"
        raise NotYet("There is no such card.", "a rank from 1 to 13, and a suit's letter", found)
    return WRITTEN[card.rank, card.suit]


def new_deck(attempt: Attempt) -> Any:
    attempt.trying("A new `Deck()`")
    deck = attempt.call(attempt.answer)
    slots = slots_of(deck)
    if missing := sorted(set(PACK) - set(slots)):
        attempt.showing(missing=missing[:5])
        raise NotYet("The deck lacks some cards.", "52 different cards", str(52 - len(missing)))
    attempt.expect(52, len(slots), "`slots` is the wrong length.")
    return deck


def right_deck_init(stand_in: StandIn, self: Any) -> None:
    stand_in.try_theirs(self)
    self.slots = [stand_in.work.names.get("Card", Card)(*each) for each in WRITTEN]


@deck_exercise(
    "deck_init",
    "Start `self.slots` as an empty list, and append one card for each suit and rank.",
    "That is a loop inside a loop. `range(1, 14)` gives 1 to 13.",
    methods={"__init__": right_deck_init},
)
def deck_init(attempt: Attempt) -> str:
    first = new_deck(attempt)
    attempt.trying("A second `Deck()`")
    second = attempt.call(attempt.answer)
    if first.slots is attribute(second, "slots"):
        cause = "The list is made outside `__init__`, so it is made only once."
        raise NotYet("Two decks share one list.", cause=cause)
    attempt.expect(Counter(PACK), Counter(slots_of(second)), "It should be as full as the first.")
    return "A new deck holds each of the 52 cards once."


def require_52_slots(attempt: Attempt, deck: object) -> None:
    count = len(slots_of(deck))
    attempt.expect(
        52, count, "`slots` has changed length.", mistakes=[Mistake.SLOTS_SHRINK] * (count < 52)
    )


def right_delete_card(_: StandIn, self: Any, card: Any) -> None:
    self.slots[slots_of(self).index(as_card(card))] = None


@deck_exercise(
    "delete_card",
    "Find the card's position with `self.slots.index(card)`, or with a loop and `==`.",
    "Assign None to that position. `remove`, `pop` and `del` would shorten the list.",
    methods={"delete_card": right_delete_card},
)
def delete_card(attempt: Attempt) -> str:
    for mixed in attempt.each([False, True]):
        deck = new_deck(attempt)
        if mixed and isinstance(deck.slots, list):
            random.shuffle(deck.slots)
        cards, expected = list(deck.slots), slots_of(deck)
        story = "`deck.delete_card(card)`, given an equal card" + ", after a shuffle" * mixed
        for place in [5, 51, 0, 20]:
            twin = copy.copy(cards[place])
            attempt.trying(story, card=[as_card(twin)])
            attempt.call(method(deck, "delete_card"), twin)
            require_52_slots(attempt, deck)
            fallback = "It counts on the cards being where a new deck has them." * mixed
            attempt.expect(
                None, slots_of(deck)[place], f"Slot {place} should now be empty.", fallback=fallback
            )
            expected[place] = None
            if slots_of(deck) != expected:
                raise NotYet("Another slot changed as well.")
        attempt.trying("Deleting a card that has already gone", card=[as_card(cards[5])])
        fallback = "Nothing is raised when the card is not found."
        attempt.refuses(deck.delete_card, cards[5], fallback=fallback)
    return "A deleted card leaves None behind, and cannot be deleted twice."


def right_get_random_card(_: StandIn, self: Any) -> Any:
    left = [place for place, card in enumerate(self.slots) if card is not None]
    if not left:
        raise ValueError("The deck is empty.")
    place = random.choice(left)
    card, self.slots[place] = self.slots[place], None
    return card


def draw_all(attempt: Attempt, deck: Any) -> list[Card]:
    drawn: list[Card] = []
    for count in range(1, 53):
        attempt.trying(f"Call {count} of `get_random_card()` on one deck")
        take = method(deck, "get_random_card")
        result = attempt.call(take) if drawn else attempt.value(take)
        if result is None:
            raise NotYet("It returned None.", fallback="It can pick a slot that is already empty.")
        drawn.append(card := as_card(result))
        require_52_slots(attempt, deck)
        slots = slots_of(deck)
        if card in slots:
            stays = [Mistake.DEALT_CARD_STAYS] * (not slots.count(None))
            raise NotYet(
                f"It returned {card}, which is still in the deck.",
                mistakes=stays,
                fallback="The slot that is emptied is not the one that the card came from."
                * (slots.count(None) == count),
            )
        empty = sum(each is None for each in slots)
        attempt.expect(count, empty, "The number of empty slots is wrong.")
    attempt.expect(52, len(set(drawn)), "The 52 cards drawn should all differ.")
    return drawn


@deck_exercise(
    "get_random_card",
    "Make a list of the cards that are left. If it is empty, raise a ValueError.",
    "Pick from that list with `random.choice`, delete it with your own method, and return it.",
    methods={"get_random_card": right_get_random_card},
)
def get_random_card(attempt: Attempt) -> str:
    orders = []
    for _ in attempt.each(range(4)):
        orders.append(draw_all(attempt, new_deck(attempt)))
    if len(orders) == 4 and orders.count(orders[0]) == 4:
        cause = "The choice is not random, or its seed is always the same."
        raise NotYet("Four decks gave their cards in the same order.", cause=cause)
    for place in attempt.each([0, 51]):
        deck = new_deck(attempt)
        last = deck.slots[place]
        attempt.trying(
            f"`get_random_card()`, when only slot {place} has a card", left=[as_card(last)]
        )
        for card in [card for card in deck.slots if card is not last]:
            attempt.call(method(deck, "delete_card"), card)
        attempt.trying(attempt.case.text, **attempt.case.cards)  # The steps start here.
        attempt.expect(
            as_card(last), as_card(attempt.value(deck.get_random_card)), "It is the only card left."
        )
    for _ in attempt.each([None]):
        draw_all(attempt, deck := new_deck(attempt))
        attempt.trying("Call 53 of `get_random_card()`, when the deck is empty")
        attempt.if_endless = [Mistake.RETRIES_FOR_EVER]
        try:
            attempt.refuses(deck.get_random_card, fallback="An empty deck is not refused.")
        except NotYet as failure:
            if isinstance(failure.__cause__, RecursionError):
                raise NotYet(
                    "The method calls itself without end.", mistakes=attempt.if_endless
                ) from None
            failure.fallback = failure.fallback or "Nothing notices that no cards are left."
            raise
    return "52 draws give 52 different cards, and the 53rd is refused."


@deck_exercise(
    "shuffle",
    "Call `random.shuffle`, and give it the list of slots.",
    "It changes the list that you give it, so there is nothing to assign.",
    methods={"shuffle": lambda _, self: random.shuffle(self.slots)},
)
def shuffle(attempt: Attempt) -> str:
    tops = []
    for gone in attempt.each([0] * 20 + [3]):
        deck = new_deck(attempt)
        deck.slots[:gone] = [None] * gone
        before = slots_of(deck)
        attempt.trying(f"`deck.shuffle()`, with {52 - gone} cards in the deck")
        attempt.watch_afresh()
        attempt.call(method(deck, "shuffle"))
        if deck.slots is None:
            raise NotYet(
                "The cards have vanished.", "a list of 52 slots", "None", [Mistake.SHUFFLE_STORED]
            )
        if Counter(slots_of(deck)) != Counter(before):
            raise NotYet("The deck no longer holds the same cards in 52 slots.")
        used = random.Random.shuffle.__code__ in attempt.code_run
        if slots_of(deck) == before:
            fallback = "Another list is shuffled, and not `self.slots` itself." if used else ""
            raise NotYet("The order of `self.slots` has not changed.", fallback=fallback)
        if not used:
            cause = "Use `random.shuffle`. A shuffle of your own can look fair and not be."
            raise NotYet(
                "The cards are mixed, but not by the `random` module's shuffle.", cause=cause
            )
        tops.append(slots_of(deck)[0])
    if len(tops) > 20 and len(set(tops)) < 5:
        raise NotYet("Shuffle after shuffle puts the same few cards on top.")
    return "The order changes, and the cards do not."
