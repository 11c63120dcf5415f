"""Lesson 3: the winner, the report, and the tie-breaking bonus."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from classroom import Attempt, Check, Exercise, Known, Mistake, NotYet, Quiz, cases, compare
from classroom.reading.printed import require_lines
from classroom.reading.returned import as_int, require_type
from pokerlib import odds
from pokerlib.hand import WHEEL, Category
from pokerlib.winners import Showdown, showdown

from .lesson_2a import REVERSED
from .lesson_2b import STRENGTH
from .shared import hands
from .shared.examples import ACE_IS_14, of_a_duel
from .shared.hands import Five, as_hand, category_of

LIBRARY_SHOWDOWN = (showdown, Showdown.__str__, vars(Showdown)["winners"].fget)
SEATS = {0: "0 (a tie)", 1: "1 (first wins)", 2: "2 (second wins)"}
NO_TIE = Mistake(36, "Equal hands never come out as a tie. One of them is given the win.")
NOT_BROKEN = "Only the categories are compared, so two hands of one category always tie."
LEVEL_BUT_WON = "Two hands of one category are given a winner. Here only the category counts."
Ask = Callable[[Attempt, Five, Five], Any]  # calls the student's function on two hands


def ask_plainly(attempt: Attempt, first: Five, second: Five) -> Any:
    return attempt.value(attempt.answer, first, second)


@cache
def some_duels() -> list[tuple[Five, Five]]:
    """Every category against every other, and then a spread of the rest."""
    textbook = hands.textbook()
    crossed = [(a, b) for a in textbook for b in textbook if set(a).isdisjoint(b)]
    return hands.duels()[:20] + crossed + hands.duels()[20::12]


def announce_duel(attempt: Attempt, first: Five, second: Five) -> None:
    attempt.trying(first=first, second=second)


def higher(one: Any, two: Any) -> int:
    return 0 if one == two else 1 if one > two else 2


@cache
def _kinds(one: Category, two: Category, winner: int) -> list[str]:
    outcome = ["tie", "game that the first hand wins", "game that the second hand wins"]
    alike = ["game within one category", f"game of {one} against {two}"]
    return [outcome[winner], *(alike if one == two else ["game across categories"])]


def on_duels(
    duels: Callable[[], list[tuple[Five, Five]]],
    right: Callable[[Five, Five], int],
    ask: Ask,
    more_known: Callable[[list[object]], Sequence[Known]] = lambda actual: [],
) -> Check:
    def labels(first: Five, second: Five) -> list[str]:
        return _kinds(category_of(first), category_of(second), right(first, second))

    def known(actual: list[object]) -> list[Known]:
        return [
            *more_known(actual),
            (NOT_BROKEN, by_category),
            (REVERSED, lambda first, second: right(second, first)),
            (NO_TIE, lambda first, second: right(first, second) or 1),
            (NO_TIE, lambda first, second: right(first, second) or 2),
        ]

    def name_the_hands(attempt: Attempt, _: NotYet, first: Five, second: Five) -> None:
        text = f"{category_of(first)} against {category_of(second)}"
        attempt.trying(text, first=first, second=second)

    return compare(
        duels,
        right,
        describe=announce_duel,
        ask=lambda attempt, first, second: as_int(ask(attempt, first, second)),
        known=known,
        labels=labels,
        fallbacks={"tie": LEVEL_BUT_WON} if right is by_category else {},
        word=lambda seat: SEATS.get(seat, str(seat)),
        explain_more=name_the_hands,
    )


# winner


def by_category(first: Five, second: Five) -> int:
    return higher(category_of(first), category_of(second))


winner = Exercise(
    "winner",
    [on_duels(some_duels, by_category, ask_plainly)],
    points=2,
    success="Right in {cases:,} games.",
    hints=[
        "`PokerHand(first).evaluate()` gives the first hand's category.",
        "Categories compare like numbers. There are three outcomes, so you need three returns.",
    ],
    right=by_category,
    off_limits=LIBRARY_SHOWDOWN,
    step_cost=20,
    quiz=Quiz(
        of_a_duel("winner"),
        [
            (
                "The weaker category wins. Equal hands still tie.",
                "The comparison is reversed, and 0 is still returned for a tie.",
            ),
            (
                "There are no ties. The first hand wins if the categories are the same.",
                "It never returns 0, and the second hand still wins when it is better.",
            ),
        ],
        f"{ACE_IS_14} Only categories count here. They are numbered from 0 to 9.",
    ),
)


# report


@cases(lambda: some_duels()[::3])
def reads_line_for_line(attempt: Attempt, first: Five, second: Five) -> None:
    announce_duel(attempt, first, second)
    text = require_type(ask_plainly(attempt, first, second), str, "a string")
    expected = str(showdown(first, second))
    try:
        attempt.remark = require_lines(expected, text) or attempt.remark
    except NotYet as failure:
        found, wanted = (re.findall(r"\w+ of \w+s\b", each) for each in (text, expected))
        moved = [card for card, right in zip(found, wanted) if card != right]
        same_hands = all(sorted(found[n : n + 5]) == sorted(wanted[n : n + 5]) for n in (0, 5))
        if same_hands and moved and moved[0] in failure.actual:
            failure.cause = (
                "The cards are right, but not their order. Looping over a `PokerHand` gives them "
                "in the report's order."
            )
        raise


report = Exercise(
    "report",
    [reads_line_for_line],
    points=2,
    success="The text is right in {cases:,} games.",
    hints=[
        "Write the text for one player first, in a helper that takes the player's number and "
        "cards.",
        'A `PokerHand` gives its cards from low to high, and `",\\n".join(names)` puts each on a '
        "line.",
        'Every category is worded as `str(category)`, except that two pair is "Two Pairs".',
    ],
    off_limits=LIBRARY_SHOWDOWN,
    step_cost=8,
    quiz=Quiz(
        of_a_duel("report"),
        [
            (
                "Each player's cards are listed from high to low.",
                "Only the order of the five names changes, and the full stop is still last.",
            )
        ],
        f"{ACE_IS_14} A card's `name` is such as 'Two of Hearts'.",
    ),
)

# tie_break

WHEEL_ACE_HIGH = Mistake(
    11, "A 2 3 4 5 counts as ace high. Its ace is low, which makes it the weakest straight."
)
CARDS_NOT_GROUPS = Mistake(
    12,
    "The cards are compared from the highest down. Compare the biggest group first: J J J 5 5 "
    "beats 9 9 9 K K.",
)
KICKERS_IGNORED = Mistake(
    13,
    "Some of the cards are never compared. When the matched cards are equal, every kicker counts, "
    "from the highest down.",
)
FLUSH_BY_TOP_CARD = Mistake(
    14, "A flush is judged by its top card alone. If those are equal, go on to the next cards."
)
PAIRS_ADDED = Mistake(
    15, "The ranks of the two pairs are added up. The higher pair decides first, by itself."
)
LOWEST_CARDS_FIRST = Mistake(
    16,
    "The cards are compared from the wrong end. Start from the biggest group, and among groups of "
    "one size, from the highest rank.",
)
SUITS_BREAK_TIES = Mistake(
    17, "Suits break ties. No suit beats another, so compare ranks and not whole cards."
)
CATEGORY_IGNORED = Mistake(
    35,
    "Only the ranks are compared, so a straight or a flush counts for nothing. The category comes "
    "first.",
)
RANKS_ADDED = "The ranks are added up. They should be compared one by one, until two differ."
ACE_LOW_TOO_OFTEN = "The ace is made low in 10 J Q K A too. It is low only in A 2 3 4 5."
AS_DEALT = (
    "Groups of the same size are compared in the order that they were dealt, and not by rank."
)
Key = Callable[[Five], Any]


def by_strength(first: Five, second: Five) -> int:
    return higher(hands.strength_of(first), hands.strength_of(second))


def winner_by(key: Key, first: Five, second: Five) -> int:
    """1, 2 or 0 for a tie. The category comes first, and then the key."""
    one, two = category_of(first), category_of(second)
    return higher(key(first), key(second)) if one == two else higher(one, two)


def ranks(cards: Five) -> list[int]:
    """From low to high, with the ace of A 2 3 4 5 as 1."""
    values = sorted(int(card.rank) for card in cards)
    return [1, 2, 3, 4, 5] if tuple(values) == WHEEL else values


def groups(cards: Five) -> list[tuple[int, int]]:
    """The right key: (size, rank), from the biggest and highest down."""
    values = ranks(cards)
    return sorted({(values.count(rank), rank) for rank in values}, reverse=True)


def high_wheel(cards: Five) -> object:
    return [(1, 14), (1, 5)] if ranks(cards)[0] == 1 else groups(cards)


def without_kickers(kickers: int, unpaired: int, cards: Five) -> object:
    """Only so many kickers count, and only so many cards of a hand with no pair."""
    matched = [group for group in groups(cards) if group[0] > 1]
    return groups(cards)[: len(matched) + kickers if matched else unpaired]


def top_card_of(categories: set[Category], cards: Five) -> object:
    return groups(cards)[: 1 if category_of(cards) in categories else 5]


def pairs_added(kickers: int, cards: Five) -> object:
    found = groups(cards)
    if category_of(cards) != Category.TWO_PAIR:
        return found
    return [found[0][1] + found[1][1], *found[2 : 2 + kickers]]


def lowest_first_in_groups(cards: Five) -> object:
    return sorted(groups(cards), key=lambda group: (-group[0], group[1]))


def whole_cards(cards: Five) -> object:
    values = ranks(cards)
    scored = [(card.rank if card.rank in values else 1, card.suit) for card in cards]
    return sorted(((values.count(rank), rank, suit) for rank, suit in scored), reverse=True)


def low_ace_in_any_straight(cards: Five) -> object:
    is_top = category_of(cards) == Category.STRAIGHT and ranks(cards)[0] == 10
    return [*groups(cards)[1:], (1, 1)] if is_top else groups(cards)


KEYS: list[tuple[Mistake | str, Key]] = [
    (WHEEL_ACE_HIGH, high_wheel),
    (CARDS_NOT_GROUPS, lambda cards: ranks(cards)[::-1]),
    *[
        (KICKERS_IGNORED, partial(without_kickers, *counts))
        for counts in [(0, 5), (0, 1), (1, 5), (1, 1)]
    ],
    (KICKERS_IGNORED, lambda cards: groups(cards)[0]),
    (FLUSH_BY_TOP_CARD, partial(top_card_of, {Category.FLUSH})),
    (FLUSH_BY_TOP_CARD, partial(top_card_of, {Category.FLUSH, Category.HIGH_CARD})),
    (PAIRS_ADDED, partial(pairs_added, 1)),
    (PAIRS_ADDED, partial(pairs_added, 0)),
    (LOWEST_CARDS_FIRST, ranks),
    (LOWEST_CARDS_FIRST, lambda cards: sorted(groups(cards))),
    (LOWEST_CARDS_FIRST, lambda cards: sorted(card.rank for card in cards)),
    (LOWEST_CARDS_FIRST, lowest_first_in_groups),
    (LOWEST_CARDS_FIRST, lambda cards: groups(cards) if as_hand(cards).is_pair() else ranks(cards)),
    (SUITS_BREAK_TIES, whole_cards),
    (RANKS_ADDED, lambda cards: sum(ranks(cards))),
    (RANKS_ADDED, lambda cards: sum(card.rank for card in cards)),
    (ACE_LOW_TOO_OFTEN, low_ace_in_any_straight),
    (
        AS_DEALT,
        lambda cards: [
            rank
            for rank, _ in Counter(
                it.rank if it.rank in ranks(cards) else 1 for it in cards
            ).most_common()
        ],
    ),
]
TIE_BREAKS: list[Known] = [
    *[(mistake, partial(winner_by, key)) for mistake, key in KEYS],
    (CATEGORY_IGNORED, lambda a, b: higher(groups(a), groups(b))),
    (CATEGORY_IGNORED, lambda a, b: higher(ranks(a)[::-1], ranks(b)[::-1])),
]


def wrong_tie_breaks(actual: list[object]) -> list[Known]:
    """Suits can be ranked in many ways, so no one wrong function stands for them all.

    But ties are tried from both seats. If the same cards win from either, suits are the cause.
    """
    ties = {(*a, *b): said for (a, b), said in zip(hands.duels(), actual) if not by_strength(a, b)}
    both_ways = [(said, ties.get(ten[5:] + ten[:5])) for ten, said in ties.items()]
    if any(pair[1] is not None and pair not in [(0, 0), (1, 2), (2, 1)] for pair in both_ways):
        return TIE_BREAKS
    return [
        *TIE_BREAKS,
        (SUITS_BREAK_TIES, lambda a, b: ties.get((*a, *b), winner_by(groups, a, b))),
    ]


tie_break = Exercise(
    "tie_break",
    [on_duels(hands.duels, by_strength, ask_plainly, wrong_tie_breaks)],
    points=1,
    is_bonus=True,
    success="Right in {cases:,} games, which cover every mix of ranks, in one suit or not.",
    hints=[
        "Turn each hand into a list that Python can compare: its category, and then some ranks.",
        "For J J J 5 5 the jack must come before the 5; for 9 9 9 K K, the 9 before the king.",
        "Make a (count, rank) pair for each rank, and sort the pairs from high to low.",
        "In A 2 3 4 5, change the ace to 1 before you do anything else.",
    ],
    right=by_strength,
    off_limits=[*LIBRARY_SHOWDOWN, STRENGTH, odds.strengths],
    step_cost=2,
    quiz=Quiz(
        of_a_duel("tie_break"),
        [
            (
                "The straight from ace to 5 is now the best straight of all.",
                "That hand gets ranks above those of 10 J Q K A, or an equal special case.",
            ),
            (
                "Within one category, the hand that used to lose now wins.",
                "Only the comparison of ranks is reversed, and not that of categories.",
            ),
        ],
        ACE_IS_14,
    ),
)
