"""Playing a student's whole video poker game, and judging four parts of it, each by itself.

Each part reads only its own lines of the screen, so that a slip in one costs nothing in another.
"""

import builtins
import re
from dataclasses import dataclass
from typing import NoReturn

from classroom.checking.attempt import Attempt, NotYet
from classroom.reading.printed import how_they_differ, lines_of
from pokerlib import console
from pokerlib.cards import PACK, Card, as_text, parse_cards
from pokerlib.deck import Deck
from pokerlib.video_poker import VideoPoker

from . import hands as cases
from . import programs
from .programs import TheirCards, cards_in, is_low_to_high

OFFER = "You may discard up to 3 cards to draw the same number of new cards."
CURRENT, FINAL = "Your current hand:", "Your final hand:"
RESULT = r"You have (?!bet)|You win|You lose"
# No two of a hand's ranks are equal, so each position means the same card in any right program.
DEALS = ["9H 4S JC 8D KD 4D QH AH", "QD 2H 10S 6D 7C 3D 2D 10H", "AD 7D JH KH 3C 2S JS 9C"]


class OutOfTyping(BaseException):
    """Ends a game that asks for more than the player had to say."""


@dataclass
class Game:
    lines: list[str]  # with single spaces
    asked: int
    error: BaseException | None

    def starting(self, pattern: str) -> list[str]:
        return [line for line in self.lines if re.match(pattern, line, re.IGNORECASE)]

    def line(self, pattern: str, wanted: str) -> str:
        return next(reversed(self.starting(pattern)), "") or self.lacks(wanted)

    def lacks(self, wanted: str) -> NoReturn:
        if isinstance(self.error, OutOfTyping):
            raise NotYet("The game asked again after the player had finished.")
        raise self.error or NotYet("The game never prints this line.", wanted, "(nothing)")

    def require(self, wanted: str) -> None:
        wanted = " ".join(wanted.split())
        if wanted not in self.lines:
            start = re.escape(" ".join(wanted.split()[:2]).rstrip(":"))
            differs(wanted, self.line(start, wanted))

    def hand(self, heading: str, like: list[Card]) -> list[Card]:
        return cards_in(self.line(heading, f"{heading}  {as_text(like)}"))


def differs(wanted: str, found: str) -> NoReturn:
    raise NotYet("This line is not right.", wanted, found, fallback=how_they_differ(wanted, found))


def play(attempt: Attempt, top: str, typing: str | list[str]) -> Game:
    cards, asked = parse_cards(top), 0
    lines = typing.split() if isinstance(typing, str) else typing
    attempt.trying(f"The player types {lines}.", deck=cards)
    lines = [*lines, "0"]  # A game that asks once too often can then still finish.

    def ask(prompt: str = "") -> str:
        nonlocal asked
        is_over = re.search(f"^(You discard|{FINAL})", attempt.printed, re.MULTILINE)
        asked += not is_over  # "Play again?" is no question about discards.
        if is_over or asked > len(lines):
            raise OutOfTyping
        attempt.write(f"{prompt}{lines[asked - 1]}\n")
        return lines[asked - 1]

    pack = TheirCards(attempt).of(dict.fromkeys([*cards, *PACK]))
    deck, error = programs.stacked(attempt, pack), None
    vars(builtins)["input"] = ask  # A person at the keyboard could not tell the two apart.
    try:
        attempt.call(attempt.answer, deck, ask)
    except (Exception, SystemExit, OutOfTyping) as ended:
        error = ended
    return Game([" ".join(line.split()) for line in lines_of(attempt.printed)], asked, error)


def _require_hand(heading: str, right: list[Card], found: list[Card]) -> None:
    if sorted(found) != sorted(right) or not is_low_to_high(found):
        unsorted = "The cards are right, but they are not from low to high, with aces high."
        raise NotYet(
            "The hand that is printed is not right.",
            f"{heading}  {as_text(sorted(right))}",
            f"{heading}  {as_text(found)}",
            fallback=unsorted * (sorted(found) == sorted(right)),
        )


def prints_hands(attempt: Attempt) -> str:
    for top in attempt.each([*DEALS, "KS 2C KH 10H 2D"]):
        game, dealt = play(attempt, top, "0"), parse_cards(top)[:5]
        for line in console.WELCOME.splitlines():
            game.require(line)
        _require_hand(CURRENT, dealt, game.hand(CURRENT, sorted(dealt)))
        if "1 2 3 4 5" not in game.lines:
            differs("1 2 3 4 5", game.line(r"\d \d \d \d", "1   2   3   4   5"))
        if not isinstance(game.error, OutOfTyping) or game.starting(FINAL):
            _require_hand(FINAL, dealt, game.hand(FINAL, sorted(dealt)))
    for top in attempt.each(DEALS):
        for line in play(attempt, top, "1 4 0").starting(FINAL):
            _require_hand(FINAL, cards_in(line), cards_in(line))
    return "The first hand and the final hand are printed from low to high."


def discards(attempt: Attempt) -> str:
    scripts = ["0", "2 0", "5 0", "1 2 0", "4 1 0", "1 2 3", "5 2 4", "3 5 1"]
    for top, typing in attempt.each([(top, typing) for typing in scripts for top in DEALS]):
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
                fallback=too_often * (game.asked > len(typing.split())),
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
    return "Up to three cards are discarded, and replaced from the deck."


def bad_input(attempt: Attempt) -> str:
    bad, again = [console.BAD_NUMBER], console.REPEATED.splitlines()
    scripts = [
        *(([typed, "2", "0"], bad) for typed in ["9", "6", "-1", "8D", "2.5", "12", ""]),
        (["2", "2", "0"], again),
        (["2", "x", "0"], bad),
        (["1", "2", "1", "0"], again),
        (["7", "7", "7", "7", "4", "0"], bad * 4),
        (["3", "3", "3", "3", "1", "0"], again * 3),
    ]
    for typing, complaints in attempt.each(scripts):
        good = [each for each in dict.fromkeys(typing) if each in list("012345")]
        # It is compared with the same program's game on good typing, whatever that does.
        clean = play(attempt, DEALS[0], good)
        game = play(attempt, DEALS[0], typing)
        if not game.asked:
            game.lacks(console.PROMPT)
        if game.error and type(game.error) is not type(clean.error):
            game.lacks(complaints[0])
        found = game.starting("You must|You already|Please choose")
        for line in complaints if game.asked >= len(typing) - 1 else ():
            game.require(line)
        if clean.asked == len(good):
            attempt.expect(
                len(typing),
                game.asked,
                "The number of questions is not right.",
                fallback="Bad typing uses up one of the three discards."
                * (game.asked < len(typing)),
            )
            extra = len(clean.starting("You must|You already|Please choose"))
            attempt.expect(
                len(complaints),
                len(found) - extra,
                "The number of lines of complaint is not right.",
            )
        for wanted, line in zip(clean.starting("You discard"), game.starting("You discard")):
            if line != wanted:
                raise NotYet("Bad typing has changed what is discarded.", wanted, line)
    return "Bad typing gets the right message, and never uses up a turn."


def payout(attempt: Attempt) -> str:
    games = [(as_text(cards), "0") for cards in cases.textbook()]
    for top, typing in attempt.each(
        [*games, ("2H 6D 9S 10D AD 2D 3D", "1 3 0"), (DEALS[0], "1 2 3")]
    ):
        game = play(attempt, top, typing)
        final = parse_cards(top)[:5]
        if typing != "0":  # Whatever the draw gave, that is the hand to pay.
            final = cards_in(" ".join(game.starting(FINAL)[-1:]))
            if len(set(final)) != 5 or len(final) != 5:
                continue
        wanted = console.result_text(VideoPoker(deck=Deck.stacked(final, seed=0)))
        found = " ".join(game.starting(RESULT)) or game.lacks(wanted)
        if " ".join(wanted.split()) not in found or found.count("You have") > 1:
            differs(" ".join(wanted.split()), found)
    return "Every kind of hand is named and paid rightly."
