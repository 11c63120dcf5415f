"""The cells that every lesson has: its start on Colab, its written questions, and its hand-in."""

from typing import Any

from classroom.handing_out import before_recap, new_cell, question_cells
from classroom.lessons import Lesson
from set_address import colab_cell, saved_address

KEEPING = (
    "**Coming back to this?** Python forgets everything when its kernel stops, so click the cell "
    "where you left off, and choose *Run > Run All Above Selected Cell*. **On Binder or Colab?** {}"
)
KEEP_A_LESSON = "Your work is not kept there unless you download it, as the end of this page says."
KEEP_A_PROGRAM = "They do not keep your program, so download it before every break."

HAND_IN_A_LESSON = """## Hand it in

1. Choose *Run > Run All Cells*, and see that the box above lists what you expect.
2. Press **Save and download** in this notebook's toolbar. If there is no such button, save with \
Ctrl+S (⌘S on a Mac) and then choose *File > Download*. On Colab, pick *Download .ipynb*.
3. Upload that `.ipynb` file where your instructor asks. A PDF cannot be marked."""
HAND_IN_A_PROGRAM = """## Hand it in

1. With the tab of `{0}` in front, save it with Ctrl+S (⌘S on a Mac).
2. Choose *File > Download*. On Colab, find the file in the Files pane, and choose *Download* from \
its menu.
3. Upload `{0}` where your instructor asks, with any modules of your own that it imports. Do not \
hand in this notebook."""

Cell = dict[str, Any]


def framed(cells: list[Cell], lesson: Lesson) -> list[Cell]:
    """The author's cells, with fresh copies of the made ones among them."""
    title, *rest = (cell for cell in cells if not cell["metadata"].get("made"))
    opening = [_made(colab_cell(saved_address(), is_project=bool(lesson.program)))]
    if not lesson.points:
        return [title, *opening, *rest]
    keeping = KEEPING.format(KEEP_A_PROGRAM if lesson.program else KEEP_A_LESSON)
    opening.insert(0, _made(new_cell("keeping", "markdown", keeping)))
    asked = [question_cells(id, each["ask"]) for id, each in lesson.questions.items()]
    *rest, last = before_recap(rest, [_made(cell) for pair in asked for cell in pair])
    steps = HAND_IN_A_PROGRAM.format(lesson.program) if lesson.program else HAND_IN_A_LESSON
    return [title, *opening, *rest, _made(new_cell("hand-in", "markdown", steps)), last]


def _made(cell: Cell) -> Cell:
    return cell | {"metadata": cell["metadata"] | {"made": True}}
