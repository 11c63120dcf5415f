"""From a course system's zip to its gradebook. The names follow each system's own source."""

import ast
import json
import re
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from a_class import READ_RANK, as_csv, grade, lay_out, lesson, model, rows_of, sorting, zipped

import support
from classroom.grading import gradescope
from classroom.grading.intake import download
from classroom.grading.reports import similarity, tables
from classroom.grading.running import workers as runner
from pokerlib.cli import main
from pokerlib.grading import grade_folder
from pokerlib.lessons.checks import COURSE

RIGHT, WRONG = sorting(), sorting(READ_RANK, "return label")
WORK = {
    # What a student hands in, oldest first, and the mark out of 100 that should go up.
    "right": ([("a.ipynb", RIGHT)], "100"),
    "late": ([("a.ipynb", WRONG)], "92.06"),
    "again": ([("a.ipynb", RIGHT), ("a-1.ipynb", WRONG)], "92.06"),
    "zipped": ([("a.zip", {"work/b.zip": {"a.ipynb": RIGHT}, "__MACOSX/._a.ipynb": "x"})], "100"),
    "blank": ([("a.ipynb", lesson("02a", solved=False))], "0"),
    "broken": ([("a.ipynb", "{")], "7"),
    "scan": ([("a.pdf", "%PDF")], "7"),
    "missing": ([], "7"),
    "excused": ([("a.ipynb", RIGHT)], "EX"),
    "strayed": ([("a.ipynb", lesson("07"))], "7"),
}
KINDS = [*WORK, *["right", "late", "blank", "missing"]]
NAMING = {
    "Canvas": "s{n}{late}_{n}_{n}0{turn}_{file}",
    "Moodle": "Same Name_{n}_assignsubmission_file/{file}",
    "Blackboard": "Poker_2_s_{n}_attempt_2026-09-30-21-14-0{turn}_{file}",
}
EXPORTS = {
    "Canvas": (
        [
            ["Student", "ID", "Section", "Quiz (5)", "Poker (77)"],
            ["  Points Possible", "", "", "5.00", "100.00"],
        ],
        lambda n, mark: [f"Núñez, S{n}", str(n), "A", "4.50", mark],
    ),
    "Moodle": (
        [["Identifier", "Full name", "Status", "Maximum Grade", "Grade"]],
        lambda n, mark: [f"Participant {n}", "Same Name", "Submitted", "100.00", mark],
    ),
    "Blackboard": (
        [
            [
                "Last Name",
                "First Name",
                "Username",
                "Availability",
                "Poker [Total Pts: 100 Score] |9",
            ]
        ],
        lambda n, mark: ["Name", "Same", f"s_{n}", "Yes", mark],
    ),
}


def export(system, marks):
    head, row = EXPORTS[system]
    return [*head, *(row(number, mark) for number, mark in marks.items())]


@pytest.mark.parametrize("system", NAMING)
def test_a_class_goes_from_its_zip_to_its_upload(tmp_path, system):
    kinds = dict(enumerate(KINDS, 40))
    files = {
        NAMING[system].format(n=n, late="_LATE" * (kind == "late"), turn=turn, file=file): content
        for n, kind in {**kinds, 999: "right"}.items()
        for turn, (file, content) in enumerate(WORK[kind][0])
    }
    if system == "Blackboard":  # Every username here starts alike, so only a receipt can tell.
        files["Poker_2_s_40_attempt_2026-09-30-21-14-00.txt"] = "Name: Same Name (s_40)\n"
    before = export(system, {n: "EX" if kind == "excused" else "7" for n, kind in kinds.items()})
    lay_out(tmp_path, {"class.zip": zipped(files), "export.csv": as_csv(before)})
    column = ["--column", "Poker"] * (system == "Canvas")
    rows, done = grade(
        tmp_path / "class.zip",
        tmp_path / "grades.csv",
        "--gradebook",
        tmp_path / "export.csv",
        *column,
    )

    marks = {number: WORK[kind][1] for number, kind in kinds.items()}
    if system == "Moodle":  # Its names do not say which of two files is the later.
        marks[42] = "100"
    assert (tmp_path / "grades_gradebook.csv").read_bytes() == as_csv(
        export(system, marks)
    ).encode()
    assert "999" in done.stdout.split("Not matched")[1].splitlines()[0]
    late = [row for row in rows.values() if "late" in row["note"]]
    assert len(late) == KINDS.count("late") * (system == "Canvas")

    names = zipfile.ZipFile(tmp_path / "grades_feedback.zip").namelist()
    assert len(set(names)) == len(rows)
    if system == "Canvas":
        assert ["41", "4100"] in [
            [part for part in name.split("_") if part.isdigit()][:2] for name in names
        ]
    if system == "Moodle":
        assert ["41", "assignsubmission", "file"] in [name.split("_")[1:4] for name in names]

    report = (tmp_path / "grades_report.html").read_text("utf-8")
    assert report.count("data:image/png") == 4
    assert not re.search(r'(src|href)="(?!data:|#|grades_feedback/)', report)
    assert all((tmp_path / link).exists() for link in re.findall(r'href="([^#].*?)"', report))
    assert "students, in <code>read_rank</code>.</b> This line uses" in report
    assert "►    return label</mark>" in report
    assert "2a, the same as the model solution" in report
    assert re.findall("<h2>(.*?)</h2>", report)[:2] == ["Who needs a look", "Marks"]
    assert "Handed in 7, which was not set" in report and "Handed in nothing" in report


def one_student(tmp_path, book, *options):
    lay_out(tmp_path, {"in/lee_42_9_a.ipynb": WRONG, "export.csv": book})
    files = ["--out", str(tmp_path / "g.csv"), "--gradebook", str(tmp_path / "export.csv")]
    return main(["grade", str(tmp_path / "in"), *files, *options])


def test_an_export_that_has_been_through_a_spreadsheet(tmp_path):
    book = "Marks;;\r\n\r\nStudent;ID;Poker (77)\r\n"
    book += "Points Possible;;10,00\r\nZo\xeb; 42,0 ;{}\r\n;;\r\n"
    assert one_student(tmp_path, book.format("").encode("cp1252")) == 0
    assert (tmp_path / "g_gradebook.csv").read_bytes() == book.format("9,21").encode("cp1252")


@pytest.mark.parametrize(
    ("book", "options", "words"),
    [
        (as_csv(export("Canvas", {42: ""})), [], "'Quiz (5)', 'Poker (77)'"),
        (as_csv(export("Canvas", {42: ""})), ["--column", "Pokr"], "no column 'Pokr'"),
        ("Student,ID,Poker (7)\nLee,42,", [], "no number of points possible"),
        ("Identifier,Grade,Maximum Grade\nParticipant 42,,#REF!", [], "it has '#REF!'"),
        ("name,mark\nLee,4", [], "not a Canvas"),
        (as_csv(export("Canvas", {42: ""})).encode("utf-16"), [], "CSV UTF-8"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_before_the_run(
    tmp_path, capsys, book, options, words
):
    assert one_student(tmp_path, book, *options) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "g.csv").exists()


def test_our_failure_is_tried_again_and_is_never_a_zero(tmp_path, monkeypatch):
    book, tries = as_csv(export("Canvas", {42: "7"})), tmp_path / "tries"
    failing = f"open({str(tries)!r}, 'a').write('x'); raise ImportError('no numpy')"
    monkeypatch.setattr("classroom.grading.running.launcher.WORKER", failing)
    assert one_student(tmp_path, book, "--column", "Poker") == 0
    (row,) = rows_of(tmp_path / "g.csv")
    assert (row["score"], tries.read_text()) == ("", "xx")
    assert "no fault of the student's" in row["note"] and "no numpy" in row["note"]
    assert (tmp_path / "g_gradebook.csv").read_bytes() == book.encode()


def test_a_second_run_replaces_all_or_nothing(tmp_path, monkeypatch):
    folder = lay_out(tmp_path, {"ann.ipynb": "{", "bo.ipynb": "{"})
    grade_folder(folder, tmp_path / "g.csv")
    before = {path: path.read_bytes() for path in tmp_path.rglob("g*") if path.is_file()}
    (folder / "bo.ipynb").unlink()

    def half_written(results, course, path, totals):
        path.write_text("file,stu")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(tables, "write_grades", half_written)
        grade_folder(folder, tmp_path / "g.csv")
    assert {path: path.read_bytes() for path in before} == before
    assert len(list((tmp_path / "g_feedback").iterdir())) == 2

    assert "Passed over" not in grade_folder(folder, tmp_path / "g.csv")
    assert [path.name[:3] for path in (tmp_path / "g_feedback").iterdir()] == ["ann"]


def test_a_zip_writes_nothing_outside_and_has_a_limit(tmp_path, monkeypatch):
    files = {"../../out.ipynb": "{", f"{tmp_path}/abs.ipynb": "{", "bo.zip": {"big": "0" * 2000}}
    lay_out(tmp_path, {"class.zip": zipped(files), "scratch/a/b/keep": ""})
    monkeypatch.setattr(download, "MOST_IN_ONE", 1000)
    found = download.entries(tmp_path / "class.zip", tmp_path / "scratch/a/b")
    assert {entry.path.parent for entry in found} == {tmp_path / "scratch/a/b"}
    assert not list(tmp_path.rglob("*.ipynb"))
    assert ["limit" in entry.trouble for entry in found] == [True, False, False]
    monkeypatch.setattr(download, "MOST_BYTES", 10)
    with pytest.raises(ValueError, match="limit"):
        download.entries(tmp_path / "class.zip", tmp_path / "nowhere")


def test_an_unreadable_folder_gets_a_row(tmp_path, monkeypatch):
    folder, scandir = (
        lay_out(tmp_path / "in", {"ann/a.ipynb": "{", "bo/a.ipynb": "{"}),
        download.os.scandir,
    )

    def refusing(path):
        if isinstance(path, str) and path.endswith("bo"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(download.os, "scandir", refusing)
    grade_folder(folder, tmp_path / "g.csv")
    assert (
        "cannot be read"
        in {row["student"]: row["note"] for row in rows_of(tmp_path / "g.csv")}["bo"]
    )


def test_a_program_is_one_row_whatever_its_files_are_called(tmp_path):
    cards, rest = model("video_poker").split("class Deck:")
    game = f"from cards import *\nclass Deck:{rest}"
    files = {
        "lee_42_1_video_poker.py": "def play(deck, ask): pass",
        "lee_42_2_cards.py": "",
        "lee_LATE_42_3_video_poker-1.py": game,
        "lee_LATE_42_4_cards-1.py": cards,
        "kim_7_5_KimA17.py": model("video_poker"),
        "ola_8_6_project_video_poker.ipynb": support.lesson("project_video_poker"),
    }
    rows, _ = grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv")
    found = [(row["student"], row["score"], row["note"][:25]) for row in rows.values()]
    assert found == [
        ("kim_7", "14", ""),
        ("lee_42", "14", "Handed in late."),
        ("ola_8", "0", "Not graded. This is the p"),
    ]


def test_gradescope_s_own_scripts_in_a_stand_in_tree(tmp_path):
    root = tmp_path / "autograder"
    assert main(["gradescope", "video_poker", "--out", str(tmp_path / "a.zip")]) == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(root / "source")
        (root / "run_autograder").write_bytes(archive.read("run_autograder"))
        (root / "run_autograder").chmod(archive.getinfo("run_autograder").external_attr >> 16)
    subprocess.run(["bash", root / "source/setup.sh"], cwd=Path(root.anchor), check=True)

    def results(files):
        lay_out(root / "submission", files)
        subprocess.run([root / "run_autograder"], cwd=root, check=True)
        return json.loads((root / "results/results.json").read_bytes())

    assert results({"notes.pdf": "x"})["output"].startswith("Hand in video_poker.py")
    found = results({"video_poker.py": model("video_poker", "[2, 3, 4, 5, 14]", "[]")})
    assert found["score"] == 13.2 == pytest.approx(sum(test["score"] for test in found["tests"]))
    (failed,) = (test for test in found["tests"] if test["score"] < test["max_score"])
    assert (failed["name"], failed["visibility"]) == ("is_straight", "visible")
    assert "Likely cause: The ace never counts as low" in failed["output"]


def test_work_is_alike_whatever_its_names_and_comments_but_not_if_it_is_short():
    def are_alike(*texts):
        return similarity.are_alike(*(similarity.fingerprints(ast.parse(it).body) for it in texts))

    text, short = model("showdown"), "def is_flush(cards): return len({c.suit for c in cards}) == 1"
    assert are_alike(text, text.replace("ranks", "xs").replace("BEGIN", "Mine") + f"\n{short}")
    assert not are_alike(text, model("video_poker"))
    assert not are_alike(short, short)


def test_gradescope_s_limits_cost_only_what_they_must(tmp_path, monkeypatch):
    def results(notebook):
        lay_out(tmp_path, {"submission/a.ipynb": notebook, "source/keep": ""})
        monkeypatch.chdir(tmp_path / "source")
        monkeypatch.setattr("sys.argv", ["", COURSE.package, "2a"])
        gradescope.main()
        return json.loads((tmp_path / "results/results.json").read_bytes())

    found = results(sorting(extra="x = []\nwhile True: x.append(b'x' * 10**7 + b'y')"))
    assert found["score"] == 6.3 and "more than 0.59 GB" in found["output"]
    assert {each["output_format"] for each in [found, *found["tests"]]} == {"text"}

    def told_so_far(self, worker, folder, follow=runner.Workers._follow):
        while "verdict" not in (folder / "events").read_text():
            time.sleep(0.05)
        self.deadline = 0
        return follow(self, worker, folder)

    monkeypatch.setattr(runner.Workers, "_follow", told_so_far)
    found = results(
        sorting("def compare_by_value", "import time; time.sleep(999)\ndef compare_by_value")
    )
    assert found["score"] == 0.5 and "time that is allowed for marking ran out" in found["output"]


def test_causes_are_counted_by_student_and_a_bonus_is_kept_apart(tmp_path):
    all_wrong = lesson("02b")
    for cell in filter(support.is_answer, all_wrong.cells):
        cell.source = cell.source.replace("return ", "", 99)
    files = {"ann.ipynb": all_wrong, "bo/showdown.py": model("showdown") + "\ndef play(deck): pass"}
    files["cy.ipynb"] = files["di.ipynb"] = WRONG
    grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv", "--assignment", "2b,showdown")
    report = (tmp_path / "g_report.html").read_text("utf-8")
    causes = re.findall(r"<b>(\d+) students?, in <code>(.*?)</code>", report)
    assert causes[0] == ("2", "read_rank") and {count for count, _ in causes[1:]} == {"1"}
    assert len(causes) == 3  # and not ten, one for each of Ann's answers
    assert "The median mark is 19 of 20" in report and "19 of 29.2, plus 2 bonus" in report
