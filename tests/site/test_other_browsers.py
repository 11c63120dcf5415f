"""A short day on the site in Firefox, and in WebKit, which is Safari's engine.

Playwright drives only its own builds of these, so Selenium drives Debian's. WebKit needs a display.
"""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from browser.jupyterlab_page import KERNEL, NOTEBOOK

pytestmark = pytest.mark.sweep
IN_FRONT = ".jp-NotebookPanel:not(.lm-mod-hidden)"
ACTIVE = f"{IN_FRONT} .jp-Cell.jp-mod-active"


def firefox(tools, downloads):
    options = webdriver.FirefoxOptions()
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(
        options, webdriver.FirefoxService(str(tools / "cpython/bin/geckodriver"))
    )


def webkit(*_):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Student:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        return WebDriverWait(self.driver, 180, ignored_exceptions=[WebDriverException]).until(
            lambda _: condition()
        )

    def ask(self, script):
        return self.driver.execute_script(f"return {script}")

    def find(self, selector, words=""):
        def found():
            every = self.driver.find_elements("css selector", selector)
            return next((it for it in every if words in it.get_property("innerText")), None)

        return self.until(found)

    def press(self, *keys, holding=None):
        actions = ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def open(self, link, name):
        self.driver.get(link(name))
        self.until(lambda: self.ask(f"{NOTEBOOK}?.context?.path") == name)
        self.until(lambda: self.ask(f"{KERNEL}?.status") == "idle")
        self.until(lambda: not self.ask("document.querySelector('.classroom-banner')"))

    def run(self, code, typing=None):
        """Go to the cell that holds this code, type over it if asked to, and run it."""
        cells = self.ask(f"{NOTEBOOK}.content.model.toJSON().cells")
        place = next(
            n for n, it in enumerate(cells) if it["cell_type"] == "code" and code in it["source"]
        )
        self.ask(f"{NOTEBOOK}.content.activeCellIndex = {place}")
        self.ask(f"{NOTEBOOK}.content.scrollToItem({place}, 'start')")
        self.until(lambda: self.find(f"{ACTIVE} .cm-line").click() or True)
        if typing:
            self.press("a", holding=Keys.CONTROL)
            self.press(typing)
        self.press(Keys.ENTER, holding=Keys.CONTROL)

    def tab_to(self, words, holding=None):
        for _ in range(30):
            if self.ask("document.activeElement.closest('button')?.innerText ?? ''").endswith(
                words
            ):
                return
            self.press(Keys.TAB, holding=holding)
        pytest.fail(f"Tab never reaches {words}.")


@pytest.fixture(params=[firefox, webkit])
def student(request, tools, tmp_path):
    with request.param(tools, tmp_path) as driver:
        driver.set_window_size(1280, 900)
        yield Student(driver)


def test_playing_by_keyboard_answering_and_handing_in(student, link, tmp_path):
    student.open(link, "00_start_here.ipynb")
    student.run("Machine(")
    student.find(".poker-machine", "100 tokens")
    student.find(".poker-machine .poker-row button", "Deal").send_keys(Keys.ENTER)
    student.find(".poker-cards button", "KEEP")
    student.tab_to("KEEP", holding=Keys.SHIFT)
    student.press(Keys.SPACE)
    student.find(".poker-cards button", "DISCARD")
    student.tab_to("Draw")
    student.press(Keys.ENTER)
    student.find(".poker-cards button", "new")

    student.open(link, "02b_evaluating.ipynb")
    student.run("from pokerlib.exercises import")
    for body, verdict in [
        ("is_flush(cards)", "RecursionError"),
        ("any(iter(lambda: 0, 1))", "still running"),
        ("len(set(it.suit for it in cards[1:])) == 1", "Only four of the cards count"),
        ("len(set(it.suit for it in cards)) == 1", "is_flush: passed"),
    ]:
        student.run("def is_flush(", f"def is_flush(cards): return {body}")
        student.run('check("is_flush")')
        student.find(f"{ACTIVE} .jp-OutputArea", verdict)

    student.until(lambda: not student.ask(f"{NOTEBOOK}.context.model.dirty"))
    student.open(link, "02b_evaluating.ipynb")  # The page is loaded again.
    student.find(f"{IN_FRONT} jp-button", "Hand in").click()
    student.find(".classroom-dialog", "02b_evaluating.ipynb gets 0.8 of 9.2")
    button = student.find(".classroom-dialog button", "Download 02b_evaluating.ipynb")
    if student.driver.name == "firefox":  # WebKit's small browser has no setting for downloads.
        button.click()
        saved = tmp_path / "02b_evaluating.ipynb"
        student.until(lambda: saved.exists() and "len(set(it.suit" in saved.read_text("utf-8"))
