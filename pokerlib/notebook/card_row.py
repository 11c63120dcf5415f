"""Five cards to click on."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from pokerlib.cards import Card
from pokerlib.console import counted
from pokerlib.drawing import face_url


class CardRow(widgets.HBox):
    """A click marks a card as a discard, up to a limit. `on_click` gets any complaint, or ""."""

    def __init__(self, on_click: Callable[[str], None]) -> None:
        self.buttons = [widgets.ToggleButton() for _ in range(5)]
        self._faces = widgets.HTML(layout={"display": "none"})
        self._on_click = on_click
        super().__init__([*self.buttons, self._faces])
        self.add_class("poker-cards")
        for button in self.buttons:
            button.observe(self._toggled, "value")
        self.show([])

    @property
    def marked(self) -> list[int]:
        """The places of the discards."""
        return [place for place, button in enumerate(self.buttons) if button.value]

    def show(
        self,
        cards: Sequence[Card],
        limit: int = 0,
        words: Sequence[str] = (),
        wild: Sequence[Card] = (),
    ) -> None:
        """Lay out new cards, or with none their backs. `words` replace KEEP and DISCARD."""
        self._cards, self._limit, self._words, self._wild = cards, limit, words, wild
        # A button holds only text, so its picture has to come from a style.
        faces = "".join(
            f".poker-{card} {{ --face: url({face_url(card.rank.label, card.suit.symbol)}) }}"
            for card in cards
        )
        self._faces.value = f"<style>{faces}</style>"
        for place, button in enumerate(self.buttons):
            button.unobserve(self._toggled, "value")
            button.value, button.disabled = False, limit == 0
            button.observe(self._toggled, "value")
            self._label(place)

    def _label(self, place: int) -> None:
        button = self.buttons[place]
        if not self._cards:
            button.description, button.tooltip, button._dom_classes = "?", "", ["poker-back"]
            return
        card = self._cards[place]
        word = self._words[place] if self._words else "DISCARD" if button.value else "KEEP"
        wild = " wild" if card in self._wild else ""
        button.description = f"{card.rank.label}{card.suit.symbol}{wild}\n{word}"
        button.tooltip = card.name
        button._dom_classes = [f"poker-{card}", *(["poker-wild"] if wild else [])]

    def _toggled(self, change: dict[str, widgets.ToggleButton]) -> None:
        if len(self.marked) > self._limit:
            change["owner"].value = False
            most = counted(self._limit, "discard")
            if self._limit:
                self._on_click(f"The limit is {most}. First click a marked card, to keep it.")
        else:
            self._label(self.buttons.index(change["owner"]))
            self._on_click("")
