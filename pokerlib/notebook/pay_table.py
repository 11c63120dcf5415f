"""The pay table on the front of the machine."""

from html import escape

import numpy as np

from pokerlib.cards import Rank
from pokerlib.hand import Category, PokerHand
from pokerlib.odds.arrays import progress_bar
from pokerlib.odds.kinds import as_hands, categories_of, examples
from pokerlib.odds.memory import Memory
from pokerlib.odds.survey import hushed
from pokerlib.odds.symmetry import relabelled
from pokerlib.rules import Rules, checked_payout, has_house_rules, line_name, whole_payout

Lines = dict[str, set[int]]  # Each line's name, and what it pays.
MOST_ROWS = 24

_house_lines: Memory[Lines] = Memory()


def pay_table_html(rules: Rules, winning: PokerHand | None = None) -> str:
    """The machine's lines, best first. If a final hand is given and it pays, its line is lit."""
    if has_house_rules(rules):
        lines = dict(_house_lines.get(rules, lambda: _sample(rules)))
    else:
        table = reversed(list(rules.pays.items()))
        lines = {str(each): {pay} for each, pay in table if pay or each != Category.HIGH_CARD}
    lit = None
    if winning is not None and (pay := checked_payout(rules, winning)):
        lit = line_name(rules, winning, pay)
        lines[lit] = {pay, *lines.get(lit, ())}  # The sample may have missed it.

    rows = []
    for place, (name, pays) in enumerate(lines.items()):
        text = f"{escape(_label(rules, name))}</span> <b>{_amounts(pays)}</b>"
        if name == lit:
            rows.append(f'<li class="poker-lit"><span>► {text}</li>')
        elif place < MOST_ROWS:
            rows.append(f"<li><span>{text}</li>")
    if len(rows) < len(lines):
        rows.append(f"<li><span>and {len(lines) - len(rows):,} more</span></li>")
    return f'<ul class="poker-pays" aria-label="Pay table">{"".join(rows)}</ul>'


def _sample(rules: Rules) -> Lines:
    """The paying lines among a hand of each strength, and the straight flushes of every suit.

    A full survey would keep the player of a slow rule waiting.
    """
    each = examples(5)[:, ::-1]
    best = each[:, categories_of(each) >= Category.STRAIGHT_FLUSH]
    ways = np.random.RandomState(0).randint(24, size=each.shape[1])
    hands = np.hstack([*[relabelled(best, way) for way in (0, 6, 12, 18)], relabelled(each, ways)])
    lines: Lines = {}
    with hushed(), progress_bar(hands.shape[1], "hands", "Reading the pay table") as bar:
        for hand in as_hands(hands):
            if pay := whole_payout(rules, hand):
                lines.setdefault(line_name(rules, hand, pay), set()).add(pay)
            bar.update()
    return dict(sorted(lines.items(), key=lambda line: -max(line[1])))


def _label(rules: Rules, name: str) -> str:
    if name == str(Category.PAIR) and rules.lowest_pair > Rank.TWO:
        return f"Pair, {rules.lowest_pair.label} or higher"
    return name


def _amounts(pays: set[int]) -> str:
    low, high = min(pays), max(pays)
    if low == high:
        return f"{low:,}"
    return f"{low:,}&nbsp;{'or' if len(pays) == 2 else 'to'}&nbsp;{high:,}"
