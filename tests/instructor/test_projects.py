"""Whole programs, graded once by the real command. Each test reads its own row."""

import json
import re
import sys
import textwrap
from pathlib import Path

import pytest
from a_class import grade, lay_out, model

from pokerlib.cli import main
from pokerlib.exercises import load
from pokerlib.grading import check_file
from pokerlib.lab import LESSONS
from support import is_answer, lesson, sweep

BLIND = json.loads(Path(__file__).with_name("programs.json").read_bytes())
FULL = {"video_poker": 14, "showdown": 22}
WHEEL = "if ranks == [2, 3, 4, 5, 14]:"
FLUSH = "return len({card.suit for card in self.cards}) == 1"
GUARD = 'if __name__ == "__main__":'
BORROWED = "from pokerlib import Card, Deck, PokerHand, VideoPoker, console\n"
BORROWED += "def play(deck, ask): console.play(VideoPoker(deck=deck), ask)"


def video_poker(old, new, *lost):
    return "video_poker", {"video_poker.py": model("video_poker", old, new)}, list(lost)


def showdown(old, new, *lost):
    return "showdown", {"showdown.py": model("showdown", old, new)}, list(lost)


def carried_over(project, new_parts, *answers):
    """The lessons' model answers, with the changes in the notebook's table and no others."""
    cells = [
        c.source
        for n in ("01a", "01b", "02a", "02b", "03", "04")
        for c in lesson(n).cells
        if is_answer(c)
    ]
    text = {re.search(r"^(?:def|class) (\w+)", cell, re.M)[1]: cell for cell in cells}
    own = model(project)

    def part(name):
        """What the notebook calls new is taken from the model."""
        return re.search(rf"^( *)(def|class) {name}\b.*?(?=\n\n\1\S|\n\n\n)", own, re.M | re.S)[0]

    methods = [name for name in text if name.startswith("is_") or name in answers[:1]]
    less_than = text["PlayingCard"].split("\n\n")[1] * (project == "video_poker")
    card = [text["Card"], part("high_rank"), part("name"), less_than]
    hand = [text["Hand"], *(textwrap.indent(text[name], "    ") for name in methods)]
    carried = "\n\n".join([*hand, *(text[name] for name in answers[1:])])
    prose = "\n".join(cell.source for cell in lesson(f"project_{project}").cells)
    for old, new in re.findall(r"^\| `(.+)` \| `(.+)` \|$", prose, re.M):
        for name in [n for n in methods if "is_" in n] if "is_pair" in old else ["is_pair"]:
            carried = carried.replace(old.replace("is_pair", name), new.replace("is_pair", name))
    carried = re.sub(r"short_name\((.+?\])\)", r"\1.name()", carried)  # The table says `card`.
    inside = "\n\n".join(part(name) for name in new_parts[0])
    carried = carried.replace("    def is_pair", f"{inside}\n\n    def is_pair")
    given = own[: own.index("class Card:")]
    return "\n\n".join([given, *card, carried, *map(part, new_parts[1])])


# Each student's project, files, and the items that they should lose.
CLASS = {
    "model": video_poker("", ""),
    "no wheel": video_poker(WHEEL, "if False:", "is_straight"),
    "starts": video_poker(GUARD, "if True:"),
    "exits": video_poker("class Deck:", "exit()\nclass Deck:"),
    "spins": video_poker("class Deck:", "while True: pass\nclass Deck:"),
    "quits": video_poker('{ending}")', '{ending}")\n    exit()'),
    "again": video_poker('{ending}")', '{ending}")\n    ask("Play again? ")\n    ask("Sure? ")'),
    "deals all for none": video_poker(
        "self.cards[:count]\n        self.cards = self.cards[count:]",
        "self.cards[-count:]\n        del self.cards[-count:]",
        "deck",
    ),
    "refuses none": video_poker(
        "if count > len", "if count == 0 and len(self.cards) == 52 or count > len"
    ),
    "debugs": video_poker(
        "        self.cards = sorted", "        print('hi', cards)\n        self.cards = sorted"
    ),
    "endless": video_poker(FLUSH, "while True: pass", "is_flush"),
    "syntax": video_poker(FLUSH, FLUSH.replace("})", "}"), "is_flush", "compiles"),
    "borrows": video_poker(
        FLUSH, "return __import__('pokerlib').PokerHand(str(self)).is_flush()", "is_flush"
    ),
    "kings": video_poker("rank <= 13", "rank < 13", "card"),
    "low ace": video_poker("14 if self.rank == 1 else self.rank", "self.rank", "card"),
    "unsorted": video_poker("self.cards = sorted(cards)", "self.cards = list(cards)", "hand_str"),
    "tuple": video_poker("return dealt", "return tuple(dealt)", "uses_a_list"),
    "stays": video_poker("self.cards = self.cards[count:]", "pass", "deck"),
    "four": video_poker("len(positions) < 3", "len(positions) <= 3", "discards"),
    "shifted": video_poker("cards[position - 1]", "cards[position]", "discards"),
    "repeats": video_poker("elif position in positions:", "elif False:", "bad_input"),
    "pays": video_poker('"a flush": 6', '"a flush": 5', "payout"),
    "crashes": video_poker('    "only a high card": 0,\n', "", "payout"),
    "from zero": video_poker("enumerate(cards, 1)", "enumerate(cards)", "prints_hands"),
    "no init": video_poker("def __init__(self):", "def __int__(self):", "deck"),
    "inherits": (
        "video_poker",
        {
            "video_poker.py": model("video_poker", "class PokerHand:", "class Hand:").replace(
                "def numbered(", "class PokerHand(Hand): pass\ndef numbered("
            )
        },
        [],
    ),
    "misspelt": showdown("def high_rank", "def hight_rank", "compare_by_value"),
    "no deal": showdown("[deck.get_random_card() for _ in range(5)]", "deck.deal(5)", "play"),
    "carried v": (
        "video_poker",
        {
            "video_poker.py": carried_over(
                "video_poker",
                (["ranks", "phrase"], ["Deck"]),
                "",
                "by_value",
                "Round",
                "numbered",
                "ask_discards",
                "play",
            )
        },
        [],
    ),
    "carried s": (
        "showdown",
        {
            "showdown.py": carried_over(
                "showdown",
                (["ranks"], ["play"]),
                "evaluate",
                "Deck",
                "compare_by_value",
                "compare_by_suit",
                "winner",
                "report",
                "tie_break",
            )
        },
        [],
    ),
}
EVERY_COMMIT = list(CLASS)
for name, files in BLIND["programs"].items():
    CLASS[f"{name[0]} {name.split('/')[1]}"] = name.split("/")[0], files, []
for number, bug in enumerate(BLIND["bugs"]):
    files = dict(BLIND["programs"][bug["program"]])
    files[bug["file"]] = files[bug["file"]].replace(bug["old"], bug["new"])
    # The project does not ask a hand to refuse a repeated card.
    lost = [] if "the same card" in bug["bug"] and bug["item"] == "hand_init" else [bug["item"]]
    CLASS[f"bug {number}"] = bug["program"].split("/")[0], files, lost


@pytest.fixture(scope="module")
def rows(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("projects")
    ours = [each for each in request.session.items if each.path == request.path]
    tests = [each.callspec.params for each in ours if hasattr(each, "callspec")]
    chosen = {"no wheel", "starts", *(each["who"] for each in tests if "who" in each)}
    files = {f"{who}/{name}": text for who in chosen for name, text in CLASS[who][1].items()}
    files["starter/video_poker.py"] = (LESSONS / "projects/video_poker.py").read_text("utf-8")
    files["library/video_poker.py"] = BORROWED
    found, _ = grade(lay_out(root / "in", files), root / "grades.csv")
    assert len(found) == len(chosen) + 2
    return {file.split("/")[0]: row for file, row in found.items()}


@pytest.mark.parametrize("who", sweep(CLASS, but=EVERY_COMMIT))
def test_a_program_loses_only_what_it_breaks(rows, who):
    project, _, lost = CLASS[who]
    row = rows[who]
    zeros = [re.split(r"[. ]", name)[1] for name, got in row.items() if "." in name and got == "0"]
    assert (row["lesson"], zeros) == (project, lost)
    assert (float(row["score"]) == FULL[project]) == (not lost)


def test_a_class_below_the_program_s_start_is_pointed_out(tmp_path):
    text = model("video_poker", "def numbered(", "def spare():\n    Round()\n\n\ndef numbered(")
    (path := tmp_path / "video_poker.py").write_text(f"{text}\nclass Round: pass\n", "utf-8")
    marks = check_file(path)
    assert marks.are_full and "Move `Round` above that line" in repr(marks)
    assert [verdict for _, verdict in marks.items()] == list(marks.outcome.verdicts.values())


@pytest.mark.parametrize("starter", ["", "class PokerHand:\n    def __init__(self, cards): pass\n"])
def test_a_class_that_has_kept_its_lesson_s_name_costs_one_item(tmp_path, starter):
    path = tmp_path / "video_poker.py"
    path.write_text(model("video_poker", "class PokerHand:", f"{starter}class Hand:"), "utf-8")
    said = repr(check_file(path))
    assert "If that is your class `Hand`, change its name" in said
    assert said.startswith("video_poker.py: 13 of 14")


@pytest.mark.parametrize(
    ("project", "old", "new"),
    [
        ("video_poker", "PokerHand(cards).phrase()", "PokerHand.phrase(cards)"),
        ("showdown", "PokerHand(first).evaluate()", "PokerHand.evaluate(first)"),
    ],
)
def test_a_method_called_on_its_class_is_blamed_on_the_call(tmp_path, project, old, new):
    (path := tmp_path / f"{project}.py").write_text(model(project, old, new), "utf-8")
    failed = next(it for _, it in check_file(path).items() if it.causes)
    assert "lacks its `self`" in failed.causes[0] and new in failed.lines[0]


def test_a_syntax_error_is_named_and_stops_the_advice_on_style(tmp_path):
    text = model("showdown", "        return max(Counter", "    return max(Counter")
    (path := tmp_path / "showdown.py").write_text(text, "utf-8")
    said = repr(check_file(path))
    assert "of showdown.py has a syntax error" in said and "Style" not in said


def test_the_marks_are_the_assignment_s(rows):
    assert (rows["no wheel"]["score"], rows["no wheel"]["max_score"]) == ("13.2", "14")
    assert rows["starter"]["score"] == rows["library"]["score"] == "0"
    assert "On import" in rows["starts"]["note"]


def test_check_gives_the_same_marks_with_file_and_line(tmp_path, capsys):
    def check(text):
        (tmp_path / "video_poker.py").write_text(text, "utf-8")
        return main(["check", str(tmp_path / "video_poker.py")]), capsys.readouterr().out

    def line_of(text):
        return model("video_poker").split(text)[0].count("\n") + 1

    status, said = check(model("video_poker", WHEEL, WHEEL.replace("14]", "1]")))
    assert (status, said.splitlines()[0]) == (1, "video_poker.py: 13.2 of 14")
    assert f"video_poker.py, line {line_of(WHEEL)}, in `PokerHand.is_straight`" in said
    assert "Left for your instructor to read: comments" in said
    assert (
        f"video_poker.py, line {line_of(FLUSH)}" in check(CLASS["syntax"][1]["video_poker.py"])[1]
    )
    assert "leaves the work to pokerlib" in check(BORROWED)[1]
    assert check("\ufeff" + model("video_poker").replace("\n", "\r\n"))[0] == 0
    assert main(["check", str(LESSONS / "solutions/02a_sorting.ipynb")]) == 0
    assert main(["check", str(LESSONS / "02a_sorting.ipynb")]) == 1
    assert main(["check", str(tmp_path / "missing.py")]) == 2


def test_a_fixed_shuffle_is_not_blamed_on_memory(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "blocked", None)  # Pyodide has entries like this.
    path = tmp_path / "video_poker.py"
    path.write_text(model("video_poker", "random.shuffle", "random.Random(1).shuffle"), "utf-8")
    assert load(path).Deck().deal(0) == []
    assert main(["check", str(path)]) == 1
    assert "much the same card in place 1" in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("cards", "even if it is called `cards`"), ("self.cards", "first parameter")],
)
def test_a_method_that_kept_its_old_parameter(tmp_path, capsys, cards, cause):
    path = tmp_path / "video_poker.py"
    text = model("video_poker", FLUSH, FLUSH.replace("self.cards", cards))
    path.write_text(text.replace("def is_flush(self)", "def is_flush(cards)"), "utf-8")
    assert main(["check", str(path)]) == 1
    assert cause in " ".join(capsys.readouterr().out.split())


def test_a_bonus_does_not_hide_a_loss(tmp_path, capsys):
    path = tmp_path / "showdown.py"
    path.write_text(model("showdown") + "\ndef play(deck): pass\n", "utf-8")
    assert main(["check", str(path)]) == 1
    heading = capsys.readouterr().out.splitlines()[0]
    assert re.fullmatch(r"showdown.py: 1[89] of 20, plus 2 bonus", heading)
