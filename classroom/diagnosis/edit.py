"""A small change that might mend the student's code."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, takewhile

from classroom.code.definitions import Change, parsed
from classroom.diagnosis.bugs import BugKind
from classroom.diagnosis.observing import Observed

# Where a node goes, and what goes there: an expression's text, or a block's statements.
Rewrite = tuple[ast.AST, str | list[ast.stmt | str]]

# A change to such code changes which numbers come, so it can help by luck.
RANDOM_DRAW = re.compile(r"\b(rand(om|int|range)|choices?|sample)\(")
SEEDING = re.compile(r"\b(Random|seed)\(")


@dataclass(frozen=True, eq=False)
class Edit:
    bug: BugKind
    observed: Observed
    rewrites: tuple[Rewrite, ...]
    blames: tuple[ast.AST, ...]
    it: str = ""  # the student's text, for the bug's wording

    @property
    def lines(self) -> frozenset[int]:
        return frozenset(vars(node)["lineno"] for node in self.blames)

    def changes(self) -> Iterator[Change]:
        """An expression takes its node's place. A list replaces the block that holds the node."""
        for node, new in self.rewrites:
            holder, key = self.observed.slot[node]
            if isinstance(new, str):
                yield holder, key, vars(parsed(f"({new})", node)[0])["value"]
            else:
                parts = [parsed(each, node) if isinstance(each, str) else [each] for each in new]
                block = [statement for part in parts for statement in part]
                fields = vars(self.observed.parent[node])
                field = next(name for name, value in fields.items() if value is holder)
                yield fields, field, block or parsed("pass", node)


# The bug, an expression's new text, and perhaps the part of the old that the wording should quote.
Ideas = Iterator[tuple[BugKind, str] | tuple[BugKind, str, str]]
EditRule = Callable[[ast.expr, Observed], Ideas]


def repeated(edits: Iterable[Edit]) -> Iterator[Edit]:
    """A student often makes one mistake in two places, or everywhere."""
    alike = defaultdict(list)
    for edit in edits:
        (node, new), *more = edit.rewrites
        if isinstance(new, str) and not more:
            alike[edit.bug, _difference(ast.unparse(node), new)].append(edit)
    for group in alike.values():
        pairs = list(combinations(group, 2)) if len(group) <= 4 else []
        for chosen in [*pairs, *([tuple(group)] if len(group) > 2 else [])]:
            blames = tuple(node for edit in chosen for node in edit.blames)
            yield replace(
                chosen[0],
                rewrites=tuple(edit.rewrites[0] for edit in chosen),
                blames=blames if len(chosen) == 2 else (),  # Of many places, few may matter.
            )


def _difference(old: str, new: str) -> object:
    if old in new and not old.isdigit():
        return new.replace(old, "_")
    before, after = (re.findall(r"\w+|[<>=!]+|[^\w\s()]", text) for text in (old, new))
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    return tuple(before[start : len(before) - end]), tuple(after[start : len(after) - end])


def _shared(one: list[str], two: list[str]) -> int:
    """How many items they start with in common."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, two))))
