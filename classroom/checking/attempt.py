"""What a check is given: the student's answer, and safe ways to call it."""

import inspect
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from classroom.checking.borrowing import CallWatch
from classroom.checking.exercise import CaseId
from classroom.checking.failures import GaveNone, NotRefused, NotYet, OnlyPrinted
from classroom.checking.limits import Limits, Output
from classroom.checking.values import as_words
from classroom.checking.verdict import Case
from classroom.code.copying import Copy
from classroom.code.spelling import why_no_method
from classroom.text import counted

RETURNED_ERROR = "The error is returned, not raised. To refuse something, use `raise`."


class Attempt:
    """One run of an exercise's checks, on a copy of the student's code."""

    def __init__(self, copy: Copy, limits: Limits, watch: CallWatch) -> None:
        self.copy, self.limits, self.watch = copy, limits, watch
        self.output, self.page = Output(limits), sys.stdout  # The student sees only the second.
        self.answer: Any = None  # the function or the class
        self.kept: dict[Any, Any] = {}  # for what is too slow to make for every case
        self.success = self.remark = ""  # A check may set these, for an answer that passes.
        self.case_id: CaseId | None = None  # the one being tried
        self.first_call = 0  # the number of the first since the case was described
        self.their_error: BaseException | None = None  # the latest to come out of `call` or `use`
        self.luck = random.Random(0)  # seeds any generator that the answer leaves unseeded
        self._is_our_list: dict[type, bool] = {list: True}
        self._described: tuple[str, Mapping[str, Sequence[Any]], int] = "", {}, 0

    def turn_to(self, case: CaseId) -> None:
        """Whatever goes wrong from here on is this case's failure."""
        self.case_id = case
        if len(case.check.every_case) < 500:  # Seeding is slow, and long tables involve no chance.
            random.seed(case.number)
            self.luck.seed(case.number)

    def trying(self, text: str = "", **drawn: Sequence[Any]) -> None:
        """Describe the case, in words and in rows of values. Its steps are shown from here on."""
        self._described = text, drawn, self.limits.calls + 1

    def showing(self, **drawn: Sequence[Any]) -> None:
        """Add rows to the description, after the calls that were made on it."""
        self.trying(self.case.text, **self.case.cards, **drawn)

    @property
    def case(self) -> Case:
        text, drawn, _ = self._described
        return Case(text, {caption: tuple(row) for caption, row in drawn.items()})

    @property
    def printed(self) -> str:
        """In the latest call."""
        return self.output.text

    def find(self, name: str, default: Any = None) -> Any:
        """Another of the student's names."""
        return self.copy.find(name, default)

    def expect(self, expected: object, actual: object, message: str, **why: Any) -> None:
        if self.use(lambda: bool(actual != expected)):
            raise NotYet(message, as_words(expected), as_words(actual), **why)

    def value(self, function: Any, *arguments: Any, may_change: bool = False) -> Any:
        """Call a function that has to return something."""
        result = self._call(function, arguments, may_change)
        if result is None and self.printed:
            raise OnlyPrinted(
                "Your code printed, but returned nothing.",
                fallback="`print` only shows a value to a person. On this case no `return` hands "
                "one to the code that called.",
            )
        if result is None:
            raise GaveNone("Your function returned None.")
        return result

    def call(self, function: Any, *arguments: Any, may_change: bool = False) -> Any:
        """Call a function with copies of any lists, and see that it leaves them as they were."""
        return self._call(function, arguments, may_change)

    def _call(self, function: Any, arguments: tuple[Any, ...], may_change: bool) -> Any:
        """Apart from `call`, since passing *arguments on is slow, and this runs for every case."""
        given = []
        for each in arguments:
            is_list = self._is_our_list.get(type(each))
            given.append([*each] if is_list or (is_list is None and self._may_copy(each)) else each)
        limits, watch = self.limits, self.watch
        was_calling, self.first_call = limits.is_calling, self._described[2]
        limits.begin_call()
        if watch.left > 0:
            sys.setprofile(watch)
        try:
            result = function(*given)
        except BaseException as error:
            self.their_error = error
            if isinstance(error, TypeError) and not getattr(error.__traceback__, "tb_next", None):
                _require_signature(function, arguments)
            raise
        finally:
            limits.is_calling = was_calling
            if watch.left > 0:
                sys.setprofile(None)
        if not may_change and given != [*arguments]:
            before, after = next(pair for pair in zip(arguments, given) if pair[0] != pair[1])
            raise NotYet(
                "Your code changed the list that it was given.",
                as_words(before),
                as_words(after),
                cause="A function gets the caller's own list, not a copy, and the caller still "
                "needs it. `sorted(...)` and `list(...)` each make a new one.",
            )
        return result

    def _may_copy(self, value: object) -> bool:
        """A student's own class may be a child of `list`, and a copy would lose its methods."""
        kind, is_theirs = type(value), self.copy.work.owns_class
        self._is_our_list[kind] = issubclass(kind, list) and not any(map(is_theirs, kind.__mro__))
        return self._is_our_list[kind]

    def use(self, function: Callable[..., Any], *values: Any) -> Any:
        """Do something with the student's values that only a wrong value could make fail.

        Any other error in a check's own code is taken for a fault in the check.
        """
        try:
            return function(*values)
        except Exception as error:
            self.their_error = error
            raise

    def refuses(self, function: Any, *arguments: Any, fallback: str = "") -> None:
        """See that the call raises a ValueError. The fallback says what it lets through."""
        try:
            result = self.call(function, *arguments)
        except ValueError:
            return
        except (NotYet, NotImplementedError):
            raise
        except Exception as error:
            message = "This should be refused with a `ValueError`."
            raise NotRefused(message, "a ValueError", type(error).__name__) from error
        cause = RETURNED_ERROR if isinstance(result, Exception) else ""
        raise NotRefused(
            "This should be refused.", "a ValueError", "no error", cause=cause, fallback=fallback
        )


def _require_signature(function: Any, arguments: tuple[Any, ...]) -> None:
    if inspect.isclass(function) and function.__init__ is object.__init__:
        cause = why_no_method(function, "__init__")
        raise NotYet("The class has no `__init__` method.", cause=cause) from None
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        name = getattr(function, "__name__", "it")
        is_method = inspect.ismethod(function) or inspect.isclass(function)
        advice = " A method also needs `self`, as its first parameter." if is_method else ""
        raise NotYet(
            f"The check calls `{name}` with {counted(len(arguments), 'argument')}.",
            cause=f"Its `def` line has too many parameters for that, or too few.{advice}",
        ) from None
