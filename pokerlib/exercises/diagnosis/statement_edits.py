"""Edits that rewrite, add, drop or move a statement."""

import ast
from collections.abc import Iterator, Sequence
from typing import cast

from pyflakes.messages import AssertTuple

from pokerlib.exercises.diagnosis.edit import Edit, Rewrite
from pokerlib.exercises.diagnosis.expression_edits import text
from pokerlib.exercises.diagnosis.scene import Scene
from pokerlib.exercises.diagnosis.slips import Slip

# The slip, the statements that take this one's place, and the text for the wording to quote.
Ideas = Iterator[tuple[Slip, Sequence[ast.stmt | str], str]]
LOOPS = (ast.For, ast.While)
EXITS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
REFUSAL = "raise ValueError"


def edits(node: ast.stmt, scene: Scene) -> Iterator[Edit]:
    for slip, new, it in _rewritten(node, scene):
        is_missing = slip is Slip.NO_RETURN and not isinstance(node, ast.Return)
        yield Edit(slip, scene, (in_place(node, scene, list(new)),), (node,) * (not is_missing), it)
    is_flag = isinstance(node, ast.Assign) and type(scene.values.get(node.value)) is bool
    if isinstance(node, ast.Assign) and is_flag and (loop := loop_around(node, scene)):
        name, value = text(node.targets[0]), text(node.value)
        for first, word in [(True, "and"), (False, "or")]:
            built = in_place(node, scene, [f"{name} = {name} {word} ({value})"])
            started = in_place(loop, scene, [f"{name} = {first}", loop])
            yield Edit(Slip.FORGETS, scene, (built, started), (node,), name)
    for handler in getattr(node, "handlers", []):
        if handler.type:
            yield Edit(Slip.WRONG_EXCEPT, scene, ((handler.type, "Exception"),), (handler,))
        if not any(isinstance(each, ast.Raise) for each in ast.walk(handler)):
            yield Edit(Slip.CATCHES_ITS_OWN, scene, ((handler.body[0], ["raise"]),), (handler,))


def block_of(node: ast.AST, scene: Scene) -> list[ast.stmt]:
    return cast(list[ast.stmt], scene.slot[node][0])


def in_place(node: ast.stmt, scene: Scene, new: list[ast.stmt | str]) -> Rewrite:
    block, place = scene.slot[node]
    return node, [*block[:place], *new, *block[place + 1 :]]


def loop_around(node: ast.AST, scene: Scene) -> ast.For | ast.While | None:
    return next((each for each in scene.around(node) if isinstance(each, LOOPS)), None)


def _rewritten(node: ast.stmt, scene: Scene) -> Ideas:
    match node:
        case ast.Expr(value):
            yield from _bare_expression(value, scene)
        case ast.Assign([target], value):
            yield from _assignment(node, target, value, scene)
        case ast.AugAssign(target, _, value):
            for sign in ("+=", "-=", "="):
                yield Slip.ARITHMETIC, [f"{text(target)} {sign} {text(value)}"], ""
        case ast.Return(value):
            yield from _returning(node, value, scene)
        case ast.Raise():
            yield Slip.OTHER, [REFUSAL], ""
        case ast.Assert(ast.Tuple([test, *_])):
            if any(isinstance(each, AssertTuple) for each in scene.warnings):
                yield Slip.ASSERTS_A_TUPLE, [f"assert {text(test)}"], ""
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from ((Slip.WRONG_EXIT, [word], "") for word in ("break", "continue"))
        case ast.If(test, _, []):
            yield Slip.OTHER, [text(ast.While(test, node.body, []))], ""
            for name in [
                text(each.target) for each in node.body if isinstance(each, ast.AugAssign)
            ]:
                for start in (0, 1):
                    yield Slip.NEVER_RESET, [f"{text(node)}\nelse: {name} = {start}"], name
    field = "test" if isinstance(node, ast.If) else "value"
    if isinstance(node, ast.If | ast.Return) and (old := getattr(node, field)):
        for name in scene.unused:
            both = ast.BoolOp(ast.And(), [ast.Name(name), old])
            yield Slip.NEVER_USED, [text(node, **{field: both})], name
    if node is block_of(node, scene)[-1] and not isinstance(node, EXITS):
        yield from _ending(node, scene)
    yield Slip.OTHER, [], ""


def _bare_expression(value: ast.expr, scene: Scene) -> Ideas:
    whole, result = text(value), scene.values.get(value)
    match value:
        case ast.Compare(left, [ast.Eq()], [right]):
            yield Slip.COMPARES_FOR_ASSIGNS, [f"{text(left)} = {text(right)}"], ""
        case ast.Call(ast.Name("print"), arguments):
            yield Slip.REFUSES_QUIETLY, [REFUSAL], ""
            if arguments:
                yield Slip.PRINTS_FOR_RETURNS, [f"return {text(arguments[-1])}"], ""
        case ast.Call(ast.Attribute(owner, "sort"), _, keywords):
            copied = text(ast.Call(ast.Name("sorted"), [owner], keywords))
            yield Slip.OTHER, [f"{text(owner)} = {copied}"], ""
    if isinstance(result, Exception):
        yield Slip.NOT_RAISED, [f"raise {whole}"], ""
    elif result is not None and not callable(result) and not isinstance(value, ast.Constant):
        # Any other call may be there for what it changes.
        name = text(getattr(value, "func", value))
        pure = not isinstance(value, ast.Call) or name in ("sorted", "int", "str", "list", "set")
        slip = Slip.RESULT_DROPPED if pure or isinstance(result, str | bool) else Slip.OTHER
        yield slip, [f"return {whole}"], whole
        for part in ast.walk(value):
            if text(part) in scene.locals or text(part).startswith("self."):
                yield slip, [f"{text(part)} = {whole}"], whole


def _assignment(node: ast.stmt, target: ast.expr, value: ast.expr, scene: Scene) -> Ideas:
    left, right = text(target), text(value)
    if isinstance(value, ast.Name | ast.Attribute):
        yield Slip.BACKWARDS, [f"{right} = {left}"], ""
    yield Slip.FORGETS, [f"{left} += {right}"], left
    if isinstance(target, ast.Name) and "self" in scene.parameters:
        yield Slip.LOCAL_FOR_ATTRIBUTE, [f"{left} = self.{left} = {right}"], left
    for loop in scene.around(node):
        if isinstance(loop, ast.For) and left in map(text, ast.walk(loop.target)):
            items = text((getattr(loop.iter, "args", None) or [loop.iter])[0])
            place = f"[_ is {left} for _ in {items}].index(True)"
            yield Slip.SETS_LOOP_VARIABLE, [f"{items}[{place}] = {right}"], left
    for name in scene.locals if isinstance(target, ast.Name) else ():
        if name != left:
            yield Slip.OTHER, [f"{name} = {right}"], ""
    if isinstance(value, ast.Constant) and loop_around(node, scene):
        yield Slip.FORGETS, [node, "break"], left


def _returning(node: ast.stmt, value: ast.expr | None, scene: Scene) -> Ideas:
    is_error = value and isinstance(scene.values.get(value), Exception)
    yield Slip.NOT_RAISED if is_error else Slip.REFUSES_QUIETLY, [REFUSAL], ""
    if loop_around(node, scene):
        yield from ((Slip.WRONG_EXIT, [word], "") for word in ("break", "continue"))
    for name in scene.locals if value is None else ():
        yield Slip.NO_RETURN, [f"return {name}"], ""


def _ending(node: ast.stmt, scene: Scene) -> Ideas:
    """Something is missing from the end of a block."""
    if scene.parent[node] is scene.root:
        for value in ["False", "True", "0", *scene.locals]:
            yield Slip.NO_RETURN, [node, f"return {value}"], ""
        yield Slip.OTHER, [node, REFUSAL], ""
    elif not isinstance(scene.parent[node], LOOPS):
        for word in ["continue", "break", "return"] if loop_around(node, scene) else ["return"]:
            yield Slip.CARRIES_ON, [node, word], ""
