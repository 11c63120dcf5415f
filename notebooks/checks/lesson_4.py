"""Lesson 4: the payout, a round, the text game and a button."""

import copy
import operator
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random
from typing import Any, cast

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
from classroom.reading.printed import Typist, how_they_differ, played, require_screen, tokens
from classroom.reading.returned import as_int, attribute, method, require_type
from pokerlib import console
from pokerlib.cards import PACK, Card, as_text, parse_cards
from pokerlib.deck import Deck
from pokerlib.hand import PokerHand
from pokerlib.rules import ANY_PAIR, Rules
from pokerlib.video_poker import VideoPoker

from .lesson_2b import EVALUATORS, EVERY_STRENGTH, LOOSE_ROYAL, Evaluator, on_every_strength
from .shared import hands
from .shared.cards import cards_of
from .shared.examples import ACE_IS_14, of_a_hand
from .shared.hands import Five, as_hand, category_of

# payout

STAKE_TAKEN_OFF = Mistake(
    37, "The stake is taken off. The payout is everything that the machine hands back."
)


def paid_by(evaluate: Evaluator, cards: Five) -> int:
    return ANY_PAIR.pays[evaluate(cards)]


right_payout = partial(paid_by, category_of)
pays_every_hand = on_every_strength(
    right_payout,
    lambda attempt, cards: as_int(attempt.value(attempt.answer, cards)),
    [
        # Only a royal is mistaken in a way that a slip in the pay table could not imitate.
        *[(it, partial(paid_by, wrong)) for it, wrong in EVALUATORS if it == LOOSE_ROYAL],
        (STAKE_TAKEN_OFF, lambda cards: right_payout(cards) - 1),
        (STAKE_TAKEN_OFF, lambda cards: max(right_payout(cards) - 1, 0)),
    ],
)
payout = Exercise(
    "payout",
    [pays_every_hand],
    points=0.4,
    success=EVERY_STRENGTH,
    hints=[
        'Put the pay table in a dict. Its keys are categories: `Category.PAIR`, and not `"Pair"`.',
        "`PokerHand(cards).evaluate()` gives the key. A high card has to give 0.",
    ],
    right=right_payout,
    off_limits=[Rules.payout],
    quiz=Quiz(
        of_a_hand("payout({})"),
        [
            (
                "A hand with an ace in it pays double.",
                "It looks for rank 14, and doubles what the table gives.",
            ),
            ("A high card hand pays 1 if it has an ace.", "Only the high card case changes."),
        ],
        ACE_IS_14,
    ),
    step_cost=20,
)

# round_deal

round_exercise = partial(
    Exercise, name="Round", points=0.5, off_limits=[VideoPoker.__init__], step_cost=10
)


@cases(range(20))
def deals_five_sorted(attempt: Attempt, seed: int) -> None:
    deck = Deck(seed)
    top = list(deck)[:5]
    attempt.trying("`Round(deck).cards`, with these cards on top of the deck", top=top)
    game = attempt.call(attempt.answer, deck)
    message = "The hand should be `sorted(...)` of these."
    attempt.expect(as_text(sorted(top)), as_text(cards_of(game)), message)
    attempt.expect(47, len(deck), "The wrong number of cards is left in the deck.")
    attempt.expect(False, attribute(game, "finished"), "`finished` is not right.")


def right_deal(stand_in: StandIn, self: Any, deck: Deck) -> None:
    untouched = copy.deepcopy(vars(deck))
    self.deck = deck
    stand_in.try_theirs(self, deck)
    vars(deck).update(untouched)
    self.cards, self.finished = sorted(deck.deal(5)), False


round_deal = round_exercise(
    "round_deal",
    [deals_five_sorted],
    success="A round starts with the deck's top five cards, sorted.",
    hints=[
        "Keep the deck in `self.deck`, because `draw` will need it.",
        "`deck.deal(5)` returns a list of five cards. Sort it.",
    ],
    methods={"__init__": right_deal},
)

# round_draw

POSITIONS_SHIFT = Mistake(
    25,
    "The cards move part-way through the draw. Once one has gone, the next position means a "
    "different card.",
)
DISCARD_RETURNS = Mistake(
    27, "A discard can be drawn again. New cards come only from the 47 that were not dealt."
)
DRAWS = [list(chosen) for size in range(4) for chosen in combinations(range(1, 6), size)]
DRAWS += [[3, 1], [5, 2, 4]] + [[1, 2, 3]] * 40


def drawing(
    attempt: Attempt, seed: int, positions: list[int]
) -> tuple[Any, list[Card], list[Card]]:
    """A round after its draw, the cards that it dealt, and the hand that it should now hold."""
    order = list(Deck(seed))
    dealt = sorted(order[:5])
    kept = [card for position, card in enumerate(dealt, 1) if position not in positions]
    attempt.trying(f"`draw({positions})`", dealt=dealt)
    deck = attempt.kept["deck"] = Deck(seed)
    game = attempt.call(attempt.answer, deck)
    attempt.call(method(game, "draw"), positions)
    return game, dealt, sorted(kept + order[5 : 5 + len(positions)])


class WrongHand(NotYet):
    """A draw has worked, but left the wrong cards."""


def explain_the_draw(attempt: Attempt, failure: NotYet, seed: int, positions: list[int]) -> None:
    """A reason for a wrong final hand, from more draws like it."""

    def wrong_cards_go(seed: int, positions: list[int]) -> bool:
        game, dealt, right = drawing(attempt, seed, positions)
        return set(cards_of(game)) & set(dealt) != set(right) & set(dealt)

    if not isinstance(failure, WrongHand):
        return
    case = attempt.case
    with suppress(Exception):
        game, dealt, right = drawing(attempt, seed, positions)
        if sorted(final := cards_of(game)) == right:
            failure.fallback = "The cards are right, but they are not sorted again after the draw."
        elif len(final) != 5:
            failure.fallback = f"The hand ends with {len(final)} cards."
        elif positions and list(attempt.kept["deck"]) == list(Deck(seed))[5:]:
            failure.cause = "The draw takes no card from this round's deck, which still has all 47."
        elif not set(right) & set(dealt) <= set(final):
            alone = any(wrong_cards_go(seed, [each]) for seed in range(5) for each in range(1, 6))
            failure.blame(POSITIONS_SHIFT if positions[1:] and not alone else "")
        elif 0 < sum(wrong_cards_go(seed, [1, 2, 3]) for seed in range(150)) < 75:
            failure.blame(DISCARD_RETURNS)
    attempt.trying(case.text, **case.cards)


@cases(enumerate(DRAWS), explain=explain_the_draw)
def replaces_those_cards(attempt: Attempt, seed: int, positions: list[int]) -> None:
    game, _, right = drawing(attempt, seed, positions)
    if (final := cards_of(game)) != right:
        raise WrongHand("The final hand is not right.", as_text(right), as_text(final))
    attempt.expect(True, attribute(game, "finished"), "`finished` is not right after a draw.")


@cases([[1, 2], []])
def draws_only_once(attempt: Attempt, positions: list[int]) -> None:
    game, _, right = drawing(attempt, 0, positions)
    attempt.trying(f"`draw([1])`, after `draw({positions})` in the same round")
    attempt.refuses(game.draw, [1], fallback="Nothing stops a round that has finished.")
    attempt.expect(right, cards_of(game), "A refused draw changed the hand.")


def right_draw(_: StandIn, self: Any, positions: list[int]) -> None:
    deck = next(each for each in vars(self).values() if isinstance(each, Deck))
    kept = [card for position, card in enumerate(self.cards, 1) if position not in positions]
    self.cards, self.finished = sorted(kept + deck.deal(len(positions))), True


def a_draw(chance: Random) -> Example:
    cards = [chance.choice(PACK[4 * rank :][:4]) for rank in chance.sample(range(13), 8)]
    positions = chance.sample(range(1, 6), chance.randint(2, 3))
    call = f'Round(Deck.stacked("{as_text(cards)}")).draw({positions})'
    start = chance.randrange(4)
    return Example(call, {"": cards}, [f"self.cards[{start}:{start + 2}]"])


round_draw = round_exercise(
    "round_draw",
    [replaces_those_cards, draws_only_once],
    success="The right cards go, they never come back, and a round has one draw.",
    hints=[
        "Build a new list of the cards to keep. `enumerate(self.cards, 1)` numbers them from 1.",
        "Add as many cards from `self.deck` as were discarded, and sort.",
        "Test `self.finished` before you change anything, and set it last.",
    ],
    methods={"draw": right_draw},
    quiz=Quiz(
        a_draw,
        [
            (
                "A round is now finished after two draws. You may change `__init__` too.",
                "It counts the draws, and `finished` is set only after the second.",
            ),
            (
                "More than three positions are refused with a ValueError.",
                "The length is tested before anything changes.",
            ),
        ],
        "The deck deals in the order of its text. Cards sort by rank, with aces high. Write a card "
        "as in 2H.",
    ),
)


# numbered


@cases(lambda: map(sorted, [parse_cards("4S 8D 9H JC AD"), *hands.every_strength()[::50]]))
def puts_numbers_under_cards(attempt: Attempt, cards: Five) -> None:
    attempt.trying(cards=cards)
    text = require_type(attempt.value(attempt.answer, cards), str, "a string")
    expected = console.current_hand_text(as_hand(cards))
    if re.sub(r" +$", "", text, flags=re.MULTILINE).rstrip() != expected:
        fallback = how_they_differ(expected, text)
        if "10" in expected and text.split() == expected.split():  # The first case has no ten.
            fallback = "The spacing goes wrong at a ten, which is wider than the other cards."
        raise NotYet("The two lines are not right.", expected, text, fallback=fallback)


numbered = Exercise(
    "numbered",
    [puts_numbers_under_cards],
    points=0.6,
    success="Every number sits under its card, tens included.",
    hints=[
        'Build the two lines apart, and join them with "\\n".',
        "Each number needs as much room as the card above it, and 10H is wider than 4S.",
        "`str(position).ljust(len(str(card)))` pads a number to the width of its card.",
    ],
    right=lambda cards: console.current_hand_text(PokerHand(cards)),
    off_limits=[console.current_hand_text],
)

# ask_discards and ask_again

DISCARDS_UNCHECKED = Mistake(
    26,
    "One of the rules for discards is not kept. Refuse a repeat, a number out of range, and "
    "anything that is not a number. A refusal uses no turn. Stop at the third good discard.",
)
# A line that starts like this is part of the game. Any other is taken for a debug print.
GAME_LINE = re.compile(
    r"--VIDEO|This game|Make the best|Enter the index|Please choose|Your (current|final) hand"
    r"|You (have|may|discard|must|already|win|lose)\b",
    re.IGNORECASE,
)


def right_discards(ask: console.Ask) -> list[int]:
    return console.ask_positions(ask, 3)


def typist(attempt: Attempt, lines: list[str]) -> console.Ask:
    def before(prompt: str) -> None:
        if player.asked == len(lines):
            attempt.limits.stop(NotYet("Your code asked again after the player had finished."))
        if not prompt and attempt.printed.endswith(f"{console.PROMPT}\n"):
            cause = "The prompt is printed. Pass it in, as `ask(PROMPT)`."
            attempt.limits.stop(
                NotYet("The typing should be on the prompt's own line.", cause=cause)
            )

    player = Typist(lines, before)
    return player.ask


def takes_the_typing(attempt: Attempt, lines: list[str]) -> None:
    attempt.trying(f"The player is ready to type these lines: {lines}")
    expected, screen = played(right_discards, lines)
    try:
        actual = attempt.call(attempt.answer, typist(attempt, lines))
    except ValueError as error:
        words = "`int` is given typing that is not a whole number, and nothing catches its error."
        cause = (
            Mistake(DISCARDS_UNCHECKED, words) if "invalid literal for int" in str(error) else ""
        )
        raise NotYet("The typing crashed your code.", cause=cause) from error
    actual = list(require_type(actual, (list, tuple), "a list of numbers"))
    if attempt.use(operator.ne, actual, expected):
        cause = (words := rule_broken(lines, actual)) and Mistake(DISCARDS_UNCHECKED, words)
        raise NotYet("The list is not right.", str(expected), as_words(actual), cause=cause)
    if attempt.printed.count(console.PROMPT) > screen.count(console.PROMPT):
        fallback = "It asks once more after the last discard, and ignores the answer."
        raise NotYet("The list is right, but the player is asked too often.", fallback=fallback)
    require_screen(attempt, screen, GAME_LINE.match)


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


GOOD_TYPING = ["0", "2 0", "4 1 0", "5 3 0", "1 2 3 4 0", "1 4 5"]
BAD_TYPING = ["2 2 0", "9 0", "6 1 0", "-1 1 0", "8D 1 0", "2.5 0", "12 0", "9 1 2 3", "4 x 0"]
BAD_TYPING += ["2 2 1 3", "x 1 2 3", "1 2 1 0", "8D 2 2 1 9 3 0", "7 7 7 7 5 4 0", "3 3 3 3 1 0"]
BAD_TYPING += ["x x x x 2 0", " 3 0"]  # The last starts with an empty line.


def some_typing(chance: Random) -> Example:
    lines = [*chance.choices([*"12345", *"2245", "6", "x"], k=chance.randint(3, 4)), "0"]
    in_words = f"`ask_discards(ask)` (the player types {', '.join(lines)})"
    return Example(f"ask_discards(lambda _, typed={lines}: typed.pop(0))", in_words=in_words)


ask_discards = Exercise(
    "ask_discards",
    [Check(takes_the_typing, [each.split(" ") for each in GOOD_TYPING])],
    points=0.6,
    success="It collects up to three positions, and stops at 0.",
    hints=[
        "Keep a list of positions, and loop `while` it has fewer than three.",
        "`ask(PROMPT)` returns text. Turn it into a number with `int`, and `break` if that is 0.",
    ],
    right=right_discards,
    off_limits=[console.ask_positions],
)
ask_again = replace(
    ask_discards,
    id="ask_again",
    quiz=Quiz(
        some_typing,
        [
            (
                "Typing a chosen position again takes it off the list.",
                "A repeat removes the position, and prints no complaint.",
            ),
            (
                "The player may also type 'all', which returns [1, 2, 3, 4, 5].",
                "The text is tested before `int` is tried.",
            ),
        ],
        "Each call of `ask` gives the next thing that the player types.",
    ),
    checks=[Check(takes_the_typing, [each.split(" ") for each in BAD_TYPING])],
    points=0.4,
    success="Bad typing gets the right message, and never uses up a turn.",
    hints=[
        "There are three ways to be wrong: not a number, out of range, and already chosen.",
        "Put only `int(...)` inside `try`, and catch `ValueError`, as `ask_for_bet` does.",
        "After printing a message, start the loop's next turn without adding to the list.",
    ],
)

# play

GAMES = [
    ("5S 6D 9C JC QD", "0"),
    ("2D 3D 7D 8D AD", "0"),
    ("7D JD JC KH AD 2D 3C JH", "1 4 5"),
    ("4S 8D 9H JC AD 4D QH AH", "2 1 3"),
    ("2H 6D 9D 9S AD 2D 3D", "1 4 0"),
    *[(text, "0") for text in hands.TEXTBOOK.split(",")],
]


def explain_the_game(attempt: Attempt, failure: NotYet, top: str, typed: str) -> None:
    """Which cards the line about discards names, if it is not the right ones in the right order."""
    game = VideoPoker(deck=Deck.stacked(top, seed=0))
    dealt, places = game.hand, [int(each) - 1 for each in typed.split() if each != "0"]
    final = game.draw([dealt[place] for place in places])
    for words, cards in [
        ("in the order of the hand, and not in the order typed", sorted(dealt[n] for n in places)),
        ("after the draw, when other cards are in those positions", [final[n] for n in places]),
        (
            "one position too far along. The player counts from 1",
            [dealt[(n + 1) % 5] for n in places],
        ),
    ]:
        if places and tokens(failure.actual) == tokens(console.discards_text(cards)):
            failure.cause, failure.is_exact = f"The discards are named {words}.", True


@cases(GAMES, explain=explain_the_game)
def plays_line_for_line(attempt: Attempt, top: str, typed: str) -> None:
    attempt.trying(f"The player types {typed.split()}.", deck=parse_cards(top))
    right = partial(console.play, VideoPoker(deck=Deck.stacked(top, seed=0)))
    attempt.call(attempt.answer, Deck.stacked(top, seed=0), typist(attempt, typed.split()))
    require_screen(attempt, played(right, typed.split())[1], GAME_LINE.match)


play = Exercise(
    "play",
    [plays_line_for_line],
    points=1,
    success="{cases} whole games come out line for line.",
    hints=[
        "Follow the sample game from the top, with one `print` for each line.",
        "Note which cards are being discarded before you draw, since the draw replaces them.",
        'There are three endings: "You lose.", "You win 1 token." and "You win 6 tokens."',
    ],
    off_limits=[console.play],
    step_cost=40,
)


# keep_button


@cases(["AS", "10H", "AS 10H"])
def switches_on_each_click(attempt: Attempt, text: str) -> None:
    import ipywidgets as widgets  # It is slow to load, and a project never needs it.

    cards, buttons, clicked = parse_cards(text), {}, list[Card]()
    for card in cards:
        attempt.trying("A new `keep_button(card)`", card=[card])
        buttons[card] = require_type(
            attempt.value(attempt.answer, card), widgets.Button, "a Button"
        )
    for latest in [None, *cards * 4]:
        clicked += [latest] if latest else []
        story = f"The buttons that were clicked, in order: {as_text(clicked) or 'none yet'}."
        attempt.trying(f"{story} Each click passes the button to its callback.", buttons=cards)
        # Button.click() would swallow an error in the callback.
        callbacks = buttons[latest]._click_handlers.callbacks if latest else []
        for callback in callbacks:
            attempt.call(callback, buttons[clicked[-1]])
        for card, button in buttons.items():
            attempt.expect(
                f"{card} {['keep', 'discard'][clicked.count(card) % 2]}",
                button.description,
                "The label is not right.",
                cause="The button has no callback." if latest and not callbacks else "",
                fallback=SHARED_BY_BUTTONS if cards[1:] else "",
            )


SHARED_BY_BUTTONS = (
    "One button works alone, but two do not. They share something that each needs for itself."
)
keep_button = Exercise(
    "keep_button",
    [switches_on_each_click],
    points=1,
    success="Each button switches on every click, and changes no other button.",
    hints=[
        "Make the button, define the callback inside `keep_button`, connect them, return the "
        "button.",
        "The callback can read `button.description` to see which way to switch.",
        "Write `button.on_click(switch)`, not `button.on_click(switch())`.",
    ],
)
