"""Writing a file whole or not at all, and saying why one is not there."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A draft to write to. It takes the file's place only if nothing has gone wrong."""
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    try:
        yield draft
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def no_file(file: str | Path) -> str:
    if sys.platform == "emscripten" and not os.path.isdir("/drive"):  # where a page keeps them
        return (
            "In this window, Python cannot read your files. It may be a private window. "
            "Download your work, and open the course in an ordinary window."
        )
    return f"There is no file {file}. This is being run in the folder {Path.cwd()}."
