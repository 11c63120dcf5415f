"""Running a student's file or cell one statement at a time, so that each fails by itself."""

import ast
import builtins
import inspect
import io
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.runner import builtins_kept, replacements
from classroom.checking.values import shortened
from classroom.checking.verdict import Accident
from classroom.code import syntax
from classroom.code.student_code import StudentCode
from classroom.guard import run_guarded

LOADING_SECONDS = 2  # for one statement at the top level of a program
MOST_MEMORY = 2**30


def remember(file: str, text: str) -> None:
    """So that tracebacks and diagnosis see the text that was run, whatever the file holds later."""
    linecache.cache[file] = len(text), None, io.StringIO(text).readlines(), file


def run_statement(node: ast.stmt, file: str, names: dict[str, Any], seconds: float) -> str:
    """What went wrong, in words that follow "Line 3", or else an empty string."""

    def run(attempt: Attempt) -> str:
        attempt.begin_call()
        exec(compile(ast.Module([node], []), file, "exec"), names)
        return ""

    attempt = Attempt(StudentCode(names), "", (), seconds)
    attempt.most_memory, attempt.waiting_factor = MOST_MEMORY, 1 + 8 / seconds
    with builtins_kept(), redirect_stdout(attempt), redirect_stderr(attempt):
        vars(builtins).update(replacements(attempt))
        result = run_guarded(run, attempt)
    match result:
        case str():
            return ""
        case SystemExit():
            return "calls exit()"
        case NotYet(accident=Accident.MEMORY):
            return "used more than 1 GB of memory, and was cut short"
        case NotYet(accident=Accident.FLOOD):
            return "printed without end, and was cut short"
        case NotYet(accident=None):
            return "waits for typing"
        case NotYet():
            return f"ran for more than {seconds:g} seconds, and was cut short"
    return shortened(f"raised {type(result).__name__}: {result}".rstrip(":. "), 120)


class Program:
    """A student's file, and any of their own modules beside it, read afresh."""

    def __init__(self, path: Path, run: Callable[..., str] = run_statement) -> None:
        if not path.is_file():
            raise FileNotFoundError(f"There is no file {path}.")
        self.folder, self.run = path.resolve().parent, run
        self.notes: list[str] = []
        self.statements: list[ast.stmt] = []
        self.syntax_errors: list[SyntaxError] = []
        self.module = ModuleType(path.stem)
        self.module.__file__ = str(path.resolve())
        self.work = StudentCode(vars(self.module), self._owns, folder=self.folder)

    def _owns(self, file: str) -> bool:
        return Path(file).is_relative_to(self.folder) and "-packages" not in file

    @contextmanager
    def loaded(self) -> Iterator[ModuleType]:
        """Its modules can be imported until this ends, and are then forgotten."""
        name, before = self.module.__name__, dict(sys.modules)
        sys.modules[name] = self.module
        sys.meta_path.insert(0, self)
        try:
            self.execute(self.module)
            yield self.module
        finally:
            sys.meta_path.remove(self)
            for each, module in list(sys.modules.items()):
                loader = inspect.getattr_static(module, "__loader__", None)  # Some are not modules.
                if module is self.module or isinstance(loader, Loader):
                    del sys.modules[each]
            sys.modules.update({name: before[name]} if name in before else {})

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        if name.partition(".")[0] in {*sys.stdlib_module_names, "pokerlib"}:
            return None
        sys.path_importer_cache.pop(str(self.folder), None)
        spec: ModuleSpec | None = PathFinder.find_spec(name, path or [str(self.folder)])
        if spec and spec.origin and self._owns(spec.origin):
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
                trouble = self.run(node, file, vars(module), LOADING_SECONDS)
            if trouble:
                self.notes.append(f"On import, line {node.lineno} of {shown} {trouble}.")


def load(file: str | Path) -> ModuleType:
    """A project's file as it is saved now, even if it starts a game or has an error in it."""
    program = Program(Path(file))
    with program.loaded() as module:
        for error in program.syntax_errors:
            print(f"Line {error.lineno} has a syntax error: {error.msg}.")
        for note in program.notes:
            print(note)
        return module


def _imported(node: ast.stmt, file: str, names: dict[str, Any]) -> str:
    """With no guard of its own, since each statement of a student's module has one."""
    try:
        exec(compile(ast.Module([node], []), file, "exec"), names)
    except Exception as error:
        return shortened(f"raised {type(error).__name__}: {error}".split(" (/")[0], 120)
    return ""


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, program: Program) -> None:
        super().__init__(name, path)
        self.program = program

    def exec_module(self, module: ModuleType) -> None:
        self.program.execute(module)
