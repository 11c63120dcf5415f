"""Time each solved lesson in a new kernel (Linux): python benchmarks/lessons.py [FIRST_LETTERS]"""

import sys
from datetime import datetime
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from targets import missed, report
from unit import in_units, unit_loop

from pokerlib.lab import LESSONS

PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def duration(cell: NotebookNode) -> float:
    start, end = (cell.metadata.execution[f"iopub.status.{state}"] for state in ("busy", "idle"))
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def run(notebook: NotebookNode, folder: Path) -> None:
    NotebookClient(notebook, shutdown_kernel="immediate").execute(cwd=folder)


if __name__ == "__main__":
    loop = unit_loop()
    for path in sorted((LESSONS / "solutions").glob(f"{''.join(sys.argv[1:])}*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        units = in_units(loop, partial(run, notebook, path.parent), tries=5)
        report(f"{path.stem}, units", units, at_most=12)
        report(f"{path.stem}, peak MB", int(notebook.cells[-1].outputs[0].text) / 1024, at_most=500)
        cells = [(duration(it), it.source) for it in notebook.cells if it.cell_type == "code"]
        for slow, code in sorted(cells, reverse=True)[:3]:
            print(f"    {slow:.2f} s: {code.splitlines()[-1][:70]}")
    sys.exit(bool(missed))
