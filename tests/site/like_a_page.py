"""Run the code in the file `cells` on CPython, and write what each cell says to the file `said`.

There is no psutil. Checks use the page's guard, with the system's timer in place of the browser's.
"""

import json
import math
import signal
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy  # noqa: F401  (It must not take this for a page as it loads.)
from IPython import InteractiveShell
from IPython.utils.capture import capture_output


def set_timer(timer):
    signal.setitimer(signal.ITIMER_REAL, timer or 0, timer or 0)


sys.modules["pyodide_js"] = SimpleNamespace(setInterruptBuffer=set_timer)
shell = InteractiveShell.instance(colors="nocolor")
with patch("sys.platform", "emscripten"):
    from classroom.grading import one_file
    from classroom.guard import page

state = SimpleNamespace(timer=0.02, ceiling=math.inf, overruns=0)
page._page = lambda: state
page._heap = lambda: lambda: SimpleNamespace(in_use=0)
one_file.Workers = one_file.InPage

sys.setrecursionlimit(250)  # as tools/site_limits.py does
said = []
for cell in json.loads(Path("cells").read_bytes()):
    with capture_output() as captured:
        shell.run_cell(cell, store_history=True)
    shown = [output.data.get("text/plain", "") for output in captured.outputs]
    said.append("\n".join([captured.stdout, captured.stderr, *shown]))
Path("said").write_text(json.dumps(said))
