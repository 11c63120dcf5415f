"""Charging a slip once: an answer does not fail for another exercise that it calls."""

from collections.abc import Sequence

from pokerlib.exercises.bench import Bench, Run
from pokerlib.exercises.exercise import Exercise
from pokerlib.exercises.work import Reach


def with_right_helpers(
    bench: Bench, exercise: Exercise, others: Sequence[Exercise], failure: Run
) -> tuple[Run, list[Exercise]]:
    """The run to judge by, and the wrong helpers that had right ones standing in for them."""
    helpers = helpers_of(bench, exercise, others)
    if not helpers or failure.is_like(bench.run(exercise, helpers, hurried=True)):
        return failure, []
    wrong = [each for each in helpers if _is_wrong_itself(bench, each, others)]
    if not wrong:
        return failure, []
    aided = bench.run(exercise, wrong)
    for helper in list(wrong):  # Name only those that make a difference.
        fewer = [each for each in wrong if each is not helper]
        if aided.is_like(bench.run(exercise, fewer, hurried=True) if fewer else failure):
            wrong = fewer
    return aided if wrong else failure, wrong


def helpers_of(bench: Bench, exercise: Exercise, others: Sequence[Exercise]) -> list[Exercise]:
    """The other exercises that the answer may call, and that have a stand-in."""
    work = bench.work
    reach = Reach(work, [exercise.name])

    def is_reached(other: Exercise) -> bool:
        if other.name == exercise.name:
            is_written = any(map(work.has_written, exercise.parts))
            return is_written and other.parts != exercise.parts
        return other.name in reach.names or work.find(other.name) in reach.functions

    return [each for each in others if (each.right or each.methods) and is_reached(each)]


def _is_wrong_itself(bench: Bench, helper: Exercise, others: Sequence[Exercise]) -> bool:
    """Of two answers that only call each other, neither is, so neither passes for the other."""
    if bench.run(helper, hurried=True).passed:
        return False
    its_own = helpers_of(bench, helper, others)
    return not its_own or not bench.run(helper, its_own, hurried=True).passed
