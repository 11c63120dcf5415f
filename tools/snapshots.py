"""Each format's record of the lessons that changed in it, by which stored notebooks are marked."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from classroom.lessons import Lesson, opening

FORMATS = Path(__file__).resolve().parent.parent / "notebooks/checks/formats"
RELEASED = FORMATS / "released.sha256"


def read(format: int) -> dict[str, Any]:
    path = FORMATS / f"{format}.json"
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def newest() -> int:
    return max((int(path.stem) for path in FORMATS.glob("*.json")), default=0)


def last_released() -> int:
    return len(RELEASED.read_text("utf-8").splitlines())


def fingerprint(format: int) -> str:
    content = (FORMATS / f"{format}.json").read_bytes() if read(format) else b""
    return f"{hashlib.sha256(content).hexdigest()}  {format}.json"


def require_intact() -> None:
    for format, line in enumerate(RELEASED.read_text("utf-8").splitlines(), 1):
        if line != fingerprint(format):
            sys.exit(
                f"Format {format} is released, but {FORMATS / f'{format}.json'} has changed. "
                "Restore it with git: students' stored notebooks are marked by it."
            )


def release() -> None:
    lines = [f"{fingerprint(format)}\n" for format in range(1, newest() + 1)]
    RELEASED.write_text("".join(lines), "utf-8", newline="\n")
    print(f"Format {newest()} is released, and can no longer change.")


def what_counts(lesson: Lesson) -> dict[str, object]:
    """All that marking depends on. Prose and comments are free to change."""

    def statements(cells: Any) -> list[str]:
        return [ast.dump(node) for cell in cells for node in ast.parse(cell).body]

    headings = {opening(each["heading"]) for each in lesson.questions.values() if "heading" in each}
    return {
        "exercises or points": ([*lesson.points.items()], [*lesson.bonus]),
        "given code": statements(lesson.given),
        "model answers": statements(lesson.model),
        "questions": lesson.questions,
        "cells next to a written answer": {
            pair for pair in pairwise(lesson.openings) if headings.intersection(pair)
        },
        "entry in course.toml": (lesson.file, lesson.title, lesson.by_eye, lesson.split_from),
    }


def in_its_format(lesson: Lesson, wanted: int | None) -> Lesson:
    """The format that has it already, or else the one that the author has named for the change."""
    last = max((n for n in range(1, newest() + 1) if lesson.id in read(n)), default=0)
    change = "is new"
    if last:
        recorded = Lesson(lesson.id, format=last, **read(last)[lesson.id])
        before, now = what_counts(recorded), what_counts(lesson)
        if before == now:
            return recorded
        changed = ", ".join(what for what in now if now[what] != before[what])
        change = f"differs from format {last} in its {changed}"
    unreleased = max(newest(), last_released() + 1)
    if wanted != unreleased:
        sys.exit(
            f"Lesson {lesson.id} {change}, so nothing was built. Format {last_released()} is "
            f"released, and cannot change. To put this in a newer one, add --format {unreleased}."
        )
    return replace(lesson, format=wanted)


@contextmanager
def saved(lesson: Lesson) -> Iterator[None]:
    """The snapshot keeps the lesson only if nothing goes wrong inside the `with`."""
    path, before = FORMATS / f"{lesson.format}.json", read(lesson.format)

    def write(entries: dict[str, Any]) -> None:
        path.unlink(missing_ok=True)
        if entries:
            text = json.dumps(entries, indent=1, ensure_ascii=False)
            path.write_text(f"{text}\n", "utf-8", newline="\n")

    if lesson.format <= last_released():
        yield
        return
    entry = {name: it for name, it in asdict(lesson).items() if it and name not in ("id", "format")}
    write(before | {lesson.id: entry})
    try:
        yield
    except BaseException:
        write(before)
        raise
