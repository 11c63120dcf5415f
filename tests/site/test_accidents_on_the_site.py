"""Whatever goes wrong in a page, the screen says what to do, and the work is kept."""

import pytest
from playwright.sync_api import expect
from site_page import SiteLesson, browser_with

from support import sweep

NAME = "01a_cards.ipynb"
STUCK = ["while True: print('again')", "while True: pass", "input('Go?')"]
CARD = """\
class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit
    def {}
"""


def banner(page):
    return page.locator(".classroom-banner")


@pytest.mark.parametrize(
    ("method", "use"),
    [
        ("__eq__(self, other): return self == other", "Card(2, 'S') == 1"),
        ("__repr__(self): return f'{self}'", "Card(2, 'S')"),
        ("__hash__(self): return hash((self,))", "{Card(2, 'S')}"),
        ("__lt__(self, other): return sorted([self, other])", "Card(2, 'S') < Card(3, 'S')"),
        ("__getattr__(self, name): return self.colour", "Card(2, 'S').colour"),
    ],
)
def test_a_method_that_calls_itself_is_an_error_and_gets_a_verdict(lesson, method, use):
    lesson.execute(f"from pokerlib.exercises import check\n{CARD.format(method)}")
    assert "RecursionError" in lesson.execute(use, 60)
    assert "card_equality: not yet" in lesson.execute("check('card_equality')", 120)


@pytest.mark.parametrize("code", sweep(STUCK, but=STUCK[:1]))
def test_the_stop_button_stops_anything_and_no_edit_is_lost(lesson, code):
    lesson.add_cell(code)
    lesson.select(code)
    lesson.page.keyboard.press("Control+Enter")
    output = lesson.output_of(code)
    if "pass" not in code:
        expect(output).to_contain_text("Go?" if "Go" in code else "If it never ends, press ■")
    lesson.wait_until_saved()
    lesson.page.get_by_role("button", name="Interrupt the kernel").click()
    expect(banner(lesson.page)).to_contain_text("Stopped.")
    lesson.type_over(code, "print(6 * 7)")
    lesson.page.keyboard.press("Control+Enter")
    expect(lesson.output_of("print(6 * 7)")).to_have_text("42")
    lesson.type_over("print(6 * 7)", "pass")


@pytest.mark.sweep
def test_it_says_that_python_is_starting_or_cannot(playwright, link, tmp_path):
    with browser_with(playwright, tmp_path) as browser:
        page = browser.new_page()
        page.goto(link(NAME))
        expect(banner(page)).to_contain_text("Python is starting")
        expect(banner(page)).to_be_hidden()
        browser.route("**/pyodide/**", lambda route: route.abort())
        page.reload()
        expect(banner(page)).to_contain_text("Python could not start")


@pytest.mark.sweep
def test_a_window_with_no_service_worker_gets_plain_words(playwright, link, tmp_path):
    with browser_with(playwright, tmp_path, service_workers="block") as browser:
        lesson = SiteLesson(browser, link(NAME), NAME)
        expect(banner(lesson.page)).to_contain_text("It may be a private window")
        check = "from pokerlib.grading import check_file\ncheck_file('projects/showdown.py')"
        assert "Python cannot read your files" in lesson.execute(check)
        lesson.add_cell("int(input('How many?'))")
        expect(lesson.run("How many?")).to_contain_text("no fault of your code")
