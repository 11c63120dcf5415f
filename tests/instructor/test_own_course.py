"""The manual's own course.toml, from handing out to the marks."""

import re
from pathlib import Path

import nbformat
import pytest
from a_class import grade, lay_out, lesson, rows_of, stored
from nbclient import NotebookClient

import support
from pokerlib.cli import main
from pokerlib.lessons import checks
from support import is_answer

MANUAL = (Path(__file__).parents[2] / "docs/own_course.md").read_text("utf-8")
COURSE, FOURTEEN, *_ = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)


def test_progress_and_the_grader_agree_on_the_instructor_s_choices(tmp_path):
    course = lay_out(tmp_path, {"mine.toml": COURSE}) / "mine.toml"
    assert main(["lab", str(tmp_path / "lab"), "--copy-only", "--course", str(course)]) == 0
    notebook = nbformat.read(tmp_path / "lab/02b_evaluating.ipynb", as_version=4)
    nbformat.validate(notebook)
    for cell, solved in zip(
        filter(is_answer, notebook.cells), filter(is_answer, support.lesson("02b").cells)
    ):
        cell.source = solved.source
    by_id = {cell.id: cell for cell in notebook.cells}
    by_id["answer-has_ace"].source = "def has_ace(cards):\n    return 14 in ranks_of(cards)"
    by_id["words-edges"].source += " <b>Aces</b>, mostly."
    NotebookClient(notebook).execute(cwd=tmp_path / "lab")
    shown = (
        next(c for c in notebook.cells if c.source.startswith("progress("))
        .outputs[0]
        .data["text/plain"]
    )
    usual = checks.COURSE.lessons()["2b"]
    count, most = len(usual.points) - len(usual.bonus), usual.max_score - 0.8 + 2 + 1
    assert f"{count} of {count} passed, for {most:g} of {most:g} points" in shown
    assert "is_royal_flush" not in shown

    files = {"ann.ipynb": nbformat.writes(notebook)}
    by_id["answer-has_ace"].source = by_id["answer-has_ace"].source.replace("14", "13")
    files["bo.ipynb"] = nbformat.writes(notebook)
    rows, _ = grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv", "--course", course)
    assert [(row["score"], row["max_score"]) for row in rows.values()] == [
        (f"{most:g}", f"{most:g}"),
        (f"{most - 1:g}", f"{most:g}"),
    ]
    assert "is_royal_flush" not in rows["ann.ipynb"]
    report = (tmp_path / "g_report.html").read_text("utf-8")
    assert "<b>ann:</b> &lt;b&gt;Aces&lt;/b&gt;, mostly." in report
    assert "►    return 13 in ranks_of(cards)" in report


def test_lessons_add_up_to_the_14_points(tmp_path):
    files = {f"ann/{start}.ipynb": lesson(start) for start in ("02a", "02b", "04")}
    lay_out(tmp_path, {"mine.toml": FOURTEEN})
    grade(
        lay_out(tmp_path / "in", files | {"bo/a.ipynb": lesson("02b")}),
        tmp_path / "g.csv",
        "--course",
        tmp_path / "mine.toml",
    )
    assert [list(row.values()) for row in rows_of(tmp_path / "g_totals.csv")] == [
        ["ann", "14", "14"],
        ["bo", "7.2", "14"],
    ]


def handed_out(tmp_path, text):
    course = lay_out(tmp_path, {"mine.toml": text}) / "mine.toml"
    return main(["lab", str(tmp_path / "lab"), "--copy-only", "--course", str(course)])


def test_a_customised_handout_that_is_graded_without_its_file_gets_a_note(tmp_path):
    assert handed_out(tmp_path, "[points]\nread_rank = 3\nshowdown.play = 3") == 0
    names = {"a": "02a_sorting.ipynb", "b": "projects/showdown.py", "c": "01a_cards.ipynb"}
    files = {
        f"{who}/{Path(it).name}": (tmp_path / "lab" / it).read_bytes() for who, it in names.items()
    }
    files["d/a.ipynb"] = stored("own_course/02b", 2)  # from before handouts had a label
    rows, _ = grade(lay_out(tmp_path / "in", files), tmp_path / "g.csv")
    assert ["--course" in row["note"] for row in rows.values()] == [True, True, False, True]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("not has_ace(parse_cards", "not has_ace(parse_crads", "line 2: `parse_crads` is not in"),
        ("not has_ace(", "not hasace(", "line 2: `hasace` is not in"),
        ("KS 2D", "KS 2X", "line 2: ValueError"),
    ],
)
def test_a_typo_in_a_test_is_refused_and_is_never_a_student_s_0(tmp_path, capsys, old, new, words):
    assert handed_out(tmp_path, COURSE.replace(old, new)) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "lab").exists()
    lay_out(tmp_path / "in", {"ann.ipynb": stored("own_course/02b", 2)})
    rows, _ = grade(tmp_path / "in", tmp_path / "g.csv", "--course", tmp_path / "mine.toml")
    assert (rows["ann.ipynb"]["score"], rows["ann.ipynb"]["has_ace"]) == ("", "")


def test_tests_may_expect_an_error_or_let_the_answer_change_things(tmp_path):
    tests = """hand = []
has_ace(hand)
assert hand[0] and all(has_ace([card]) for card in hand) and ranks_of(hand)
try:
    parse_cards("2X")
except ValueError as error:
    assert error
"""
    unanswered = re.sub(r'(?s)(answer|private_tests) = """.*?"""', "", COURSE)
    assert handed_out(tmp_path, unanswered.replace('tests = """\n', f'tests = """\n{tests}')) == 0


def test_a_left_out_exercise_can_stay_blank(tmp_path):
    notebook, blank = lesson("02b"), lesson("02b", solved=False)
    for cell, unanswered in zip(notebook.cells, blank.cells):
        cell.source = unanswered.source if "def is_royal_flush" in cell.source else cell.source
    lay_out(tmp_path, {"in/ann.ipynb": notebook, "mine.toml": 'leave_out = ["is_royal_flush"]'})
    rows, _ = grade(tmp_path / "in", tmp_path / "g.csv", "--course", tmp_path / "mine.toml")
    assert (rows["ann.ipynb"]["score"], rows["ann.ipynb"]["evaluate"]) == ("8.4", "2")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('leave_out = ["is_pear"]', "'is_pear' in leave_out is not known. Did you mean 'is_pair'?"),
        ("leaveout = []", "Did you mean 'leave_out'?"),
        ('leave_out = "is_pair"', "`leave_out` in the file cannot be 'is_pair'"),
        ("[points]\nevaluate = -1", "evaluate in [points] must be a number"),
        ("[points]\nshowdown.plai = 1", "Did you mean 'showdown.play'?"),
        ("[points]\nevaluate = ", "Invalid value"),
        ("[by_hand]\nTotal = 1", "'Total' in [by_hand] means something else"),
        ('[assignments.one]\nitems = ["2b", "style"]', "'style' in [assignments.one] is not known"),
        ('[questions.why]\nlesson = "2b"', "[questions.why] has no `ask`"),
        ('[questions.why]\nlesson = "2c"\nask = "?"', "'2c' in [questions.why]"),
        (COURSE.replace("assert not", "assert not ("), "`tests` in [exercises.has_ace], line"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, capsys, text, words):
    course = lay_out(tmp_path, {"mine.toml": text}) / "mine.toml"
    assert (
        main(["grade", str(tmp_path), "--out", str(tmp_path / "g.csv"), "--course", str(course)])
        == 2
    )
    said = capsys.readouterr().err
    assert "mine.toml" in said and words in said


SECRETS = ["3C 4C 7D", "return 14 in", "A real edge"]


def test_nothing_private_is_handed_out_or_fed_back(tmp_path):
    assert handed_out(tmp_path, COURSE) == 0
    notebook = nbformat.read(tmp_path / "lab/02b_evaluating.ipynb", as_version=4)
    by_id = {cell.id: cell for cell in notebook.cells}
    assert "is for practice" in by_id["practice-is_royal_flush"].source
    by_id[
        "answer-has_ace"
    ].source = (
        "def has_ace(cards):\n    assert cards[0].rank > 3, cards\n    return cards[0].rank == 14"
    )
    notebook.cells.append(nbformat.v4.new_code_cell('hint("has_ace")'))
    (tmp_path / "alone").mkdir()
    NotebookClient(notebook).execute(cwd=tmp_path / "alone")
    said = str([cell.get("outputs") for cell in notebook.cells])
    assert all(it in said for it in ["has_ace: passed", "has more tests", "An ace's rank is 14"])

    lay_out(tmp_path / "in", {"ann.ipynb": nbformat.writes(notebook)})
    rows, _ = grade(tmp_path / "in", tmp_path / "g.csv", "--course", tmp_path / "mine.toml")
    assert rows["ann.ipynb"]["has_ace"] == "0"
    (page,) = (tmp_path / "g_feedback").iterdir()
    assert "fails one of your instructor" in page.read_text("utf-8")
    for path in [page, *(tmp_path / "lab").glob("*.*"), tmp_path / "alone/course.toml"]:
        text = path.read_text("utf-8")
        assert not any(it in text for it in [*SECRETS, "Rank.THREE"]), path


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("assert not has_ace", "assert has_ace", "fails its `tests`"),
        ("8H AC", "8H KC", "fails its `private_tests`"),
        ("return 14 in", "return 14 inn", "`answer` in [exercises.has_ace], line"),
        ('hints = ["An', 'hints = [1, "An', "must be text"),
    ],
)
def test_a_model_answer_that_fails_is_refused(tmp_path, capsys, old, new, words):
    assert handed_out(tmp_path, COURSE.replace(old, new)) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "lab").exists()


def test_handing_out_again_says_what_is_out_of_date_and_keeps_the_work(tmp_path, capsys):
    assert handed_out(tmp_path, COURSE) == 0
    path = tmp_path / "lab/02b_evaluating.ipynb"
    path.write_text(work := path.read_text("utf-8").replace("# YOUR CODE", "# Mine"), "utf-8")
    assert handed_out(tmp_path, COURSE.replace("evaluate = 4", "evaluate = 5")) == 0
    assert "Out of date" not in capsys.readouterr().out
    assert "evaluate = 5" in (tmp_path / "lab/course.toml").read_text("utf-8")
    assert handed_out(tmp_path, COURSE.replace("Return whether", "Say whether")) == 0
    assert re.findall(r"Out of date.*?(\w+\.ipynb)", capsys.readouterr().out) == [path.name]
    assert path.read_text("utf-8") == work


def test_one_week_is_laid_out_at_a_time(tmp_path):
    first = ["00", "01a", "01b", "glossary.md"]
    for week, names in [("1a,1b", first), ("showdown", ["project", "showdown.py"])]:
        before = set(tmp_path.rglob("*.*"))
        assert main(["lab", str(tmp_path), "--copy-only", "--assignment", week]) == 0
        assert sorted(it.name.split("_")[0] for it in set(tmp_path.rglob("*.*")) - before) == names
