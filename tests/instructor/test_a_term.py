"""A made-up term goes to Canvas's and Moodle's uploads, from one course file."""

import csv
import re

import pytest
from a_class import READ_RANK, as_csv, lay_out, lesson, model, rows_of, sorting, zipped

from classroom.grading.running.workers import Workers
from pokerlib.cli import main

COURSE = """
[by_hand]
quiz = 3.7
style = 6
equal_hashes = 1

[assignments.week1]
column = "Poker 1"
items = ["1a", "equal_hashes"]

[assignments.week2]
column = "Poker 2"
items = ["2a", "1b", "quiz"]

[assignments.project]
column = "Poker 3"
items = ["video_poker", "style"]
"""
NAMES = {11: "Ann Lee", 12: "Bo Li", 13: "Cy Núñez", 14: "Di Ito"}
GROUPS = {11: "Red", 12: "Blue", 13: "Red", 14: "Blue"}


def canvas_export():
    head = ["Student", "ID", "SIS Login ID", "Section", *(f"Poker {n} ({n})" for n in (1, 2, 3))]
    rows = [head, ["Points Possible", "", "", "", 100, 100, 100]]
    for id, name in NAMES.items():
        rows.append(
            [", ".join(reversed(name.split())), id, name.split()[0].lower(), "A", "", "", ""]
        )
    return as_csv(rows)


def worksheet(groups=False):
    rows = [["Identifier", "Full name", *["Group"] * groups, "Grade", "Maximum Grade"]]
    rows += [
        [f"Participant {id}", name, *[GROUPS[id]] * groups, "", 100] for id, name in NAMES.items()
    ]
    return as_csv(rows)


def cards(words):
    notebook = lesson("01a")
    next(it for it in notebook.cells if it.source.startswith("*My answer")).source += f" {words}"
    return notebook


class Term:
    def __init__(self, folder, system, capsys):
        self.folder, self.system, self.capsys = folder, system, capsys
        export = canvas_export() if system == "Canvas" else worksheet()
        lay_out(folder, {"term.toml": COURSE, "export.csv": export})

    def hand_in(self, work):
        """By student, or by a group's name and number."""
        files = {}
        for who, theirs in work.items():
            name, id = who if isinstance(who, tuple) else (NAMES[who], who)
            for turn, (file, content) in enumerate(theirs.items()):
                on_canvas = f"{name.lower().replace(' ', '')}_{id}_{id}0{turn}_{file}"
                on_moodle = f"{name}_{id}_assignsubmission_file/{file}"
                files[on_canvas if self.system == "Canvas" else on_moodle] = content
        lay_out(self.folder, {"class.zip": zipped(files)})

    def grade(self, assignment, *sheets, status=0):
        files = {"course": "term.toml", "gradebook": "export.csv", "out": f"{assignment}.csv"}
        options = [f"--{name}={self.folder / file}" for name, file in files.items()]
        options += [f"--marks={self.folder / each}" for each in sheets]
        command = ["grade", str(self.folder / "class.zip"), "--assignment", assignment, *options]
        assert main(command) == status
        said = self.capsys.readouterr()
        self.said = said.err if status else said.out
        if not status:
            rows = rows_of(self.folder / f"{assignment}_gradebook.csv")[-len(NAMES) :]
            number = ["week1", "week2", "project"].index(assignment) + 1
            return [row.get(f"Poker {number} ({number})", row.get("Grade")) for row in rows]

    def upload(self, assignment):
        (self.folder / f"{assignment}_gradebook.csv").replace(self.folder / "export.csv")

    def next_assignment(self, groups=False):
        if self.system == "Moodle":  # Each has a worksheet of its own.
            lay_out(self.folder, {"export.csv": worksheet(groups)})

    def pages(self, assignment, start):
        found = sorted((self.folder / f"{assignment}_feedback").iterdir())
        return "".join(
            it.read_text("utf-8") for it in found if start in it.name.lower().split("-")[0]
        )


def no_code_is_run(patch):
    patch.setattr(Workers, "_run_once", lambda *_: pytest.fail("The class was run again."))


@pytest.mark.parametrize("system", ["Canvas", "Moodle"])
def test_a_term(tmp_path, capsys, monkeypatch, system):
    term = Term(tmp_path, system, capsys)

    # Week 1 has a written answer, which is marked on the grader's own sheet.
    term.hand_in(
        {11: {"a.ipynb": cards("=It keeps both.")}, 12: {"a.ipynb": cards("Nothing,\nI think.")}}
    )
    assert term.grade("week1") == ["", "", "", ""]
    assert re.search("still to be given, so left as they were: .*Ann.*; .*Bo", term.said)
    assert "week1_to_mark.csv, and run this again with --marks." in term.said
    sheet, rows = tmp_path / "week1_to_mark.csv", rows_of(tmp_path / "week1_to_mark.csv")
    assert [(it["item"], it["points"], it["answer"]) for it in rows] == [
        ("equal_hashes", "", "'=It keeps both."),
        ("equal_hashes", "", "Nothing,\nI think."),
    ]
    rows[0]["points"], rows[1]["points"], rows[1]["comment"] = "1", "0,5", "See <b>sets</b>."
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [map(str.upper, rows[0]), [], *map(dict.values, rows)]
        )
    filled = sheet.read_bytes()
    with monkeypatch.context() as patch:
        no_code_is_run(patch)
        assert term.grade("week1") == ["", "", "", ""]
        assert "week1_to_mark.csv have not been used" in term.said
        assert term.grade("week1", sheet) == ["100", "90", "", ""]
    assert sheet.read_bytes() == filled and not (tmp_path / "week1_to_mark_2.csv").exists()
    assert "0.5 of 1" in (page := term.pages("week1", "bo")) and "See &lt;b&gt;sets" in page
    look = (tmp_path / "week1_report.html").read_text("utf-8").split("<h2>")[1]
    assert look.count("Handed in nothing") == 2 and "Núñez" in look and "Ann" not in look
    term.upload("week1")

    # Week 2 has a quiz, a penalty, a regrade, and then an extension that is graded alone.
    term.next_assignment()
    both = {"a.ipynb": sorting(), "b.ipynb": lesson("01b")}
    term.hand_in({11: both, 12: both | {"a.ipynb": sorting(READ_RANK, "return label")}, 13: both})
    marks = "student,item,points,comment\nAnn Lee,quiz,3.7,\n12,QUIZ,3.7,\ncy núñez,quiz,3.7,\n"
    lay_out(tmp_path, {"marks.csv": marks + "Cy Núñez,adjust,-1.4,A day late\n"})
    assert term.grade("week2", "marks.csv") == ["100", "96.43", "90", ""]
    term.upload("week2")
    lay_out(tmp_path, {"regrade.csv": "student,item,points,comment\nBo Li,read_rank,0.5,Agreed"})
    with monkeypatch.context() as patch:
        no_code_is_run(patch)
        assert term.grade("week2", "marks.csv", "regrade.csv") == ["100", "100", "90", ""]
    assert re.search(r"Changed 1 cell .*\n.*Bo.*: 96.43 -> 100\n", term.said)
    assert "changed this to 0.5" in term.pages("week2", "bo") and "A day late" in term.pages(
        "week2", "cy"
    )
    term.upload("week2")
    term.hand_in({14: {"a.ipynb": sorting()}})
    lay_out(tmp_path, {"late.csv": "student,item,points\nDi Ito,quiz,0.7"})
    assert term.grade("week2", "marks.csv", "regrade.csv", "late.csv") == ["100", "100", "90", "50"]
    assert term.pages("week2", "ann") == ""  # It would have said that she has only the quiz.
    term.upload("week2")

    # The project is done in groups. Red's number on Moodle is also Bo's, who is in Blue.
    term.next_assignment(groups=True)
    program = {"video_poker.py": model("video_poker")}
    if system == "Moodle":
        term.hand_in({("Red", 12): program})
        marks = "Red,style,4,Good names\nCy Núñez,adjust,-2,Took no part"
    else:  # Canvas names one member, and its gradebook has no groups.
        term.hand_in({("Red 1", 11): program})
        marks = "Ann Lee,style,4,Good names\ncy,total,16,Took no part"
    lay_out(tmp_path, {"marks.csv": f"student,item,points,comment\n{marks}"})
    assert term.grade("project", "marks.csv") == ["90", "", "80", ""]
    assert "Took no part" in term.pages("project", "cy") and "Took no part" not in term.pages(
        "project", "red"
    )
    assert "Good names" in term.pages("project", "red")
    assert ("worksheet first" in term.said) == (system == "Moodle")
    if system == "Canvas":
        assert [*rows_of(tmp_path / "project_gradebook.csv")[2].values()][-3:] == ["90", "100", ""]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Ann Leigh,equal_hashes,1,", "line 3: The student 'Ann Leigh' is not known. Did you mean"),
        (
            "ann,equal_hash,1,",
            "line 3: The item 'equal_hash' is not known. Did you mean 'equal_hashes'",
        ),
        ("ann,adjust,1,\n11,Adjust,2,", "line 4: This repeats"),
        ("ann,equal_hashes,1.5,", "line 3: 1.5 is above the most for equal_hashes, 1."),
        ("ann,card_init,2,", "line 3: 2 is above the most"),
        ("ann,total,5.5,", "line 3: 5.5 is above the most for total, 5."),
        ("ann,card_init,-1,", "use adjust"),
        ("ann,card_init,nan,", "not a plain number"),
        ("ann,style,1,", "line 3: style is not in what was set"),
        ("ann,fair_shuffle,1,", "put its most in [by_hand]"),
        ("ann,card_init,0,5,fine", "line 3: There are more cells than columns"),
        ('bo,total,1,"two\nlines"\nann,total,x,', "line 5 (row 4 in a spreadsheet)"),
    ],
)
def test_a_mistake_in_the_sheet_is_refused_with_its_line(tmp_path, capsys, rows, words):
    term = Term(tmp_path, "Canvas", capsys)
    term.hand_in({11: {"a.ipynb": "{"}})
    lay_out(tmp_path, {"marks.csv": f"student,item,points,comment\n,,,\n{rows}"})
    term.grade("week1", "marks.csv", status=2)
    assert words in term.said
    assert not list(tmp_path.glob("week1*"))


def test_verdicts_are_kept_only_while_all_is_the_same(tmp_path, capsys, monkeypatch):
    term, runs, run_once = Term(tmp_path, "Canvas", capsys), [], Workers._run_once
    monkeypatch.setattr(Workers, "_run_once", lambda *it: runs.append(1) or run_once(*it))

    def runs_so_far():
        term.grade("week1")
        return len(runs)

    term.hand_in({11: {"a.ipynb": cards("One."), "helper.py": ""}})
    assert [runs_so_far(), runs_so_far()] == [1, 1]
    term.hand_in({11: {"a.ipynb": cards("One."), "helper.py": "x = 1"}})
    assert runs_so_far() == 2
    lay_out(tmp_path, {"term.toml": f"{COURSE}\n[points]\ncard_init = 2"})
    assert runs_so_far() == 3
    checks = lay_out(tmp_path, {"lesson_1a.py": "changed"}) / "lesson_1a.py"
    monkeypatch.setattr("classroom.course.Course.files", lambda _: {"": checks})
    assert runs_so_far() == 4
    lay_out(tmp_path, {"week1_verdicts.json": "{"})
    assert runs_so_far() == 5


def test_an_unknown_assignment_is_refused(tmp_path, capsys):
    term = Term(tmp_path, "Canvas", capsys)
    term.grade("week3", status=2)
    assert "'week3' in --assignment is not known. Did you mean 'week" in term.said


def test_the_summary_counts_marks_by_hand_and_names_a_mark_above_the_maximum(tmp_path, capsys):
    term = Term(tmp_path, "Canvas", capsys)
    term.hand_in({11: {"a.ipynb": cards("Words.")}})
    sheet = [["student", "item", "points"], ["ann", "equal_hashes", 1], ["ann", "adjust", 1]]
    lay_out(tmp_path, {"marks.csv": as_csv(sheet)})
    given = {"course": "term.toml", "gradebook": "export.csv", "marks": "marks.csv", "out": "g.csv"}
    options = [f"--{name}={tmp_path / file}" for name, file in given.items()]
    assert main(["grade", str(tmp_path / "class.zip"), "--assignment", "week1", *options]) == 0
    said = capsys.readouterr().out
    assert "Used 2 marks by hand." in said and "or an adjustment: Lee, Ann" in said


def regraded(tmp_path, capsys, assignment, row):
    """A showdown whose `play` prints nothing: what is said, and the mark."""
    program = model("showdown") + "\n\ndef play(deck):\n    return deck\n"
    lay_out(tmp_path, {"in/ann/showdown.py": program, "marks.csv": f"student,item,points\n{row}"})
    options = [f"--marks={tmp_path / 'marks.csv'}", f"--out={tmp_path / 'g.csv'}"]
    options += [f"--assignment={assignment}"] if assignment else []
    status = main(["grade", str(tmp_path / "in"), *options])
    said = capsys.readouterr()
    return (said.err, "") if status else (said.out, rows_of(tmp_path / "g_totals.csv")[0]["score"])


def test_a_project_s_item_can_be_named_as_its_rubric_shows_it(tmp_path, capsys):
    assert regraded(tmp_path, capsys, "showdown,4", "ann,showdown.play,1")[1] == "22"
    assert regraded(tmp_path, capsys, "showdown,4", "ann,evaluate,3")[1] == "20"
    assert regraded(tmp_path, capsys, "", "ann,play,0.5")[1] == "21.5"
    for assignment, row, words in [
        ("showdown", "ann,evaluate,4.5", "above the most for evaluate, 4."),
        ("showdown", "ann,play,1\nann,showdown.play,0", "line 3: This repeats"),
        ("showdown,video_poker", "ann,hand_str,0", "showdown.hand_str or video_poker.hand_str."),
    ]:
        assert words in regraded(tmp_path, capsys, assignment, row)[0]


def test_a_name_that_a_lesson_and_a_project_share_is_pointed_out(tmp_path, capsys):
    said, _ = regraded(tmp_path, capsys, "showdown,4", "ann,play,0.1")
    assert (
        "line 2: play is not the project's item of that name. For that, write showdown.play" in said
    )
    report = (tmp_path / "g_report.html").read_text("utf-8")
    assert "<span>play</span>" in report and "<span>showdown.play</span>" in report
    (page,) = (tmp_path / "g_feedback").iterdir()
    assert "<td>4.play</td>" in page.read_text("utf-8")
    assert "Check " not in regraded(tmp_path, capsys, "showdown,4", "ann,showdown.play,1")[0]


def test_the_report_lists_a_helper_that_is_to_blame(tmp_path):
    wrong = "13 if self.rank == 1 else self.rank"
    program = model("showdown", "14 if self.rank == 1 else self.rank", wrong)
    lay_out(tmp_path, {"in/ann/showdown.py": program})
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'g.csv'}"]) == 0
    assert re.search(f"<mark>[^<]*{wrong}", (tmp_path / "g_report.html").read_text("utf-8"))


def test_a_shared_name_cannot_lower_a_lesson_s_mark_by_mistake(tmp_path, capsys):
    lay_out(tmp_path, {"in/ann/04_video_poker.ipynb": lesson("04")})
    said, _ = regraded(tmp_path, capsys, "showdown,4", "ann,play,1")
    assert "line 2: play could be a lesson's or a project's. Write 4.play or showdown.play." in said
    said, mark = regraded(tmp_path, capsys, "showdown,4", "ann,4.play,0.5")
    assert mark == "25.5" and "Check " not in said


def test_a_quiz_goes_into_its_own_moodle_worksheet_and_runs_no_code(tmp_path, capsys, monkeypatch):
    term = Term(tmp_path, "Moodle", capsys)
    term.hand_in({("Ann Lee", 14): {"a.ipynb": sorting()}, ("Bo Li", 42): {"a.ipynb": sorting()}})
    no_code_is_run(monkeypatch)
    files = {"course": "term.toml", "gradebook": "export.csv", "out": "q.csv"}
    command = ["grade", str(tmp_path / "class.zip"), "--assignment=quiz"]
    command += [f"--{name}={tmp_path / file}" for name, file in files.items()]
    assert main(command) == 0
    rows = rows_of(tmp_path / "q_to_mark.csv")
    assert [it["student"] for it in rows] == ["Ann Lee_14", "Bo Li_42", "Cy Núñez", "Di Ito"]
    lay_out(tmp_path, {"marks.csv": "student,item,points\nAnn Lee_14,quiz,3.7\nDi Ito,quiz,1.85"})
    assert main([*command, f"--marks={tmp_path / 'marks.csv'}"]) == 0
    assert [it["Grade"] for it in rows_of(tmp_path / "q_gradebook.csv")] == ["100", "", "", "50"]
    assert "Not matched" not in capsys.readouterr().out


def test_the_report_quotes_one_of_several_like_causes_as_an_example(tmp_path):
    pays = {"ann": ('"a flush": 6', '"a flush": 5'), "bo": ('"a flush": 6', '"a flush": 7')}
    files = {f"in/{who}/video_poker.py": model("video_poker", *it) for who, it in pays.items()}
    assert main(["grade", str(lay_out(tmp_path, files) / "in"), f"--out={tmp_path}/g.csv"]) == 0
    report = (tmp_path / "g_report.html").read_text("utf-8")
    assert "2 students, in <code>video_poker.payout</code>.</b> One example, in" in report
