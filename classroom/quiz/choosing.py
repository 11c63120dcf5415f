"""One student's three questions: from their own passing answers, or else from a given listing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from random import Random

from classroom.code import running
from classroom.code.student_code import StudentCode
from classroom.course import Course
from classroom.quiz.asking import question_on
from classroom.quiz.question import KINDS, Question
from classroom.text import short_name

SPARES = 2  # of each kind, so that a sheet can keep its questions apart

_run_once = cache(running.run_cells)


def offered(course: Course, work: StudentCode, ids: Collection[str], seed: str) -> list[Question]:
    """Some questions of each kind on these exercises, for `chosen` to pick from."""
    chance, found = Random(seed), list[Question]()
    for kind in KINDS:
        order = chance.sample(sorted(ids), len(ids))
        order.sort(key=lambda id: any(each.exercise == id for each in found))
        for id in order:
            if sum(each.kind == kind for each in found) < SPARES:
                question = question_on(course, work, course.exercise(id), kind, chance)
                if question:
                    found.append(question)
    return found


def chosen(
    own: Sequence[Question], given: Mapping[str, Iterator[Question]], seed: str
) -> list[Question]:
    """One of each kind. No other listing may show the function in which there is a bug to find."""
    pool = Random(seed).sample(own, len(own))
    while True:
        traces, bugs, rules = ([each for each in pool if each.kind == kind] for kind in KINDS)
        sheets = [
            [trace, bug, rule]
            for trace in traces
            for bug in bugs
            for rule in rules
            if not any(_gives_away(each, bug) for each in (trace, rule))
        ]
        if sheets:
            return min(sheets, key=_faults)
        lacking = [kind for kind in KINDS if all(each.kind != kind for each in pool)]
        others = {"bug", *(each.kind for each in pool if each.is_given)}
        pool += [next(given[kind]) for kind in lacking or sorted(others)]


def _faults(sheet: Sequence[Question]) -> tuple[int, bool, bool]:
    """The worst come first. In a function of a line or two, there is no line to find."""
    trace, bug, rule = sheet
    is_short = len(bug.code.splitlines()) < 5
    return sum(each.is_given for each in sheet), is_short, trace.function == rule.function


def _gives_away(question: Question, bug: Question) -> bool:
    shown, is_long = question.code + question.beside, len(bug.in_words) > 20
    return f"def {short_name(bug.function)}(" in shown or (is_long and bug.in_words in shown)


def on_given_listings(
    course: Course, wanted: Collection[str], kind: str, seed: str
) -> Iterator[Question]:
    """From the model answers: first of the lessons with a `wanted` exercise, then of others."""
    today = course.lessons(course.newest_format)
    ranked = sorted(
        today.values(),
        key=lambda each: (each.points.keys().isdisjoint(wanted), each.id != course.quiz_lesson),
    )
    chance = Random(f"{seed} {kind}")
    for lesson in ranked:
        if not lesson.program:
            work = course.notebook(_run_once((*lesson.tools, *lesson.model)))
            ids = sorted(lesson.points.keys() & lesson.exercises)
            for id in chance.sample(ids, len(ids)):
                if found := question_on(course, work, course.exercise(id), kind, chance, True):
                    yield found
