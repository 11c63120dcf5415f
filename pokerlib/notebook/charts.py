"""The course's charts. Each title and alt text is worked out from the data that it describes."""

from collections.abc import Mapping
from textwrap import fill
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from pokerlib.hand import Category
from pokerlib.notebook.picture import BLUE, GREEN, GREY, ORANGE, WIDTH, Picture, new_chart
from pokerlib.odds import Simulation, exact_counts
from pokerlib.odds.arrays import Array
from pokerlib.odds.solver import Outcome

if TYPE_CHECKING:  # Each chart loads its own libraries, which are slow and may have to be fetched.
    import pandas as pd

WITH_COMMAS = "{x:,.0f}"
MOST_BARS = 20


def shuffles(tallies: Mapping[str, ArrayLike], title: str) -> Picture:
    """A grid for each shuffle. tally[start][end] counts the trips between those two places."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(WIDTH, 3.9), layout="constrained", facecolor="white")
    figure.suptitle(title, fontsize=11.5, fontweight="bold")
    panels = figure.subplots(1, len(tallies), squeeze=False)[0]
    findings = []
    for axes, (name, tally) in zip(panels, tallies.items()):
        counts = np.array(tally)
        excess = counts / counts.mean() - 1
        finding = f"{name}: up to {abs(excess).max():.0%} off"
        findings.append(finding)
        image = axes.imshow(excess, cmap="PuOr_r", vmin=-0.35, vmax=0.35)
        places = range(0, len(counts), 2)
        axes.set(
            xlabel="Place after the shuffle", ylabel="Place before", xticks=places, yticks=places
        )
        axes.set_title(finding, fontsize=10.5)
        for start, end in np.argwhere(abs(excess) > 0.1):
            sign = "+" if excess[start, end] > 0 else "\N{MINUS SIGN}"
            ink = "white" if abs(excess[start, end]) > 0.2 else "black"
            axes.text(end, start, sign, ha="center", va="center", color=ink)
    bar = figure.colorbar(image, ax=panels, shrink=0.7, format="{x:.0%}")
    bar.set_label("Compared with a fair share")
    return Picture(figure, f"{title}. Grids of place before against after. {'; '.join(findings)}.")


def _interval(found: Array, errors: float) -> tuple[Array, Array]:
    """Wilson's, which unlike "so many standard errors" still works for a count of 0 or 1."""
    deals = found.sum()
    centre = (found + errors**2 / 2) / (deals + errors**2)
    margin = errors * np.sqrt(found * (1 - found / deals) + errors**2 / 4) / (deals + errors**2)
    return centre - margin, centre + margin


def against_exact(counts: "pd.Series[int]") -> Picture:
    """Each category's count as a share of its exact one, where a small error is easy to see."""
    found = counts.reindex(list(Category), fill_value=0).to_numpy()
    deals = int(found.sum())
    exact = exact_counts().to_numpy() / exact_counts().sum()
    low, high = (np.clip(end / exact, 0, 1.3) for end in _interval(found, 1.96))
    least, most = _interval(found, 3)
    shares, expected = found / deals / exact, deals * exact
    # With so few expected, only a count far too high says anything.
    is_off = ((exact < least) | (exact > most)) & (abs(found - expected) > 8)
    off = [str(category) for category in Category if is_off[category]]
    title = f"In {deals:,} deals, luck can explain every count"
    if off:
        title = f"In {deals:,} deals, the count looks wrong for {' and '.join(off[:3])}"
    figure, axes = new_chart(
        title, "Found, as a share of the exact count", "Category (found / exact)", 4.3
    )
    rows, shown = np.arange(len(found)), np.clip(shares, 0.7, 1.3)
    is_rare = (expected < 10) | (shown != shares)
    axes.axvline(1, color="black", linewidth=1, label="Exact")
    axes.hlines(rows, low, high, color=np.where(is_off, ORANGE, BLUE).tolist(), linewidth=2)
    for wanted, mark, colour, label in [
        (~is_off & ~is_rare, "o", BLUE, "Yours, with its 95% bar"),
        (~is_off & is_rare, "s", GREY, "Too rare to judge"),
        (is_off, "D", ORANGE, "Too far from exact"),
    ]:
        if wanted.any():
            axes.plot(shown[wanted], rows[wanted], mark, color=colour, label=label, clip_on=False)
    for row in rows[is_off & (shown != shares)]:  # It lies beyond the edge of the chart.
        side = "right" if shares[row] > 1 else "left"
        axes.text(shown[row], row, f"   {shares[row]:,.0%}   ", ha=side, va="center")
    axes.set_xlim(0.7, 1.3)
    axes.xaxis.set_major_formatter("{x:.0%}")
    labels = [
        f"{each} ({found[each]:,} / {expected[each]:,.{int(expected[each] < 100)}f})"
        for each in Category
    ]
    axes.set_yticks(rows, labels)
    figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize=9)
    return Picture(figure, f"{title}. Found and exact counts: {'; '.join(labels)}.")


def frequencies(counts: "pd.Series[int]") -> Picture:
    """The result of simulate_deals, with 95% error bars, beside the exact chances."""
    found = counts.reindex(list(Category), fill_value=0).to_numpy()
    deals = int(found.sum())
    exact = exact_counts().to_numpy()
    exact = exact / exact.sum()
    low, high = _interval(found, 1.96)
    seen, rows = found > 0, np.arange(len(found))

    covered = ((low <= exact) & (exact <= high)).sum()
    title = f"{deals:,} deals: the rarer the hand, the less sure its estimate"
    figure, axes = new_chart(
        title, "Chance of being dealt it (log scale)", "Category (times seen)", 4.3
    )
    edge = min(1e-7, 0.1 / deals)
    axes.hlines(rows[seen], low[seen], high[seen], color=BLUE, linewidth=2)
    axes.plot(found[seen] / deals, rows[seen], "o", color=BLUE, label="Simulated, with error bar")
    axes.plot(exact, rows, "|", color=ORANGE, markersize=16, markeredgewidth=2, label="Exact")
    if not seen.all():
        axes.hlines(rows[~seen], edge, high[~seen], color=GREY, linestyles="dotted")
        axes.plot(high[~seen], rows[~seen], "<", color=GREY, label="Never seen: likely below this")
    axes.set(xscale="log", xlim=(edge, 1.5), xticks=[1e-6, 1e-4, 1e-2, 1])
    axes.xaxis.set_major_formatter(lambda chance, _: f"1 in {1 / chance:,.0f}")
    axes.xaxis.set_ticks([], minor=True)
    axes.set_yticks(rows, [f"{category} ({count:,})" for category, count in zip(Category, found)])
    axes.legend(loc="lower left", fontsize=9)
    unseen = ", ".join(str(category) for category in Category if not seen[category]) or "none"
    reached = f"{covered} of the 10 error bars reach the exact chance"
    return Picture(figure, f"{title}. On a log scale, {reached}. Never seen: {unseen}.")


def running_mean(
    runs: Mapping[str, Simulation], exact: Mapping[str, float] | None = None
) -> Picture:
    """How each run's mean payout settles, in its 95% band, with any exact values as lines."""
    longest = max(run.rounds for run in runs.values())
    ahead = sum(run.interval[0] > 1 for run in runs.values())
    finding = f"{ahead} of the {len(runs)} strategies clearly beat the stake"
    if len(runs) == 1:
        (only,) = runs.values()
        finding = (
            f"the estimate is {only.mean:.3f}, give or take {only.interval[1] - only.mean:.3f}"
        )
    title = f"After {longest:,} rounds, {finding}"
    figure, axes = new_chart(title, "Rounds played (log scale)", "Mean payout so far (tokens)", 4.4)
    start = 100 if longest >= 1000 else 1
    styles = [(BLUE, "solid"), (ORANGE, "dashed"), (GREEN, "dashdot")] * len(runs)
    for (name, run), (colour, dashes) in zip(runs.items(), styles):
        shown = run.running.loc[start:]
        axes.plot(shown.index, shown["mean"], color=colour, linestyle=dashes, label=name)
        low = shown["low"].clip(lower=0)  # No payout is negative, so no mean can be.
        axes.fill_between(shown.index, low, shown["high"], color=colour, alpha=0.15, lw=0)
    axes.axhline(1, color="black", linewidth=1)
    margin_notes = {1.0: "the stake"}
    for name, fraction in (exact or {}).items():
        value = float(fraction)
        axes.axhline(value, color=GREY, linestyle="dotted", linewidth=1.2, label=f"_exact {name}")
        margin_notes[value] = f"exact {value:.3f}"
    margin = axes.secondary_yaxis("right")
    margin.set_ticks(list(margin_notes), list(margin_notes.values()), fontsize=9)
    axes.set(xscale="log", xlim=(start, max(longest, 2)))
    axes.set_ylim(bottom=max(0, axes.get_ylim()[0]))
    axes.locator_params("x", subs=(1, 2, 5) if longest <= 100 * start else (1,))
    axes.xaxis.set_minor_formatter("")
    axes.xaxis.set_major_formatter(WITH_COMMAS)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    ends = "; ".join(f"{name} ends at {run.mean:.3f}" for name, run in runs.items())
    return Picture(figure, f"{title}. Running means in 95% bands that narrow. {ends}.")


def bankrolls(payouts: ArrayLike, expected_payout: float) -> Picture:
    """Many players' profit over time, from a table of payouts with one row for each player."""
    table = np.asarray(payouts)
    if table.ndim != 2 or table.size == 0:
        raise ValueError(f"Expected a row of payouts for each player, not the shape {table.shape}.")
    players, rounds = table.shape
    marks = np.unique(np.linspace(0, rounds, 500).astype(int))
    profit = np.array([np.cumsum(np.append(0.0, row - 1.0))[marks] for row in table])
    ahead = (profit[:, -1] > 0).sum()
    title = f"After {rounds:,} rounds, {ahead} of {players} players are ahead"
    figure, axes = new_chart(title, "Rounds played", "Profit (tokens won minus tokens staked)", 4.2)
    lines = axes.plot(marks, profit.T, color=BLUE, alpha=0.25, linewidth=0.7)
    lines[0].set_label("One player")
    drift = float(expected_payout) - 1
    label = f"Exact expectation: {drift:+.3f} a round"
    axes.plot([0, rounds], [0, drift * rounds], "--", color=ORANGE, linewidth=2.5, label=label)
    axes.axhline(0, color="black", linewidth=1)
    axes.set_xlim(0, rounds)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(WITH_COMMAS)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    spread = f"{profit[:, -1].min():,.0f} to {profit[:, -1].max():,.0f}"
    return Picture(figure, f"{title}. One line for each player. Final profits run from {spread}.")


def money(outcome: Outcome) -> Picture:
    """Where the money goes: each category's part of the expected payout, or each house line's."""
    import pandas as pd

    parts = outcome.contributions.rename(str) * 100
    if outcome.has_house_rules:
        lines = outcome.pay_lines
        paying = lines[lines["pay"] > 0] if lines["pay"].any() else lines
        parts = paying.groupby("line", sort=False)["contribution"].sum() * 100
        if len(parts) > MOST_BARS:
            small = parts.nsmallest(len(parts) - MOST_BARS + 1)
            parts = pd.concat(
                [pd.Series({"All other lines": small.sum()}), parts.drop(small.index)]
            )
    top = str(parts.idxmax())
    title = f"100 tokens staked bring back {parts.sum():.1f}"
    if parts[top]:
        title += f", with the largest share from {top}"
    height = 1.1 + max(len(parts), 10) / 4
    figure, axes = new_chart(
        fill(title, 80), "Tokens paid for every 100 staked", "Final hand", height
    )
    bars = axes.barh([name.replace("$", r"\$") for name in parts.index], parts, color=BLUE)
    axes.bar_label(bars, fmt="{:,.1f}", padding=3)
    axes.margins(x=0.12)
    axes.yaxis.grid(False)
    listed = ", ".join(f"{category} {part:.1f}" for category, part in parts.items())
    return Picture(figure, f"{title}. Bars: {listed}.")
