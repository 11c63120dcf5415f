"""A machine's pays as arrays, in the form that the solver and the simulator need.

A table numbers the sets of cards. A plain one can give all sets of a kind the same number,
where a house rule needs a number for every set.
"""

from abc import ABC, abstractmethod
from functools import cached_property, lru_cache

import numpy as np

from pokerlib.hand import PokerHand
from pokerlib.odds import holds, subsets
from pokerlib.odds.arrays import HANDS, Array, every_hand, from_cards, hand_numbers
from pokerlib.odds.kinds import kinds_of
from pokerlib.odds.lines import HIGHEST_PAY, Line, example_of_each_line, line_by_kind
from pokerlib.odds.memory import Memory
from pokerlib.odds.survey import Survey, hushed
from pokerlib.odds.symmetry import standard_hands, standard_kinds
from pokerlib.rules import ANY_PAIR, Rules, has_house_rules, require_rules, whole_payout


class Table(ABC):
    suits_alike = True
    assumption = False
    note = "Exact."

    def __init__(self, lines: list[Line], examples: list[PokerHand]) -> None:
        self.lines = lines
        self.solved: dict[int, tuple[Array, Array]] = {}  # by the limit on discards
        self.examples = from_cards(examples)
        self.pays = np.array([line.pay for line in lines], np.int64)
        self.categories = np.array([line.category for line in lines], np.intp)

    @cached_property
    def totals(self) -> Array:
        return self.totals_for(self.pays)

    @abstractmethod
    def totals_for(self, pays: Array) -> Array:
        """For each set, what the hands that contain it pay in all, given each line's pay."""

    @abstractmethod
    def lines_of(self, hands: Array) -> Array:
        """The line of each final hand."""

    @abstractmethod
    def subsets(self, hands: Array) -> Array:
        """A (32, n) array: the number of the set that each hold keeps of each hand."""

    @abstractmethod
    def subsets_of_deals(self, batch: slice) -> Array:
        """The same for some of the standard hands, or of all hands if suits are not alike."""

    @abstractmethod
    def line_totals(self, uses: Array) -> Array:
        """How often each line comes up, given holds.count_uses()."""


class PlainTable(Table):
    def __init__(self, rules: Rules) -> None:
        for category, pay in rules.pays.items():
            if pay > HIGHEST_PAY:
                raise ValueError(
                    f"{category} pays too much to work with: the limit is {HIGHEST_PAY:,}."
                )
        hands = example_of_each_line()
        lines = [Line(rules.pay_line(hand), rules.payout(hand), hand.evaluate()) for hand in hands]
        super().__init__(lines, hands)

    def totals_for(self, pays: Array) -> Array:
        totals: Array = holds.completions() @ pays
        return totals

    def lines_of(self, hands: Array) -> Array:
        return line_by_kind().take(kinds_of(hands))

    def subsets(self, hands: Array) -> Array:
        return holds.subset_kinds(hands)

    def subsets_of_deals(self, batch: slice) -> Array:
        return standard_kinds()[:, batch]

    def line_totals(self, uses: Array) -> Array:
        totals: Array = uses @ holds.completions()
        return totals


class HouseTable(Table):
    def __init__(self, rules: Rules, every_hand: bool) -> None:
        survey = Survey(rules, every_hand)
        super().__init__(survey.lines, survey.examples)
        self._has_every_hand = every_hand
        self._line_by_hand = survey.line_by_hand
        self._witnesses = list(zip(survey.examples, survey.lines))[:100]
        self.suits_alike = survey.suits_alike
        self.assumption = survey.assumed > 0
        if self.assumption:
            self.note = (
                "Exact only if the payout treats suits alike, as it did in every spot check: "
                f"that was assumed for {survey.assumed:,} of the {HANDS:,} hands.\n"
                "To be certain, solve with every_hand=True."
            )
        else:
            self.note = "Exact: the payout was asked about every hand whose suits could matter."

    def still_fits(self, rules: Rules, every_hand: bool) -> bool:
        """With a last guard against what Memory takes on trust, such as the library itself."""
        if every_hand and not self._has_every_hand:
            return False
        return all(whole_payout(rules, hand) == line.pay for hand, line in self._witnesses)

    def totals_for(self, pays: Array) -> Array:
        return subsets.totals_containing(pays[self._line_by_hand])

    def lines_of(self, hands: Array) -> Array:
        return self._line_by_hand.take(hand_numbers(hands))

    def subsets(self, hands: Array) -> Array:
        return subsets.subset_numbers(hands)

    def subsets_of_deals(self, batch: slice) -> Array:
        return self.subsets((standard_hands()[0] if self.suits_alike else every_hand())[:, batch])

    def line_totals(self, uses: Array) -> Array:
        totals = np.zeros(len(self.lines), np.int64)
        np.add.at(totals, self._line_by_hand, subsets.totals_within(uses))
        return totals


_plain_table = lru_cache(maxsize=8)(PlainTable)
_house_tables: Memory[HouseTable] = Memory()


def table_for(rules: Rules, *, every_hand: bool = False) -> Table:
    require_rules(rules)
    if not has_house_rules(rules):
        plain = rules if type(rules) is Rules else Rules(rules.pays, rules.lowest_pair)
        return _plain_table(plain)
    with hushed():
        return _house_tables.get(
            rules,
            lambda: HouseTable(rules, every_hand),
            lambda table: table.still_fits(rules, every_hand),
        )


def as_table(pays: Table | Array) -> Table:
    """A bare array stands for a plain machine: it has the pay of each line."""
    if isinstance(pays, Table):
        return pays
    table = PlainTable(ANY_PAIR)
    table.lines = [line._replace(pay=pay) for line, pay in zip(table.lines, pays.tolist())]
    table.pays = pays
    return table
