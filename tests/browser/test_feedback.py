"""What a student sees when an answer is wrong, in a notebook and on a feedback page."""

import json

from playwright.sync_api import expect
from test_access import assert_accessible_in_both_themes, serious_faults

from pokerlib.grading import grade_folder
from support import lesson, with_slip

FORGETFUL = """def is_flush(cards):
    for card in cards:
        same = card.suit == cards[0].suit
    return same
check("is_flush")"""


def test_the_steps_unfold_and_stop_ends_a_check(open_lesson):
    opened = open_lesson("02b_evaluating.ipynb")
    opened.add_cell(FORGETFUL)
    opened.command("notebook:run-cell")
    verdict = opened.output_of("same = card.suit")
    expect(verdict).to_contain_text("Look at line 3")
    expect(verdict.get_by_text("returns True")).to_be_hidden()
    verdict.get_by_text("Step through your code").click()
    expect(verdict.get_by_text("returns True")).to_be_visible()
    assert_accessible_in_both_themes(opened, ".jp-OutputArea-output")

    opened.command("application:toggle-left-area")
    opened.page.set_viewport_size({"width": 390, "height": 800})
    opened.page.wait_for_timeout(1000)
    steps = opened.output_of("same = card.suit").locator("details table").bounding_box()
    assert steps["x"] + steps["width"] <= 345  # where the notebook ends
    opened.page.set_viewport_size({"width": 1200, "height": 900})

    opened.add_cell('def is_pair(cards): return "$1 or $2"\ncheck("is_pair")')
    opened.command("notebook:run-cell")
    expect(opened.output_of("$1 or $2")).to_contain_text("not yet")
    opened.page.wait_for_timeout(1000)  # Mathematics is set a moment after an output appears.
    expect(opened.output_of("$1 or $2").locator("mjx-container")).to_have_count(0)

    waits = "def is_pair(cards):\n    for _ in iter(int, 1): time.sleep(0.01)\n"
    opened.add_cell(f'import time\n{waits}print("go", flush=True); check("is_pair")')
    opened.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
    output = opened.output_of("time.sleep")
    expect(output).to_contain_text("go")
    opened.page.wait_for_timeout(1000)
    opened.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("is_pair: stopped before the check had finished.")
    expect(output).not_to_contain_text("Traceback")


def test_a_feedback_page_fits_a_phone(browser, tmp_path):
    notebook = lesson("04")
    notebook.cells = [cell for cell in notebook.cells if "def numbered" not in cell.source]
    notebook.cells[1].source += "\n" + with_slip("numbered", "(cards, 1)", "(cards)")
    name = f"{'averylongfamilyname' * 3}_LATE_123456_7654321_04_video_poker-1.ipynb"
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / name).write_text(json.dumps(notebook), "utf-8")
    grade_folder(tmp_path / "in", tmp_path / "g.csv")
    page = browser.new_page(viewport={"width": 390, "height": 800})
    for path in [*(tmp_path / "g_feedback").iterdir(), tmp_path / "g_report.html"]:
        page.goto(path.as_uri())
        for summary in page.locator("summary").all():
            summary.click()
        expect(page.locator("mark")).to_contain_text("enumerate(cards)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert "hint(" not in page.content()
        assert serious_faults(page, "main") == []
    page.close()
