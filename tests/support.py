"""What several test files share."""

import ast
import html
import re
from functools import cache

import nbformat
import pytest
from hypothesis import strategies as st
from IPython.core.compilerop import CachingCompiler

from classroom import judging
from pokerlib import PokerHand
from pokerlib.cards import PACK
from pokerlib.exercises import judge
from pokerlib.lab import LESSONS
from pokerlib.lessons.checks import COURSE

NAMES = sorted(path.name for path in (LESSONS / "solutions").glob("*.ipynb"))
IN_LESSONS = [each for each in COURSE.exercises.values() if "." not in each.id]
COUNTS = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 36, 4]

five_cards = st.lists(st.sampled_from(PACK), unique=True, min_size=5, max_size=5)
hands = five_cards.map(PokerHand)


def sweep(values, but=()):
    """Parameters for .ci/more, but for those that every commit is tried on."""
    return [pytest.param(it, marks=[] if it in but else pytest.mark.sweep) for it in values]


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def lesson(start, solved=True):
    """The notebook whose file name starts like this."""
    (path,) = (LESSONS / "solutions" if solved else LESSONS).glob(f"{start}*.ipynb")
    return nbformat.read(path, as_version=4)


def is_answer(cell):
    return cell.metadata.get("nbgrader", {}).get("solution", False)


def run_cell(source, names):
    """As Jupyter does, so that the code's text can be found again."""
    exec(compile(source, CachingCompiler().cache(source), "exec"), names)
    return names


@cache
def _definitions(lesson_id, solved):
    kept = []
    for cell in lesson(COURSE.lessons()[lesson_id].file, solved).cells:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            constant = isinstance(statement, ast.Assign) and re.match(
                r"[A-Z]+ =", ast.unparse(statement)
            )
            kinds = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
            if constant or isinstance(statement, kinds):
                kept.append(ast.unparse(statement))
    return kept


def namespace(lesson_id, solved=True):
    """A lesson's imports, constants, functions and classes, without running its experiments."""
    names = {"__name__": "__main__"}
    for source in _definitions(lesson_id, solved):
        run_cell(source, names)
    return names


def status_of(exercise_id, names):
    """As the grader first asks: with no diagnosis, which is far quicker."""
    return judging.judge(COURSE, exercise_id, COURSE.notebook(names), explain=False).status


def judge_cell(exercise_id, source):
    """The verdict on a solved lesson in which one more cell has been run."""
    names = namespace(COURSE.exercises[exercise_id].lesson)
    return judge(exercise_id, run_cell(source, run_cell("import pokerlib", names)))


def with_slip(exercise_id, old, new):
    """The model answer's cell, with one change."""
    exercise = COURSE.exercises[exercise_id]
    cells = [
        cell.source
        for cell in lesson(COURSE.lessons()[exercise.lesson].file).cells
        if is_answer(cell)
    ]
    (source,) = (c for c in cells if re.search(rf"^(def|class) {exercise.name}\b", c, re.M))
    assert old in source
    return source.replace(old, new)


def judge_with_slip(exercise_id, old, new):
    return judge_cell(exercise_id, with_slip(exercise_id, old, new))
