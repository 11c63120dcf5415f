"""The class report's two charts."""

from collections.abc import Mapping, Sequence
from statistics import median

from matplotlib.ticker import MaxNLocator

from classroom.grading.marking import Result
from pokerlib.console import counted
from pokerlib.notebook.picture import BLUE, Picture, new_chart


def spread(group: Sequence[Result]) -> str:
    scores, most = [each.score for each in group], group[0].max_score
    title = (
        f"The median mark is {median(scores):g} of {most:g}, among {counted(len(group), 'student')}"
    )
    figure, axes = new_chart(title, "Mark", "Students", 2.6)
    axes.hist(scores, bins=10, range=(0, max(most, *scores, 1)), color=BLUE, edgecolor="white")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    alt = f"{title}. Marks run from {min(scores):g} to {max(scores):g}."
    return Picture(figure, alt)._repr_html_()


def pass_rates(passing: Mapping[str, float]) -> str:
    """From the share of the class that passed each exercise."""
    rates = {id: 100 * share for id, share in passing.items()}
    hardest = min(rates, key=rates.__getitem__)
    title = "Everybody passed everything" if rates[hardest] == 100 else f"Fewest passed {hardest}"
    figure, axes = new_chart(title, "Students who passed (%)", "Exercise", 1.2 + 0.25 * len(rates))
    bars = axes.barh([id.rpartition(".")[2] for id in rates], list(rates.values()), color=BLUE)
    axes.bar_label(bars, fmt="{:.0f}%", padding=3)
    axes.set_xlim(0, 110)
    axes.invert_yaxis()
    axes.yaxis.grid(False)
    listed = ", ".join(f"{id} {rate:.0f}%" for id, rate in rates.items())
    return Picture(figure, f"{title}. Pass rates: {listed}.")._repr_html_()
