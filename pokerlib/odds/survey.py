"""Finding a house rule's line for every hand, while asking it about few. See docs/method.md."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache

import numpy as np

from pokerlib.hand import Category, PokerHand
from pokerlib.odds.arrays import HANDS, Array, batches, every_hand, hand_numbers, progress_bar
from pokerlib.odds.kinds import as_hands, categories_of, examples, kinds_of
from pokerlib.odds.lines import HIGHEST_PAY, Line
from pokerlib.odds.symmetry import relabelled, standard_hands
from pokerlib.odds.watching import SuitUse, Watch
from pokerlib.rules import Rules, checked_payout, line_name, overrides, varying, whole_payout

FEW_HANDS = 50_000  # So few that no guess about them is worth making.
PATIENCE = 120  # Processor seconds to spend on a rule that names a suit yet seems to favour none.
MOST_LINES = 10_000


@contextmanager
def hushed() -> Iterator[None]:
    """A print left in a student's code would otherwise fill the page with thousands of lines."""
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        yield


class Survey:
    """`line_by_hand` holds a place in `lines` for each hand, and `assumed` counts the guesses."""

    def __init__(self, rules: Rules, ask_every_hand: bool = False) -> None:
        self._rules = rules
        self._places: dict[tuple[str, int, int], int] = {}
        self._categories = categories_of(examples(5)).tolist()
        # Without names of its own, a hand's line follows from its kind and its pay.
        self._has_own_names = overrides(rules, "pay_line") or overrides(rules, "is_wild")
        self._place_by_pay: dict[tuple[int, int], int] = {}
        self.examples: list[PokerHand] = []  # One for each line.
        self._asked = np.zeros(HANDS, bool)
        kinds = _kind_by_hand()
        by_kind, uses, seconds = self._try_each_kind()
        self.line_by_hand = by_kind.take(kinds)
        self._asked[hand_numbers(examples(5))] = True

        # A kind is open if its hands may not all be on the line of its example.
        is_open = (uses > SuitUse.NONE) | ask_every_hand
        in_full = is_open if ask_every_hand else _worth_asking_in_full(uses, seconds)
        self._ask_about_kinds(in_full)
        self.suits_alike = self._treats_suits_alike(in_full) and self._sample(is_open & ~in_full)
        if not self.suits_alike:
            self._ask_about_kinds(is_open)
        self.assumed = int(np.count_nonzero(is_open.take(kinds) & ~self._asked))

        self.lines = [Line(*line) for line in self._places]
        for hand, line in zip(self.examples, self.lines):  # A rare random prize shows up here.
            self._require_same(hand, line)

    def _line(self, hand: PokerHand, kind: int) -> int:
        pay = whole_payout(self._rules, hand)
        if self._has_own_names or (kind, pay) not in self._place_by_pay:
            self._place_by_pay[kind, pay] = self._place(hand, kind, pay)
        return self._place_by_pay[kind, pay]

    def _place(self, hand: PokerHand, kind: int, pay: int) -> int:
        line = line_name(self._rules, hand, pay), pay, self._categories[kind]
        place = self._places.get(line)
        if place is None:
            name = type(self._rules).__name__
            if pay > HIGHEST_PAY:
                raise ValueError(
                    f"{name} pays too much for the hand {hand}: the limit is {HIGHEST_PAY:,}."
                )
            if len(self._places) == MOST_LINES:
                raise ValueError(f"{name} has too many pay lines: the limit is {MOST_LINES:,}.")
            place = self._places[line] = len(self._places)
            self.examples.append(hand)
        return place

    def _require_same(self, hand: PokerHand, line: Line) -> None:
        pay = checked_payout(self._rules, hand)
        if pay != line.pay:
            raise varying(self._rules, hand, f"{line.pay} and then {pay}")
        name = line_name(self._rules, hand, pay)
        if name != line.name:
            raise varying(self._rules, hand, f"{line.name!r} and then {name!r}")

    def _each(self, hands: Array, label: str) -> Iterator[tuple[PokerHand, int]]:
        """The hands and their kinds, with a bar that moves however slow the rule is."""
        with progress_bar(hands.shape[1], "hands", f"{type(self._rules).__name__}: {label}") as bar:
            for batch in batches(hands.shape[1]):
                some = hands[:, batch]
                for pair in zip(as_hands(some), kinds_of(some).tolist()):
                    yield pair
                    bar.update()

    def _try_each_kind(self) -> tuple[Array, Array, Array]:
        """For each kind: its example's line, what the rule did with suits, and the time taken."""
        rules, found = self._rules, []
        for hand, kind in self._each(examples(5), "a first look"):
            start = time.process_time()
            place = self._line(hand, kind)
            seconds = time.process_time() - start
            watch = Watch()
            try:
                watched = watch.over(hand)
                pay = whole_payout(rules, watched)
                line = line_name(rules, watched, pay), pay, self._categories[kind]
            except Exception:  # The rule needs real suits.
                line = "", -1, -1
            if self._places.get(line) != place:
                self._require_same(hand, Line(*list(self._places)[place]))
                watch.has_named = True
            found.append((place, watch.use, seconds))
        places, uses, times = zip(*found)
        return np.array(places, np.int16), np.array(uses), np.array(times)

    def _ask(self, numbers: Array, label: str) -> None:
        numbers = numbers[~self._asked[numbers]]
        pairs = self._each(every_hand()[:, numbers], label)
        self.line_by_hand[numbers] = np.fromiter((self._line(*pair) for pair in pairs), np.int16)
        self._asked[numbers] = True

    def _ask_about_kinds(self, wanted: Array) -> None:
        if wanted.any():
            self._ask(np.flatnonzero(wanted.take(_kind_by_hand())), "suit by suit")

    def _treats_suits_alike(self, wanted: Array) -> bool:
        """Whether renaming the suits leaves each hand of these kinds on its line."""
        copies = _copies_of_standard_hands(wanted)
        return bool((self.line_by_hand[copies] == self.line_by_hand[copies[0]]).all())

    def _sample(self, wanted: Array) -> bool:
        """Let one copy of each standard hand answer for all, unless a spot check disagrees."""
        copies = _copies_of_standard_hands(wanted)
        each = np.arange(copies.shape[1])
        random = np.random.RandomState(0)
        chosen = copies[random.randint(24, size=len(each)), each]
        again = copies[random.randint(24, size=len(each)), each][::8]
        strong = copies[:, categories_of(every_hand()[:, chosen]) >= Category.FLUSH]
        self._ask(np.unique(np.concatenate([chosen, again, strong.ravel()])), "suit patterns")
        lines = self.line_by_hand[chosen]
        if (self._asked[copies] & (self.line_by_hand[copies] != lines)).any():
            return False
        self.line_by_hand[copies] = lines
        return True


def _worth_asking_in_full(uses: Array, seconds: Array) -> Array:
    """The kinds whose every hand is asked about, even before a suit is seen to matter."""
    sizes = np.bincount(_kind_by_hand())
    is_open, names_a_suit = uses > SuitUse.NONE, uses == SuitUse.NAMING
    if names_a_suit.any() or 0 < sizes[is_open].sum() <= FEW_HANDS:
        for kinds in (is_open, names_a_suit):
            if kinds.any() and sizes[kinds].sum() * seconds[kinds].mean() <= PATIENCE:
                return kinds
    return np.zeros(len(uses), bool)


@cache
def _kind_by_hand() -> Array:
    return np.concatenate([kinds_of(every_hand()[:, batch]) for batch in batches(HANDS)])


def _copies_of_standard_hands(wanted_kinds: Array) -> Array:
    """A (24, n) array: the numbers of the hands that each standard hand stands for."""
    standard = standard_hands()[0]
    standard = standard[:, wanted_kinds.take(kinds_of(standard))]
    return np.array([hand_numbers(relabelled(standard, way)) for way in range(24)])
