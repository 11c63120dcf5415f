"""The projects' model programs, and the buttons and chart that run on a student's own."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from pokerlib import Category, odds, parse_cards
from pokerlib.exercises import load
from pokerlib.lab import LESSONS
from pokerlib.notebook import OwnGame, charts, own_deals
from test_console import DECKS, SAMPLES

MODELS = LESSONS / "solutions/projects"
both = pytest.mark.parametrize("name", ["video_poker.py", "showdown.py"])


@pytest.mark.parametrize(("deck", "sample"), list(zip(DECKS, SAMPLES, strict=True)), ids=DECKS)
def test_the_model_prints_the_sample_games_line_for_line(deck, sample, capsys):
    program = load(MODELS / "video_poker.py")
    cards = [
        program.Card(card.rank % 13 if card.rank > 13 else card.rank, card.suit)
        for card in parse_cards(deck)
    ]
    typed = re.findall(r"to stop\): (.*)", sample)

    def ask(prompt):
        print(prompt + typed[0])
        return typed.pop(0)

    program.play(SimpleNamespace(deal=lambda count: [cards.pop(0) for _ in range(count)]), ask)
    assert capsys.readouterr().out.splitlines() == sample.rstrip().splitlines()


@both
def test_the_model_runs_on_a_bare_python(name):
    done = subprocess.run(
        [sys.executable, "-I", "-S", MODELS / name], input=b"1\n0\n", capture_output=True
    )
    assert done.returncode == 0
    assert re.search(rb"You (win|lose)|Winner is|a tie", done.stdout.splitlines()[-1])


def test_load_reads_afresh_and_outlives_a_game_that_starts(tmp_path, capsys):
    (tmp_path / "game.py").write_text("from mine import N\ninput()\nAFTER = N")
    for number in (1, 2):
        (tmp_path / "mine.py").write_text(f"exit()\nN = {number}")
        assert number == load(tmp_path / "game.py").AFTER
    assert "line 2 of game.py waits for typing" in capsys.readouterr().out
    assert not {"game", "mine"} & sys.modules.keys()


@both
def test_the_buttons_run_on_the_student_s_own_deck(name):
    game = OwnGame(program := load(MODELS / name))
    game.deal_button.click()
    dealt = list(game.hand)
    for button in game.cards[:4]:
        button.value = True
    assert [button.value for button in game.cards] == [True, True, True, False, False]
    game.draw_button.click()
    assert game.notice.value == ""
    assert all(type(card) is program.Card for card in game.hand)
    assert set(game.hand) & set(dealt) == set(dealt[3:])


@both
def test_a_starter_is_told_that_it_is_not_ready(name, capsys):
    game = OwnGame(program := load(LESSONS / "projects" / name))
    game.deal_button.click()
    assert "still to write" in game.notice.value
    assert not own_deals(program, 100).any()
    assert "still to write" in capsys.readouterr().out


def test_a_bug_shows_as_a_dot_off_its_mark(tmp_path):
    text = (MODELS / "video_poker.py").read_text("utf-8")
    assert (
        "explain every count"
        in charts.against_exact(own_deals(load(MODELS / "showdown.py"), 20_000, 1)).alt
    )
    (tmp_path / "video_poker.py").write_text(text.replace("[2, 3, 4, 5, 14]", "[]"))
    counts = own_deals(load(tmp_path / "video_poker.py"), 500_000, seed=1)  # as the notebook does
    assert counts[Category.STRAIGHT] < 1850
    assert "looks wrong for Straight." in charts.against_exact(counts).alt


def test_a_rare_category_is_not_judged_though_its_count_lands_near_its_mark():
    counts = (odds.exact_counts() * 500_000 / 2_598_960).round().astype(int)
    lines = charts.against_exact(counts).figure.axes[0].lines
    (rare,) = (line for line in lines if line.get_label() == "Too rare to judge")
    assert list(rare.get_ydata()) == [Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH]
