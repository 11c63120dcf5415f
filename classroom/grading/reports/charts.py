"""The class report's two charts."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from io import BytesIO
from statistics import median

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classroom.text import BLUE, counted, short_name


def spread(scores: Sequence[float], most: float) -> str:
    """Of marks without any bonus."""
    among = counted(len(scores), "student")
    title = f"The median mark is {median(scores):g} of {most:g}, among {among}"
    figure, axes = _new_chart(title, "Mark", "Students", 2.6)
    axes.hist(scores, bins=10, range=(0, max(most, *scores, 1)), color=BLUE, edgecolor="white")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    alt = f"{title}. Marks run from {min(scores):g} to {max(scores):g}."
    return _as_html(figure, alt)


def pass_rates(passing: Mapping[str, float]) -> str:
    """From the share of the class that passed each exercise."""
    rates = {id: 100 * share for id, share in passing.items()}
    hardest = min(rates, key=rates.__getitem__)
    title = "Everybody passed everything" if rates[hardest] == 100 else f"Fewest passed {hardest}"
    figure, axes = _new_chart(title, "Students who passed (%)", "Exercise", 1.2 + 0.25 * len(rates))
    bars = axes.barh(list(map(short_name, rates)), list(rates.values()), color=BLUE)
    axes.bar_label(bars, fmt="{:.0f}%", padding=3)
    axes.set_xlim(0, 110)
    axes.invert_yaxis()
    axes.yaxis.grid(False)
    listed = ", ".join(f"{id} {rate:.0f}%" for id, rate in rates.items())
    return _as_html(figure, f"{title}. Pass rates: {listed}.")


def _new_chart(title: str, x: str, y: str, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7.2, height), layout="constrained")
    figure.suptitle(title, fontsize=11.5, fontweight="bold", wrap=True)
    axes = figure.subplots(subplot_kw={"xlabel": x, "ylabel": y, "axisbelow": True})
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e6")
    return figure, axes


def _as_html(figure: Figure, alt: str) -> str:
    figure.savefig(image := BytesIO(), format="png", dpi=120)
    address = f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
    return f'<img alt="{escape(alt)}" width="720" src="{address}">'
