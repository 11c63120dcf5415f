"""A copy of the course, as an instructor would publish it."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def published_copy(folder, *addresses):
    for name in ("classroom", "notebooks", "pokerlib", "tools"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    for address in addresses:
        subprocess.run([sys.executable, "-S", folder / "tools/set_address.py", address], check=True)
    return folder
