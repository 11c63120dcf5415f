"""Lessons 5a, 5b and 6: tables, charts and rounds, written the ways that students write them."""

from textwrap import indent

import matplotlib.pyplot as plt
import pytest

from pokerlib import ANY_PAIR, Category, Rules, odds
from pokerlib.exercises import Status
from support import judge_cell, judge_with_slip, namespace, run_cell

STARTS = {
    "frequency_chart": "def frequency_chart(hands):\n    table = frequency_table(hands)\n",
    "running_mean_chart": "def running_mean_chart(payouts):\n"
    "    rounds = range(1, len(payouts) + 1)\n"
    "    means = [sum(payouts[:n]) / n for n in rounds]\n",
}
NEW = "figure, axes = plt.subplots()\n"
BARS = "axes.barh(table.category, table.share)\n"
LABEL = "axes.set(title='t', xlabel='x', ylabel='y')\n"
PLT_BARS = "plt.bar(table.category, table.share)\n"
PLT_LABEL = "plt.title('t')\nplt.xlabel('x')\nplt.ylabel('y')\n"


def on_axes(drawing):
    return f"{NEW}{drawing}\n{LABEL}"


def judge_chart(exercise, body):
    return judge_cell(exercise, STARTS[exercise] + indent(body, "    "))


def assert_says(verdict, words):
    assert verdict.status == Status.NOT_YET
    assert words in str(verdict)


@pytest.mark.parametrize(
    "body",
    [
        PLT_BARS + PLT_LABEL + "plt.xticks(rotation=45)\nplt.tight_layout()\nplt.show()",
        "axes = table.plot.barh(x='category', y='share')\n" + LABEL + "return axes",
        "plt.figure()\naxes = table.set_index('category').share.plot(kind='bar')\n" + LABEL,
        on_axes("axes.bar(range(10), table.share * 100, tick_label=table.category)"),
        on_axes("axes.bar(table.category, (table.share * 100).round())"),
        on_axes("axes.barh(table.category.str.replace(' ', '\\n'), table.share, log=True)"),
        on_axes("for _, row in table.iterrows(): axes.bar(row['category'], row['share'])"),
        "table = table[table.share > 0].sort_values('share')\n" + on_axes(BARS),
        on_axes(BARS) + "print(table)\nshow_chart(figure, alt='Bars')",
        on_axes(BARS) + "plt.close()\nreturn figure, axes",
        "figure, axes = pokerlib.notebook.new_chart('t', 'x', 'y')\n" + BARS,
    ],
)
def test_any_ordinary_bar_chart_passes(body):
    verdict = judge_chart("frequency_chart", body)
    assert verdict.status == Status.PASSED, str(verdict)
    assert verdict.stand_ins == ()


@pytest.mark.parametrize(
    "body",
    [
        "plt.plot(rounds, means, 'o-')\nplt.plot([1, 9], [1, 1])\n" + PLT_LABEL + "plt.show()",
        "axes = pd.DataFrame({'x': rounds, 'y': means}).plot(x='x', y='y')\n" + LABEL,
        "axes = pd.Series(payouts, index=rounds).expanding().mean().plot(logx=True)\n" + LABEL,
        on_axes("axes.plot(rounds, payouts, rounds, [round(mean, 2) for mean in means])"),
        on_axes("axes.plot([str(n) for n in rounds], means)"),
        on_axes("axes.plot(means)"),
    ],
)
def test_any_ordinary_line_chart_passes(body):
    verdict = judge_chart("running_mean_chart", body)
    assert verdict.status == Status.PASSED, str(verdict)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (on_axes("axes.bar(table.category, table['count'])"), "the counts, and not the shares"),
        (on_axes("axes.bar(table.category, sorted(table.share))"), "not the right length"),
        (on_axes("axes.bar(range(10), table.share)"), "not labelled with the names"),
        (on_axes("axes.bar(table.category, table['Share'])"), "no column or row of that name"),
        (on_axes("axes.bar(table.category, table.count)"), '`["count"]`'),
        (on_axes(BARS + "axes.set_yscale('log')"), "log scale is on the axis with the names"),
        (on_axes("axes.plot(table.category, table.share)"), "has no bars"),
        (NEW + BARS, "no title, no label on its x axis and no label on its y axis."),
        (NEW + BARS + "axes.set_title = 't'", "`set_title` is a method"),
        (NEW + BARS + "axes.title('t')", "labelled with `set_title`"),
        (PLT_BARS + "plt.set_title('t')", "as in `plt.title`"),
        (PLT_BARS + "plt.title = 't'", "`plt.title` is a function"),
        (PLT_BARS + "plt.show()\n" + PLT_LABEL, "before any `plt.show()`"),
        ("axes = plt.subplots()\n" + BARS, "it takes two names"),
        ("axes, figure = plt.subplots()\n" + BARS, "gives the figure first"),
        ("figure, axes = plt.subplot()\n" + BARS, "with an s at the end"),
        ("return table", "starts no chart"),
        ("while True: plt.figure()", "more than 8 charts"),
    ],
)
def test_a_wrong_bar_chart_is_told_why(body, words):
    assert_says(judge_chart("frequency_chart", body), words)
    assert callable(plt.title)


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("axes.plot(means, rounds)", "takes x first"),
        ("axes.plot(rounds, payouts)", "each round's own payout"),
        ("axes.plot(range(1, len(means)), means)", "as many x values as y values"),
        ("for n in rounds: axes.plot(n, means[n - 1])", "each of just one point"),
        ("axes.axhline(means[-1])", "no line made by `plot`"),
    ],
)
def test_a_wrong_line_chart_is_told_why(drawing, words):
    assert_says(judge_chart("running_mean_chart", on_axes(drawing)), words)


def test_a_slip_after_a_right_chart_blames_no_line_of_the_chart():
    verdict = judge_chart("frequency_chart", on_axes(BARS) + "show_chart(figure)")
    assert_says(verdict, "'alt'")
    assert set(verdict.lines) <= {"show_chart(figure)"}
    assert "changes nothing" not in str(verdict)


def test_pyplot_that_an_earlier_cell_spoilt_is_explained(monkeypatch):
    monkeypatch.setattr(plt, "xlabel", "Share")
    assert_says(judge_chart("frequency_chart", PLT_BARS + PLT_LABEL), "Restart Kernel")


def test_a_check_leaves_no_figure_or_file_and_keeps_the_student_s_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own, before = plt.figure(), plt.get_fignums()
    body = PLT_BARS + PLT_LABEL + "plt.savefig('mine.png')"
    assert judge_chart("frequency_chart", body).status == Status.PASSED
    assert (plt.get_fignums(), own.axes, list(tmp_path.iterdir())) == (before, [], [])
    plt.close(own)


def test_a_right_chart_of_a_wrong_table_keeps_its_marks():
    verdict = judge_cell("frequency_chart", "def frequency_table(hands):\n    return len(hands)")
    assert (verdict.status, verdict.stand_ins) == (Status.PASSED, ("frequency_table",))


SECOND_DECK = "other = VideoPoker(ANY_PAIR, Deck(seed))"


@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        ("frequency_table", "str(category) for", "category for", "The entry for `'category'`"),
        ("frequency_table", "hand.evaluate() for", "hand for", "every count is 0"),
        ("frequency_table", "len(hands)", "len(table)", "number of rows and not of hands"),
        ("frequency_table", "len(hands)", "len(hands) * 100", "percentages"),
        ("frequency_table", "in Category", "in seen", "Only the categories that came up"),
        ("frequency_table", '"count"', '"counts"', "no column called `count`"),
        ("frequency_table", "return table", "print(table)", "returned None"),
        ("running_mean_chart", "total += paid", "total = paid", "It is their total"),
        ("play_rounds", "game.draw(strategy(game.hand))", "strategy(game.hand)", "before any draw"),
        ("play_rounds", "strategy(game", "keep_matches(game", "not of the strategy given"),
        ("play_rounds", "Deck(seed)", "Deck()", "must be made from its seed"),
        ("play_rounds", "in seeds", "in range(len(seeds))", "not the seeds given"),
        ("play_rounds", "game.payout", "game.payout - 1", "profits"),
        ("play_rounds", "    return", "        return", "8 seeds, but the list has 1 item"),
        ("paired_differences", SECOND_DECK, "other = VideoPoker()", "must be made from its seed"),
        ("paired_differences", SECOND_DECK, "other = VideoPoker(deck=one._deck)", "from one deck"),
        (
            "paired_differences",
            f"one.draw(first(one.hand))\n        {SECOND_DECK}",
            "other = VideoPoker(deck=one._deck); one.draw(first(one.hand))",
            "both hands are dealt from one deck",
        ),
        ("paired_differences", "second(other", "first(other", "every difference is 0"),
        ("paired_differences", "append(one", "append(-one", "is not right"),
        (
            "paired_differences",
            "one.payout - other.payout",
            "abs(one.payout - other.payout)",
            "minus",
        ),
        ("poster_machine", "Rules(pays)", "Rules(pays, Rank.JACK)", "Every pair must pay"),
        ("poster_machine", "Rules(pays)", "Rules({**pays, Category.PAIR: 0})", "a pair is 0"),
        ("poster_machine", "Rules(pays)", "Rules(pays, Rank.TWO, 2)", "must be 3, and not 2"),
        ("poster_machine", "FOUR_OF_A_KIND] = 20", "ROYAL_FLUSH] = 50", "must pay 250"),
        ("poster_machine", "FLUSH] = 4", "FLUSH] = 2", "Flush pays 2, but Straight is weaker"),
        ("poster_machine", "= 20", "= 25", "99.314%"),
    ],
)
def test_a_slip_is_named(exercise, old, new, words):
    assert_says(judge_with_slip(exercise, old, new), words)


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("frequency_table", "return table", "return table.round(3).set_index('category')[::-1]"),
        ("frequency_table", "return table", "return table.rename(columns=str.title)"),
        ("frequency_table", "return table", "table.plot.bar(); print(table); return table"),
        ("frequency_table", "str(category) for", "category.name for"),
        ("play_rounds", "return payouts", "print(payouts); return pd.Series(payouts)"),
        ("play_rounds", "payouts.append", "show(game.hand); payouts.append"),
        ("paired_differences", "return differences", "return tuple(map(float, differences))"),
    ],
)
def test_a_clumsy_right_answer_passes(exercise, old, new):
    verdict = judge_with_slip(exercise, old, new)
    assert verdict.status == Status.PASSED, str(verdict)


def test_no_single_box_keeps_the_poster_s_promises_and_hits_the_target():
    """A lower pay never raises the return, so it is enough to try each at its lowest."""
    for category in list(Category)[2:-1]:
        pays = {**ANY_PAIR.pays, category: ANY_PAIR.pays[category - 1]}
        assert odds.solve(Rules(pays)).expected_payout > 0.99


@pytest.mark.parametrize(
    ("mean", "spread"),
    [
        ("statistics.mean(paid)", "statistics.stdev(paid)"),
        ("statistics.fmean(paid)", "statistics.pstdev(list(paid))"),
        ("sum(paid) / len(paid)", "math.sqrt(sum((x - mean) ** 2 for x in paid) / len(paid))"),
        ("pd.Series(paid).mean()", "pd.Series(paid).std()"),
    ],
)
def test_a_passing_interval_works_on_a_run_s_payouts(mean, spread):
    source = (
        f"def confidence_interval(paid):\n    mean = {mean}\n"
        f"    margin = 1.96 * {spread} / len(paid) ** 0.5\n    return mean - margin, mean + margin"
    )
    assert judge_cell("confidence_interval", source).status == Status.PASSED
    interval = run_cell(source, namespace("5b"))["confidence_interval"]
    run = odds.simulate_play(2000, odds.keep_matches, seed=1)
    assert interval(run.payouts) == pytest.approx(run.interval, abs=1e-4)


def test_the_examples_in_the_prose_are_true():
    first, second = namespace("5a"), namespace("5b")
    assert first["play_rounds"](odds.keep_matches, [7, 8, 9]) == [0, 2, 1]
    assert second["paired_differences"](second["chase_flushes"], odds.keep_matches, [114]) == [-1]
    stingiest = Rules(dict(zip(Category, [*range(9), 250])))
    assert f"{float(odds.solve(stingiest).expected_payout):.1%}" == "118.5%"


LEFT_OVER = """
cards = parse_cards("5H 6S 7D 8C KD")
unseen = [card for card in PACK if card not in cards]
def hold_value(cards, hold):
    draws = list(combinations(unseen, 5 - len(hold)))
    return sum(ANY_PAIR.payout([*hold, *draw]) for draw in draws) / len(draws)
"""


@pytest.mark.parametrize(
    ("drawn", "cause"),
    [("*draw", "reads `unseen`, a variable from one"), ("draw", "where one card is wanted")],
)
def test_a_slip_in_hold_value_gets_its_cause(drawn, cause):
    assert cause in judge_cell("hold_value", LEFT_OVER.replace("*draw", drawn)).causes[0]
