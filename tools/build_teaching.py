"""Make each lesson's slides, and a page for whoever helps in the lab.

python tools/build_teaching.py OUT_DIR
"""

import argparse
import io
import re
import tomllib
from collections.abc import Iterator
from contextlib import redirect_stdout
from html import escape
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

import nbformat
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode

from classroom import Mistake
from classroom.code.running import run_cells
from classroom.grading.reports import pages
from classroom.lessons import Lesson
from classroom.text import prose
from pokerlib.lessons.checks import COURSE

NOTES = tomllib.loads((COURSE.folder / "checks/teaching.toml").read_text("utf-8"))
MOST_PICTURES, ROWS = 3, 4  # for a lesson, and of cards on one slide
NOT_SHOWN = r"\(optional\)|# My prediction|passed\(|check|practice"
# The browser's own paging moves from slide to slide, so there is no script to fetch.
SLIDES = """
html { scroll-snap-type: y mandatory; font: min(4.6vh, 2.6vw)/1.3 sans-serif; color: #16181d }
body { margin: 0; background: #fff } main > h1 { display: none }
section { height: 100vh; box-sizing: border-box; padding: 3vh 5vw; scroll-snap-align: start;
  display: flex; flex-direction: column; justify-content: center; break-after: page }
h1 { font-size: 1.8em } h2 { font-size: 1.3em; margin: 0 0 0.4em; color: #005a8e }
p, li { margin: 0.2em 0 } ol { list-style: upper-alpha; margin: 0.2em 0 }
pre { margin: 0.2em 0; padding: 0.3em 0.6em; background: #f3f4f6; line-height: 1.15 }
td, th { padding: 0 0.5em; text-align: left } .right { font-weight: bold; color: #00664a }
.recap { font-size: 0.85em }
.drawn { display: flex; align-items: center; gap: 3vw } .drawn pre { font-size: 0.75em }
.drawn img { flex: 1; min-width: 0; max-width: none !important; height: 76vh !important;
  object-fit: contain }
.cards { zoom: 1.4; font-size: 20px }
"""
ON_ONE_PAGE = "@page { margin: 12mm } @media print { body { font-size: 9pt } main { margin: 0 } }"


def markdown(text: str) -> str:
    """Links would lead nowhere from here."""
    return re.sub(r"<a .*?>|¶|&#182;|</a>", "", markdown2html_mistune(text))


def aims(cells: list[NotebookNode]) -> str:
    text = "\n\n".join(cell.source for cell in cells)
    return markdown("\n\n".join(re.findall(r"^\*\*You (?:will|need)\b.*", text, re.M)[:2]))


def pictures(cells: list[NotebookNode]) -> list[str]:
    """The first under each heading. None gives away a prediction, or shows a model answer."""
    heading = lead_in = code = ""
    found: dict[str, list[str]] = {}
    for cell in cells:
        if cell.cell_type == "markdown":
            starts = re.findall(r"^## (.*)\n*(.*)", cell.source, re.M)
            heading, lead_in = starts[-1] if starts else (heading, cell.source.split("\n\n")[0])
        elif heading and not re.search(NOT_SHOWN, heading + cell.source):
            if "[Run this cell" not in str(cell.outputs) and (
                made := list(drawn_by(cell, code, lead_in))
            ):
                found.setdefault(heading, made)
            code = cell.source
    best = sorted(found, key=lambda each: 'class="cards"' in found[each][0])[:MOST_PICTURES]
    return [f"<h2>{prose(it)}</h2>{slide}" for it in found if it in best for slide in found[it]]


def drawn_by(cell: NotebookNode, earlier_code: str, lead_in: str) -> Iterator[str]:
    """Some rows of cards, a chart, or a diagram with the code that it is about."""
    shown = [each.get("data", {}).get("text/html", "") for each in cell.outputs]
    rows = [each for each in shown if "<img" in each]
    if rows and len(images := re.findall("<img.*?>", rows[0], re.S)) == 1:
        code = re.sub(r".*\bdiagrams\b.*\n?", "", cell.source).strip() or earlier_code
        lines = code.splitlines()
        fits = "diagrams." in cell.source and 0 < len(lines) <= 15 and max(map(len, lines)) <= 48
        yield f'<div class="drawn">{f"<pre>{escape(code)}</pre>" if fits else ""}{images[0]}</div>'
    else:
        for first in range(0, len(rows), ROWS):
            words = markdown(lead_in) if len(rows) == 1 else ""  # One hand alone says nothing.
            yield f'{words}<div class="cards">{"".join(rows[first : first + ROWS])}</div>'


def printed_by(code: str, lesson: Lesson) -> str:
    names = COURSE.exports | run_cells(lesson.tools)
    try:
        with redirect_stdout(io.StringIO()) as output:
            exec(code, names)
    except Exception as error:
        return f"An error: {type(error).__name__}"
    return output.getvalue().strip()


def vote(entry: dict[str, Any], lesson: Lesson) -> Iterator[str]:
    """The question, and then its answer."""
    right, wrong = printed_by(entry["code"], lesson), entry["wrong"]
    if right in wrong:
        raise ValueError(f"In teaching.toml, lesson {lesson.id} has {right!r} as a wrong option.")
    options = Random(entry["code"]).sample([right, *wrong], len(wrong) + 1)
    listed = "".join(f"<li><code>{escape(each)}</code></li>" for each in options)
    yield f"<h2>What does this print?</h2><pre>{escape(entry['code'])}</pre><ol>{listed}</ol>"
    told = [
        f'<li class="right"><code>{escape(each)}</code> ✓</li>'
        if each == right
        else f"<li><code>{escape(each)}</code> ✗<br>{prose(wrong[each])}</li>"
        for each in options
    ]
    yield f"<h2>The answer is {'ABCDEF'[options.index(right)]}</h2><ol>{''.join(told)}</ol>"


def slides(lesson: Lesson, cells: list[NotebookNode]) -> bytes:
    parts = [f"<h1>{escape(lesson.title)}</h1>{aims(cells)}", *pictures(cells)]
    parts += [slide for entry in NOTES[lesson.id]["votes"] for slide in vote(entry, lesson)]
    for cell in [each for each in cells if "## Recap" in each.source]:
        points = "\n".join(re.findall(r"^- .*", cell.source, re.M))
        parts.append(f'<h2>The main ideas</h2><div class="recap">{markdown(points)}</div>')
    for each in lesson.questions.values():
        parts.append(f"<h2>A question for today</h2>{markdown(each['ask'])}")
    return pages.page(lesson.title, [f"<section>{each}</section>" for each in parts], SLIDES)


def lab_page(lesson: Lesson, cells: list[NotebookNode]) -> bytes:
    stuck = [[prose(seen), prose(ask)] for seen, ask in NOTES[lesson.id]["stuck"].items()]
    parts = [aims(cells), "<h2>Where students get stuck</h2>", pages.table(["See", "Ask"], stuck)]
    hints = [
        [prose(f"`{each.id}`"), prose(each.hints[0])]
        for each in map(COURSE.exercise, lesson.points)
        if each.hints and not lesson.program
    ]
    parts += ["<h2>The first hints</h2>", pages.table(["Exercise", "Hint"], hints)] if hints else []
    if lesson.points and not lesson.program:
        checks = vars(import_module(f"{COURSE.package}.lesson_{lesson.id}")).values()
        known = [f"- {each.wording}" for each in checks if isinstance(each, Mistake)][:5]
        if known:
            parts.append(markdown("\n".join(["## Some mistakes that the checks name", *known])))
    for each in lesson.questions.values():
        words = f"## In their own words\n{each['ask']}\n\n**Look for:** {each['good']}"
        parts.append(markdown(words))
    return pages.page(f"In the lab: {lesson.title}", parts, pages.STYLE + ON_ONE_PAGE)


def build(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for lesson in COURSE.lessons(COURSE.newest_format).values():
        if lesson.id in NOTES:
            cells = nbformat.read(COURSE.folder / lesson.notebook, as_version=4).cells
            (out / f"{lesson.file}_slides.html").write_bytes(slides(lesson, cells))
            (out / f"{lesson.file}_lab.html").write_bytes(lab_page(lesson, cells))
        else:
            print(f"Lesson {lesson.id} is left out: it has no entry in teaching.toml.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, metavar="OUT_DIR")
    build(folder := parser.parse_args().out)
    print(f"Wrote them in {folder}. Open slides in a browser: Space shows the next one.")
