"""Loading a student's program: whole, as Python would, or else one statement at a time."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from IPython.utils.openpy import source_to_unicode

from classroom.code import running, syntax
from classroom.code.running import Namespace, Trouble
from classroom.code.student_code import Library, StudentCode
from classroom.files import no_file


class Program:
    """A student's file, and any of their own modules beside it, read afresh."""

    def __init__(
        self,
        path: Path,
        library: Library,
        run: Callable[..., Trouble | None] = running.guarded,
        seconds: float = 10,
    ) -> None:
        if not path.is_file():
            raise FileNotFoundError(no_file(path))
        self.path, self.folder = path.resolve(), path.resolve().parent
        self.library, self.run, self.seconds = library, run, seconds
        self._start(whole=True)

    def _start(self, whole: bool) -> None:
        self.is_whole = whole
        self.notes: list[str] = []
        self.texts: dict[str, str] = {}  # by the student's name for the file
        self.statements: list[ast.stmt] = []
        self.syntax_errors: list[SyntaxError] = []
        self.module = ModuleType(self.path.stem)
        self.module.__file__ = str(self.path)
        self.work = StudentCode(vars(self.module), self.library, folder=self.folder)

    @contextmanager
    def loaded(self) -> Iterator[ModuleType]:
        """Its modules can be imported until this ends, and are then forgotten."""
        with self._importable():
            if not self.run(self.path.name, self._load, self.seconds, self.work.owns):
                yield self.module
                return
        self._start(whole=False)
        with self._importable():
            self._load()
            yield self.module

    @contextmanager
    def _importable(self) -> Iterator[None]:
        name, before = self.module.__name__, dict(sys.modules)
        sys.modules[name] = self.module
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            for each in [name, *self._own_modules()]:
                sys.modules.pop(each, None)
            sys.modules.update({name: before[name]} if name in before else {})

    def _own_modules(self) -> dict[str, ModuleType]:
        return {  # Some of those in sys.modules are not modules.
            name: module
            for name, module in list(sys.modules.items())
            if isinstance(inspect.getattr_static(module, "__loader__", None), Loader)
        }

    def _load(self) -> None:
        tree = self.execute(self.module)
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self._import_the_rest()
        self.notes += _defined_too_late(tree, self.path.name)
        # The checks may ask for a name that only a module has. If the file itself uses it and has
        # not imported it, that is a real mistake.
        for module in self._own_modules().values():
            for name, value in vars(module).items():
                if name not in used and callable(value):
                    self.work.names.setdefault(name, value)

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
        if name.partition(".")[0] in {*sys.stdlib_module_names, "classroom", self.library.name}:
            return None
        sys.path_importer_cache.pop(str(self.folder), None)
        spec: ModuleSpec | None = PathFinder.find_spec(name, path or [str(self.folder)])
        if spec and spec.origin and self.work.owns(spec.origin):
            spec.loader = Loader(name, spec.origin, self)
            return spec
        is_plain_folder = spec and not spec.origin and not PathFinder.find_spec(name)
        return spec if is_plain_folder and not path else None

    def execute(self, module: ModuleType) -> ast.Module:
        file = str(module.__file__)
        shown = self.work.file_name(file)
        text = source_to_unicode(Path(file).read_bytes(), "replace", skip_encoding_cookie=False)
        running.remember(file, text)
        tree, errors = syntax.parse(text)
        self.texts[shown] = text
        self.statements += tree.body
        for error in errors:
            error.filename = file
            self.syntax_errors.append(error)
            found = f"Line {error.lineno} of {shown} has a syntax error: {error.msg}."
            self.notes.append(found + syntax.about_version(error, text))
        if self.is_whole:
            exec(compile(text, file, "exec"), vars(module))
        else:
            self._rescue(tree, file, Namespace(vars(module)))
        return tree

    def _rescue(self, tree: ast.Module, file: str, space: Namespace) -> None:
        shown = self.work.file_name(file)
        for node in tree.body:
            job = partial(space.execute, node, file)
            if isinstance(node, ast.Import | ast.ImportFrom):
                trouble = _unguarded(job)
            else:
                step = f"{shown}:{node.lineno}:{node.col_offset}"
                trouble = self.run(step, job, self.seconds, self.work.owns)
            if trouble:
                self.notes.append(f"On import, line {node.lineno} of {shown} {trouble.words}.")
        self.notes += [
            f"At line {line} of {shown}, an annotation names something before it exists. "
            "Only Python 3.14 and later allow that. It costs no marks."
            for line in space.early_annotations[:1]
        ]


def load(file: str | Path, library: Library) -> ModuleType:
    """A project's file as it is saved now, even if it starts a game or has an error in it."""
    program = Program(Path(file), library)
    with program.loaded() as module:
        for note in program.notes:
            print(note)
        return module


def _defined_too_late(tree: ast.Module, file: str) -> Iterator[str]:
    """An import finds what is defined below the program's start. Running the file does not."""
    for place, start in enumerate(tree.body):
        if isinstance(start, ast.If) and ast.unparse(start.test) == "__name__ == '__main__'":
            above = [node for each in tree.body[: place + 1] for node in ast.walk(each)]
            lacking = {it.id for it in above if isinstance(it, ast.Name)}
            lacking -= {it.name for it in above if isinstance(it, ast.FunctionDef | ast.ClassDef)}
            for late in tree.body[place + 1 :]:
                if isinstance(late, ast.FunctionDef | ast.ClassDef) and late.name in lacking:
                    yield (
                        f"Line {start.lineno} starts {file} before `{late.name}` has been defined, "
                        f"so the program stops with a NameError when it needs `{late.name}`. "
                        f"Move `{late.name}` above that line."
                    )


def _unguarded(job: Callable[[], None]) -> Trouble | None:
    """An import needs no guard of its own, since each statement of a student's module has one."""
    try:
        job()
    except Exception as error:
        return running.raised(error)
    return None


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, program: Program) -> None:
        super().__init__(name, path)
        self.program = program

    def exec_module(self, module: ModuleType) -> None:
        self.program.execute(module)
