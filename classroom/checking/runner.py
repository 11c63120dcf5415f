"""Running an exercise's checks, each time on a new copy of the student's code."""

import ast
import gc
import io
import linecache
import random
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from types import CodeType
from typing import Any

from IPython.utils.capture import capture_output

from classroom.checking import stand_ins
from classroom.checking.attempt import Attempt
from classroom.checking.borrowing import CallWatch
from classroom.checking.exercise import CaseId, Exercise
from classroom.checking.failures import Accident, FallsShort, NotYet
from classroom.checking.limits import Limits, at_most
from classroom.code.copying import Copy
from classroom.code.definitions import EVERY_STEP, Definition, definitions_in
from classroom.code.student_code import StudentCode
from classroom.guard import memory_capped, no_console, replaced, run_guarded
from classroom.guard.read_only import READ_ONLY


@dataclass(frozen=True)
class Trial:
    """How a run for a diagnosis differs from a real one. It can change no file."""

    only: Sequence[CaseId] | None = None  # the cases to try, if not all
    code: Mapping[Definition, CodeType] = field(default_factory=dict)  # in place of the student's
    is_edit: bool = False  # Then it is not watched, and need not meet every last case.
    counts_steps: bool = True  # every turn of every loop, and every call
    names: Mapping[str, Any] = field(default_factory=dict)  # more globals, for that code to call
    before: Callable[[Attempt], object] = lambda attempt: None  # called in the code's own thread


@dataclass(frozen=True)
class Run:
    attempt: Attempt
    result: str | BaseException  # what the answer got right, or what was raised

    @property
    def passed(self) -> bool:
        return isinstance(self.result, str)

    @property
    def accident(self) -> Accident | None:
        return self.result.accident if isinstance(self.result, NotYet) else None

    @property
    def is_broken(self) -> bool:
        """Whether a check's own code raised an error, which came through none of the student's."""
        error = self.result
        if isinstance(error, str | NotYet) or error is self.attempt.their_error:
            return False
        work, frames = self.attempt.copy.work, traceback.walk_tb(error.__traceback__)
        return not any(
            work.owns(frame.f_code.co_filename) or frame.f_globals is work.names
            for frame, _ in frames
        )

    def is_like(self, other: "Run") -> bool:
        """Whether both passed, or both failed on the same case in the same way."""
        return self._gist() == other._gist()

    def _gist(self) -> object:
        where = self.attempt.case_id and self.attempt.case_id[:2]
        match self.result:
            case str():
                return None
            case FallsShort():
                return where, "short of its target"
            case NotYet() as why if why.accident:
                return where, "an accident"
            case NotYet() as why:
                return where, why.expected, why.actual or str(why)
            case RecursionError():  # Its words depend on where Python happened to give up.
                return where, RecursionError, self.attempt.case
        return where, type(self.result), re.sub(r"0x\w+", "", str(self.result)), self.attempt.case


class Runner:
    """Make one with `runner_for`."""

    def __init__(self, reach: Copy) -> None:
        self.reach, self.work = reach, reach.original
        # Counting slows code down, so a real check counts only the loops that can be endless.
        files = {function.__code__.co_filename for function in reach.functions}
        has_while = any("while" in line for file in files for line in linecache.getlines(file))
        self._while_counted = {
            each: each.compiled(counted=(ast.While,))
            for each in (self.definitions if has_while else ())
            if any(isinstance(node, ast.While) for node in ast.walk(each.node))
        }

    @cached_property
    def definitions(self) -> list[Definition]:
        return definitions_in(self.reach)

    @cached_property
    def _all_counted(self) -> dict[Definition, CodeType]:
        return {it: it.compiled(counted=EVERY_STEP) for it in self.definitions if it.function}

    def run(
        self,
        exercise: Exercise,
        helpers: Sequence[Exercise] = (),
        trial: Trial | None = None,
        *,
        explain: bool = False,
    ) -> Run:
        """Try the cases in turn until one fails, with right answers standing in for the helpers."""
        limits = Limits(exercise.seconds)
        replacements = no_console(limits) | (READ_ONLY if trial else {})
        plan = trial or Trial(counts_steps=False)
        instead = self._instead(replacements, helpers)
        added = {"__step__": limits.step, "__at_most__": at_most, **plan.names}
        copy = Copy(self.work, [exercise.name, *exercise.needs], instead, added, bool(trial))
        watched = 0 if plan.is_edit else 3000 if plan.only else 15_000
        attempt = Attempt(copy, limits, CallWatch(exercise, self.work.library, limits, watched))
        codes = {**(self._all_counted if plan.counts_steps else self._while_counted), **plan.code}

        def job() -> str:
            for definition, code in codes.items():
                definition.install(code, copy)
            for helper in helpers:
                stand_ins.put_in(helper, copy)
            if exercise.name not in copy.work.names:
                raise NotYet(f"There is no `{exercise.name}` yet.")
            attempt.answer = copy.find(exercise.name)
            plan.before(attempt)
            _try_each(_cases_for(exercise, plan), attempt, explain)
            return attempt.success or exercise.success.format(
                cases=len(exercise.checks[0].every_case)
            )

        with (
            replaced(replacements | {(random.Random, "seed"): _repeatable(attempt)}),
            _importable(copy),
            redirect_stdout(attempt.output),
            redirect_stderr(io.StringIO()),
        ):
            result = run_guarded(job, limits, self.work.owns)
        if isinstance(result, NotYet) and result.accident == Accident.MEMORY:
            attempt.answer = attempt.their_error = result.__traceback__ = None
            copy.discard()
            gc.collect()
        return Run(attempt, result)

    def _instead(
        self, replacements: Mapping[tuple[Any, str], Any], helpers: Sequence[Exercise]
    ) -> dict[int, Any]:
        """The student may hold a replaced function by a name of their own."""
        instead = {id(getattr(*place, None)): new for place, new in replacements.items()}
        for (_, name), new in replacements.items():
            held = self.work.names.get(name)  # IPython puts versions of its own here.
            is_theirs = self.work.owns_function(held)
            if name in ("exit", "quit", "open") and callable(held) and not is_theirs:
                instead[id(held)] = new
        for helper in helpers:
            instead |= stand_ins.for_function(helper, self.work)
        return instead


def _cases_for(exercise: Exercise, plan: Trial) -> Iterator[CaseId]:
    if plan.only is not None:
        return iter(plan.only)
    return chain.from_iterable(
        check.cases_for_edits if plan.is_edit else check.every_case for check in exercise.checks
    )


def _try_each(cases: Iterator[CaseId], attempt: Attempt, explain: bool) -> None:
    random.seed(0)
    for case in cases:
        attempt.turn_to(case)
        try:
            case.check.run(attempt, *case.values)
        except NotYet as failure:
            if explain and case.check.explain:
                case.check.explain(attempt, failure, *case.values)
            raise


def _repeatable(attempt: Attempt) -> Callable[..., None]:
    """A generator with no seed of its own is given one, so that a failure can be repeated."""
    plant: Any = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plant(self, attempt.luck.getrandbits(64) if a is None else a, version)

    return seed


@contextmanager
def _importable(copy: Copy) -> Iterator[None]:
    """An `import` inside a function has to find the copy of the student's module."""
    theirs = {name: it for name, it in copy.imported.items() if it and it is not sys.modules[name]}
    before = {name: sys.modules[name] for name in theirs}
    try:
        sys.modules.update(theirs)
        yield
    finally:
        sys.modules.update(before)


@contextmanager
def runner_for(exercise: Exercise, work: StudentCode) -> Iterator[Runner]:
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(50_000)  # Or the collector keeps going over the cases.
        stack.enter_context(capture_output(stdout=False, stderr=False))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(exercise.around())
        reach = Copy(work, [exercise.name, *exercise.needs])
        # Loading a numerical library reserves a great deal, and a refusal can end the kernel.
        if not reach.imported:
            stack.enter_context(memory_capped())
        yield Runner(reach)
