"""Lessons 5a, 5b and 6, as somebody who already knows pandas and pyplot might answer them."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from pokerlib import ANY_PAIR, Category, Deck, PokerHand, Rules


def frequency_table(hands):
    names = pd.Series([str(hand.evaluate()) for hand in hands], name="category")
    counts = names.value_counts().reindex(map(str, reversed(Category)), fill_value=0)
    return counts.to_frame("count").assign(share=counts / counts.sum())


def frequency_chart(hands):
    percent = 100 * frequency_table(hands)["share"]
    percent.plot.bar(title="Most hands are poor", ylabel="% of hands", logy=True)
    plt.show()


def one_round(strategy, seed):
    deck = Deck(seed)
    cards = deck.deal(5)
    gone = strategy(PokerHand(cards))
    return ANY_PAIR.payout([*set(cards) - set(gone), *deck.deal(len(gone))])


def play_rounds(strategy, seeds):
    return np.array([one_round(strategy, seed) for seed in seeds])


def running_mean_chart(payouts):
    rounds = np.arange(len(payouts)) + 1
    plt.semilogx(rounds, np.cumsum(payouts) / rounds)
    plt.suptitle("It settles")
    plt.xlabel("Rounds")
    plt.ylabel("Mean")


def paired_differences(first, second, seeds):
    return pd.Series(play_rounds(first, seeds) - play_rounds(second, seeds))


def poster_machine():
    return Rules(dict(zip(Category, [0, 1, 1, 1, 4, 4, 9, 25, 50, 250])))
