"""The diagrams say what the objects hold, however half written those are."""

import re
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest

from pokerlib import Deck, VideoPoker
from pokerlib.exercises.spare import Card
from pokerlib.notebook import diagrams, sketch


@pytest.fixture
def draw(monkeypatch):
    """Call a diagram, and give its sentences and the words that are in its picture."""

    def draw(function, *arguments, **named):
        shown = []
        monkeypatch.setattr(sketch, "display", lambda data, raw: shown.append(data))
        function(*arguments, **named)
        (data,) = shown
        alt, source = re.fullmatch(
            r'<div><img alt="([^"<]*)"[^<>]*base64,([^"]*)"></div>', data["text/html"]
        ).groups()
        said = data["text/plain"].replace("\n", " ")
        assert unescape(alt) == f"Diagram. {said}"
        return said, list(ElementTree.fromstring(b64decode(source)).itertext())

    return draw


class Holder:
    def __init__(self, **attributes):
        vars(self).update(attributes)


class Unfinished:
    def __str__(self):
        raise NotImplementedError

    __repr__ = __hash__ = __str__

    def __eq__(self, other):
        print("comparing")
        return self.rank == other.rank


def test_two_names_for_one_object_share_a_box(draw):
    die = Holder(face=3)
    said, drawn = draw(diagrams.objects, first=Holder(face=3), second=die, third=die)
    assert "named first: face = 3." in said
    assert "named second and third: face = 3." in said
    assert drawn.count("Holder") == 2


def test_a_shared_list_and_a_cycle_are_drawn_once(draw):
    pile = Holder(tiles=[1, 2])
    pile.me = pile
    said, drawn = draw(diagrams.objects, pile=pile, before=pile.tiles)
    assert "tiles = object 2, me = object 1" in said
    assert drawn.count("list") == 1


def test_is_and_equals_are_really_asked(draw):
    ace = Card(1, "S")
    for other, same, equal in [
        (ace, True, True),
        (Card(1, "S"), False, True),
        (None, False, False),
    ]:
        said, _ = draw(diagrams.compare, a=ace, b=other)
        assert f"a is b: {same}" in said
        assert f"a == b: {equal}" in said


def test_a_set_leaves_out_only_what_is_equal_and_has_the_same_hash(draw):
    class Careless(Card):
        __hash__ = object.__hash__

    said, _ = draw(diagrams.buckets, [Card(1, "S"), Card(2, "S"), Card(1, "S")])
    assert "the set holds 2. Under hash A: AS; AS is left out. Under hash B: 2S." in said
    said, _ = draw(diagrams.buckets, [Careless(1, "S"), Careless(1, "S")])
    assert "the set holds 2. Under hash A: AS. Under hash B: AS." in said
    assert "Under hash -2: -1; -2." in draw(diagrams.buckets, [-1, -2])[0]


def test_a_dealt_card_leaves_a_gap(draw):
    deck = Deck.stacked("AS KS QS")
    deck.deal(2)
    said, drawn = draw(diagrams.slots, deck)
    assert "Slots: 52. Full: 50. Empty: 2. From slot 0: None, None, QS," in said
    assert drawn.count("None") == 2


def test_a_round_s_moves_are_made_and_a_refusal_is_shown(draw):
    game = VideoPoker(deck=Deck.stacked("2H 6D 9D 9S AD 2D 3D"))
    said, drawn = draw(diagrams.states, game, "draw('2H 9S')", "draw('AD')")
    assert re.search("finished = False.*finished = True.*raises ValueError", said)
    assert drawn.count("VideoPoker") == 2
    assert game.payout == 6


def test_half_written_code_is_described_and_its_prints_are_hidden(draw, capsys):
    one, other = Unfinished(), Unfinished()
    assert "raises AttributeError" in draw(diagrams.compare, a=one, b=other)[0]
    assert "raises NotImplementedError" in draw(diagrams.buckets, [one])[0]
    assert "raises NotImplementedError" in draw(diagrams.slots, [one, None])[0]
    assert "no `slots`" in draw(diagrams.slots, Holder(cards=[]))[0]
    assert "repr fails" in draw(diagrams.objects, hand=[one])[0]
    assert capsys.readouterr().out == ""


def test_text_stays_text_and_a_large_object_is_cut_short(draw):
    _, drawn = draw(diagrams.objects, note=Holder(text='<b>"&\0', numbers=list(range(10_000))))
    assert repr('<b>"&\0') in drawn
    assert "and 9,994 more" in drawn


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: diagrams.objects(Holder()), "each with a name"),
        (lambda: diagrams.compare(a=1), "Give two objects"),
        (lambda: diagrams.buckets(Holder()), "Give a list"),
        (lambda: diagrams.buckets(range(52)), "room for 12"),
        (lambda: diagrams.states(Holder(), "draw"), "a call in quotes"),
        (lambda: diagrams.states(Holder(), None), "a call in quotes"),
    ],
)
def test_a_wrong_call_says_how_to_make_it(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
