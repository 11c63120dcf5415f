import os
import shutil
import subprocess

from jupyterlab_page import serving
from playwright.sync_api import expect

from pokerlib.lab import LESSONS


def test_after_post_build_a_bare_link_lands_on_lesson_0(browser, tmp_path):
    shutil.copytree(LESSONS, tmp_path / "lessons/notebooks")
    environment = os.environ | {
        "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path / "JUPYTERLAB_WORKSPACES_DIR"),
    }
    subprocess.run(["binder/postBuild"], cwd=LESSONS.parent, env=environment, check=True)
    with serving(tmp_path) as address, browser.new_page() as page:
        page.goto(address.format("lab"))
        expect(page.get_by_role("heading", name="0. Start here")).to_be_visible()
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path").startswith("notebooks/")
