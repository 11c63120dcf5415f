"""The course's notebooks/ folder, from which its checks are imported."""

from pathlib import Path

# An installed package carries the folder inside it. In a checkout it lies beside it.
PACKAGE = Path(__file__).parent
LESSONS = PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "notebooks"
__path__ = [str(LESSONS)]
