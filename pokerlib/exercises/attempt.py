"""Calling a student's code, and noticing the accidents that raise no error."""

import inspect
import io
import sys
from collections.abc import Callable, Iterable, Sequence
from types import CodeType, FrameType
from typing import Any, NoReturn

from pokerlib.cards import Card
from pokerlib.console import counted
from pokerlib.exercises.verdict import Case, NotYet

MOST_PRINTED = 5_000_000  # characters in one check
STEPS_WATCHED = 100_000  # Watching calls is slow, and a borrowed answer shows at once.
RETURNED_ERROR = "Your code returns the error. To refuse something, use `raise` and not `return`."


class Stop(BaseException):
    """Ends a student's code. `except Exception` does not catch it."""


class Attempt(io.TextIOBase):
    """One check of one answer. It also stands in for stdout, to see what the answer prints."""

    def __init__(self, answer: Any, off_limits: Iterable[Callable[..., Any]]) -> None:
        self.answer = answer
        self.case = Case()
        self.printed = ""  # in the latest call
        self.printed_in_all = 0
        self.calls = 0
        self.code_run: set[CodeType] = set()  # by the answer, while it was being watched
        self.stopped_by: NotYet | None = None
        self.if_endless: Sequence[int] = ()  # the mistakes that a hang would show just now
        self._off_limits = {function.__code__: function for function in off_limits}
        self._steps_to_watch = STEPS_WATCHED if self._off_limits else 0

    def trying(self, text: str = "", **cards: Sequence[Card]) -> None:
        """Announce a case. If anything goes wrong from here on, this is the one shown."""
        self.case = Case(text, {caption: tuple(row) for caption, row in cards.items()})

    def expect(self, expected: object, actual: object, message: str, *mistakes: int) -> None:
        if actual != expected:
            raise NotYet(message, repr(expected), repr(actual), mistakes)

    def value(self, function: Any, *arguments: Any) -> Any:
        """Call a function that has to return something."""
        result = self.call(function, *arguments)
        if result is None and self.printed:
            raise NotYet(
                "Your function printed, but returned nothing. `print` shows a value to a person; "
                "`return` hands it to the code that called."
            )
        if result is None:
            raise NotYet(
                "Your function returned None. Either it ended without reaching a `return`, or the "
                "value that it returned was None, as `.sort()` and a failed `.get()` give."
            )
        return result

    def call(self, function: Any, *arguments: Any) -> Any:
        """Call a function with copies of any lists, and see that it leaves them as they were."""
        given = [list(each) if type(each) is list else each for each in arguments]
        self.printed = ""
        self.calls += 1
        if self._steps_to_watch > 0:
            sys.setprofile(self._watch)
        try:
            result = function(*given)
        except TypeError:
            _require_signature(function, arguments)
            raise
        finally:
            sys.setprofile(None)
        if any(type(each) is list and each != copy for each, copy in zip(arguments, given)):
            raise NotYet(
                "Your code changed the list that it was given, and the caller still needs that "
                "list. Work on a copy: `sorted(...)` and `list(...)` each make a new one."
            )
        return result

    def refuses(self, function: Any, *arguments: Any) -> None:
        """See that the call raises a ValueError."""
        try:
            result = self.call(function, *arguments)
        except ValueError:
            return
        if isinstance(result, Exception):
            raise NotYet(RETURNED_ERROR)
        raise NotYet("This should be refused.", "a ValueError", "no error")

    def stop(self, why: NotYet) -> NoReturn:
        self.stopped_by = self.stopped_by or why
        raise Stop

    def write(self, text: str) -> int:
        self.printed_in_all += len(text)
        if self.printed_in_all > MOST_PRINTED:
            flood = "Your code printed a flood of text, so the check stopped it."
            question = "Is there a `print` in a loop that never ends?"
            self.stop(NotYet(f"{flood} {question}", mistakes=self.if_endless))
        if len(self.printed) < 10_000:
            self.printed += text
        return len(text)

    def _watch(self, frame: FrameType, event: str, _: object) -> None:
        self._steps_to_watch -= 1
        if self._steps_to_watch <= 0:
            sys.setprofile(None)
        self.code_run.add(frame.f_code)
        if event == "call" and frame.f_code in self._off_limits and frame.f_back:
            caller = str(frame.f_back.f_globals.get("__name__"))
            if caller == __name__ or not caller.startswith("pokerlib."):
                name = self._off_limits[frame.f_code].__qualname__.removesuffix(".__init__")
                self.stop(NotYet(f"That hands the work to pokerlib's `{name}`. Write your own."))


def _require_signature(function: Any, arguments: tuple[Any, ...]) -> None:
    if inspect.isclass(function) and function.__init__ is object.__init__:
        raise NotYet(
            "The class has no `__init__` method. Check its spelling, with two underscores on each "
            "side, and its indentation."
        ) from None
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        name = getattr(function, "__name__", "it")
        is_method = inspect.ismethod(function) or inspect.isclass(function)
        advice = " A method also needs `self`, as its first parameter." if is_method else ""
        raise NotYet(
            f"The check calls `{name}` with {counted(len(arguments), 'argument')}, "
            f"which does not fit its `def` line.{advice}"
        ) from None
