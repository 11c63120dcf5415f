"""Edits that rewrite, add, drop or move a statement."""

import ast
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from pyflakes.messages import AssertTuple

from classroom.diagnosis import bugs
from classroom.diagnosis.bugs import BugKind
from classroom.diagnosis.edit import Edit, Rewrite
from classroom.diagnosis.expression_edits import text
from classroom.diagnosis.observing import Observed

# The bug, the statements that take this one's place, and the text for the wording to quote.
Ideas = Iterator[tuple[BugKind, Sequence[ast.stmt | str], str]]
LOOPS = (ast.For, ast.While)
EXITS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
REFUSAL = "raise ValueError"


def edits(node: ast.stmt, observed: Observed) -> Iterator[Edit]:
    for bug, new, it in _rewritten(node, observed):
        is_missing = bug is bugs.NO_RETURN and not isinstance(node, ast.Return)
        blames = () if is_missing else (node,)
        yield Edit(bug, observed, (in_place(node, observed, new),), blames, it)
    is_flag = isinstance(node, ast.Assign) and type(observed.values.get(node.value)) is bool
    if isinstance(node, ast.Assign) and is_flag and (loop := loop_around(node, observed)):
        name, value = text(node.targets[0]), text(node.value)
        for first, word in [(True, "and"), (False, "or")]:
            built = in_place(node, observed, [f"{name} = {name} {word} ({value})"])
            started = in_place(loop, observed, [f"{name} = {first}", loop])
            yield Edit(bugs.FORGETS, observed, (built, started), (node,), name)
    for handler in getattr(node, "handlers", []):
        if handler.type:
            yield Edit(bugs.WRONG_EXCEPT, observed, ((handler.type, "Exception"),), (handler,))
        if not any(isinstance(each, ast.Raise) for each in ast.walk(handler)):
            yield Edit(bugs.CATCHES_ITS_OWN, observed, ((handler.body[0], ["raise"]),), (handler,))


def in_place(node: ast.stmt, observed: Observed, new: Sequence[ast.stmt | str]) -> Rewrite:
    block, place = observed.slot[node]
    return node, [*block[:place], *new, *block[place + 1 :]]


def loop_around(node: ast.AST, observed: Observed) -> ast.For | ast.While | None:
    return next((each for each in observed.around(node) if isinstance(each, LOOPS)), None)


def _rewritten(node: ast.stmt, observed: Observed) -> Ideas:
    match node:
        case ast.Expr(value):
            yield from _bare_expression(value, observed)
        case ast.Assign([target], value):
            yield from _assignment(node, target, value, observed)
        case ast.AugAssign(target, _, value):
            for sign in ("+=", "-=", "="):
                yield bugs.USUAL, [f"{text(target)} {sign} {text(value)}"], ""
        case ast.Return(value):
            yield from _returning(node, value, observed)
        case ast.Raise():
            yield bugs.OTHER, [REFUSAL], ""
        case ast.Assert(ast.Tuple([test, *_])):
            if any(isinstance(each, AssertTuple) for each in observed.warnings):
                yield bugs.ASSERTS_A_TUPLE, [f"assert {text(test)}"], ""
        case ast.Break() | ast.Continue():
            yield from (
                (bugs.WRONG_EXIT, [word], text(node)) for word in ("break", "continue", "return")
            )
        case ast.While(test):
            for name in [it for it in observed.locals if it in map(text, ast.walk(test))]:
                yield bugs.OTHER, [f"{text(node)}\n    {name} += 1"], ""
        case ast.If(test, _, []):
            yield bugs.OTHER, [text(ast.While(test, node.body, []))], ""
            for name in [
                text(each.target) for each in node.body if isinstance(each, ast.AugAssign)
            ]:
                for start in (0, 1):
                    yield bugs.NEVER_RESET, [f"{text(node)}\nelse: {name} = {start}"], name
    field = "test" if isinstance(node, ast.If) else "value"
    if isinstance(node, ast.If | ast.Return) and (old := getattr(node, field)):
        for name in observed.unused:
            both = ast.BoolOp(ast.And(), [ast.Name(name), old])
            yield bugs.NEVER_USED, [text(node, **{field: both})], name
    block, _ = observed.slot[node]
    if node is block[-1] and not isinstance(node, EXITS):
        yield from _ending(node, observed)
    yield bugs.DELETION, [], ""


def _bare_expression(value: ast.expr, observed: Observed) -> Ideas:
    whole, result = text(value), observed.values.get(value)
    match value:
        case ast.Compare(left, [ast.Eq()], [right]):
            yield bugs.COMPARES_FOR_ASSIGNS, [f"{text(left)} = {text(right)}"], ""
        case ast.Call(ast.Name("print"), arguments):
            yield bugs.REFUSES_QUIETLY, [REFUSAL], ""
            if arguments:
                yield bugs.PRINTS_FOR_RETURNS, [f"return {text(arguments[-1])}"], ""
        case ast.Call(ast.Attribute(owner, "sort"), _, keywords):
            copied = text(ast.Call(ast.Name("sorted"), [owner], keywords))
            yield bugs.OTHER, [f"{text(owner)} = {copied}"], ""
    if isinstance(result, Exception):
        yield bugs.NOT_RAISED, [f"raise {whole}"], ""
    elif result is not None and not callable(result) and not isinstance(value, ast.Constant):
        # Any other call may be there for what it changes.
        name = text(getattr(value, "func", value))
        pure = not isinstance(value, ast.Call) or name in ("sorted", "int", "str", "list", "set")
        bug = bugs.RESULT_DROPPED if pure or isinstance(result, str | bool) else bugs.OTHER
        yield bug, [f"return {whole}"], whole
        for part in ast.walk(value):
            if text(part) in observed.locals or text(part).startswith("self."):
                yield bug, [f"{text(part)} = {whole}"], whole


def _assignment(node: ast.stmt, target: ast.expr, value: ast.expr, observed: Observed) -> Ideas:
    left, right = text(target), text(value)
    if isinstance(value, ast.UnaryOp) and right[0] in "+-":
        yield bugs.TURNED_SIGN, [f"{left} {right[0]}= {right[1:]}"], right[0]
    if isinstance(value, ast.Name | ast.Attribute):
        yield bugs.BACKWARDS, [f"{right} = {left}"], ""
    if left not in map(text, ast.walk(value)) and right not in ("0", "''", "[]"):
        is_a_new_start = right.isdigit() and not loop_around(node, observed)  # Sums fit by luck.
        if not is_a_new_start:
            yield bugs.FORGETS, [f"{left} += {right}"], left
    if isinstance(target, ast.Name) and "self" in observed.parameters:
        yield bugs.LOCAL_FOR_ATTRIBUTE, [f"{left} = self.{left} = {right}"], left
    for loop in observed.around(node):
        if isinstance(loop, ast.For) and left in map(text, ast.walk(loop.target)):
            items = text((getattr(loop.iter, "args", None) or [loop.iter])[0])
            place = f"[_ is {left} for _ in {items}].index(True)"
            yield bugs.SETS_LOOP_VARIABLE, [f"{items}[{place}] = {right}"], left
    for name in observed.locals if isinstance(target, ast.Name) else ():
        if name != left:
            yield bugs.OTHER, [f"{name} = {right}"], ""
    if isinstance(target, ast.Attribute):
        read = [it for it in observed.expressions if isinstance(it, ast.Attribute)]
        others = {it.attr for it in read if text(it.value) == text(target.value)} - {target.attr}
        for other in get_close_matches(target.attr, sorted(others)):
            yield bugs.NEW_ATTRIBUTE, [f"{text(target, attr=other)} = {right}"], left
    if isinstance(value, ast.Constant) and loop_around(node, observed):
        yield bugs.FORGETS, [node, "break"], left


def _returning(node: ast.stmt, value: ast.expr | None, observed: Observed) -> Ideas:
    is_error = value and isinstance(observed.values.get(value), Exception)
    yield bugs.NOT_RAISED if is_error else bugs.REFUSES_QUIETLY, [REFUSAL], ""
    if loop_around(node, observed):
        yield from ((bugs.WRONG_EXIT, [word], text(node)) for word in ("break", "continue"))
    for name in observed.locals if value is None else ():
        yield bugs.NO_RETURN, [f"return {name}"], ""


def _ending(node: ast.stmt, observed: Observed) -> Ideas:
    """Something is missing from the end of a block."""
    if observed.parent[node] is observed.root:
        for value in ["False", "True", "0", *observed.locals]:
            yield bugs.NO_RETURN, [node, f"return {value}"], ""
        yield bugs.OTHER, [node, REFUSAL], ""
    elif not isinstance(observed.parent[node], LOOPS):
        for word in ["continue", "break", "return"] if loop_around(node, observed) else ["return"]:
            yield bugs.CARRIES_ON, [node, word], text(node).splitlines()[0]
