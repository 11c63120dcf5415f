"""The box that every widget of the course sits in."""

from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from pokerlib.cards import Card

STYLE = files("pokerlib.notebook").joinpath("widgets.css").read_text(encoding="utf-8")


class Panel(widgets.VBox):
    """A column of widgets. Where no kernel is running, it reads as a request to run the cell."""

    description = "the buttons"

    def __init__(self, children: Iterable[widgets.Widget] = ()) -> None:
        self.notice = widgets.HTML()
        style = widgets.HTML(f"<style>{STYLE}</style>", layout={"display": "none"})
        super().__init__([style, *children, self.notice])
        self.add_class("poker-panel")

    def say(self, text: str) -> None:
        self.notice.value = text and f'<p class="poker-notice" role="alert">{escape(text)}</p>'

    def guarded(self, action: Callable[[], None]) -> Callable[..., None]:
        """The action as a callback. Jupyter hides a callback's errors, so this shows them."""

        def callback(*_: object) -> None:
            self.say("")
            try:
                action()
            except Exception as error:
                self.say(str(error) if isinstance(error, ValueError) else repr(error))

        return callback

    def button(self, label: str, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(self.guarded(action))
        return button

    def watch(self, controls: Iterable[widgets.Widget], action: Callable[[], None]) -> None:
        """Do the action now, and again whenever one of the controls changes."""
        callback = self.guarded(action)
        for control in controls:
            control.observe(callback, "value")
        callback()

    def __repr__(self) -> str:
        return f"[Run this cell in JupyterLab to use {self.description}.]"


def row(children: Iterable[widgets.Widget], css_class: str = "poker-row") -> Any:
    return widgets.HBox(list(children)).add_class(css_class)


def face(button: widgets.ToggleButton, card: Card | None, state: str) -> None:
    """Make a button show a card with a word beneath it, or else the back of one."""
    button.description = f"{card.rank.label}{card.suit.symbol}\n{state}" if card else "?"
    button.tooltip = card.name if card else ""
    (button.remove_class if card else button.add_class)("poker-back")
    (button.add_class if card and card.suit in "DH" else button.remove_class)("poker-red")
