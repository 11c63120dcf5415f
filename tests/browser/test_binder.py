import os
import shutil
import subprocess

from jupyterlab_page import serving
from playwright.sync_api import expect

from pokerlib.lab import LESSONS, SETTINGS

ROOT = LESSONS.parent


def test_after_post_build_a_bare_link_lands_on_a_clean_lesson_0(browser, tmp_path):
    home = tmp_path / "lessons"
    shutil.copytree(ROOT / "binder", home / "binder")
    environment = os.environ | {
        "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path / "JUPYTERLAB_WORKSPACES_DIR"),
    }
    subprocess.run(["binder/postBuild"], cwd=home, env=environment, check=True)
    with serving(tmp_path) as address, browser.new_page() as page:
        page.goto(address.format("lab"))
        expect(page.get_by_role("heading", name="0. Start here")).to_be_visible()
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path").startswith("my-course/")
        expect(page.locator(".jp-OutputArea-output")).to_have_count(0)


def test_binder_starts_with_the_course_s_settings():
    given = subprocess.check_output([ROOT / "binder/start", "env"], text=True).splitlines()
    assert {f"{name}={value}" for name, value in SETTINGS.items()} <= set(given)
