"""Playing cards as HTML.

Styles are written inline, because Jupyter keeps no others in a notebook that it does not
trust. Where even those are stripped, a card still reads as text: A♥.
"""

from collections.abc import Iterable

RED, BLACK = "#b3141f", "#16181d"
FACE = (
    "display:inline-block;box-sizing:border-box;width:52px;height:72px;margin:2px 0;"
    "padding:4px 6px;border:1px solid #80868f;border-radius:7px;background-color:#ffffff;"
    "vertical-align:middle;font-family:sans-serif"
)
RANK = "display:block;font-size:19px;line-height:22px;font-weight:bold;text-align:left"
PIP = "display:block;font-size:34px;line-height:38px;text-align:center"


def card_html(label: str, symbol: str) -> str:
    colour = RED if symbol in "♦♥" else BLACK
    return (
        f'<span style="{FACE};color:{colour}">'
        f'<span style="{RANK}">{label}</span><span style="{PIP}">{symbol}</span></span>'
    )


def row_html(faces: Iterable[str], caption: str = "") -> str:
    """Cards side by side, with a caption after them."""
    return f'<div>{" ".join(faces)} <span style="margin-left:10px">{caption}</span></div>'
