"""From edits that help to a cause: how the code's run differs from its run with the edit."""

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise

from classroom.diagnosis import bugs
from classroom.diagnosis.edit import RANDOM_DRAW, Edit
from classroom.diagnosis.evidence import LONGEST, Event, events, is_readable, quoted, says
from classroom.diagnosis.failure import Failure
from classroom.diagnosis.observing import Observed
from classroom.text import counted, shortened


def cause_of(edits: Sequence[Edit], failure: Failure, fixes_the_case: bool = True) -> str:
    """Edits in different places may all help. What is said has to be true whichever is right."""
    wordings = {edit.bug.wording.format(it=shortened(edit.it, 170)) for edit in edits}
    is_one_place = all(edit.lines == edits[0].lines for edit in edits)
    # One value can be put right where it is made or where it is used, and it is the same bug.
    is_alike = is_one_place or len(wordings) == 1 or edits[0].bug.sign <= bugs.Sign.TELLING
    if edits[0].bug.wording and len({edit.bug for edit in edits}) == 1 and is_alike:
        return min(wordings)
    if not fixes_the_case and edits[0].bug is not bugs.FORGETS:
        return ""  # Then the values that the edited code gives need not be the right ones.
    if failure.error and not (failure.site and failure.site.raised_here):
        return ""  # The first thing that differs need not be what led to the error.
    for edit in edits[:3]:
        others = [each for each in edits[:3] if not each.lines & edit.lines]
        if told := _told(edit, others, failure):
            is_agreed = all(each.bug is edit.bug for each in edits)
            return f"{told} {edit.bug.note if is_agreed else ''}".strip()
    return ""


def _told(edit: Edit, others: Sequence[Edit], failure: Failure) -> str:
    # Of two values that have changed places, this case may read only one.
    node, new = max(edit.rewrites, key=lambda it: ast.unparse(it[0]) == failure.why.actual)
    observed = edit.observed
    if not observed.definition.function or not edit.blames:
        return "" if others else _entry(node, observed, failure)
    is_expression = isinstance(new, str)
    if is_expression:
        nodes = [it for it in (node, *observed.around(node)) if it in observed.expressions]
        if isinstance(node, ast.Name | ast.Attribute):  # It may be right, but in the wrong place.
            nodes = [*nodes[1:2], node, *nodes[2:]]
    else:
        nodes = [it for blamed in edit.blames for it in _own_expressions(blamed, observed)]
    nodes = [it for it in nodes if not RANDOM_DRAW.search(ast.unparse(it))]
    if not nodes:
        return ""
    before, after, *rest = (events(failure, observed, nodes, it) for it in (None, edit, *others))
    if edit.bug is bugs.FORGETS:
        return "" if others else _history(edit.it, _of(nodes[-1], before), _is_in_a_loop(edit))
    if is_expression and not others and (told := _entry(node, observed, failure)):
        return told

    def differences(after: Sequence[Event]) -> Iterator[str]:
        if is_expression:
            for each in nodes:
                yield _first_change(_of(each, before), _of(each, after))
        else:
            for blamed in edit.blames:
                for last in _own_expressions(blamed, observed)[-1:]:
                    yield _runs(blamed, len(_of(last, before)), len(_of(last, after)), edit)

    shared = [set(differences(each)) for each in rest]
    return next((it for it in differences(after) if it and all(it in row for row in shared)), "")


def _of(node: ast.AST, found: Sequence[Event]) -> list[Event]:
    return [event for event in found if event.node is node]


def _is_in_a_loop(edit: Edit) -> bool:
    return any(isinstance(it, ast.For | ast.While) for it in edit.observed.around(edit.blames[0]))


def _own_expressions(statement: ast.AST, observed: Observed) -> list[ast.expr]:
    """Not those of any block that it holds. Inner ones come first."""
    found = [it for it in observed.expressions if observed.statement_of(it) is statement]
    return sorted(found, key=lambda it: -len(list(observed.around(it))))


def _first_change(before: Sequence[Event], after: Sequence[Event]) -> str:
    for number, (was, now) in enumerate(zip(before, after), 1):
        if was.words != now.words:
            if not (says(was.node, was.words) and is_readable(now.words)):
                return ""
            if isinstance(was.node, ast.Name | ast.Attribute):
                start = f"This line uses {quoted(was.node)}, which is {was.words} on this case."
                return f"{start} The value that it needs there is {now.words}."
            if len(before) == 1:
                return f"On this case {was}. It needs to be {now.words}."
            time = "" if was.when else f", on turn {number} of {len(before)}"
            return f"On this case {was}{time}. There it needs to be {now.words}."
    return ""


def _runs(statement: ast.AST, before: int, after: int, edit: Edit) -> str:
    def times(number: int) -> str:
        return "once" if number == 1 else counted(number, "time")

    if before == after or max(before, after) > 1000 or isinstance(statement, ast.For | ast.While):
        return ""
    start = f"On this case {quoted(statement)}"
    if not before:
        return f"{start} is never reached, and it needs to be."
    if not after:  # A line that is deleted may only have needed a change.
        return "" if edit.bug.sign == bugs.Sign.LOOSE else f"{start} runs, and it should not."
    return f"{start} runs {times(before)}. It needs to run {times(after)}."


def _history(name: str, given: Sequence[Event], is_in_a_loop: bool) -> str:
    """A variable that should have been built on."""
    turns = list(enumerate((event.words for event in given), 1))
    changes = [(one, two) for one, two in pairwise(turns) if one[1] != two[1]]
    if not is_in_a_loop:
        return f"This line sets `{name}` again, and what it held before is lost."
    if not changes:
        return ""
    (first, was), (second, now) = changes[-1]
    again = " again" if now in [words for _, words in turns[:first]] else ""
    if len(was + now) > LONGEST:
        return f"`{name}` is set again on each turn of the loop."
    return (
        f"On this case `{name}` is {was} after turn {first}, and {now}{again} after turn {second}."
    )


def _entry(node: ast.AST, observed: Observed, failure: Failure) -> str:
    """A value that is written out in a table or a line, and comes out as the wrong result."""
    match observed.parent.get(node):
        case ast.Dict(keys, values) if node in values and (key := keys[values.index(node)]):
            return f"The entry for {quoted(key)} is {quoted(node)}, and this case needs another."
        case ast.Return() | ast.Assign() if ast.unparse(node) == failure.why.actual:
            return f"On this case the result comes from this line, which gives {quoted(node)}."
        case ast.Assign([target], ast.Constant(str(words))) if (
            words.strip() and words in failure.why.actual
        ):
            return f"On this case {quoted(target)} is set to {words!r}, which is in the result."
    return ""
