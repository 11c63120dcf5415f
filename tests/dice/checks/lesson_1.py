from itertools import product

from classroom import Exercise, Mistake, NotYet, cases, compare
from dice import Die, add_up

ROLLS = [[*map(Die, faces)] for faces in product(range(1, 7), repeat=3)]
SKIPS_ONE = Mistake(1, "The first die is left out.")


def describe(attempt, dice):
    attempt.trying(dice=dice)


total = Exercise(
    "total",
    [compare(ROLLS, add_up, describe=describe, known=[(SKIPS_ONE, lambda it: add_up(it[1:]))])],
    points=1,
    success="Right on all {cases} rolls.",
    hints=["Each die has a `face`."],
    right=add_up,
    off_limits=[add_up],
)

is_big = Exercise("is_big", [compare(ROLLS, lambda dice: add_up(dice) >= 11)], points=2)


@cases([1, 3])
def holds_that_many(attempt, count):
    attempt.trying(f"`Cup({count}).roll()`")
    if (
        len(rolled := attempt.use(list, attempt.value(attempt.call(attempt.answer, count).roll)))
        != count
    ):
        raise NotYet("That is the wrong number of dice.", str(count), str(len(rolled)))


@cases([0, -1])
def refuses_no_dice(attempt, count):
    attempt.trying(f"`Cup({count})`")
    attempt.refuses(attempt.answer, count)


cup = Exercise("cup", [holds_that_many, refuses_no_dice], name="Cup", points=3)
