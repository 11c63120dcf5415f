"""The video poker project's classes, on the assignment's own rubric."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import exercise
from classroom.checking.stand_ins import StandIn
from classroom.checking.values import as_words
from classroom.reading.returned import as_bool, method, require_type, wrong_kind
from pokerlib.cards import PACK
from pokerlib.console import counted
from pokerlib.hand import Category

from .shared import games, own_cards, programs, wrong_evaluators
from .shared.mistakes import Mistake
from .shared.ordering import require_less_than
from .shared.programs import TheirCards, held_by, ours
from .shared.sweeps import require_on_every_strength


def item(id: str, name: str, **options: Any) -> Callable[..., Any]:
    return exercise(f"video_poker.{id}", name=name, off_limits=programs.THE_LIBRARY, **options)


@item(
    "card",
    "Card",
    methods={**own_cards.RIGHT, "__lt__": lambda _, self, other: ours(self) < ours(other)},
    shared=True,
)
def card(attempt: Attempt) -> str:
    own_cards.require_attributes(attempt)
    own_cards.require_text(attempt)
    own_cards.require_equality(attempt, strangers=[])
    require_less_than(attempt, attempt.answer)
    return "Cards print, compare and sort, with aces high."


def dealt(attempt: Attempt, deck: Any, count: int) -> list[Any]:
    """Whether they come in a list is another item's business."""
    result = attempt.value(method(deck, "deal"), count)
    if count == 1 and not isinstance(result, Iterable):
        result = [result]
    cards = list(require_type(result, Iterable, "a list of cards"))
    attempt.expect(count, len(cards), f"`deal({count})` gives the wrong number of cards.")
    for card in cards:
        if not (hasattr(card, "rank") and hasattr(card, "suit")):
            raise wrong_kind(card, "a Card")
    return [(card.rank, card.suit) for card in cards]


@item("deck", "Deck", steps=20_000)
def deck(attempt: Attempt) -> str:
    pack = Counter((card.rank, card.suit) for card in TheirCards(attempt).of(PACK))
    tops = []
    for shuffled in attempt.each([False, *[True] * 12]):
        attempt.trying("All the cards of a new `Deck()`" + ", after `shuffle()`" * shuffled)
        deck = attempt.call(attempt.answer)
        if shuffled:
            attempt.call(method(deck, "shuffle"))
        cards = [card for count in (5, 3, 1, 2, 41) for card in dealt(attempt, deck, count)]
        for repeat, _ in (Counter(cards) - pack).most_common(1):
            if repeat not in pack:
                raise NotYet("There is no such card.", "a rank from 1 to 13", as_words(repeat))
            stays = [Mistake.DEALT_CARD_STAYS] * (cards[5] in cards[:5] and len(set(cards)) < 48)
            raise NotYet(
                "The same card is dealt twice.", "52 different cards", str(len(set(cards))), stays
            )
        tops += [cards[0]] * shuffled
    if len(tops) == 12 and len(set(tops)) < 4:
        cause = "`shuffle` leaves every new deck with much the same cards on top."
        raise NotYet("Shuffle after shuffle puts the same card on top.", fallback=cause)
    for count in attempt.each([0]):
        attempt.trying("`Deck().deal(0)`, as when a player discards nothing")
        deal = method(attempt.call(attempt.answer), "deal")
        try:
            given = attempt.call(deal, count)
        except Exception:  # A game can do without such a deal, so a deck may refuse it.
            continue
        if isinstance(given, list) and given:
            raise NotYet("It should give no cards.", "[]", counted(len(given), "card"))
    return "A deck shuffles, and deals each of the 52 cards once."


@item("uses_a_list", "Deck")
def uses_a_list(attempt: Attempt) -> str:
    for count in attempt.each([5, 1, 3]):
        attempt.trying(f"`Deck().deal({count})`")
        deal = method(attempt.call(attempt.answer), "deal")
        require_type(attempt.value(deal, count), list, "a list")
    return "`deal` gives its cards in a list."


item("hand_init", "PokerHand", methods={"__init__": programs.right_hand_init}, shared=True)(
    programs.hand_init
)
item("hand_str", "PokerHand", methods={"__str__": programs.right_hand_str})(programs.hand_str)


def right_predicate(category: Category, _: StandIn, self: Any) -> bool:
    return wrong_evaluators.right(category, held_by(self))


def predicate(category: Category, name: str, attempt: Attempt) -> str:
    theirs = TheirCards(attempt)
    return require_on_every_strength(
        attempt,
        lambda cards: as_bool(attempt.value(method(theirs.hand(cards), name))),
        partial(wrong_evaluators.right, category),
        wrong_evaluators.PREDICATES[category],
    )


for category in wrong_evaluators.BEST_FIRST:
    name = f"is_{category.name.lower()}"
    register = item(name, "PokerHand", methods={name: partial(right_predicate, category)})
    register(partial(predicate, category, name))

game_item = partial(item, name="play", needs=["Deck"], step_cost=4)
game_item("prints_hands")(games.prints_hands)
game_item("discards")(games.discards)
game_item("bad_input")(games.bad_input)
game_item("payout")(games.payout)
