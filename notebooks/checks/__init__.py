"""The poker course, as classroom sees it. Each lesson's and project's checks are in one module."""

import pokerlib
from classroom import RENDERERS, load_course

from .shared import diagnosis, hands
from .shared.cards import CARDS


def warm_up() -> None:
    import pokerlib.notebook  # noqa: F401  (Every lesson does, and it is slow to load.)

    for cards in hands.every_strength():
        _ = hands.dealt(cards).reached
        _ = hands.dealt([*cards]).reached  # as a stand-in is given them


RENDERERS[pokerlib.Card] = CARDS
COURSE = load_course(
    __name__,
    pokerlib,
    changeable=(pokerlib.Deck, pokerlib.VideoPoker),
    errors=diagnosis.ERRORS,
    edits=diagnosis.EDITS,
    sightings=[diagnosis.categories_as_text],
    warm_up=warm_up,
    alike=[("rank", "suit")],
    quiz_lesson="2b",
)
