"""The box that every widget of the course sits in."""

import io
import logging
from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from tqdm import tqdm

from pokerlib.odds.arrays import NEW_BAR

STYLE = files("pokerlib.notebook").joinpath("widgets.css").read_text(encoding="utf-8")
WORKING = '<p class="poker-headline" role="status">Working…</p>'
LEFT = "{desc}: {percentage:.0f}% done, {remaining} left. To stop, press ■ in the toolbar."
LOG = logging.getLogger(__name__)

# A widget dies with its kernel, so its advice is a plain output of its own. JupyterLab shows the
# advice only while there is no living widget above it, and in the place of "model not found".
ADVICE = """<style>
.jp-OutputArea:has(.poker-panel:not(.jupyter-widgets-disconnected)) > :has(.poker-advice),
.jp-OutputArea:has(.poker-advice):not(:has(.poker-panel)) > :has(.jupyter-widgets)
{ display: none }
.poker-advice { padding-left: 10px; border-left: 4px solid #e69f00 }
</style><p class="poker-advice">%s</p>"""


class Panel(widgets.VBox):
    """A column of widgets. Where no kernel is running, it reads as a request to run the cell."""

    description = "the buttons"
    afresh = "They start afresh."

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
            except KeyboardInterrupt:
                self.say("Stopped before it had finished.")
            except Exception as error:
                LOG.info("A callback failed.", exc_info=True)  # Tests listen for this.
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

    def _ipython_display_(self) -> None:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        words = f"If the controls are missing or do nothing, run this cell again. {self.afresh}"
        for shown in (
            {"text/plain": repr(self), "application/vnd.jupyter.widget-view+json": view},
            {"text/plain": words, "text/html": ADVICE % words},
        ):
            display(shown, raw=True)

    def __repr__(self) -> str:
        return f"[Run this cell in JupyterLab to use {self.description}.]"


def refill(box: widgets.HTML, make: Callable[[], str]) -> None:
    """Take the old figures down before working on new ones, and leave none if the work fails."""

    class Bar(tqdm):  # type: ignore[type-arg]
        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            bar = f'<progress value="{self.n}" max="{self.total}" style="width:100%"></progress>'
            box.value = f"{WORKING}{bar}<p>{escape(str(self))}</p>"

    box.value, html = WORKING, ""
    before = NEW_BAR.set(lambda **options: Bar(file=io.StringIO(), bar_format=LEFT, **options))
    try:
        html = make()
    finally:
        NEW_BAR.reset(before)
        box.value = html


def row(children: Iterable[widgets.Widget], css_class: str = "poker-row") -> Any:
    return widgets.HBox(list(children)).add_class(css_class)
