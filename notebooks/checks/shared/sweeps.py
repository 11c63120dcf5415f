"""Trying an answer on every strength of hand, or on games between two hands."""

from collections.abc import Callable, Sequence
from functools import cache

from classroom.checking.attempt import Attempt, NotYet
from classroom.checking.patterns import Suspect
from classroom.checking.table import Table
from pokerlib import odds
from pokerlib.cards import Rank
from pokerlib.hand import WHEEL, PokerHand

from . import hands as cases
from .hands import Five, as_hand, category_of
from .mistakes import Mistake
from .wrong_tie_breaks import TIE_BREAKS, groups, higher, winner_by

STRENGTH = vars(PokerHand)["strength"].fget
LIBRARY_EVALUATORS = [PokerHand.evaluate, STRENGTH, odds.categories, odds.strengths]
SEATS = {0: "0 (a tie)", 1: "1 (first wins)", 2: "2 (second wins)"}
NEEDS_ORDER = (
    "Your code counts on the cards being in order: once they are sorted, it is right on every "
    "hand. They come in any order."
)


@cache
def _rows() -> list[tuple[Five]]:
    return [(cards,) for cards in cases.hands()]


def _hand_labels(cards: Five) -> list[str]:
    category, ranks = category_of(cards), tuple(card.rank for card in as_hand(cards))
    labels = [f"{category} hand"]
    labels += [f"{category} hand with an ace", "hand with an ace"] * (ranks[-1] == Rank.ACE)
    return labels + ["hand of A 2 3 4 5"] * (ranks == WHEEL)


def require_on_every_strength(
    attempt: Attempt,
    ask: Callable[[Five], object],
    right: Callable[[Five], object],
    suspects: Sequence[Suspect],
) -> str:
    table = Table(_rows(), lambda attempt, cards: attempt.trying(cards=cards), right, _hand_labels)
    try:
        table.require(attempt, ask, suspects)
    except NotYet as failure:
        if not (attempt.hurried or failure.cause) and _is_right_when_sorted(attempt, ask, right):
            failure.cause = NEEDS_ORDER
        raise
    return f"Right on {len(table.cases):,} hands, which cover every mix of ranks, suited or not."


def _is_right_when_sorted(
    attempt: Attempt, ask: Callable[[Five], object], right: Callable[[Five], object]
) -> bool:
    failing = list(attempt.case.cards["cards"])
    try:
        if ask(failing) == right(failing):  # It is not the order, then, but what came before.
            return False
        return all(ask(sorted(cards)) == right(cards) for cards in [failing, *cases.hands()])
    except Exception:
        return False


@cache
def some_duels() -> list[tuple[Five, Five]]:
    """Every category against every other, and then a spread of the rest."""
    textbook = cases.textbook()
    crossed = [(a, b) for a in textbook for b in textbook if set(a).isdisjoint(b)]
    return cases.duels()[:20] + crossed + cases.duels()[20::12]


def by_category(first: Five, second: Five) -> int:
    return higher(category_of(first), category_of(second))


def by_strength(first: Five, second: Five) -> int:
    return higher(cases.strength_of(first), cases.strength_of(second))


def announce_duel(attempt: Attempt, first: Five, second: Five) -> None:
    attempt.trying(first=first, second=second)


def _require_duels(
    attempt: Attempt,
    duels: list[tuple[Five, Five]],
    ask: Callable[[Five, Five], object],
    right: Callable[[Five, Five], int],
    suspects: Callable[[list[object]], Sequence[Suspect]],
) -> None:
    def labels(first: Five, second: Five) -> list[str]:
        one, two = category_of(first), category_of(second)
        outcome = ["tie", "game that the first hand wins", "game that the second hand wins"]
        alike = ["game within one category", f"game of {one} against {two}"]
        return [
            outcome[right(first, second)],
            *(alike if one == two else ["game across categories"]),
        ]

    def known(actual: list[object]) -> list[Suspect]:
        return [
            *suspects(actual),
            (Mistake.REVERSED, lambda first, second: right(second, first)),
            (Mistake.NO_TIE, lambda first, second: right(first, second) or 1),
            (Mistake.NO_TIE, lambda first, second: right(first, second) or 2),
        ]

    table = Table(duels, announce_duel, right, labels, lambda seat: SEATS.get(seat, str(seat)))
    try:
        table.require(attempt, ask, known)
    except NotYet:
        one, two = (category_of(list(cards)) for cards in attempt.case.cards.values())
        attempt.trying(f"{one} against {two}", **attempt.case.cards)
        raise


def require_winners(attempt: Attempt, ask: Callable[[Five, Five], object]) -> str:
    _require_duels(attempt, some_duels(), ask, by_category, lambda actual: [])
    return f"Right in {len(some_duels()):,} games."


def require_ties_broken(attempt: Attempt, ask: Callable[[Five, Five], object]) -> str:
    def suspects(actual: list[object]) -> list[Suspect]:
        # Suits can be ranked in many ways, so no one wrong function stands for them all. But ties
        # are tried from both seats: if the same cards win from either, only suits can be the cause.
        ties = {(*a, *b): said for (a, b), said in zip(duels, actual) if not by_strength(a, b)}
        seen_twice = [(said, ties.get(ten[5:] + ten[:5])) for ten, said in ties.items()]
        if any(
            two is not None and (one, two) not in [(0, 0), (1, 2), (2, 1)]
            for one, two in seen_twice
        ):
            return TIE_BREAKS
        by_suit = Mistake.SUITS_BREAK_TIES, lambda a, b: ties.get((*a, *b), winner_by(groups, a, b))
        return [*TIE_BREAKS, by_suit]

    duels = cases.duels()
    _require_duels(attempt, duels, ask, by_strength, suspects)
    return f"Right in {len(duels):,} games, which cover every mix of ranks, suited or not."
