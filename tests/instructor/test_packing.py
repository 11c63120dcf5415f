"""What is handed in is found by trying it, however it has been named and packed."""

import io
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from a_class import READ_RANK, as_csv, grade, lay_out, lesson, model, rows_of, sorting, zipped
from nbconvert import PythonExporter
from nbformat.v4 import new_code_cell, new_notebook

import support
from classroom.grading.intake.names import owners
from pokerlib.cli import main
from pokerlib.grading import check_file
from pokerlib.lab import LESSONS
from pokerlib.lessons.checks import COURSE
from support import sweep

STARTER = (LESSONS / "projects/showdown.py").read_text("utf-8")
RIGHT, BLANK = sorting(), lesson("02a", solved=False)
WRONG = sorting(READ_RANK, "return label")
CARDS, GAME = model("video_poker").split("class Deck:")
UNUSED = ("    def deal(", "    def get_random_card(self):\n        pass\n\n    def deal(")
NO_WHEEL = ("if ranks == [2, 3, 4, 5, 14]:", "if False:")
A_CLONE = {
    "c/pyproject.toml": "",
    "c/pokerlib/__init__.py": "",
    "c/tests/instructor/format_2/02a_sorting.ipynb": RIGHT,
    "c/notebooks/solutions/02a_sorting.ipynb": support.lesson("02a"),
    "c/notebooks/solutions/projects/showdown.py": model("showdown"),
    "c/my-course/02a_sorting.ipynb": BLANK,
}
FROM_A_PACKAGE = "import sys; sys.path.append('../lib')\nfrom tools.ranks import read"
OWN = json.loads(json.dumps(RIGHT).replace("### BEGIN SOLUTION", "# mine"))
# Each student's files, and the lesson, score and a part of the note of each row that they get.
CLASS = {
    "backup": (
        {"showdown.py": model("showdown"), "old/showdown.py": STARTER},
        [("showdown", "22", "")],
    ),
    "two tries": (
        {"video_poker.py": model("video_poker", *NO_WHEEL), "new/mine.py": model("video_poker")},
        [("video_poker", "14", "video_poker.py gets 13.2 of 14, and does not count")],
    ),
    "kim": ({"KimA17.py": model("video_poker", *UNUSED)}, [("video_poker", "14", "")]),
    "misnamed": ({"showdown.py": model("video_poker")}, [("video_poker", "14", "")]),
    "site": (
        {
            "projects_video_poker.py": f"from helpers import *\nclass Deck:{GAME}",
            "projects_helpers.py": CARDS,
        },
        [("video_poker", "14", "")],
    ),
    "json": (
        {"a.ipynb.json": dict(reversed(RIGHT.items())) | {"metadata": RIGHT.metadata}},
        [("2a", "6.3", "")],
    ),
    "exported": (
        {"03_showdown.py": PythonExporter().from_notebook_node(lesson("03"))[0]},
        [("3", "5", "")],
    ),
    "clone": (
        {"all.zip": zipped(A_CLONE)},
        [("2a", "0", ""), ("", "0", "`solutions` holds the course's own")],
    ),
    "windows": ({"VideoPoker.pyw": model("video_poker")}, [("video_poker", "14", "")]),
    "package": (
        {
            "work/a.ipynb": sorting(READ_RANK, "return read(label)", extra=FROM_A_PACKAGE),
            "lib/tools/__init__.py": "",
            "lib/tools/ranks.py": "read = int",
        },
        [("2a", "6.3", "")],
    ),
    "runs": (
        {
            "a.ipynb": sorting(READ_RANK, "return read(label)", extra="%run ./b.ipynb"),
            "b.ipynb": new_notebook(cells=[new_code_cell("read = int")]),
        },
        [("2a", "6.3", ""), ("", "0", "not one of the course's lessons")],
    ),
    "tidy": ({"solutions/a.ipynb": OWN}, [("2a", "6.3", "")]),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    root = tmp_path_factory.mktemp("packing")
    files = {f"{who}/{name}": it for who, (own, _) in CLASS.items() for name, it in own.items()}
    grade(lay_out(root / "in", files), root / "g.csv")
    return rows_of(root / "g.csv")


@pytest.mark.parametrize("who", CLASS)
def test_the_work_is_found(rows, who):
    found, expected = [row for row in rows if row["student"] == who], CLASS[who][1]
    assert [(row["lesson"], row["score"]) for row in found] == [each[:2] for each in expected]
    for row, (_, _, note) in zip(found, expected):
        assert note in row["note"] if note else row["note"] == ""


GRADED = [each for each in COURSE.lessons(COURSE.newest_format).values() if each.points]


@pytest.mark.parametrize("each", sweep(GRADED, but=GRADED[-2:]), ids=lambda each: each.id)
def test_no_starter_counts_as_attempted(each):
    path = LESSONS / (f"projects/{each.program}" if each.program else f"{each.file}.ipynb")
    result = check_file(path).result
    assert (result.is_attempted, result.notes) == (False, [])


def canvas(*students):
    rows = [["Student", "ID", "Poker (7)"], ["Points Possible", "", "10"]]
    return as_csv(rows + [[name, id, ""] for name, id in students])


def upload(tmp_path, files, book, *options):
    """The gradebook's last column, and the summary."""
    lay_out(tmp_path, {"class.zip": zipped(files), "export.csv": book})
    _, done = grade(
        tmp_path / "class.zip", tmp_path / "g.csv", "--gradebook", tmp_path / "export.csv", *options
    )
    marks = [[*row.values()][-1] for row in rows_of(tmp_path / "g_gradebook.csv")]
    return marks[book.count("Points Possible") :], done.stdout


def test_an_untouched_lesson_is_not_set_and_displaces_nothing(tmp_path):
    done, untouched = lesson("01a"), lesson("01b", solved=False)
    files = {f"s_{n}_{n}0_a.zip": {"01a.ipynb": done, "01b.ipynb": untouched} for n in (1, 2)}
    files |= {"s_3_30_mine.ipynb": done, "s_3_31_fresh.ipynb": lesson("01a", solved=False)}
    marks, said = upload(tmp_path, files, canvas(("A", 1), ("B", 2), ("C", 3)))
    assert marks == ["10", "10", "10"]
    assert "adds up: 1a. That is assumed" in said
    assert not re.search(r"\b1b[ .]", (tmp_path / "g_report.html").read_text("utf-8"))


def test_half_a_program_is_marked_as_the_project_that_was_set(tmp_path):
    half = model("showdown").split("\ndef winner")[0]
    marks, _ = upload(
        tmp_path, {"s_1_10_mine.py": half}, canvas(("A", 1)), "--assignment", "showdown"
    )
    assert marks == ["7.5"]


def test_canvas_s_odd_names_and_its_feedback(tmp_path):
    files = {
        "lee_101_9001_Poker_2026-01-02-10-11-12.ipynb": RIGHT,
        "team_1_102_9002_a.zip": {"a.ipynb": RIGHT},
        "kim_103_9003_7_b.py": PythonExporter().from_notebook_node(WRONG)[0],
        "anon_104_9004_a.pdf": "%PDF",
    }
    marks, said = upload(tmp_path, files, canvas(*[("S", n) for n in range(101, 105)]))
    assert marks == ["10", "10", "9.21", ""]
    assert "anon_104 (Canvas has hidden whose it is)" in said
    with zipfile.ZipFile(tmp_path / "g_feedback.zip") as archive:
        sent = {name: archive.read(name) for name in archive.namelist()}
    notebook = nbformat.reads(sent["lee_101_9001_feedback.ipynb"].decode(), as_version=4)
    nbformat.validate(notebook)
    assert "6.3 of 6.3" in notebook.cells[0].outputs[0].data["text/html"]
    (page,) = zipfile.ZipFile(io.BytesIO(sent["team1_102_9002_feedback.zip"])).namelist()
    assert page.endswith(".html")
    script = sent["kim_103_9003_feedback.py"].decode()
    assert "read_rank: 0 of 0.5" in script and {line[0] for line in script.splitlines()} == {"#"}
    assert sent["anon_104_9004_feedback.pdf"].startswith(b"%PDF")


def test_a_name_that_fits_two_students_fills_in_neither(tmp_path):
    marks, said = upload(tmp_path, {"team_1_102_9002_a.ipynb": "{"}, canvas(("A", 1), ("B", 102)))
    assert marks == ["", ""] and "its id could be 1 or 102" in said


def test_a_moodle_group_is_not_a_participant(tmp_path):
    book = "Identifier,Full name,Maximum Grade,Grade\nParticipant 12,Bo Li,10,\n"
    marks, said = upload(tmp_path, {"Red_12_assignsubmission_file/a.ipynb": RIGHT}, book)
    assert marks == [""] and "number 12 is Bo Li, so this may be a group" in said


def test_a_time_in_a_student_s_own_name_is_not_blackboard_s():
    files = ["lee_101_9001_Poker_2026-01-02-10-11-12_v2.ipynb", "kim_102_9002_a.ipynb"]
    assert [it.id for it in owners([*map(Path, files)], COURSE)] == ["101", "102"]


@pytest.mark.parametrize(
    ("file", "book", "words"),
    [
        (
            "P_lee_attempt_2026-01-02-10-11-12_a.ipynb",
            "Username,P [Total Pts: 20 Percentage] |9\nlee,",
            "'Percentage'",
        ),
        (
            "P_lee_attempt_2026-01-02-10-11-12_a.ipynb",
            "Username,P [Total Pts: 20 Letter] |9\nlee,",
            "'Letter'",
        ),
        ("lee_1_9_a.ipynb", "Student,ID,P (7)\nPoints Possible,,10\nLee,1,\nKim,2,B+", "'B+'"),
        (
            "L_1_assignsubmission_file/a.ipynb",
            "Identifier,Grade,Scale\nParticipant 1,,Good",
            "Scale",
        ),
        ("anon_aB3xZ_9001_a.ipynb", canvas(("Lee", 1)), "anonymous grading"),
    ],
)
def test_what_we_cannot_be_sure_of_is_refused(tmp_path, capsys, file, book, words):
    lay_out(tmp_path, {f"in/{file}": RIGHT, "export.csv": book})
    options = ["--out", f"{tmp_path}/g.csv", "--gradebook", f"{tmp_path}/export.csv"]
    assert main(["grade", f"{tmp_path}/in", *options]) == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.glob("g*"))
