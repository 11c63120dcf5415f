"""Running a student's file or cell one statement at a time, so that each fails by itself."""

import ast
import inspect
import io
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from classroom.checking.failures import Accident, NotYet
from classroom.checking.limits import Limits, Output
from classroom.code import syntax
from classroom.code.student_code import Library, StudentCode
from classroom.guard import no_console, replaced, run_guarded
from classroom.text import shortened

LOADING_SECONDS = 2  # for one statement at the top level of a program
MOST_MEMORY = 2**30


def remember(file: str, text: str) -> None:
    """So that tracebacks and diagnosis see the text that was run, whatever the file holds later."""
    linecache.cache[file] = len(text), None, io.StringIO(text).readlines(), file


class Trouble(NamedTuple):
    words: str  # They follow "Line 3".
    was_cut_short: bool = False


def run_statement(
    node: ast.stmt, file: str, names: dict[str, Any], seconds: float, owns: Callable[[str], bool]
) -> Trouble | None:
    def run() -> str:
        limits.begin_call()
        exec(compile(ast.Module([node], []), file, "exec"), names)
        return ""

    limits = Limits(seconds, MOST_MEMORY, waiting_factor=1 + 8 / seconds)
    output = Output(limits)
    with replaced(no_console(limits)), redirect_stdout(output), redirect_stderr(output):
        result = run_guarded(run, limits, owns)
    match result:
        case str():
            return None
        case SystemExit():
            return Trouble("calls exit()")
        case NotYet(accident=None):
            return Trouble("waits for typing")
        case NotYet(accident=Accident.MEMORY):
            return Trouble("used more than 1 GB of memory, and was cut short", True)
        case NotYet(accident=Accident.FLOOD):
            return Trouble("printed without end, and was cut short", True)
        case NotYet():
            return Trouble(f"ran for more than {seconds:g} seconds, and was cut short", True)
    return Trouble(shortened(f"raised {type(result).__name__}: {result}".rstrip(":. "), 120))


class Program:
    """A student's file, and any of their own modules beside it, read afresh."""

    def __init__(
        self, path: Path, library: Library, run: Callable[..., Trouble | None] = run_statement
    ) -> None:
        if not path.is_file():
            raise FileNotFoundError(f"There is no file {path}.")
        self.folder, self.run = path.resolve().parent, run
        self.notes: list[str] = []
        self.statements: list[ast.stmt] = []
        self.syntax_errors: list[SyntaxError] = []
        self.module = ModuleType(path.stem)
        self.module.__file__ = str(path.resolve())
        self.work = StudentCode(vars(self.module), library, folder=self.folder)

    @contextmanager
    def loaded(self) -> Iterator[ModuleType]:
        """Its modules can be imported until this ends, and are then forgotten."""
        name, before = self.module.__name__, dict(sys.modules)
        sys.modules[name] = self.module
        sys.meta_path.insert(0, self)
        try:
            self.execute(self.module)
            self._import_the_rest()
            yield self.module
        finally:
            sys.meta_path.remove(self)
            for each, module in list(sys.modules.items()):
                loader = inspect.getattr_static(module, "__loader__", None)  # Some are not modules.
                if module is self.module or isinstance(loader, Loader):
                    del sys.modules[each]
            sys.modules.update({name: before[name]} if name in before else {})

    def _import_the_rest(self) -> None:
        """Own modules that only a function imports have to be there before a check copies them."""
        for statement in self.statements:
            for node in ast.walk(statement):
                if isinstance(node, ast.Import | ast.ImportFrom) and node is not statement:
                    for name in {getattr(node, "module", None) or it.name for it in node.names}:
                        if self.find_spec(name.partition(".")[0], None):
                            with suppress(ImportError):
                                import_module(name)

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        if name.partition(".")[0] in {
            *sys.stdlib_module_names,
            "classroom",
            self.work.library.name,
        }:
            return None
        sys.path_importer_cache.pop(str(self.folder), None)
        spec: ModuleSpec | None = PathFinder.find_spec(name, path or [str(self.folder)])
        if spec and spec.origin and self.work.owns(spec.origin):
            spec.loader = Loader(name, spec.origin, self)
            return spec
        is_plain_folder = spec and not spec.origin and not PathFinder.find_spec(name)
        return spec if is_plain_folder and not path else None

    def execute(self, module: ModuleType) -> None:
        file = str(module.__file__)
        text = Path(file).read_text(encoding="utf-8-sig", errors="replace")
        remember(file, text)
        tree, errors = syntax.parse(text)
        shown = self.work.file_name(file)
        for error in errors:
            error.filename = file
            self.syntax_errors.append(error)
        self.statements += tree.body
        for node in tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                trouble = _imported(node, file, vars(module))
            else:
                trouble = self.run(node, file, vars(module), LOADING_SECONDS, self.work.owns)
            if trouble:
                self.notes.append(f"On import, line {node.lineno} of {shown} {trouble.words}.")


def load(file: str | Path, library: Library) -> ModuleType:
    """A project's file as it is saved now, even if it starts a game or has an error in it."""
    program = Program(Path(file), library)
    with program.loaded() as module:
        for error in program.syntax_errors:
            print(f"Line {error.lineno} has a syntax error: {error.msg}.")
        for note in program.notes:
            print(note)
        return module


def _imported(node: ast.stmt, file: str, names: dict[str, Any]) -> Trouble | None:
    """With no guard of its own, since each statement of a student's module has one."""
    try:
        exec(compile(ast.Module([node], []), file, "exec"), names)
    except Exception as error:
        return Trouble(shortened(f"raised {type(error).__name__}: {error}".split(" (/")[0], 120))
    return None


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, program: Program) -> None:
        super().__init__(name, path)
        self.program = program

    def exec_module(self, module: ModuleType) -> None:
        self.program.execute(module)
