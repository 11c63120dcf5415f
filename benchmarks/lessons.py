"""Time each solved lesson in a fresh kernel (Linux): python benchmarks/lessons.py"""

import sys
import time
from datetime import datetime

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from targets import missed, report

from pokerlib.lab import LESSONS

PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def duration(cell: NotebookNode) -> float:
    start, end = (cell.metadata.execution[f"iopub.status.{state}"] for state in ("busy", "idle"))
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


if __name__ == "__main__":
    for path in sorted((LESSONS / "solutions").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        start = time.perf_counter()
        NotebookClient(notebook).execute(cwd=path.parent)
        report(f"{path.stem}, seconds", time.perf_counter() - start, at_most=20)
        report(f"{path.stem}, peak MB", int(notebook.cells[-1].outputs[0].text) / 1024, at_most=500)
        checks = [(duration(c), c.source) for c in notebook.cells if c.source.startswith("check(")]
        if checks:
            print("    slowest check: {:.2f} s, {}".format(*max(checks)))
    sys.exit(bool(missed))
