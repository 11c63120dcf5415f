"""The video poker project, on the assignment's own rubric."""

import builtins
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from operator import eq
from typing import Any, NoReturn

from classroom import Attempt, Exercise, NotYet, as_words, cases
from classroom.reading.printed import (
    OutOfTyping,
    Typist,
    about_spaces,
    how_they_differ,
    lines_of,
    tokens,
)
from classroom.reading.returned import as_bool, method, require_type, wrong_kind
from pokerlib import console
from pokerlib.cards import PACK, Card, as_text, parse_cards
from pokerlib.console import counted
from pokerlib.deck import Deck
from pokerlib.hand import Category
from pokerlib.video_poker import VideoPoker

from . import lesson_1a, lesson_2a, lesson_2b
from .lesson_1a import parts_of
from .lesson_1b import DEALT_CARD_STAYS
from .lesson_2b import EVERY_STRENGTH, on_every_strength
from .shared import hands
from .shared.examples import ACE_IS_1, all_made
from .shared.hands import Five
from .shared.programs import (
    cards_in,
    hand_init_item,
    hand_str_item,
    held_by,
    is_low_to_high,
    item,
    stacked,
    their_cards,
    their_hand,
)

CARD_PARTS = [
    lesson_1a.card_init,
    lesson_1a.card_str,
    lesson_1a.card_repr,
    lesson_1a.card_equality,
    lesson_2a.card_order,
]


@cases()
def is_only_a_card(attempt: Attempt) -> None:
    """The starter asks for two things that the assignment gives no marks for."""
    card = lesson_1a.new_card(attempt, 2, "D")
    attempt.trying("`Card(2, 'D') == None`")
    try:
        is_equal = attempt.call(eq, card, None)
    except AttributeError:
        is_equal, attempt.remark = False, "`==` fails when the other value is not a card."
    attempt.expect(False, bool(is_equal), "`==` is not right.")
    for rank, suit, words in lesson_1a.BAD_CARDS:
        with suppress(Exception):
            attempt.call(attempt.answer, rank, suit)
            attempt.remark = f"{words} That costs no marks."


card = item(
    "video_poker.card",
    [
        lesson_1a.keeps_its_values,
        lesson_1a.has_values_of_its_own,
        lesson_1a.prints_as_text,
        lesson_1a.equals_only_its_twin,
        lesson_1a.goes_in_a_set,
        is_only_a_card,
        *lesson_2a.card_order.checks,
    ],
    "Card",
    1,
    "Cards print, compare and sort, with aces high.",
    methods={name: right for each in CARD_PARTS for name, right in each.methods.items()},
    shared=True,
)

# deck and uses_a_list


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


def new_deck(attempt: Attempt, is_shuffled: bool) -> Any:
    after = ", after `shuffle()`" if is_shuffled else ""
    attempt.trying(f"All the cards of a new `Deck()`{after}")
    deck = attempt.call(attempt.answer)
    if is_shuffled:
        attempt.call(method(deck, "shuffle"))
    return deck


@cases([False, *[True] * 12])
def deals_each_card_once(attempt: Attempt, is_shuffled: bool) -> None:
    pack = Counter(parts_of(each) for each in their_cards(attempt, PACK))
    deck = new_deck(attempt, is_shuffled)
    cards = [each for count in (5, 3, 1, 2, 41) for each in dealt(attempt, deck, count)]
    for repeat, _ in (attempt.use(Counter, cards) - pack).most_common(1):
        if repeat not in pack:
            raise NotYet("There is no such card.", "a rank from 1 to 13", as_words(repeat))
        cause = DEALT_CARD_STAYS if cards[5] in cards[:5] and len(set(cards)) < 48 else ""
        message = "The same card is dealt twice."
        raise NotYet(message, "52 different cards", str(len(set(cards))), cause=cause)


@cases()
def mixes_every_place(attempt: Attempt) -> None:
    """A fair shuffle puts only three cards in one place 16 times less than once in 10**12."""
    orders = [dealt(attempt, new_deck(attempt, True), 52) for _ in range(16)]
    for place, cards in enumerate(zip(*orders), 1):
        if len(set(cards)) < 4:
            cause = f"`shuffle` leaves much the same card in place {place} of 52, time after time."
            raise NotYet("The shuffle is not fair.", fallback=cause)


@cases()
def shuffles_what_is_left(attempt: Attempt) -> None:
    deck = new_deck(attempt, True)
    attempt.trying("`deal(5)`, then `shuffle()`, and then `deal(47)`")
    first = dealt(attempt, deck, 5)
    attempt.call(method(deck, "shuffle"))
    if set(first) & set(dealt(attempt, deck, 47)):
        cause = "`shuffle` puts the dealt cards back. It should mix only the cards that are left."
        raise NotYet("The same card is dealt twice.", cause=cause)


@cases()
def deals_none_for_none(attempt: Attempt) -> None:
    attempt.trying("`Deck().deal(0)`, as when a player discards nothing")
    deal = method(attempt.call(attempt.answer), "deal")
    try:
        given = attempt.call(deal, 0)
    except Exception:  # A game can do without such a deal, so a deck may refuse it.
        return
    if isinstance(given, list) and given:
        raise NotYet("It should give no cards.", "[]", counted(len(given), "card"))


@cases([5, 1, 3])
def deals_a_list(attempt: Attempt, count: int) -> None:
    attempt.trying(f"`Deck().deal({count})`")
    deal = method(attempt.call(attempt.answer), "deal")
    require_type(attempt.value(deal, count), list, "a list")


deck = item(
    "video_poker.deck",
    [deals_each_card_once, mixes_every_place, shuffles_what_is_left, deals_none_for_none],
    "Deck",
    0.5,
    "A deck shuffles, and deals each of the 52 cards once.",
    steps=20_000,
)
uses_a_list = item(
    "video_poker.uses_a_list", [deals_a_list], "Deck", 0.5, "`deal` gives its cards in a list."
)


# PokerHand


def predicate(category: Category) -> Exercise:
    name, right = f"is_{category.name.lower()}", partial(lesson_2b.right, category)

    def ask(attempt: Attempt, cards: Five) -> bool:
        return as_bool(attempt.value(method(their_hand(attempt, cards), name)))

    check = on_every_strength(right, ask, lesson_2b.KNOWN[category])
    methods = {name: lambda _, self: right(held_by(self))}
    quiz = lesson_2b.quiz_on(category, f"PokerHand({{}}).{name}()", ACE_IS_1, as_call=all_made)
    return item(
        f"video_poker.{name}", [check], "PokerHand", 0.8, EVERY_STRENGTH, methods=methods, quiz=quiz
    )


hand_init = hand_init_item("video_poker.hand_init", 1)
hand_str = hand_str_item("video_poker.hand_str", 0.8)
is_pair = predicate(Category.PAIR)
is_two_pair = predicate(Category.TWO_PAIR)
is_three_of_a_kind = predicate(Category.THREE_OF_A_KIND)
is_straight = predicate(Category.STRAIGHT)
is_flush = predicate(Category.FLUSH)
is_full_house = predicate(Category.FULL_HOUSE)
is_four_of_a_kind = predicate(Category.FOUR_OF_A_KIND)
is_straight_flush = predicate(Category.STRAIGHT_FLUSH)
is_royal_flush = predicate(Category.ROYAL_FLUSH)

# The whole game is played, and four parts of it are judged. Each part reads only its own lines of
# the screen, so that a slip in one costs nothing in another.

OFFER = "You may discard up to 3 cards to draw the same number of new cards."
CURRENT, FINAL = "Your current hand:", "Your final hand:"
RESULT = r"You have (?!bet)|You win|You lose"
COMPLAINT = "You must|You already|Please choose"
# No two of a hand's ranks are equal, so each position means the same card in any right program.
DEALS = ["9H 4S JC 8D KD 4D QH AH", "QD 2H 10S 6D 7C 3D 2D 10H", "AD 7D JH KH 3C 2S JS 9C"]
game_item = partial(item, name="play", needs=["Deck"], step_cost=4)


@dataclass
class Game:
    attempt: Attempt
    lines: list[str]  # with single spaces
    asked: int
    error: BaseException | None

    def starting(self, pattern: str) -> list[str]:
        return [line for line in self.lines if re.match(pattern.replace(":", " ?:"), line, re.I)]

    def line(self, pattern: str, wanted: str) -> str:
        return next(reversed(self.starting(pattern)), "") or self.lacks(wanted)

    def lacks(self, wanted: str) -> NoReturn:
        if isinstance(self.error, OutOfTyping):
            raise NotYet("The game asked again after the player had finished.")
        raise self.error or NotYet("The game never prints this line.", wanted, "(nothing)")

    def require(self, wanted: str) -> None:
        wanted = " ".join(wanted.split())
        found = next((line for line in self.lines if tokens(line) == tokens(wanted)), "")
        if not found:
            start = re.escape(" ".join(wanted.split()[:2]).rstrip(":"))
            differs(wanted, self.line(start, wanted))
        self.attempt.remark = about_spaces(wanted, found) or self.attempt.remark

    def hand(self, heading: str, like: list[Card]) -> list[Card]:
        return cards_in(self.line(heading, f"{heading}  {as_text(like)}"))


def differs(wanted: str, found: str) -> NoReturn:
    raise NotYet("This line is not right.", wanted, found, fallback=how_they_differ(wanted, found))


def play(attempt: Attempt, top: str, typing: str | list[str]) -> Game:
    def end_if_over(_: str) -> None:
        """A question such as "Play again?" is not about discards."""
        if re.search(f"^(You discard|{FINAL})", attempt.printed, re.MULTILINE):
            raise OutOfTyping

    cards, lines = parse_cards(top), typing.split() if isinstance(typing, str) else typing
    attempt.trying(f"The player types {lines}.", deck=cards)
    player = Typist([*lines, "0"], end_if_over)  # A game that asks once too often can still end.
    pack = their_cards(attempt, dict.fromkeys([*cards, *PACK]))
    deck, error = stacked(attempt, pack, "deal"), None
    vars(builtins)["input"] = player.ask  # A person at the keyboard could not tell the two apart.
    try:
        attempt.call(attempt.answer, deck, player.ask)
    except (Exception, SystemExit, OutOfTyping) as ended:
        error = ended
    screen = [" ".join(line.split()) for line in lines_of(attempt.printed)]
    return Game(attempt, screen, player.asked, error)


def _require_hand(heading: str, right: list[Card], found: list[Card]) -> None:
    if sorted(found) != sorted(right) or not is_low_to_high(found):
        unsorted = "The cards are right, but they are not from low to high, with aces high."
        raise NotYet(
            "The hand that is printed is not right.",
            f"{heading}  {as_text(sorted(right))}",
            f"{heading}  {as_text(found)}",
            fallback=(unsorted if sorted(found) == sorted(right) else ""),
        )


@cases([*DEALS, "KS 2C KH 10H 2D"])
def prints_both_hands(attempt: Attempt, top: str) -> None:
    game, dealt = play(attempt, top, "0"), parse_cards(top)[:5]
    for line in console.WELCOME.splitlines():
        game.require(line)
    _require_hand(CURRENT, dealt, game.hand(CURRENT, sorted(dealt)))
    if "1 2 3 4 5" not in game.lines:
        differs("1 2 3 4 5", game.line(r"\d \d \d \d", "1   2   3   4   5"))
    if not isinstance(game.error, OutOfTyping) or game.starting(FINAL):
        _require_hand(FINAL, dealt, game.hand(FINAL, sorted(dealt)))


@cases(DEALS)
def sorts_after_a_draw(attempt: Attempt, top: str) -> None:
    for line in play(attempt, top, "1 4 0").starting(FINAL):
        _require_hand(FINAL, cards_in(line), cards_in(line))


prints_hands = game_item(
    "video_poker.prints_hands",
    [prints_both_hands, sorts_after_a_draw],
    points=0.6,
    success="The first hand and the final hand are printed from low to high.",
)


@cases(product(["0", "2 0", "5 0", "1 2 0", "4 1 0", "1 2 3", "5 2 4", "3 5 1"], DEALS))
def replaces_the_discards(attempt: Attempt, typing: str, top: str) -> None:
    game, cards = play(attempt, top, typing), parse_cards(top)
    shown = [cards_in(line) for line in game.starting(CURRENT)]
    dealt = shown[0] if shown and sorted(shown[0]) == sorted(cards[:5]) else sorted(cards[:5])
    gone = [dealt[int(each) - 1] for each in typing.split() if each != "0"]
    game.require(OFFER)
    game.require(console.PROMPT + typing[0])
    if not game.error or isinstance(game.error, OutOfTyping):
        too_often = "It goes on asking after the player has finished."
        attempt.expect(
            len(typing.split()),
            game.asked,
            "The number of questions is not right.",
            fallback=(too_often if game.asked > len(typing.split()) else ""),
        )
    game.require(console.discards_text(gone))
    right = [card for card in cards[: 5 + len(gone)] if card not in gone]
    for line in game.starting(FINAL) or ([game.lacks(FINAL)] if game.error else []):
        if cards_in(line) and sorted(cards_in(line)) != sorted(right):
            raise NotYet(
                "The final hand holds the wrong cards.",
                as_text(sorted(right)),
                as_text(cards_in(line)),
            )


discards = game_item(
    "video_poker.discards",
    [replaces_the_discards],
    points=0.6,
    success="Up to three cards are discarded, and replaced from the deck.",
)

BAD, AGAIN = [console.BAD_NUMBER], console.REPEATED.splitlines()
BAD_TYPING = [
    *(([typed, "2", "0"], BAD) for typed in ["9", "6", "-1", "8D", "2.5", "12", ""]),
    (["2", "2", "0"], AGAIN),
    (["2", "x", "0"], BAD),
    (["1", "2", "1", "0"], AGAIN),
    (["7", "7", "7", "7", "4", "0"], BAD * 4),
    (["3", "3", "3", "3", "1", "0"], AGAIN * 3),
]


@cases(BAD_TYPING)
def complains_and_asks_again(attempt: Attempt, typing: list[str], complaints: list[str]) -> None:
    good = [each for each in dict.fromkeys(typing) if each in list("012345")]
    # It is compared with the same program's game on good typing, whatever that does.
    clean = play(attempt, DEALS[0], good)
    game = play(attempt, DEALS[0], typing)
    if not game.asked:
        game.lacks(console.PROMPT)
    if game.error and type(game.error) is not type(clean.error):
        game.lacks(complaints[0])
    found = game.starting(COMPLAINT)
    for line in complaints if game.asked >= len(typing) - 1 else ():
        game.require(line)
    if clean.asked == len(good):
        attempt.expect(
            len(typing),
            game.asked,
            "The number of questions is not right.",
            fallback=(
                "Bad typing uses up one of the three discards." if game.asked < len(typing) else ""
            ),
        )
        extra = len(clean.starting(COMPLAINT))
        attempt.expect(
            len(complaints), len(found) - extra, "The number of lines of complaint is not right."
        )
    for wanted, line in zip(clean.starting("You discard"), game.starting("You discard")):
        if line != wanted:
            raise NotYet("Bad typing has changed what is discarded.", wanted, line)


bad_input = game_item(
    "video_poker.bad_input",
    [complains_and_asks_again],
    points=0.4,
    success="Bad typing gets the right message, and never uses up a turn.",
)

PAID = [(as_text(cards), "0") for cards in hands.textbook()]
PAID += [("2H 6D 9S 10D AD 2D 3D", "1 3 0"), (DEALS[0], "1 2 3")]


@cases(PAID)
def names_and_pays_the_hand(attempt: Attempt, top: str, typing: str) -> None:
    game = play(attempt, top, typing)
    final = parse_cards(top)[:5]
    if typing != "0":  # Whatever the draw gave, that is the hand to pay.
        final = cards_in(" ".join(game.starting(FINAL)[-1:]))
        if len(set(final)) != 5 or len(final) != 5:
            return
    wanted = console.result_text(VideoPoker(deck=Deck.stacked(final, seed=0)))
    found = " ".join(game.starting(RESULT)) or game.lacks(wanted)
    if " ".join(tokens(wanted)) not in " ".join(tokens(found)) or found.count("You have") > 1:
        differs(" ".join(wanted.split()), found)


payout = game_item(
    "video_poker.payout",
    [names_and_pays_the_hand],
    points=0.4,
    success="Every kind of hand is named and paid rightly.",
)

compiles = Exercise("video_poker.compiles", [], points=1)
