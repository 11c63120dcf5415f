"""A course: its lessons in every format, their exercises, and what it adds to diagnosis."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from classroom.checking.exercise import Exercise
from classroom.code.student_code import Library, StudentCode
from classroom.lessons import Lesson, read_formats

if TYPE_CHECKING:
    from classroom.diagnosis.edit import EditRule
    from classroom.diagnosis.errors import Rule
    from classroom.diagnosis.observing import Observed
    from classroom.diagnosis.sightings import Sighting


@dataclass(frozen=True)
class Course:
    """Make one with `load_course`."""

    package: str  # of its checks. That is where a grader's worker finds it, as COURSE.
    module: ModuleType  # the library that its lessons import
    library: Library
    versions: Sequence[Lesson]  # every lesson in each format in which it changed, the newest first
    exercises: Mapping[str, Exercise]
    errors: Sequence[Rule] = ()  # what errors mean, besides Python's usual ones
    edits: Sequence[EditRule] = ()  # more edits to try
    sightings: Sequence[Callable[[Observed], Iterable[Sighting]]] = ()  # bugs seen with no edit
    warm_up: Callable[[], object] = lambda: None  # run once, before a whole class is graded
    alike: Sequence[Sequence[str]] = ()  # pairs of words that a quiz may swap, to make a bug
    quiz_lesson: str = ""  # whose model answers are asked about, for want of any better
    # An instructor's own course file can change the versions and the exercises, and sets these:
    config: Path | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # what it holds

    @property
    def name(self) -> str:
        """Of the library, the command, and the label in a notebook's metadata."""
        return self.library.name

    @property
    def folder(self) -> Path:
        """Where the lessons are."""
        return Path(import_module(self.package).__path__[0]).parent

    @property
    def exports(self) -> dict[str, Any]:
        return {name: getattr(self.module, name) for name in self.module.__all__}

    @property
    def newest_format(self) -> int:
        return self.versions[0].format

    def lessons(self, format: int | None = None) -> dict[str, Lesson]:
        """As they were handed out in a format, or else the last version of every one."""
        oldest_first = reversed(self.versions)
        found = {it.id: it for it in oldest_first if format is None or it.format <= format}
        gone = {each.split_from for each in found.values()} if format else set()
        in_order = sorted(found.values(), key=lambda each: each.file)
        return {each.id: each for each in in_order if each.id not in gone}

    def exercise(self, id: str) -> Exercise:
        if not isinstance(id, str):
            raise TypeError("Give the name of the exercise in quotes, as its check's cell does.")
        if id not in self.exercises:
            raise ValueError(f"There is no exercise called {id!r}. Copy the name from its check.")
        return self.exercises[id]

    def files(self) -> dict[str, Path]:
        """The code and data that its checks need, each under its path as an installed package."""
        found = {}
        for package in ("classroom", self.name, self.package):
            home = Path(import_module(package).__path__[0])
            for path in sorted(home.rglob("*.*")):
                is_lesson = package != self.package and path.is_relative_to(self.folder)
                if path.suffix in (".py", ".json", ".css") and not is_lesson:
                    found["/".join([*package.split("."), *path.relative_to(home).parts])] = path
        return found

    def notebook(self, names: dict[str, Any], **more: Any) -> StudentCode:
        return StudentCode(names, self.library, **more)


def load_course(
    package: str, module: ModuleType, changeable: tuple[type, ...] = (), **options: Any
) -> Course:
    """From a package with a folder formats/, and modules such as lesson_2b and project_ID.

    A module's exercises are those that its variables hold, in order. The options are Course's.
    """
    folder, exercises = Path(import_module(package).__path__[0]), {}
    for found in pkgutil.iter_modules([str(folder)]):
        kind, _, lesson = found.name.partition("_")
        if kind in ("lesson", "project"):
            for each in vars(import_module(f"{package}.{found.name}")).values():
                if isinstance(each, Exercise):
                    if each.id in exercises:
                        raise ValueError(f"{found.name} has a second exercise called {each.id!r}.")
                    exercises[each.id] = replace(each, lesson=lesson)
    homes = [Path(__file__).parent, folder, *map(Path, module.__path__)]
    library = Library(module.__name__, tuple(str(each / "_")[:-1] for each in homes), changeable)
    return Course(package, module, library, read_formats(folder / "formats"), exercises, **options)
