import ast
import re
import subprocess
import sys
from pathlib import Path

from classroom import diagnosis
from classroom import lessons as course
from pokerlib.lessons import checks


def test_format_1_is_as_it_was_released():
    scores = {id: round(each.max_score, 1) for id, each in course.lessons(1).items()}
    released = {"0": 0, "1": 7, "2a": 6.3, "2b": 9.2, "3": 4, "4": 5, "5": 5, "6": 8, "7": 6}
    assert released.items() <= scores.items()


def test_a_new_format_leaves_the_old_one_alone(monkeypatch):
    points = {**course.lessons()["7"].points, "has_ace": 1}
    monkeypatch.setitem(course.FORMATS, "9", {"7": course.FORMATS["2"]["7"] | {"points": points}})
    assert course.lessons(1)["7"].max_score == 6
    assert course.lessons()["7"].points == points
    assert course.lessons()["7"].title == course.lessons(1)["7"].title
    assert course.lesson_of("has_ace").id == "7"


def imports(package):
    files = [file for file in Path(package.__path__[0]).glob("*.py") if file.stem != "__init__"]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    return " ".join(ast.unparse(node) for node in nodes if isinstance(node, ast.ImportFrom))


def test_no_check_imports_another_and_diagnosis_knows_no_lesson():
    assert "exercises.kit" in imports(checks)
    assert "exercises.checks" not in imports(checks)
    assert not any(
        f"exercises.{name}" in imports(diagnosis) for name in ("checks", "kit", "course")
    )


def test_the_checks_load_neither_pandas_nor_matplotlib():
    program = "import sys, pokerlib.exercises; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "pokerlib.exercises.kit.lineup" in loaded
    assert not {"pandas", "matplotlib"} & set(loaded)


def test_the_instructor_s_plan_has_each_lesson_s_points():
    guide = (Path(__file__).parents[2] / "docs/instructors.md").read_text("utf-8")
    rows = re.findall(r"^\| \d \| (?:(\w+)\.|Project: (?:the )?([a-z ]+)) .*\|(.*)\|$", guide, re.M)
    planned = {id or name.replace(" ", "_"): points.strip() for id, name, points in rows}
    for id, each in course.lessons(course.newest_format()).items():
        bonus = sum(each.points[name] for name in each.bonus)
        points = f"{each.max_score:g}" + f", and {bonus:g} bonus" * bool(bonus)
        assert planned[id] == points * bool(each.points), id
