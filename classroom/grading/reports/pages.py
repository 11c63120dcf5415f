"""The frame of a page that stands by itself, and a student's code with the blamed lines marked."""

from collections.abc import Sequence
from html import escape

from classroom.checking.verdict import Verdict

STYLE = """
body { font: 1em/1.5 sans-serif; color: #16181d; background: #fff; margin: 0 }
main { max-width: 48em; margin: 1.5em auto; padding: 0 0.8em; overflow-wrap: anywhere }
main:has(.grid) { max-width: 64em }
h1 { font-size: 1.4em; line-height: 1.25 }
h2 { font-size: 1.15em; margin: 1.4em 0 0.3em }
h3 { font-size: 1em; margin: 1.4em 0 0.3em }
section { margin: 1em 0; padding: 0.1em 0.7em 0.6em; border-left: 6px solid }
section h2 { margin-top: 0.5em; font-size: 1.05em }
.passed { border-color: #009e73; background: #eef8f4 }
.failed { border-color: #d55e00; background: #fff6ee }
.blank { border-color: #80868f; background: #f3f4f6 }
pre { white-space: pre-wrap; margin: 0.5em 0; padding: 0.5em; background: #fff; font-size: 0.85em;
  border: 1px solid #c5c9cf }
mark { background: #ffd968; font-weight: bold }
details, .wide { overflow-x: auto }
details table { font-size: 0.85em; overflow-wrap: normal; min-width: 34em }
th { overflow-wrap: normal; text-align: left }
.wide td, .wide th { padding: 0.2em 0.6em 0.2em 0; vertical-align: top }
.wide td { border-top: 1px solid #c5c9cf }
.wide td:first-child { min-width: 9em; overflow-wrap: break-word }
.whole { border-color: #0072b2; background: #eef5fa }
.words { white-space: pre-wrap }
.grid { overflow-x: auto; font-size: 0.85em }
.grid table { border-collapse: collapse; white-space: nowrap }
.grid td, .grid th { padding: 0.15em 0.45em; border: 1px solid #c5c9cf; text-align: center }
.grid thead th { vertical-align: bottom }
.grid thead span { writing-mode: vertical-rl; transform: rotate(180deg); font-weight: normal }
.grid tr > :first-child { position: sticky; left: 0; background: #fff; text-align: left }
.grid .failed { background: #fbd9bf; font-weight: bold }
.grid .hand { background: #cfe4f3; font-style: italic }
a { color: #005a8e }
nav a { margin-right: 1em; white-space: nowrap }
.guide { padding: 0.4em 0.7em; background: #f3f4f6 }
img { max-width: 100%; height: auto }
blockquote { margin: 0.6em 0; padding-left: 0.7em; border-left: 3px solid #c5c9cf;
  white-space: pre-wrap }
"""


def page(title: str, parts: Sequence[str], style: str = STYLE) -> bytes:
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">'
    head += f"\n<title>{escape(title)}</title>\n<style>{style}</style>"
    body = "\n".join([f"<h1>{escape(title)}</h1>", *parts])
    text = f'<!doctype html>\n<html lang="en">\n{head}\n<main>\n{body}\n</main>\n</html>\n'
    return text.encode("utf-8", "replace")


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Of cells that are HTML already."""
    top = "".join(f"<th>{cell}</th>" for cell in head)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<div class="wide"><table><tr>{top}</tr>{body}</table></div>'


def code_html(listing: Sequence[tuple[int, str]], verdict: Verdict | None = None) -> str:
    lines = [
        f"<mark>{number:3}►{escape(text)}</mark>"
        if verdict and verdict.blames(number, text)
        else f"{number:3} {escape(text)}"
        for number, text in listing
    ]
    return "<pre>" + "\n".join(lines) + "</pre>" if lines else ""
