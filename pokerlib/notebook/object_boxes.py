"""Objects as boxes, with an arrow for each name or attribute that leads to one."""

from dataclasses import dataclass, field
from typing import Any

from pokerlib.cards import Card
from pokerlib.notebook.looking import contents, cut, has_parts, kind_of, words
from pokerlib.notebook.sketch import BLUE, GREY, LINE, PALE_BLUE, PALE_YELLOW, Sketch, width_of

MOST_ROWS = 6  # in one box
GAP, PAD = 70, 10


@dataclass
class Box:
    """What one object looks like just now."""

    title: str
    rows: dict[str, str]  # An empty text leaves room for an arrow.
    footer: str = ""
    x: int = 0
    y: int = 0
    names: list[str] = field(default_factory=list)

    @property
    def indent(self) -> int:
        return max((width_of(name) + 2 * PAD for name in self.rows), default=0)

    @property
    def width(self) -> int:
        rows = [self.indent + width_of(text) for text in self.rows.values()]
        return max(100, width_of(self.title), width_of(self.footer), *rows) + 2 * PAD

    @property
    def height(self) -> int:
        return LINE * (1 + len(self.rows) + bool(self.footer))

    def top_of(self, name: str) -> int:
        return self.y + LINE * (1 + list(self.rows).index(name))

    def draw(self, sketch: Sketch, width: int, marked: tuple[str, ...] = ()) -> None:
        sketch.shade(self.x, self.y, width, PALE_BLUE)
        sketch.text(self.x + PAD, self.y, self.title, bold=True)
        for name, text in self.rows.items():
            if name in marked:
                sketch.shade(self.x, self.top_of(name), width, PALE_YELLOW)
            sketch.text(self.x + PAD, self.top_of(name), name, GREY)
            sketch.text(self.x + PAD + self.indent, self.top_of(name), text, bold=name in marked)
        if self.footer:
            sketch.text(self.x + PAD, self.y + self.height - LINE, self.footer, GREY)
        sketch.box(self.x, self.y, width, self.height)

    def __str__(self) -> str:
        parts = [f"{name} = {text}" for name, text in self.rows.items()]
        return ", ".join(parts + ([self.footer] if self.footer else []))


def box_of(thing: object, most: int = MOST_ROWS) -> Box:
    if not has_parts(thing):
        return Box(kind_of(thing), {}, words(thing))
    inside, more = contents(thing, most)
    nothing = "empty" if isinstance(thing, list | tuple | dict) else "no attributes"
    footer = f"and {more:,} more" if more else "" if inside else nothing
    return Box(kind_of(thing), {name: words(each) for name, each in inside.items()}, footer)


def draw_objects(sketch: Sketch, named: dict[str, Any]) -> list[str]:
    """Names on the left, then their objects, then the lists and objects that those hold."""
    first = {id(each): each for each in named.values()}
    second = {id(each): each for thing in first.values() for each in _held(thing)}
    things = first | second
    boxes = {key: box_of(thing) for key, thing in things.items()}
    for name, thing in named.items():
        boxes[id(thing)].names.append(cut(name))
    links = [
        (boxes[key], name, boxes[id(each)])
        for key, thing in things.items()
        for name, each in contents(thing, MOST_ROWS)[0].items()
        if id(each) in boxes and has_parts(each) and name in boxes[key].rows
    ]
    for box, name, _ in links:
        box.rows[name] = ""

    left, right_of = max(width_of(cut(name)) for name in named) + GAP, {}
    for column in (list(first), [key for key in second if key not in first]):
        width, top = max((boxes[key].width for key in column), default=0), 0
        for box in (boxes[key] for key in column):
            box.x, box.y = left, top
            box.draw(sketch, width)
            _draw_names(sketch, box)
            top += max(box.height, LINE * len(box.names)) + 16
        right_of[left] = left + width
        left += width + GAP
    for box, name, target in links:
        _draw_link(sketch, box, name, target, right_of)

    numbers = {id(box): number for number, box in enumerate(boxes.values(), 1)}
    for box, name, target in links:
        box.rows[name] = f"object {numbers[id(target)]}"
    return [_sentence(box, numbers[id(box)]) for box in boxes.values()]


def _held(thing: object) -> list[Any]:
    """The attributes that get boxes of their own. A list's items are written in the list."""
    inside = [] if isinstance(thing, list | tuple) else contents(thing, MOST_ROWS)[0].values()
    return [each for each in inside if has_parts(each) and not isinstance(each, tuple | Card)]


def _draw_names(sketch: Sketch, box: Box) -> None:
    for number, name in enumerate(box.names):
        top, start = box.y + LINE * number, box.x - GAP + PAD
        middle, end = top + LINE // 2, box.y + min(LINE // 2 + 14 * number, box.height - 6)
        sketch.text(box.x - GAP - width_of(name), top, name, BLUE, bold=True)
        sketch.arrow((start, middle), (start + 25, middle), (box.x - 25, end), (box.x - 1, end))


def _draw_link(sketch: Sketch, box: Box, name: str, target: Box, right_of: dict[int, int]) -> None:
    y, end_y = box.top_of(name) + LINE // 2, target.y + LINE // 2
    if target.x < box.x:
        start, pull = box.x, box.x - 40
    else:
        start, pull = box.x + PAD + box.indent + 4, right_of[box.x] + 60
    if target.x > box.x:
        end, push = target.x - 1, target.x - 45
    else:
        end, push = right_of[target.x] + 1, right_of[target.x] + 45
    sketch.arrow((start, y), (pull, y), (push, end_y), (end, end_y))


def _sentence(box: Box, number: int) -> str:
    named = f", named {' and '.join(box.names)}" if box.names else ""
    return f"Object {number} ({box.title}){named}: {box}."
