"""A box for a whole number. IntText will not do: it reads 1.5 as 15, or as 1, without a word."""

import re

import ipywidgets as widgets
from traitlets import Int, Unicode, Union

LONGEST = 12  # characters


def _from_page(text: str, _: object) -> int | str:
    """Convert only what would be written back unchanged, or the box would alter the typing."""
    return int(text) if re.fullmatch(rf"0|[1-9][0-9]{{0,{LONGEST - 1}}}", text) else text


class NumberBox(widgets.Text):
    """Its `value` is an int, or else the text as it was typed."""

    value = Union([Int(), Unicode()]).tag(
        sync=True, to_json=lambda value, _: str(value), from_json=_from_page
    )

    def number(self) -> int:
        text = str(self.value).strip()
        if len(text) > LONGEST:
            raise ValueError(f"{self.description}: the limit is {LONGEST} digits.")
        found = re.fullmatch(r"\+?(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.0?)?", text)
        if not found:
            typed = f", not {text}" if text else ""
            raise ValueError(f"{self.description}: type a whole number, 0 or more{typed}.")
        return int(found[1].replace(",", ""))
