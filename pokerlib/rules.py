"""What a video poker machine pays, and how many cards it lets you change."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from pokerlib.cards import Card, Cards, Rank, parse_cards, to_rank, whole_number
from pokerlib.hand import Category, PokerHand


@dataclass(frozen=True)
class Rules:
    """A pay table in whole tokens, for a stake of one. A category left out pays 0.

    >>> rules = Rules({Category.PAIR: 1}, lowest_pair=Rank.JACK)
    >>> rules.payout("JS JH 2D 5C 9S"), rules.payout("10S 10H 2D 5C 9S")
    (1, 0)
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
        if not isinstance(hand, PokerHand):
            hand = PokerHand(hand)
        category = hand.evaluate()
        if category == Category.PAIR and hand.strength[1] < self.lowest_pair:
            return 0
        return self.pays[category]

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

    def __reduce__(self) -> tuple[object, ...]:
        """Tell copy and pickle how to make these rules again."""
        return Rules, (dict(self.pays), self.lowest_pair, self.max_discards)

    def __repr__(self) -> str:
        pays = {category: pay for category, pay in self.pays.items() if pay}
        return f"Rules({pays}, lowest_pair={self.lowest_pair!r}, max_discards={self.max_discards})"


def require_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, such as ANY_PAIR, not {rules!r}.")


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
