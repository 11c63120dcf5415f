"""Putting charts and cards on the page."""

from base64 import b64encode
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

from IPython.display import display

from pokerlib.cards import Cards, as_text, parse_cards
from pokerlib.drawing import row_html

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#555555"
WIDTH = 7.2  # inches


def new_chart(title: str, x: str, y: str, height: float = 3.8) -> "tuple[Figure, Axes]":
    """An empty chart with its title and axis labels. It bypasses pyplot, so widgets can use it."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(WIDTH, height), layout="constrained", facecolor="white")
    figure.suptitle(title, fontsize=11.5, fontweight="bold", wrap=True)
    axes = figure.subplots()
    axes.set(xlabel=x, ylabel=y, axisbelow=True)
    axes.set_prop_cycle(color=[BLUE, ORANGE, GREEN, GREY])
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e6")
    return figure, axes


class Picture:
    """A figure with alt text: the words that a screen reader says in its place."""

    def __init__(self, figure: "Figure", alt: str) -> None:
        self.figure = figure
        self.alt = alt
        image = BytesIO()
        figure.savefig(image, format="png", dpi=120, metadata={"Software": None})
        self._png = image.getvalue()

    def __repr__(self) -> str:
        return f"[Chart: {self.alt}]"

    def _repr_png_(self) -> bytes:
        return self._png

    def _repr_html_(self) -> str:
        """JupyterLab gives a bare PNG no alt text, so the picture is offered as HTML too."""
        return (
            f'<img alt="{escape(self.alt)}" width="720" style="max-width:100%;height:auto" '
            f'src="data:image/png;base64,{b64encode(self._png).decode()}">'
        )


def show_chart(chart: object, alt: str) -> None:
    """Like plt.show(), but with alt text. The chart is a figure, its axes or a Picture.

    A function that draws may return none of those. Then whatever pyplot has open is shown.
    """
    import matplotlib.pyplot as plt
    from matplotlib.figure import Figure

    if not isinstance(alt, str):
        raise TypeError(f"alt must be words that describe the chart, not {alt!r}.")
    given = getattr(chart, "figure", None)
    for figure in [given] if isinstance(given, Figure) else map(plt.figure, plt.get_fignums()):
        plt.close(figure)  # Or else the notebook would show it again, at the end of the cell.
        if figure.axes:
            if figure.get_layout_engine() is None:
                figure.set_layout_engine("tight")  # so that long labels are not cut off
            display(Picture(figure, alt))


def show(cards: Cards, caption: object = "") -> None:
    """Draw any cards in the order given, with a caption beside them."""
    found = parse_cards(cards)
    html = row_html([card._repr_html_() for card in found], escape(str(caption)))
    display({"text/html": html, "text/plain": f"{as_text(found)}  {caption}".strip()}, raw=True)
