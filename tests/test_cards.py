import dataclasses
import subprocess
import sys
from functools import cmp_to_key

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib
from pokerlib import Card, PokerHand, Rank, Suit, parse_cards, showdown
from pokerlib.cards import PACK, as_text
from support import text_of

TEN_OF_HEARTS = Card(Rank.TEN, Suit.HEARTS)


def test_importing_the_game_loads_nothing_heavy():
    program = "import sys, pokerlib, pokerlib.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "pokerlib.hand" in loaded
    assert {"numpy", "pandas", "matplotlib", "ipywidgets", "IPython"}.isdisjoint(loaded)


def test_a_suit_is_its_letter_as_in_the_students_own_cards():
    assert (TEN_OF_HEARTS.suit, f"{TEN_OF_HEARTS.suit}") == ("H", "H")
    assert ["D", "H", "S", "C"].index(TEN_OF_HEARTS.suit) == 1
    assert sorted(set(Suit)) == list("DHSC")
    assert Suit.CLUBS > Suit.SPADES >= Suit.SPADES <= Suit.CLUBS


def test_a_card_is_a_value():
    ace = Card(1, Suit.SPADES)
    assert ace == Card(Rank.ACE, Suit.SPADES)
    assert (ace.rank, ace.suit, str(ace)) == (14, Suit.SPADES, "AS")
    assert len({*PACK, *(Card(card.rank, card.suit) for card in PACK)}) == 52
    assert [card.index for card in sorted(set(PACK))] == list(range(52))
    with pytest.raises(dataclasses.FrozenInstanceError):
        ace.rank = Rank.TWO


@pytest.mark.parametrize(
    "text",
    [
        *[
            "10H",
            "10h",
            "Th",
            "tH",
            " 10 H\r\n",
            "10♥",
            "10♡",
            "10♥\ufe0f",
            "10❤\ufe0f",
            "T♥\ufe0e",
        ],
        *[
            "Ten of Hearts",
            "ten of heart",
            "10 of hearts",
            "TEN OF HEARTS",
            "10\u00a0of\u00a0Hearts",
        ],
    ],
)
def test_a_card_is_read_as_people_write_it(text):
    assert Card.parse(text) == TEN_OF_HEARTS


@pytest.mark.parametrize(
    "text",
    [
        "AsKd10h2c3c",
        "ASKDTH2C3C",
        "as, kd, 10h, 2c, 3c",
        "AS\nKD\r\n10H\t2C 3C\n",
        "A♠\ufe0fK♦\ufe0f10♥\ufe0f2♣\ufe0f3♣\ufe0f",
        "A♤ K♢ 10♡ 2♧ 3♧",
        "Ace of Spade,\nKing of Diamonds,\nTen of Hearts,\n2 of clubs and Three of Club.",
        "['AS', 'KD', '10H', '2C', '3C']",
    ],
)
def test_a_hand_is_read_as_people_paste_it(text):
    assert as_text(parse_cards(text)) == "AS KD 10H 2C 3C"


@given(
    st.lists(st.sampled_from(PACK), unique=True, max_size=12),
    st.sampled_from([str, lambda card: card.name, lambda card: card.rank.label + card.suit.symbol]),
    st.sampled_from(["", " ", ",", ", ", "\n"]),
    st.sampled_from([str.lower, str.upper, str]),
)
def test_parsing_round_trips(cards, write, gap, case):
    assert parse_cards(case(gap.join(map(write, cards)))) == cards


@given(st.text(max_size=20) | st.text("0123456789AKSDof ♥,", max_size=12))
def test_any_text_gives_cards_or_an_explanation(text):
    try:
        cards = parse_cards(text)
    except ValueError as error:
        assert "is not a card" in str(error) or "twice" in str(error)
    else:
        assert set(cards) <= set(PACK)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Card(15, "S"), ValueError, "no rank 15"),
        (lambda: Card(0, "S"), ValueError, "no rank 0"),
        (lambda: Card(5, "X"), ValueError, "no suit 'X'"),
        (lambda: Card(5, 4), ValueError, "no suit 4"),
        (lambda: Card(2.5, "S"), TypeError, "whole number"),
        (lambda: Card(Suit.SPADES, Rank.TWO), TypeError, "rank comes first"),
        (lambda: Card.parse("11H"), ValueError, "'11H' is not a card"),
        (lambda: Card.parse("Joker"), ValueError, "'Joker' is not a card"),
        (lambda: Card.parse("AS KD"), ValueError, "holds 2"),
        (lambda: Card.parse(7), TypeError, "7 is not a card"),
        (lambda: parse_cards("AS ZZ 2C"), ValueError, "'ZZ' is not a card"),
        (lambda: parse_cards("AS " * 10**6), ValueError, "limit is 2000"),
        (lambda: PokerHand("AS AS KD 7C 2H"), ValueError, "AS appears twice"),
        (lambda: PokerHand("AS KD 7C 2H"), ValueError, "not 4"),
        (lambda: PokerHand("AS KD 7C 2H 3H 4H"), ValueError, "not 6"),
    ],
)
def test_bad_cards_are_refused_by_name(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.mark.parametrize(
    ("key", "comparator", "order"),
    [
        (pokerlib.by_value, pokerlib.compare_by_value, "2C 10D 10H 10S 10C QS KS AD"),
        (pokerlib.by_suit, pokerlib.compare_by_suit, "10D AD 10H 10S QS KS 2C 10C"),
    ],
)
def test_keys_and_comparators_agree(key, comparator, order):
    cards = parse_cards("KS 10C AD 10S 2C QS 10H 10D")
    assert as_text(sorted(cards, key=key)) == order
    assert as_text(sorted(cards, key=cmp_to_key(comparator))) == order
    assert comparator(TEN_OF_HEARTS, TEN_OF_HEARTS) == 0


HAND = PokerHand("2D 3S 4D 5C 10H")
RESULT = showdown(HAND, "3D 4C 4H QH QS", tie_break=True)


@pytest.mark.parametrize("value", [TEN_OF_HEARTS, HAND, RESULT, pokerlib.JACKS_OR_BETTER])
def test_repr_is_evaluable(value):
    assert eval(repr(value), dict(vars(pokerlib))) == value


def test_drawn_cards_read_as_text_without_their_styles():
    assert text_of(TEN_OF_HEARTS._repr_html_()) == "10♥"
    assert text_of(HAND._repr_html_()) == "2♦ 3♠ 4♦ 5♣ 10♥"
    assert "3♦ 4♥ 4♣ Q♥ Q♠ Player 2: Two Pair (wins)" in text_of(RESULT._repr_html_())
