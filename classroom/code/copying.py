"""A copy of all that an answer can reach. Checks and edits run on it, and never on the original.

`copy.deepcopy` would share functions and classes. Here they are made again, with globals of their
own. What cannot be copied safely, such as a widget, a generator or an open file, is shared.
"""

import io
import sys
from abc import ABCMeta
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from operator import is_
from types import (
    BuiltinMethodType,
    CellType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from classroom.code.student_code import StudentCode, globals_read, names_used

UNCHANGING = {type(None), bool, int, float, complex, str, bytes, range, object}
PLAIN_BASES = (int, float, str, tuple, object)
DATA_FROM = {"array", "builtins", "collections", "functools", "numpy", "pandas", "random", "types"}
READS_ANY_NAME = {"globals", "eval", "exec"}
CACHED = type(lru_cache(len))
LARGE = 10_000  # items. If the first few of so many need no copying, the rest are not looked at.


class Copy:
    def __init__(
        self,
        work: StudentCode,
        roots: Iterable[str],
        instead: Mapping[int, Any] = {},
        added: Mapping[str, Any] = {},
        blank_files: bool = False,
    ) -> None:
        """`instead` replaces things, by their ids, and `added` goes among the copy's globals."""
        self.original, self.instead = work, instead
        self.functions: list[FunctionType] = []  # the student's own, which have been copied
        self.names_read: set[str] = set()  # the globals, whether they exist or not
        self.imported: dict[str, Any] = {}  # by a function as it runs: a copy, if it is theirs
        self.size = 0
        self._added, self._blank_files = added, blank_files
        self._made: dict[int, Any] = dict(instead)
        self._held: list[Any] = []  # so that no id is used again
        self._modules: dict[int, ModuleType] = {}
        self._seen: set[tuple[int, str]] = set()
        self._waiting: deque[tuple[dict[str, Any], str]] = deque()
        self.work = replace(work, names=vars(self._module_with(work.names)))
        self.space(work.names, sorted(roots))

    def find(self, name: str, default: Any = None) -> Any:
        return self.space(self.original.names, [name]).get(name, default)

    def space(self, original: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
        """The copy of a module's globals, in which at least these names lead to copies."""
        self._read(original, names)
        while self._waiting:
            space, name = self._waiting.popleft()
            vars(self._module_with(space))[name] = self.of(space[name])
        return vars(self._module_with(original))

    def of(self, thing: Any) -> Any:
        self.size += 1
        if type(thing) in UNCHANGING:
            return thing
        if id(thing) not in self._made:
            self._held.append(thing)
            try:
                self._made[id(thing)] = self._new(thing)
            except Exception:
                self._made[id(thing)] = thing
        return self._made[id(thing)]

    def discard(self) -> None:
        """Let go of whatever the student's code has piled up."""
        for module in self._modules.values():
            vars(module).clear()
        self._made.clear()

    def _read(self, space: dict[str, Any], names: Iterable[str]) -> None:
        for name in names:
            self.names_read.add(name)
            if name in space and (id(space), name) not in self._seen:
                self._seen.add((id(space), name))
                self._waiting.append((space, name))

    def _module_with(self, space: dict[str, Any]) -> ModuleType:
        if id(space) not in self._modules:
            module = self._modules[id(space)] = ModuleType("")
            vars(module).clear()
            vars(module).update(space | dict(self._added))
            self._made[id(space)] = vars(module)
        return self._modules[id(space)]

    def _keep(self, thing: Any, new: Any) -> Any:
        """Before its parts are copied, since they may lead back to it."""
        self._held.append(thing)
        self._made[id(thing)] = new
        return new

    def _new(self, thing: Any) -> Any:
        kind = type(thing)
        if kind in (list, dict, tuple):
            return self._collection(thing)
        if kind is FunctionType:
            return self._function(thing)
        if kind is ModuleType:
            return self._module(thing)
        if kind in (staticmethod, classmethod):
            return kind(self.of(thing.__func__))
        if kind is property:
            return property(*map(self.of, (thing.fget, thing.fset, thing.fdel)))
        if kind is CACHED and self.of(thing.__wrapped__) is not thing.__wrapped__:
            return lru_cache(**thing.cache_parameters())(self.of(thing.__wrapped__))
        if kind in (MethodType, BuiltinMethodType):
            return self._method(thing)
        if issubclass(kind, type):
            return self._class(thing) if self.original.owns_class(thing) else thing
        if self._blank_files and issubclass(kind, io.IOBase) and thing.writable():
            return io.StringIO() if issubclass(kind, io.TextIOBase) else io.BytesIO()
        if hasattr(kind, "__del__"):  # The end of the copy would close what the original uses.
            return thing
        if self.of(kind) is not kind:
            return self._instance(thing)
        is_data = kind.__module__.partition(".")[0] in DATA_FROM
        return self._rebuilt(thing) if is_data or kind in self.work.library.changeable else thing

    def _collection(self, thing: Any) -> Any:
        parts = thing.items() if type(thing) is dict else thing
        if len(thing) > LARGE and all(self.of(each) is each for each in islice(parts, 20)):
            self.size += len(thing) // 100
            return type(thing)(thing)
        if type(thing) is tuple:
            items = tuple(map(self.of, thing))
            return self._made.get(id(thing), thing if all(map(is_, items, thing)) else items)
        new = self._keep(thing, type(thing)())
        if type(thing) is dict:
            new.update([(self.of(key), self.of(value)) for key, value in list(parts)])
        else:
            new.extend(map(self.of, thing))
        return new

    def _function(self, function: FunctionType) -> FunctionType:
        """Another's is copied only for what it closes over, as a decorator's wrapper does."""
        is_theirs, space = self.original.owns_function(function), function.__globals__
        if not is_theirs and not function.__closure__:
            return function
        closure = function.__closure__ or ()
        fresh = [cell for cell in closure if id(cell) not in self._made]
        cells = tuple(self._made.get(id(each)) or self._keep(each, CellType()) for each in closure)
        home = vars(self._module_with(space)) if is_theirs else space
        new = FunctionType(function.__code__, home, function.__name__, None, cells)
        self._keep(function, new)
        if is_theirs:
            self.functions.append(function)
            self._follow(function)
        for cell in fresh:
            with suppress(ValueError):  # The variable has no value yet.
                self._made[id(cell)].cell_contents = self.of(cell.cell_contents)
        for name in ("__defaults__", "__kwdefaults__", "__qualname__", "__module__", "__doc__"):
            setattr(new, name, self.of(getattr(function, name)))
        vars(new).update(self.of(vars(function)))
        return new

    def _follow(self, function: FunctionType) -> None:
        code, space = function.__code__, function.__globals__
        self._read(space, read := globals_read(code))
        if READS_ANY_NAME.intersection(read):
            self._read(space, [name for name, it in space.items() if _may_be_used(name, it)])
        itself = [space.get("__name__", "")] if "modules" in code.co_names else []
        for name in [*names_used(code, "IMPORT_NAME"), *itself]:
            self.imported[name] = self.of(sys.modules.get(name))

    def _module(self, module: ModuleType) -> ModuleType:
        space = vars(module)
        file = space.get("__file__") or "<frozen"
        if space is not self.original.names and not self.work.owns(file):
            return module
        self._read(space, [name for name, it in space.items() if _may_be_used(name, it)])
        return self._module_with(space)

    def _method(self, method: Any) -> Any:
        """One of a library's own object, as `random.shuffle` is, stays bound to that."""
        owner, kind = method.__self__, type(method.__self__)
        if kind in (list, dict, set, deque):
            return getattr(self.of(owner), method.__name__)
        if type(method) is MethodType and (self.of(kind) is not kind or isinstance(owner, type)):
            return MethodType(self.of(method.__func__), self.of(owner))
        return method

    def _class(self, kind: type) -> type:
        """No metaclass's own code is run, so an enum does not make its members again."""
        bases, meta = self.of(kind.__bases__), self.of(type(kind))
        if id(kind) in self._made:  # A parent has led back to it.
            return self._made[id(kind)]  # type: ignore[no-any-return]
        first = {n: vars(kind)[n] for n in ("__slots__", "__orig_bases__") if n in vars(kind)}
        maker: Any = ABCMeta if issubclass(meta, ABCMeta) else type
        new = maker.__new__(meta, kind.__name__, bases, first | {"__qualname__": kind.__qualname__})
        self._keep(kind, new)
        attributes = {
            name: value
            for name, value in vars(kind).items()
            if name != "_abc_impl"
            and type(value) not in (MemberDescriptorType, GetSetDescriptorType)
        }
        for name, value in attributes.items():  # so that its objects can be hashed meanwhile
            type.__setattr__(new, name, value)
        for name, value in attributes.items():
            type.__setattr__(new, name, self.of(value))
        return new  # type: ignore[no-any-return]

    def _instance(self, thing: Any) -> Any:
        """Of a student's class, whose own `__new__` and `__setattr__` are not called."""
        kind = self.of(type(thing))
        if id(thing) in self._made:  # Its class has led back to it, as an enum does.
            return self._made[id(thing)]
        if issubclass(kind, list | dict | set | frozenset | deque | BaseException):
            return self._rebuilt(thing)
        base: Any = next(each for each in PLAIN_BASES if issubclass(kind, each))
        content = () if base is object else self.of(base.__getnewargs__(thing))
        return self._filled(
            self._keep(thing, base.__new__(kind, *content)), object.__getstate__(thing)
        )

    def _rebuilt(self, thing: Any) -> Any:
        """By the recipe that it would give to `pickle`."""
        if isinstance(recipe := thing.__reduce_ex__(4), str):
            return thing
        make, arguments, state, items, pairs = [*recipe, None, None, None][:5]
        new = self._keep(thing, self.of(make)(*self.of(arguments)))
        if state is not None and hasattr(type(new), "__setstate__"):
            new.__setstate__(self.of(state))
        else:
            self._filled(new, state)
        for item in items or ():
            new.append(self.of(item))
        for key, value in pairs or ():
            new[self.of(key)] = self.of(value)
        return new

    def _filled(self, new: Any, state: Any) -> Any:
        stored, slots = state if isinstance(state, tuple) else (state, None)
        if stored:
            vars(new).update(stored)  # so that it can be hashed meanwhile
            vars(new).update({name: self.of(value) for name, value in stored.items()})
        for name, value in (slots or {}).items():
            object.__setattr__(new, name, self.of(value))
        return new


def _may_be_used(name: str, value: object) -> bool:
    """Not Python's own names, or Jupyter's for past cells and their outputs."""
    return name not in ("In", "Out") and (name[:1] != "_" or type(value) in (FunctionType, type))
