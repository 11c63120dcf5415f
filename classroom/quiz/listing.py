"""The part of a student's code that one call runs, as text that can be printed and run again."""

import ast
import linecache
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from inspect import ismodule
from typing import Any

from classroom.code import syntax
from classroom.code.definitions import Definition, first_line
from classroom.lessons import SOLUTION_START

MOST_ROWS, WIDTH = 25, 72  # Three listings have to fit on one page.
MARKERS = (SOLUTION_START, "### END SOLUTION")


@dataclass(frozen=True)
class Listing:
    code: str
    lines: range  # of the function that is asked about
    beside: str = ""  # methods of other classes, which the reader needs to see

    @property
    def fits(self) -> bool:
        lines = [*self.code.splitlines(), *self.beside.splitlines()]
        return sum(len(line) // WIDTH + 1 for line in lines) <= MOST_ROWS


def listing_of(
    target: Definition,
    ran: Sequence[Definition],
    constants: Sequence[Definition],
    known: Collection[str] | None,
) -> Listing:
    """With `known`, it also imports or defines any other name, so that it can be run alone."""
    owner = target.name.rpartition(".")[0]
    functions = [each for each in ran if "." not in each.name and each is not target]
    methods = [
        each for each in ran if owner and each.name.startswith(f"{owner}.") and each is not target
    ]
    used = {
        node.id
        for each in (*functions, *methods, target)
        for node in ast.walk(each.node)
        if isinstance(node, ast.Name)
    }
    written = {each.name: _text(each.file, each.node) for each in constants}
    header = [*_preamble(used - {each.name for each in ran}, target.names, written, known)]
    blocks = ["\n".join(header), *(_text(each.file, each.node) for each in functions)]
    inside = "\n\n".join(_text(each.file, each.node) for each in (*methods, target))
    blocks.append(f"{_class_heading(target)}\n{inside}" if owner else inside)
    code = "\n\n".join(filter(None, blocks))
    end = code.count("\n") + 2
    others = [each for each in ran if each not in (*functions, *methods, target)]
    beside = [
        f"# In the class {each.name.split('.')[0]}:\n{textwrap.dedent(_text(each.file, each.node))}"
        for each in others
        if not each.node.name.startswith("__")  # type: ignore[union-attr]
    ]
    return Listing(
        code, range(end - _text(target.file, target.node).count("\n") - 1, end), "\n".join(beside)
    )


def _text(file: str, node: ast.stmt, last: int = 0) -> str:
    lines = linecache.getlines(file)[first_line(node) - 1 : last or node.end_lineno]
    return "\n".join(line.rstrip() for line in lines if line.strip() not in MARKERS)


def _class_heading(method: Definition) -> str:
    """With any variables of the class."""
    tree = syntax.parse("".join(linecache.getlines(method.file)))[0]
    (node,) = [
        each
        for each in ast.walk(tree)
        if isinstance(each, ast.ClassDef)
        and each.lineno < method.node.lineno <= (each.end_lineno or 0)
    ][-1:]
    variables = [each for each in node.body if isinstance(each, ast.Assign | ast.AnnAssign)]
    heading = _text(method.file, node, last=node.lineno)
    return "\n".join([heading, *(_text(method.file, each) for each in variables)])


def _preamble(
    used: Collection[str],
    names: dict[str, Any],
    written: dict[str, str],
    known: Collection[str] | None,
) -> Iterator[str]:
    for name in sorted(names.keys() & used):
        value = names[name]
        if name in written:
            yield written[name]
        elif type(value) is str and name.isupper():
            yield f"{name} = {value!r}"
        elif type(value) in (list, tuple, dict, int) and name.isupper():
            yield textwrap.fill(f"{name} = {value!r}", WIDTH - 1, subsequent_indent="    ")
        elif known is None or name in known:
            continue
        elif ismodule(value):
            yield f"import {value.__name__}" + (f" as {name}" if name != value.__name__ else "")
        elif getattr(value, "__module__", "__main__") != "__main__":
            yield f"from {value.__module__} import {name}"
