"""Scripted typing, and comparing printed text with what it should be."""

import io
import re
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from difflib import get_close_matches
from itertools import starmap, zip_longest

from classroom.checking.attempt import Attempt
from classroom.checking.failures import NotYet
from classroom.text import counted

NOTHING = "(nothing)"


class OutOfTyping(BaseException):
    """Ends a program that asks for more than there was to say."""


class Typist:
    """Its `ask` stands in for input(). It types these lines as a console would show them.

    `before` is given each prompt first, and may stop the program.
    """

    def __init__(
        self, lines: Iterable[str], before: Callable[[str], None] = lambda _: None
    ) -> None:
        self.lines, self.before, self.asked = list(lines), before, 0

    def ask(self, prompt: str = "") -> str:
        self.before(prompt)
        self.asked += 1
        if self.asked > len(self.lines):
            raise OutOfTyping
        print(f"{prompt}{self.lines[self.asked - 1]}")
        return self.lines[self.asked - 1]


def played(
    program: Callable[[Callable[[str], str]], object], lines: Iterable[str]
) -> tuple[object, str]:
    """What one of the course's own functions returns and prints, given this typing."""
    with redirect_stdout(io.StringIO()) as screen:
        return program(Typist(lines).ask), screen.getvalue()


def lines_of(text: str) -> list[str]:
    """Blank lines do not count."""
    return [line for line in text.splitlines() if line.strip()]


def tokens(line: str) -> list[str]:
    """What has to match. The width of a gap does not, and nor do the gaps round punctuation."""
    return re.findall(r"\w+|\S", line)


def about_spaces(want: str, have: str) -> str:
    """A remark on two lines that have the same tokens."""
    is_alike = want.split() == have.split()
    return "" if is_alike else f"The spaces differ a little. The task has `{want.strip()}`"


def require_lines(expected: str, actual: str) -> str:
    """Compare two texts line by line, and give any remark."""
    pairs = list(zip_longest(lines_of(expected), lines_of(actual), fillvalue=NOTHING))
    for number, (want, have) in enumerate(pairs):
        if tokens(want) != tokens(have):
            fallback = how_they_differ(want, have)
            if have == NOTHING and number:
                more = counted(len(pairs) - number, "more line")
                fallback = f"Your text is right as far as that, and then it stops. It needs {more}."
            which = f"line after `{pairs[number - 1][1].strip()}`" if number else "first line"
            raise NotYet(f"The {which} is not right.", want, have, fallback=fallback)
    return next(filter(None, starmap(about_spaces, pairs)), "")


def require_screen(attempt: Attempt, expected: str, is_meant: Callable[[str], object]) -> None:
    """As require_lines, on what the last call printed. Other lines are taken for debug prints."""
    wanted = [*map(tokens, lines_of(expected))]
    kept: list[str] = []
    extra: dict[str, int] = {}  # each with the number of kept lines before it
    for line in lines_of(attempt.printed):
        is_next = wanted[len(kept) : len(kept) + 1] == [tokens(line)]
        if is_next or is_meant(line.strip()):
            kept.append(line)
        else:
            extra.setdefault(line, len(kept))
    try:
        attempt.remark = require_lines(expected, "\n".join(kept)) or attempt.remark
    except NotYet as failure:
        if tokens(failure.expected) in map(tokens, kept):
            raise
        # One of the other lines may have been meant as this one: one like it, or in its place.
        place = next(n for n, it in enumerate([*map(tokens, kept), 0]) if [it] != wanted[n : n + 1])
        there = [line for line in extra if extra[line] == place]
        for line in get_close_matches(failure.expected, extra, 1) or there[-1:]:
            fallback = how_they_differ(failure.expected, line)
            raise NotYet(str(failure), failure.expected, line, fallback=fallback) from None
        raise
    if extra:
        first, *_ = extra
        attempt.remark = (
            f"It also prints lines that are no part of the game, such as `{first[:60]}`."
        )


def how_they_differ(want: str, have: str) -> str:
    """If that can be said in a few words."""
    if "".join(want.split()) == "".join(have.split()):
        return "The words are right, but the spaces are not."
    if re.search(r"[\[(]['\"].*['\"][\])]", have) and not re.search(r"[\[(]", want):
        return "A whole list or tuple is turned into text, with its brackets and quotes."
    if want.lower() == have.lower():
        return "The words are right, but the capitals are not."
    if re.findall(r"\w+", want) == re.findall(r"\w+", have):
        return "The words are right, but the punctuation is not."
    if sorted(re.findall(r"\w+", want)) == sorted(re.findall(r"\w+", have)):
        return "The right things are there, but in the wrong order."
    odd = [pair for pair in zip_longest(tokens(have), tokens(want)) if pair[0] != pair[1]]
    if len(odd) == 1 and all(odd[0]):
        return "Your line has `{}` in the place of `{}`, and the rest of it is right.".format(
            *odd[0]
        )
    return ""
