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
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"


@contextmanager
def serving(folder, *options):
    """Run `pokerlib lab` in the folder, and give the address that a student would open."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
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
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(300):
            with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/api"):
                break
            time.sleep(0.2)
        else:
            raise TimeoutError((folder / "log").read_text())
        yield f"http://127.0.0.1:{port}/{{}}?token={token}"
    finally:
        server.terminate()
        server.wait()


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "The browser tests need chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


class Lesson:
    """One lesson, opened and run from top to bottom."""

    def __init__(self, browser, address, name, width=1200, height=900):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(90_000)
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address.format(f"lab/tree/{name}") + "&reset")
        self.page.wait_for_function(
            f"{NOTEBOOK}?.context?.path == '{name}' && {KERNEL}?.status == 'idle'"
            f" && {KERNEL}.connectionStatus == 'connected'"
        )
        self.command("notebook:run-all-cells")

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

    def output_of(self, code):
        """Scroll to the code cell that holds this text, since only cells in view are drawn."""
        cells = enumerate(self.cells())
        cell = next(n for n, c in cells if c["cell_type"] == "code" and code in c["source"])
        self.page.evaluate(f"{NOTEBOOK}.content.scrollToItem({cell}, 'start')")
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{cell}"] .jp-OutputArea')

    def close(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        self.page.close()
