"""Real JupyterLab in real Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync"]
NOTEBOOK = "(window.jupyterapp?.shell.currentWidget)"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
SLOW_NETWORK = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 300) };
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, port, log, **options):
    """Keep a Jupyter server up."""
    with log.open("w") as file:
        server = subprocess.Popen(command, stdout=file, stderr=file, **options)
    try:
        for _ in range(300):
            with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/api"):
                break
            time.sleep(0.2)
        else:
            raise TimeoutError(log.read_text())
        yield
    finally:
        server.terminate()
        server.wait()


@contextmanager
def serving(folder, *options):
    """Run `pokerlib lab` in the folder, and give the address that a student would open."""
    port = free_port()
    token = secrets.token_hex()
    command = [
        sys.executable,
        "-m",
        "pokerlib",
        "lab",
        folder / "lessons",
        *options,
        "--no-browser",
    ]
    command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    command += ["--expose-app-in-browser"]
    private = ["JUPYTERLAB_WORKSPACES_DIR", "JUPYTERLAB_SETTINGS_DIR", "JUPYTER_DATA_DIR"]
    environment = os.environ | {name: str(folder / name) for name in private}
    with running(command, port, folder / "log", env=environment):
        yield f"http://127.0.0.1:{port}/{{}}?token={token}"


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "The browser tests need chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


class Lesson:
    """One lesson, opened and, unless told otherwise, run from top to bottom."""

    def __init__(self, browser, address, name, width=1200, height=900, run=True, slow=False):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(90_000)
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        if slow:
            self.page.add_init_script(SLOW_NETWORK)
        self._name, self._url = name, address.format(f"lab/tree/{name}") + "&reset"
        self.load()
        if run:
            self.command("notebook:run-all-cells")

    def load(self):
        self.page.goto(self._url)
        self._wait_for_kernel()

    def _wait_for_kernel(self):
        self.page.wait_for_function(
            f"{NOTEBOOK}?.context?.path == '{self._name}' && {KERNEL}?.status == 'idle'"
            f" && {KERNEL}.connectionStatus == 'connected'"
        )

    def restart(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        self._wait_for_kernel()

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty", timeout=60_000)

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_function(f"document.body.dataset.jpThemeName == 'JupyterLab {theme}'")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def add_cell(self, code):
        self.command("notebook:insert-cell-below")
        self.page.evaluate(
            f"code => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(code)", code
        )

    def cells(self):
        return self.page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")

    def _place(self, code):
        cells = enumerate(self.cells())
        return next(n for n, c in cells if c["cell_type"] == "code" and code in c["source"])

    def output_of(self, code):
        """Scroll to the code cell that holds this text, since only cells in view are drawn."""
        cell = self._place(code)
        self.page.evaluate(f"{NOTEBOOK}.content.scrollToItem({cell}, 'start')")
        return self._cell(cell).locator(".jp-OutputArea")

    def _cell(self, place):
        in_front = ".jp-NotebookPanel:not(.lm-mod-hidden)"
        return self.page.locator(f'{in_front} .jp-Cell[data-windowed-list-index="{place}"]')

    def select(self, code):
        self.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {self._place(code)}")

    def run(self, code):
        """Run just the cell that holds this text, and give its output."""
        self.select(code)
        self.command("notebook:run-cell")
        return self.output_of(code)

    def type_over(self, code, answer):
        self.select(code)
        self.output_of(code)
        self.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(answer)

    def write_answer(self, heading, words):
        """As the cell above it says to, with real clicks and keys. Gives the cell's new text."""
        before = [cell["source"] for cell in self.cells()]
        place = next(n for n, text in enumerate(before) if text.startswith(f"*{heading}"))
        assert "Double-click the next line to open its box. Then click inside" in before[place - 1]
        self.page.evaluate(f"{NOTEBOOK}.content.scrollToItem({place}, 'center')")
        cell = self._cell(place)
        cell.get_by_text(heading).last.dblclick()
        cell.locator(".cm-content").click()
        self.page.keyboard.type(words)
        self.page.keyboard.press("Shift+Enter")
        cell.locator(".jp-RenderedMarkdown", has_text=words.strip()).wait_for()
        after = [cell["source"] for cell in self.cells()]
        assert after[:place] + after[place + 1 :] == before[:place] + before[place + 1 :]
        return after[place]

    def hand_in(self, folder):
        """Press the button, and then Download. Gives what was shown, and the file."""
        self.page.get_by_role("toolbar").get_by_text("Hand in", exact=True).dblclick()
        dialog = self.page.get_by_role("dialog", name="Hand in")
        with self.page.expect_download(timeout=300_000) as download:
            dialog.get_by_role("button", name="Download").click(timeout=300_000)
        download.value.save_as(path := folder / download.value.suggested_filename)
        shown = dialog.inner_text()
        dialog.get_by_role("button", name="Close").click()
        return shown, path

    def close(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        self.page.close()
