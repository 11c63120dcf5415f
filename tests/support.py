"""What several test files share."""

import ast
import html
import re
from functools import cache

import nbformat
from hypothesis import strategies as st

from pokerlib import PokerHand
from pokerlib.cards import PACK
from pokerlib.lab import LESSONS

NAMES = sorted(path.name for path in (LESSONS / "solutions").glob("*.ipynb"))
COUNTS = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 36, 4]

five_cards = st.lists(st.sampled_from(PACK), unique=True, min_size=5, max_size=5)
hands = five_cards.map(PokerHand)


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def lesson(start, solved=True):
    """The notebook whose file name starts like this."""
    (path,) = (LESSONS / "solutions" if solved else LESSONS).glob(f"{start}*.ipynb")
    return nbformat.read(path, as_version=4)


def is_answer(cell):
    return cell.metadata.get("nbgrader", {}).get("solution", False)


@cache
def _definitions(lesson_id, solved):
    kept = []
    for cell in lesson(f"0{lesson_id}", solved).cells:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            constant = isinstance(statement, ast.Assign) and re.match(
                r"[A-Z]+ =", ast.unparse(statement)
            )
            kinds = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
            if constant or isinstance(statement, kinds):
                kept.append(statement)
    return compile(ast.Module(kept, []), "<lesson>", "exec")


def namespace(lesson_id, solved=True):
    """A lesson's imports, constants, functions and classes, without running its experiments."""
    names = {"__name__": "__main__"}
    exec(_definitions(lesson_id, solved), names)
    return names
