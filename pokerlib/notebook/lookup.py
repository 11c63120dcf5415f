"""A picture of how Python finds a name: on the object, in its class, and then in each parent.

It is made of real text, so a screen reader can read it, and it takes the page's own colours.
"""

import inspect
from collections.abc import Collection
from html import escape

from IPython.display import display

BOX = "display:inline-block;vertical-align:top;margin:4px 0;padding:6px 12px;border-radius:8px"
ARROW = "display:inline-block;vertical-align:top;margin:12px 8px;font-size:20px"
FOUND = "#009e73"


def show_lookup(thing: object, name: str) -> None:
    """Draw the places where Python looks for `thing.name`, in order, and mark where it stops."""
    if not isinstance(name, str):
        raise TypeError('Give the name in quotes, as in show_lookup(die, "roll").')
    if inspect.isclass(thing):
        raise TypeError(f"Give an object, and not the class {thing.__name__} itself.")
    places: list[tuple[str, Collection[str]]] = [("the object", getattr(thing, "__dict__", {}))]
    for kind in type(thing).__mro__:
        if kind is not object or name in vars(object):  # Every class's last ancestor.
            places.append((f"class {kind.__name__}", vars(kind)))
    holders = [title for title, names in places if name in names]

    boxes, stopped = [], False
    for title, names in places:
        mark = "overridden" if stopped else "found"
        boxes.append(_box(title, names, name, mark, is_reached=not stopped))
        stopped = stopped or name in names
    route = ", then ".join(title for title, _ in places)
    result = f"It finds {name} in {holders[0]}, and stops." if holders else f"None has {name}."
    words = f"Python's search goes: {route}. {result}"
    arrow = f' <span style="{ARROW}">→</span> '
    html = f"<div>{arrow.join(boxes)}<p>{escape(words)}</p></div>"
    display({"text/html": html, "text/plain": words}, raw=True)


def _box(title: str, names: Collection[str], wanted: str, mark: str, is_reached: bool) -> str:
    lines = [f"<b>{escape(title)}</b>"]
    for name in names:
        if name == wanted:
            text = f"<b>{escape(name)}</b>" if is_reached else f"<s>{escape(name)}</s>"
            lines.append(f'<span style="font-family:monospace">{text}</span> ← {mark}')
        elif name == "__init__" or not name.startswith("_"):
            lines.append(f'<span style="font-family:monospace">{escape(name)}</span>')
    border = f"3px solid {FOUND}" if wanted in names else "1px solid #80868f"
    border = border if is_reached else "1px dashed #80868f"
    return f'<div style="{BOX};border:{border}">{"<br>".join(lines)}</div>'
