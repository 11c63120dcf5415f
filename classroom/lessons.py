"""A lesson as it was handed out. The build records each in a snapshot: see tools/snapshots.py."""

import ast
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from classroom.code import syntax

SOLUTION_START = "### BEGIN SOLUTION"
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Lesson:
    id: str
    file: str  # without its ending
    title: str
    format: int  # the one in which it last changed
    points: Mapping[str, float] = field(default_factory=dict)  # by exercise id
    bonus: Sequence[str] = ()
    # Written questions, by id. Each has what to `ask`. It may also have what a `good` answer
    # holds, and its answer's `heading`.
    questions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    program: str = ""  # a project's file
    by_eye: str = ""  # what a project's checks cannot judge
    practice: str = ""  # the exercise on which it offers quiz questions
    split_from: str = ""  # the older lesson that this one is a part of
    given: Sequence[str] = ()  # the code that it gives, cell by cell
    model: Sequence[str] = ()  # its model answers
    openings: Sequence[str] = ()  # how each of its cells starts
    # Worked out as the snapshots are read:
    exercises: tuple[str, ...] = ()  # all that it has, even any that an instructor leaves out
    from_before_split: tuple[str, ...] = ()  # the other exercises of the lesson that it was part of
    ever_given: tuple[str, ...] = ()  # by it or by that lesson, in any format
    is_customised: bool = False  # whether an instructor's course file has changed it

    @property
    def notebook(self) -> str:
        return f"{self.file}.ipynb"

    @property
    def to_hand_in(self) -> str:
        return self.program or self.notebook

    @property
    def family(self) -> str:
        """The same for a lesson in every format, and for the parts that it is split into."""
        return self.split_from or self.id

    @property
    def max_score(self) -> float:
        return round(sum(map(self.out_of, self.points)), 6)

    def out_of(self, exercise_id: str) -> float:
        """What it adds to the maximum."""
        return 0 if exercise_id in self.bonus else self.points[exercise_id]

    def without_bonus(self, marks: Mapping[str, float]) -> float:
        return round(sum(mark for id, mark in marks.items() if id not in self.bonus), 6)

    def standing(self, marks: Mapping[str, float], unit: str = "") -> str:
        """Such as "18 of 20, plus 2 bonus". Added together, a bonus would hide a loss."""
        bonus = round(sum(marks.get(id, 0) for id in self.bonus), 6)
        extra = f", plus {bonus:g} bonus" if bonus else ""
        return f"{self.without_bonus(marks):g} of {self.max_score:g}{unit}{extra}"

    def label(self, exercise_id: str) -> str:
        return f"{exercise_id} (bonus)" if exercise_id in self.bonus else exercise_id

    @property
    def statements(self) -> list[ast.stmt]:
        """Those that it gives."""
        return [node for cell in self.given for node in _parsed(cell)]

    @property
    def given_keys(self) -> frozenset[str]:
        """The same, each as its `syntax.key`."""
        return _keys(tuple(self.given))

    @property
    def ever_given_keys(self) -> frozenset[str]:
        return _keys(self.ever_given)

    @property
    def tools(self) -> list[str]:
        """The imports, constants, functions and classes that it gives."""
        return [] if self.program else [*map(ast.unparse, filter(is_definition, self.statements))]

    @property
    def variables(self) -> set[str]:
        """Those that its experiments leave behind."""
        steps = [node for node in self.statements if isinstance(node, ast.Assign)]
        return {ast.unparse(step.targets[0]) for step in steps if not is_definition(step)}


def read_formats(folder: Path) -> list[Lesson]:
    """Every lesson in each format in which it changed, the newest first."""
    found = [
        Lesson(id, format=int(path.stem), **entry)
        for path in folder.glob("*.json")
        for id, entry in json.loads(path.read_bytes()).items()
    ]

    def with_its_family(lesson: Lesson) -> Lesson:
        family = [each for each in found if each.family == lesson.family]
        whole = [id for each in family if each.id == lesson.split_from for id in each.points]
        return replace(
            lesson,
            exercises=tuple(lesson.points),
            from_before_split=tuple(id for id in whole if id not in lesson.points),
            ever_given=tuple(cell for each in family for cell in each.given),
        )

    return sorted(map(with_its_family, found), key=lambda each: (-each.format, each.file))


def _parsed(cell: str) -> list[ast.stmt]:
    return syntax.parse_cell(cell)[0].body


@cache
def _keys(cells: tuple[str, ...]) -> frozenset[str]:
    return frozenset(syntax.key(node) for cell in cells for node in _parsed(cell))


def is_definition(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0]).isupper()
    return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)


def as_starter(model: str) -> str:
    return SOLUTION.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError()", model)


def opening(cell: str) -> str:
    """Enough of a cell to know it by."""
    return cell.strip()[:40]


def answer_heading(question_id: str) -> str:
    """What the cell for a written answer starts with."""
    return f"*My answer ({question_id}):*"
