"""Looking at a student's subclass: what it inherits, and what it overrides."""

import inspect
import re
from difflib import get_close_matches
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.failures import GaveNone, NotYet
from classroom.code.definitions import line_of
from classroom.reading.returned import require_type


def parent_of(child: Any, name: str) -> type:
    """The ancestor with this name. It goes by name, since its cell may have been run again."""
    require_type(child, type, "a class")
    for ancestor in child.__mro__[1:]:
        if ancestor.__name__ == name:
            return ancestor  # type: ignore[no-any-return]
    raise NotYet(
        f"`{child.__name__}` does not inherit from `{name}`.",
        cause=f"A class names its parent in brackets on its first line: `class Child({name}):`.",
    )


def require_override(child: type, parent: type, name: str) -> None:
    if getattr(child, name) is not getattr(parent, name):
        return
    own = {key.lower(): key for key, each in vars(child).items() if inspect.isfunction(each)}
    cause = "A method overrides its parent's only if it has exactly the same name."
    unknown = [key for key in own if not hasattr(parent, own[key])]
    if close := get_close_matches(name, unknown, 1):
        cause += f" Yours is called `{own[close[0]]}`."
    else:
        cause += " It must also be indented inside the class."
    raise NotYet(
        f"`{child.__name__}` has no `{name}` of its own, so Python uses the one in "
        f"`{parent.__name__}`.",
        cause=cause,
    )


def answer_of(attempt: Attempt, thing: object, name: str, *arguments: object) -> Any:
    """What the object's method returns."""
    method = attempt.use(getattr, thing, name)
    try:
        return attempt.value(method, *arguments)
    except GaveNone as failure:
        if _drops_the_parents_answer(method):
            failure.cause = (
                f"`super().{name}(...)` hands the parent's answer back to your method, and no "
                "further. Your method has to `return` it."
            )
        raise


def _drops_the_parents_answer(method: Any) -> bool:
    if not (code := getattr(method, "__code__", None)):
        return False
    lines = [line_of(code.co_filename, number) for *_, number in code.co_lines() if number]
    return any(re.match(rf" *super\(\)\.{code.co_name}\([^()]*\) *(#|$)", line) for line in lines)
