"""The pay-table designer: change the rules, and see their exact outcome."""

from fractions import Fraction

import ipywidgets as widgets

from pokerlib.cards import Rank
from pokerlib.notebook.panel import Panel, row
from pokerlib.odds import solve
from pokerlib.rules import ANY_PAIR, Rules, require_rules

LOWEST_RETURN, HIGHEST_RETURN = Fraction(97, 100), Fraction(99, 100)


class Designer(Panel):
    """`rules` and `solution` follow the controls, and keep their last good values on an error."""

    description = "the pay-table designer"

    def __init__(self, rules: Rules = ANY_PAIR) -> None:
        require_rules(rules)
        self.pays = {
            category: widgets.IntText(pay, description=str(category), continuous_update=True)
            for category, pay in rules.pays.items()
        }
        ranks = [(rank.name.title(), rank) for rank in Rank]
        self.lowest_pair = widgets.Dropdown(
            options=ranks, value=rules.lowest_pair, description="Lowest pair"
        )
        self.max_discards = widgets.Dropdown(
            options=range(6), value=rules.max_discards, description="Discard limit"
        )
        self._report = widgets.HTML()
        controls = [*self.pays.values(), self.lowest_pair, self.max_discards]
        super().__init__([row(controls), self._report])
        self.add_class("poker-designer")
        self.watch(controls, self._solve)

    def _solve(self) -> None:
        from pokerlib.notebook import charts

        try:
            pays = {category: box.value for category, box in self.pays.items()}
            rules = Rules(pays, self.lowest_pair.value, self.max_discards.value)
            self.solution, self.rules = solve(rules), rules
        except ValueError:
            self._report.value = ""  # The old figures would not describe what the boxes say.
            raise
        payout = self.solution.expected_payout
        if payout > HIGHEST_RETURN:
            verdict = "Too generous: the target is 97% to 99%."
        elif payout < LOWEST_RETURN:
            verdict = "Too stingy: the target is 97% to 99%."
        else:
            verdict = "On target: between 97% and 99%."
        self._report.value = (
            f'<p class="poker-headline" role="status">Return <b>{float(payout):.2%}</b>, '
            f"variance <b>{self.solution.variance:,.2f}</b>. {verdict}</p>"
            + charts.money(self.solution)._repr_html_()
        )
