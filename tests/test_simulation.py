import statistics
import subprocess
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from tqdm import tqdm

from pokerlib import ANY_PAIR, JACKS_OR_BETTER, Card, odds
from pokerlib.odds import arrays
from pokerlib.odds.dealer import Dealer
from support import COUNTS


def test_deals_follow_the_exact_counts_and_the_seed():
    counts = odds.simulate_deals(5_000_000, seed=1)
    expected = np.array(COUNTS) / sum(COUNTS) * 5_000_000
    assert counts.sum() == 5_000_000
    assert (abs(counts.to_numpy() - expected) < 4 * np.sqrt(expected)).all()
    first, again, other = (odds.simulate_deals(1e4, seed).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_the_dealer_deals_ten_different_cards_evenly():
    hands, spares = Dealer(1).deal(26_000)
    assert (np.diff(np.sort(np.vstack([hands, spares]).astype(int), axis=0), axis=0) > 0).all()
    for cards in [hands.ravel(), *spares]:
        expected = len(cards) / 52
        assert ((np.bincount(cards, minlength=52) - expected) ** 2 / expected).sum() < 88


@pytest.mark.parametrize(
    ("strategy", "mean"), [(odds.never_discard, 0.6285683504), (odds.keep_matches, 1.2144671913)]
)
def test_play_estimates_the_exact_payout(strategy, mean):
    run = odds.simulate_play(70_000, strategy, seed=1)
    low, high = run.interval
    assert abs(run.mean - mean) < high - low
    assert run.mean == pytest.approx(run.payouts.mean())
    assert (high - low) / 2 == pytest.approx(1.96 * run.payouts.std(ddof=1) / 70_000**0.5)
    means = run.payouts.cumsum() / np.arange(1, 70_001)
    assert run.running["mean"].to_numpy() == pytest.approx(means[run.running.index - 1])


def test_payouts_suit_the_statistics_module_and_are_still_an_array():
    run = odds.simulate_play(2000, odds.keep_matches, seed=1)
    assert statistics.mean(run.payouts) == pytest.approx(run.mean)
    assert statistics.stdev(run.payouts) == pytest.approx(run.variance**0.5)
    assert statistics.mean(run.payouts - 1) == pytest.approx(run.mean - 1)
    rows = run.payouts.reshape(20, 100)
    assert [statistics.mean(row) for row in rows] == pytest.approx(rows.mean(axis=1).tolist())
    assert type(run.payouts.sum()) is np.int64
    assert repr(run.payouts[:0]) == "array([], dtype=int64)"


def test_solving_needs_no_pandas():
    program = "import sys, pokerlib.odds as o; print(o.solve(), 'pandas' in sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "Expected payout 1.2841, variance 4.64 False\n"


def test_best_play_is_the_same_vectorised_as_called_hand_by_hand():
    best = odds.solve(JACKS_OR_BETTER).strategy
    fast = odds.simulate_play(3000, best, JACKS_OR_BETTER, seed=2)
    plain = odds.simulate_play(3000, lambda hand: best(hand), JACKS_OR_BETTER, seed=2)
    assert np.array_equal(fast.payouts, plain.payouts)


def test_a_long_run_keeps_a_bounded_record():
    run = odds.simulate_play(3_000_000, odds.solve().strategy, seed=1)
    assert run.interval[0] < 1.2840656268 < run.interval[1]
    assert (len(run.payouts), run.counts.sum()) == (1_000_000, 3_000_000)
    assert len(run.running) <= 400


def test_a_strategy_may_answer_in_text_or_with_its_own_cards():
    def in_text(hand):
        return " ".join(map(str, odds.keep_matches(hand)))

    def with_copies(hand):
        return [Card(card.rank, card.suit) for card in odds.keep_matches(hand)]

    runs = [
        odds.simulate_play(500, each, seed=1) for each in (odds.keep_matches, in_text, with_copies)
    ]
    assert len({tuple(run.payouts) for run in runs}) == 1


@pytest.mark.parametrize(
    ("run", "error", "words"),
    [
        (lambda: odds.simulate_deals(10**9 + 1), ValueError, "1 to 1,000,000,000"),
        (lambda: odds.simulate_deals(0), ValueError, "not 0"),
        (lambda: odds.simulate_deals(2.5), TypeError, "whole number"),
        (lambda: odds.simulate_deals(5, seed=-1), ValueError, "seed"),
        (lambda: odds.simulate_play(10**8 + 1, odds.keep_matches), ValueError, "1 to 100,000,000"),
        (lambda: odds.simulate_play(5, "keep"), TypeError, "A strategy is a function"),
        (
            lambda: odds.simulate_play(500, odds.solve(JACKS_OR_BETTER).strategy, ANY_PAIR, 1),
            ValueError,
            "on the hand .* Too many discards",
        ),
    ],
)
def test_refusals(run, error, words):
    with pytest.raises(error, match=words):
        run()


def test_a_slow_run_shows_progress_and_can_be_interrupted(monkeypatch, capsys):
    def without_the_wait(delay, **options):
        assert delay == 2
        return tqdm(**options)

    def interrupt(hand):
        raise KeyboardInterrupt

    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(arrays, "tqdm", without_the_wait)
    with pytest.raises(KeyboardInterrupt):
        odds.simulate_play(10**8, interrupt)
    assert "/100M" in capsys.readouterr().err


@pytest.mark.parametrize("strategy", [odds.keep_matches, odds.never_discard])
def test_the_library_s_strategies_play_just_as_a_copy_of_them_does(strategy):
    ours, copy = (odds.simulate_play(40_000, it, seed=3) for it in (strategy, partial(strategy)))
    assert (ours.payouts == copy.payouts).all()


def test_the_library_s_strategy_is_held_to_the_discard_limit():
    with pytest.raises(ValueError, match="the limit is 2"):
        odds.simulate_play(100, odds.keep_matches, replace(ANY_PAIR, max_discards=2), seed=1)
