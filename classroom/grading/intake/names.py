"""Working out whose each file is, from the ways that course systems name them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from classroom.course import Course

CANVAS = re.compile(r"(?P<name>.+?)(?P<late>_LATE)?_(?P<id>\d+)_(?P<file>\d+)_(?P<rest>.+)")
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[A-Za-z\d]+)_(?P<file>\d+)_(?P<rest>.+)")
MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)")
# The word before the time is "attempt", in the site's own language.
BLACKBOARD = re.compile(
    r"(?P<front>.+)_(?P<word>[^_]+)_(?P<time>\d{4}(?:-\d\d){5})(?:_|$|(?=\.txt$))(?P<rest>.*)"
)
NAME_AND_ID = re.compile(r"(.+?)(?:_LATE)?(_(?!20\d\d_)\d{3,})_")
ENDING = re.compile(r"\.ipynb(\..*)?$|\.(py|zip|pdf|html?|docx?|txt)$", re.IGNORECASE)
NOT_A_NAME = re.compile(r"^Copy of |\(\d+\)$|-Copy\d+$|\blesson ?\d[ab]?\b", re.IGNORECASE)
NOT_A_STUDENT = re.compile(
    r"(week|lab|hw|homework|assignment|lesson|project|part|unit|section|a(?=\d))[ _-]*\d*[ab]?"
    r"|submissions?|submitted|downloads?|projects|notebooks|my-course",
    re.IGNORECASE,
)

A_SUBFOLDER = re.compile(r"solutions|old|backups?|drafts?", re.IGNORECASE)  # unless at the top


@dataclass(frozen=True)
class Owner:
    student: str  # empty if the file's name does not say
    original: str  # the student's own name for the file, within any folders of theirs
    system: str = ""
    id: str = ""  # the system's own, for the student
    late: bool = False
    order: int = 0  # A later upload has a higher one. Canvas's is the file's id.
    name: str = ""  # as the system writes it. It may be a group's.
    rivals: tuple["Owner", ...] = ()  # other ways to read the file's name

    @property
    def is_anonymous(self) -> bool:
        return self.system == "Canvas" and not self.id.isdigit()


def owners(
    files: Sequence[PurePath], course: Course, assignment: str = "", system: str = ""
) -> list[Owner]:
    """`assignment` is Blackboard's name for it, and `system` the gradebook's, if they are known."""
    paths = [unicodedata.normalize("NFC", file.as_posix()).split("/") for file in files]
    shared = 0  # Unzipping often leaves folders round everything.
    while paths and all(len(p) > shared + 1 and p[shared] == paths[0][shared] for p in paths):
        shared += 1
    # Anyone might name a file as Canvas does, so it is believed only of a whole download.
    by_canvas = [_by_canvas(path, shared) for path in paths]
    is_canvas = 2 * sum(map(bool, by_canvas)) >= len(paths)
    stamped = [found for path in paths for part in path if (found := BLACKBOARD.match(part))]
    fronts = {found["front"] for found in stamped}
    # A student's own file may have a time in its name too. Blackboard puts one in every name.
    is_blackboard = not is_canvas or (
        system != "Canvas"
        and len({found["word"] for found in stamped}) == 1
        and len(stamped) >= sum(map(bool, by_canvas))
    )
    prefix = f"{assignment}_" if assignment else _shared_start(fronts)
    numbered = {found[0] if (found := NAME_AND_ID.match(path[-1])) else "" for path in paths}
    trust_numbers = len(paths) == 1 or len(numbered) > 1  # ICS_111_ann, ICS_111_bo
    return [
        _by_moodle(path)
        or (_by_blackboard(path, prefix) if is_blackboard else None)
        or (canvas if is_canvas else None)
        or _by_place(path, shared, trust_numbers, course)
        for path, canvas in zip(paths, by_canvas)
    ]


def _rest(found: re.Match[str], after: list[str]) -> str:
    return "/".join(filter(None, [found["rest"], *after]))


def _by_canvas(path: list[str], shared: int) -> Owner | None:
    for depth, part in enumerate(path):
        if readings := list(_canvas_readings(part, path[depth + 1 :])):
            return replace(readings[0], rivals=tuple(readings[1:]))
        if depth >= shared and not NOT_A_STUDENT.fullmatch(ENDING.sub("", part)):
            break
    return None


def _canvas_readings(part: str, after: list[str]) -> Iterator[Owner]:
    """In team_1_101_9001_a.ipynb, the extra number may be the name's or the upload's."""
    if found := ANONYMOUS.match(part):
        id, rest = found["id"], _rest(found, after)
        yield Owner(id, rest, "Canvas", id, bool(found["late"]), int(found["file"]))
        return
    start = 0
    while found := CANVAS.match(part, start):
        name, id, late = part[: found.end("name")], found["id"], bool(found["late"])
        yield Owner(
            f"{name}_{id}", _rest(found, after), "Canvas", id, late, int(found["file"]), name
        )
        start = found.start("id")


def _by_moodle(path: list[str]) -> Owner | None:
    for depth, part in enumerate(path):
        if found := MOODLE.match(part):
            student = f"{found['name']}_{found['id']}"
            rest = _rest(found, path[depth + 1 :])
            return Owner(student, rest, "Moodle", found["id"], name=found["name"])
    return None


def _by_blackboard(path: list[str], prefix: str) -> Owner | None:
    for depth, part in enumerate(path):
        if found := BLACKBOARD.match(part):
            front = found["front"]
            name = front.removeprefix(prefix) if prefix and front.startswith(prefix) else ""
            name = name or front.rpartition("_")[2]
            order = int(found["time"].replace("-", ""))
            return Owner(name, _rest(found, path[depth + 1 :]), "Blackboard", name, order=order)
    return None


def _shared_start(fronts: set[str]) -> str:
    """The assignment's name is what all begin with. A username can hold underscores too."""
    start = ""
    for words in zip(*(front.split("_")[:-1] for front in fronts)):
        if len(set(words)) > 1:
            break
        start += f"{words[0]}_"
    return start


def _by_place(path: list[str], shared: int, trust_numbers: bool, course: Course) -> Owner:
    """By the first folder that could be a name, or else the file, or else what is round it."""
    for depth in [*range(shared, len(path)), *reversed(range(shared))]:
        part = ENDING.sub("", path[depth])
        numbered = NAME_AND_ID.match(part) if trust_numbers or depth < len(path) - 1 else None
        name = (
            numbered[1] + numbered[2]
            if numbered
            else _tidied(part, ".ipynb" in path[depth], course)
        )
        if (
            name
            and not NOT_A_STUDENT.fullmatch(name)
            and not (depth and A_SUBFOLDER.fullmatch(name))
        ):
            return Owner(name, "/".join(path[depth + 1 :] or path[-1:]))
    return Owner("", path[-1])


def _tidied(text: str, is_notebook: bool, course: Course) -> str:
    for lesson in course.lessons().values():
        text = text.replace(lesson.file, "")
    for lesson in course.lessons().values():
        text = text.replace(lesson.id, "") if lesson.program and not is_notebook else text
    return NOT_A_NAME.sub("", text).strip(" _-")
