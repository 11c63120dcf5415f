"""Looking at a student's subclass, and naming the slips that beginners make with one."""

import inspect
import re
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import FrozenInstanceError
from difflib import get_close_matches
from types import FrameType
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.code.definitions import line_of
from classroom.reading.returned import require_type

Passage = tuple[FrameType, int, str]  # a line of the student's that an error came through
FIXED_TABLE = (
    "The code tries to change the machine's own table or settings, and those are fixed once it is "
    "made. `payout` is asked about one hand: return that hand's pay, and change nothing."
)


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
    method = getattr(thing, name)
    try:
        with slips_explained(attempt):
            return attempt.value(method, *arguments)
    except NotYet as failure:
        if "returned" in str(failure) and _drops_the_parents_answer(method):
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


@contextmanager
def slips_explained(attempt: Attempt) -> Iterator[None]:
    """Python's own words for these errors say little about what to mend."""
    try:
        yield
    except NotYet:
        raise
    except Exception as error:
        own = [
            (frame, number, line_of(frame.f_code.co_filename, number).strip())
            for frame, number in traceback.walk_tb(error.__traceback__)
            if attempt.work.owns(frame.f_code.co_filename)
        ]
        if own and isinstance(error, RecursionError):
            _blame_calling_itself(own)
        elif own and (cause := _cause(error, own)):
            raise NotYet("", cause=cause) from error
        raise


def _blame_calling_itself(own: Sequence[Passage]) -> None:
    """The line where Python gave up is a matter of luck, so name the one that keeps recurring."""
    seen = Counter((frame.f_code.co_name, number, line) for frame, number, line in own)
    (name, number, line), _ = seen.most_common(1)[0]
    if f"self.{name}(" in line:
        raise NotYet(
            f"`{name}` kept calling itself until Python gave up, at line {number}: `{line}`",
            cause=f"The search for `self.{name}` starts from the object, so it finds this same "
            "method again. `super()` starts the search at the parent.",
        ) from None


def _cause(error: Exception, own: Sequence[Passage]) -> str:
    (*_, line), words = own[-1], str(error)
    match error:
        case NameError(name=str(name)) if f"{name}(" in line:
            # Before Python 3.12 a comprehension has a frame of its own, with no `self` in it.
            owners = [frame.f_locals["self"] for frame, *_ in own if "self" in frame.f_locals]
            if own[-1][0].f_code.co_name[0] == "<" and owners and hasattr(owners[-1], name):
                return f"Inside a method, write `self.{name}`."
        case FrozenInstanceError() if re.search(r"'(pays|lowest_pair|max_discards)'", words):
            return FIXED_TABLE
        case TypeError() | AttributeError() if re.search("mappingproxy.*(assign|update)", words):
            return FIXED_TABLE
        case AttributeError() | TypeError() if re.search(r"\bsuper\.", line) and "super" in words:
            return "`super` has to be called, with brackets of its own, before the dot: `super().`"
        case AttributeError(name=str(name), obj=super() as parent):
            if name in vars(parent.__self__):  # type: ignore[attr-defined]
                return (
                    f"`super()` finds the parent's methods, but `{name}` is stored on the object "
                    f"itself, whichever class's code put it there. It is `self.{name}`."
                )
            return f"No parent class has anything called `{name}`. Check the spelling."
        case AttributeError(name=str(name), obj=thing):
            return _never_set_up(thing, name)
        case TypeError() if _is_about_arguments(line, words):
            if re.search(r"super\(\)\.\w+\( *self *[,)]", line):
                return "`super()` passes `self` along for you. Here it is passed a second time."
            if re.search(r"\b[A-Z]\w*\.\w+\((?! *self *[,)])", line) and "missing" in words:
                return (
                    "A method that is called on a class, and not on an object, is given no `self`. "
                    "To reach the parent's method for this object, call it on `super()`."
                )
    return ""


def _is_about_arguments(line: str, words: str) -> bool:
    called = re.match(r"[\w.]*?(\w+)\(\) (takes|missing|got multiple)", words)
    return bool(called and f".{called[1]}(" in line)


def _never_set_up(thing: object, name: str) -> str:
    """If a parent's __init__ would have set the attribute, and a child's has taken its place."""
    child, *ancestors = [kind for kind in type(thing).__mro__ if "__init__" in vars(kind)]
    for parent in ancestors:
        code = getattr(vars(parent)["__init__"], "__code__", None)
        if code and name in code.co_varnames and name in (*code.co_names, *code.co_consts):
            return (
                f"It is `{parent.__name__}.__init__` that sets `self.{name}`, and it has not run. "
                f"`{child.__name__}.__init__` takes its place, so it has to call it through "
                "`super()`, before anything else."
            )
    return ""
