import numpy as np
import pytest

from pokerlib import ANY_PAIR, BonusPoker, Rules, odds
from pokerlib.notebook import Picture, charts, new_chart
from support import COUNTS


def lines_of(picture):
    return {line.get_label(): line for line in picture.figure.axes[0].lines}


def test_frequencies_plots_the_sample_the_truth_and_the_unseen():
    counts = odds.exact_counts() * 0
    counts.iloc[:2] = 50
    picture = charts.frequencies(counts)
    axes, lines = picture.figure.axes[0], lines_of(picture)
    assert axes.get_xscale() == "log"
    assert lines["Simulated, with error bar"].get_xdata().tolist() == [0.5, 0.5]
    assert lines["Exact"].get_xdata() == pytest.approx(np.array(COUNTS) / sum(COUNTS))
    # Wilson's intervals for 50 and for 0 in 100.
    assert axes.collections[0].get_segments()[0][:, 0] == pytest.approx([0.4038, 0.5962], abs=1e-4)
    assert lines["Never seen: likely below this"].get_xdata() == pytest.approx(
        [0.037] * 8, abs=1e-4
    )
    assert axes.get_yticklabels()[9].get_text() == "Royal Flush (0)"


def test_running_mean_plots_the_run_its_band_and_the_exact_line():
    run = odds.simulate_play(2000, odds.keep_matches, seed=1)
    picture = charts.running_mean({"Mine": run}, {"Mine": 1.25})
    lines = lines_of(picture)
    rounds, means = lines["Mine"].get_data()
    assert list(means) == pytest.approx([run.payouts[:n].mean() for n in rounds])
    assert list(lines["_exact Mine"].get_ydata()) == [1.25, 1.25]
    band = picture.figure.axes[0].collections[0].get_paths()[0].vertices
    assert {y for x, y in band if x == 2000} == set(run.interval)


def test_bankrolls_plots_profit_and_not_payout():
    picture = charts.bankrolls([[0, 3, 1], [0, 0, 1]], 0.5)
    first, second, expectation, _ = picture.figure.axes[0].lines
    assert first.get_ydata().tolist() == [0, -1, 1, 1]
    assert second.get_ydata().tolist() == [0, -1, -2, -2]
    assert list(expectation.get_ydata()) == [0, -1.5]
    assert "1 of 2 players are ahead" in picture.alt


def test_money_plots_each_category_s_part_of_the_return():
    solution = odds.solve()
    bars = [bar.get_width() for bar in charts.money(solution).figure.axes[0].patches]
    assert sum(bars) == pytest.approx(128.40656268)
    assert bars[9] == pytest.approx(100 * 250 * solution.probabilities.iloc[9])


def test_shuffles_plots_the_excess_over_a_fair_share():
    picture = charts.shuffles({"mine": [[12, 8], [8, 12]]}, "A title")
    assert picture.figure.axes[0].images[0].get_array().ravel().tolist() == pytest.approx(
        [0.2, -0.2, -0.2, 0.2]
    )
    assert "mine: up to 20% off" in picture.alt


def test_alt_text_stays_text():
    picture = Picture(new_chart("title", "x", "y")[0], '"><b>')
    assert 'alt="&quot;&gt;&lt;b&gt;"' in picture._repr_html_()


@pytest.mark.parametrize(("rounds", "seed"), [(1000, 1), (100, 2), (5, 1), (1, 1), (30_000, 1)])
def test_running_mean_has_plain_ticks_and_no_negative_payout(rounds, seed):
    run = odds.simulate_play(rounds, odds.keep_matches, seed=seed)
    figure = charts.running_mean({"Mine": run}).figure
    figure.draw_without_rendering()
    axes = figure.axes[0]
    left, right = axes.get_xlim()
    ticks = [
        label.get_text()
        for label in axes.get_xticklabels(which="both")
        if label.get_text() and left <= label.get_position()[0] <= right
    ]
    assert len(ticks) == len(set(ticks)) > 1
    assert all(tick.replace(",", "").isdigit() for tick in ticks)
    assert axes.get_ylim()[0] >= 0
    assert all((path.vertices[:, 1] >= 0).all() for path in axes.collections[0].get_paths())


def test_money_reads_a_house_rule_by_its_own_lines():
    axes = charts.money(odds.solve(BonusPoker())).figure.axes[0]
    names = [label.get_text() for label in axes.get_yticklabels()]
    bars = dict(zip(names, [bar.get_width() for bar in axes.patches]))
    assert sum(bars.values()) == pytest.approx(99.16597319)
    assert bars["Four Aces"] == pytest.approx(1.5667, abs=1e-4)


def test_money_gathers_the_smallest_of_many_lines():
    class ByStrength(Rules):
        def pay_line(self, hand):
            return f"{hand.evaluate()} to the {hand[4].rank.label}"

    axes = charts.money(odds.solve(ByStrength(ANY_PAIR.pays))).figure.axes[0]
    assert len(axes.patches) == charts.MOST_BARS
    assert sum(bar.get_width() for bar in axes.patches) == pytest.approx(128.40656268)
