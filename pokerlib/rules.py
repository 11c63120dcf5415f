"""What a video poker machine pays, and how many cards it lets you change."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from types import MappingProxyType
from typing import Any

from pokerlib.cards import Card, Cards, Rank, parse_cards, to_rank, whole_number
from pokerlib.hand import Category, PokerHand, as_hand
from pokerlib.wild import can_make

LINE_NAMES = {category: str(category) for category in Category}


@dataclass(frozen=True)
class Rules:
    """A pay table in whole tokens, for a stake of one. A category left out pays 0.

    >>> rules = Rules({Category.PAIR: 1}, lowest_pair=Rank.JACK)
    >>> rules.payout("JS JH 2D 5C 9S"), rules.payout("10S 10H 2D 5C 9S")
    (1, 0)

    For a house rule, write a child class with a payout of its own, as house_rules.py does.
    """

    pays: Mapping[Category, int]
    lowest_pair: Rank = Rank.TWO
    max_discards: int = 3

    def __post_init__(self) -> None:
        if not isinstance(self.pays, Mapping):
            raise TypeError(f"pays must be a dict such as {{Category.PAIR: 1}}, not {self.pays!r}.")
        table = dict.fromkeys(Category, 0)
        for category, pay in self.pays.items():
            if not isinstance(category, Category):
                raise TypeError(f"{category!r} is not a Category, such as Category.FLUSH.")
            table[category] = whole_number(pay, f"The payout for {category}")
            if pay < 0:
                raise ValueError(f"The payout for {category} cannot be negative: {pay}.")
        if not 0 <= whole_number(self.max_discards, "max_discards") <= 5:
            raise ValueError(f"max_discards must be from 0 to 5, not {self.max_discards}.")
        object.__setattr__(self, "pays", MappingProxyType(table))  # A dict that cannot change.
        object.__setattr__(self, "lowest_pair", to_rank(self.lowest_pair))

    def payout(self, hand: Cards) -> int:
        """The tokens paid for a final hand. The stake is not taken off."""
        hand = as_hand(hand)
        category = hand.evaluate()
        has_minimum = self.lowest_pair > Rank.TWO
        if has_minimum and category == Category.PAIR and hand.strength[1] < self.lowest_pair:
            return 0
        return self.pays[category]

    def pay_line(self, hand: Cards) -> str:
        """What the machine calls a final hand. A house rule may have names of its own."""
        return LINE_NAMES[as_hand(hand).evaluate()]

    def is_wild(self, card: Card) -> bool:
        """Whether the machine marks this card as wild. What that is worth is up to payout."""
        return False

    def check_discards(self, hand: PokerHand, discards: Cards) -> list[Card]:
        """The discards as a list, or an error if the rules do not allow them."""
        cards = parse_cards(discards)
        for card in cards:
            if card not in hand:
                raise ValueError(f"You cannot discard {card}: it is not in the hand {hand}.")
        if len(cards) > self.max_discards:
            raise ValueError(
                f"Too many discards: the limit is {self.max_discards}, and you chose {len(cards)}."
            )
        return cards

    def __hash__(self) -> int:
        return hash((tuple(self.pays.values()), self.lowest_pair, self.max_discards))

    # These two are for copy and pickle, which cannot handle a dict that cannot change.
    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "pays": dict(self.pays)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, pays=MappingProxyType(state["pays"]))

    def __repr__(self) -> str:
        pays = {category: pay for category, pay in self.pays.items() if pay}
        limits = f"lowest_pair={self.lowest_pair!r}, max_discards={self.max_discards}"
        return f"{type(self).__name__}({pays}, {limits})"


def require_rules(rules: object) -> None:
    if isinstance(rules, type) and issubclass(rules, Rules):
        raise TypeError(f"rules must be a Rules, not the class itself: call {rules.__name__}(...).")
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, such as ANY_PAIR, not {rules!r}.")
    if not hasattr(rules, "pays"):
        raise TypeError(f"{type(rules).__name__}.__init__ must call super().__init__(pays, ...).")


def overrides(rules: Rules, method: str) -> bool:
    return getattr(getattr(rules, method), "__func__", None) is not getattr(Rules, method)


def has_house_rules(rules: Rules) -> bool:
    """Whether there is more to this machine's pay lines than its table."""
    return overrides(rules, "payout") or overrides(rules, "pay_line")


def checked_payout(rules: Rules, hand: PokerHand) -> int:
    """What the hand pays, or an error that shows the hand if a house rule goes wrong on it."""
    if not overrides(rules, "payout"):
        return rules.payout(hand)
    first, second = whole_payout(rules, hand), whole_payout(rules, hand)
    if first != second:
        raise varying(rules, hand, f"{first} and then {second}")
    return first


def whole_payout(rules: Rules, hand: PokerHand) -> int:
    try:
        pay: Any = rules.payout(hand)
    except Exception as error:
        raise _failure(rules, "payout", hand, error) from error
    if type(pay) is int and pay >= 0:
        return pay
    if isinstance(pay, bool) or not isinstance(pay, Real) or pay % 1 != 0:
        advice = "Is a return missing?" if pay is None else "A pay must be a whole number."
    elif pay < 0:
        advice = "A pay cannot be negative: a losing hand pays 0."
    else:
        return int(float(pay))
    raise ValueError(f"{type(rules).__name__}.payout gave {pay!r} for the hand {hand}. {advice}")


def varying(rules: Rules, hand: PokerHand, answers: str) -> ValueError:
    return ValueError(
        f"{type(rules).__name__} gave two different answers for the hand {hand}: {answers}. "
        "A pay must depend on the hand alone, and not on luck or on earlier hands."
    )


def _failure(rules: Rules, method: str, hand: PokerHand, error: Exception) -> ValueError:
    problem = f"{type(error).__name__}: {error}"
    return ValueError(f"{type(rules).__name__}.{method} failed on the hand {hand}. {problem}")


def line_name(rules: Rules, hand: PokerHand, pay: int) -> str:
    """The name of the line that pays this hand, even if the house rule gives it none."""
    try:
        name: object = rules.pay_line(hand)
        if not isinstance(name, str | Category):
            raise TypeError(f"It must return the line's name, not {name!r}.")
        if str(name) != LINE_NAMES[hand.evaluate()]:
            return str(name)
        if pay and overrides(rules, "is_wild") and any(map(rules.is_wild, hand)):
            return _wild_line(rules, hand, pay)
    except Exception as error:
        raise _failure(rules, "pay_line", hand, error) from error
    is_as_named = overrides(rules, "pay_line") or pay == Rules.payout(rules, hand)
    return str(name) if is_as_named else f"{name} (house rule)"


def _wild_line(rules: Rules, hand: PokerHand, pay: int) -> str:
    """The best line of the table that has this pay, and that the wild cards could complete."""
    tame = [card for card in hand if not rules.is_wild(card)]
    is_as_it_stands = pay == Rules.payout(rules, hand)
    if len(tame) == 4 or not is_as_it_stands:  # Many machines let only one card be wild at a time.
        for category in reversed(Category):
            if rules.pays[category] == pay and can_make(category, tame):
                return LINE_NAMES[category]
    return LINE_NAMES[hand.evaluate()] if is_as_it_stands else "Wild hand"


# The assignment's machine.
ANY_PAIR = Rules(
    {
        Category.PAIR: 1,
        Category.TWO_PAIR: 2,
        Category.THREE_OF_A_KIND: 3,
        Category.STRAIGHT: 4,
        Category.FLUSH: 6,
        Category.FULL_HOUSE: 9,
        Category.FOUR_OF_A_KIND: 25,
        Category.STRAIGHT_FLUSH: 50,
        Category.ROYAL_FLUSH: 250,
    }
)

# The casino's "9/6" machine, named for what a full house and a flush pay.
JACKS_OR_BETTER = Rules(
    {**ANY_PAIR.pays, Category.ROYAL_FLUSH: 800}, lowest_pair=Rank.JACK, max_discards=5
)
