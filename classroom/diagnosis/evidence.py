"""What some of the student's expressions really gave on the failing case, in words."""

import ast
import inspect
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.runner import Trial
from classroom.checking.values import as_words
from classroom.code.definitions import EVERY_STEP, changed
from classroom.diagnosis.edit import Edit
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import MOST_STEPS, Observed
from classroom.text import shortened

LONGEST = 70  # characters of a value that is worth reading out
OPERATIONS = (ast.Compare, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.JoinedStr, ast.FormattedValue)
WHOLES = (ast.Attribute, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LITERALS = (ast.List, ast.Tuple, ast.Set, ast.Slice, ast.Starred, ast.keyword)


@dataclass(frozen=True)
class Event:
    """One expression has been worked out, once."""

    node: ast.AST
    words: str
    parts: tuple[tuple[ast.AST, str], ...]  # the values that it was made from

    @property
    def when(self) -> str:
        """Such as " when `n` is 3", or else nothing."""
        told = {f"{quoted(node)} is {words}" for node, words in self.parts if says(node, words)}
        in_order = sorted(told, key=lambda it: (ast.unparse(self.node).find(it.split("`")[1]), it))
        return f" when {' and '.join(in_order[:3])}" if told else ""

    def __str__(self) -> str:
        return f"{quoted(self.node)} is {self.words}{self.when}"


def quoted(node: ast.AST) -> str:
    return f"`{shortened(ast.unparse(node).splitlines()[0], LONGEST)}`"


def words_for(value: Any) -> str:
    if isinstance(value, range) and value.step == 1:
        ends = f"{value.start} to {value.stop - 1}"
        return f"the numbers {ends}" if value.stop - value.start > 1 else as_words([*value])
    if isinstance(value, float):
        return f"{value:.5g}" if not value.is_integer() else str(float(value))
    if type(value) is tuple and len(value) == 2:
        return f"({words_for(value[0])}, {words_for(value[1])})"
    return "<module>" if inspect.ismodule(value) else as_words(value)


def is_readable(words: str) -> bool:
    return len(words) <= LONGEST and "<" not in words


def says(node: ast.AST, words: str) -> bool:
    """Whether these words tell a reader anything that the code does not."""
    return is_readable(words) and words != ast.unparse(node)


def parts_of(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node) if not isinstance(node, WHOLES) else ():
        if isinstance(node, ast.Call) and child is node.func:
            yield from [child.value] if isinstance(child, ast.Attribute) else []
        elif isinstance(child, OPERATIONS + LITERALS):
            yield from parts_of(child)
        elif isinstance(child, ast.expr) and not isinstance(child, ast.Constant):
            yield child


def events(
    failure: Failure, observed: Observed, nodes: Collection[ast.AST], edit: Edit | None = None
) -> list[Event]:
    """With an edit, a node's events are those of whatever stands in its place."""
    parts = {node: list(parts_of(node)) for node in nodes}
    watched = {*nodes, *(part for row in parts.values() for part in row)}
    found: list[Event] = []
    started: dict[ast.AST, int] = {}
    latest: dict[ast.AST, tuple[int, str]] = {}
    clock, attempts = count(), list[Attempt]()

    def seen(label: tuple[int, int], *value: Any) -> Any:
        node = observed.expressions[label[1]]
        if not value:
            started[node] = next(clock)
            return label
        if failure.is_on_the_case(attempts[0]):
            latest[node] = next(clock), words_for(value[0])
            if node in parts:
                fresh = [it for it in parts[node] if latest.get(it, (0,))[0] > started[node]]
                found.append(Event(node, latest[node][1], tuple((n, latest[n][1]) for n in fresh)))
        return value[0]

    def start(attempt: Attempt) -> None:
        attempts.append(attempt)
        attempt.limits.most_steps = MOST_STEPS

    code = {}
    with changed(edit.changes() if edit else ()):
        if edit:
            code[edit.observed.definition] = edit.observed.definition.compiled(counted=EVERY_STEP)
        changes = list(observed.watching(0, watched))
        code[observed.definition] = observed.definition.compiled(changes, EVERY_STEP)
    failure.run(Trial(failure.cases, code, names={"__seen__": seen}, before=start))
    return found
