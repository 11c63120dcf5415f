"""Lesson 5a's tables and charts, marked with no screen."""

import subprocess
import sys

from a_class import lay_out, lesson
from nbformat.v4 import new_code_cell

from support import is_answer

DRAFT = """def frequency_chart(hands):
    plt.bar(range(10), frequency_table(hands)["count"])
    plt.show()

frequency_chart(hands);"""
WITH_PYPLOT = """def frequency_chart(hands):
    table = frequency_table(hands)
    display(table)  # to see it
    table.plot.barh(x="category", y="share", title="Most hands are poor")
    plt.xlabel("Share")
    plt.savefig("mine.png")
    plt.show()

frequency_chart(hands)"""


def checked(notebook, folder):
    lay_out(folder, {"work.ipynb": notebook})
    command = [sys.executable, "-m", "pokerlib", "check", "work.ipynb"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=folder)


def test_an_untidy_notebook_that_draws_with_pyplot_gets_full_marks(tmp_path):
    notebook = lesson("05a")
    for cell in notebook.cells:
        cell.source = cell.source.replace("axes.bar(dice", "axes.barh(dice")
        if is_answer(cell) and "def frequency_chart" in cell.source:
            cell.source = WITH_PYPLOT
    notebook.cells += [new_code_cell("%matplotlib inline"), new_code_cell(DRAFT)]
    done = checked(notebook, tmp_path)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "work.ipynb: 10 of 10")
    assert [path.name for path in tmp_path.iterdir()] == ["work.ipynb"]


def test_a_wrong_table_and_an_unlabelled_line_each_cost_only_their_own_marks(tmp_path):
    notebook = lesson("05a")
    for cell in filter(is_answer, notebook.cells):
        cell.source = cell.source.replace("/ len(hands)", "/ 10")
        cell.source = cell.source.replace('axes.set_xlabel("Rounds played")', "")
    done = checked(notebook, tmp_path)
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "work.ipynb: 6 of 10")
    assert "frequency_chart: 2 of 2" in done.stdout
    assert "no label on its x axis" in done.stdout
