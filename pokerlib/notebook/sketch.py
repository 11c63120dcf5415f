"""Drawing boxes, arrows and words, with no plotting library.

A sketch is shown as an SVG file inside an <img>. Jupyter strips an inline <svg> from a notebook
that it does not trust, and keeps this. It has its own white paper, so it suits any theme.
"""

import textwrap
from base64 import b64encode
from html import escape
from unicodedata import east_asian_width

from IPython.display import display

INK, GREY, BLUE, RED = "#16181d", "#555555", "#005f96", "#b3141f"
WHITE, PALE_BLUE, PALE_YELLOW = "#ffffff", "#e1eff9", "#fff1c2"
SIZE, SMALL = 14, 12  # of the letters
LINE = 26  # the height of a row of text
MARGIN = 14
FONT = "Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace"

Point = tuple[int, int]


def width_of(text: str, size: int = SIZE) -> int:
    columns = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
    return round(columns * size * 0.61)


def printable(text: str) -> str:
    """One control character would make the whole picture unreadable."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


class Sketch:
    """The paper grows to hold whatever is drawn on it. Its top left corner is (0, 0)."""

    def __init__(self) -> None:
        self.width = self.height = 0
        self._parts: list[str] = []

    def _add(self, part: str, right: int, bottom: int) -> None:
        self._parts.append(part)
        self.width, self.height = max(self.width, right), max(self.height, bottom)

    def box(
        self, x: int, y: int, width: int, height: int, fill: str = "none", dashed: bool = False
    ) -> None:
        dashes = ' stroke-dasharray="4 3"' if dashed else ""
        self._add(
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{fill}" '
            f'stroke="{GREY}"{dashes}/>',
            x + width,
            y + height,
        )

    def shade(self, x: int, y: int, width: int, fill: str) -> None:
        """A background for one row of text."""
        part = f'<rect x="{x}" y="{y}" width="{width}" height="{LINE}" rx="5" fill="{fill}"/>'
        self._add(part, x + width, y + LINE)

    def text(
        self, x: int, y: int, words: str, colour: str = INK, size: int = SIZE, bold: bool = False
    ) -> None:
        """Write in the row whose top left corner this is."""
        words = printable(words)
        weight = ' font-weight="bold"' if bold else ""
        self._add(
            f'<text x="{x}" y="{y + 18}" font-size="{size}" fill="{colour}"{weight}>'
            f"{escape(words, quote=False)}</text>",
            x + width_of(words, size),
            y + LINE,
        )

    def centred(
        self, x: int, y: int, words: str, colour: str = INK, size: int = SIZE, bold: bool = False
    ) -> None:
        self.text(x - width_of(words, size) // 2, y, words, colour, size, bold)

    def line(self, *corners: Point) -> None:
        points = " ".join(f"{x},{y}" for x, y in corners)
        part = f'<polyline points="{points}" fill="none" stroke="{GREY}" stroke-width="2"/>'
        self._add(part, max(x for x, _ in corners), max(y for _, y in corners))

    def arrow(self, start: Point, pull: Point, push: Point, end: Point) -> None:
        """A curve that leaves towards `pull`, and arrives from `push`."""
        points = [start, pull, push, end]
        path = "M{} C{} {} {}".format(*(f"{x},{y}" for x, y in points))
        self._add(
            f'<circle cx="{start[0]}" cy="{start[1]}" r="3" fill="{BLUE}"/>'
            f'<path d="{path}" fill="none" stroke="{BLUE}" stroke-width="1.6" '
            'marker-end="url(#tip)"/>',
            max(x for x, _ in points),
            max(y for _, y in points),
        )

    def note(self, words: str, colour: str = GREY) -> None:
        """Small print, beneath everything so far."""
        top = self.height + 4
        for number, line in enumerate(textwrap.wrap(words, max(self.width * 2 // 15, 64))):
            self.text(0, top + 17 * number, line, colour, SMALL)

    def show(self, sentences: list[str]) -> None:
        """The sentences stand in for the picture: as alt text, and where there is only text."""
        width, height = self.width + 2 * MARGIN, self.height + 2 * MARGIN
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONT}" xml:space="preserve">'
            '<marker id="tip" markerWidth="7" markerHeight="6" refX="6" refY="3" orient="auto">'
            f'<path d="M0,0 L7,3 L0,6 z" fill="{BLUE}"/></marker>'
            f'<rect width="{width}" height="{height}" rx="8" fill="{WHITE}"/>'
            f'<g transform="translate({MARGIN},{MARGIN})">{"".join(self._parts)}</g></svg>'
        )
        lines = [printable(sentence) for sentence in sentences]
        html = (
            f'<div><img alt="Diagram. {escape(" ".join(lines))}" width="{width}" '
            'style="max-width:100%;height:auto" '
            f'src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"></div>'
        )
        display({"text/html": html, "text/plain": "\n".join(lines)}, raw=True)
