"""A finished Card as lesson 1a describes it, which lesson 1b lends to the student."""

from pokerlib import cards


class Card:
    """Its rank is from 1 (the ace) to 13, and its suit is "D", "H", "S" or "C".

    >>> [Card(1, "S")], str(Card(1, "S"))
    ([Card(1, 'S')], 'AS')
    """

    def __init__(self, rank: int, suit: str) -> None:
        if rank not in range(1, 14):
            raise ValueError(f"There is no rank {rank!r}. A rank is a number from 1 to 13.")
        if suit not in ("D", "H", "S", "C"):
            raise ValueError(f"There is no suit {suit!r}. A suit is one of the letters in SUITS.")
        self.rank = rank
        self.suit = suit

    def __str__(self) -> str:
        return str(cards.Card(self.rank, self.suit))

    def __repr__(self) -> str:
        return f"Card({self.rank}, {self.suit!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and (self.rank, self.suit) == (other.rank, other.suit)

    def __hash__(self) -> int:
        return hash((self.rank, self.suit))
