"""Video poker as a text game, in the assignment's own words."""

from collections.abc import Callable

from pokerlib.cards import Card, Rank
from pokerlib.hand import Category, PokerHand
from pokerlib.rules import line_name
from pokerlib.video_poker import VideoPoker

WELCOME = """--VIDEO POKER--
You have bet 1 token.
This game follows standard 5-card draw poker rules.
Make the best poker hand to earn the highest payout!"""
PROMPT = "Enter the index of a card you wish to discard (or 0 to stop): "
BAD_NUMBER = "You must enter an integer between 0 and 5. Please try again."
REPEATED = """You already selected that card to discard.
Please choose a different card or enter 0 to stop discarding."""
PHRASES = {
    Category.HIGH_CARD: "only a high card",
    Category.PAIR: "a pair",
    Category.TWO_PAIR: "two pair",
    Category.THREE_OF_A_KIND: "three of a kind",
    Category.STRAIGHT: "a straight",
    Category.FLUSH: "a flush",
    Category.FULL_HOUSE: "a full house",
    Category.FOUR_OF_A_KIND: "four of a kind",
    Category.STRAIGHT_FLUSH: "a straight flush",
    Category.ROYAL_FLUSH: "a royal flush",
}

Ask = Callable[[str], str]  # Anything that works like input().


def play(game: VideoPoker, ask: Ask) -> None:
    """Play the round, getting each typed line from ask."""
    limit = game.rules.max_discards
    print(WELCOME)
    print()
    print(current_hand_text(game.hand))
    wild = [str(card) for card in game.hand if game.rules.is_wild(card)]
    if wild:
        print(f"Wild: {'  '.join(wild)}")
    print()
    print(f"You may discard up to {counted(limit, 'card')} to draw the same number of new cards.")
    discards = [game.hand[position - 1] for position in ask_positions(ask, limit)]
    print(discards_text(discards))
    game.draw(discards)
    print()
    print(f"Your final hand:  {row_text(game.hand)}")
    print()
    print(result_text(game))


def ask_positions(ask: Ask, limit: int) -> list[int]:
    """Ask until the player types 0 or has chosen as many cards as the limit allows."""
    positions: list[int] = []
    while len(positions) < limit:
        typed = ask(PROMPT)
        try:
            position = int(typed)
        except ValueError:
            print(BAD_NUMBER)
            continue
        if position == 0:
            break
        if not 1 <= position <= 5:
            print(BAD_NUMBER)
        elif position in positions:
            print(REPEATED)
        else:
            positions.append(position)
    return positions


def row_text(hand: PokerHand) -> str:
    return "  ".join(str(card) for card in hand)


def current_hand_text(hand: PokerHand) -> str:
    """The hand, with each card's position beneath its first character."""
    heading = "Your current hand:  "
    numbers = [str(position).ljust(len(str(card))) for position, card in enumerate(hand, 1)]
    return f"{heading}{row_text(hand)}\n{' ' * len(heading)}{'  '.join(numbers).rstrip()}"


def discards_text(discards: list[Card]) -> str:
    if not discards:
        return "You discard no cards."
    return f"You discard : {', '.join(short_name(card) for card in discards)}."


def short_name(card: Card) -> str:
    """A card as this game names it: "8 of Diamonds", but "King of Hearts"."""
    return card.name if card.rank > Rank.TEN else f"{card.rank.label} of {card.suit.name.title()}"


def result_text(game: VideoPoker) -> str:
    pay = game.payout
    outcome = f"You win {counted(pay, 'token')}." if pay else "You lose."
    if not pay and any(map(game.rules.is_wild, game.hand)):  # It may be more than it looks.
        return f"Your hand does not pay.  {outcome}"
    line = line_name(game.rules, game.hand, pay)
    for category, phrase in PHRASES.items():
        if line == str(category):
            return f"You have {phrase}.  {outcome}"
    return f"Your hand counts as: {line}.  {outcome}"


def counted(number: int, thing: str) -> str:
    """A number of things, such as "1 token" or "6 tokens"."""
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"
