"""From a download's files to all that might be each student's work."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from classroom.course import Course
from classroom.grading.intake import download, names
from classroom.grading.intake.download import Entry
from classroom.grading.intake.files import File, beside, projects_for
from classroom.grading.intake.names import Owner
from classroom.lessons import SOLUTION_START, Lesson

DOCUMENTS = (".pdf", ".html", ".doc", ".docx", ".zip")
# What a clone of a course has, besides its library, that no student has worked on.
IN_A_CLONE = re.compile(
    r"(classroom|tests|tools|benchmarks|docs|build|\w+/checks)/|(run|conftest)\.py$"
)


@dataclass(frozen=True)
class Submission:
    file: File
    projects: Sequence[Lesson] = ()  # that it might be, if it is a program
    beside: dict[str, Path] = field(default_factory=dict)  # the files that it needs, by name
    trouble: str = ""  # why there is nothing to grade


def in_download(
    folder: Path,
    scratch: Path,
    leave: Sequence[Path],
    course: Course,
    system: str = "",
    settle: Callable[[Owner], Owner] = lambda owner: owner,
) -> tuple[list[Submission], list[PurePosixPath]]:
    """A class's submissions, and the files that were passed over. Zips are unpacked in `scratch`.

    `system` is the gradebook's, and `settle` chooses among the ways to read a name.
    """
    entries = download.entries(folder, scratch, leave)
    owners = names.owners([each.name for each in entries], course, _assignment(entries), system)
    files = [File(it.name, it.path, settle(who), it.trouble) for it, who in zip(entries, owners)]
    found, others = gather(files, course)
    if not found:
        raise ValueError(f"There are no notebooks or projects in {folder}.")
    return _named_after(folder.resolve().stem, found, course), others


def gather(files: Sequence[File], course: Course) -> tuple[list[Submission], list[PurePosixPath]]:
    """The submissions, and the files that were passed over."""
    ours = _the_course_s_own(files, course)
    by_student, by_folder = defaultdict(list), defaultdict(list)
    for file in files:
        by_student[file.owner.student or file.name].append(file)
        if not file.owner.system and file not in ours:
            by_folder[file.name.parent].append(file)
    # In a folder with no system's names, a module can look like one more student.
    loose = {
        folder: [it for it in there if not it.is_notebook and not projects_for(it, there, course)]
        for folder, there in by_folder.items()
    }
    found = []
    for theirs in by_student.values():
        kept = [each for each in theirs if each not in ours]
        folders = dict.fromkeys(each.name.parent for each in kept if not each.owner.system)
        nearby = list(dict.fromkeys([*kept, *(it for each in folders for it in loose[each])]))
        users = list(dict.fromkeys([*kept, *(it for each in folders for it in by_folder[each])]))
        found += _of_one_student(kept, nearby, users, course) if kept else []
        found += _swept_up([each for each in theirs if each in ours and _is_a_solution(each)])
    used = {path for each in found for path in (each.file.path, *each.beside.values())}
    others = [
        each.name
        for each in files
        if each.path not in used and each not in ours and each.owner.original != ".txt"
    ]
    return sorted(found, key=lambda each: each.file.name), others


def _named_after(folder: str, found: list[Submission], course: Course) -> list[Submission]:
    """A folder that holds only files under their handed-out names is one student's."""
    handed_out = {each.to_hand_in for each in course.lessons().values()}
    if any(it.file.owner.student or it.file.name.name not in handed_out for it in found):
        return found
    files = [replace(it.file, owner=replace(it.file.owner, student=folder)) for it in found]
    return [replace(each, file=file) for each, file in zip(found, files)]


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


def _the_course_s_own(files: Sequence[File], course: Course) -> set[File]:
    """A student may zip the whole clone, whose tests and solutions hold finished work."""
    found = set(filter(_is_a_solution, files))
    for library in files:
        if library.name.parts[-2:] == (course.name, "__init__.py"):
            root = library.name.parent.parent
            inside = {it: it.name.relative_to(root) for it in files if it.name.is_relative_to(root)}
            is_a_clone = PurePosixPath("pyproject.toml") in inside.values()
            found |= {
                file
                for file, name in inside.items()
                if name.parts[0] == course.name or (is_a_clone and IN_A_CLONE.match(str(name)))
            }
    return found


def _is_a_solution(file: File) -> bool:
    """The folder's name is not enough, since a student may call their own that."""
    folders = PurePosixPath(file.owner.original.lower()).parent.parts
    return "solutions" in folders and file.is_code and SOLUTION_START in file.text


def _swept_up(solutions: list[File]) -> list[Submission]:
    trouble = (
        "The folder `solutions` holds the course's own answers, and is not the student's work."
    )
    return [Submission(file, trouble=trouble) for file in solutions[:1]]


def _of_one_student(
    theirs: list[File], nearby: list[File], users: list[File], course: Course
) -> list[Submission]:
    found = []
    for file in theirs:
        projects = projects_for(file, users, course)
        if file.trouble:
            found.append(Submission(file, trouble=file.trouble))
        elif file.is_notebook or projects or file.is_exported:
            found.append(Submission(file, projects, beside(file, nearby)))
    file = max(theirs, key=lambda each: each.owner.original != ".txt")
    has_own_folder = file.name.parent.name.removesuffix(".zip") == file.owner.student != ""
    if not found and (file.owner.system or has_own_folder or file.name.suffix.lower() in DOCUMENTS):
        trouble = f"There is no notebook or project here, only {file.name.name}."
        return [Submission(file, trouble=trouble)]
    return found
