"""The pay-table designer: change the rules, and see their exact outcome."""

import copy
from fractions import Fraction

import ipywidgets as widgets

from pokerlib.cards import Rank
from pokerlib.notebook import charts
from pokerlib.notebook.number_box import NumberBox
from pokerlib.notebook.panel import Panel, refill, row
from pokerlib.odds import Solution, solve
from pokerlib.rules import ANY_PAIR, Rules, require_rules

LOWEST_RETURN, HIGHEST_RETURN = Fraction(97, 100), Fraction(99, 100)


class Designer(Panel):
    """`rules` and `solution` follow the controls. While a box is wrong, each is that error."""

    description = "the pay-table designer"

    def __init__(self, rules: Rules = ANY_PAIR) -> None:
        require_rules(rules)
        self._original = rules
        self.pays = {
            category: NumberBox(pay, description=str(category))
            for category, pay in rules.pays.items()
        }
        ranks = [(rank.name.title(), rank) for rank in Rank]
        self.lowest_pair = widgets.Dropdown(
            options=ranks, value=rules.lowest_pair, description="Lowest pair"
        )
        self.max_discards = widgets.Dropdown(
            options=range(6), value=rules.max_discards, description="Discard limit"
        )
        self._report = widgets.HTML().add_class("poker-figure")
        controls = [*self.pays.values(), self.lowest_pair, self.max_discards]
        super().__init__([row(controls)])
        self.children += (self._report,)  # Below the notice, which belongs by the boxes.
        self.add_class("poker-designer")
        self.watch(controls, lambda: refill(self._report, self._solve))

    @property
    def rules(self) -> Rules:
        pays = {category: box.number() for category, box in self.pays.items()}
        rules = copy.copy(self._original)  # A house rule stays, with whatever it has stored.
        Rules.__init__(rules, pays, self.lowest_pair.value, self.max_discards.value)
        return rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._original = rules
        for category, pay in rules.pays.items():
            self.pays[category].value = pay
        self.lowest_pair.value, self.max_discards.value = rules.lowest_pair, rules.max_discards

    @property
    def solution(self) -> Solution:
        return solve(self.rules)

    def _solve(self) -> str:
        pays, solution = self.rules.pays, self.solution
        payout = solution.expected_payout
        places = 2  # Or more, where rounding would carry the figure across an end of the target.
        while verdict(round(payout, places + 2)) != verdict(payout):
            places += 1
        return (
            f'<p class="poker-headline" role="status">Return <b>{float(payout):.{places}%}</b>, '
            f"variance <b>{solution.variance:,.2f}</b>. {verdict(payout)}</p>"
            f"<p>For pays of {', '.join(map(str, pays.values()))}.</p>"
            + charts.money(solution)._repr_html_()
        )


def verdict(payout: Fraction) -> str:
    if payout > HIGHEST_RETURN:
        return "Too generous: the target is 97% to 99%."
    if payout < LOWEST_RETURN:
        return "Too low: the target is 97% to 99%."
    return "On target: between 97% and 99%."
