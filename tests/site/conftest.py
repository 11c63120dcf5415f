"""`.ci/site` runs these. It puts `pyodide` and `cpython` in the folder SITE_TOOLS."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from site_page import SiteLesson, browser_with, serving

from publishing import ROOT
from set_address import Address, site_link

expect.set_options(timeout=120_000)
collect_ignore = ["like_a_page.py"]  # A script, which a search for doctests would run.


@pytest.fixture(scope="session")
def tools():
    return Path(os.environ["SITE_TOOLS"])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One folder down, as it is on GitHub Pages."""
    folder = tmp_path_factory.mktemp("pages") / "COURSE"
    command = [sys.executable, ROOT / "tools/build_site.py", folder, "--pyodide=/pyodide"]
    subprocess.run(command, check=True)
    return folder


@pytest.fixture(scope="session")
def link(site, tools):
    """The README's link to a lesson, but on this computer."""
    (site.parent / "pyodide").symlink_to(tools / "pyodide")
    with serving(site.parent) as host:
        address = Address("OWNER", "COURSE", "main")
        yield lambda name: site_link(address, name).replace("https://owner.github.io", host)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def lesson(playwright, link, tmp_path_factory):
    """Python is slow to start in a page, so the tests in one file share it."""
    with browser_with(playwright, tmp_path_factory.mktemp("profile")) as browser:
        yield SiteLesson(browser, link("02b_evaluating.ipynb"), "02b_evaluating.ipynb")
