"""Edits that move a statement, or a branch of an `if`, to another place."""

import ast
from collections.abc import Iterator, Sequence

from classroom.diagnosis import bugs
from classroom.diagnosis.edit import SEEDING, Edit
from classroom.diagnosis.expression_edits import text
from classroom.diagnosis.observing import Observed
from classroom.diagnosis.statement_edits import EXITS, LOOPS, in_place, loop_around
from classroom.text import shortened


def edits(node: ast.stmt, observed: Observed) -> Iterator[Edit]:
    yield from _outwards(node, observed)
    if isinstance(node, ast.Assign | ast.Expr) and SEEDING.search(text(node)):
        return
    yield from _inwards(node, observed)
    yield from _along(node, observed)
    if isinstance(node, ast.If) and not _is_elif(node, observed):
        yield from _branches(node, observed)


def _outwards(node: ast.stmt, observed: Observed) -> Iterator[Edit]:
    if _is_elif(node, observed):
        return
    taken_out = in_place(node, observed, [])
    nearest = loop_around(node, observed)
    for outer in observed.around(node):
        if not isinstance(outer, ast.stmt) or outer is observed.root:
            continue
        bug = bugs.INSIDE_THE_LOOP if isinstance(outer, LOOPS) else bugs.INDENTATION
        if outer is nearest and isinstance(node, ast.Return | ast.Raise) and _ends(outer.body):
            bug = bugs.ENDS_ON_FIRST_TURN
        if isinstance(outer, LOOPS) or outer is observed.parent[node]:
            after = in_place(outer, observed, [outer, node])
            yield Edit(bug, observed, (taken_out, after), (node,), text(node).splitlines()[0])
        if isinstance(node, ast.Assign) and isinstance(observed.parent[node], LOOPS):
            yield Edit(
                bug, observed, (taken_out, in_place(outer, observed, [node, outer])), (node,)
            )


def _ends(block: list[ast.stmt]) -> bool:
    """Whether every way through the block leaves the loop."""
    for step in block:
        if any(isinstance(each, ast.Continue) for each in ast.walk(step)):
            return False
        both = isinstance(step, ast.If) and _ends(step.body) and _ends(step.orelse)
        if both or isinstance(step, ast.Return | ast.Raise | ast.Break):
            return True
    return False


def _inwards(node: ast.stmt, observed: Observed) -> Iterator[Edit]:
    block, place = observed.slot[node]
    taken_out = in_place(node, observed, [])
    before = block[place - 1] if place else None
    while isinstance(before, ast.If | ast.For | ast.While):
        before = (before.orelse or before.body)[-1]
        moved = in_place(before, observed, [before, node])
        yield Edit(bugs.INDENTATION, observed, (taken_out, moved), (node,))
    for later in block[place + 1 :] if isinstance(node, ast.Assign) else ():
        if isinstance(later, LOOPS):
            moved = in_place(later.body[0], observed, [node, later.body[0]])
            name = text(vars(node)["targets"][0])
            bug = bugs.NOT_RESET if _is_changed(name, later) else bugs.NOT_UPDATED
            yield Edit(bug, observed, (taken_out, moved), (node,), name)
            for other in observed.locals if bug is bugs.NOT_RESET else ():
                if type(getattr(vars(node)["value"], "value", None)) is int and other != name:
                    again = in_place(
                        later.body[0], observed, [f"{name} = {other} + 1", later.body[0]]
                    )
                    yield Edit(bug, observed, (again,), (node,), name)
    if isinstance(node, ast.If) and node.orelse and _is_elif(second := node.orelse[0], observed):
        apart = in_place(node, observed, [text(node, orelse=[]), second])
        yield Edit(bugs.SPLIT_CASES, observed, (apart,), (second,))
    above = block[place - 1] if place else None
    if isinstance(above, ast.If) and isinstance(node, ast.If | ast.Expr | ast.Assign):
        chain = _chain(above)
        if not chain[-1].orelse:  # It should have been an `elif` or an `else`.
            joined = [*block[: place - 1], *_joined(chain, [node]), *block[place + 1 :]]
            ran = [each.body[-1] for each in chain if each.body[-1] in observed.reached]
            for last in ran[:1]:
                it = text(last).splitlines()[0]
                yield Edit(bugs.CARRIES_ON, observed, ((node, joined),), (node,), it)


def _is_changed(name: str, loop: ast.stmt) -> bool:
    """Whether the loop assigns to it or to a part of it, or may change it through a method."""
    return any(
        (text(it) == name and isinstance(getattr(it, "ctx", None), ast.Store))
        or (isinstance(it, ast.Attribute | ast.Subscript) and text(it.value) == name)
        for it in ast.walk(loop)
    )


def _along(node: ast.stmt, observed: Observed) -> Iterator[Edit]:
    block, here = observed.slot[node]
    rest = [each for each in block if each is not node]
    for there, passed in _nearest_first(block, here):
        if there not in (here, here - 1) and not _only_prints(node) | _only_prints(passed):
            bug = bugs.STEP_ORDER
            if isinstance(node, ast.If) and isinstance(passed, ast.If):
                bug = bugs.TEST_ORDER if _ends(node.body) and _ends(passed.body) else bugs.OTHER
            moved, it = [*rest[:there], node, *rest[there:]], _order(node, passed, there > here)
            # A line that ends up below a `return` has been deleted, and not moved.
            if not any(isinstance(each, EXITS) for each in moved[:-1]):
                yield Edit(bug, observed, ((node, moved),), (node, passed), it)


def _nearest_first(block: Sequence[ast.stmt], here: int) -> list[tuple[int, ast.stmt]]:
    return sorted(enumerate(block), key=lambda each: abs(each[0] - here))


def _order(moved: ast.stmt, passed: ast.stmt, is_early: bool) -> str:
    first, second = (moved, passed) if is_early else (passed, moved)
    one, two = (shortened(text(each).splitlines()[0].rstrip(":"), 60) for each in (first, second))
    return f"`{one}` comes before `{two}`, and it needs to come after it."


def _only_prints(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and text(node) == "print()"


def _is_elif(node: ast.AST, observed: Observed) -> bool:
    return isinstance(node, ast.If) and getattr(observed.parent[node], "orelse", None) == [node]


def _chain(node: ast.If) -> list[ast.If]:
    """An `if` and its `elif`s."""
    match node.orelse:
        case [ast.If() as following]:
            return [node, *_chain(following)]
    return [node]


def _joined(chain: list[ast.If], otherwise: list[ast.stmt]) -> list[ast.stmt]:
    for each in reversed(chain):
        otherwise = [ast.copy_location(ast.If(each.test, each.body, otherwise), each)]
    return otherwise


def _branches(node: ast.If, observed: Observed) -> Iterator[Edit]:
    chain = _chain(node)
    for here, branch in enumerate(chain):
        rest = [each for each in chain if each is not branch]
        for there, passed in _nearest_first(chain, here):
            if there not in (here, here - 1):
                built = _joined([*rest[:there], branch, *rest[there:]], chain[-1].orelse)
                moved, it = in_place(node, observed, built), _order(branch, passed, there > here)
                yield Edit(bugs.TEST_ORDER, observed, (moved,), (branch, passed), it)
