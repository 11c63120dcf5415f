"""From the link to the next day, with the keyboard and the mouse."""

import re

from playwright.sync_api import expect
from site_page import SiteLesson, browser_with

from pokerlib import ANY_PAIR, PokerHand
from pokerlib.grading import check_file
from pokerlib.lab import FIRST_LESSON, LESSONS

NAME = "02b_evaluating.ipynb"
PROJECT = "project_video_poker.ipynb"
WRONG = "def is_flush(cards):\n    return len({card.suit for card in cards[1:]}) == 1"
ENDLESS = "def is_flush(cards):\n    while True:\n        pass"
RIGHT = "def is_flush(cards):\n    return len({card.suit for card in cards}) == 1"


def answer(lesson, code):
    lesson.type_over("def is_flush(", code)
    lesson.run("def is_flush(")
    return lesson.run('check("is_flush")')


def holds(lesson, code):
    return code in [cell["source"] for cell in lesson.cells()]


def test_answering_handing_in_and_coming_back(playwright, link, tmp_path):
    with browser_with(playwright, tmp_path / "profile") as browser:
        lesson = SiteLesson(browser, link(NAME), NAME)
        expect(lesson.run('check("is_flush")')).to_contain_text("choose Run > Run All Above")
        lesson.run("from pokerlib.exercises import")
        verdict = answer(lesson, WRONG)
        expect(verdict).to_contain_text("Only four of the cards count")
        expect(verdict).to_contain_text("cards[1:]")
        expect(answer(lesson, ENDLESS)).to_contain_text("still running after")
        expect(answer(lesson, RIGHT)).to_contain_text("is_flush: passed")
        question = lesson.run('practice("is_flush")')
        question.get_by_role("textbox").press_sequentially("99")
        question.get_by_role("button", name="Check my answer").click()
        expect(question).to_contain_text(re.compile("You wrote 99.*The answer:"))
        assert lesson.write_answer("My answer", " A bad one.").endswith(":* A bad one.")

        shown, path = lesson.hand_in(tmp_path)
        assert f"{NAME} gets 0.8 of 9.2" in shown
        assert check_file(path).result.score == 0.8

        lesson.type_over("def is_flush(", f"{RIGHT}  # today")
        lesson.wait_until_saved()  # Nobody presses Save.
        lesson.page.reload()
        lesson.wait_until_shown()
        assert holds(lesson, f"{RIGHT}  # today")
        lesson.type_over("def is_flush(", f"{RIGHT}  # for tomorrow")
        lesson.wait_until_saved()

    with browser_with(playwright, tmp_path / "profile") as browser:
        lesson = SiteLesson(browser, link(NAME), NAME)
        assert holds(lesson, f"{RIGHT}  # for tomorrow")
        lesson.select('check("is_flush")')
        lesson.command("notebook:run-all-above")
        expect(lesson.run('check("is_flush")')).to_contain_text("is_flush: passed")

        # As the manual says, renaming one's copy brings back the clean one.
        clean = lesson.page.evaluate(
            """async name => {
              const files = jupyterapp.serviceManager.contents;
              await files.rename(name, "mine.ipynb");
              return JSON.stringify((await files.get(name, {content: true})).content);
            }""",
            NAME,
        )
        assert "def is_flush(" in clean
        assert "for tomorrow" not in clean


def test_the_front_page_leads_to_a_round_with_the_buttons(playwright, link, tmp_path):
    with browser_with(playwright, tmp_path) as browser:
        lesson = SiteLesson(browser, link("").partition("lab/")[0], FIRST_LESSON)
        machine = lesson.run("Machine(")
        cards = machine.locator(".poker-cards button")

        def hand(word):
            expect(cards).to_have_text([re.compile(word)] * 5)
            return PokerHand(text.split()[0] for text in cards.all_inner_texts())

        machine.get_by_role("button", name="Deal", exact=True).click()
        dealt = hand("KEEP")
        machine.get_by_label("Coach").check()
        machine.get_by_role("button", name="Hint", exact=True).click()
        expect(machine).to_contain_text("Hint: discard")
        cards.nth(0).click()
        expect(cards.nth(0)).to_contain_text("DISCARD")
        machine.get_by_role("button", name="Draw", exact=True).click()
        final = hand("kept|new")
        assert set(final) & set(dealt) == set(dealt.cards[1:])
        balance = 99 + ANY_PAIR.payout(final)
        expect(machine.locator(".poker-balance")).to_have_text(f"{balance} tokens")

        # A project's check sees the program as the editor has saved it.
        path = "projects/video_poker.py"
        check = f"from pokerlib.grading import check_file\ncheck_file({path!r})"
        assert lesson.execute(check).startswith("video_poker.py: 0 of 14")
        lesson.save(path, (LESSONS / "solutions" / path).read_text("utf-8"))
        assert lesson.execute(check).startswith("video_poker.py: 14 of 14")

        project = SiteLesson(browser, link(PROJECT), PROJECT)
        project.add_cell(f"%run {path}")
        project.select("%run")
        project.page.keyboard.press("Shift+Enter")
        box = project.output_of("%run").locator(".jp-Stdin-input")
        box.press_sequentially("0\n")
        expect(project.output_of("%run")).to_contain_text(re.compile("You (win|lose)"))
        shown, file = project.hand_in(tmp_path)
        assert ("video_poker.py gets 14 of 14" in shown, file.name) == (True, "video_poker.py")
