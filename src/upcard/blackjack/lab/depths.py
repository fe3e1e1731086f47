"""How far into the shoe rounds begin."""

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import cards_before_cut


def depths_of_rounds(rules: Rules, size: int, fewest: int, steps: int = 40) -> NDArray[np.int64]:
    """Equally likely numbers of cards seen before a round, in a shoe of `size` cards.

    Rounds that would begin with under `fewest` cards unseen are left out.

    >>> depths_of_rounds(Rules(decks=2, penetration=0.5), 104, 13, steps=4).tolist()
    [6, 19, 32, 45]
    """
    deepest = min(cards_before_cut(rules, size), size - fewest)
    return ((np.arange(steps) + 0.5) / steps * deepest).astype(np.int64)
