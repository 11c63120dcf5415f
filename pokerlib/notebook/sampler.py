"""Monte Carlo with two dials: the sample size and the seed."""

import ipywidgets as widgets

from pokerlib import odds
from pokerlib.notebook import charts
from pokerlib.notebook.number_box import NumberBox
from pokerlib.notebook.panel import Panel, refill, row
from pokerlib.rules import ANY_PAIR

SIZES = [100, 1000, 10_000, 100_000, 1_000_000]


class Sampler(Panel):
    """Shows the category frequencies, or the mean payout of best play, for one sample."""

    description = "the sampler"

    def __init__(self, seed: int = 1) -> None:
        self._best = odds.solve(ANY_PAIR)
        sizes = [(f"{size:,}", size) for size in SIZES]
        narrow = {"width": "220px"}
        self.size = widgets.Dropdown(
            options=sizes, value=10_000, description="Sample size", layout=narrow
        )
        self.seed = NumberBox(seed, description="Seed", layout=narrow)
        self.view = widgets.Dropdown(
            options=["Mean payout", "Categories"], description="Chart", layout=narrow
        )
        self._chart = widgets.HTML().add_class("poker-figure")
        controls = [self.size, self.seed, self.view]
        super().__init__([row(controls)])
        self.children += (self._chart,)  # Below the notice, which belongs by the boxes.
        self.watch(controls, lambda: refill(self._chart, self._sample))

    def _sample(self) -> str:
        size, seed = self.size.value, self.seed.number()
        if self.view.value == "Categories":
            self.picture = charts.frequencies(odds.simulate_deals(size, seed))
        else:
            run = odds.simulate_play(size, self._best.strategy, seed=seed)
            exact = float(self._best.expected_payout)
            self.picture = charts.running_mean({"Best play": run}, {"Best play": exact})
        return f"<p>A sample of {size:,}, with seed {seed}.</p>{self.picture._repr_html_()}"
