"""The text of a student's code, and compiling a changed version of it."""

import ast
import linecache
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

from classroom.code import syntax
from classroom.code.copying import Copy
from classroom.code.syntax import LAZY_ANNOTATIONS

# One change to a syntax tree: a list or a node's vars(), the key in it, and the new value.
Change = tuple[Any, Any, Any]


@dataclass(frozen=True, eq=False)
class Definition:
    """One of the student's functions or methods, or else an assignment to a constant."""

    name: str
    file: str
    node: ast.FunctionDef | ast.Assign
    names: dict[str, Any]
    function: Any = None  # the live one, unless this is a constant

    def holds(self, file: str, line: int) -> bool:
        return file == self.file and self.node.lineno <= line <= (self.node.end_lineno or 0)

    def compiled(self, changes: Iterable[Change] = (), counted: tuple[type, ...] = ()) -> CodeType:
        """Its code after the changes. Each turn of a counted kind of node calls __step__()."""
        with changed(changes), changed(list(_counting(self.node, counted))):
            statement: ast.stmt = self.node
            if "." in self.name:  # Inside a class, super() and __private names work as they did.
                statement = parsed(f"class {self.name.split('.')[-2]}: pass", self.node)[0]
                vars(statement)["body"] = [self.node]
            flags = self.function.__code__.co_flags & LAZY_ANNOTATIONS if self.function else 0
            code: CodeType = compile(ast.Module([statement], []), self.file, "exec", flags)
        for name in self.name.split(".")[-2:] if self.function else []:
            code = next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
        return code

    def install(self, code: CodeType, copy: Copy) -> None:
        """Put this code in its place, in the copy alone."""
        if not self.function:
            exec(code, copy.space(self.names, [self.name, *code.co_names]))
        elif id(self.function) not in copy.instead:
            copy.of(self.function).__code__ = code
            copy.space(self.names, _words(code) - _words(self.function.__code__))


def _words(code: CodeType) -> set[str]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*map(_words, inner))


def line_of(file: str, number: int) -> str:
    return linecache.getline(file, number).rstrip()


def definitions_in(copy: Copy) -> list[Definition]:
    """The copied functions that have text, and the constants that are written beside them."""
    found = []
    files = {function.__code__.co_filename: function.__globals__ for function in copy.functions}
    for file, names in files.items():
        tree = _tree("".join(linecache.getlines(file)))
        written = {first_line(n): n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
        for function in copy.functions:
            code = function.__code__
            if code.co_filename == file and code.co_firstlineno in written:
                definition = Definition(
                    code.co_qualname, file, written[code.co_firstlineno], names, function
                )
                if "<" not in definition.name and _is_current(definition, code):
                    found.append(definition)
        for node in tree.body:
            match node:
                case ast.Assign([ast.Name(name)]) if name in copy.names_read and _is_plain(node):
                    found.append(Definition(name, file, node, names))
    return found


@lru_cache(maxsize=50)
def _tree(text: str) -> ast.Module:
    return syntax.parse(text)[0]


def first_line(node: ast.stmt) -> int:
    """Decorators come before the line that a definition gives as its own."""
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])


def _is_current(definition: Definition, live: CodeType) -> bool:
    """A file can change after it has been run."""
    with suppress(SyntaxError, StopIteration, RecursionError):
        again = definition.compiled()
        return (again.co_names, again.co_varnames) == (live.co_names, live.co_varnames)
    return False


def _is_plain(node: ast.Assign) -> bool:
    """Whether running it again can do no harm."""
    called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
    harmless = ("dict", "list", "range", "set", "sorted", "tuple")
    return isinstance(node.value, ast.Lambda) or all(ast.unparse(f) in harmless for f in called)


def parsed(text: str, at: ast.AST) -> list[ast.stmt]:
    """New statements, which claim to be where an old node is."""
    tree = ast.parse(text)
    place = {name: getattr(at, name) for name in ast.stmt._attributes}
    for node in ast.walk(tree):
        if node._attributes:
            vars(node).update(place)
    return tree.body


def calling(name: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.copy_location(ast.Name(name, ast.Load()), at), list(arguments), [])
    return ast.copy_location(call, at)


@contextmanager
def changed(changes: Iterable[Change]) -> Iterator[None]:
    undo = []
    try:
        for holder, key, value in changes:
            undo.append((holder, key, holder[key]))
            holder[key] = value
        yield
    finally:
        for holder, key, value in reversed(undo):
            holder[key] = value


def _nodes(root: ast.AST, kinds: tuple[type, ...]) -> list[ast.AST]:
    """As ast.walk would find them. That is too slow to run for every edit."""
    found = [root]
    for node in found:
        for value in map(vars(node).get, node._fields):  # IPython adds a `parent` to some nodes.
            if type(value) is list:
                found += [each for each in value if isinstance(each, ast.AST)]
            elif isinstance(value, ast.expr):
                found.append(value)
    return [node for node in found if isinstance(node, kinds)]


def _counting(root: ast.AST, counted: tuple[type, ...]) -> Iterator[Change]:
    for node in _nodes(root, counted) if counted else ():
        match node:
            case ast.While(test):  # In the test, where no `except` in the loop can catch a Stop.
                both = ast.BoolOp(ast.And(), [calling("__step__", test), test])
                yield vars(node), "test", ast.copy_location(both, test)
            case ast.comprehension(iter=at, ifs=tests):
                yield vars(node), "ifs", [calling("__step__", at), *tests]
            case ast.BinOp(base, ast.Pow(), power):  # One of these could take minutes.
                for side, part, most in [("left", base, 10**30), ("right", power, 1000)]:
                    limit = ast.copy_location(ast.Constant(most), part)
                    yield vars(node), side, calling("__at_most__", part, part, limit)
            case ast.For(body=body) | ast.FunctionDef(body=body):
                step = ast.copy_location(ast.Expr(calling("__step__", body[0])), body[0])
                yield vars(node), "body", [step, *body]


EVERY_STEP = (ast.While, ast.For, ast.comprehension, ast.FunctionDef, ast.BinOp)
