"""Lesson 4: the payout, a round, the text game and a button."""

import copy
import re
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any, cast

import ipywidgets as widgets

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.exercise import exercise
from classroom.checking.stand_ins import StandIn
from classroom.checking.values import as_words
from classroom.reading.printed import how_they_differ, played, require_screen, typist
from classroom.reading.returned import as_int, attribute, cards_of, method, require_type
from pokerlib import console
from pokerlib.cards import Card, as_text, parse_cards
from pokerlib.deck import Deck
from pokerlib.hand import PokerHand
from pokerlib.rules import ANY_PAIR, Rules
from pokerlib.video_poker import VideoPoker

from .shared import hands as cases
from .shared.mistakes import Mistake
from .shared.sweeps import require_on_every_strength
from .shared.wrong_evaluators import EVALUATORS, Evaluator


def right_discards(ask: console.Ask) -> list[int]:
    return console.ask_positions(ask, 3)


def paid_by(evaluate: Evaluator, cards: cases.Five) -> int:
    return ANY_PAIR.pays[evaluate(cards)]


round_exercise = partial(exercise, name="Round", off_limits=[VideoPoker.__init__], step_cost=10)
prompt_exercise = partial(
    exercise, name="ask_discards", right=right_discards, off_limits=[console.ask_positions]
)


@exercise(
    "payout",
    'Put the pay table in a dict. Its keys are categories: `Category.PAIR`, and not `"Pair"`.',
    "`PokerHand(cards).evaluate()` gives the key. A high card has to give 0.",
    right=partial(paid_by, cases.category_of),
    off_limits=[Rules.payout],
    step_cost=20,
)
def payout(attempt: Attempt) -> str:
    right = partial(paid_by, cases.category_of)
    # Only a royal is mistaken in a way that a slip in the pay table could not imitate.
    suspects = [(m, partial(paid_by, wrong)) for m, wrong in EVALUATORS if m == Mistake.LOOSE_ROYAL]
    return require_on_every_strength(
        attempt,
        lambda cards: as_int(attempt.value(attempt.answer, cards)),
        right,
        [
            *suspects,
            (Mistake.STAKE_TAKEN_OFF, lambda cards: right(cards) - 1),
            (Mistake.STAKE_TAKEN_OFF, lambda cards: max(right(cards) - 1, 0)),
        ],
    )


def right_deal(stand_in: StandIn, self: Any, deck: Deck) -> None:
    untouched = copy.deepcopy(vars(deck))
    self.deck = deck
    stand_in.try_theirs(self, deck)
    vars(deck).update(untouched)
    self.cards, self.finished = sorted(deck.deal(5)), False


@round_exercise(
    "round_deal",
    "Keep the deck in `self.deck`, because `draw` will need it.",
    "`deck.deal(5)` returns a list of five cards. Sort it.",
    methods={"__init__": right_deal},
)
def round_deal(attempt: Attempt) -> str:
    for seed in attempt.each(range(20)):
        deck = Deck(seed)
        top = list(deck)[:5]
        attempt.trying("`Round(deck).cards`, with these cards on top of the deck", top=top)
        game = attempt.call(attempt.answer, deck)
        attempt.expect(
            as_text(sorted(top)),
            as_text(cards_of(game)),
            "The hand should be `sorted(...)` of these.",
        )
        attempt.expect(47, len(deck), "The wrong number of cards is left in the deck.")
        attempt.expect(False, attribute(game, "finished"), "`finished` is not right.")
    return "A round starts with the deck's top five cards, sorted."


def right_draw(_: StandIn, self: Any, positions: list[int]) -> None:
    deck = next(each for each in vars(self).values() if isinstance(each, Deck))
    kept = [card for position, card in enumerate(self.cards, 1) if position not in positions]
    self.cards, self.finished = sorted(kept + deck.deal(len(positions))), True


def drawing(
    attempt: Attempt, seed: int, positions: list[int]
) -> tuple[Any, list[Card], list[Card]]:
    """A round after its draw, the cards that it dealt, and the hand that it should now hold."""
    order = list(Deck(seed))
    dealt = sorted(order[:5])
    kept = [card for position, card in enumerate(dealt, 1) if position not in positions]
    attempt.trying(f"`draw({positions})`", dealt=dealt)
    game = attempt.call(attempt.answer, Deck(seed))
    attempt.call(method(game, "draw"), positions)
    return game, dealt, sorted(kept + order[5 : 5 + len(positions)])


def what_the_draw_shows(attempt: Attempt, seed: int, positions: list[int]) -> dict[str, Any]:
    """A reason for a wrong final hand, from more draws like it."""

    def wrong_cards_go(seed: int, positions: list[int]) -> bool:
        game, dealt, right = drawing(attempt, seed, positions)
        return set(cards_of(game)) & set(dealt) != set(right) & set(dealt)

    game, dealt, right = drawing(attempt, seed, positions)
    final = cards_of(game)
    if sorted(final) == right:
        return {"fallback": "The cards are right, but they are not sorted again after the draw."}
    if len(final) != 5:
        return {"fallback": f"The hand ends with {len(final)} cards."}
    if not set(right) & set(dealt) <= set(final):
        alone = any(wrong_cards_go(seed, [each]) for seed in range(5) for each in range(1, 6))
        return {"mistakes": [Mistake.POSITIONS_SHIFT] * (len(positions) > 1 and not alone)}
    returns = sum(wrong_cards_go(seed, [1, 2, 3]) for seed in range(150))
    return {"mistakes": [Mistake.DISCARD_RETURNS] * (0 < returns < 75)}


@round_exercise(
    "round_draw",
    "Build a new list of the cards to keep. `enumerate(self.cards, 1)` numbers them from 1.",
    "Add as many cards from `self.deck` as were discarded, and sort.",
    "Test `self.finished` before you change anything, and set it last.",
    methods={"draw": right_draw},
)
def round_draw(attempt: Attempt) -> str:
    choices = [list(chosen) for size in range(4) for chosen in combinations(range(1, 6), size)]
    choices += [[3, 1], [5, 2, 4]] + [[1, 2, 3]] * 40
    for seed, positions in attempt.each(list(enumerate(choices))):
        game, _, right = drawing(attempt, seed, positions)
        final, why = cards_of(game), {}
        if final != right:
            case = attempt.case
            with suppress(Exception):
                why = {} if attempt.hurried else what_the_draw_shows(attempt, seed, positions)
            attempt.trying(case.text, **case.cards)
            raise NotYet("The final hand is not right.", as_text(right), as_text(final), **why)
        attempt.expect(True, attribute(game, "finished"), "`finished` is not right after a draw.")
    for positions in attempt.each([[1, 2], []]):
        game, _, right = drawing(attempt, 0, positions)
        attempt.trying(f"`draw([1])`, after `draw({positions})` in the same round")
        attempt.refuses(game.draw, [1], fallback="Nothing stops a round that has finished.")
        attempt.expect(right, cards_of(game), "A refused draw changed the hand.")
    return "The right cards go, they never come back, and a round has one draw."


@exercise(
    "numbered",
    'Build the two lines apart, and join them with "\\n".',
    "Each number needs as much room as the card above it, and 10H is wider than 4S.",
    "`str(position).ljust(len(str(card)))` pads a number to the width of its card.",
    right=lambda cards: console.current_hand_text(PokerHand(cards)),
    off_limits=[console.current_hand_text],
)
def numbered(attempt: Attempt) -> str:
    for cards in attempt.each([parse_cards("4S 8D 9H JC AD"), *cases.hands()[::50]]):
        cards = sorted(cards)
        attempt.trying(cards=cards)
        text = require_type(attempt.value(attempt.answer, cards), str, "a string")
        expected = console.current_hand_text(cases.as_hand(cards))
        if re.sub(r" +$", "", text, flags=re.MULTILINE).rstrip() != expected:
            fallback = how_they_differ(expected, text)
            if "10" in expected and attempt.spot.number and text.split() == expected.split():
                fallback = "The spacing goes wrong at a ten, which is wider than the other cards."
            raise NotYet("The two lines are not right.", expected, text, fallback=fallback)
    return "Every number sits under its card, tens included."


def try_typing(attempt: Attempt, lines: list[str]) -> None:
    attempt.trying(f"The player is ready to type these lines: {lines}")
    expected, screen = played(right_discards, lines)
    try:
        actual = attempt.call(attempt.answer, typist(attempt, lines))
    except ValueError as error:
        unchecked = [Mistake.DISCARDS_UNCHECKED] * ("invalid literal for int" in str(error))
        cause = "`int` is given typing that is not a whole number, and nothing catches its error."
        raise NotYet(
            "The typing crashed your code.", "", "", unchecked, cause * len(unchecked)
        ) from error
    actual = list(require_type(actual, (list, tuple), "a list of numbers"))
    if actual != expected:
        broken = rule_broken(lines, actual)
        mistakes = [Mistake.DISCARDS_UNCHECKED] * bool(broken)
        raise NotYet("The list is not right.", str(expected), as_words(actual), mistakes, broken)
    if attempt.printed.count(console.PROMPT) > screen.count(console.PROMPT):
        cause = "It asks once more after the last discard, and ignores the answer."
        raise NotYet("The list is right, but the player is asked too often.", fallback=cause)
    require_screen(attempt, screen)


def rule_broken(lines: list[str], actual: list[Any]) -> str:
    if not all(type(each) is int and str(each) in lines for each in actual):
        return ""
    if sorted(actual) == sorted(cast(list[int], played(right_discards, lines)[0])):
        return "The positions are right, but they are not kept in the order typed."
    if len(actual) > 3:
        return "It goes on asking after the third discard."
    if len(set(actual)) < len(actual):
        return "A position that has been chosen already is accepted again."
    if 0 in actual:
        return "The 0 that means stop is put in the list as a position."
    if not all(1 <= each <= 5 for each in actual):
        return "A number that is not from 1 to 5 is accepted as a position."
    if actual == played(right_discards, [*lines[:3], "0"])[0]:
        return "Bad typing uses up one of the three discards."
    return ""


@prompt_exercise(
    "ask_discards",
    "Keep a list of positions, and loop `while` it has fewer than three.",
    "`ask(PROMPT)` returns text. Turn it into a number, and `break` if that is 0.",
)
def ask_discards(attempt: Attempt) -> str:
    for lines in attempt.each(["0", "2 0", "4 1 0", "5 3 0", "1 2 3 4 0", "1 4 5"]):
        try_typing(attempt, lines.split())
    return "It collects up to three positions, and stops at 0."


@prompt_exercise(
    "ask_again",
    "There are three ways to be wrong: not a number, out of range, and already chosen.",
    "Put only `int(...)` inside `try`, and catch `ValueError`, as `ask_for_bet` does.",
    "After printing a message, go round the loop again without adding to the list.",
)
def ask_again(attempt: Attempt) -> str:
    scripts = ["2 2 0", "9 0", "6 1 0", "-1 1 0", "8D 1 0", "2.5 0", "12 0", "9 1 2 3", "4 x 0"]
    scripts += [
        "2 2 1 3",
        "x 1 2 3",
        "1 2 1 0",
        "8D 2 2 1 9 3 0",
        "7 7 7 7 5 4 0",
        "3 3 3 3 1 0",
        "x x x x 2 0",
    ]
    for lines in attempt.each([*map(str.split, scripts), ["", "3", "0"]]):
        try_typing(attempt, lines)
    return "Bad typing gets the right message, and never uses up a turn."


@exercise(
    "play",
    "Follow the sample game from the top, with one `print` for each line.",
    "Note which cards are being discarded before you draw, since the draw replaces them.",
    'There are three endings: "You lose.", "You win 1 token." and "You win 6 tokens."',
    off_limits=[console.play],
    step_cost=15,
)
def play(attempt: Attempt) -> str:
    games = [
        ("5S 6D 9C JC QD", "0"),
        ("2D 3D 7D 8D AD", "0"),
        ("7D JD JC KH AD 2D 3C JH", "1 4 5"),
        ("4S 8D 9H JC AD 4D QH AH", "2 1 3"),
        ("2H 6D 9D 9S AD 2D 3D", "1 4 0"),
    ]
    games += [(text, "0") for text in cases.TEXTBOOK.split(",")]
    for top, typed in attempt.each(games):
        attempt.trying(f"The player types {typed.split()}.", deck=parse_cards(top))
        right = partial(console.play, VideoPoker(deck=Deck.stacked(top, seed=0)))
        attempt.call(attempt.answer, Deck.stacked(top, seed=0), typist(attempt, typed.split()))
        require_screen(attempt, played(right, typed.split())[1])
    return f"{len(games)} whole games come out line for line."


@exercise(
    "keep_button",
    "Make the button, define the callback inside `keep_button`, connect them, return the button.",
    "The callback can read `button.description` to see which way to switch.",
    "Write `button.on_click(switch)`, not `button.on_click(switch())`.",
)
def keep_button(attempt: Attempt) -> str:
    buttons: dict[Card, Any] = {}
    for card in parse_cards("AS 10H"):
        attempt.trying("A new `keep_button(card)`", card=[card])
        buttons[card] = require_type(
            attempt.value(attempt.answer, card), widgets.Button, "a Button"
        )
    for clicks, state in enumerate(["keep", "discard", "keep", "discard"]):
        for card, button in buttons.items():
            story = f"After {clicks} click(s). Each click passes the button to its callback."
            attempt.trying(story, card=[card])
            # Button.click() would swallow an error in the callback.
            callbacks = button._click_handlers.callbacks
            for callback in callbacks if clicks else []:
                attempt.call(callback, button)
            cause = "The button has no callback." if clicks and not callbacks else ""
            label = button.description
            attempt.expect(f"{card} {state}", label, "The label is not right.", cause=cause)
    return "Each button switches on every click, and minds its own card."
