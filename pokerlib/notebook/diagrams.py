"""Pictures of your own objects, as they are just now. Each function draws one under its cell."""

import ast
import operator
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from pokerlib.notebook.looking import attributes, cut, kind_of, label, quietly, words
from pokerlib.notebook.object_boxes import Box, box_of, draw_objects
from pokerlib.notebook.sketch import BLUE, GREY, INK, LINE, PALE_BLUE, RED, SMALL, Sketch, width_of

__all__ = ["buckets", "compare", "objects", "slots", "states"]

MOST_NAMES, MOST_IN_BUCKETS, MOST_SLOTS, MOST_MOVES = 8, 12, 104, 8
WIDEST = 680  # Rows wrap, to fit a narrow window.
RED_SUITS = ("'D'", "'H'", "Suit.DIAMONDS", "Suit.HEARTS")  # as `words` gives them


def objects(*unnamed: object, **named: object) -> None:
    """Draw names, the objects that they refer to, and what those objects hold.

    Give each as name=object, as in objects(low=low, high=high).
    """
    if unnamed or not 1 <= len(named) <= MOST_NAMES:
        raise TypeError(f"Give 1 to {MOST_NAMES} objects, each with a name: objects(card=card).")
    sketch = Sketch()
    sketch.show(draw_objects(sketch, named))


def compare(*unnamed: object, **named: object) -> None:
    """Draw two names and their objects, with what `is` and `==` say: compare(a=a, b=b)."""
    if unnamed or len(named) != 2:
        raise TypeError("Give two objects, each with a name: compare(mine=mine, yours=yours).")
    (left, one), (right, other) = ((cut(name), thing) for name, thing in named.items())
    sketch = Sketch()
    sentences = draw_objects(sketch, named)
    equal, error = quietly(operator.eq, one, other)
    count = "one object" if one is other else "two objects"
    results = {
        f"{left} is {right}": f"{one is other} ({count})",
        f"{left} == {right}": f"raises {error}" if error else words(equal),
    }
    sketch.height += 10
    for question, result in results.items():
        top = sketch.height
        sketch.text(0, top, question, BLUE, bold=True)
        sketch.text(width_of(question) + 24, top, result)
        sentences.append(f"{question}: {result}.")
    sketch.show(sentences)


def buckets(items: Iterable[object]) -> None:
    """Add a list's items to a new set, and draw which it keeps, in one bucket for each hash."""
    if not isinstance(items, Iterable):
        raise TypeError(f"Give a list, as in buckets([2, 5, 2]), and not one {kind_of(items)}.")
    given = list(islice(items, MOST_IN_BUCKETS + 1))
    if len(given) > MOST_IN_BUCKETS:
        raise ValueError(f"There is room for {MOST_IN_BUCKETS} items. Try a slice: items[:5].")
    kept: set[object] = set()
    filed: dict[int, list[tuple[str, bool]]] = {}
    troubles = []
    for item in given:
        (text, trouble), before = label(item, 16), len(kept)
        number, error = quietly(hash, item)
        if error := error or quietly(kept.add, item)[1]:
            troubles.append(f"Adding {text} raises {error}")
        else:
            filed.setdefault(number, []).append((text, len(kept) > before))
        troubles += [trouble] if trouble else []

    sketch, sentences = Sketch(), [f"{len(given)} offered, and the set holds {len(kept)}."]
    sketch.text(0, 0, sentences[0], bold=True)
    inside = [each for bucket in filed.values() for each in bucket]
    width = max((width_of(text) + 44 for text, _ in inside), default=0)
    width, letters = max(width, 100), iter("ABCDEFGHIJKL")
    depth, across = 34 * max(map(len, filed.values()), default=0) + 10, WIDEST // (width + 20)
    for place, (number, bucket) in enumerate(filed.items()):
        name = f"hash {number if abs(number) < 1000 else next(letters)}"
        x, y = place % across * (width + 20), 38 + place // across * (depth + 44)
        _draw_bucket(sketch, x, y, width, depth, name, bucket)
        told = [text if is_kept else f"{text} is left out" for text, is_kept in bucket]
        sentences.append(f"Under {name}: {'; '.join(told)}.")

    notes = ["Simplified: a real set is one table, and the hash says where to look first."]
    if any(abs(number) >= 1000 for number in filed):
        notes.insert(0, "A letter stands for a long number.")
    if len(kept) < len(inside):
        notes.insert(0, "A dashed item was left out, because the set had an equal one.")
    for note in notes:
        sketch.note(note)
    sketch.show(sentences + notes + _draw_troubles(sketch, troubles))


def _draw_bucket(
    sketch: Sketch, x: int, y: int, width: int, depth: int, name: str, held: list[tuple[str, bool]]
) -> None:
    sketch.line((x, y), (x + 7, y + depth), (x + width - 7, y + depth), (x + width, y))
    sketch.centred(x + width // 2, y + depth + 2, name, BLUE, bold=True)
    for number, (text, is_kept) in enumerate(held, 1):
        top = y + depth - 34 * number
        sketch.box(x + 14, top, width - 28, LINE, PALE_BLUE if is_kept else "none", not is_kept)
        sketch.centred(x + width // 2, top, text, INK if is_kept else GREY)


def slots(deck: Any) -> None:
    """Draw a deck's `slots`, or any list, with a gap wherever there is None."""
    row = deck if isinstance(deck, list | tuple) else quietly(getattr, deck, "slots")[0]
    sketch = Sketch()
    if not isinstance(row, list | tuple):
        has = "slots" in attributes(deck)
        found = f"its `slots` is {words(row)}" if has else "it has no `slots` that can be read"
        sketch.show(_draw_troubles(sketch, [f"{words(deck)} is not a list, and {found}"]))
        return
    empty = sum(each is None for each in row)
    heading = f"Slots: {len(row):,}. Full: {len(row) - empty:,}. Empty: {empty:,}."
    sketch.text(0, 0, heading, bold=True)
    labels = [label(each, 14) for each in row[:MOST_SLOTS]]
    width = max([42, *(width_of(text) + 10 for text, _ in labels)])
    across = min(13, WIDEST // (width + 6))
    for place, (each, (text, _)) in enumerate(zip(row, labels)):
        x, y = place % across * (width + 6), 32 + place // across * 62
        is_red = words(attributes(each).get("suit")) in RED_SUITS
        sketch.box(x, y, width, 38, "none" if each is None else PALE_BLUE, each is None)
        colour = GREY if each is None else RED if is_red else INK
        sketch.centred(x + width // 2, y + 6, text, colour, bold=each is not None)
        sketch.centred(x + width // 2, y + 34, str(place), GREY, SMALL)
    sentences = [heading, f"From slot 0: {', '.join(text for text, _ in labels) or 'nothing'}."]
    if len(row) > MOST_SLOTS:
        sentences.append(f"Only the first {MOST_SLOTS} are drawn.")
        sketch.note(sentences[-1])
    sketch.show(sentences + _draw_troubles(sketch, [error for _, error in labels if error]))


def states(thing: object, *moves: str) -> None:
    """Make each move on the object, and draw its attributes before and after.

    A move is a method's call, in quotes: states(game, "draw([1, 4])", "draw([2])").
    """
    if len(moves) > MOST_MOVES:
        raise ValueError(f"There is room for {MOST_MOVES} moves, not {len(moves)}.")
    calls = [_read_move(thing, move) for move in moves]
    seen, errors = [box_of(thing, 10)], []
    for call in calls:
        errors.append(quietly(call)[1])
        seen.append(box_of(thing, 10))

    sketch, width, shown = Sketch(), max(box.width for box in seen), seen[0]
    shown.draw(sketch, width)
    sentences = [f"{shown.title} at first: {shown}."]
    for move, error, box in zip(map(cut, moves), errors, seen[1:]):
        top, outcome = sketch.height, f"raises {error}" if error else ""
        sketch.text(74, top + 6, move, BLUE, bold=True)
        if error:
            sketch.text(74, top + 26, outcome, RED, SMALL)
        said = f"{move} {outcome}".strip().removesuffix(".")
        if str(box) == str(shown):
            foot, bend = shown.y + shown.height, top + 50
            sketch.arrow((20, foot), (10, bend), (66, bend), (56, foot + 1))
            sentences.append(f"{said}. It looks the same afterwards.")
        else:
            box.y = top + (58 if error else 42)
            _draw_next_state(sketch, shown, box, width)
            sentences.append(f"{said}. Then {box}.")
            shown = box
    sketch.show(sentences)


def _draw_next_state(sketch: Sketch, before: Box, after: Box, width: int) -> None:
    foot = before.y + before.height
    sketch.arrow((38, foot), (38, foot + 9), (38, after.y - 9), (38, after.y - 1))
    changed = tuple(name for name, text in after.rows.items() if before.rows.get(name) != text)
    after.draw(sketch, width, changed)


def _read_move(thing: object, move: str) -> Any:
    try:
        match ast.parse(move.strip(), mode="eval").body:
            case ast.Call(ast.Name(name), arguments, []):
                values = [ast.literal_eval(each) for each in arguments]
                return partial(operator.methodcaller(name, *values), thing)
    except (AttributeError, SyntaxError, TypeError, ValueError):
        pass
    raise ValueError(
        f'A move is a call in quotes, with plain values, like "draw([1, 4])". Not {words(move)}.'
    )


def _draw_troubles(sketch: Sketch, troubles: list[str]) -> list[str]:
    sentences = [f"{each.removesuffix('.')}." for each in dict.fromkeys(troubles)][:3]
    for sentence in sentences:
        sketch.note(sentence, RED)
    return sentences
