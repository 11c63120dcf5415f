"""From a download's files to what each student has handed in."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from classroom.course import Course
from classroom.grading.intake import names, notebooks
from classroom.grading.intake.download import Entry
from classroom.grading.intake.names import Owner
from classroom.lessons import Lesson

RENAMED = re.compile(r"(-\d+| ?\(\d+\)|-Copy\d+)*\.py(\.txt)?$", re.IGNORECASE)
DOCUMENTS = (".pdf", ".html", ".doc", ".docx", ".zip")
Owned = tuple[Entry, Owner]


@dataclass(frozen=True)
class Submission:
    name: PurePosixPath
    owner: Owner
    path: Path
    project: str = ""  # its id, if this is a program
    modules: dict[str, Path] = field(default_factory=dict)  # the student's own, by file name
    trouble: str = ""  # why there is nothing to grade


def gather(
    entries: Sequence[Entry], course: Course, one_student: bool = False
) -> tuple[list[Submission], list[PurePosixPath]]:
    """The submissions, and the files that were passed over."""
    owned = list(
        zip(entries, names.owners([e.name for e in entries], course, _assignment(entries)))
    )
    if one_student:
        owned = [(entry, Owner("student", str(entry.name))) for entry in entries]
    by_student, by_folder = defaultdict(list), defaultdict(list)
    for entry, owner in owned:
        by_student[owner.student or entry.name].append((entry, owner))
        if _is_python(entry) and not owner.system and not _is_a_program(entry, owner, course):
            by_folder[entry.name.parent].append((entry, owner))
    found = []
    for theirs in by_student.values():
        neighbours = [
            each for folder in {e.name.parent for e, _ in theirs} for each in by_folder[folder]
        ]
        found += _of_one_student(theirs, neighbours, course)
    used = {each.path for each in found} | {
        path for each in found for path in each.modules.values()
    }
    others = [
        entry.name for entry, owner in owned if entry.path not in used and owner.original != ".txt"
    ]
    return sorted(found, key=lambda each: each.name), others


def named_after(folder: str, found: list[Submission], course: Course) -> list[Submission]:
    """A folder that holds only files under their handed-out names is one student's."""
    handed_out = {each.program or f"{each.file}.ipynb" for each in course.lessons().values()}
    if any(each.owner.student or each.name.name not in handed_out for each in found):
        return found
    return [replace(each, owner=replace(each.owner, student=folder)) for each in found]


def _assignment(entries: Sequence[Entry]) -> str:
    """Blackboard adds a receipt for each attempt, whose first line ends in the (username)."""
    for entry in entries:
        found = names.BLACKBOARD.match(entry.name.name)
        if found and found["rest"] == ".txt" and not entry.trouble:
            with entry.path.open(encoding="utf-8", errors="replace") as receipt:
                user = re.search(r"\((\S+)\)\s*$", receipt.readline(500))
            if user and found["front"].endswith(f"_{user[1]}"):
                return found["front"].removesuffix(f"_{user[1]}")
    return ""


def _is_python(entry: Entry) -> bool:
    return not entry.trouble and bool(RENAMED.search(entry.name.name))


def _is_a_program(entry: Entry, owner: Owner, course: Course) -> bool:
    return any(
        any(fit_as(each, entry, owner, course))
        for each in course.lessons().values()
        if each.program
    )


def _of_one_student(
    theirs: list[Owned], neighbours: list[Owned], course: Course
) -> list[Submission]:
    code = [each for each in theirs if _is_python(each[0])]
    found = [
        Submission(entry.name, owner, entry.path, "", modules_for(entry, code + neighbours))
        for entry, owner in theirs
        if not entry.trouble and notebooks.is_notebook(entry.name.name, entry.path)
    ]
    for project in [each for each in course.lessons().values() if each.program]:
        mains = [(fit, *each) for each in code if any(fit := fit_as(project, *each, course))]
        if mains:
            _, entry, owner = max(mains, key=lambda main: (main[0][0], main[2].order, main[0][1]))
            modules = modules_for(entry, code + neighbours)
            found.append(Submission(entry.name, owner, entry.path, project.id, modules))
    found += [Submission(e.name, o, e.path, trouble=e.trouble) for e, o in theirs if e.trouble]
    entry, owner = max(theirs, key=lambda each: each[1].original != ".txt")
    has_own_folder = entry.name.parent.name.removesuffix(".zip") == owner.student != ""
    if not found and (owner.system or has_own_folder or entry.name.suffix.lower() in DOCUMENTS):
        trouble = f"There is no notebook or project here, only {entry.name.name}."
        return [Submission(entry.name, owner, entry.path, trouble=trouble)]
    return found


def fit_as(project: Lesson, entry: Entry, owner: Owner, course: Course) -> tuple[bool, int]:
    """Whether the file has the project's name, and how like the project it is, from 0 up."""
    text = ""
    with suppress(OSError), entry.path.open(encoding="utf-8", errors="replace") as file:
        text = file.read(1_000_000)
    stem = re.sub(r"[^a-z]", "", PurePosixPath(owner.original).name.lower())
    named = [
        each.id
        for each in course.lessons().values()
        if each.program and each.id.replace("_", "") in stem
    ]
    is_named = stem.endswith(project.id.replace("_", "") + "py") or named == [project.id]
    wanted = {it.name for it in map(course.exercise, project.exercises) if it.checks}
    held = sum(bool(re.search(rf"^(def|class|from .*) {name}\b", text, re.M)) for name in wanted)
    looks_like = not named and course.guess_project(text) == project.id
    is_test = stem.startswith("test")
    return (is_named and not is_test, held + 1 if (is_named or looks_like) and not is_test else 0)


def modules_for(main: Entry, code: Sequence[Owned]) -> dict[str, Path]:
    """Each under the name that the student gave it. Of several, the nearest and latest is used."""
    found = {}
    home = main.name.parent
    for entry, owner in sorted(code, key=lambda each: (each[0].name.parent == home, each[1].order)):
        name = RENAMED.sub(".py", PurePosixPath(owner.original).name)
        if entry.path != main.path:
            found[name] = entry.path
        if entry.name.parent.is_relative_to(home):  # It may be in a package of the student's.
            found[str(entry.name.parent.relative_to(home) / name)] = entry.path
    return found
