"""The poker course, as classroom sees it. Each lesson's and project's checks are in one module."""

import re

import pokerlib
from classroom import RENDERERS, load_course

from .shared import diagnosis, hands
from .shared.cards import CARDS


def warm_up() -> None:
    import pokerlib.notebook  # noqa: F401  (Every lesson does, and it is slow to load.)

    for cards in hands.every_strength():
        hands.category_of(cards)
    hands.duels()


def guess_project(text: str) -> str:
    if not re.search(r"^def (play|report)\b", text, re.M):
        return ""
    is_showdown = re.search(r"^def (report|winner)\b|def get_random_card", text, re.M)
    return "showdown" if is_showdown else "video_poker"


RENDERERS[pokerlib.Card] = CARDS
COURSE = load_course(
    __name__,
    pokerlib,
    changeable=(pokerlib.Deck, pokerlib.VideoPoker),
    errors=diagnosis.ERRORS,
    edits=diagnosis.EDITS,
    sightings=[diagnosis.categories_as_text],
    warm_up=warm_up,
    guess_project=guess_project,
)
