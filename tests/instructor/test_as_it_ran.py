"""The grader never gives less than a real kernel did, or than plain Python would."""

import json
import random
import re
import subprocess
import sys
import textwrap

import pytest
from a_class import READ_RANK, grade, lay_out, lesson, model, sorting
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_output

from classroom.grading import marking
from pokerlib.grading import check_file, grade_folder
from support import is_answer, sweep


def indented(header, footer=""):
    return lambda text: f"{header}\n{textwrap.indent(text, '    ')}\n{footer}"


def annotated(text):
    return re.sub(r"(def \w+\(\w+)\):", r"\1: NotHereYet):", text)


def in_a_module(text):
    name = re.search(r"^(?:def|class) (\w+)", text, re.M)[1]
    return f"%%writefile {name}_file.py\n{text}", f"%run -i {name}_file.py"


def deep(text):
    branches = "".join(f"    elif n == {n}:\n        return {n}\n" for n in range(1, 250))
    return f"def same(n):\n    if n == 0:\n        return 0\n{branches}\n{text}"


# Each turns an answer's cell into one cell or several.
WAYS = [
    lambda text: ("from __future__ import annotations", annotated(text)),
    lambda text: f"from __future__ import annotations\n{annotated(text)}",
    lambda text: f"%%time\n{text}",
    lambda text: f"%%capture shown\n{text}",
    lambda text: f"import asyncio\nawait asyncio.sleep(0)\n{text}",
    lambda text: f"quit = 0\n{text}\nassert quit == 0",
    lambda text: f"{text}\nprint(no_such_name)",
    lambda text: f"!echo hello\n%precision 3\n{text}",
    lambda text: textwrap.indent(text, "  "),
    lambda text: f"exec({text!r})",
    lambda text: text.replace("    ", "\t"),
    indented('if passed("read_rank") or "read_rank" not in globals() or "YOUR" in "":'),
    indented("try:", "except ValueError:\n    pass"),
    indented('if __name__ == "__main__":'),
    in_a_module,
    deep,
    lambda text: text.replace("return ", "return not ", 1),
]


def varied(seed):
    """The ways are dealt out in turn, so that three notebooks in a row have them all."""
    ways = random.Random(seed // 3).sample(WAYS, len(WAYS)) * 2
    ways, notebook, cells = iter(ways[seed % 3 * 6 :]), lesson("02a"), []
    for cell in notebook.cells:
        made = next(ways)(cell.source) if is_answer(cell) else None
        cells += map(new_code_cell, [made] if isinstance(made, str) else made) if made else [cell]
    notebook.cells = cells
    return notebook


@pytest.mark.parametrize("seed", sweep(range(12), but=range(3)))
def test_against_a_real_kernel(tmp_path, seed):
    notebook = NotebookClient(varied(seed), allow_errors=True).execute(cwd=tmp_path)
    in_the_kernel = set(re.findall(r"✓ (\w+) \(", str(notebook)))
    assert len(in_the_kernel) >= 4
    marks = check_file(lay_out(tmp_path / "in", {"a.ipynb": notebook}) / "a.ipynb")
    assert {id for id, got in marks.result.points.items() if got} >= in_the_kernel


def split(files):
    head, rest = files["video_poker.py"].split("class PokerHand:")
    hand, game = re.split(r"\n(?=def )", rest, maxsplit=1)
    names = "Deck, PokerHand, PAYS, WELCOME, OFFER, PROMPT, BAD_NUMBER, REPEATED"
    return {
        "parts.py": f"{head}class PokerHand:{hand}",
        "video_poker.py": f"from parts import {names}\n{game}",
    }


def changed(old, new):
    return lambda files: {name: text.replace(old, new, 1) for name, text in files.items()}


def with_the_future(files):
    files = changed("def __eq__(self, other)", "def __eq__(self, other: Card)")(files)
    return changed("import random", "from __future__ import annotations\nimport random")(files)


def with_a_data_file(files):
    reading = "import json, pathlib\nSUITS = json.loads(pathlib.Path('suits.json').read_text())"
    return changed('SUITS = ["D", "H", "S", "C"]', reading)(files) | {
        "suits.json": '["D", "H", "S", "C"]'
    }


A_SCRIPT_S_START = """import argparse, signal, sys
sys.stdout.reconfigure(encoding="utf-8")
signal.signal(signal.SIGINT, signal.SIG_DFL)
OPTIONS = argparse.ArgumentParser().parse_args()"""
STYLES = [
    split,
    with_the_future,
    with_a_data_file,
    changed("class Deck:", "TABLE = sum(n * n for n in range(3 * 10**7))\nclass Deck:"),
    changed("class Deck:", deep("class Deck:")),
    changed("class Deck:", f"BIG = {' + '.join('1' * 1000)}\nassert BIG == 1000\nclass Deck:"),
    changed(
        "class Deck:",
        "import dataclasses\n@dataclasses.dataclass\nclass Seat:\n    n: int\nclass Deck:",
    ),
    changed('if __name__ == "__main__":', "if True:"),
    changed("class Deck:", "class Deck(list):"),
    changed("SUIT_NAMES =", f"{A_SCRIPT_S_START}\nSUIT_NAMES ="),
]


@pytest.mark.parametrize("seed", sweep(range(8), but=range(2)))
def test_against_plain_python(tmp_path, seed):
    files = {"video_poker.py": model("video_poker")}
    chosen = random.Random(seed // 2).sample(STYLES, len(STYLES))[seed % 2 :: 2]
    for style in sorted(chosen, key=STYLES.index):
        files = style(files)
    lay_out(tmp_path, files)
    played = subprocess.run(
        [sys.executable, "video_poker.py"],
        cwd=tmp_path,
        input="1\n0\n",
        text=True,
        capture_output=True,
    )
    assert (played.returncode, played.stderr) == (0, "")
    result = check_file(tmp_path / "video_poker.py").result
    assert result.score == 14
    assert all("waits for typing" in note for note in result.notes)


def cards(old, new):
    notebook = lesson("01a")
    for cell in filter(is_answer, notebook.cells):
        assert old in cell.source
        cell.source = cell.source.replace(old, new)
    return notebook


def held_back():
    notebook = sorting()
    last = [*filter(is_answer, notebook.cells)][-1]
    last.source = indented('if passed("read_rank"):')(last.source)
    return notebook


def said_to_pass(notebook):
    shown = new_output("display_data", {"text/plain": "read_rank: passed. Right on all 13."})
    next(it for it in notebook.cells if it.source == 'check("read_rank")').outputs = [shown]
    return notebook


def in_latin_1():
    text = model(
        "video_poker", "class Deck:", 'assert len("\xe9\xe8") == ord("\xe9") - 231\nclass Deck:'
    )
    return (
        f"# coding: latin-1\n{text}".replace("PokerHand", "Main\xe9")
        .replace("def play(", "PokerHand = Main\xe9\ndef play(")
        .encode("latin-1")
    )


EARLY = ("def __eq__(self, other)", "def __eq__(self, other: Card)")
NEW_F_STRING = """print(f"{", ".join("ab")}")"""
IS_OLD = sys.version_info < (3, 12)
# Each file, what it holds, its score, and words that its note must have.
CLASS = {
    "early/a.ipynb": (cards(*EARLY), 4, ""),
    "early program/video_poker.py": (model("video_poker", *EARLY), 14, "3.14"),
    "newer/a.ipynb": (sorting(extra=NEW_F_STRING), 6.3, "Python 3.14" if IS_OLD else ""),
    "held back/a.ipynb": (held_back(), 6.3, ""),
    "quit/a.ipynb": (sorting(READ_RANK, f"{READ_RANK} + quit", extra="quit = 0"), 6.3, ""),
    "sum/a.ipynb": (sorting(extra=" + ".join("1" * 1000)), 6.3, "Cell 3"),
    "longer sum/a.ipynb": (sorting(extra=" + ".join("1" * 100_000)), 6.3, "Cell 3"),
    "half a letter/a.ipynb": (sorting(extra="'\ud83d'"), 6.3, ""),
    "latin/video_poker.py": (in_latin_1(), 14, ""),
    "parts/video_poker.py": (
        split({"video_poker.py": model("video_poker")})["video_poker.py"],
        14,
        "",
    ),
    "stale/a.ipynb": (
        said_to_pass(sorting(READ_RANK, "return helper(label)")),
        5.8,
        "saved check says that read_rank passed, but the grader disagrees: ",
    ),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("ran")
    files = {name: content for name, (content, _, _) in CLASS.items()}
    files["parts/parts.py"] = split({"video_poker.py": model("video_poker")})["parts.py"]
    return root, grade(lay_out(root / "in", files), root / "g.csv")[0]


@pytest.mark.parametrize("name", CLASS)
def test_what_ran_for_the_student_earns_its_marks(graded, name):
    (_, score, note), row = CLASS[name], graded[1][name]
    assert float(row["score"]) == score, row
    assert note in row["note"] if note else row["note"] == ""


def test_a_saved_pass_that_does_not_hold_is_under_who_needs_a_look(graded):
    look = (graded[0] / "g_report.html").read_text("utf-8").split("<h2>")[1]
    assert look.startswith("Who needs a look") and ">stale</a>" in look and "helper" in look
    assert ">quit</a>" not in look


def test_a_feedback_page_has_the_whole_of_a_program(graded):
    (page,) = (graded[0] / "g_feedback").glob("parts-*")
    text = page.read_text("utf-8")
    assert "All of video_poker.py" in text and "All of parts.py" in text and "RANK_NAMES = " in text


def test_a_name_that_the_program_forgot_to_import_is_not_lent_to_it(tmp_path):
    files = split({"video_poker.py": model("video_poker")})
    files["video_poker.py"] = files["video_poker.py"].replace("PokerHand, ", "", 1)
    assert check_file(lay_out(tmp_path, files) / "video_poker.py").result.score < 14


def test_a_crash_of_ours_costs_one_row_and_gives_it_no_score(tmp_path, monkeypatch):
    def failing(notebook, its_lesson):
        return [] if its_lesson.id == "1a" else 1 / 0

    monkeypatch.setattr(marking, "written_answers", failing)
    grade_folder(
        lay_out(tmp_path / "in", {"a.ipynb": lesson("01a"), "b.ipynb": sorting()}),
        tmp_path / "g.csv",
    )
    first, second = (tmp_path / "g.csv").read_text("utf-8").splitlines()[1:]
    assert ",1a,4,4," in first and ",b,,,0," in second and "no fault of the student's" in second
    assert json.loads((tmp_path / "g_verdicts.json").read_bytes())["verdicts"]
