"""Small pieces of text and HTML. Styles are inline, since Jupyter may strip any others."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from html import escape

LONGEST = 400  # characters of a student's value to show

AMBER, BLUE = "#e69f00", "#0072b2"  # for what warns, and for what only informs


def counted(number: int, thing: str) -> str:
    """Such as "1 row" or "6 rows"."""
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def shortened(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else text[:longest] + "..."


def short_name(name: str) -> str:
    """A project's item or a method, without its owner: "play" for "showdown.play"."""
    return name.rpartition(".")[2]


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to add to a refusal, or nothing if no known name is close."""
    close = get_close_matches(name, known, 1)
    return f" Did you mean {close[0]!r}?" if close else ""


def prose(text: str) -> str:
    """Text made safe for HTML, with `backticks` set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def paragraph(text: str) -> str:
    return f'<div style="margin-top:6px">{prose(text)}</div>'


def boxed(html: str, colour: str, padding: int = 6) -> str:
    """The class stops Jupyter from setting a student's text as mathematics, if it has a $."""
    style = f"border-left:5px solid {colour};padding:{padding}px 12px"
    return f'<div class="mathjax_ignore" style="{style}">{html}</div>'
