"""An instructor's own course.toml: what to leave out, reweight, add, or add up."""

import ast
import math
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from classroom.checking.asserted import asserted
from classroom.course import Course
from classroom.lessons import Lesson
from classroom.text import did_you_mean

FILE_NAME = "course.toml"
SETTINGS: dict[str, Any] = dict.fromkeys(["leave_out", "total"], list)
SETTINGS |= dict.fromkeys(["points", "exercises", "questions", "by_hand", "assignments"], dict)
ADJUST, TOTAL = "adjust", "total"  # two more items that a sheet of marks can have
EXERCISE: dict[str, Any] = {
    "lesson": str | int,
    "ask": str,
    "starter": str,
    "tests": str,
    "points": int | float,
    "answer": str,
    "hints": list,
    "private_tests": str,
    "has_private_tests": bool,  # in the students' copy
}
PRIVATE = ("answer", "private_tests", "good")
QUESTION: dict[str, Any] = {"lesson": str | int, "ask": str, "good": str}
ASSIGNMENT: dict[str, Any] = {"items": list, "column": str}


def nearby(course: Course, *folders: Path) -> Course:
    """As the file in the first of these folders that has one would make it."""
    paths = [folder / FILE_NAME for folder in folders if (folder / FILE_NAME).is_file()]
    return read(course, paths[0] if paths else None)


def read(course: Course, path: Path | None) -> Course:
    if path is None:
        return course
    try:
        found = _checked(course, tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None

    def applied(lesson: Lesson) -> Lesson:
        added, asked = (set_in(course, lesson, found[it]) for it in ("exercises", "questions"))
        points = {**lesson.points, **{id: entry["points"] for id, entry in added.items()}}
        kept = {id: n for id, n in points.items() if id not in found["leave_out"]}
        changed = replace(
            lesson,
            points={id: found["points"].get(id, n) for id, n in kept.items()},
            exercises=tuple(points),
            questions={**lesson.questions, **asked},
        )
        return replace(changed, is_customised=changed != lesson)

    own = {id: asserted(id, entry, course.exports) for id, entry in found["exercises"].items()}
    return replace(
        course,
        versions=[*map(applied, course.versions)],
        exercises={**course.exercises, **own},
        config=path.resolve(),
        settings=found,
    )


def set_in(course: Course, lesson: Lesson, entries: Mapping[str, Any]) -> dict[str, Any]:
    """What is set in a lesson that has since been split goes in its last part too."""
    last_parts = {each.split_from: each.id for each in course.lessons().values()}
    return {
        id: entry
        for id, entry in entries.items()
        if lesson.id in (entry["lesson"], last_parts.get(entry["lesson"]))
    }


def _checked(course: Course, found: dict[str, Any]) -> dict[str, Any]:
    _require_shape(found, SETTINGS, "the file", optional=SETTINGS)
    found = {name: kind() for name, kind in SETTINGS.items()} | found
    lessons = course.lessons()
    known = [id for lesson in lessons.values() for id in lesson.points]
    for section, shape in [("exercises", EXERCISE), ("questions", QUESTION)]:
        for id, entry in found[section].items():
            where = f"[{section}.{id}]"
            _require_shape(entry, shape, where, optional=[*PRIVATE, "hints", "has_private_tests"])
            entry["lesson"] = str(entry["lesson"])
            require_known([entry["lesson"]], [i for i in lessons if not lessons[i].program], where)
            if id in known or not id.isidentifier():
                raise ValueError(f"{where} needs a new name, of letters, digits and underscores.")
            if section == "exercises":
                _require_code(entry, where)
                _require_points(entry["points"], where)
    known += found["exercises"]
    found["points"] = dict(_flattened(found["points"]))
    found["total"] = [str(each) for each in found["total"]]
    for name, most in found["by_hand"].items():
        _require_points(most, f"{name} in [by_hand]")
        if name.casefold() in {each.casefold() for each in [*known, *lessons, ADJUST, TOTAL]}:
            raise ValueError(f"{name!r} in [by_hand] means something else already. Rename it.")
    items = {"total": found["total"]}
    for name, entry in found["assignments"].items():
        _require_shape(entry, ASSIGNMENT, where := f"[assignments.{name}]", optional=["column"])
        entry["items"] = items[where] = [str(each) for each in entry["items"]]
        if not entry["items"]:
            raise ValueError(f"{where} has no `items`.")
    require_known(found["leave_out"], known, "leave_out")
    require_known(found["points"], known, "[points]")
    for where, names in items.items():
        require_known(names, [*known, *lessons, *found["by_hand"]], where)
    for id, points in found["points"].items():
        _require_points(points, f"{id} in [points]")
    for id in set(found["leave_out"]) & set(found["points"]).union(*items.values()):
        raise ValueError(f"{id} is in leave_out, so it cannot have points or be in a total.")
    return found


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
    require_known(found, shape, where)
    for name, kind in shape.items():
        if name not in found and name not in optional:
            raise ValueError(f"{where} has no `{name}`.")
        if name in found and not isinstance(found[name], kind):
            raise ValueError(f"`{name}` in {where} cannot be {found[name]!r}.")


def require_known(names: Collection[Any], known: Collection[str], where: str) -> None:
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise ValueError(f"{name!r} in {where} is not known.{did_you_mean(str(name), known)}")


def _require_points(points: Any, where: str) -> None:
    if type(points) not in (int, float) or not 0 <= points < math.inf:
        raise ValueError(f"The points for {where} must be a number from 0 up, not {points!r}.")


def _require_code(entry: dict[str, Any], where: str) -> None:
    if not all(isinstance(hint, str) for hint in entry.get("hints", ())):
        raise ValueError(f"Each of the `hints` in {where} must be text, in quotes.")
    for name in [it for it in ("starter", "tests", "answer", "private_tests") if it in entry]:
        needed = ast.Assert if name.endswith("tests") else ast.FunctionDef | ast.ClassDef
        try:
            tree = ast.parse(entry[name])
        except SyntaxError as error:
            raise ValueError(f"`{name}` in {where}, line {error.lineno}: {error.msg}.") from None
        if not any(isinstance(node, needed) for node in ast.walk(tree)):
            wanted = "a `def` or a `class`" if needed is not ast.Assert else "an `assert`"
            raise ValueError(f"`{name}` in {where} needs {wanted}.")
