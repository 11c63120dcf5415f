"""Random deals, a batch at a time."""

import numpy as np

from pokerlib.cards import whole_number
from pokerlib.odds.arrays import BATCH, Array, sort_columns


class Dealer:
    """Works from PCG64's raw bits, which NumPy promises to keep the same in every version."""

    def __init__(self, seed: int | None) -> None:
        if seed is not None and whole_number(seed, "A seed") < 0:
            raise ValueError(f"A seed must be 0 or more, not {seed}.")
        self._bits = np.random.PCG64(seed)

    def numbers_below(self, limit: int) -> Array:
        """A whole batch of them, so that a short run is the start of any longer one."""
        # Cut the 32-bit numbers into `limit` stretches of equal length. The few left over at
        # the top are thrown away, which leaves every result exactly as likely as any other.
        stretch = 2**32 // limit
        while True:
            numbers = self._bits.random_raw(BATCH // 2 + 50).view(np.uint32) // stretch
            fair: Array = numbers[numbers < limit]
            if len(fair) >= BATCH:
                return fair[:BATCH].view(np.int32)  # An index must fit a 32-bit computer.

    def deal(self, count: int) -> tuple[Array, Array]:
        """Some hands, and for each one five spare cards from the same deck."""
        # Pick the first card's place among 52, the next among the other 51, and so on.
        # Stepping each pick over the picks before it turns these places into cards.
        cards = np.array([self.numbers_below(52 - gone)[:count] for gone in range(10)], np.uint8)
        for earlier in range(8, -1, -1):
            cards[earlier + 1 :] += cards[earlier + 1 :] >= cards[earlier]
        return sort_columns(cards[:5]), cards[5:]


def final_hands(hands: Array, holds: Array, spares: Array) -> Array:
    """Each discard gives way to the spare in its place."""
    kept = np.array([holds >> place & 1 for place in range(5)])
    return sort_columns(hands * kept + spares * (1 - kept))
