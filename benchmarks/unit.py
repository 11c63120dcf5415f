"""The benchmarks' unit of time: what pkrbot takes to deal, evaluate and tally 500,000 hands."""

import compileall
import timeit
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pkrbot

UNIT_DEALS = 500_000

Work = Callable[[], object]


def seconds(work: Work) -> float:
    return timeit.timeit(work, number=1)


def in_turns(*works: Work, tries: int = 5) -> list[float]:
    """The best time of each, taken in turns so that a busy moment falls on all alike."""
    rounds = [[seconds(work) for work in works] for _ in range(tries)]
    return [min(times) for times in zip(*rounds)]


def in_units(loop: Work, work: Work, tries: int) -> float:
    """For work of several units: the mean of each side, over about as many seconds of each.

    A best try would favour the loop, which alone can fit into one of a machine's quick moments.
    """
    repeats = max(1, round(seconds(work) / seconds(loop)))
    rounds = [(sum(seconds(loop) for _ in range(repeats)), seconds(work)) for _ in range(tries)]
    stretches, taken = map(sum, zip(*rounds))
    return taken / (stretches / repeats)


def pkrbot_sampling() -> Counter[str]:
    deck = pkrbot.Deck(1)
    return Counter(pkrbot.handtype(pkrbot.evaluate(deck.sample(5))) for _ in range(UNIT_DEALS))


def pkrbot_ten_hands_a_shuffle() -> Counter[str]:
    deck = pkrbot.Deck(1)
    tally: Counter[str] = Counter()
    for _ in range(UNIT_DEALS // 10):
        deck.shuffle()
        cards = deck.peek(50)
        for top in range(0, 50, 5):
            tally[pkrbot.handtype(pkrbot.evaluate(cards[top : top + 5]))] += 1
    return tally


def unit_loop() -> Work:
    for package in ("pokerlib", "classroom", "notebooks/checks"):  # as pip does when it installs
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    sampling, shuffling = in_turns(pkrbot_sampling, pkrbot_ten_hands_a_shuffle, tries=3)
    print(f"pkrbot's loop: {sampling:.2f} s sampling, {shuffling:.2f} s at ten hands a shuffle.")
    print("The unit is the faster of the two.")
    return pkrbot_sampling if sampling < shuffling else pkrbot_ten_hands_a_shuffle
