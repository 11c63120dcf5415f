"""Time pokerlib.odds beside other evaluators, in one run: python benchmarks/speed.py

The two sides of a ratio take turns, and the best try of each counts. The exit status is 1 if a
target is missed.
"""

import os
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path

os.environ["TQDM_DISABLE"] = "1"

import numpy as np
import phevaluator
import pkrbot
import pokerkit
import treys
from targets import missed, report
from unit import UNIT_DEALS, Work, in_turns, seconds, unit_loop

from pokerlib import ANY_PAIR, JACKS_OR_BETTER, Category, DeucesWild, odds
from pokerlib.odds.strategies import BestPlay

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "dhsc"]  # in Card.index order
A_USER_S = partial(odds.keep_matches)  # The library has a quicker way with its own strategy.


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


def pokerkit_deals(count: int) -> None:
    for _ in range(count):
        pokerkit.StandardHighHand(random.sample(pokerkit.Deck.STANDARD, 5))


def evaluation() -> None:
    hands = np.random.default_rng(1).random((500_000, 52)).argsort()[:, :5].copy()

    def peer(
        card: Callable[[str], object], evaluate: Callable[..., object], count: int
    ) -> tuple[int, Work]:
        cards = [card(name) for name in NAMES]
        ready = [[cards[index] for index in hand] for hand in hands[:count].tolist()]
        return count, lambda: list(map(evaluate, ready))

    entries: dict[str, tuple[int, Work]] = {
        "odds.categories": (len(hands), partial(odds.categories, hands)),
        "odds.strengths": (len(hands), partial(odds.strengths, hands)),
        "pkrbot": peer(pkrbot.Card, pkrbot.evaluate, len(hands)),
        "phevaluator": peer(
            phevaluator.Card.to_id, lambda h: phevaluator.evaluate_cards(*h), 10**5
        ),
        "treys": peer(treys.Card.new, partial(treys.Evaluator().evaluate, []), 10**5),
        "pokerkit": peer(
            lambda name: next(pokerkit.Card.parse(name)), pokerkit.StandardHighHand, 10**4
        ),
    }
    times = in_turns(*[work for _, work in entries.values()], tries=15)
    rates = {name: count / taken for (name, (count, _)), taken in zip(entries.items(), times)}
    for name, value in rates.items():
        print(f"{name:<20}{value:>14,.0f} hands a second")
    for name in ("odds.categories", "odds.strengths"):
        report(f"{name}, times pkrbot's rate", rates[name] / rates["pkrbot"], at_least=8)


def simulation(loop: Work) -> None:
    peer, ours = in_turns(loop, lambda: odds.simulate_deals(20 * UNIT_DEALS, seed=1))
    report("simulate_deals, times pkrbot's loop", 20 * peer / ours, at_least=100)
    peer, ours = in_turns(
        lambda: pokerkit_deals(100_000),
        lambda: odds.simulate_play(100_000, A_USER_S, seed=1),
    )
    report("simulate_play with keep_matches, times pokerkit's rate", peer / ours, at_least=1)
    small, large = (in_fresh_process(f"odds.simulate_deals({n})")[1] for n in (10**7, 10**8))
    report(
        f"peak memory at 100M deals over 10M deals ({small:.0f} MB)", large / small, at_most=1.05
    )


def solving(loop: Work) -> None:
    tries = [(seconds(loop), in_fresh_process("odds.solve(ANY_PAIR)")[0]) for _ in range(5)]
    unit, first = map(min, zip(*tries))
    report("first solve, units", first / unit, at_most=1)
    best = odds.solve(ANY_PAIR).strategy
    assert isinstance(best, BestPlay)
    fresh = [BestPlay(best.standard_holds, best.max_discards) for _ in range(5)]
    tables = [replace(JACKS_OR_BETTER, pays={Category.PAIR: pay}) for pay in range(1, 6)]
    jobs: list[tuple[str, Work, float]] = [
        ("further pay table", lambda: odds.solve(tables.pop()), 0.15),
        ("rank_holds", lambda: odds.rank_holds("4S 8D 9H JC AD"), 0.003),
        ("5,000,000 best-play rounds", lambda: odds.simulate_play(5_000_000, fresh.pop()), 1),
        ("assess keep_matches", lambda: odds.assess(A_USER_S), 3),
    ]
    unit, *times = in_turns(loop, *[work for _, work, _ in jobs])
    for (name, _, target), taken in zip(jobs, times):
        report(f"{name}, units", taken / unit, at_most=target)
    everything = (
        "best = odds.solve(ANY_PAIR).strategy; odds.simulate_play(5_000_000, best); "
        "odds.assess(odds.keep_matches); odds.assess(best, every_hand=True)"
    )
    report("peak memory of all that, MB", in_fresh_process(everything)[1], at_most=400)


def house_rules(loop: Work) -> None:
    work = "odds.solve(DeucesWild())"
    tries = [(seconds(loop), *in_fresh_process(work)) for _ in range(5)]
    units, times, megabytes = zip(*tries)
    report("first solve of Deuces Wild, units", min(times) / min(units), at_most=3)
    report("its peak memory, MB", max(megabytes), at_most=400)
    first, again = (seconds(lambda: odds.solve(DeucesWild())) for _ in range(2))
    report("the same machine solved again, as a share of the first", again / first, at_most=0.1)
    unit, taken = in_turns(loop, lambda: odds.rank_holds("2S 8D 9H JC AD", DeucesWild()))
    report("rank_holds on Deuces Wild, units", taken / unit, at_most=0.003)


def pkrbot_boards() -> tuple[int, int]:
    """The boards on which aces beat kings, and those on which they tie."""
    dealt = ["As", "Ah", "Kd", "Kc"]
    a, b, c, d = map(pkrbot.Card, dealt)
    rest = [pkrbot.Card(name) for name in NAMES if name not in dealt]
    evaluate, wins, ties = pkrbot.evaluate, 0, 0
    for board in combinations(rest, 5):
        aces, kings = evaluate([a, b, *board]), evaluate([c, d, *board])
        wins += aces > kings
        ties += aces == kings
    return wins, ties


def holdem() -> None:
    ours = partial(odds.equity, ["AS AH", "KD KC"])
    if tuple(ours().iloc[0][["win", "tie"]] * 1_712_304) != pkrbot_boards():
        sys.exit("odds.equity and pkrbot disagree.")
    peer, taken = in_turns(pkrbot_boards, ours, tries=3)
    report("equity before the flop, as a share of pkrbot's loop", taken / peer, at_most=0.05)


if __name__ == "__main__":
    evaluation()
    faster = unit_loop()
    simulation(faster)
    solving(faster)
    house_rules(faster)
    holdem()
    sys.exit(bool(missed))
