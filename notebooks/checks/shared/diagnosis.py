"""What diagnosis knows of poker: some bugs, the edits that would mend them, and some errors."""

import ast
from collections.abc import Iterator
from dataclasses import FrozenInstanceError

from classroom.diagnosis import bugs
from classroom.diagnosis.bugs import BugKind, Sign
from classroom.diagnosis.edit import EditRule, Ideas
from classroom.diagnosis.errors import Meaning, Rule, Site, saying
from classroom.diagnosis.expression_edits import role, text
from classroom.diagnosis.observing import Observed
from classroom.diagnosis.sightings import Sighting
from classroom.diagnosis.value_edits import (
    COLLECTIONS,
    last_word,
    may_be_converted,
    meets_text,
    value_of,
)
from pokerlib.hand import Category, PokerHand

from .cards import card_like

WHOLE_CARDS = BugKind(Sign.TYPICAL, note="A card is not the same as its rank or its suit.")
CATEGORY_AS_TEXT = (
    "`{}` compares a category with text, and those are never equal. Name a category in this way: "
    "`Category.TWO_PAIR`."
)
HAND_OR_CATEGORY = BugKind(
    Sign.TYPICAL, note="A list of cards, a hand and its category are three different things."
)
CATEGORY_ALONE = BugKind(
    Sign.TELLING, "`evaluate()` gives only the category. Within a category, the ranks matter too."
)
ACE_AS_WRITTEN = BugKind(Sign.TYPICAL, note="An ace is written as 1, but it counts as high.")


def for_an_ace(node: ast.expr, observed: Observed) -> Ideas:
    match node:
        case ast.Constant(1 | 13 | 14 as number) if type(number) is int:
            yield role(node, observed), "14" if number == 1 else "1"
        case ast.List([ast.Constant(1), *rest]) | ast.Set([ast.Constant(1), *rest]) if (
            len(rest) == 4
        ):
            yield bugs.USUAL, text(node, elts=[*rest, ast.Constant(14)])
        case ast.Attribute(_, "rank" | "suit" as part) if observed.slot[node][1] != "func":
            yield bugs.USUAL, text(node, attr="suit" if part == "rank" else "rank")
            ranks = [value for each, value in observed.values.items() if last_word(each) == "rank"]
            if any(type(rank) is int and rank == 1 for rank in ranks):
                yield ACE_AS_WRITTEN, f"14 if {text(node)} == 1 else {text(node)}"


def for_cards(node: ast.expr, observed: Observed) -> Ideas:
    match node:
        case ast.Call(ast.Attribute(hand, "evaluate")):
            yield CATEGORY_ALONE, f"({text(hand)}).strength"
    if not may_be_converted(node, observed):
        return
    it, value = f"({text(node)})", value_of(node, observed)
    if card_like(value):
        yield from ((WHOLE_CARDS, f"{it}.{part}") for part in ("rank", "suit"))
        yield bugs.TEXT_OR_VALUE if meets_text(node, observed) else bugs.OTHER, f"str{it}"
        yield from ((bugs.OTHER, each) for each in (f"{it}.name", f"[{it}]"))
    is_row = isinstance(value, (*COLLECTIONS, PokerHand)) and not isinstance(value, Iterator)
    if is_row and card_like(next(iter(value), None)):
        yield from ((WHOLE_CARDS, f"[_.{part} for _ in {it}]") for part in ("rank", "suit"))
        yield HAND_OR_CATEGORY, f"PokerHand{it}" if isinstance(value, list) else f"list{it}"
        yield HAND_OR_CATEGORY, f"PokerHand({it}).evaluate()"
        yield bugs.OTHER, f"{it}[0]"


def categories_as_text(observed: Observed) -> Iterator[Sighting]:
    for node in observed.expressions:
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            sides = {type(observed.values.get(each)) for each in (node.left, *node.comparators)}
            if sides == {Category, str}:
                yield Sighting(CATEGORY_AS_TEXT.format(ast.unparse(node)), observed, node)


def about_a_card(error: BaseException, site: Site | None) -> Meaning | None:
    match error:
        case _ if site is None or site.frame.f_code.co_name == "__eq__":
            return None
        case FrozenInstanceError():
            return Meaning(
                "A card cannot be changed: put the value in a variable of your own.", True
            )
        case AttributeError(name="rank" | "suit" | "evaluate" | "name", obj=list() | int() | str()):
            wanted = "a `PokerHand`" if error.name == "evaluate" else "a card"
            found = type(error.obj).__name__
            return Meaning(f"A value of the type `{found}` is used as if it were {wanted}.")
    return None


EDITS: list[EditRule] = [for_an_ace, for_cards]
ERRORS: list[Rule] = [
    about_a_card,
    saying(
        r"not supported between instances of 'PokerHand' and 'PokerHand'",
        "Two hands cannot be put in order as they are. Compare their strengths.",
    ),
    saying(
        r"TypeError.*[(\[].*[)\]] is not a card",
        "A whole list or tuple stands where one card is wanted. A `*` in front unpacks it.",
    ),
]
