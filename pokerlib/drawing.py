"""Playing cards as pictures.

A face is an image, because Jupyter strips most styles from a notebook that it does not trust.
Behind it is text, such as A♥, which shows wherever the rest of the styles are stripped too.
"""

from base64 import b64encode
from collections.abc import Iterable

from pokerlib.reading import RANK_WORDS, RANKS, SUIT_LETTERS, SUIT_SPELLINGS

RED, BLACK = "#b3141f", "#16181d"
PIPS = {  # Each outline is 12 high, around (0, 0).
    "♦": "M0-6 5 0 0 6-5 0",
    "♥": "M0 6C-12-3-3-10 0-3 3-10 12-3 0 6",
    "♠": "M0-6C-11 2-3 6-.6 2.5L-2 6H2L.6 2.5C3 6 11 2 0-6",
    "♣": "M-2 6-.6 2A2.7 2.7 0 1 1-2-1.5 2.7 2.7 0 1 1 2-1.5 2.7 2.7 0 1 1 .6 2L2 6",
}
HATS = {"J": "M-8-19Q-4-29 8-25V-19", "Q": "M-6-19-9-26-3-22 0-28 3-22 9-26 6-19"}
HATS["K"] = "M-7-19V-28L-3-24 0-29 3-24 7-28V-19"

# Where the pips go, from the middle of the card. Those below it are upside down.
CORNERS = [(x, y) for x in (-9, 9) for y in (-30, 30)]
SIX = [*CORNERS, (-9, 0), (9, 0)]
EIGHT = [*CORNERS, *((x, y) for x in (-9, 9) for y in (-10, 10))]
PLACES = {
    "2": [(0, -30), (0, 30)],
    "3": [(0, -30), (0, 0), (0, 30)],
    "4": CORNERS,
    "5": [*CORNERS, (0, 0)],
    "6": SIX,
    "7": [*SIX, (0, -15)],
    "8": [*SIX, (0, -15), (0, 15)],
    "9": [*EIGHT, (0, 0)],
    "10": [*EIGHT, (0, -20), (0, 20)],
}


def face_url(label: str, symbol: str) -> str:
    """The card's face, as an address that holds the whole picture."""

    def pip(x: int, y: int, size: float = 0.95) -> str:
        return f'<use href="#p" transform="matrix({size} 0 0 {-size if y > 0 else size} {x} {y})"/>'

    narrow = ' textLength="15" lengthAdjust="spacingAndGlyphs"' if label == "10" else ""
    half = f'<text x="-23" y="-28"{narrow}>{label}</text>{pip(-23, -20, 0.75)}'
    if label in HATS:
        half += (
            '<path d="M-14 0Q-13-10 0-10T14 0"/>'
            '<circle cy="-15" r="6" fill="#fbe3c0" stroke="#555" stroke-width=".6"/>'
            f'<path d="{HATS[label]}" fill="#d9a520"/><path d="M-2-15h1m2 0h1" stroke="#222"/>'
        )
        middle = f'<g fill="#fff">{pip(0, 0)}</g>'
    else:
        middle = pip(0, 0, 2.4) if label == "A" else "".join(pip(*each) for each in PLACES[label])
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-33 -45 66 90" text-anchor="middle" '
        'font-family="sans-serif" font-size="16" font-weight="bold" '
        f'fill="{RED if symbol in "♦♥" else BLACK}"><defs><path id="p" d="{PIPS[symbol]}"/></defs>'
        '<rect x="-32.5" y="-44.5" width="65" height="89" rx="6" fill="#fff" stroke="#80868f"/>'
        f'<g id="h">{half}</g><use href="#h" transform="rotate(180)"/>{middle}</svg>'
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def card_html(label: str, symbol: str) -> str:
    rank, suit = RANK_WORDS[RANKS[label.lower()] - 2], SUIT_SPELLINGS[SUIT_LETTERS[symbol]][0]
    return (
        f'<img alt="{rank.title()} of {suit.title()}" width="66" height="90" '
        f'style="margin:2px 0;vertical-align:middle" src="{face_url(label, symbol)}">'
        f'<span aria-hidden="true" style="font-size:0px">{label}{symbol}</span>'
    )


def row_html(faces: Iterable[str], caption: str = "") -> str:
    """Cards side by side, with a caption after them."""
    words = f'<span style="margin-left:10px;display:inline-block">{caption}</span>'
    return f"<div>{' '.join(faces)} {words}</div>"
