"""An instructor's own course.toml: what to leave out, reweight, add, or add up."""

import ast
import math
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from classroom import lessons as course
from classroom.checking.asserted import asserted
from classroom.checking.exercise import EXERCISES
from classroom.lessons import Lesson

FILE_NAME = "course.toml"
SETTINGS = {"leave_out": list, "points": dict, "total": list, "exercises": dict, "questions": dict}
EXERCISE: dict[str, Any] = {
    "lesson": str | int,
    "ask": str,
    "starter": str,
    "tests": str,
    "points": int | float,
}
QUESTION: dict[str, Any] = {"lesson": str | int, "ask": str, "good": str}


@dataclass(frozen=True)
class CourseConfig:
    path: Path | None = None
    leave_out: Sequence[str] = ()
    points: Mapping[str, float] = field(default_factory=dict)
    total: Sequence[str] = ()  # the lessons and exercises that make one mark
    exercises: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    questions: Mapping[str, dict[str, Any]] = field(default_factory=dict)

    def lessons(self, format: int | None = None) -> dict[str, Lesson]:
        return {id: self._applied(each) for id, each in course.lessons(format).items()}

    def versions(self) -> list[Lesson]:
        return [self._applied(each) for each in course.versions()]

    def _applied(self, lesson: Lesson) -> Lesson:
        added = {id: e["points"] for id, e in self.exercises.items() if is_set_in(lesson, e)}
        asked = {id: each for id, each in self.questions.items() if is_set_in(lesson, each)}
        points = {**lesson.points, **added}
        kept = {id: self.points.get(id, n) for id, n in points.items() if id not in self.leave_out}
        return replace(lesson, points=kept, questions={**lesson.questions, **asked})


def is_set_in(lesson: Lesson, entry: Mapping[str, Any]) -> bool:
    """What is set in a lesson that has since been split goes in its last part."""
    parts = [each.id for each in course.lessons().values() if each.split_from == entry["lesson"]]
    return lesson.id in (entry["lesson"], *parts[-1:])


def nearby(*folders: Path) -> CourseConfig:
    """The choices in the first of these folders that has any."""
    paths = [folder / FILE_NAME for folder in folders if (folder / FILE_NAME).is_file()]
    return read(paths[0] if paths else None)


def read(path: Path | None) -> CourseConfig:
    """This also puts the instructor's own exercises on the list."""
    if path is None:
        return CourseConfig()
    try:
        config = _checked(path.resolve(), tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    for id, entry in config.exercises.items():
        EXERCISES[id] = asserted(id, entry["lesson"], entry["starter"], entry["tests"])
    return config


def _checked(path: Path, found: dict[str, Any]) -> CourseConfig:
    _require_shape(found, SETTINGS, "the file", optional=SETTINGS)
    lessons = course.lessons()
    known = [id for lesson in lessons.values() for id in lesson.points]
    for section, shape in [("exercises", EXERCISE), ("questions", QUESTION)]:
        for id, entry in found.get(section, {}).items():
            where = f"[{section}.{id}]"
            _require_shape(entry, shape, where, optional=["good"])
            entry["lesson"] = str(entry["lesson"])
            _require_known([entry["lesson"]], [i for i in lessons if not lessons[i].program], where)
            if id in known or not id.isidentifier():
                raise ValueError(f"{where} needs a new name, of letters, digits and underscores.")
            if section == "exercises":
                _require_code(entry, where)
                _require_points(entry["points"], where)
    known += found.get("exercises", {})
    found["points"] = dict(_flattened(found.get("points", {})))
    found["total"] = [str(each) for each in found.get("total", [])]
    _require_known(found.get("leave_out", []), known, "leave_out")
    _require_known(found["points"], known, "[points]")
    _require_known(found["total"], [*known, *lessons], "total")
    for id, points in found["points"].items():
        _require_points(points, f"{id} in [points]")
    for id in set(found.get("leave_out", [])) & {*found["points"], *found["total"]}:
        raise ValueError(f"{id} is in leave_out, so it cannot have points or be in the total.")
    return CourseConfig(path, **found)


def _flattened(points: dict[str, Any]) -> list[tuple[str, Any]]:
    """TOML reads `showdown.play = 2` as a table inside a table."""
    return [
        (f"{name}.{item}" if item else name, value)
        for name, entry in points.items()
        for item, value in (entry.items() if isinstance(entry, dict) else [("", entry)])
    ]


def _require_shape(
    found: Any, shape: Mapping[str, Any], where: str, optional: Collection[str]
) -> None:
    if not isinstance(found, dict):
        raise ValueError(f"{where} should be a table with {', '.join(shape)}.")
    _require_known(found, shape, where)
    for name, kind in shape.items():
        if name not in found and name not in optional:
            raise ValueError(f"{where} has no `{name}`.")
        if name in found and not isinstance(found[name], kind):
            raise ValueError(f"`{name}` in {where} cannot be {found[name]!r}.")


def _require_known(names: Collection[Any], known: Collection[str], where: str) -> None:
    for name in names:
        if not isinstance(name, str) or name not in known:
            guess = "".join(f" Did you mean {g!r}?" for g in get_close_matches(str(name), known, 1))
            raise ValueError(f"{name!r} in {where} is not known.{guess}")


def _require_points(points: Any, where: str) -> None:
    if type(points) not in (int, float) or not 0 <= points < math.inf:
        raise ValueError(f"The points for {where} must be a number from 0 up, not {points!r}.")


def _require_code(entry: dict[str, Any], where: str) -> None:
    for name, needed in [("starter", (ast.FunctionDef, ast.ClassDef)), ("tests", (ast.Assert,))]:
        try:
            tree = ast.parse(entry[name])
        except SyntaxError as error:
            raise ValueError(f"`{name}` in {where}, line {error.lineno}: {error.msg}.") from None
        if not any(isinstance(node, needed) for node in ast.walk(tree)):
            wanted = "a `def` or a `class`" if name == "starter" else "an `assert`"
            raise ValueError(f"`{name}` in {where} needs {wanted}.")
