"""Lesson 4: the payout, a round, the text game and a button."""

import re
from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import ipywidgets as widgets

from pokerlib import console
from pokerlib.cards import Card, as_text, parse_cards
from pokerlib.deck import Deck
from pokerlib.exercises import cases
from pokerlib.exercises.attempt import Attempt
from pokerlib.exercises.checks.card_and_deck import attribute, cards_of, method
from pokerlib.exercises.checks.evaluating import try_on_every_strength
from pokerlib.exercises.checks.showdown import require_lines
from pokerlib.exercises.comparing import as_int, require_type
from pokerlib.exercises.exercise import exercise
from pokerlib.exercises.verdict import NotYet
from pokerlib.exercises.wrong_evaluators import EVALUATORS, Evaluator
from pokerlib.rules import ANY_PAIR, Rules
from pokerlib.video_poker import VideoPoker

round_exercise = partial(exercise, "4", name="Round", off_limits=[VideoPoker.__init__])
prompt_exercise = partial(exercise, "4", name="ask_discards", off_limits=[console.ask_positions])


@exercise(
    "4",
    "payout",
    'Put the pay table in a dict. Its keys are categories: `Category.PAIR`, and not `"Pair"`.',
    "`PokerHand(cards).evaluate()` gives the key. A high card has to give 0.",
    off_limits=[Rules.payout],
)
def payout(attempt: Attempt) -> str:
    def paid_by(evaluate: Evaluator) -> Callable[[cases.Five], int]:
        return lambda cards: ANY_PAIR.pays[evaluate(cards)]

    right = paid_by(cases.category_of)
    # Only a royal is mistaken in a way that a slip in the pay table could not imitate.
    suspects = [(mistake, paid_by(wrong)) for mistake, wrong in EVALUATORS if mistake == 18]
    return try_on_every_strength(attempt, as_int, right, suspects)


@round_exercise(
    "round_deal",
    "Keep the deck in `self.deck`, because `draw` will need it.",
    "`deck.deal(5)` returns a list of five cards. Sort it.",
)
def round_deal(attempt: Attempt) -> str:
    for seed in range(20):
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


def after_shifting(cards: list[Card], positions: list[int]) -> set[Card]:
    left = list(cards)
    for position in positions:
        del left[position - 1 : position]
    return set(left)


@round_exercise(
    "round_draw",
    "Build a new list of the cards to keep. `enumerate(self.cards, 1)` numbers them from 1.",
    "Add as many cards from `self.deck` as were discarded, and sort.",
    "Test `self.finished` before you change anything, and set it last.",
)
def round_draw(attempt: Attempt) -> str:
    choices = [list(chosen) for size in range(4) for chosen in combinations(range(1, 6), size)]
    choices += [[3, 1], [5, 2, 4]] + [[1, 2, 3]] * 150
    wrong_cards = None
    for seed, positions in enumerate(choices):
        order = list(Deck(seed))
        dealt = sorted(order[:5])
        kept = [card for position, card in enumerate(dealt, 1) if position not in positions]
        attempt.trying(f"`draw({positions})`", dealt=dealt)
        game = attempt.call(attempt.answer, Deck(seed))
        attempt.call(method(game, "draw"), positions)
        final = cards_of(game)
        attempt.expect(True, attribute(game, "finished"), "`finished` is not right after a draw.")
        expected = as_text(sorted(kept + order[5 : 5 + len(positions)]))
        if not set(kept) <= set(final):
            shifted = set(final) & set(dealt) == after_shifting(dealt, positions)
            raise NotYet("The wrong cards went.", expected, as_text(final), [25] * shifted)
        if set(final) & set(dealt) != set(kept):
            redrawn = wrong_cards is not None and len(set(final) - set(dealt)) > 0
            raise NotYet(
                "A discard is in the final hand.", expected, as_text(final), [27] * redrawn
            )
        if as_text(final) != expected and not wrong_cards:
            # Play on, since a discard that comes back would say more about the cause.
            wrong_cards = attempt.case, expected, as_text(final)
    if wrong_cards:
        attempt.case, expected, actual = wrong_cards
        raise NotYet(
            "The final hand should be sorted, with new cards from the top of the round's deck.",
            expected,
            actual,
        )
    attempt.trying("A second `draw([1])` in the same round")
    attempt.refuses(game.draw, [1])
    attempt.expect(as_text(final), as_text(cards_of(game)), "A refused draw changed the hand.")
    return "The right cards go, they never come back, and a round has one draw."


@exercise(
    "4",
    "numbered",
    'Build the two lines apart, and join them with "\\n".',
    "Each number needs as much room as the card above it, and 10H is wider than 4S.",
    "`str(position).ljust(len(str(card)))` pads a number to the width of its card.",
    off_limits=[console.current_hand_text],
)
def numbered(attempt: Attempt) -> str:
    for cards in [parse_cards("4S 8D 9H JC AD"), *map(sorted, cases.hands()[::50])]:
        attempt.trying(cards=cards)
        text = require_type(attempt.value(attempt.answer, cards), str, "a string")
        expected = console.current_hand_text(cases.as_hand(cards))
        if re.sub(r" +$", "", text, flags=re.MULTILINE).rstrip() != expected:
            raise NotYet("The two lines are not right.", expected, text)
    return "Every number sits under its card, tens included."


def typist(attempt: Attempt, lines: list[str]) -> Callable[..., str]:
    """A stand-in for input() that types these lines."""
    waiting = list(lines)

    def ask(prompt: str = "") -> str:
        if not waiting:
            attempt.stop(NotYet("Your code asked again after the player had finished."))
        if not prompt and attempt.printed.endswith(f"{console.PROMPT}\n"):
            attempt.stop(NotYet("Do not print the prompt. Pass it in, as `ask(PROMPT)`."))
        attempt.write(f"{prompt}{waiting[0]}\n")
        return waiting.pop(0)

    return ask


def try_typing(attempt: Attempt, lines: list[str]) -> None:
    attempt.trying(f"The player is ready to type these lines: {lines}")
    attempt.printed = ""
    expected = console.ask_positions(typist(attempt, lines), 3)
    screen = attempt.printed
    try:
        actual = attempt.call(attempt.answer, typist(attempt, lines))
    except ValueError as error:
        unchecked = "invalid literal for int" in str(error)
        raise NotYet("The typing crashed your code.", mistakes=[26] * unchecked) from error
    actual = list(require_type(actual, (list, tuple), "a list of numbers"))
    if actual != expected:
        numbers = [int(line) for line in lines if re.fullmatch(r"-?\d+", line) and line != "0"]
        used_turns = console.ask_positions(typist(attempt, [*lines[:3], "0"]), 3)
        unchecked = actual in (numbers, numbers[:3], used_turns)
        raise NotYet("The list is not right.", str(expected), repr(actual), [26] * unchecked)
    require_lines(screen, attempt.printed)


@prompt_exercise(
    "ask_discards",
    "Keep a list of positions, and loop `while` it has fewer than three.",
    "`ask(PROMPT)` returns text. Turn it into a number, and `break` if that is 0.",
)
def ask_discards(attempt: Attempt) -> str:
    for lines in ["0", "2 0", "4 1 0", "5 3 0", "1 2 3 4 0", "1 4 5"]:
        try_typing(attempt, lines.split())
    return "It collects up to three positions, and stops at 0."


@prompt_exercise(
    "ask_again",
    "There are three ways to be wrong: not a number, out of range, and already chosen.",
    "Put only `int(...)` inside `try`, and catch `ValueError`, as `ask_for_bet` does.",
    "After printing a message, go round the loop again without adding to the list.",
)
def ask_again(attempt: Attempt) -> str:
    scripts = [
        "2 2 0",
        "9 0",
        "6 1 0",
        "-1 1 0",
        "8D 1 0",
        "2.5 0",
        "8D 2 2 1 9 3 0",
        "7 7 7 7 5 4 0",
    ]
    for lines in [*map(str.split, scripts), ["", "3", "0"]]:
        try_typing(attempt, lines)
    return "Bad typing gets the right message, and never uses up a turn."


@exercise(
    "4",
    "play",
    "Follow the sample game from the top, with one `print` for each line.",
    "Note which cards are being discarded before you draw, since the draw replaces them.",
    'There are three endings: "You lose.", "You win 1 token." and "You win 6 tokens."',
    off_limits=[console.play],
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
    for top, typed in games:
        attempt.trying(f"The player types {typed.split()}.", deck=parse_cards(top))
        attempt.printed = ""
        console.play(VideoPoker(deck=Deck.stacked(top)), typist(attempt, typed.split()))
        screen = attempt.printed
        attempt.call(attempt.answer, Deck.stacked(top), typist(attempt, typed.split()))
        require_lines(screen, attempt.printed)
    return f"{len(games)} whole games come out line for line."


@exercise(
    "4",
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
            for callback in button._click_handlers.callbacks if clicks else []:
                attempt.call(callback, button)
            attempt.expect(f"{card} {state}", button.description, "The label is not right.")
    return "Each button switches on every click, and minds its own card."
