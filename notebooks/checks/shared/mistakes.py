"""Misunderstandings of poker that the checks know by the answers that they give.

A check sees only what an answer does, so each wording must be true of any code that does that.
"""

from enum import IntEnum
from typing import Self


class Mistake(IntEnum):
    """A name and its wording. Each also equals its number, which programs may have stored."""

    wording: str

    def __new__(cls, number: int, wording: str) -> Self:
        mistake = int.__new__(cls, number)
        mistake._value_, mistake.wording = number, wording
        return mistake

    ACE_ONLY_HIGH = (
        1,
        "The ace never counts as low, but A 2 3 4 5 is a straight too. With the ace as 14, that "
        "hand's sorted ranks are [2, 3, 4, 5, 14].",
    )
    ACE_ONLY_LOW = (
        2,
        "The ace never counts as high. It ranks above the king, even when it is written as 1.",
    )
    WRAPS_ROUND = (
        3,
        "Straights wrap round the ace. An ace can end a straight, but never be in the middle.",
    )
    SPANS_FOUR = (
        4,
        "Ends that are four apart are taken as a straight. All five ranks must also differ.",
    )
    ACE_COMPLETES_ANY_RUN = (
        5,
        "An ace completes any run of four. It completes only 2 3 4 5 and 10 J Q K.",
    )
    MISSES_A_CARD = (
        6,
        "Only four of the cards count: the one at the end is left out. Check the positions that "
        "your code reaches.",
    )
    ONE_GROUP_AS_TWO_PAIR = (
        7,
        "Cards that are all of one rank count as two pair. The two pairs must be of different "
        "ranks.",
    )
    LOWEST_FIRST = (
        8,
        "A hand gets the lowest category that fits it. A full house is a pair too, so try the "
        "best category first.",
    )
    THREE_AS_FULL_HOUSE = (
        9,
        "Three cards of one rank are enough to pass. A full house also needs the other two to "
        "match each other.",
    )
    TRIPLE_AT_ONE_END = (
        10,
        "The three matching cards are found at only one end. Sorted, they can be first or last.",
    )
    WHEEL_ACE_HIGH = (
        11,
        "A 2 3 4 5 counts as ace high. Its ace is low, which makes it the weakest straight.",
    )
    CARDS_NOT_GROUPS = (
        12,
        "The cards are compared from the highest down. Compare the biggest group first: J J J 5 5 "
        "beats 9 9 9 K K.",
    )
    KICKERS_IGNORED = (
        13,
        "Some of the cards are never compared. When the matched cards are level, every kicker "
        "counts, from the highest down.",
    )
    FLUSH_BY_TOP_CARD = (
        14,
        "A flush is judged by its top card alone. If those are level, go on to the next cards.",
    )
    PAIRS_ADDED = (
        15,
        "The ranks of the two pairs are added up. The higher pair decides first, by itself.",
    )
    LOWEST_CARDS_FIRST = (
        16,
        "Lower cards are compared before higher ones. Start from the highest.",
    )
    SUITS_BREAK_TIES = (
        17,
        "Suits break ties. No suit beats another, so compare ranks and not whole cards.",
    )
    LOOSE_ROYAL = (
        18,
        "Another straight flush counts as royal. Holding an ace, or a king, is not enough: only "
        "10 J Q K A is royal.",
    )
    RANK_AS_TEXT = (
        19,
        "A rank is handled as text. There, '10' is two characters, and the first alone is '1'. So "
        "it sorts before '2', as 'K' does before 'Q'.",
    )
    HALF_AN_EQUALITY = (
        20,
        "`__eq__` or `__hash__` is missing, or leaves something out. A card needs both, and each "
        "should use the rank and the suit.",
    )
    SHUFFLE_STORED = (
        21,
        "`self.slots` is given the result of the shuffle. `random.shuffle` mixes the list in "
        "place, and returns None.",
    )
    DEALT_CARD_STAYS = (
        22,
        "A dealt card stays in the deck. It has to be deleted before it is returned.",
    )
    RETRIES_FOR_EVER = (
        23,
        "The code keeps trying until it finds a card. An empty deck has none, and nothing notices "
        "that.",
    )
    SLOTS_SHRINK = (
        24,
        "Deleting a card shrinks the list. Put None in its slot, so that there are always 52.",
    )
    POSITIONS_SHIFT = (
        25,
        "The cards move part-way through the draw. Once one has gone, the next position means a "
        "different card.",
    )
    DISCARDS_UNCHECKED = (
        26,
        "One of the rules for discards is not kept. Refuse a repeat, a number out of range, and "
        "anything that is not a number. A refusal uses no turn. Stop at the third good discard.",
    )
    DISCARD_RETURNS = (
        27,
        "A discard can be drawn again. New cards come only from the 47 that were not dealt.",
    )
    EXACTLY = (
        28,
        "Some better hands are turned away. Each predicate means 'at least', so a better hand can "
        "pass it too.",
    )
    SUITS_IGNORED = (
        29,
        "The suits make no difference to your answer, but this hand needs all five to be the same.",
    )
    RANKS_IGNORED = 30, "The ranks make no difference to your answer: any flush passes."
    EITHER_FOR_BOTH = 31, "A straight or a flush is enough to pass. It has to be both at once."
    ANY_TWO_RANKS = (
        32,
        "Any hand with just two different ranks passes, but a full house has two, and so has four "
        "of a kind.",
    )
    REVERSED = 33, "The order is back to front: what should come first comes last."
    SUITS_BY_ALPHABET = (
        34,
        "The suits are ordered by the alphabet, and not by their places in `SUITS`.",
    )
    CATEGORY_IGNORED = (
        35,
        "Only the ranks are compared, so a straight or a flush counts for nothing. The category "
        "comes first.",
    )
    NO_TIE = 36, "There is no outcome for a tie, so level hands are given a winner."
    STAKE_TAKEN_OFF = (
        37,
        "The stake is taken off. The payout is everything that the machine hands back.",
    )
