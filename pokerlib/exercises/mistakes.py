"""The misunderstandings that the checks know, and how a pattern of failures is matched to them."""

from collections.abc import Callable, Sequence
from typing import Any

MISTAKES = {
    1: "the ace is only ever high. It can also be the low end of a straight: A 2 3 4 5. "
    "An ace's rank is 14, so that hand's sorted ranks are [2, 3, 4, 5, 14].",
    2: "the ace is only ever low. It ranks above the king, even when it is written as 1.",
    3: "straights wrap round the ace. An ace can end a straight, but never be in the middle.",
    4: "highest minus lowest being four is taken as a straight. All five ranks must also differ.",
    5: "an ace completes any run of four. It completes only 2 3 4 5 and 10 J Q K.",
    6: "the last card is never looked at. Check the positions that your code reaches.",
    7: "any two matches count as two pair. The two pairs must be of different ranks.",
    8: "the categories are tried from the lowest up. A full house is a pair too, so try the best "
    "category first.",
    9: "a full house is tested as a pair and three of a kind. Three of a kind alone passes both "
    "tests: the pair must be of another rank.",
    10: "the three matching cards are expected at one end. Sorted, they can be first or last.",
    11: "A 2 3 4 5 counts as ace high. Its ace is low, which makes it the weakest straight.",
    12: "the cards are compared from the highest down. Compare the biggest group first: "
    "J J J 5 5 beats 9 9 9 K K.",
    13: "kickers are ignored. When the matched cards are level, every other card counts, from "
    "the highest down.",
    14: "a flush is judged by its top card alone. If those are level, go on to the next cards.",
    15: "the ranks of the two pairs are added up. The higher pair decides first, by itself.",
    16: "the lowest cards are compared first. Start from the highest.",
    17: "suits break ties. No suit beats another, so compare ranks and not whole cards.",
    18: "any straight flush with an ace, or with a king, counts as royal. Only 10 J Q K A does.",
    19: "a rank is handled as text. There, '10' is two characters, and the first alone is '1'. "
    "So it sorts before '2', as 'K' does before 'Q'.",
    20: "`__eq__` or `__hash__` is missing, or leaves something out. A card needs both, and each "
    "should use the rank and the suit.",
    21: "the result of `random.shuffle` is stored. It shuffles the list in place and returns None.",
    22: "a dealt card stays in the deck. Delete it before you return it.",
    23: "the code keeps trying until it finds a card. An empty deck has none: test for that.",
    24: "deleting a card shrinks the list. Put None in its slot, so that there are always 52.",
    25: "cards are removed by position, one at a time. Each removal shifts the later cards along, "
    "so the next position means a different card.",
    26: "one of the rules for discards is not kept. Refuse a repeat, a number out of range, and "
    "anything that is not a number. A refusal uses no turn. Stop at the third good discard.",
    27: "a discard can be drawn again. New cards come only from the 47 that were not dealt.",
    28: "the test means 'exactly'. Here it means 'at least': a better hand can pass it too.",
}

# A mistake's number, and a function that makes that mistake and no other.
Suspect = tuple[int, Callable[..., Any]]


def diagnose(
    cases: Sequence[tuple[Any, ...]],
    expected: Sequence[object],
    actual: Sequence[object],
    suspects: Sequence[Suspect],
) -> list[int]:
    """The mistakes that between them give exactly the student's wrong answers, or else none.

    A suspect counts only if the student goes wrong wherever it does, and in the same way.
    A loose match would send a student hunting for a mistake that they have not made.
    """

    def explained_by(wrong: Callable[..., Any]) -> set[int]:
        failures = set()
        for number, case in enumerate(cases):
            answer = wrong(*case)
            if answer != expected[number]:
                if answer != actual[number]:
                    return set()
                failures.add(number)
        return failures

    unexplained = {number for number in range(len(cases)) if actual[number] != expected[number]}
    found: list[int] = []
    while unexplained:
        first = min(unexplained)
        fits = [
            (explained_by(wrong), mistake)
            for mistake, wrong in suspects
            if mistake not in found and wrong(*cases[first]) == actual[first]
        ]
        failures, mistake = max(fits, key=lambda fit: len(fit[0]), default=(set(), 0))
        if not failures:
            return []
        found.append(mistake)
        unexplained -= failures
    return found
