"""One piece of the student's code, with the value that each of its expressions was seen to have."""

import ast
import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import Any

from pyflakes.checker import Checker
from pyflakes.messages import Message, UnusedVariable

from classroom.checking.attempt import Attempt
from classroom.checking.runner import Trial
from classroom.code.definitions import EVERY_STEP, Change, Definition, calling, changed
from classroom.diagnosis.failure import Failure

MOST_STEPS = 3000  # in one call, while values are being watched
NEVER_WRAPPED = (ast.Starred, ast.Slice, ast.FormattedValue)
MAKES_TEXT = (ast.JoinedStr, ast.BinOp, ast.Constant, ast.Call)
NEVER_ENTERED = (ast.pattern, ast.arguments)


class Observed:
    def __init__(self, definition: Definition, expected: str, actual: str) -> None:
        self.definition, self.root = definition, definition.node
        self.expected, self.actual = expected, actual  # as the verdict shows them
        self.parent: dict[ast.AST, ast.AST] = {}
        self.slot: dict[ast.AST, tuple[Any, Any]] = {}  # what holds a node, and under which key
        self._index(self.root)
        self.values: dict[ast.AST, Any] = {}
        self.texts_seen: list[str] = []  # anywhere in the answer
        self.reached: set[ast.AST] = set()
        self.began: dict[ast.AST, int] = {}  # when each was last started, and last finished
        self.ended: dict[ast.AST, int] = {}
        # When the wrong text was first made, and by which expression.
        self.made_the_text: tuple[int, ast.AST] | None = None
        self.expressions = [
            node
            for node in self.parent
            if isinstance(node, ast.expr)
            and not isinstance(node, NEVER_WRAPPED)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        ]
        self.statements = [node for node in self.parent if isinstance(node, ast.stmt)]
        stored = [n for n in self.parent if isinstance(n, ast.Name) and n not in self.expressions]
        self.parameters = [n.arg for n in ast.walk(self.root) if isinstance(n, ast.arg)]
        self.locals = list(dict.fromkeys([*self.parameters, *(node.id for node in stored)]))

    def _index(self, node: ast.AST) -> None:
        for field, value in ast.iter_fields(node):
            slots: list[tuple[Any, Any]] = [(vars(node), field)]
            if isinstance(value, list):
                slots = [(value, place) for place in range(len(value))]
            for holder, key in slots if field not in ("decorator_list", "returns") else ():
                child = holder[key]
                if isinstance(child, ast.AST) and not isinstance(child, NEVER_ENTERED):
                    self.parent[child], self.slot[child] = node, (holder, key)
                    self._index(child)

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, from the inside out."""
        while node in self.parent:
            yield (node := self.parent[node])

    def statement_of(self, node: ast.AST) -> ast.AST:
        return next(each for each in (node, *self.around(node)) if isinstance(each, ast.stmt))

    def has_run(self, node: ast.AST) -> bool:
        """On the failing case. An edit to a statement that never ran cannot mend that."""
        statement = self.statement_of(node)
        has_parts = any(self.parent[each] is statement for each in self.expressions)
        return not self.definition.function or not has_parts or statement in self.reached

    @cached_property
    def warnings(self) -> list[Message]:
        return list(Checker(ast.Module([self.root], [])).messages)

    @cached_property
    def unused(self) -> list[str]:
        """Variables that are never read, unless to put something into them."""
        found = [each for each in self.warnings if isinstance(each, UnusedVariable)]
        made = [
            step.targets[0].id
            for step in self.statements
            if isinstance(step, ast.Assign) and isinstance(step.targets[0], ast.Name)
            if re.match(r"[\[{]|(dict|list)\(", ast.unparse(step.value))
        ]
        read = {getattr(it, "id", "") for it in self.expressions if not self._is_filled(it)}
        return [str(each.message_args[0]) for each in found] + [it for it in made if it not in read]

    def _is_filled(self, node: ast.AST) -> bool:
        match self.parent[node]:
            case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, "append"):
                return owner is node
        return False

    def watching(self, number: int, only: Container[ast.AST] | None = None) -> Iterator[Change]:
        """Changes that pass each value through __seen__, inner expressions first."""
        for place, node in enumerate(self.expressions):
            if only is not None and node not in only:
                continue
            in_text = isinstance(node, ast.Constant | ast.JoinedStr)
            if not (in_text and isinstance(self.parent[node], ast.JoinedStr | ast.FormattedValue)):
                label = ast.copy_location(ast.Constant((number, place)), node)  # type: ignore[arg-type]
                reaching = calling("__seen__", node, label)
                holder, key = self.slot[node]
                yield holder, key, calling("__seen__", node, reaching, holder[key])


Observations = Sequence[Observed]


def observe(failure: Failure) -> list[Observed]:
    observations = [
        Observed(definition, failure.why.expected, failure.why.actual)
        for definition in failure.definitions
    ]

    clock, wrong = count(1), failure.why.actual.strip("'")
    wrong = wrong if len(wrong) > 1 and "\n" not in wrong else ""

    def seen(label: tuple[int, int], *value: Any) -> Any:
        """Called once before an expression is worked out, and again with its value."""
        observed = observations[label[0]]
        node = observed.expressions[label[1]]
        is_shown = failure.is_on_the_case(attempts[0]) or not failure.calls
        if is_shown:
            (observed.ended if value else observed.began)[node] = next(clock)
        if not value:
            if node not in observed.reached:
                observed.reached |= {node, observed.statement_of(node)}
            return label
        has_wrong_text = wrong and type(value[0]) is str and wrong in value[0]
        if is_shown and has_wrong_text and isinstance(node, MAKES_TEXT):
            observed.made_the_text = observed.made_the_text or (observed.ended[node], node)
        if (is_shown and value[0] is not None) or node not in observed.values:
            observed.values[node] = value[0]
        return value[0]

    def start(attempt: Attempt) -> None:
        attempts.append(attempt)
        attempt.limits.most_steps = MOST_STEPS

    watched, attempts = {}, list[Attempt]()
    for number, observed in enumerate(observations):
        if observed.definition.function:
            with changed(list(observed.watching(number))):
                watched[observed.definition] = observed.definition.compiled(counted=EVERY_STEP)
    failure.run(Trial(failure.cases, watched, names={"__seen__": seen}, before=start))
    values = [value for observed in observations for value in observed.values.values()]
    for observed in observations:
        observed.texts_seen = sorted(
            {each for each in values if type(each) is str and len(each) < 40}
        )
    return [
        observed
        for observed in observations
        if observed.reached or not observed.definition.function
    ]
