from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokerlib import Card, Deck, VideoPoker
from pokerlib.cards import PACK, as_text


def test_one_seed_is_pinned():
    assert as_text(Deck(seed=7).deal(5)) == "6H JC 9C 4S QD"
    assert list(Deck(shuffled=False)) == list(PACK)


def test_a_stacked_deck_is_still_a_whole_deck():
    deck = Deck.stacked("4S 8D")
    assert sorted(deck) == list(PACK)
    assert as_text(deck.deal(2)) == "4S 8D"


def test_shuffling_is_in_place_and_leaves_gone_cards_gone():
    deck = Deck(seed=1)
    gone, before = deck.deal(5), list(deck)
    assert deck.shuffle() is None
    assert list(deck) != before
    assert sorted([*deck, *gone]) == list(PACK)


def test_deleting_leaves_none_in_one_of_52_slots():
    deck = Deck(shuffled=False)
    deck.delete_card(Card(2, "H"))
    assert deck.slots == (PACK[0], None, *PACK[2:])
    assert len(deck) == 51
    assert Card(2, "H") not in deck


@pytest.mark.parametrize("take", [Deck.draw, Deck.get_random_card])
def test_52_draws_all_differ_and_the_53rd_is_refused(take):
    deck = Deck(seed=3)
    assert sorted(take(deck) for _ in range(52)) == list(PACK)
    with pytest.raises(ValueError, match="empty"):
        take(deck)


def test_get_random_card_is_even_handed():
    seen = Counter(Deck(seed, shuffled=False).get_random_card() for seed in range(5200))
    chi_squared = sum((seen[card] - 100) ** 2 / 100 for card in PACK)
    assert chi_squared < 88  # Exceeded once in 1,000 times, with 51 degrees of freedom.


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (lambda deck: deck.deal(52), "only 51 left"),
        (lambda deck: deck.deal(-1), "negative"),
        (lambda deck: deck.delete_card("2D"), "2D is not in the deck"),
    ],
)
def test_a_refusal_changes_nothing(move, words):
    deck = Deck(shuffled=False)
    deck.draw()
    with pytest.raises(ValueError, match=words):
        move(deck)
    assert deck.slots == (None, *PACK[1:])


@given(st.integers(0, 999), st.lists(st.tuples(st.integers(0, 5), st.integers(0, 51)), max_size=40))
def test_no_sequence_of_calls_duplicates_or_loses_a_card(seed, moves):
    deck, out = Deck(seed), []

    def play(number):
        game = VideoPoker(deck=deck)
        out.extend(game.hand)
        game.draw(game.hand.cards[: number % 6])
        out.extend(card for card in game.hand if card not in game.dealt)

    actions = [
        lambda number: out.append(deck.draw()),
        lambda number: out.append(deck.get_random_card()),
        lambda number: out.extend(deck.deal(number)),
        lambda number: (deck.delete_card(PACK[number]), out.append(PACK[number])),
        lambda number: deck.shuffle(),
        play,
    ]
    for action, number in moves:
        with suppress(ValueError):
            actions[action](number)
        assert sorted([*deck, *out]) == list(PACK)
        assert len(deck.slots) == 52
