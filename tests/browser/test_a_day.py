"""A student's day: starting, handing in, coming back, and typing over a slow network."""

import csv
import re

import pytest
from jupyterlab_page import NOTEBOOK
from playwright.sync_api import expect
from test_playing import button, hand_on

from pokerlib import odds
from pokerlib.grading import grade_folder

ADVICE = "If the controls are missing or do nothing, run this cell again."
ANSWERS = {
    "is_pair": "def is_pair(cards):\n    return len({card.rank for card in cards}) < 5",
    "is_flush": "def is_flush(cards):\n    return len({card.suit for card in cards}) == 1",
}


def test_the_first_screen_has_no_prompt_and_shows_deal(open_lesson):
    lesson = open_lesson("00_start_here.ipynb", width=1280, height=800, run=False)
    lesson.select("Machine(")
    lesson.command("notebook:run-cell")
    expect(button(lesson.page, "Deal")).to_be_in_viewport(ratio=1)
    expect(lesson.page.get_by_role("heading", name="0. Start here")).to_be_in_viewport()
    expect(lesson.page.get_by_text("Jupyter news")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "heading"),
    [("00_start_here.ipynb", "My prediction:"), ("01a_cards.ipynb", "My answer (equal_hashes):")],
)
def test_a_written_answer_lands_where_the_lesson_says(open_lesson, tmp_path, name, heading):
    lesson, words = open_lesson(name, run=False), "a bad hash, added x 2"  # a, b, d, x are commands
    assert lesson.write_answer(heading, f" {words}") == f"*{heading}* {words}"
    with lesson.page.expect_download() as download:
        lesson.page.get_by_role("toolbar").get_by_text("Save and download").click()
    download.value.save_as(tmp_path / "in/ann.ipynb")
    grade_folder(tmp_path / "in", tmp_path / "grades.csv")
    assert f"<b>ann:</b> {words}<" in (tmp_path / "grades_report.html").read_text("utf-8")


@pytest.mark.parametrize("way", ["toolbar", "menu"])
def test_what_is_downloaded_is_what_was_seen(open_lesson, tmp_path, way):
    lesson = open_lesson("02b_evaluating.ipynb")
    for name, answer in ANSWERS.items():
        lesson.type_over(f"def {name}(", answer)
        lesson.run(f"def {name}(")
        expect(lesson.run(f'check("{name}")')).to_contain_text(f"{name}: passed")
    with lesson.page.expect_download() as download:
        if way == "toolbar":
            lesson.page.get_by_role("toolbar").get_by_text("Save and download").click()
        else:
            lesson.wait_until_saved()  # Nobody has pressed Save.
            lesson.page.get_by_role("menuitem", name="File", exact=True).click()
            lesson.page.get_by_role("menuitem", name="Download", exact=True).click()
    download.value.save_as(tmp_path / "in/ann.ipynb")
    grade_folder(tmp_path / "in", tmp_path / "grades.csv")
    (row,) = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    assert float(row["score"]) == 1.6


def test_after_a_restart_the_screen_says_what_to_do_and_that_works(open_lesson):
    lesson = open_lesson("04_video_poker.ipynb")
    machine = lesson.output_of("Machine(ANY_PAIR")
    expect(button(machine, "Deal")).to_be_visible()
    expect(machine.get_by_text(ADVICE)).to_be_hidden()
    lesson.restart()
    expect(machine.get_by_text(ADVICE)).to_be_visible()
    expect(machine.get_by_text(ADVICE)).to_contain_text("the tokens and the history begin again")
    expect(button(machine, "Deal")).to_be_hidden()
    button(lesson.run("Machine(ANY_PAIR"), "Deal").click()
    hand_on(machine, "KEEP")

    expect(lesson.run('check("payout")')).to_contain_text("choose Run > Run All Above")
    lesson.command("notebook:run-all-above")
    expect(lesson.run('check("payout")')).to_contain_text("payout: not attempted")


def test_a_reload_keeps_the_game_and_a_night_away_keeps_the_work(open_lesson):
    lesson = open_lesson("00_start_here.ipynb")
    button(machine := lesson.output_of("Machine("), "Deal").click()
    dealt = hand_on(machine, "KEEP")
    lesson.type_over("machine.history", "machine.history  # mine")
    lesson.wait_until_saved()
    lesson.load()
    assert hand_on(lesson.output_of("Machine("), "KEEP") == dealt

    lesson.wait_until_saved()
    lesson.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    lesson.load()
    assert "machine.history  # mine" in [cell["source"] for cell in lesson.cells()]
    machine = lesson.output_of("Machine(")
    expect(machine.get_by_text("model not found")).to_be_attached()
    expect(machine.get_by_text("model not found")).to_be_hidden()
    expect(machine.get_by_text(ADVICE)).to_be_visible()
    expect(button(lesson.run("Machine("), "Deal")).to_be_visible()


def retype(box, text):
    box.select_text()
    box.press_sequentially(text, delay=120)


def test_typing_into_the_designer(open_lesson):
    lesson = open_lesson("06_exact_odds.ipynb", run=False, slow=True)
    designer = lesson.run("Designer(ANY_PAIR")
    retype(pair := designer.get_by_label("Pair", exact=True), "1.5")
    expect(designer.get_by_role("alert")).to_have_text(
        "Pair: type a whole number, 0 or more, not 1.5."
    )
    expect(pair).to_have_value("1.5")
    expect(designer.get_by_role("status")).to_have_count(0)
    retype(pair, "1")
    designer.get_by_label("Lowest pair").select_option("Jack")
    designer.get_by_label("Discard limit").select_option("5")
    retype(royal := designer.get_by_label("Royal Flush"), "558")
    expect(designer.get_by_role("status")).to_contain_text(re.compile(r"99\.00+[1-9]%.*generous"))
    expect(designer).to_contain_text("For pays of 0, 1, 2, 3, 4, 6, 9, 25, 50, 558.")
    expect(royal).to_have_value("558")


def test_typing_into_the_sampler_and_stopping_it(open_lesson):
    lesson = open_lesson("05b_how_sure.ipynb", run=False, slow=True)
    sampler = lesson.run("Sampler(seed")
    retype(seed := sampler.get_by_label("Seed"), "-1")
    expect(sampler.get_by_role("alert")).to_contain_text("0 or more, not -1.")
    expect(sampler.get_by_role("img")).to_have_count(0)
    retype(seed, "123")
    run = odds.simulate_play(10_000, odds.solve().strategy, seed=123)
    expect(sampler.get_by_role("img")).to_have_attribute("alt", re.compile(f"at {run.mean:.3f}"))
    expect(seed).to_have_value("123")

    # A million rounds can end before Stop arrives, so here they are made to wait for it.
    lesson.add_cell(
        "import time, pokerlib\npokerlib.odds.simulate_play = lambda *_, seed: time.sleep(60)"
    )
    lesson.command("notebook:run-cell")
    sampler = lesson.output_of("Sampler(seed")
    sampler.get_by_label("Sample size").select_option("1,000,000")
    expect(sampler.get_by_role("status")).to_have_text("Working…")
    expect(sampler.get_by_role("img")).to_have_count(0)
    lesson.command("notebook:interrupt-kernel")
    expect(sampler.get_by_role("alert")).to_have_text("Stopped before it had finished.")
    expect(sampler.get_by_role("status")).to_have_count(0)


def test_typing_into_the_referee(open_lesson):
    referee = open_lesson("03_showdown.ipynb", run=False, slow=True).run("Referee(seed")
    retype(first := referee.get_by_label("Player 1"), "jd jh js 5c 5d")
    expect(referee).to_contain_text("Player 1: Full House")
    retype(referee.get_by_label("Player 2"), "9D 9H 9S KC KD")
    referee.get_by_label("Break ties").check()
    expect(referee).to_contain_text("Jack beats Nine")
    expect(first).to_have_value("jd jh js 5c 5d")
    first.fill("")
    expect(referee.get_by_role("alert")).to_contain_text("Player 1 has no cards.")
    expect(referee).not_to_contain_text("Winner")
