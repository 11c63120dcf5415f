"""Laying out the lessons with an instructor's own exercises and questions in them."""

import json
import shutil
from pathlib import Path
from typing import Any

from pokerlib import lab
from pokerlib.exercises import choices as course_choices
from pokerlib.exercises.course import answer_heading
from pokerlib.files import whole


def lay_out(folder: Path, course: Path) -> list[Path]:
    """The instructor's file goes beside the lessons, where `check` and `progress` find it."""
    choices = course_choices.read(course)
    lessons = {f"{each.file}.ipynb": each.id for each in choices.lessons().values()}

    def adapted(original: Path) -> bytes:
        cells = []
        for id, entry in choices.exercises.items():
            if entry["lesson"] == lessons.get(original.name):
                cells.append(
                    _cell(f"ask-{id}", "markdown", f"### Exercise: {id}\n\n{entry['ask']}")
                )
                cells.append(_cell(f"answer-{id}", "code", entry["starter"]))
                cells.append(_cell(f"check-{id}", "code", f'check("{id}")'))
        for id, entry in choices.questions.items():
            if entry["lesson"] == lessons.get(original.name):
                how = "Double-click the next line, and write your answer after it."
                cells.append(
                    _cell(f"question-{id}", "markdown", f"### Question\n\n{entry['ask']}\n\n{how}")
                )
                cells.append(_cell(f"words-{id}", "markdown", answer_heading(id)))
        if not cells:
            return original.read_bytes()
        notebook = json.loads(original.read_bytes())
        starts = ["".join(cell["source"])[:8] for cell in notebook["cells"]]
        place = starts.index("## Recap") if "## Recap" in starts else len(starts)
        notebook["cells"][place:place] = cells
        return json.dumps(notebook, indent=1).encode()

    added = lab.copy_missing(lab.LESSONS, folder, adapted)
    if not (copy := folder / course_choices.FILE_NAME).exists():
        with whole(copy) as draft:
            shutil.copyfile(course, draft)
    return added


def _cell(id: str, kind: str, text: str) -> dict[str, Any]:
    cell = {"cell_type": kind, "id": id[:64], "metadata": {}, "source": text.strip()}
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell
