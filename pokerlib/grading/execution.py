"""Running a submission with nbgrader, so that a cell that stops the kernel costs only itself."""

import logging
import os
import re
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_notebook
from nbgrader.preprocessors import Execute

MOST_MEMORY = 2**30
CHECK_TIMEOUT = 180  # A check stops a slow answer itself, well before this.
PATIENCE, MOST_RESTARTS = 6, 25
DEFINITION = re.compile(r"^(def |class |import |from |[A-Z_]+ ?=)", re.MULTILINE)
QUIET = logging.Logger("pokerlib.grading", level=logging.CRITICAL)
ENVIRONMENT = {"NBGRADER_EXECUTION": "autograde", "TQDM_DISABLE": "1", "OPENBLAS_NUM_THREADS": "1"}


class WatchedExecute(Execute):
    """nbgrader's executor, with a memory limit and a note of which cell is running."""

    running: NotebookNode | None = None
    out_of_memory = False
    error_on_timeout = None  # Raise, since a kernel that has been left running is no use.

    def start_new_kernel(self, **options: Any) -> None:
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        super().start_new_kernel(**options, **silent, env={**os.environ, **ENVIRONMENT})

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        self.running = cell
        return super().preprocess_cell(cell, resources, index)

    def output(self, outs: Any, msg: Any, display_id: str, cell_index: int) -> Any:
        """Keep errors and the checks' verdicts. A flood of other output would fill the memory."""
        if msg["msg_type"] == "error" or "exercise" in self.nb.cells[cell_index].metadata:
            return super().output(outs, msg, display_id, cell_index)
        return None

    def handle_comm_msg(self, outs: Any, msg: Any, cell_index: int) -> None:
        """Widgets have nobody to talk to here."""

    def watch(self, manager: Any, finished: threading.Event, cancelled: threading.Event) -> None:
        while not finished.wait(0.05):
            if pid := getattr(manager.provisioner, "pid", None):
                with suppress(psutil.Error):
                    kernel = psutil.Process(pid)
                    self.out_of_memory |= kernel.memory_info().rss > MOST_MEMORY
                    if self.out_of_memory or cancelled.is_set():
                        kernel.kill()


def execute(cells: list[NotebookNode], timeout: int, cancelled: threading.Event) -> list[str]:
    """Run the cells, leaving their outputs in them, and return notes on what had to be left out."""
    notes: list[str] = []
    for restart in range(1, MOST_RESTARTS + 1):
        stopped = _run_once(cells, timeout, cancelled)
        if stopped is None or cancelled.is_set():
            return notes
        cell, how = stopped
        if "exercise" in cell.metadata:
            notes.append(f"The answer to {cell.metadata.exercise} {how}.")
        else:
            notes.append(f"Cell {cell.metadata.get('number', 0)} {how}, and was cut short.")
        cell.source = ""
        # When one experiment after another does it, drop them all rather than wait for each.
        for each in cells if restart == PATIENCE else []:
            if "number" in each.metadata and not DEFINITION.search(each.source):
                each.source = ""
    return [*notes, f"Not graded in full, after {MOST_RESTARTS} restarts: grade this one yourself."]


def _run_once(
    cells: list[NotebookNode], timeout: int, cancelled: threading.Event
) -> tuple[NotebookNode, str] | None:
    """The cell that stopped the kernel and how, or None if all of them ran."""
    for cell in cells:
        cell.outputs = []
    executor = WatchedExecute(
        timeout_func=lambda cell: timeout if "number" in cell.metadata else CHECK_TIMEOUT,
        interrupt_on_timeout=False,
        raise_on_iopub_timeout=False,
        shutdown_kernel="immediate",
        store_widget_state=False,
        log=QUIET,
    )
    finished = threading.Event()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        manager = _kernel_manager(Path(folder))
        threading.Thread(
            target=executor.watch, args=(manager, finished, cancelled), daemon=True
        ).start()
        notebook = new_notebook()
        notebook.cells = cells
        try:
            executor.preprocess(notebook, {"metadata": {"path": folder}}, manager)
        except CellTimeoutError:
            how = f"ran for more than {timeout} seconds"
        except DeadKernelError:
            how = "used more than 1 GB of memory" if executor.out_of_memory else "ended the kernel"
        else:
            return None
        finally:
            finished.set()
            executor._cleanup_kernel()  # nbclient leaves this to whoever made the manager.
    assert executor.running is not None
    return executor.running, how


def _kernel_manager(folder: Path) -> AsyncKernelManager:
    """For this Python, whatever kernel the notebook names."""
    # Sockets in the folder, where there are such things, so two kernels cannot race for a port.
    sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": str(folder / ".k")}
    this_python = KernelSpecManager(kernel_dirs=[])
    return AsyncKernelManager(kernel_spec_manager=this_python, log=QUIET, **sockets)
