"""No harmless edit to a solved notebook changes its marks."""

import copy
import random

import pytest
from a_class import TAUGHT, grade, lay_out, lesson
from nbformat.v4 import new_code_cell, new_markdown_cell

from support import is_answer


def edited(start, chance):
    notebook, blank = lesson(start), lesson(start, solved=False)
    cells = notebook.cells
    stubs = [cell.source for cell in blank.cells if is_answer(cell)]
    checks = [cell.source for cell in cells if cell.source.startswith("check(")]
    answers = [cell for cell in cells if is_answer(cell)]

    def anywhere(cell):
        cells.insert(chance.randrange(len(cells) + 1), cell)

    def comment():
        cell = chance.choice([each for each in cells if each.cell_type == "code"])
        cell.source = f'# my try: check("winner")\n{cell.source}  \n\n# done?'

    def extra_check():
        form = chance.choice(["print({})", "{}; {}", "for _ in 'ab':\n    {}", "x = {}"])
        anywhere(new_code_cell(form.format(*chance.choices(checks, k=2))))

    def stub():
        anywhere(new_code_cell(chance.choice(stubs) + "\n"))

    def stub_in_the_cell():
        number = chance.randrange(len(answers))
        answers[number].source += "\n\n" + stubs[number]

    def draft():
        body = chance.choice(["return 1", "print('hm')", "return ("])
        anywhere(new_code_cell(chance.choice(stubs).replace("raise NotImplementedError()", body)))

    def draft_of_a_helper():
        anywhere(new_code_cell("def ranks_of(cards): return []\nSUITS = 'CDHS'"))

    def copied():
        anywhere(copy.deepcopy(chance.choice(cells)))

    def moved():
        anywhere(cells.pop(chance.randrange(len(cells))))

    def dropped_check():
        cells[:] = [cell for cell in cells if cell.source != checks[0]]

    def note():
        anywhere(new_markdown_cell("def: a word that I keep forgetting"))

    kinds = [comment, extra_check, stub, stub_in_the_cell, draft, draft_of_a_helper, copied, moved]
    for edit in chance.choices([*kinds, moved, dropped_check, note], k=14):
        edit()
    for cell in cells if chance.random() < 0.5 else []:
        cell.source = cell.source.replace("\n", "\r\n")
    return notebook


def test_no_harmless_edit_changes_the_marks(tmp_path):
    quick = [each for each in TAUGHT if each.id not in ("6", "8")]  # Those two solve machines.
    cases = {f"s{seed}x{each.id}.ipynb": each for each in quick for seed in range(2)}
    files = {name: edited(each.file, random.Random(name)) for name, each in cases.items()}
    rows, _ = grade(lay_out(tmp_path / "in", files), tmp_path / "grades.csv")
    assert {name: float(row["score"]) for name, row in rows.items()} == pytest.approx(
        {name: sum(each.points.values()) for name, each in cases.items()}
    )
