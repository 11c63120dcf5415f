"""The exact worth of any strategy, and where it goes wrong."""

from functools import cache

import numpy as np

from pokerlib.hand import Category, PokerHand
from pokerlib.odds import holds, mistakes, symmetry
from pokerlib.odds.arrays import (
    HANDS,
    Array,
    batches,
    batches_with_progress,
    hand_numbers,
    to_cards,
)
from pokerlib.odds.arrays import every_hand as all_hands
from pokerlib.odds.kinds import categories_of
from pokerlib.odds.lines import HIGHEST_PAY
from pokerlib.odds.solver import Outcome, best_holds
from pokerlib.odds.strategies import Strategy, holds_chosen
from pokerlib.odds.tables import Table, as_table, table_for
from pokerlib.rules import ANY_PAIR, Rules, has_house_rules


class Assessment(Outcome):
    """A strategy's outcome and costliest mistakes. `note` says what the figures rest on."""

    def __init__(self, totals: Array, pays: Table | Array, decisions: mistakes.Decisions) -> None:
        table = as_table(pays)
        super().__init__(totals, table)
        self.mistakes = mistakes.costliest(decisions)
        self.habits = mistakes.habits(decisions)
        self.every_hand = len(decisions.losses) == HANDS
        if self.every_hand and table.assumption:
            self.note = table.note
        elif self.every_hand:
            self.note = "Exact: the strategy was asked about every hand."
        elif table.assumption:
            self.note = (
                "Exact only if the payout and the strategy treat suits alike, as they did in every "
                "spot check.\nTo be certain, use every_hand=True."
            )
        else:
            self.note = (
                "Exact only if the strategy treats suits alike, as it did in every spot check.\n"
                "To be certain, use every_hand=True."
            )

    def __repr__(self) -> str:
        return f"{self._figures()}\n{self.note}"


def assess(strategy: Strategy, rules: Rules = ANY_PAIR, *, every_hand: bool = False) -> Assessment:
    """Score a strategy over all deals and all draws.

    It is asked about each standard hand twice, under different relabellings of the suits, and
    about every hand dealt as a flush or better. If suits change what it does or what the machine
    pays, or every_hand is True, it is then asked about all 2,598,960 hands. A strategy seen to
    vary is refused.
    """
    table = table_for(rules, every_hand=every_hand)
    weights = symmetry.standard_hands()[1]
    groups, numbers = _spot_checks()
    hands = all_hands()[:, numbers]
    chosen = _ask(strategy, hands, rules)

    prints = _fingerprints(hands, chosen, table)
    suspect = np.isin(groups, groups[prints != prints[groups]])
    again = np.flatnonzero(suspect)[:10_000]
    _require_same(hands[:, again], chosen[again], _ask(strategy, hands[:, again], rules))

    if every_hand or suspect.any() or not table.suits_alike:
        everything = _ask(strategy, all_hands(), rules)
        _require_same(hands, chosen, everything[numbers])
        return _score(all_hands(), everything, np.ones(HANDS, np.uint8), rules, table)
    return _score(hands[:, : len(weights)], chosen[: len(weights)], weights, rules, table)


def assess_once(strategy: Strategy, rules: Rules) -> Assessment:
    """assess() with no spot checks, for an exercise check that has to be quick."""
    weights = symmetry.standard_hands()[1]
    hands = all_hands()[:, _spot_checks()[1][: len(weights)]]
    return _score(hands, _ask(strategy, hands, rules), weights, rules, table_for(rules))


@cache
def _spot_checks() -> tuple[Array, Array]:
    """The hands to ask about: the standard hand that each relabels, and its own number.

    The first 134,459 are one for each standard hand, in order.
    """
    standard = symmetry.standard_hands()[0]
    each = np.arange(standard.shape[1])
    strong = each[categories_of(standard) >= Category.FLUSH]
    random = np.random.RandomState(0)
    first = random.randint(24, size=len(each))
    second = (first + random.randint(1, 24, size=len(each))) % 24
    groups = np.concatenate([each, each, np.tile(strong, 24)])
    ways = np.concatenate([first, second, np.repeat(np.arange(24), len(strong))])
    return groups, hand_numbers(symmetry.relabelled(standard[:, groups], ways))


def _ask(strategy: Strategy, hands: Array, rules: Rules) -> Array:
    chosen = np.empty(hands.shape[1], np.uint8)
    for batch in batches_with_progress(len(chosen), "hands"):
        chosen[batch] = holds_chosen(strategy, hands[:, batch], rules)
    return chosen


def _fingerprints(hands: Array, chosen: Array, table: Table) -> Array:
    """Each hold's worth under arbitrary pays. Holds with the same chances get the same one."""
    pays = table.totals_for(np.random.RandomState(0).randint(HIGHEST_PAY, size=len(table.pays)))
    prints = np.empty(len(chosen), np.int64)
    for batch in batches(len(chosen)):
        values = holds.hold_values(table.subsets(hands[:, batch]), pays)
        prints[batch] = _pick(values, chosen[batch])
    return prints


def _pick(values: Array, chosen: Array) -> Array:
    picked: Array = values[chosen, np.arange(values.shape[1])]
    return picked


def _require_same(hands: Array, before: Array, after: Array) -> None:
    changed = np.flatnonzero(before != after)
    if len(changed):
        hand = PokerHand(to_cards(hands[:, changed[0]]))
        raise ValueError(
            f"The strategy gave two different answers for {hand}. "
            "One that picks at random, or remembers earlier hands, cannot be scored exactly. "
            "Estimate its payout with simulate_play."
        )


def _score(hands: Array, chosen: Array, weights: Array, rules: Rules, table: Table) -> Assessment:
    uses = np.zeros(len(table.totals), np.int64)
    both = np.array([chosen, chosen])
    best_kinds = np.empty(len(chosen), np.int16)
    losses = np.empty(len(chosen))
    for batch in batches_with_progress(len(chosen), "deals"):
        subsets = table.subsets(hands[:, batch])
        holds.count_uses(uses, subsets, chosen[batch], weights[batch])
        values = holds.hold_values(subsets, table.totals)
        both[1, batch] = best_holds(values, rules)
        kinds = holds.subset_kinds(hands[:, batch]) if has_house_rules(rules) else subsets
        best_kinds[batch] = _pick(kinds, both[1, batch])
        worth, best_worth = _pick(values, both[:, batch])
        losses[batch] = (best_worth - worth) / holds.SCALE
    decisions = mistakes.Decisions(hands, weights, both, best_kinds, losses)
    return Assessment(table.line_totals(uses), table, decisions)
