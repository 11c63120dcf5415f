import csv
import os
import re
import shutil
import subprocess
import sys
import tomllib
from textwrap import dedent

import nbformat
import pytest
from a_class import lay_out, rows_of, stored
from nbformat.v4 import new_code_cell, new_markdown_cell

import build_teaching
import snapshots
from pokerlib.cli import main
from pokerlib.lab import LESSONS
from pokerlib.lessons.checks import COURSE
from publishing import published_copy
from support import NAMES, lesson

NEXT = str(snapshots.last_released() + 1)


def test_plain_nbgrader_takes_the_sources_as_they_are(tmp_path):
    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, check=True)

    shutil.copytree(LESSONS / "solutions", tmp_path / "source/all")
    nbgrader("generate_assignment", "all")
    assert sorted(path.name for path in (tmp_path / "release/all").glob("*.ipynb")) == NAMES

    for folder, solved in [("source", True), ("submitted/done", True), ("submitted/blank", False)]:
        (tmp_path / folder / "week").mkdir(parents=True)
        nbformat.write(lesson("02a", solved), tmp_path / folder / "week/02a_sorting.ipynb")
    nbgrader("generate_assignment", "week")
    nbgrader("autograde", "week")
    nbgrader("export", "--assignment=['week']")
    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: round(float(row["score"]), 1) for row in csv.DictReader(file)}
    assert scores == {"done": round(sum(COURSE.lessons()["2a"].points.values()), 1), "blank": 0}


@pytest.fixture
def copy(tmp_path):
    return published_copy(tmp_path)


def build(copy, *arguments):
    command = [sys.executable, copy / "tools/build_lessons.py", *arguments]
    environment = os.environ | {"PYTHONPATH": str(copy)}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def snapshots_in(copy):
    return {path.name: path.read_bytes() for path in copy.glob("notebooks/checks/formats/*")}


def test_the_build_removes_hidden_tests_and_refuses_a_failing_model(copy):
    path = copy / "notebooks/solutions/02a_sorting.ipynb"
    source, before = lesson("02a"), snapshots_in(copy)
    check = next(cell for cell in source.cells if cell.source.startswith("check("))
    check.source += "\n### BEGIN HIDDEN TESTS\nassert read_rank('QS') == 12\n### END HIDDEN TESTS"
    nbformat.write(source, path)
    assert build(copy, "02a").returncode == 0
    assert "== 12" not in (copy / "notebooks/02a_sorting.ipynb").read_text("utf-8")

    edit(path, "left - right", "right - left")
    done = build(copy, "02a", "--format", NEXT)
    assert "A model answer in 02a_sorting.ipynb does not pass" in done.stderr
    assert snapshots_in(copy) == before


def test_the_stale_check_notices_an_edit(copy):
    assert build(copy, "--check").returncode == 0
    source = lesson("03")
    source.cells[0].source += " More."
    nbformat.write(source, copy / "notebooks/solutions/03_showdown.ipynb")
    done = build(copy, "--check")
    assert done.returncode == 1
    assert "Stale: 03_showdown.ipynb" in done.stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("solutions/01a_cards.ipynb", "def __init__(self, face", "def __init__(me, face", "given"),
        ("solutions/01a_cards.ipynb", "(self, rank, suit)", "(self, suit, rank)", "model answers"),
        ("checks/course.toml", "What goes wrong when", "What happens when", "questions"),
        ("checks/formats/2.json", '"card_repr": 1', '"card_repr": 2', "Restore it"),
    ],
)
def test_the_build_refuses_to_alter_a_released_format(copy, file, old, new, words):
    edit(copy / "notebooks" / file, old, new)
    before = snapshots_in(copy)
    done = build(copy, "01a", "--format", "2")
    assert done.returncode == 1
    assert words in done.stderr and "is released" in done.stderr
    assert snapshots_in(copy) == before


def test_the_manual_s_recipes_add_an_exercise_and_a_lesson(copy):
    manual = (LESSONS.parent / "docs/editing.md").read_text("utf-8")
    manual = manual.replace("has_ace", "any_ace")  # Somebody may have followed it already.
    answer, check, entry = map(dedent, re.findall(r"```(?:python|toml)\n(.*?) *```", manual, re.S))
    before, checks, source = snapshots_in(copy), copy / "notebooks/checks", lesson("02b")
    cells = [new_code_cell(answer.strip()), new_code_cell('check("any_ace")')]
    source.cells[-3:-3] = cells
    nbformat.write(source, copy / "notebooks/solutions/02b_evaluating.ipynb")
    check = f"\nfrom classroom import Attempt, Exercise, cases\n{check}"
    edit(checks / "lesson_2b.py", "\nevaluate = ", f"{check}\nevaluate = ")

    source.cells = [
        new_markdown_cell("# 10. Counting outs"),
        new_code_cell("from pokerlib.exercises import check, progress"),
        new_code_cell(
            answer.replace("any_ace", "outs")
            .replace("ranks_of(cards)", "[c.rank for c in cards]")
            .strip()
        ),
        new_code_cell('check("outs")'),
        *[new_markdown_cell("## Recap"), new_code_cell("progress(10)"), new_markdown_cell("End")],
    ]
    nbformat.write(source, copy / "notebooks/solutions/10_outs.ipynb")
    imports = "from .shared import hands\nfrom .shared.hands import Five"
    (checks / "lesson_10.py").write_text(imports + check.replace("any_ace", "outs"))
    edit(checks / "course.toml", "[lessons.showdown]", f"{entry}\n[lessons.showdown]")

    assert f"add --format {NEXT}" in build(copy, "02b").stderr
    assert build(copy, "02b", "10", "--format", NEXT).stderr == ""
    assert build(copy, "--release").returncode == 0
    assert before.items() - snapshots_in(copy).items() == {
        ("released.sha256", before["released.sha256"])
    }
    files = {
        name: (copy / "notebooks/solutions" / name).read_bytes()
        for name in ("02b_evaluating.ipynb", "10_outs.ipynb")
    }
    lay_out(copy / "in", files | {"stored.ipynb": stored("02b", 2)})
    command = [sys.executable, "-m", "pokerlib", "grade", "in", "--out", "g.csv"]
    subprocess.run(command, cwd=copy, check=True)
    most = f"{COURSE.lessons()['2b'].max_score + 1:g}"
    marks = [(row["score"], row["max_score"]) for row in rows_of(copy / "g.csv")]
    assert marks == [(most, most), ("1", "1"), ("9.2", "9.2")]


def test_the_build_of_teaching_pages_runs_each_vote_and_needs_no_network(tmp_path):
    build_teaching.build(tmp_path)
    for name in [each.removesuffix(".ipynb") for each in NAMES]:
        slides, page = (
            (tmp_path / f"{name}_{it}.html").read_text("utf-8") for it in ("slides", "lab")
        )
        votes = 3 if name == "04_video_poker" else 2
        assert slides.count("<h2>The answer is") == votes and "Where students get stuck" in page
        assert not re.search(r'<script|<link|(src|href)="(?!data:)', slides + page)
        assert "NameError" not in slides or name == "project_showdown"
    opening = (tmp_path / "00_start_here_slides.html").read_text("utf-8")
    assert all(it in opening for it in ("Full House</code> ✓", "High Card: none", "1,000 staked"))
    assert "<pre>class Die:" in (tmp_path / "01a_cards_slides.html").read_text("utf-8")
    with pytest.raises(ValueError, match="as a wrong option"):
        list(
            build_teaching.vote({"code": "print(1 + 1)", "wrong": {"2": ""}}, COURSE.lessons()["0"])
        )


def test_the_core_sets_lessons_1a_to_5a_once_and_hands_out_nothing_of_the_teacher_s(tmp_path):
    core = LESSONS.parent / "core.toml"
    weeks = tomllib.loads(core.read_text("utf-8"))["assignments"]
    for week in weeks:
        options = ["--copy-only", "--course", str(core), "--assignment", week]
        assert main(["lab", str(tmp_path), *options]) == 0
    handed_out = sorted(path.name for path in tmp_path.glob("*.*"))
    assert handed_out == [*NAMES[:8], "course.toml", "glossary.md", *NAMES[-2:]]
