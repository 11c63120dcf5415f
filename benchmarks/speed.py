"""Time pokerlib.odds beside other evaluators, in one run: python benchmarks/speed.py

Each time is the best of several tries. The exit status is 1 if a target is missed.
"""

import os
import random
import subprocess
import sys
import timeit
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

os.environ["TQDM_DISABLE"] = "1"

import numpy as np
import phevaluator
import pkrbot
import pokerkit
import treys

from pokerlib import ANY_PAIR, JACKS_OR_BETTER, odds

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "dhsc"]  # in Card.index order
UNIT_DEALS = 500_000
missed = []


def seconds(work: Callable[[], object], tries: int = 5) -> float:
    return min(timeit.repeat(work, number=1, repeat=tries))


def report(what: str, value: float, at_least: float = 0, at_most: float = 0) -> None:
    met = value >= at_least if at_least else value <= at_most
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"{what:<58}{value:>9.4g}   {target}{'' if met else '   MISSED'}")
    if not met:
        missed.append(what)


def in_fresh_process(work: str) -> tuple[float, float]:
    """The seconds that the work takes after the imports, and the process's peak MB (Linux)."""
    program = (
        "import time; from pokerlib import *; from pokerlib import odds\n"
        f"start = time.perf_counter(); {work}; print(time.perf_counter() - start)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    root = Path(__file__).parent.parent
    taken, kilobytes = subprocess.check_output([sys.executable, "-c", program], cwd=root).split()
    return float(taken), int(kilobytes) / 1024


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


def pokerkit_deals(count: int) -> None:
    for _ in range(count):
        pokerkit.StandardHighHand(random.sample(pokerkit.Deck.STANDARD, 5))


def evaluation() -> None:
    hands = np.random.default_rng(1).random((500_000, 52)).argsort()[:, :5].copy()

    def rate(card: Callable[[str], object], evaluate: Callable[..., object], count: int) -> float:
        cards = [card(name) for name in NAMES]
        ready = [[cards[index] for index in hand] for hand in hands[:count].tolist()]
        return count / seconds(lambda: list(map(evaluate, ready)))

    treys_evaluator = partial(treys.Evaluator().evaluate, [])
    rates = {
        "pkrbot": rate(pkrbot.Card, pkrbot.evaluate, len(hands)),
        "odds.categories": len(hands) / seconds(lambda: odds.categories(hands), 20),
        "odds.strengths": len(hands) / seconds(lambda: odds.strengths(hands), 20),
        "phevaluator": rate(
            phevaluator.Card.to_id, lambda h: phevaluator.evaluate_cards(*h), 10**5
        ),
        "treys": rate(treys.Card.new, treys_evaluator, 10**5),
        "pokerkit": rate(
            lambda name: next(pokerkit.Card.parse(name)), pokerkit.StandardHighHand, 10**4
        ),
    }
    for name, value in rates.items():
        print(f"{name:<20}{value:>14,.0f} hands a second")
    for name in ("odds.categories", "odds.strengths"):
        report(f"{name}, times pkrbot's rate", rates[name] / rates["pkrbot"], at_least=8)


def simulation(unit: float) -> None:
    deals = 10**7 / seconds(lambda: odds.simulate_deals(10**7, seed=1))
    report("simulate_deals, times pkrbot's loop", deals / (UNIT_DEALS / unit), at_least=100)
    peer = seconds(lambda: pokerkit_deals(100_000))
    ours = seconds(lambda: odds.simulate_play(100_000, odds.keep_matches, seed=1))
    report("simulate_play with keep_matches, times pokerkit's rate", peer / ours, at_least=1)
    small, large = (in_fresh_process(f"odds.simulate_deals({n})")[1] for n in (10**7, 10**8))
    report(
        f"peak memory at 100M deals over 10M deals ({small:.0f} MB)", large / small, at_most=1.05
    )


def solving(unit: float) -> None:
    first = min(in_fresh_process("odds.solve(ANY_PAIR)")[0] for _ in range(3))
    report("first solve, units", first / unit, at_most=1)
    odds.solve(ANY_PAIR)
    report(
        "further pay table, units",
        seconds(lambda: odds.solve(JACKS_OR_BETTER)) / unit,
        at_most=0.15,
    )
    report(
        "rank_holds, units",
        seconds(lambda: odds.rank_holds("4S 8D 9H JC AD"), 50) / unit,
        at_most=0.003,
    )
    fresh = [odds.solve(ANY_PAIR).strategy for _ in range(3)]
    best = seconds(lambda: odds.simulate_play(5_000_000, fresh.pop(), seed=1), 3)
    report("5,000,000 best-play rounds, units", best / unit, at_most=1)
    report(
        "assess keep_matches, units",
        seconds(lambda: odds.assess(odds.keep_matches), 3) / unit,
        at_most=3,
    )
    everything = (
        "best = odds.solve(ANY_PAIR).strategy; odds.simulate_play(5_000_000, best); "
        "odds.assess(odds.keep_matches); odds.assess(best, every_hand=True)"
    )
    report("peak memory of all that, MB", in_fresh_process(everything)[1], at_most=400)


if __name__ == "__main__":
    evaluation()
    loops = [seconds(loop, 3) for loop in (pkrbot_sampling, pkrbot_ten_hands_a_shuffle)]
    print(f"pkrbot's loop: {loops[0]:.2f} s sampling, {loops[1]:.2f} s at ten hands a shuffle.")
    print("The unit is the faster of the two.")
    simulation(min(loops))
    solving(min(loops))
    sys.exit(bool(missed))
