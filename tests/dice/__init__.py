"""A course about dice, to show that classroom knows no poker. This file is its library."""

from dataclasses import dataclass

__all__ = ["Die"]


@dataclass(frozen=True, order=True)
class Die:
    face: int

    def __str__(self):
        return f"[{self.face}]"

    def _repr_html_(self):
        return f'<span style="font-size:3em">{"⚀⚁⚂⚃⚄⚅"[self.face - 1]}</span>'


def add_up(dice):
    return sum(die.face for die in dice)
