"""Running checks on one student's work many times over, and leaving no trace."""

import ast
import builtins
import dis
import io
import linecache
import random
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from types import CodeType
from typing import Any, NoReturn

from IPython.utils.capture import capture_output

from classroom.checking import stand_ins
from classroom.checking.attempt import Attempt, FallsShort, NotYet, Spot
from classroom.checking.exercise import Exercise
from classroom.code import definitions as source
from classroom.code.definitions import Definition
from classroom.code.snapshot import Snapshot
from classroom.code.student_code import Reach, StudentCode
from classroom.guard import memory_capped, run_guarded

IMPORT = dis.opmap["IMPORT_NAME"]
REPLACED = ("input", "exit", "quit", "__step__", "__seen__")  # in builtins, while checks run


@dataclass(frozen=True)
class Run:
    attempt: Attempt
    result: str | BaseException  # what the check returned or raised

    @property
    def passed(self) -> bool:
        return isinstance(self.result, str)

    def is_like(self, other: "Run") -> bool:
        """Whether both passed, or both failed on the same case in the same way."""
        return self._gist() == other._gist()

    def _gist(self) -> object:
        match self.result:
            case str():
                return None
            case FallsShort():
                return self.attempt.spot[:2], "short of its target"
            case NotYet() as why if why.accident:
                return self.attempt.spot[:2], "an accident"
            case NotYet() as why:
                return self.attempt.spot[:2], why.expected, why.actual or str(why)
            case RecursionError():  # Its words depend on where Python happened to give up.
                return self.attempt.spot[:2], RecursionError, self.attempt.case
        words = re.sub(r"0x\w+", "", str(self.result))
        return self.attempt.spot[:2], type(self.result), words, self.attempt.case


class Runner:
    """Make one with `bench_for`."""

    def __init__(self, reach: Reach) -> None:
        self.reach, self.work = reach, reach.work
        self._snapshot = Snapshot(reach)
        # Counting slows code down, so a real check counts only the loops that can be endless.
        files = {function.__code__.co_filename for function in reach.functions}
        has_while = any("while" in line for file in files for line in linecache.getlines(file))
        self._while_counted = {
            definition: definition.compiled(counted=(ast.While,))
            for definition in (self.definitions if has_while else ())
            if any(isinstance(node, ast.While) for node in ast.walk(definition.node))
        }

    @cached_property
    def definitions(self) -> list[Definition]:
        return source.definitions(self.reach)

    @cached_property
    def _all_counted(self) -> dict[Definition, CodeType]:
        functions = [definition for definition in self.definitions if definition.function]
        return {
            definition: definition.compiled(counted=source.EVERY_STEP) for definition in functions
        }

    def run(
        self,
        exercise: Exercise,
        helpers: Sequence[Exercise] = (),
        *,
        hurried: bool = False,
        focus: Sequence[Spot] | None = None,
        edited: Mapping[Definition, CodeType] | None = None,
        mends: Mapping[Definition, CodeType] | None = None,
        before: Callable[[Attempt], object] = lambda attempt: None,
    ) -> Run:
        """Run the check, with right answers standing in for the helpers.

        If there is `edited` code, even none, every loop and call is counted as a step.
        `before` is called first, in the thread that the student's code will run in.
        """
        codes = self._while_counted if edited is None else {**self._all_counted, **edited}
        attempt = Attempt(
            self.work, exercise.name, exercise.off_limits, exercise.seconds, hurried, focus
        )

        def test(attempt: Attempt) -> str:
            for definition, code in {**codes, **(mends or {})}.items():
                definition.install(code)
            for helper in helpers:
                stand_ins.put_in(helper, self.work)
            if exercise.name not in self.work.names:
                raise NotYet(f"There is no `{exercise.name}` yet.")
            attempt.answer = self.work.names[exercise.name]
            random.seed(0)
            before(attempt)
            return exercise.test(attempt)

        for name, replacement in replacements(attempt).items():
            vars(builtins)[name] = replacement
            if name in self.work.names:  # IPython puts its own here.
                self.work.names[name] = replacement
        try:
            with (
                redirect_stdout(attempt),
                redirect_stderr(io.StringIO()),
                _repeatable(attempt.luck),
            ):
                result = run_guarded(test, attempt)
        finally:
            self._snapshot.restore()
        return Run(attempt, result)


def replacements(attempt: Attempt) -> dict[str, Any]:
    def no_input(*_: object, **__: object) -> NoReturn:
        attempt.stop(
            NotYet(
                "Your code calls `input()`.",
                cause="Nobody is typing during a check. Use what the function is given in its "
                "parameters.",
            )
        )

    return {"input": no_input, "exit": sys.exit, "quit": sys.exit, "__step__": attempt.step}


@contextmanager
def builtins_kept() -> Iterator[None]:
    originals = {name: vars(builtins)[name] for name in REPLACED if name in vars(builtins)}
    try:
        yield
    finally:
        for name in REPLACED:
            vars(builtins).pop(name, None)
        vars(builtins).update(originals)


@contextmanager
def _repeatable(luck: random.Random) -> Iterator[None]:
    """A generator with no seed of its own is given one, so that a failure can be repeated."""
    plant: Any = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plant(self, luck.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    try:
        yield
    finally:
        random.Random.seed = plant  # type: ignore[method-assign]


@contextmanager
def runner_for(exercise: Exercise, work: StudentCode) -> Iterator[Runner]:
    with ExitStack() as stack:
        stack.enter_context(builtins_kept())
        stack.enter_context(capture_output(stdout=False, stderr=False))
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        stack.enter_context(exercise.around())
        reach = Reach(work, [exercise.name, *exercise.needs])
        # Loading a numerical library reserves a great deal, and a refusal can end the kernel.
        if not any(IMPORT in each.__code__.co_code[::2] for each in reach.functions):
            stack.enter_context(memory_capped())
        yield Runner(reach)
