"""Two ways to put cards in order, each as a sort key and as a comparator."""

from pokerlib.cards import Card


def by_value(card: Card) -> tuple[int, int]:
    """A sort key: low ranks first and aces last. Suits order the cards of one rank."""
    return card.rank, card.suit.place


def by_suit(card: Card) -> tuple[int, int]:
    """A sort key: diamonds, hearts, spades, clubs. Ranks order the cards of one suit."""
    return card.suit.place, card.rank


def compare_by_value(first: Card, second: Card) -> int:
    """-1 if the first card comes earlier by value, 1 if later, and 0 for the same card.

    >>> compare_by_value(Card.parse("KS"), Card.parse("AD"))
    -1
    """
    return _compare(by_value(first), by_value(second))


def compare_by_suit(first: Card, second: Card) -> int:
    """-1 if the first card comes earlier by suit, 1 if later, and 0 for the same card.

    >>> compare_by_suit(Card.parse("KS"), Card.parse("AD"))
    1
    """
    return _compare(by_suit(first), by_suit(second))


def _compare(first: tuple[int, int], second: tuple[int, int]) -> int:
    if first == second:
        return 0
    return -1 if first < second else 1
