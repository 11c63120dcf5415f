"""Remembering what a house rule said, for as long as it can be seen not to have changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pokerlib.odds.fingerprint import fingerprint
from pokerlib.rules import Rules

Result = TypeVar("Result")
KEPT = 3


class Memory(Generic[Result]):
    def __init__(self) -> None:
        self._kept: list[tuple[list[object], Result]] = []

    def get(
        self,
        rules: Rules,
        work: Callable[[], Result],
        fits: Callable[[Result], bool] = lambda _: True,
    ) -> Result:
        """What the work gave for this rule before, if it still fits, or else what it gives now."""
        before = fingerprint(rules)
        known = next((it for it in self._kept if before in it[0] and fits(it[1])), None)
        states, result = known or ([before], work())
        # Asking can change a rule, which may keep a cache or a count of calls.
        if before and (after := fingerprint(rules)):
            others = [it for it in self._kept if it is not known]
            self._kept = [([states[0], after], result), *others][:KEPT]
        return result
