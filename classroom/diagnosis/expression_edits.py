"""Edits to an expression that its text alone suggests."""

import ast
import copy
import re
from itertools import combinations
from typing import Any

from classroom.diagnosis import bugs
from classroom.diagnosis.bugs import BugKind
from classroom.diagnosis.edit import Ideas
from classroom.diagnosis.observing import Observed

ORDERINGS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OPPOSITES = {ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is}
OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.Pow],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow],
}
ALIKE = [
    ["min", "max"],
    ["any", "all"],
    ["len", "sum"],
    ["sample", "choices"],
    ["stdev", "variance"],
    ["mean", "median"],
    ["combinations", "permutations"],
    ["append", "extend"],
    ["ljust", "rjust", "center"],
    ["index", "count"],
    ["strip", "rstrip"],
]


def text(node: ast.AST, **fields: Any) -> str:
    """The node's text, with some of its fields changed."""
    other = copy.copy(node)
    vars(other).update(fields)
    return ast.unparse(other)


def ideas(node: ast.expr, observed: Observed) -> Ideas:
    match node:
        case ast.Compare():
            yield from _comparison(node)
            if len(node.ops) == 2:  # 0 > n > 5, which is never true
                halves = text(node, ops=node.ops[:1], comparators=node.comparators[:1])
                rest = ast.Compare(node.comparators[0], node.ops[1:], node.comparators[1:])
                yield bugs.USUAL, f"{halves} or {text(rest)}"
            for sign, word in [(" & ", " and "), (" | ", " or ")]:
                yield bugs.BITS_FOR_LOGIC, text(node).replace(sign, word), sign.strip()
            if isinstance(observed.values.get(node.left), bool):
                yield bugs.OTHER, text(ast.BoolOp(ast.And(), [node.left, *node.comparators]))
        case ast.BoolOp():
            yield from _joining(node, observed)
        case ast.BinOp():
            yield from _arithmetic(node, observed)
        case ast.Call():
            yield from _call(node, observed)
        case ast.Subscript():
            yield from _subscript(node)
        case ast.Constant(bool(value)):
            yield bugs.USUAL, str(not value)
        case ast.Constant(int(number)):
            yield from by_one(node, observed, str(number - 1), str(number + 1))
            if isinstance(observed.parent[node], ast.BinOp):
                yield from ((bugs.OTHER, str(number * times)) for times in (2, 10))
        case ast.Constant(str(words)) if re.search(r"\{[A-Za-z_].*\}", words):
            if getattr(observed.parent[node], "attr", "") != "format":
                yield bugs.MISSING_F, f"f{words!r}"
        case ast.Constant(str(words)) if "/n" in words:
            yield bugs.WRONG_SLASH, repr(words.replace("/n", "\n"))
        case ast.Constant(str(words)) if words.isalpha():
            yield from ((bugs.USUAL, repr(each)) for each in (words.upper(), words.title()))
        case ast.Tuple([a, ast.Compare(b, [ast.Eq()], [c]), d]):
            yield bugs.LOOSE_COMMAS, f"{text(ast.Tuple([a, b]))} == {text(ast.Tuple([c, d]))}"
        case ast.List([_, _, *_] as items) | ast.Tuple([_, _, *_] as items):
            yield bugs.USUAL, text(node, elts=items[::-1])
            if all(isinstance(each, ast.Constant) for each in items):
                yield bugs.USUAL, f"sorted({text(node)})"
        case ast.UnaryOp(ast.Not(), operand):
            yield bugs.INVERTED, text(operand)
        case ast.IfExp(_, body, orelse):
            yield bugs.INVERTED, text(node, body=orelse, orelse=body)
    is_test = observed.slot[node][1] == "test" or isinstance(observed.parent[node], ast.BoolOp)
    if is_test and not isinstance(node, ast.Compare):
        yield bugs.INVERTED, f"not ({text(node)})"


def role(node: ast.AST, observed: Observed) -> BugKind:
    """What it would mean for this number to be a little out."""
    for outer in observed.around(node):
        match outer:
            case ast.Call(ast.Name("range")):
                return bugs.RANGE
            case ast.Call(called) if text(called).endswith(("randint", "randrange")):
                return bugs.RANDOM_RANGE
            case ast.Compare() if observed.parent[node] is outer:
                return bugs.COMPARISON
            case ast.BinOp() | ast.UnaryOp():
                continue
        break
    return bugs.USUAL


def is_a_limit(node: ast.AST, observed: Observed) -> bool:
    return role(node, observed) in (bugs.RANGE, bugs.RANDOM_RANGE)


def by_one(node: ast.AST, observed: Observed, *texts: str) -> Ideas:
    """The wording for a range quotes the whole call."""
    call = next((each for each in observed.around(node) if isinstance(each, ast.Call)), node)
    yield from ((role(node, observed), each, text(call)) for each in texts)


def _comparison(node: ast.Compare) -> Ideas:
    for place, operator in enumerate(node.ops):
        kind = type(operator)
        others = [(bugs.COMPARISON, each) for each in ORDERINGS if kind in ORDERINGS]
        others += [(bugs.INVERTED, OPPOSITES[kind])] if kind in OPPOSITES else []
        others += [(bugs.IDENTITY, ast.Eq)] if kind is ast.Is else []
        others += [(bugs.IDENTITY, ast.NotEq)] if kind is ast.IsNot else []
        others += [(bugs.OTHER, ast.In)] if kind is ast.Eq else []
        for bug, other in others:
            if other is not kind:
                yield bug, text(node, ops=[*node.ops[:place], other(), *node.ops[place + 1 :]])


def _joining(node: ast.BoolOp, observed: Observed) -> Ideas:
    def is_bare(part: ast.expr) -> bool:
        plain = isinstance(part, ast.Constant | ast.List | ast.Name | ast.Attribute | ast.Subscript)
        value = observed.values.get(part)
        plain = plain or (isinstance(part, ast.Call) and type(value) is int)
        is_flag = isinstance(value, bool) or (value is None and isinstance(part, ast.Name))
        return plain and not is_flag and not callable(value)

    first, *rest = node.values
    yield bugs.JOINING, text(node, op=ast.And() if isinstance(node.op, ast.Or) else ast.Or())
    bare = list(filter(is_bare, rest))
    if isinstance(first, ast.UnaryOp):  # not a and b, for not (a and b)
        yield (
            bugs.NOT_TOO_NARROW,
            f"not ({text(node, values=[first.operand, *rest])})",
            text(first.operand),
        )
    if isinstance(first, ast.Compare) and bare:  # x == 1 or 2
        tests = [text(first, comparators=[v]) if v in bare else text(v) for v in node.values]
        for word in (") or (", ") and ("):
            yield bugs.BARE_ALTERNATIVE, f"({word.join(tests)})", text(bare[0])
    last = rest[-1]
    if isinstance(last, ast.Compare) and is_bare(first):  # 2 and 3 in counts
        tests = [text(last, left=each) for each in node.values[:-1]]
        word = " or " if isinstance(node.op, ast.Or) else " and "
        yield bugs.BARE_ALTERNATIVE, word.join([*tests, text(last)]), text(first)
    for place, value in enumerate(node.values):
        others = [*node.values[:place], *node.values[place + 1 :]]
        yield bugs.DELETION, text(node, values=others)
        if isinstance(value, ast.BoolOp) and isinstance(node.op, ast.Or):
            for cut in range(1, len(value.values)):  # a and b or c, for a and (b or c)
                early, late = (
                    ast.BoolOp(value.op, v) for v in (value.values[:cut], value.values[cut:])
                )
                near, far = (early, late) if place else (late, early)
                yield bugs.BRACKETS, f"({text(node, values=[*others, near])}) and {text(far)}"


def as_sum(node: ast.AST, observed: Observed) -> BugKind:
    """Arithmetic on a position or a limit can pass by luck, so there it is less likely."""
    is_inside = any(isinstance(each, ast.Subscript | ast.Compare) for each in observed.around(node))
    return bugs.OTHER if is_inside or is_a_limit(node, observed) else bugs.USUAL


def _arithmetic(node: ast.BinOp, observed: Observed) -> Ideas:
    if not isinstance(observed.values.get(node.left), str | list):
        for other in OPERATORS.get(type(node.op), []):
            yield as_sum(node, observed), text(node, op=other())
    if not isinstance(node.op, ast.Pow):
        yield bugs.USUAL, text(node, left=node.right, right=node.left)
    for side, other_side in [(node.left, node.right), (node.right, node.left)]:
        is_one = isinstance(other_side, ast.Constant) and other_side.value == 1
        yield from by_one(node, observed, text(side)) if is_one else [(bugs.OTHER, text(side))]
    if isinstance(inner := node.right, ast.BinOp):  # The brackets are in the wrong place.
        yield as_sum(node, observed), text(inner, left=ast.BinOp(node.left, node.op, inner.left))
    if isinstance(inner := node.left, ast.BinOp):
        yield as_sum(node, observed), text(inner, right=ast.BinOp(inner.right, node.op, node.right))


def _call(node: ast.Call, observed: Observed) -> Ideas:
    called, arguments, whole = text(node.func), node.args, text(node)
    owner, dot, name = called.rpartition(".")
    if name == "print":
        return
    for family in ALIKE:
        for other in family if name in family else ():
            if other != name:
                yield bugs.USUAL, text(node, func=ast.Name(owner + dot + other)), name
    for a, b in combinations(range(len(arguments)), 2):
        swapped = list(arguments)
        swapped[a], swapped[b] = swapped[b], swapped[a]
        yield bugs.USUAL, text(node, args=swapped)
    if name in ("sort", "reverse", "shuffle", "append", "extend", "remove"):
        target = text(arguments[0]) if name == "shuffle" and arguments else owner
        if target and not isinstance(observed.parent[node], ast.Expr):
            kept = f"(lambda _: ({whole.replace(target, '_', 1)}, _)[1])({target})"
            yield bugs.STORES_NONE, kept, f"{name}()"
    if name in ("sort", "sorted"):
        forwards = [each for each in node.keywords if each.arg != "reverse"]
        backwards = [*forwards, ast.keyword("reverse", ast.Constant(True))]
        yield (
            bugs.USUAL,
            text(node, keywords=backwards if forwards == node.keywords else forwards),
        )
        yield bugs.USUAL, text(node, keywords=[k for k in node.keywords if k.arg != "key"])
    if name in ("keys", "values", "items"):
        yield from ((bugs.KEYS_FOR_VALUES, f"{owner}.{other}()") for other in ("keys", "values"))
    if name in ("range", "enumerate") and len(arguments) == 1:
        first = text(arguments[0])
        if name == "range":
            yield from ((bugs.USUAL, f"range(1, ({first}){end})") for end in ("", " + 1"))
        else:
            yield bugs.COUNTS_FROM_0, f"enumerate({first}, 1)"
    if len(arguments) == 1 and isinstance(inner := arguments[0], ast.BinOp):  # f(a / b), a / f(b)
        yield as_sum(node, observed), text(inner, right=ast.Call(node.func, [inner.right], []))
        yield as_sum(node, observed), text(inner, left=ast.Call(node.func, [inner.left], []))
    if name == "hash" and len(arguments) > 1:
        yield bugs.OTHER, f"hash({text(ast.Tuple(arguments))})"
    if "on_click" in text(observed.statement_of(node)) and isinstance(
        observed.parent[node], ast.Call
    ):
        yield bugs.CALLED_TOO_SOON, called, whole
    elif dot and not arguments:
        yield from ((bugs.OTHER, each) for each in (called, owner))
    elif not isinstance(observed.parent[node], ast.Expr) and arguments:
        converts = name in ("str", "int")
        yield bugs.TEXT_OR_VALUE if converts else bugs.OTHER, text(arguments[0])


def _subscript(node: ast.Subscript) -> Ideas:
    whole = text(node.value)
    if not isinstance(node.slice, ast.Slice | ast.Constant):
        yield bugs.OTHER, text(node.slice)
    if isinstance(node.slice, ast.Slice):
        yield from ((bugs.USUAL, f"({whole})[{part}]") for part in (":", ":-1", "1:"))
    elif isinstance(node.slice, ast.Constant | ast.UnaryOp):
        yield from ((bugs.USUAL, f"({whole})[{part}]") for part in ("0", "-1", ":-1"))
