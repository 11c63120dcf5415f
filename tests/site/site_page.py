"""The built site, on a plain file server, in Chromium."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser.jupyterlab_page import FLAGS, KERNEL, NOTEBOOK, Lesson

EXECUTE = f"""async ([code, seconds]) => {{
  const future = {KERNEL}.requestExecute({{code, store_history: true}}), said = [];
  future.onIOPub = ({{content}}) =>
    said.push(content.text ?? content.data?.["text/plain"] ?? content.traceback?.join("\\n") ?? "");
  const late = new Promise((_, fail) => setTimeout(fail, seconds * 1000, `No answer: ${{said}}`));
  await Promise.race([future.done, late]);
  return said.join("").trim();
}}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def browser_with(playwright, profile, **options):
    """A browser that keeps its storage in this folder, and can look up no host."""
    program = shutil.which("chromium")
    assert program, "The browser tests need chromium on the PATH."
    flags = [*FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    size = {"width": 1280, "height": 800}
    launch = playwright.chromium.launch_persistent_context
    with launch(profile, executable_path=program, args=flags, viewport=size, **options) as browser:
        browser.set_default_timeout(180_000)
        yield browser


class SiteLesson(Lesson):
    """One lesson, opened from a link. Nothing has run."""

    def __init__(self, browser, link, name):
        self.page, self._name, self._url = browser.new_page(), name, link
        self.load()

    def execute(self, code, seconds=600):
        """What the lesson's kernel says to this code."""
        return self.page.evaluate(EXECUTE, [code, seconds])

    def save(self, path, text):
        """As the editor does."""
        save = "([path, model]) => jupyterapp.serviceManager.contents.save(path, model)"
        self.page.evaluate(save, [path, {"type": "file", "format": "text", "content": text}])

    def wait_until_shown(self):
        self.page.wait_for_function(f"{NOTEBOOK}?.context?.isReady")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
