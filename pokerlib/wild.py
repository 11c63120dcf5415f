"""What wild cards could make of a hand."""

from collections.abc import Sequence

from pokerlib.cards import Card, Rank
from pokerlib.hand import WHEEL, Category


def can_make(category: Category, tame: Sequence[Card]) -> bool:
    """Whether these cards fit into a hand of that category, if the rest of the five are wild.

    >>> from pokerlib.cards import parse_cards
    >>> [str(each) for each in Category if can_make(each, parse_cards("8S 8H 9D KC"))]
    ['High Card', 'Pair', 'Two Pair', 'Three of a Kind']
    """
    ranks = [card.rank for card in tame]
    wild = 5 - len(tame)
    most, second, *_ = sorted([*map(ranks.count, set(ranks)), 0, 0], reverse=True)
    match category:
        case Category.PAIR:
            return most + wild >= 2
        case Category.TWO_PAIR:
            return min(most, 2) + min(second, 2) + wild >= 4
        case Category.THREE_OF_A_KIND:
            return most + wild >= 3
        case Category.STRAIGHT:
            is_close = not ranks or max(ranks) - min(ranks) <= 4 or set(ranks) <= set(WHEEL)
            return most <= 1 and is_close
        case Category.FLUSH:
            return all(card.suit == tame[0].suit for card in tame)
        case Category.FULL_HOUSE:
            return min(most, 3) + min(second, 2) + wild == 5
        case Category.FOUR_OF_A_KIND:
            return most + wild >= 4
        case Category.STRAIGHT_FLUSH:
            return can_make(Category.STRAIGHT, tame) and can_make(Category.FLUSH, tame)
        case Category.ROYAL_FLUSH:
            return all(rank >= Rank.TEN for rank in ranks) and can_make(Category.FLUSH, tame)
    return True
