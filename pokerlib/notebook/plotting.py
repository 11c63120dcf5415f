"""Showing a chart that was drawn with plain matplotlib."""

from IPython.display import display

from pokerlib.notebook.picture import Picture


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
