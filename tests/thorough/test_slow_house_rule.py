"""Lesson 8 as most students will answer it: by trying all 48 substitutes, every time."""

import nbformat

from pokerlib.grading import check_file
from support import lesson

ANSWERS = {
    "answer-best_substitute": """
def best_substitute(four):
    spare = [card for card in PACK if card not in four]
    return max(spare, key=lambda card: PokerHand(four + [card]).strength)
""",
    "answer-own_machine": """
class OwnRules(WildMachine):
    def payout(self, hand):
        if [card.rank for card in hand].count(8) == 4:
            return 30
        return super().payout(hand)

def own_machine():
    pays = dict(zip(Category, [0, 0, 1, 1, 2, 3, 4, 9, 33, 200]))
    return OwnRules(pays, Rank.JACK, 5)
""",
}


def test_a_slow_but_right_machine_gets_full_marks(tmp_path):
    notebook = lesson("08")
    cells = {cell.id: cell for cell in notebook.cells}
    for name, source in ANSWERS.items():
        cells[name].source = source
    nbformat.write(notebook, tmp_path / "slow.ipynb")
    marks = check_file(tmp_path / "slow.ipynb")
    assert marks.are_full, str(marks)
    assert "treats suits alike" in str(marks)
