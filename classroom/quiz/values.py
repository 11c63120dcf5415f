"""What a trace may ask for: values that take reading the code, and about two items to write."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from types import FrameType
from typing import Any, NamedTuple

from classroom.checking.values import as_words

NOT_TO_REPEAT = re.compile(r"\b(ask|deal|input|next|pop|print|random|shuffle|append|remove)\b|:=")
WORKED_OUT = (ast.Call, ast.Subscript, ast.BinOp, ast.ListComp)


class Value(NamedTuple):
    merit: int  # how good a question it makes
    expression: str
    value: Any


def parts_that_ran(function: ast.FunctionDef, lines: Collection[int]) -> Iterator[ast.expr]:
    """On these lines. Python may skip what follows an `and`, an `or` or a one-line `if`."""
    unsure: list[ast.expr] = []
    for node in ast.walk(function):
        unsure += node.values[1:] if isinstance(node, ast.BoolOp) else []
        unsure += [node.body, node.orelse] if isinstance(node, ast.IfExp) else []
    skipped = {node for each in unsure for node in ast.walk(each)}
    for node in ast.walk(function):
        if isinstance(node, WORKED_OUT) and node.lineno in lines and node not in skipped:
            yield node


def values_of(expressions: Sequence[str], frame: FrameType) -> Iterator[tuple[str, Any]]:
    """Those that can be worked out again once the function has returned, and be written down."""
    for expression in dict.fromkeys(expressions):
        if NOT_TO_REPEAT.search(expression) or len(expression) > 60 or "\n" in expression:
            continue
        with suppress(Exception):
            scope = frame.f_globals, dict(frame.f_locals)
            value = eval(expression, *scope)
            inner = eval(re.sub(r"^int\(", "(", expression), *scope)
            if can_be_written(value) and not _is_a_verdict(inner):
                yield expression, value


def two_items(values: Sequence[Value], variables: dict[str, Any], call: str) -> Iterator[Value]:
    """One small value might be guessed, and a whole list might be read off the picture."""
    small = []
    for merit, expression, value in values:
        is_a_sum = isinstance(ast.parse(expression, mode="eval").body, ast.BinOp)
        whole = f"({expression})" if is_a_sum else expression
        if type(value) in (int, str) and len(str(value)) <= 2:
            small.append(Value(merit, expression, value))
        elif isinstance(value, dict):
            yield Value(merit, f"list({whole}.items())[-2:]", list(value.items())[-2:])
        elif isinstance(value, list | tuple) and len(value) > 3:
            yield Value(merit, f"{whole}[-3:-1]", value[-3:-1])
        else:
            yield Value(merit, expression, value)
    if len(small) == 1:
        rows = [(name, it) for name, it in variables.items() if type(it) is list and len(it) > 2]
        small += [Value(0, f"{name}[-2]", row[-2]) for name, row in rows[:1]]
    for one, two in pairwise(small):
        texts = {str(one.value), str(two.value)}
        can_be_copied = texts <= set(re.findall(r"\d+|[A-Z]", call))
        if len(texts) == 2 and not can_be_copied:
            both = f"({one.expression}, {two.expression})"
            yield Value(min(one.merit, two.merit), both, (one.value, two.value))


def can_be_written(value: Any) -> bool:
    """By hand, and in only one way."""
    words = as_words(value)
    is_exact = not re.search(
        r"<|more\]|\.\d{3}|  |\\n|dict_|range\(| '|^''$", words.replace(", '", ",'")
    )
    return (
        is_exact
        and len(words) <= 64
        and not isinstance(value, set | frozenset)
        and " at 0x" not in repr(value)
    )


def _is_a_verdict(value: Any) -> bool:
    """One that could be guessed, or that names an outcome of the game."""
    return (
        value is None
        or isinstance(value, bool)
        or bool(re.match(r"[A-Z]\w+(\.[A-Z]|\()", as_words(value)))
    )
