"""A student's work: which code is theirs, and everything that an answer can reach."""

import ast
import dis
import inspect
import sysconfig
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from classroom.checking.values import attributes
from pokerlib.cards import Card
from pokerlib.deck import Deck
from pokerlib.video_poker import VideoPoker

LIBRARIES = (
    *(
        str(Path(__file__).parents[2] / each / "_")[:-1]
        for each in ("pokerlib", "classroom", "notebooks/checks")
    ),
    str(Path(inspect.__file__).parent),  # In Pyodide, this is not where sysconfig says.
    sysconfig.get_path("purelib"),
    "<frozen",
    "<string>",
)
LOADS = ("LOAD_GLOBAL", "LOAD_NAME")
LARGEST_SEARCHED = 10_000  # items in one collection


def outside_libraries(file: str) -> bool:
    return not file.startswith(LIBRARIES) and "-packages" not in file


@dataclass(frozen=True)
class StudentCode:
    """The defaults suit a notebook."""

    names: dict[str, Any]
    owns: Callable[[str], bool] = outside_libraries  # whether a file's code is the student's
    card: Callable[[Any], Any] = lambda card: card  # from one of ours, to give to an answer
    history: Sequence[str] = ()  # the cells that have been run, oldest first
    folder: Path | None = None  # where a program's files are
    needs: Sequence[str] = ()  # names that every check uses, such as a program's "Card"
    has_passed: set[str] = field(default_factory=set)  # exercises that need no stand-in
    # For a program: edits that have mended its earlier items, as (item, piece, edited code).
    mends: list[tuple[str, Any, CodeType]] | None = None

    def find(self, part: str) -> Any:
        """What a name such as "is_pair" or "Card.__str__" stands for, or None."""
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


class Reach:
    """All the functions, classes and data that some names lead to."""

    def __init__(self, work: StudentCode, roots: Iterable[str]) -> None:
        self.work = work
        self.names = {
            *roots,
            *work.needs,
        }  # the global names that are read, whether they exist or not
        found: dict[int, Any] = {}
        waiting = deque(work.names[name] for name in sorted(self.names) if name in work.names)
        while waiting:
            if id(thing := waiting.popleft()) not in found:
                found[id(thing)] = thing
                waiting.extend(self._inside(thing))
        self.things = list(found.values())
        self.functions = [each for each in self.things if self.work.owns_function(each)]

    def _inside(self, thing: Any) -> Iterable[Any]:
        match thing:
            case FunctionType() if self.work.owns_function(thing):
                return self._read_by(thing)
            case dict():
                return thing.values() if len(thing) <= LARGEST_SEARCHED else ()
            case list() | tuple() | set() | frozenset() | deque():
                return thing if len(thing) <= LARGEST_SEARCHED else ()
            case type():
                own = self.work.owns_class(thing)
                return [*vars(thing).values(), *thing.__bases__] if own else ()
            case ModuleType():
                file = vars(thing).get("__file__")
                own = file is not None and self.work.owns(file)
                return [each for name, each in vars(thing).items() if own and name[:2] != "__"]
            case property():
                return [thing.fget, thing.fset]
            case partial() | cached_property():
                return [thing.func]
            case MethodType():
                return [thing.__func__, thing.__self__]
            case staticmethod() | classmethod():
                return [thing.__func__]
            case Card() | str() | int() | float() | None:
                return ()
        if isinstance(thing, Deck | VideoPoker) or self.work.owns_class(type(thing)):
            return [type(thing), attributes(thing)]
        return [attributes(thing).get("__wrapped__")]

    def _read_by(self, function: FunctionType) -> list[Any]:
        names = list(dict.fromkeys(globals_read(function.__code__)))
        space = function.__globals__
        if "globals" in names or "eval" in names:  # It could call any function at all.
            names += [name for name, value in space.items() if self.work.owns_function(value)]
        self.names.update(names)
        cells = [cell for cell in function.__closure__ or () if "empty" not in repr(cell)]
        return [
            *(space[name] for name in names if name in space),
            *(cell.cell_contents for cell in cells),
            *(function.__defaults__ or ()),
            vars(function),
        ]


@lru_cache(maxsize=500)
def globals_read(code: CodeType) -> tuple[str, ...]:
    own = [step.argval for step in dis.get_instructions(code) if step.opname in LOADS]
    inner = [name for each in code.co_consts if inspect.iscode(each) for name in globals_read(each)]
    return (*own, *inner)


def names_behind(work: StudentCode, root: str) -> set[str]:
    """The names that an answer reads, and those that the cells used to give them their values."""
    sources: dict[str, set[str]] = {}
    for cell in work.history:
        with suppress(SyntaxError):
            for node in ast.parse(cell).body:
                if isinstance(node, ast.Assign):
                    read = {each.id for each in ast.walk(node.value) if isinstance(each, ast.Name)}
                    made = [each.id for each in node.targets if isinstance(each, ast.Name)]
                    behind = read.union(*(sources.get(name, ()) for name in read))
                    sources |= dict.fromkeys(made, behind)
    names = Reach(work, [root]).names
    return names.union(*(sources.get(name, ()) for name in names))
