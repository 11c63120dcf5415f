"""A check that compares an answer with the right one, and looks for a pattern in its failures."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from classroom.checking.attempt import Attempt
from classroom.checking.exercise import Cases, Check
from classroom.checking.failures import Cause, Known, Mistake, NotYet
from classroom.checking.values import as_words


def compare(cases: Cases, right: Callable[..., object], **options: Any) -> Check:
    """The answer must give what `right` does, on every case. The options are Table's."""
    table = Table(right, **options)
    return Check(table.run, cases, table.explain)


def _as_a_call(attempt: Attempt, *case: Any) -> None:
    attempt.trying(f"`{attempt.watch.exercise.name}({', '.join(map(as_words, case))})`")


def _differs(actual: object, expected: object) -> bool:
    return bool(actual != expected)


class WrongValue(NotYet):
    value: object


@dataclass(frozen=True)
class Table:
    """Each function here takes one case's values as its last arguments."""

    right: Callable[..., object]
    describe: Callable[..., None] = _as_a_call  # (attempt, *case), which calls its `trying`
    ask: Callable[..., object] = lambda attempt, *case: attempt.value(attempt.answer, *case)
    # Or a function that makes the list from the student's results, one for each case.
    known: Sequence[Known] | Callable[[list[object]], Sequence[Known]] = ()
    labels: Callable[..., Sequence[str]] = lambda *case: ()  # the families that a case is in
    fallbacks: Mapping[str, str] = field(default_factory=dict)  # if all failures have this label
    word: Callable[[Any], str] = as_words  # a result, as the student should read it
    explain_more: Callable[..., object] = lambda attempt, failure, *case: None

    def run(self, attempt: Attempt, *case: Any) -> None:
        self.describe(attempt, *case)
        actual, expected = self.ask(attempt, *case), self.right(*case)
        if actual is not expected and attempt.use(_differs, actual, expected):
            wrong = WrongValue("That is not right.", self.word(expected), self.word(actual))
            wrong.value = actual
            raise wrong

    def explain(self, attempt: Attempt, failure: NotYet, *_: Any) -> None:
        try:
            raise self._summary(attempt, failure) if isinstance(failure, WrongValue) else failure
        except NotYet as final:  # A later case may have gone wrong in some other way.
            assert attempt.case_id
            self.explain_more(attempt, final, *attempt.case_id.values)
            raise

    def _summary(self, attempt: Attempt, failure: WrongValue) -> NotYet:
        """Try the rest of the cases too, and blame the simplest that shows the likeliest cause."""
        assert attempt.case_id
        ids, failed = attempt.case_id.check.every_case, attempt.case_id.number
        cases = [each.values for each in ids]
        expected = [self.right(*case) for case in cases]
        actual = [*expected[:failed], failure.value]
        for later in ids[failed + 1 :]:
            attempt.turn_to(later)
            self.describe(attempt, *later.values)
            actual.append(self.ask(attempt, *later.values))
            attempt.use(_differs, actual[-1], expected[later.number])  # An array cannot say.
        is_wrong = [said != right for said, right in zip(actual, expected)]
        known = self.known(actual) if callable(self.known) else self.known
        causes = causes_behind(cases, expected, actual, known)
        first = min(next(iter(causes.values()), [failed]))
        attempt.turn_to(ids[first])
        self.describe(attempt, *cases[first])
        pattern, shared = family([self.labels(*case) for case in cases], is_wrong)
        if all(said == actual[0] for said in actual):
            pattern, shared = f"It gives the same answer every time: {self.word(actual[0])}.", []
        count = f"Wrong in {sum(is_wrong):,} of {len(is_wrong):,} cases."
        summary = NotYet(
            " ".join(filter(None, [count, pattern, "The simplest is:"])),
            self.word(expected[first]),
            self.word(actual[first]),
            cause=next(iter(causes), ""),
            fallback=next((self.fallbacks[it] for it in shared if it in self.fallbacks), "")
            or difference(expected[first], actual[first]),
        )
        summary.is_exact = sum(is_wrong) == len(set[int]().union(*causes.values()))
        summary.mistakes = tuple(each for each in causes if isinstance(each, Mistake))
        return summary


def causes_behind(
    cases: Sequence[tuple[Any, ...]],
    expected: Sequence[object],
    actual: Sequence[object],
    known: Sequence[Known],
) -> dict[Cause, set[int]]:
    """The mistakes that between them give most of the student's wrong answers, or else none.

    Each comes with the cases that it explains, and the one with the best evidence is first.
    One counts only if the student goes wrong where it does, and in the same way, on all but one
    case in 25: a second bug may get in its way. A looser match would send a student hunting for a
    mistake that they have not made.
    """

    def explained_by(wrong: Callable[..., Any]) -> set[int]:
        failures, misses = set(), 0
        for number, case in enumerate(cases):
            answer = wrong(*case)
            if answer == actual[number] != expected[number]:
                failures.add(number)
            misses += expected[number] != answer != actual[number]
            if misses > 5 + len(failures) // 5:
                return set()
        return failures if misses <= len(failures) // 25 else set()

    every = {number for number in range(len(cases)) if actual[number] != expected[number]}
    unexplained, found = set(every), dict[Cause, set[int]]()
    tried = set()
    for spread in sorted(every)[:: len(every) // 6 + 1] * 2:
        first = spread if spread in unexplained else min(unexplained)
        fits: list[tuple[set[int], Cause]] = [(set(), "")]
        for mistake, wrong in known:
            is_new = mistake not in found and wrong not in tried
            if is_new and wrong(*cases[first]) == actual[first]:
                tried.add(wrong)
                fits.append((explained_by(wrong), mistake))
                if fits[-1][0] >= unexplained:
                    break
        failures, mistake = max(fits, key=lambda fit: len(fit[0]))
        found |= {mistake: failures} if failures else {}
        if not (unexplained := unexplained - failures):
            break
    is_constant = all(said == actual[0] for said in actual)
    if unexplained and (is_constant or len(unexplained) > len(every) / 3):
        return {}
    return dict(sorted(found.items(), key=lambda each: -len(each[1])))


def difference(expected: object, actual: object) -> str:
    """How one list differs from the right one, if that can be said exactly."""
    if not (isinstance(expected, list) and isinstance(actual, list) and expected and actual):
        return ""
    ways = [
        (actual[1:], expected, f"has an extra {as_words(actual[0])} at the start"),
        (actual[:-1], expected, f"has an extra {as_words(actual[-1])} at the end"),
        (actual, expected[:-1], "stops one item too soon"),
        (actual, expected[1:], "lacks the first item"),
        (actual, expected[::-1], "is reversed"),
    ]
    return next((f"On this case your list {words}." for a, b, words in ways if a == b), "")


def family(labelled: Sequence[Sequence[str]], is_wrong: Sequence[bool]) -> tuple[str, list[str]]:
    """The failing cases in words, and the labels that all of them have, narrowest first.

    A label is a name for a kind of case, such as "roll with a six".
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
        rest = "" if all(is_wrong) else ", and right on the other cases"
        return f"It is wrong on {' and '.join(whole)}{rest}.", shared
    return f"Each case that it gets wrong is a {shared[0]}." if shared else "", shared
