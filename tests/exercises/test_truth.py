"""Work as students leave it gets a verdict that is true."""

import _thread
import sys
import threading

import psutil
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from classroom.checking.failures import Accident
from classroom.checking.limits import Limits
from classroom.checking.values import shown
from classroom.guard.watch import Watch
from pokerlib import Card, PokerHand
from pokerlib.exercises import Status, check, judge, passed
from pokerlib.odds import watching
from support import judge_cell, judge_with_slip, namespace, run_cell, with_slip

NOISY_PAIR = """def is_pair(cards):
    for i in range(5):
        for j in range(i):
            print(i, j, cards)
            if cards[i].rank == cards[j].rank:
                return True
    return False"""
NOISY_RANKS = "def ranks_of(cards):\n    print(cards)\n    return sorted(c.rank for c in cards)"
DEBUG = "### BEGIN SOLUTION", "print('debug: You are here', locals().keys())"


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("is_pair", NOISY_PAIR),
        ("evaluate", NOISY_RANKS),
        ("my_strategy", with_slip("my_strategy", DEBUG[0], "print(hand, hand.cards)")),
        *[(each, with_slip(each, *DEBUG)) for each in ("ask_again", "play", "report", "shuffle")],
    ],
    ids=lambda value: value[:12],
)
def test_a_debug_print_costs_nothing(exercise, source):
    verdict = judge_cell(exercise, source)
    assert verdict.status == Status.PASSED, str(verdict)


def test_a_line_of_the_game_printed_twice_is_no_debug_print():
    verdict = judge_with_slip("ask_again", "print(REPEATED)", "print(REPEATED); print(BAD_NUMBER)")
    assert verdict.actual.startswith("You must enter")


@pytest.fixture
def shell():
    """Runs cells as Jupyter does, errors and all, and gives the names that they leave."""
    main = sys.modules["__main__"]
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))

    def run(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=True)
        return shell.user_ns

    yield run
    sys.modules["__main__"] = main


def test_a_cell_that_did_not_run_is_not_told_that_it_passed(shell):
    right = with_slip("read_rank", "text", "text")
    assert judge("read_rank", shell(right)).status == Status.PASSED
    verdict = judge("read_rank", shell("def read_rank(text):\n    return int(text[0]"))
    assert verdict.status == Status.NOT_YET
    assert "did not run, so there is nothing new to check" in verdict.message
    assert verdict.lines == ("return int(text[0]",)
    assert judge("read_rank", shell(right, "oops(")).status == Status.PASSED
    for start in ("Def", "deff", ""):
        misspelt = shell(right, right.replace("def", start).strip())
        assert judge("read_rank", misspelt).status == Status.NOT_YET
    for mended in (f"%%time\n{right}", "read_rank = read_rank"):
        assert judge("read_rank", shell("def read_rank(:", mended)).status == Status.PASSED
    verdict = judge("read_rank", shell(right, "1 / 0\ndef read_rank(text):\n    return 1"))
    assert "An error stopped the cell" in verdict.message
    assert judge("read_rank", shell(f"{right}\n1 / 0")).status == Status.PASSED


@pytest.mark.parametrize(
    "answer", ["designer.rules", "mine", "Rules(mine.pays, Rank.JACK, 5)", "_"]
)
def test_a_machine_that_a_new_kernel_could_not_repeat_is_refused(shell, answer):
    names = shell(
        "from pokerlib import *\nfrom pokerlib.notebook import Designer\ndesigner = Designer()",
        "designer.lowest_pair.value, designer.max_discards.value = Rank.JACK, 5",
        "mine = designer.rules\nmine",
        f"def my_machine():\n    return {answer}",
    )
    assert "forgotten when the kernel restarts" in judge("my_machine", names).causes[0]
    copied = f"def my_machine():\n    return {names['mine']}"
    assert judge("my_machine", shell(copied)).status == Status.PASSED


def test_stop_ends_the_loop_with_one_line(capsys):
    source = """def is_pair(cards):
    press_stop()
    for _ in iter(int, 1):
        pass"""
    names = namespace("2b") | {"check": check, "press_stop": _thread.interrupt_main}
    threads = threading.active_count()
    run_cell('check("is_pair")', run_cell(source, names))
    assert threading.active_count() <= threads
    assert capsys.readouterr().out.count("\n") == 1
    assert not passed("is_pair")


def test_a_bare_except_does_not_keep_a_loop_alive():
    source = "def ask_discards(ask):\n  while True:\n    try: int(ask(PROMPT))\n    except: pass"
    assert "asked again" in judge_cell("ask_discards", source).message


@pytest.mark.parametrize(
    "body",
    [
        "a = []\n    while True: a.append(list(range(999)))",
        "while True: kept.append(list(range(999)))",
        "a = [1]\n    while True: a = a + a",
        "return len(list(range(10**8))) > 1",
    ],
)
def test_runaway_memory_is_stopped_and_comes_back(body):
    names = run_cell(f"kept = []\ndef is_pair(cards):\n    {body}", namespace("2b"))
    judge("is_flush", names)
    before = psutil.Process().memory_info().rss
    for _ in range(2):
        assert judge("is_pair", names).accident == Accident.MEMORY
    assert psutil.Process().memory_info().rss - before < 150 * 2**20


@pytest.mark.parametrize(
    ("exercise", "old", "new", "words"),
    [
        ("ask_again", "position in positions", "[position] == positions[-1:]", "'1', '2', '1'"),
        (
            "ask_again",
            "position = int(ask(PROMPT))",
            "typed = ask(PROMPT); position = int(typed if typed in '012345' else 'x')\n"
            "            if position > 5: positions.append(position); continue",
            "['12', '0']",
        ),
        ("compare_by_value", "left - right", "left - right or int(first != second)", "other way"),
        ("estimate_chance", "generator.sample", "random.Random(seed + _).sample", "one generator"),
        ("shuffle", "random.shuffle(", "shuffle(", "`random.shuffle`"),
        ("card_init", "raise ValueError(", "raise Exception(", "a `ValueError` is the error"),
        ("card_init", "if not 1 <=", "assert 0 < rank\n        if not 1 <=", "a `ValueError` is"),
        ("legal_holds", "range(5 - max_discards,", "range(max(1, 5 - max_discards),", "empty hold"),
        ("my_properties", "= evaluate(cards)", "= PokerHand(cards).evaluate()", "parameter"),
        ("card_equality", "hash((self.rank, self.suit))", "hash(self.rank + self.suit)", "Text is"),
        ("legal_holds", "append(list(hold))", "append([hold])", "Expected: one hold, which is"),
        ("delete_card", "] = None", "] == None", "Expected: None\n"),
        ("numbered", "len(str(card))", "2", "Expected:\nYour current hand"),
        (
            "my_strategy",
            "if hand.evaluate()",
            "max(hold_value(list(hand), h) for h in legal_holds(list(hand), 3))\n"
            "    if hand.evaluate()",
            "134,459 times, so each call has to be quick. Simple rules",
        ),
    ],
)
def test_a_wrong_answer_is_told_so(exercise, old, new, words):
    verdict = judge_with_slip(exercise, old, new)
    assert verdict.status == Status.NOT_YET
    assert words in str(verdict)
    assert len(str(verdict).splitlines()) < 14


def test_a_deck_with_a_rank_of_14_does_not_pass():
    card = "class Card:\n    def __init__(self, rank, suit): self.rank, self.suit = rank, suit\n"
    verdict = judge_cell("deck_init", card + with_slip("deck_init", "(1, 14)", "(2, 15)"))
    assert verdict.status == Status.NOT_YET


@pytest.mark.parametrize(
    ("exercise", "source", "untrue"),
    [
        (
            "is_straight",
            "wheel = [2, 3, 4, 5, 14]\ndef is_straight(cards):\n    r = ranks_of(cards)\n"
            "    return r == wheel or r[4] - r[0] == 4",
            "wheel",
        ),
        (
            "is_full_house",
            "def is_full_house(c): return 3 in Counter(ranks_of(c)).values()",
            "pair",
        ),
        ("is_flush", "def is_flush(cards): return len({c.suit for c in cards[1:]}) == 1", "sorted"),
        (
            "is_straight_flush",
            with_slip("is_straight_flush", "return", "return ranks_of(cards)[0] < 10 and"),
            "The ace",
        ),
        ("round_draw", with_slip("round_draw", "n not in", "n + 1 not in"), "part-way"),
        ("ask_again", with_slip("ask_again", "            continue\n", ""), "makes a new variable"),
        ("evaluate", with_slip("evaluate", "Category.PAIR", "Category.FLUSH"), "not pass"),
        ("deck_init", with_slip("deck_init", "Card(rank, suit)", "Card(suit, rank)"), "1 <= rank"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_not_so_is_not_said(exercise, source, untrue):
    verdict = judge_cell(exercise, source)
    assert verdict.status == Status.NOT_YET
    assert untrue not in str(verdict)


def test_a_refusal_that_the_answer_catches_itself():
    source = """class Card:
    def __init__(self, rank, suit):
        try:
            if suit not in SUITS or not 1 <= rank <= 13:
                raise ValueError("bad")
        except ValueError:
            print("bad card")
        self.rank, self.suit = rank, suit"""
    verdict = judge_cell("card_init", source)
    assert "Your own `except`" in verdict.causes[0]
    assert verdict.lines == ("except ValueError:",)


def test_a_parameter_of_init_that_was_never_stored():
    source = with_slip("round_draw", "self.deck = deck", "").replace("self.deck", "deck")
    assert "store it on `self`" in judge_cell("round_draw", source).causes[0]


def test_a_card_that_equals_its_own_text():
    methods = "Card.__eq__ = lambda self, other: str(self) == str(other)"
    verdict = judge_cell("card_equality", methods)
    assert "Text is taken for a card" in verdict.causes[0]
    assert "None" not in str(verdict)


def test_an_answer_s_own_error_is_not_hidden_by_a_like_one_from_its_helper():
    helper = "def best_of_seven(cards): return cards[:5]\n"
    verdict = judge_cell("estimate_equity", helper + with_slip("estimate_equity", "ngth", "nght"))
    assert verdict.stand_ins == ("best_of_seven",)
    assert "`PokerHand` has nothing called `strenght`" in verdict.causes[0]


@pytest.mark.parametrize(
    ("is_calling", "seconds", "is_stopped"),
    [(True, 2, False), (True, 4, True), (False, 20, False), (False, 40, True)],
)
def test_an_answer_is_not_stopped_for_the_check_s_own_work(is_calling, seconds, is_stopped):
    limits, now = Limits(seconds=3), [0]
    watch = Watch(limits, lambda: False, lambda: (now[0], now[0]))
    limits.begin_call()
    limits.is_calling = is_calling
    for now[0] in range(seconds + 1):
        watch.look()
    assert bool(limits.stopped_by) == is_stopped


AS_TEXT = """
def my_properties(evaluate, cards):
    if evaluate(cards) == "Flush":
        assert len({card.suit for card in cards}) == 1
"""
BY_CATEGORY = with_slip("estimate_equity", ".strength", ".evaluate()")


@pytest.mark.parametrize(
    ("exercise", "source", "cause"),
    [
        ("my_properties", AS_TEXT, "compares a category with text"),
        ("estimate_equity", BY_CATEGORY, "gives only the category"),
        ("estimate_equity", with_slip("estimate_equity", ".strength", ""), "their strengths"),
    ],
    ids=lambda value: value[:12],
)
def test_a_slip_in_a_later_lesson_gets_its_cause(exercise, source, cause):
    assert cause in judge_cell(exercise, source).causes[0]


def test_the_solver_s_own_cards_are_shown_as_plain_ones():
    (card,) = shown(watching.Watch().over(PokerHand("2H 5S 9C JD AS"))[0])
    assert (type(card), str(card)) == (Card, "2H")


ONE_BY_ONE = "self.cards[position - 1] = self.deck.deal(1)"
KEPT = "self.cards = sorted(kept + self.deck.deal(len(positions)))"


@pytest.mark.parametrize(
    ("exercise", "old", "new", "cause"),
    [
        ("play", "game.draw(", "Round.draw(", "Put a `Round` object before the dot"),
        ("winner", "PokerHand(first).evaluate()", "PokerHand.evaluate(first)", "lacks its `self`"),
        ("is_three_of_a_kind", "Counter(ranks_of(cards)).", "Counter.", "is called on a class"),
        ("keep_button", 'description = f"{card} discard"', 'descripton = f"{card} discard"',
         "Check the spelling"),
        ("deck_init", "in SUITS", 'in "SUITS"', "is in quotes"),
        ("card_order", "__lt__", "__It__", "has a method `__It__`"),
        ("deck_init", "__init__", "__int__", "has a method `__int__`, but no `__init__`"),
        ("card_init", "__init__", "__int__", "has a method `__int__`, but no `__init__`"),
        ("card_init", "self.rank = rank\n        self.suit = suit",
         "rank = self.rank\n        suit = self.suit", "right to left"),
        ("winner", "PokerHand(first)", "PokerHand(cards)", "is given `first` and `second`"),
        ("round_draw", KEPT, f"for position in positions: {ONE_BY_ONE}\n        self.cards.sort()",
         "is a list with one item"),
    ],
)  # fmt: skip
def test_a_beginner_s_mistake_gets_advice_that_fits_it(exercise, old, new, cause):
    assert cause in judge_with_slip(exercise, old, new).causes[0]


def test_a_wrong_line_in_the_right_place_is_shown_as_theirs():
    verdict = judge_with_slip("ask_again", "print(BAD_NUMBER)", "print('Bad number')")
    assert verdict.actual == "Bad number"
    assert verdict.message.startswith("The line after `Enter the index")


def test_a_line_that_cannot_run_is_not_sent_below_the_return():
    call = "### BEGIN SOLUTION\n        if self.is_empty():\n            raise ValueError('empty')"
    start, heading, rest = with_slip("get_random_card", "def", "def").partition("def get_random")
    source = start + heading + rest.replace("### BEGIN SOLUTION", call, 1)
    assert "no method of that name" in judge_cell("get_random_card", source).causes[0]
