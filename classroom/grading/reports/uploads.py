"""The zip of feedback that a course system takes back."""

import html
import io
import json
import re
import textwrap
import zipfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from classroom.grading.intake.names import Owner
from classroom.grading.reports.feedback import Page

UNSAFE = re.compile(r"[\\/\ud800-\udfff]")


def write_zip(pages: Sequence[Page], path: Path) -> list[str]:
    """Returns what the instructor should be told."""
    on_canvas, apart = defaultdict(list), []
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for page in pages:
            if not page.result:
                apart.append(page.name)
            elif (owner := page.result.owner).system == "Canvas":
                on_canvas[_for_canvas(owner)].append(page)
            else:
                archive.writestr(_name(owner, page), page.html())
        for name, theirs in on_canvas.items():
            if make := FOR_CANVAS.get(PurePosixPath(name).suffix):
                archive.writestr(name, make(theirs))
            else:
                apart += [each.name for each in theirs]
    told = f"Not in the feedback zip, so pass these pages on yourself: {', '.join(apart)}"
    return [told] if apart else []


def _name(owner: Owner, page: Page) -> str:
    if owner.system != "Moodle":
        return page.name
    person = UNSAFE.sub("-", owner.name).replace("_", " ")  # It splits at each underscore.
    return f"{person}_{owner.id}_assignsubmission_file_feedback-{page.name.split('-', 1)[1]}"


def _for_canvas(owner: Owner) -> str:
    """It reads the first two numbers as ids, and gives the file the upload's own name."""
    upload = PurePosixPath(owner.original.partition("/")[0]).suffix.lower()
    name = re.sub(r"^(?=\d+$)", "group", UNSAFE.sub("-", owner.name).replace("_", ""))
    return "_".join(filter(None, [name, owner.id, str(owner.order), f"feedback{upload}"]))


def _as_text(pages: Sequence[Page]) -> str:
    """Without the step-through, which needs a table."""
    markup = "\n".join(f"<h1>{html.escape(it.title)}</h1>{''.join(it.parts())}" for it in pages)
    markup = re.sub(r"<details.*?</details>", "", markup, flags=re.DOTALL)
    markup = re.sub(r"<(h[12]|p|div|tr|pre)\b", r"\n\g<0>", markup.replace("<h2", "\n<h2"))
    text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</t[dh]>", "  ", markup)))
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 96) or [""]]
    return "\n".join(lines).encode(errors="replace").decode()


def _as_comments(pages: Sequence[Page]) -> str:
    return "".join(f"# {line}\n" for line in _as_text(pages).replace("\0", "").splitlines())


def _as_notebook(pages: Sequence[Page]) -> str:
    markup = "".join(f"<h1>{html.escape(it.title)}</h1>{''.join(it.parts())}" for it in pages)
    data = {
        "text/html": f'<div class="mathjax_ignore">{markup}</div>',
        "text/plain": _as_text(pages),
    }
    cell = {"cell_type": "code", "source": "# Feedback on your work", "execution_count": None}
    output = {"output_type": "display_data", "metadata": {}, "data": data}
    cells = [cell | {"metadata": {}, "outputs": [output]}]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def _as_zip(pages: Sequence[Page]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for page in pages:
            archive.writestr(page.name, page.html())
    return packed.getvalue()


def _as_pdf(pages: Sequence[Page]) -> bytes:
    """A PDF cannot be marked, so there are only a few lines to say."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.3, 11.7))
    figure.text(0.06, 0.96, _as_text(pages), va="top", size=9, parse_math=False)
    figure.savefig(packed := io.BytesIO(), format="pdf")
    return packed.getvalue()


FOR_CANVAS: dict[str, Callable[[Sequence[Page]], str | bytes]] = {
    **dict.fromkeys([".ipynb", ".json"], _as_notebook),
    **dict.fromkeys([".txt", ""], _as_text),
    **dict.fromkeys([".html", ".htm"], lambda pages: pages[0].html()),
    ".py": _as_comments,
    ".zip": _as_zip,
    ".pdf": _as_pdf,
}
