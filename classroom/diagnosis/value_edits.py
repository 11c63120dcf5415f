"""Edits to an expression that its value suggests, or the gap between expected and actual."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterator, KeysView, ValuesView
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from enum import Enum
from numbers import Real
from typing import Any

from classroom.checking.values import is_course_collection
from classroom.diagnosis import bugs
from classroom.diagnosis.edit import Ideas
from classroom.diagnosis.expression_edits import as_sum, by_one, is_a_limit, text
from classroom.diagnosis.observing import Observed

NUMBER = re.compile(r"\b(?:0|[1-9]\d*)(?:\.\d+)?\b")
COLLECTIONS = (list, tuple, set, KeysView, ValuesView, Iterator, range)
CONSTANTS = (ast.Constant, ast.JoinedStr)


def ideas(node: ast.expr, observed: Observed) -> Ideas:
    if isinstance(node, ast.Constant):
        yield from _towards_expected(node, observed)
    if observed.slot[node][1] == "func" or isinstance(node, CONSTANTS):
        return
    if isinstance(node, ast.Name | ast.Attribute):
        yield from _other_names(node, observed)
    value = value_of(node, observed)
    is_name = isinstance(node, ast.Name | ast.Attribute)
    if is_name and inspect.isroutine(value) and not _is_handed_on(node, observed):
        given = [name for name in observed.parameters if name != "self"]
        for arguments in dict.fromkeys(["", *given, ", ".join(given)]):
            yield bugs.NOT_CALLED, f"{text(node)}({arguments})"
    elif may_be_converted(node, observed):
        yield from _conversions(node, value, observed)


def _is_handed_on(node: ast.AST, observed: Observed) -> bool:
    """A function may rightly be given to another, unless that one is as plain as `len`."""
    parent = observed.parent[node]
    if isinstance(parent, ast.Call):
        return text(parent.func) not in vars(builtins) or text(parent.func) in ("map", "filter")
    return isinstance(parent, ast.keyword)


def may_be_converted(node: ast.expr, observed: Observed) -> bool:
    """Whether its value is used, and could be the wrong kind of thing."""
    parent = observed.parent[node]
    has_the_attribute = isinstance(parent, ast.Attribute) and parent in observed.values
    is_called = observed.slot[node][1] == "func"
    return not (
        has_the_attribute or is_called or isinstance(node, CONSTANTS) or type(parent) is ast.Expr
    )


def value_of(node: ast.AST, observed: Observed) -> Any:
    """An expression that was never reached is taken to be like one that looks the same."""
    if node in observed.values:
        return observed.values[node]
    for other, value in observed.values.items():
        if type(other) is type(node) and last_word(other) == last_word(node) is not None:
            return value
    return None


def last_word(node: ast.AST) -> str | None:
    node = getattr(node, "func", node)
    return getattr(node, "id", getattr(node, "attr", None))


def _conversions(node: ast.expr, value: Any, observed: Observed) -> Ideas:
    it, parent = f"({text(node)})", observed.parent[node]
    as_text = bugs.TEXT_OR_VALUE if meets_text(node, observed) else bugs.OTHER
    if isinstance(value, dict):
        yield from ((bugs.KEYS_FOR_VALUES, f"{it}.{part}()") for part in ("values", "items"))
    elif isinstance(value, COLLECTIONS) or is_course_collection(value):
        yield from _collection(it, value, parent)
    elif isinstance(value, str):
        yield bugs.TEXT_OR_VALUE, f"int{it}"
        yield bugs.USUAL, f"{it}.rstrip()"
        if isinstance(parent, ast.FormattedValue) or meets_text(node, observed):
            yield bugs.QUOTES, f"repr{it}"
        yield bugs.OTHER, f"len{it}"
    elif isinstance(value, Real) and not isinstance(value, bool):
        yield as_text, f"str{it}"
        nearby = f"{it} + 1", f"{it} - 1"
        is_a_position = observed.slot[node][1] in ("slice", "lower", "upper")
        if (is_a_position or is_a_limit(node, observed)) and not isinstance(parent, ast.BinOp):
            yield from by_one(node, observed, *nearby)
        else:
            yield from ((bugs.OTHER, each) for each in nearby)
        if isinstance(parent, ast.BinOp):
            yield as_sum(node, observed), f"{it} ** 0.5"
        if isinstance(parent, ast.Return):
            yield bugs.OTHER, f"{it} < 0"
    if isinstance(value, Enum) and getattr(node, "attr", "") == value.name:
        owner = text(vars(node)["value"])
        yield from ((bugs.USUAL, f"{owner}.{each.name}") for each in type(value))


def meets_text(node: ast.AST, observed: Observed) -> bool:
    """Whether it is compared with text, joined to it, or looked up among it."""
    for other in ast.iter_child_nodes(observed.parent[node]):
        value = observed.values.get(other)
        if isinstance(value, list | tuple | dict | set):
            value = next(iter(value), None)
        if other is not node and isinstance(value, str):
            return True
    return False


def _collection(it: str, value: Any, parent: ast.AST) -> Ideas:
    is_list = isinstance(value, list) or is_course_collection(value)
    is_equated = isinstance(parent, ast.Compare) and isinstance(parent.ops[0], ast.Eq | ast.NotEq)
    if isinstance(value, Iterator) and isinstance(parent, ast.Assign):
        yield bugs.USED_UP, f"list{it}"
    elif not is_list:
        yield bugs.NOT_A_LIST if is_equated else bugs.USUAL, f"list{it}"
    elif isinstance(parent, ast.Assign) and it[1:-1].isidentifier():
        yield bugs.SHARED_LIST, f"list{it}"
    elif isinstance(parent, ast.For):
        yield bugs.CHANGED_IN_ITS_LOOP, f"list{it}"
    if type(value) is list and len(value) == 1 and isinstance(parent, ast.Assign | ast.Call):
        yield bugs.LIST_OF_ONE, f"{it}[0]"
    bug = bugs.USUAL if is_list or not is_equated else bugs.NOT_A_LIST
    yield from ((bug, f"sorted({it}, reverse={way})") for way in (False, True))
    yield from ((bugs.OTHER, f"{name}{it}") for name in ("set", "len"))
    first = None if isinstance(value, Iterator) else next(iter(value), None)
    if first is not None and not isinstance(first, str):
        is_joined = isinstance(parent, ast.Call) and text(parent.func).endswith(".join")
        yield bugs.TEXT_OR_VALUE if is_joined else bugs.OTHER, f"[str(_) for _ in {it}]"


def _other_names(node: ast.Name | ast.Attribute, observed: Observed) -> Ideas:
    old = text(node)
    is_outside = isinstance(node, ast.Name) and node.id not in observed.locals
    if isinstance(node, ast.Name) and "self" in observed.parameters and old != "self":
        owner = next((v for n, v in observed.values.items() if text(n) == "self"), None)
        if hasattr(owner, old) or (is_outside and old not in observed.definition.names):
            yield bugs.LOCAL_FOR_ATTRIBUTE, f"self.{old}"
    value = observed.values.get(node)
    own_class, is_a_method, _ = observed.definition.name.partition(".")
    if is_a_method and inspect.isclass(value) and old != own_class and old not in vars(builtins):
        yield bugs.OTHER_CLASS, own_class
    if callable(value) or (isinstance(value, Enum) and old[0].isupper()):
        return
    if inspect.ismodule(value):
        yield from ((bugs.NEVER_USED, name, name) for name in observed.unused)
        return
    if isinstance(node, ast.Attribute) and not old.startswith("self."):
        return
    for other in _variables(observed, value):
        if other in observed.unused:
            yield bugs.NEVER_USED, other, other
        elif is_outside and old in observed.definition.names and old.islower():
            yield bugs.OUTSIDE_VARIABLE, other
        elif other != old:
            yield bugs.OTHER, other


def _variables(observed: Observed, like: Any) -> list[str]:
    """Those that were seen to hold the same kind of value, or were never seen at all."""

    def kind(value: Any) -> object:
        return "one value" if isinstance(value, Real | str) else type(value)

    seen = {
        text(node): value
        for node, value in observed.values.items()
        if isinstance(node, ast.Name | ast.Attribute)
    }
    names = [*observed.locals, *(name for name in seen if name.startswith("self."))]
    return [n for n in names if like is None or n not in seen or kind(seen[n]) == kind(like)]


def _towards_expected(node: ast.Constant, observed: Observed) -> Ideas:
    expected, actual = _literal(observed.expected), _literal(observed.actual)
    if type(node.value) in (int, float):
        for right, found in zip(NUMBER.findall(observed.expected), NUMBER.findall(observed.actual)):
            if found == repr(node.value) != right:
                yield bugs.USUAL, right
        for name in _variables(observed, 0) if abs(vars(node)["value"]) > 1 else ():
            yield from ((bugs.OTHER, each) for each in (name, f"len({name})"))
        yield from ((bugs.OTHER, f"len({name})") for name in observed.parameters)
    if isinstance(node.value, str):
        is_a_constant = node.value.isupper() and node.value in observed.definition.names
        if is_a_constant or node.value in observed.locals:
            yield bugs.NAME_IN_QUOTES, node.value
        for words in get_close_matches(node.value, observed.texts_seen, 2):
            yield bugs.USUAL, repr(words)
    if isinstance(node.value, str) and isinstance(expected, str) and isinstance(actual, str):
        spacings = [node.value + " ", node.value.replace(" ", "", 1), node.value + "\n"]
        for words in dict.fromkeys([*_rewordings(node.value, expected, actual), *spacings]):
            yield bugs.USUAL, repr(words)


def _literal(shown: str) -> Any:
    with suppress(ValueError, SyntaxError, TypeError):
        return ast.literal_eval(shown)
    return shown


def _rewordings(words: str, expected: str, actual: str) -> Iterator[str]:
    """The words, changed as the actual text would have to change."""
    gaps = [op for op in SequenceMatcher(None, actual, expected).get_opcodes() if op[0] != "equal"]
    if not gaps:
        return
    for chosen in ([gaps[0]], gaps):
        start, end, new = chosen[0][1], chosen[-1][2], expected[chosen[0][3] : chosen[-1][4]]
        old, before, after = actual[start:end], actual[:start][-2:], actual[end:][:2]
        for left, right in [(before, after), (before, ""), ("", after), ("", "")]:
            if left + old + right and left + old + right in words:
                yield words.replace(left + old + right, left + new + right, 1)
        if not old and (actual[:start].endswith(words) or actual[end:].startswith(words)):
            yield from (words + new, new + words)
