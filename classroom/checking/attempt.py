"""Calling a student's code, and noticing the accidents that raise no error."""

import inspect
import io
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, repeat
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn, TypeVar

from pokerlib.lessons.checks.shared.mistakes import Mistake

from classroom.checking.values import as_words, shortened
from classroom.checking.verdict import Accident, Case
from classroom.code.student_code import StudentCode
from pokerlib.cards import Card
from pokerlib.console import counted

T = TypeVar("T")
MOST_KEPT = 1_000_000  # characters of what one call prints
RETURNED_ERROR = "The error is returned, not raised. To refuse something, use `raise`."


class NotYet(Exception):
    """Raised by a check to say what it saw. The case is the one that it last announced.

    A `cause` is the reason, when the check has established it. A `fallback` is true as well, but
    says less, so it is used only if nothing better is found.
    """

    def __init__(
        self,
        message: str,
        expected: str = "",
        actual: str = "",
        mistakes: Sequence[Mistake] = (),
        cause: str = "",
        fallback: str = "",
        accident: Accident | None = None,
    ) -> None:
        super().__init__(message)
        self.expected, self.actual = expected, shortened(actual)
        self.mistakes, self.accident = tuple(mistakes), accident
        self.cause = cause or (mistakes[0].wording if mistakes else "")
        self.fallback = fallback


class FallsShort(NotYet):
    """An open-ended answer works, but misses its target. No one line need be to blame."""


class StillRunning(NotYet):
    """The answer could not be stopped, so nothing more should be run."""


class Stop(BaseException):
    """Ends a student's code. `except Exception` does not catch it."""


class Spot(NamedTuple):
    """One case of a check. Stages count the starts and the ends of its loops over cases."""

    stage: int
    number: int = -1  # Outside a loop there is no case.
    case: Any = None


class Attempt(io.TextIOBase):
    """One run of one check. It also stands in for stdout, to see what the answer prints."""

    def __init__(
        self,
        work: StudentCode,
        name: str,
        off_limits: Iterable[Callable[..., Any]],
        seconds: float,
        hurried: bool = False,
        focus: Sequence[Spot] | None = None,
    ) -> None:
        self.work = work
        self.answer: Any = work.names.get(name)
        self.seconds = seconds  # of processor time for one call
        self.most_memory = 300 * 2**20  # bytes more than at the start
        self.waiting_factor = 15.0  # Code that only waits gets this many times as long.
        self.hurried = hurried  # Then only the first failure is wanted, and no explanation.
        self.focus = focus  # the only cases to try
        self.thinned = False  # whether the slowest part of a long check may be left out
        self.spot = Spot(0)
        self.luck = random.Random(0)  # seeds any generator that the answer leaves unseeded
        self.calls = self.first_call = 0  # `first_call` is the first that was made on this case.
        self.is_calling = False  # Otherwise the time is going on the check's own work.
        self.planned_calls = 0  # Set this if there are so many that a slow answer should be told.
        self.steps, self.most_steps = 0, int(seconds * 500_000 / 3)  # The limit is for one call.
        self.most_steps_in_all = sys.maxsize
        self.printed_in_all = 0
        self.code_run: set[CodeType] = set()  # by the answer, while it was being watched
        self.stopped_by: NotYet | None = None
        self.if_endless: Sequence[Mistake] = ()  # what a hang would show just now
        self.instead = ""  # what to do, if an answer calls something that is off limits
        self.remark = ""  # for an answer that passes
        self.page = sys.stdout  # What is written here is seen while the check is still running.
        self._screen = io.StringIO()
        self._announced: tuple[str, Mapping[str, Sequence[Card]]] = "", {}
        self._is_new_case = False
        self._steps_before = self._printed_before = 0
        self._off_limits = {function.__code__: function for function in off_limits}
        # Watching is slow, and a borrowed answer shows at once.
        self._to_watch = (3000 if focus else 15_000) if self._off_limits else 0

    def each(self, cases: Sequence[T]) -> Iterator[T]:
        """Go through cases that do not depend on one another, so that any can be tried alone."""
        stage = self.spot.stage + 1
        spots: Iterable[Spot] = map(Spot._make, zip(repeat(stage), count(), cases))
        if self.thinned and len(cases) > 5000:
            spots = (spot for spot in spots if spot.number < 100 or spot.number % 3 == 0)
        for spot in spots if self.focus is None else self.focus:
            if spot.stage == stage:
                self.spot = spot
                if len(cases) < 500:  # Seeding is slow, and long tables involve no chance.
                    random.seed(spot.number)
                    self.luck.seed(spot.number)
                yield spot.case
        self.spot = Spot(stage + 1)

    def back_to(self, number: int, case: Any) -> None:
        """Blame a case of the loop that has just ended."""
        self.spot = Spot(self.spot.stage - 1, number, case)

    def trying(self, text: str = "", **cards: Sequence[Card]) -> None:
        """Announce a case. If anything goes wrong from here on, this is the one shown."""
        self._announced, self._is_new_case = (text, cards), True

    @property
    def case(self) -> Case:
        text, cards = self._announced
        return Case(text, {caption: tuple(row) for caption, row in cards.items()})

    def showing(self, **cards: Sequence[Card]) -> None:
        """Add cards to the case, after the calls that were made on it."""
        self.trying(self.case.text, **self.case.cards, **cards)

    def expect(self, expected: object, actual: object, message: str, **why: Any) -> None:
        if actual != expected:
            raise NotYet(message, as_words(expected), as_words(actual), **why)

    @property
    def printed(self) -> str:
        """In the latest call."""
        return self._screen.getvalue()

    def value(self, function: Any, *arguments: Any, may_change: bool = False) -> Any:
        """Call a function that has to return something."""
        result = self.call(function, *arguments, may_change=may_change)
        if result is None and self.printed:
            raise NotYet(
                "Your code printed, but returned nothing.",
                fallback="`print` only shows a value to a person. On this case no `return` hands "
                "one to the code that called.",
            )
        if result is None:
            raise NotYet("Your function returned None.")
        return result

    def call(self, function: Any, *arguments: Any, may_change: bool = False) -> Any:
        """Call a function with copies of any lists, and see that it leaves them as they were."""
        given = [[*each] if isinstance(each, list) else each for each in arguments]
        was_calling = self.is_calling
        self.begin_call()
        try:
            result = function(*given)
        except TypeError as error:
            if error.__traceback__ and not error.__traceback__.tb_next:
                _require_signature(function, arguments)
            raise
        finally:
            self.is_calling = was_calling
            if self._to_watch > 0:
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

    def thin_out(self, most_steps_in_all: int) -> None:
        """For trying an edit, which need not be watched or meet every last case."""
        self.thinned, self._to_watch, self.most_steps_in_all = True, 0, most_steps_in_all

    def watch_afresh(self) -> None:
        """So that `code_run` covers the start of the next call."""
        self._to_watch = max(self._to_watch, 3000)

    def begin_call(self) -> None:
        """Start the limits for one call afresh. `call` and `value` do this themselves."""
        self.calls += 1
        self.is_calling = True
        if self._is_new_case:
            self._is_new_case, self.first_call = False, self.calls
        if self.printed_in_all != self._printed_before:
            self._screen = io.StringIO()
        self._steps_before, self._printed_before = self.steps, self.printed_in_all
        if self._to_watch > 0:
            sys.setprofile(self)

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
            raise NotYet(message, "a ValueError", type(error).__name__) from error
        cause = RETURNED_ERROR if isinstance(result, Exception) else ""
        raise NotYet("This should be refused.", "a ValueError", "no error", (), cause, fallback)

    def stop(self, why: NotYet) -> NoReturn:
        self.stopped_by = self.stopped_by or why
        raise Stop

    def step(self) -> bool:
        """The student's code calls this as it goes round a loop: see source.py."""
        self.steps += 1
        too_many = self.steps - self._steps_before > self.most_steps
        if too_many or self.steps > self.most_steps_in_all or self.stopped_by:
            message = f"Your code was still running after {self.most_steps:,} turns of a loop."
            self.stop(NotYet(message, mistakes=self.if_endless, accident=Accident.ENDLESS))
        return True

    def write(self, text: str) -> int:
        self.printed_in_all += len(text)
        in_this_call = self.printed_in_all - self._printed_before
        if in_this_call > 5_000_000 * self.seconds:
            flood = "Your code printed a flood of text in one call, so the check stopped it."
            self.stop(NotYet(flood, mistakes=self.if_endless, accident=Accident.FLOOD))
        if in_this_call < MOST_KEPT:
            self._screen.write(text)
        return len(text)

    def __call__(self, frame: FrameType, event: str, _: object) -> None:
        """Watch one call or return, as the profiler.

        Not a method by name: Python 3.11 can crash on a bound method that is freed when the
        profiler is switched off during a garbage collection.
        """
        self._to_watch -= 1
        if self._to_watch <= 0:
            sys.setprofile(None)
        self.code_run.add(frame.f_code)
        if event == "call" and frame.f_code in self._off_limits and frame.f_back:
            caller = str(frame.f_back.f_globals.get("__name__"))
            if caller == __name__ or not caller.startswith(("pokerlib.", "classroom.")):
                name = self._off_limits[frame.f_code].__qualname__.removesuffix(".__init__")
                advice = self.instead or "Write your own."
                cause = f"That hands the work to pokerlib's `{name}`. {advice}"
                self.stop(NotYet("The answer has to be your own code.", cause=cause))


def _require_signature(function: Any, arguments: tuple[Any, ...]) -> None:
    if inspect.isclass(function) and function.__init__ is object.__init__:
        raise NotYet(
            "The class has no `__init__` method.",
            cause="Python finds `__init__` only if it is spelled with two underscores on each "
            "side, and indented inside the class.",
        ) from None
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        name = getattr(function, "__name__", "it")
        is_method = inspect.ismethod(function) or inspect.isclass(function)
        advice = " A method also needs `self`, as its first parameter." if is_method else ""
        raise NotYet(
            f"The check calls `{name}` with {counted(len(arguments), 'argument')}.",
            cause=f"That does not fit its `def` line.{advice}",
        ) from None
