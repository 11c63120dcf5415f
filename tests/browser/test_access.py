import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pokerlib.cards import PACK
from support import NAMES, sweep

TALL = 14_000  # JupyterLab draws only the cells in view.


def serious_faults(page, selector):
    # JupyterLab's body has no height, which would make axe take the whole page as hidden.
    page.add_style_tag(content="html, body { height: 100% }")
    for _ in range(10):  # axe cannot measure contrast until a new theme has been drawn.
        results = Axe().run(page, context=selector).response
        if "color-contrast" in [rule["id"] for rule in results["passes"]]:
            break
        page.wait_for_timeout(1000)
    else:
        pytest.fail(f"No contrast was measured. {page.locator('.jp-Dialog').all_inner_texts()}")
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in results["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


def assert_accessible_in_both_themes(lesson, selector):
    for theme in ("Dark", "Light"):
        lesson.set_theme(theme)
        assert serious_faults(lesson.page, selector) == []


@pytest.mark.parametrize("name", sweep(NAMES, but=["04_video_poker.ipynb"]))
def test_axe_finds_nothing_serious_and_every_picture_has_alt_text(open_lesson, name):
    lesson = open_lesson(name, height=TALL)
    outputs = [output for cell in lesson.cells() for output in cell.get("outputs", [])]
    assert all(output["output_type"] != "error" for output in outputs)
    expect(lesson.page.locator(".jp-OutputArea-output")).to_have_count(len(outputs))
    for kind, selector in [
        ("widget-view", ".poker-panel"),
        ("image/png", ".jp-RenderedHTML > img"),
    ]:
        count = sum(kind in " ".join(output.get("data", {})) for output in outputs)
        expect(lesson.page.locator(selector)).to_have_count(count)
    for picture in lesson.page.locator(".jp-OutputArea img").all():
        alt = picture.get_attribute("alt")
        assert len(alt) > 20 or alt in [card.name for card in PACK]
    # What the cells put out is ours. The rest of the page is JupyterLab's own.
    assert_accessible_in_both_themes(lesson, ".jp-OutputArea-output")


def test_a_house_rule_s_machine_shows_its_wild_cards_and_its_own_lines(open_lesson):
    lesson = open_lesson("00_start_here.ipynb", run=False)
    lesson.add_cell(
        "from pokerlib.house_rules import DeucesWild\nfrom pokerlib.notebook import Machine\n"
        "Machine(DeucesWild(), seed=1)"
    )
    machine = lesson.run("DeucesWild()").locator(".poker-machine")
    for _ in range(6):
        machine.get_by_role("button", name="Deal").click()
        machine.get_by_role("button", name="Draw").click()
    expect(machine.locator(".poker-lit")).to_have_text("► Three of a Kind 1")
    expect(machine.get_by_label("Pay table")).to_contain_text("Four Deuces 200")
    expect(wild := machine.locator(".poker-wild")).to_contain_text(["2♠ wild"])
    assert "WILD" in wild.evaluate("card => getComputedStyle(card, '::after').content")
    assert_accessible_in_both_themes(lesson, ".poker-machine")


def test_the_machine_in_play_fits_768_pixels_and_tells_nothing_by_colour_alone(open_lesson):
    lesson = open_lesson("00_start_here.ipynb", width=768, height=1024)
    machine = lesson.output_of("Machine(").locator(".poker-machine")
    machine.get_by_label("Coach").check()
    machine.get_by_role("button", name="Deal").click()
    cards = machine.locator(".poker-cards button")
    expect(cards).to_contain_text(["KEEP"] * 5)
    cards.first.click()
    expect(cards).to_contain_text(["DISCARD"] + ["KEEP"] * 4)
    assert all(text.split()[0][-1] in "♦♥♠♣" for text in cards.all_inner_texts())
    assert_accessible_in_both_themes(lesson, ".poker-machine")

    box = machine.bounding_box()
    assert box["x"] + box["width"] <= 768
    for part in [machine, *machine.locator("button, li").all()]:
        assert part.evaluate("element => element.scrollWidth <= element.clientWidth + 1")

    machine.get_by_role("button", name="Draw").click()
    expect(machine.locator(".poker-lit")).to_contain_text("►")
    assert_accessible_in_both_themes(lesson, ".poker-machine")

    history = lesson.run("machine.history")
    expect(history.locator("tbody tr")).to_have_count(1)
    table, room = history.locator("table").bounding_box(), history.bounding_box()
    assert table["x"] + table["width"] <= room["x"] + room["width"]
