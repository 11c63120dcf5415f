"""Having a student's code draw a chart out of sight, and reading its data and labels.

Nothing is ever rendered, so colours and sizes cannot matter, and a chart takes milliseconds.
"""

from __future__ import annotations

import gc
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple
from unittest.mock import patch

import numpy as np

from classroom.checking.attempt import Attempt
from classroom.checking.failures import FallsShort, NotYet
from classroom.guard.read_only import nothing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

MOST_FIGURES = 8  # in one call
STEPS_FOR_A_FIGURE = 250  # Diagnosis pays for each, as for so many turns of a loop.

_made: list[Figure] = []  # in the latest call


class TooManyFigures(BaseException):
    """`except Exception` does not catch it."""


class Bar(NamedTuple):
    name: str  # the tick label beside it, or else its entry in the legend
    length: float
    has_lost_its_name: bool  # A log scale along the names puts powers of ten in their place.


@contextmanager
def out_of_sight() -> Iterator[None]:
    """For an exercise's `around`. It loads the libraries, and gives pyplot no screen or files."""
    import matplotlib.pyplot as plt
    from matplotlib._pylab_helpers import Gcf
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    import_module("pandas.plotting._matplotlib")  # pandas would load this at its first `.plot`.
    start: Any = Figure.__init__

    def noted(figure: Figure, *arguments: Any, **options: Any) -> None:
        if len(_made) >= MOST_FIGURES:
            raise TooManyFigures
        start(figure, *arguments, **options)
        _made.append(figure)

    def windowless(number: int, *arguments: Any, FigureClass: Any = Figure, **options: Any) -> Any:
        return FigureCanvasAgg.new_manager(FigureClass(*arguments, **options), number)

    replacements = [
        (Gcf, "figs", OrderedDict()),  # pyplot's open figures
        (plt, "new_figure_manager", windowless),
        (plt, "draw_if_interactive", nothing),
        (plt, "show", lambda *_, **__: Gcf.figs.clear()),  # A notebook closes what it has shown.
        (Figure, "__init__", noted),
        (Figure, "show", nothing),
        (Figure, "tight_layout", nothing),
        (FigureCanvasBase, "print_figure", nothing),
    ]
    with ExitStack() as stack:
        stack.callback(gc.collect, 1)  # A figure's parts refer to one another.
        stack.callback(_made.clear)
        stack.enter_context(plt.rc_context({"interactive": False}))
        for owner, name, replacement in replacements:
            stack.enter_context(patch.object(owner, name, replacement))
        yield


def forget_figures() -> None:
    from matplotlib._pylab_helpers import Gcf

    Gcf.figs.clear()
    _made.clear()


def call_afresh(attempt: Attempt, *arguments: Any) -> Any:
    """Call the answer with no figure open."""
    import matplotlib.pyplot as plt

    forget_figures()
    setters = {name: vars(plt)[name] for name in ("title", "xlabel", "ylabel")}
    try:
        result = attempt.call(attempt.answer, *arguments)
    except TooManyFigures:
        message = f"Your code starts more than {MOST_FIGURES} charts in one call."
        raise NotYet(message, fallback="One chart is wanted. Start it outside any loop.") from None
    finally:
        attempt.limits.steps += STEPS_FOR_A_FIGURE * max(len(_made), 1)
        assigned = [name for name in setters if vars(plt)[name] is not setters[name]]
        vars(plt).update(setters)  # `plt.title = "..."` would break pyplot for good.
    if assigned:
        cause = f"`plt.{assigned[0]}` is a function: call it, with no `=`."
        raise FallsShort(f"Your code replaces `plt.{assigned[0]}`.", cause=cause)
    return result


def drawn(attempt: Attempt, *arguments: Any) -> list[Axes]:
    """All the axes that one call of the answer makes."""
    from matplotlib.figure import Figure

    result = call_afresh(attempt, *arguments)
    drawn_on = [figure for figure in _made if any(axes.has_data() for axes in figure.axes)]
    if drawn_on and isinstance(result, Figure) and result not in drawn_on:
        raise NotYet("The figure that your code returns is not the one that this call drew on.")
    if result is None:
        attempt.remark = "Your function returns nothing. The task asks it to return the figure."
    found = [axes for figure in _made for axes in figure.axes]
    if not found:
        raise FallsShort(
            "Your code starts no chart of its own.",
            fallback="Each call needs a new figure and axes, which `plt.subplots()` makes.",
        )
    return found


def bars(axes: Axes) -> list[Bar]:
    """Upright or on their sides."""
    from matplotlib.container import BarContainer

    found = []
    for group in axes.containers:
        if isinstance(group, BarContainer):
            is_upright = group.orientation == "vertical"
            names = axes.xaxis if is_upright else axes.yaxis
            ticks = _tick_labels(names)
            if not any(map(str.isalpha, "".join(ticks.values()))):
                ticks = _written_labels(axes, is_upright) or ticks
            for bar in group.patches:
                middle = bar.get_center()[0 if is_upright else 1]
                near = min(ticks, key=lambda place: abs(place - middle), default=np.inf)
                name = ticks[near] if abs(near - middle) <= 0.5 else ""
                entry = str(group.get_label() if len(group) == 1 else bar.get_label())
                if axes.get_legend() and entry[:1] != "_" and not any(map(str.isalpha, name)):
                    name = entry
                length = float(bar.get_height() if is_upright else bar.get_width())
                found.append(Bar(name, length, names.get_scale() == "log"))
    return found


def _tick_labels(axis: Axis) -> dict[float, str]:
    places = list(axis.get_majorticklocs())
    return dict(zip(places, axis.get_major_formatter().format_ticks(places)))


def _written_labels(axes: Axes, is_upright: bool) -> dict[float, str]:
    """Those that `text`, `annotate` and `bar_label` make."""
    found = {}
    for text in axes.texts:
        x, y = getattr(text, "xy", text.get_unitless_position())
        place = x if is_upright else y
        if any(map(str.isalpha, text.get_text())) and isinstance(place, Real):
            found[float(place)] = text.get_text()
    return found


def bar_labels(axes: Axes) -> tuple[str, str]:
    """Of the axis with the bars' names, and of the one with their lengths."""
    is_upright = getattr(axes.containers[0], "orientation", "") == "vertical"
    x, y = axes.get_xlabel(), axes.get_ylabel()
    return (x, y) if is_upright else (y, x)


def lines(axes: Axes) -> list[tuple[list[float], list[float]]]:
    """The x and y values of each, leaving out those that `axhline` and `axvline` make."""
    plotted = [line for line in axes.lines if line.get_transform() is axes.transData]
    return [(_x_values(line), np.asarray(line.get_xydata())[:, 1].tolist()) for line in plotted]


def _x_values(line: Line2D) -> list[float]:
    """Text such as "1" counts as the number that a reader sees, and not as its place."""
    try:
        return [float(x) for x in np.ravel(line.get_xdata())]
    except (TypeError, ValueError):
        return [float(x) for x in np.asarray(line.get_xydata())[:, 0]]


def require_one_right(charts: Sequence[Axes], faults: Sequence[NotYet | None]) -> Axes:
    """Of all that the code drew, one must have no fault in its data, and all of its labels."""
    right = [axes for axes, fault in zip(charts, faults) if fault is None]
    if not right:
        raise next(filter(None, faults))
    axes = min(right, key=lambda axes: len(_missing_labels(axes)))
    if missing := _missing_labels(axes):
        lacks = ", no ".join(missing[:-1]) + (" and no " if missing[1:] else "") + missing[-1]
        message = f"On this case the data are right, but the chart has no {lacks}."
        raise FallsShort(message, cause=_why_unlabelled(axes, missing))
    return axes


def _why_unlabelled(axes: Axes, missing: list[str]) -> str:
    if assigned := sorted(vars(axes).keys() & {"set_title", "set_xlabel", "set_ylabel"}):
        return f"`{assigned[0]}` is a method: call it, with no `=`."
    empty = [each for figure in _made for each in figure.axes if not each.has_data()]
    if any(set(missing) - set(_missing_labels(each)) for each in empty):
        return (
            "A label is on another chart, which is empty. Label the same axes that you draw on, "
            "before any `plt.show()`."
        )
    return ""


def _missing_labels(axes: Axes) -> list[str]:
    figure: Any = axes.figure
    titles = [each.get_title(side) for each in figure.axes for side in ("left", "center", "right")]
    found = {
        "title": [figure.get_suptitle(), *titles],
        "label on its x axis": [figure.get_supxlabel(), *(a.get_xlabel() for a in figure.axes)],
        "label on its y axis": [figure.get_supylabel(), *(a.get_ylabel() for a in figure.axes)],
    }
    return [name for name, texts in found.items() if not "".join(texts).strip()]
