"""Finding the cards in text, however people type or paste them."""

import re
import unicodedata

LONGEST_TEXT = 2000  # All 52 cards, written out in words, take under half of this.

RANK_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_WORDS += ["jack", "queen", "king", "ace"]
RANKS = {word: rank for rank, word in enumerate(RANK_WORDS, start=2)}
RANKS |= {str(rank): rank for rank in range(2, 11)}
RANKS |= {"t": 10, "j": 11, "q": 12, "k": 13, "a": 14}

SUIT_SPELLINGS = {
    "D": ("diamonds", "diamond", "d", "♦", "♢"),
    "H": ("hearts", "heart", "h", "♥", "♡", "❤"),
    "S": ("spades", "spade", "s", "♠", "♤"),
    "C": ("clubs", "club", "c", "♣", "♧"),
}
SUIT_LETTERS = {spelling: letter for letter, row in SUIT_SPELLINGS.items() for spelling in row}

# A pattern tries its choices from the left, and both tables list long spellings first.
CARD = re.compile(rf"({'|'.join(RANKS)})\s*(?:of\s*)?({'|'.join(SUIT_LETTERS)})", re.ASCII | re.I)
GAP = re.compile(r"""(?:[\s,;.'"“”()\[\]/]|\band\b)*""")
INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f]")  # Phones add these to ♥ and ♠.


def read_cards(text: str) -> list[tuple[int, str]]:
    """The rank's number and the suit's letter of each card in the text.

    >>> read_cards("10h, Two of Diamonds")
    [(10, 'H'), (2, 'D')]
    """
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"That text is too long to be cards: the limit is {LONGEST_TEXT} letters.")
    text = unicodedata.normalize("NFKC", INVISIBLE.sub("", text))
    cards = []
    position = _after_gap(text, 0)
    while position < len(text):
        found = CARD.match(text, position)
        if not found:
            raise ValueError(
                f"{_word_at(text, position)!r} is not a card. Write a rank (2 to 10, J, Q, K or A) "
                "and then a suit (D, H, S or C), as in 10H or 'Ace of Spades'."
            )
        cards.append((RANKS[found[1].lower()], SUIT_LETTERS[found[2].lower()]))
        position = _after_gap(text, found.end())
    return cards


def _after_gap(text: str, position: int) -> int:
    gap = GAP.match(text, position)
    return gap.end() if gap else position


def _word_at(text: str, position: int) -> str:
    """The whole word, or "rank of suit" phrase, that the position falls in."""
    words = re.finditer(r"[^\s,]+(?: of [^\s,]+)?", text)
    return next(word[0] for word in words if word.end() > position)
