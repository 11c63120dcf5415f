"""Trying an instructor's own exercises, before any student meets them."""

import ast
from dataclasses import replace

from classroom.checking.asserted import asserted, fault_in, names_bound
from classroom.checking.verdict import Status, evidence_text
from classroom.code import running
from classroom.course import Course
from classroom.judging import judge


def require_sound_tests(course: Course) -> None:
    """Reading a course file does not ask this, since students' checks read one too."""
    entries = course.settings.get("exercises", {})
    for id, entry in entries.items():
        lesson, where = course.lessons()[entry["lesson"]], f"in [exercises.{id}]"
        cells = [*lesson.given, *lesson.model, *(each["starter"] for each in entries.values())]
        theirs = {name for cell in cells for name in names_bound(ast.parse(cell))}
        own = [
            it.get("answer", it["starter"]) for it in entries.values() if it["lesson"] == lesson.id
        ]
        before = ""
        for part in [it for it in ("tests", "private_tests") if it in entry]:
            set_up = theirs | names_bound(ast.parse(before))
            if fault := fault_in(entry[part], entry["starter"], course.exports, set_up):
                raise ValueError(f"{course.config}: `{part}` {where}, {fault}")
            before += f"{entry[part]}\n"
            if "answer" in entry:
                in_the_open = entry | {"tests": before, "private_tests": ""}
                exercises = {**course.exercises, id: asserted(id, in_the_open, course.exports)}
                try:
                    names = running.run_cells([*lesson.tools, *lesson.model, *own])
                except Exception as error:
                    raise ValueError(
                        f"{course.config}: an `answer` {running.raised(error).words}."
                    ) from None
                verdict = judge(replace(course, exercises=exercises), id, course.notebook(names))
                if verdict.status != Status.PASSED:
                    failure = f"{verdict.message}\n{evidence_text(verdict)}".strip()
                    raise ValueError(
                        f"{course.config}: the `answer` {where} fails its `{part}`. {failure}"
                    )
