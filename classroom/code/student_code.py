"""A student's work, and which code is theirs."""

import dis
import inspect
import sysconfig
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

PYTHON_S_OWN = (
    str(Path(inspect.__file__).parent),  # In Pyodide, this is not where sysconfig says.
    sysconfig.get_path("purelib"),
    "<frozen",
    "<string>",
)


@dataclass(frozen=True)
class Library:
    """The code that comes with a course."""

    name: str = ""
    folders: tuple[str, ...] = ()  # the library's, its checks', and this package's
    changeable: tuple[type, ...] = ()  # its types that a check must copy, as it does lists

    def holds(self, code: CodeType) -> bool:
        return code.co_filename.startswith(self.folders)


@dataclass(frozen=True)
class StudentCode:
    """The defaults are for a notebook."""

    names: dict[str, Any]
    library: Library = field(default_factory=Library)
    history: Sequence[str] = ()  # the cells that have been run, oldest first
    folder: Path | None = None  # where a program's files are
    has_passed: set[str] = field(default_factory=set)  # exercises that need no stand-in
    has_passed_aided: Collection[str] = ()  # the same, but only with stand-ins for its helpers
    mends: list[Any] | None = None  # for a program: see Mend, in follow_through.py

    def owns(self, file: str) -> bool:
        if "-packages" in file:
            return False
        if self.folder:
            return Path(file).is_relative_to(self.folder)
        return not file.startswith(PYTHON_S_OWN) and not file.startswith(self.library.folders)

    def find(self, part: str) -> Any:
        """What a name such as "total" or "Die.__str__" stands for, or None."""
        name, _, method = part.partition(".")
        found = self.names.get(name)
        return inspect.getattr_static(found, method, None) if method else found

    def owns_function(self, thing: object) -> bool:
        if not inspect.isfunction(thing):
            return False
        return thing.__globals__ is self.names or self.owns(thing.__code__.co_filename)

    def file_name(self, file: str) -> str:
        """What the student calls the file. A notebook's cell has no name."""
        return Path(file).relative_to(self.folder).as_posix() if self.folder else ""

    def owns_class(self, kind: object) -> bool:
        if not inspect.isclass(kind):
            return False
        codes = [each.__code__ for each in vars(kind).values() if inspect.isfunction(each)]
        written_here = kind.__module__ == self.names.get("__name__")
        return written_here or any(self.owns(code.co_filename) for code in codes)


@lru_cache(maxsize=500)
def names_used(code: CodeType, *operations: str) -> tuple[str, ...]:
    """By these operations, in the code and in any that is nested in it."""
    own = [step.argval for step in dis.get_instructions(code) if step.opname in operations]
    inner = filter(inspect.iscode, code.co_consts)
    return (*own, *(name for each in inner for name in names_used(each, *operations)))


def globals_read(code: CodeType) -> tuple[str, ...]:
    return names_used(code, "LOAD_GLOBAL", "LOAD_NAME")
