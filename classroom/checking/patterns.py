"""What the pattern of an answer's failures shows: a known mistake, or a family of cases."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from pokerlib.lessons.checks.shared.mistakes import Mistake

# A mistake, and a function that makes that mistake and no other.
Suspect = tuple[Mistake, Callable[..., Any]]


def mistakes_behind(
    cases: Sequence[tuple[Any, ...]],
    expected: Sequence[object],
    actual: Sequence[object],
    suspects: Sequence[Suspect],
) -> dict[Mistake, set[int]]:
    """The mistakes that between them give exactly the student's wrong answers, or else none.

    Each comes with the cases that it explains, and the one with the best evidence is first.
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
    found: dict[Mistake, set[int]] = {}
    while unexplained:
        first = min(unexplained)
        fits = []
        for mistake, wrong in suspects:
            if mistake not in found and wrong(*cases[first]) == actual[first]:
                fits.append((explained_by(wrong), mistake))
                if fits[-1][0] >= unexplained:
                    break
        if not any(failures for failures, _ in fits):
            return {}
        failures, mistake = max(fits, key=lambda fit: len(fit[0]))
        found[mistake] = failures
        unexplained -= failures
    return dict(sorted(found.items(), key=lambda each: -len(each[1])))


def family(labelled: Sequence[Sequence[str]], is_wrong: Sequence[bool]) -> tuple[str, list[str]]:
    """The failing cases in words, and the labels that all of them have, narrowest first.

    A label is a name for a kind of case, such as "Two Pair hand".
    """
    sizes = Counter(label for row in labelled for label in row)
    left = [row for row, wrong in zip(labelled, is_wrong) if wrong]
    failing = Counter(label for row in left for label in row)
    shared = sorted((each for each in failing if failing[each] == len(left)), key=sizes.__getitem__)
    whole = []
    for label in sorted(failing, key=lambda label: -sizes[label]):
        if failing[label] == sizes[label] and any(label in row for row in left):
            whole.append(f"every {label}")
            left = [row for row in left if label not in row]
    if not left and len(whole) <= 3:
        return f"It is wrong on {' and '.join(whole)}, and right on the other cases.", shared
    return f"Each case that it gets wrong is a {shared[0]}." if shared else "", shared
