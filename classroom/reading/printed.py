"""Playing the text game with scripted typing, and comparing text with what it should be."""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout
from difflib import get_close_matches
from itertools import zip_longest

from classroom.checking.attempt import Attempt, NotYet
from pokerlib import console

# A line that starts like this is part of the game. Any other is taken for a debug print.
GAME_LINE = re.compile(
    r"--VIDEO|This game|Make the best|Enter the index|Please choose|Your (current|final) hand"
    r"|You (have|may|discard|must|already|win|lose)\b",
    re.IGNORECASE,
)
NOTHING = "(nothing)"


def lines_of(text: str) -> list[str]:
    """Blank lines do not count."""
    return [line for line in text.splitlines() if line.strip()]


def require_lines(expected: str, actual: str) -> None:
    """Compare two texts line by line. The width of gaps does not count."""
    pairs = zip_longest(lines_of(expected), lines_of(actual), fillvalue=NOTHING)
    for number, (want, have) in enumerate(pairs, 1):
        if want.split() != have.split():
            raise NotYet(
                f"Line {number} of the text is not right.",
                want,
                have,
                fallback=how_they_differ(want, have),
            )


def require_screen(attempt: Attempt, expected: str) -> None:
    """As require_lines, on what the last call printed. Debug prints are let through."""
    wanted = [line.split() for line in lines_of(expected)]
    kept: list[str] = []
    extra: list[str] = []
    for line in lines_of(attempt.printed):
        is_next = wanted[len(kept) : len(kept) + 1] == [line.split()]
        (kept if is_next or GAME_LINE.match(line.strip()) else extra).append(line)
    try:
        require_lines(expected, "\n".join(kept))
    except NotYet as failure:
        if failure.expected.split() in [line.split() for line in kept] or not extra:
            raise
        # One of the other lines may have been meant as this one.
        for line in get_close_matches(failure.expected, extra, 1):
            raise NotYet(
                str(failure),
                failure.expected,
                line,
                fallback=how_they_differ(failure.expected, line),
            ) from None
        raise
    if extra:
        attempt.remark = (
            f"It also prints lines that are no part of the game, such as `{extra[0][:60]}`."
        )


def how_they_differ(want: str, have: str) -> str:
    """If that can be said in a few words."""
    if "".join(want.split()) == "".join(have.split()):
        return "The words are right, but the spaces are not."
    if want.lower() == have.lower():
        return "The words are right, but the capitals are not."
    if re.findall(r"\w+", want) == re.findall(r"\w+", have):
        return "The words are right, but the punctuation is not."
    if sorted(re.findall(r"\w+", want)) == sorted(re.findall(r"\w+", have)):
        return "The right things are there, but in the wrong order."
    return ""


def typist(attempt: Attempt, lines: list[str]) -> Callable[..., str]:
    """A stand-in for input() that types these lines."""
    waiting = list(lines)

    def ask(prompt: str = "") -> str:
        if not waiting:
            attempt.stop(NotYet("Your code asked again after the player had finished."))
        if not prompt and attempt.printed.endswith(f"{console.PROMPT}\n"):
            cause = "The prompt is printed. Pass it in, as `ask(PROMPT)`."
            attempt.stop(NotYet("The typing should be on the prompt's own line.", cause=cause))
        attempt.write(f"{prompt}{waiting[0]}\n")
        return waiting.pop(0)

    return ask


def played(game: Callable[[console.Ask], object], lines: list[str]) -> tuple[object, str]:
    """What one of the library's functions returns and prints, given this typing."""
    waiting = iter(lines)

    def ask(prompt: str) -> str:
        print(prompt + (line := next(waiting)))
        return line

    with redirect_stdout(io.StringIO()) as screen:
        return game(ask), screen.getvalue()
