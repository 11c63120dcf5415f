import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pokerlib.cli import main
from pokerlib.console import BAD_NUMBER

# The five games printed in the video poker assignment, and the decks that they imply.
SAMPLES = re.split(r"\n(?=--VIDEO)", (Path(__file__).parent / "sample_games.txt").read_text())
DECKS = [
    "4S 8D 9H JC AD 4D QH AH",
    "5S 6D 9C JC QD",
    "2D 3D 7D 8D AD",
    "7D JD JC KH AD 2D 3C JH",
    "2H 6D 9D 9S AD 2D 3D",
]


def run(*arguments, typed=b"", **environment):
    command = [sys.executable, "-m", "pokerlib", *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, env=os.environ | environment)
    assert b"Traceback" not in done.stderr
    return done


@pytest.mark.parametrize(("deck", "sample"), list(zip(DECKS, SAMPLES, strict=True)), ids=DECKS)
def test_the_sample_games_line_for_line(deck, sample):
    typed = "\n".join(re.findall(r"to stop\): (.*)", sample))
    done = run("video-poker", "--deck", deck, typed=typed.encode())
    assert done.stdout.decode().splitlines() == sample.splitlines()


def test_part_iii_format(capsys):
    assert main(["showdown", "2D 3S 4D 5C 6D", "3D 4C 4H QH QS"]) == 0
    assert capsys.readouterr().out == (
        "Player 1: Two of Diamonds,\nThree of Spades,\nFour of Diamonds,\nFive of Clubs,\n"
        "Six of Diamonds.\nEVALUATION: Straight;\n"
        "Player 2: Three of Diamonds,\nFour of Hearts,\nFour of Clubs,\nQueen of Hearts,\n"
        "Queen of Spades.\nEVALUATION: Two Pairs;\nWinner is: Player 1.\n"
    )


@pytest.mark.parametrize(
    ("flags", "ending"),
    [([], "The game ends in a tie.\n"), (["--tie-break"], "Winner is: Player 2.\n")],
)
def test_tie_break_flag(capsys, flags, ending):
    main(["showdown", "2D 2S 4D 5C 6D", "3D 3C 4H 9H QS", *flags])
    assert capsys.readouterr().out.endswith(ending)


def test_a_seed_repeats_the_deal():
    first, again, other = (run("showdown", "--seed", seed).stdout for seed in "112")
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["showdown", "AS", "KD", "2C"], "in quotes"),
        (["showdown", "2D 2S 4D 5C 6D"], "two to ten hands"),
        (["video-poker", "--deck", "AS AS"], "AS appears twice"),
    ],
)
def test_bad_arguments_are_explained(capsys, arguments, words):
    assert main(arguments) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
def test_no_typing_breaks_the_game_on_any_terminal(encoding):
    lines = [
        b"",
        b"\xff\xfe",
        "♥".encode(),
        "²".encode(),
        b"1.0",
        b"-1",
        b"1 2",
        b"9" * 5000,
        b"\0",
    ]
    typed = b"\n".join([*lines, b" 2 \r", b"0"])
    done = run("video-poker", "--deck", DECKS[0], typed=typed, PYTHONIOENCODING=encoding)
    assert done.stdout.count(BAD_NUMBER.encode()) == len(lines)
    assert b"You discard : 8 of Diamonds." in done.stdout
    assert b"is not a card" in run("showdown", "♥♥♥♥♥", "x", PYTHONIOENCODING=encoding).stderr


def test_a_rubric_can_be_read_in_a_file_that_has_no_ticks_or_crosses(tmp_path):
    (path := tmp_path / "showdown.py").write_text("class Card:\n    rank = 1\n")
    printed = run("check", str(path), PYTHONIOENCODING="cp1252").stdout
    assert b"[X] " in printed and b"[ ] " in printed


def test_the_end_of_input():
    done = run("video-poker", typed=b"1\n")
    assert (done.returncode, done.stderr.strip()) == (1, b"The input ended before the round did.")


def test_ctrl_c(monkeypatch, capsys):
    class Interrupted(io.StringIO):
        def readline(self):
            raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stdin", Interrupted())
    assert main(["video-poker"]) == 130
    assert capsys.readouterr().err.strip() == "Stopped."
