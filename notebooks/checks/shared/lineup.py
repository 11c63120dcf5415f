"""The bug hunt's twelve wrong evaluators."""

from functools import partial
from typing import TYPE_CHECKING

from pokerlib.cards import Cards, Rank, parse_cards
from pokerlib.hand import Category, PokerHand

from . import wrong_evaluators as wrong

if TYPE_CHECKING:
    import pandas as pd

_straight = partial(wrong.evaluator, Category.STRAIGHT)
_full_house = partial(wrong.evaluator, Category.FULL_HOUSE)
_royal = wrong.evaluator(Category.ROYAL_FLUSH, partial(wrong.royal_with, {Rank.ACE}))

# Each suspect's letter, its evaluator, and what a player said about it.
SUSPECTS: dict[str, tuple[wrong.Evaluator, str]] = {
    "A": (wrong.lowest_first, "It keeps calling my good hands a pair."),
    "B": (wrong.any_two_matches_first, "It paid me 2 tokens when I was owed 3."),
    "C": (_full_house(wrong.pair_and_three), "It paid me 9 tokens when I was owed 3."),
    "D": (_full_house(partial(wrong.triple_at, 0)), "It misses about half of my full houses."),
    "E": (_straight(wrong.ace_only_high), "It missed a straight of small cards."),
    "F": (_straight(wrong.ace_only_low), "It missed a straight of big cards."),
    "G": (_straight(wrong.spans_four), "I had a pair and was paid for a straight."),
    "H": (_straight(wrong.run_of_four), "I was one card short of a straight, and it paid."),
    "I": (_straight(wrong.ace_completes_any_run), "It paid for four in a row and a stray ace."),
    "J": (_straight(wrong.wraps_round), "It found a straight with a king and a two in it."),
    "K": (wrong.evaluator(Category.FLUSH, wrong.suited_four), "It pays some flushes that are not."),
    "L": (_royal, "It paid me 250 tokens when I was owed 50."),
}


def complaints() -> "pd.DataFrame":
    """What players said about each suspect."""
    import pandas as pd

    said = [complaint for _, complaint in SUSPECTS.values()]
    return pd.DataFrame({"complaint": said}, pd.Index(list(SUSPECTS), name="suspect"))


def lineup(cards: Cards) -> None:
    """Give one hand, in the order written, to every suspect, and print who gets it wrong."""
    given = parse_cards(cards)
    right = PokerHand(given).evaluate()
    print(f"The right answer is {right}.")
    answers = {letter: evaluate(given) for letter, (evaluate, _) in SUSPECTS.items()}
    exposed = [
        f"Exposed: {letter} says {said}." for letter, said in answers.items() if said != right
    ]
    print("\n".join(exposed) or "All twelve suspects agree, so this hand exposes none.")
