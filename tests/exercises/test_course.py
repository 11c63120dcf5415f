import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import classroom
import snapshots
from classroom.lessons import read_formats
from pokerlib.lessons.checks import COURSE


def test_format_1_is_as_it_was_released():
    scores = {id: round(each.max_score, 1) for id, each in COURSE.lessons(1).items()}
    released = {"0": 0, "1": 7, "2a": 6.3, "2b": 9.2, "3": 4, "4": 5, "5": 5, "6": 8, "7": 6}
    assert released.items() <= scores.items()


def test_a_new_format_leaves_the_old_ones_alone(tmp_path):
    folder, entry = shutil.copytree(snapshots.FORMATS, tmp_path / "formats"), snapshots.read(2)["7"]
    entry["points"]["has_ace"] = 1
    (folder / "99.json").write_text(json.dumps({"7": entry}))
    course = replace(COURSE, versions=read_formats(folder))
    assert course.lessons(1)["7"].max_score == course.lessons(2)["7"].max_score == 6
    assert course.lessons()["7"].points == entry["points"]
    assert course.lessons()["2a"] == COURSE.lessons()["2a"]


def test_classroom_has_no_word_of_poker():
    """import-linter holds the imports. `Case.cards` is a released name."""
    poker = re.compile(r"poker|\b(card|deck|suit|ace|royal|payout)\b", re.IGNORECASE)
    files = sorted(Path(classroom.__file__).parent.rglob("*.py"))
    assert len(files) > 40
    assert [(it.name, *poker.findall(it.read_text("utf-8"))) for it in files] == [
        (it.name,) for it in files
    ]


def test_the_checks_load_neither_pandas_nor_matplotlib():
    program = "import sys, pokerlib.exercises; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "pokerlib.lessons.checks.lesson_7" in loaded
    assert not {"pandas", "matplotlib"} & set(loaded)


def test_the_instructor_s_plan_has_each_released_lesson_s_points():
    guide = (Path(__file__).parents[2] / "docs/instructors.md").read_text("utf-8")
    rows = re.findall(r"^\| \d \| (?:(\w+)\.|Project: (?:the )?([a-z ]+)) .*\|(.*)\|$", guide, re.M)
    planned = {id or name.replace(" ", "_"): points.strip() for id, name, points in rows}
    for id, each in COURSE.lessons(snapshots.last_released()).items():
        bonus = sum(each.points[name] for name in each.bonus)
        points = f"{each.max_score:g}" + f", and {bonus:g} bonus" * bool(bonus)
        assert planned[id] == points * bool(each.points), id
