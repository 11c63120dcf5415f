"""Open the course with `python run.py`, or run its tests with `python run.py test`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(purpose: str, *extras: str) -> None:
    """Make the private environment, unless it is there and up to date."""
    wanted = os.fsencode(ROOT)
    wanted += (ROOT / "requirements.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    receipt = ENVIRONMENT / f"installed-for-{purpose}"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    command = ["pip", "install", "-r", "requirements.txt", *extras]
    if subprocess.call([PYTHON, "-m", *command], cwd=ROOT):
        sys.exit("The installation failed; pip says why above. Fix that and run this again.")
    receipt.write_bytes(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("tests", "-e", ".[test]")
        # Several cores share the work. "loadscope" keeps a notebook's cells together, in order.
        command = ["pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadscope", *arguments[1:]]
    else:
        install("lessons")
        command = ["pokerlib", "lab", "my-course", *arguments]
    process = subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # The program gets the Ctrl-C too, and decides when to stop.


if __name__ == "__main__":
    sys.exit(main())
