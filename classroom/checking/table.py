"""Trying an answer on a table of cases, and reporting the simplest one that fails."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.patterns import Suspect, family, mistakes_behind
from classroom.checking.values import as_words


@dataclass(frozen=True)
class Table:
    """Each function here takes one case's values as its arguments."""

    cases: Sequence[tuple[Any, ...]]  # simplest first
    announce: Callable[..., None]  # takes the attempt as well, and calls its `trying`
    right: Callable[..., object]
    labels: Callable[..., Sequence[str]] = lambda *case: ()  # the families that a case is in
    word: Callable[[Any], str] = as_words  # an answer, as the student should read it
    causes: Mapping[str, str] = field(default_factory=dict)  # if all the failures have this label

    def require(
        self,
        attempt: Attempt,
        ask: Callable[..., object],
        suspects: Callable[[list[object]], Sequence[Suspect]] | Sequence[Suspect] = (),
    ) -> None:
        """Raise NotYet unless what `ask` gets from the student's code is right every time."""
        expected, actual = [], []
        for case in attempt.each(self.cases):
            self.announce(attempt, *case)
            actual.append(ask(*case))
            expected.append(self.right(*case))
            if attempt.hurried and actual[-1] != expected[-1]:
                raise NotYet("Wrong.", self.word(expected[-1]), self.word(actual[-1]))
        if actual == expected:
            return
        is_wrong = [said != right for said, right in zip(actual, expected)]
        known = suspects(actual) if callable(suspects) else suspects
        mistakes = mistakes_behind(self.cases, expected, actual, known)
        first = min(next(iter(mistakes.values()), [is_wrong.index(True)]))
        attempt.back_to(first, self.cases[first])
        self.announce(attempt, *self.cases[first])
        pattern, shared = family([self.labels(*case) for case in self.cases], is_wrong)
        if all(said == actual[0] for said in actual):
            pattern, shared = f"It gives the same answer every time: {self.word(actual[0])}.", []
        count = f"Wrong in {sum(is_wrong):,} of {len(is_wrong):,} cases."
        raise NotYet(
            " ".join(filter(None, [count, pattern, "The simplest is:"])),
            self.word(expected[first]),
            self.word(actual[first]),
            list(mistakes),
            fallback=next((self.causes[label] for label in shared if label in self.causes), ""),
        )
