"""One untidy class is graded once, by the real command, and each test reads its own row."""

from pathlib import Path

import nbformat
import psutil
import pytest
from a_class import READ_RANK, grade, lay_out, lesson, sorting, without_metadata
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from classroom.grading.intake.names import owners
from pokerlib.cli import main
from pokerlib.lessons.checks import COURSE
from support import is_answer


def without_checks(notebook):
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith("check(")]
    return notebook


def with_checks_as(template):
    notebook = sorting()
    for cell in notebook.cells:
        if cell.source.startswith("check("):
            cell.source = template.format(cell.source)
    return notebook


def blank_but_claiming_to_pass():
    notebook = lesson("02a", solved=False)
    for cell in notebook.cells:
        if cell.source.startswith("check("):
            said = {"text/plain": f"{cell.metadata.nbgrader.grade_id}: passed."}
            cell.source, cell.outputs = "print('passed')", [new_output("display_data", said)]
            cell.metadata.nbgrader.points = 100
    return notebook


def with_answers_at(place):
    """The blank lesson, with the answers in new cells."""
    notebook = lesson("02a", solved=False)
    answers = [new_code_cell(cell.source) for cell in lesson("02a").cells if is_answer(cell)]
    notebook.cells[place:place] = answers
    return notebook


def two_lessons():
    notebook = lesson("03")
    notebook.cells += lesson("02a", solved=False).cells
    return notebook


def from_the_future():
    notebook = sorting()
    notebook.metadata.pokerlib.format = 99
    return notebook


def with_last(cell):
    notebook = sorting()
    notebook.cells.append(cell)
    return notebook


def with_an_answer_as_text():
    notebook = sorting()
    next(filter(is_answer, notebook.cells)).cell_type = "markdown"
    return notebook


BY_HAND = {"nbgrader": {"grade": True, "solution": True, "grade_id": "why", "points": 2}}
STUB = "def read_rank(text):\n    raise NotImplementedError()"
NAMED = 'named = {"A": 1, "J": 11, "Q": 12, "K": 13}'
# If any of these ran, the cell would fail, and the row would have a note.
INSTALLS = """!touch ran
%pip install --log ran no-such-package
import os; assert not os.path.exists("ran")"""
END_OF_CELL = f"{READ_RANK}\n    ### END SOLUTION"
# Each file, what it holds, its score, and words that its note must have.
CLASS = {
    "lee_4411_Part II (1).ipynb": (sorting(), 6.3, ""),
    "Zoë Núñez/week 1/mine.ipynb": (without_metadata(sorting()), 6.3, ""),
    "=1+1.ipynb": (sorting(READ_RANK, "return '<script>'"), 5.8, ""),
    "blank.ipynb": (lesson("02a", solved=False), 0, ""),
    "warns.ipynb": (sorting(READ_RANK, f"__import__('warnings').warn('hm'); {READ_RANK}"), 6.3, ""),
    "answer hangs.ipynb": (sorting(READ_RANK, "while True: pass"), 5.8, "read_rank never finished"),
    "cell hangs.ipynb": (
        sorting(END_OF_CELL, f"{END_OF_CELL}\nwhile True: pass"),
        6.3,
        "more than 10 seconds",
    ),
    "exits.ipynb": (sorting(extra="exit()"), 6.3, "Cell 3 calls exit()"),
    "answer exits.ipynb": (sorting(READ_RANK, "exit()"), 5.8, "read_rank calls exit()"),
    "dies.ipynb": (
        sorting(READ_RANK, "__import__('os')._exit(1)"),
        5.8,
        "read_rank ended the kernel",
    ),
    "hoards.ipynb": (
        sorting(extra="x = []\nwhile True: x.append(b'x' * 10**7 + b'y')"),
        6.3,
        "1 GB",
    ),
    "waits.ipynb": (sorting(extra="input()"), 6.3, "waits for typing"),
    "syntax.ipynb": (sorting(READ_RANK, "return int(label"), 5.8, "SyntaxError"),
    "deleted.ipynb": (without_checks(sorting()), 6.3, ""),
    "edited.ipynb": (blank_but_claiming_to_pass(), 0, "read_rank passed, but the grader disagrees"),
    "commented.ipynb": (with_checks_as("# test it\n{}  # passes"), 6.3, ""),
    "printed.ipynb": (with_checks_as("print({})"), 6.3, ""),
    "nested.ipynb": (with_checks_as("if True:\n    {}"), 6.3, ""),
    "over a stub.ipynb": (sorting(END_OF_CELL, f"{END_OF_CELL}\n{STUB}\n"), 6.3, ""),
    "over a draft.ipynb": (with_last(new_code_cell("def by_value(card): return 0")), 6.3, ""),
    "by hand.ipynb": (with_last(new_markdown_cell("Aces.", metadata=BY_HAND)), 6.3, ""),
    "as text.ipynb": (with_an_answer_as_text(), 6.3, "holds an answer but is not code"),
    "kim/imports.ipynb": (sorting(NAMED, "from ranks import NAMED as named"), 6.3, ""),
    "installs.ipynb": (sorting(extra=INSTALLS), 6.3, ""),
    "timed.ipynb": (sorting("def read_rank", "%%time\ndef read_rank"), 6.3, ""),
    "half a cell.ipynb": (sorting(END_OF_CELL, f"{END_OF_CELL}\nprint(read_rank("), 6.3, "Syntax"),
    "mentions.ipynb": (sorting(extra='# next time: check("is_pair")'), 6.3, ""),
    "sleeps.ipynb": (sorting(extra="import time; time.sleep(999)"), 6.3, "Cell 3"),
    "07_bug_hunt (1).ipynb": (lesson("07"), 6, "does not say whose it is"),
    "ola/scan.pdf": ("%PDF", 0, "no notebook or project here, only scan.pdf"),
    "answers first.ipynb": (with_answers_at(2), 6.3, ""),
    "answers last.ipynb": (with_answers_at(99), 6.3, ""),
    "calls early.ipynb": (
        sorting("def read_rank", "read_rank('KS')\ndef read_rank"),
        6.3,
        "NameError",
    ),
    "no ending": (sorting(), 6.3, ""),
    "twice.ipynb": (lesson("02a", solved=False), 0, "same student and lesson"),
    "twice (1).ipynb": (sorting(), 6.3, "same student and lesson"),
    "two lessons.ipynb": (two_lessons(), 5, "the part that is lesson 2a"),
    "showdown.ipynb": (lesson("03"), 5, ""),
    "empty.ipynb": ("", 0, "empty"),
    "corrupt.ipynb": (nbformat.writes(sorting())[:900], 0, "damaged"),
    "other.ipynb": (new_notebook(cells=[new_code_cell("1")]), 0, "not one of the course's"),
    "future.ipynb": (from_the_future(), 0, "newer pokerlib"),
}
BESIDE = {"kim/ranks.py": "NAMED = {'A': 1, 'J': 11, 'Q': 12, 'K': 13}"}
STRAYS = ["notes.txt", ".ipynb_checkpoints/lee-checkpoint.ipynb", "__MACOSX/._lee.ipynb"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    files = {name: content for name, (content, _, _) in CLASS.items()} | dict.fromkeys(STRAYS, "x")
    lay_out(root / "download", files | BESIDE)
    before = contents(root / "download")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("TQDM_DISABLE")
        patch.setenv("GRADED_BY", str(root))
        rows, done = grade(root / "download", root / "grades.csv", "--timeout", "10")
    return {"root": root, "rows": rows, "done": done, "before": before}


@pytest.mark.parametrize("name", CLASS)
def test_each_accident_costs_only_what_it_must(graded, name):
    _, score, note = CLASS[name]
    row = graded["rows"][name]
    assert float(row["score"]) == score, row
    assert note in row["note"] if note else row["note"] == ""


def test_the_table(graded):
    rows = graded["rows"]
    assert set(rows) == set(CLASS)
    lee = rows["lee_4411_Part II (1).ipynb"]
    assert list(lee)[:7] == ["file", "student", "lesson", "score", "max_score", "note", "read_rank"]
    assert list(lee.values())[1:7] == ["lee_4411", "2a", "6.3", "6.3", "", "0.5"]
    assert rows["Zoë Núñez/week 1/mine.ipynb"]["student"] == "Zoë Núñez"
    showdown = rows["showdown.ipynb"]
    assert (showdown["max_score"], showdown["tie_break (bonus)"], showdown["read_rank"]) == (
        "4",
        "1",
        "",
    )


def test_a_manually_graded_cell_is_left_for_the_instructor(graded):
    report = (graded["root"] / "grades_report.html").read_text("utf-8")
    assert "<h3>Lesson 2a: why</h3>\n<blockquote><b>by hand:</b> Aces." in report


def test_students_text_stays_text(graded):
    row = graded["rows"]["=1+1.ipynb"]
    assert (row["file"], row["student"]) == ("'=1+1.ipynb", "'=1+1")
    pages = [path.read_text("utf-8") for path in (graded["root"] / "grades_feedback").iterdir()]
    assert len(pages) == len(CLASS)
    assert any("&lt;script&gt;" in page for page in pages)
    assert not any("<script" in page for page in pages)


def test_the_run_shows_progress_changes_nothing_and_leaves_no_kernel(graded):
    assert f"{len(CLASS)}/{len(CLASS)}" in graded["done"].stderr
    assert "Traceback" not in graded["done"].stderr
    assert "notes.txt" in graded["done"].stdout
    assert contents(graded["root"] / "download") == graded["before"]
    environments = [process.info["environ"] or {} for process in psutil.process_iter(["environ"])]
    assert not any(each.get("GRADED_BY") == str(graded["root"]) for each in environments)


def test_the_14_point_rubric():
    points = {name: n for each in COURSE.lessons(2).values() for name, n in each.points.items()}
    rubric = {"play": 1, "card_order": 1, "round_deal": 0.5, "round_draw": 0.5, "hand_init": 1}
    rubric |= {
        "hand_str": 0.8,
        "numbered": 0.6,
        "ask_discards": 0.6,
        "ask_again": 0.4,
        "payout": 0.4,
    }
    rubric |= {name: 0.8 for name in points if name.startswith("is_")}
    assert rubric.items() <= points.items()
    assert sum(rubric.values()) == pytest.approx(14)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (
            ["lee_LATE_4411_98_Part II.ipynb", "o brien_77001_x.ipynb"],
            ["lee_4411", "o brien_77001"],
        ),
        (["all/Ana/01_card_and_deck.ipynb", "all/Bo/a.ipynb"], ["Ana", "Bo"]),
        (
            ["A1/lee_4411_a.ipynb", "A2/lee_4411_b.ipynb", "kim.ipynb"],
            ["lee_4411", "lee_4411", "kim"],
        ),
        (["Poker_2026_mlee_attempt_2026-09-30-21-14-05_a.ipynb"], ["mlee"]),
        (
            ["Bo Li_31001_assignsubmission_file/a.ipynb", "Al/poker_2026_v2.ipynb"],
            ["Bo Li_31001", "Al"],
        ),
        (["Ana Ruiz - Lesson 2a.ipynb", "Bo - 02a_sorting"], ["Ana Ruiz", "Bo"]),
        (["ann/ICS_111_poker.ipynb", "bo/ICS_111_poker.ipynb"], ["ann", "bo"]),
        (["ICS_111_ann.ipynb", "ICS_111_bo.ipynb"], ["ICS_111_ann", "ICS_111_bo"]),
        (["week1/Ana/a.ipynb", "week1/Bo/a.ipynb", "week2/Ana.ipynb"], ["Ana", "Bo", "Ana"]),
        (
            [f"Poker_1_{n}_smith_Tentative_2026-09-30-21-14-05_a_b.ipynb" for n in "ja"],
            ["j_smith", "a_smith"],
        ),
        (["lee_42_987_a.ipynb", "kim_7_1_2_b.ipynb"], ["lee_42", "kim_7"]),
        (["Ana/showdown.py", "Ana/old/showdown.py"], ["Ana", "Ana"]),
        (["Ana/01_card_and_deck.ipynb"], ["Ana"]),
        (["Zoe\u0308 - 03_showdown (2).ipynb", "kim.ipynb.json"], ["Zoë", "kim"]),
    ],
)
def test_students_names(files, names):
    assert [each.student for each in owners([*map(Path, files)], COURSE)] == names


@pytest.mark.parametrize(
    ("folder", "out", "words"),
    [
        ("class.zip", "a.csv", "does not exist"),
        (".", "a.ipynb", ".csv"),
        (".", "a.csv", "no notebooks"),
    ],
)
def test_bad_arguments(tmp_path, capsys, folder, out, words):
    assert main(["grade", str(tmp_path / folder), "--out", str(tmp_path / out)]) == 2
    assert words in capsys.readouterr().err
