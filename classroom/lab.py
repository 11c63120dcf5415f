"""Laying the lessons out in a folder, and opening JupyterLab there."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from classroom.files import whole

JUPYTER = Path(__file__).with_name("jupyter")

# JupyterLab's settings for the course, and what each kernel runs first, as environment variables.
# The folder also holds the extension that saves safely and hands in.
SETTINGS = {
    "JUPYTER_CONFIG_PATH": str(JUPYTER),
    "PYTHONSTARTUP": str(JUPYTER / "kernel_startup.py"),
}

# Left to itself, JupyterLab goes online for news, updates and extensions.
OFFLINE = [
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def without_outputs(path: Path, route: str = "jupyterlab") -> bytes:
    """A notebook in which nothing looks as if it has run. Any other file comes back as it is."""
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        if path.suffix == ".ipynb":
            notebook = json.loads(path.read_bytes())
            notebook["cells"] = for_route(notebook["cells"], route)
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell |= {"outputs": [], "execution_count": None}
            return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
    return path.read_bytes()


def for_route(cells: list[dict[str, Any]], route: str) -> list[dict[str, Any]]:
    """A cell's metadata can hold its text for each route. With an empty text, it is left out."""
    kept = []
    for cell in cells:
        text = cell["metadata"].pop("routes", {}).get(route)
        if text != "":
            kept.append(cell | {"source": text or cell["source"]})
    return kept


def is_left_behind(name: str) -> bool:
    return name in ("solutions", "checks", "colab", "__pycache__") or name.startswith(".")


def copy_missing(
    source: Path,
    folder: Path,
    adapt: Callable[[Path], bytes] = without_outputs,
    is_wanted: Callable[[Path], bool] = bool,
) -> list[Path]:
    """Copy the files that the folder lacks. One that is there is never touched.

    Every file counts, since in a checkout a student may have worked in the source itself.
    """
    added = []
    for original in sorted(source.rglob("*")):
        parts = original.relative_to(source).parts
        if not original.is_file() or any(map(is_left_behind, parts)) or not is_wanted(original):
            continue
        copy = folder / original.relative_to(source)
        if not os.path.lexists(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            with whole(copy) as draft:
                draft.write_bytes(adapt(original))
            added.append(copy)
    return added


def open_lab(folder: Path, first_lesson: str, options: list[str]) -> None:
    """Run JupyterLab at the first lesson, until it is shut down."""
    from jupyterlab.labapp import LabApp  # Slow to load, so only when it is needed.

    os.chdir(folder)
    os.environ.update(SETTINGS)
    # --allow-root lets it start in a container, where root is often the only user.
    landing = [f"--LabApp.default_url=/lab/tree/{first_lesson}", "--allow-root"]
    LabApp.launch_instance(argv=[*landing, *OFFLINE, *options])
