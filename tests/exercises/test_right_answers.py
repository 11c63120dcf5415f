from importlib import import_module
from pathlib import Path

import pytest

import pokerlib
import snapshots
from pokerlib.exercises import Status, judge
from pokerlib.lessons.checks import COURSE
from pokerlib.lessons.checks.shared.hands import as_hand, duels, every_strength
from support import IN_LESSONS, namespace, status_of

OTHERS = sorted(Path(__file__).with_name("other_solutions").glob("*.py"))
IDS = {id for each in COURSE.lessons(snapshots.last_released()).values() for id in each.points}
RELEASED = [each for each in IN_LESSONS if each.id in IDS]
every_exercise = pytest.mark.parametrize("exercise", IN_LESSONS, ids=lambda each: each.id)


@every_exercise
def test_the_solution_passes(exercise):
    verdict = judge(exercise.id, namespace(exercise.lesson))
    assert verdict.status == Status.PASSED, str(verdict)


@pytest.mark.parametrize("exercise", RELEASED, ids=lambda each: each.id)
def test_a_solution_in_another_style_passes(exercise):
    """Every exercise needs one by the time that its format is released."""
    modules = [vars(import_module(f"other_solutions.{path.stem}")) for path in OTHERS]
    ours = getattr(pokerlib, exercise.name, None)  # A module may only have imported Deck.
    (names,) = (names for names in modules if names.get(exercise.name, ours) is not ours)
    verdict = judge(exercise.id, names)
    assert verdict.status == Status.PASSED, str(verdict)


@every_exercise
def test_a_blank_is_not_attempted(exercise):
    assert (
        judge(exercise.id, namespace(exercise.lesson, solved=False)).status == Status.NOT_ATTEMPTED
    )
    assert judge(exercise.id, {}).status == Status.NOT_ATTEMPTED


@every_exercise
@pytest.mark.parametrize("literal", [True, False, 1, "AS", [], 0.42, (1.1, 1.3)])
def test_a_literal_does_not_pass(exercise, literal):
    assert status_of(exercise.id, {exercise.name: lambda *_: literal}) == Status.NOT_YET


def test_the_cases_cover_every_strength_and_near_flushes():
    assert len({as_hand(cards).strength for cards in every_strength()}) == 7462
    assert len({as_hand(cards).strength for duel in duels() for cards in duel}) == 7462
    assert sum(cards != sorted(cards) for cards in every_strength()) > 8000
    suits = ([card.suit for card in cards] for cards in every_strength())
    odd_places = {
        place
        for five in suits
        for place in range(5)
        if len(set(five)) == 2 and five.count(five[place]) == 1
    }
    assert odd_places == set(range(5))
