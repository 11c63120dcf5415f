import copy
import dataclasses

import pytest

from pokerlib import ANY_PAIR, JACKS_OR_BETTER, Category, Deck, PokerHand, Rules, VideoPoker


def test_the_two_pay_tables():
    assert list(ANY_PAIR.pays.values()) == [0, 1, 2, 3, 4, 6, 9, 25, 50, 250]
    assert ANY_PAIR.payout("AH 2H 3H 4H 5H") == ANY_PAIR.payout("9H 10H JH QH KH") == 50
    assert JACKS_OR_BETTER.payout("AH 10H JH QH KH") == 800
    assert JACKS_OR_BETTER.payout("10H 10S JH QH AH") == 0
    assert JACKS_OR_BETTER.payout("2H 3S JH JS 4H") == 1


def test_rules_cannot_change():
    pays = {Category.PAIR: 1}
    rules = Rules(pays)
    pays[Category.PAIR] = 9
    assert rules.pays[Category.PAIR] == 1
    assert {rules, copy.deepcopy(rules)} == {rules}
    with pytest.raises(TypeError):
        rules.pays[Category.PAIR] = 9
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.max_discards = 5


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"pays": {Category.FLUSH: -1}}, ValueError, "Flush cannot be negative: -1"),
        ({"pays": {Category.FLUSH: 1.5}}, TypeError, "Flush must be a whole number"),
        ({"pays": {"flush": 1}}, TypeError, "'flush' is not a Category"),
        ({"pays": {}, "max_discards": 6}, ValueError, "from 0 to 5, not 6"),
        ({"pays": {}, "lowest_pair": 15}, ValueError, "no rank 15"),
    ],
)
def test_bad_rules_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        Rules(**options)


@pytest.mark.parametrize(
    ("discards", "words"),
    [
        ("KS", "cannot discard KS"),
        ("2H 2H", "2H appears twice"),
        ("2H 6D 9D 9S", "limit is 3, and you chose 4"),
    ],
)
def test_a_refused_draw_changes_nothing(discards, words):
    deck = Deck.stacked("2H 6D 9D 9S AD 2D 3D")
    game = VideoPoker(deck=deck)
    with pytest.raises(ValueError, match=words):
        game.draw(discards)
    assert (game.hand, len(deck)) == (PokerHand("2H 6D 9D 9S AD"), 47)
    assert game.draw("2H 6D") == PokerHand("9D 9S AD 2D 3D")
    with pytest.raises(ValueError, match="already drawn"):
        game.draw([])
    assert len(deck) == 45


def test_a_discard_never_comes_back():
    for seed in range(500):
        game = VideoPoker(JACKS_OR_BETTER, Deck(seed))
        assert set(game.draw(game.hand)).isdisjoint(game.dealt)
