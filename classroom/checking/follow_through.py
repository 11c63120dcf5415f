"""Charging a slip once: an answer does not fail for another exercise that it calls."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import Exercise
from classroom.checking.failures import Accident, FallsShort
from classroom.checking.runner import Run, Runner, Trial
from classroom.code.copying import Copy
from classroom.code.spelling import method_like, misspelt_in


def with_right_helpers(
    runner: Runner, exercise: Exercise, others: Sequence[Exercise], failure: Run
) -> tuple[Run, list[Exercise]]:
    """The run to judge by, and the wrong helpers that had right ones standing in for them."""
    suspects = [
        h for h in helpers_of(runner, exercise, others) if h.id not in runner.work.has_passed
    ]
    if not suspects:
        return failure, []
    # An answer that is slow to judge is not run again without good reason.
    why = failure.result
    is_slow = isinstance(why, FallsShort) or failure.accident == Accident.SLOW
    if is_slow and not any(_is_wrong_itself(runner, each, others) for each in suspects):
        return failure, []
    # One run shows if no helper matters, and a helper that is still blank plainly does.
    aided = failure if isinstance(why, NotImplementedError) else runner.run(exercise, suspects)
    if aided is not failure and aided.is_like(failure):
        return failure, []
    wrong = [each for each in suspects if _is_wrong_itself(runner, each, others)]
    if not wrong:
        return failure, []
    if not aided.passed or wrong != suspects:
        aided = runner.run(exercise, wrong)
    for helper in list(wrong):  # Name only those that make a difference.
        fewer = [each for each in wrong if each is not helper]
        if aided.is_like(runner.run(exercise, fewer) if fewer else failure):
            wrong = fewer
    return aided if wrong else failure, wrong


def helpers_of(runner: Runner, exercise: Exercise, others: Sequence[Exercise]) -> list[Exercise]:
    """The other exercises that the answer may call, and that have a stand-in."""
    work = runner.work
    reach = Copy(work, [exercise.name, *exercise.needs])

    def is_reached(other: Exercise) -> bool:
        if other.name == exercise.name:
            is_written = any(work.owns_function(work.find(part)) for part in exercise.parts)
            return is_written and other.parts != exercise.parts
        return other.name in reach.names_read or work.find(other.name) in reach.functions

    return [each for each in others if (each.right or each.methods) and is_reached(each)]


def _is_wrong_itself(runner: Runner, helper: Exercise, others: Sequence[Exercise]) -> bool:
    """Of two answers that only call each other, neither is, so neither passes for the other."""
    if helper.id in runner.work.has_passed_aided or runner.run(helper).passed:
        return False
    its_own = helpers_of(runner, helper, others)
    return not its_own or not runner.run(helper, its_own).passed


def with_a_mend(
    runner: Runner, exercise: Exercise, helpers: Sequence[Exercise]
) -> tuple[Run, str, list[str]] | None:
    """A passing run and a remark, if all that is wrong has cost marks in an earlier item.

    In a program, one helper or one `play` serves many items, and no stand-in fits just any helper.
    """
    for mend in runner.work.mends or ():
        may_help = not mend.function or mend.function in runner.reach.functions
        if may_help and (run := runner.run(exercise, helpers, mend.trial)).passed:
            kept = "This keeps its marks, since that mistake has cost marks already."
            return run, f"It will work when you have fixed {mend.what}. {kept}", [mend.item]
    return None


class Mend(NamedTuple):
    """A change that helps an item which has failed, and so may help later ones."""

    item: str
    what: str  # the student has to fix
    trial: Trial
    function: Any = None  # that an answer has to call, to be helped


def respelling(item: str, error: BaseException | None) -> Iterator[Mend]:
    """If the error may come from a method's name, give the method the other name too."""
    if found := misspelt_in(error):
        kind, wanted = found
        written = method_like(kind, wanted)

        def respell(attempt: Attempt) -> None:
            copied = attempt.find(kind.__name__)
            if attempt.copy.work.owns_class(copied) and hasattr(copied, written):
                setattr(copied, wanted, getattr(copied, written))

        trial = Trial(before=respell, counts_steps=False)
        yield Mend(item, f"the spelling of `{written}` or `{wanted}`", trial)
