"""The memory that the kernels work on.

It is three records: the `Game`, which is only read, the `Shoes`, and the `Table` with its seats.
Every array then lies at a fixed distance from one of three pointers, which saves registers.
"""

from typing import Any

import numpy as np

MAX_PLAYERS = 7
# The lanes offer a hand this many cards at a time.
STRIDE = 4
# Stopped states are this far apart, which leaves each room to count the cards it did not need.
SPACING = 8
# Several shoes are played side by side, so that the processor can overlap their rounds.
LANES = 32
# A lane has room for a shoe, its discards again, and fresh decks to finish the longest round.
LANE = 1344
# How many shoes are shuffled together: the lanes of a vector. A generator serves four of them.
STOCK = 16
# The cards that are moved as one number.
BATCH = 8

# Records, whose fields NumPy's types cannot name. `game.py` says what is in a game.
Game = Any
Shoes = Any
Table = Any
Seat = Any
# An integer of whatever width and sign the compiler gives it.
Whole = Any

SEAT = np.dtype(
    [
        # Its answer to what was offered before the peek, as a state.
        ("answer", np.uint16),
        # Its hands: how many, their finals, and the halves of splits that wait for their turn.
        ("hands", np.uint8),
        ("finals", np.uint16, (8,)),
        ("waiting", np.uint16, (8,)),
        # Its place in `Payouts.results`.
        ("result", np.uint16),
    ],
    align=True,
)

TABLE = np.dtype(
    [
        ("seats", SEAT, (MAX_PLAYERS,)),
        # How many of the seats are dealt in.
        ("size", np.int64),
        # The place in the shoe after the round's last card.
        ("end", np.int64),
    ],
    align=True,
)

SHOES = np.dtype(
    [
        # What is read as vectors comes first, where it is aligned.
        ("cards", np.uint8, (LANES * LANE,)),
        # Shuffled shoes: the first batch of each, then the second. The first `stocked` are unused.
        ("stock", np.uint16, (LANE * STOCK // 2,)),
        # While they are shuffled: the generators, and by place each shoe's draw and then its card.
        ("streams", np.uint64, (4, STOCK // 4)),
        ("drawn", np.uint16, (LANE, STOCK)),
        # By lane, places in `cards`: the next to deal, the first unshuffled, the pile's end, and
        # the cut card.
        ("next", np.uint16, (LANES,)),
        ("ready", np.uint16, (LANES,)),
        ("end", np.uint16, (LANES,)),
        ("cut_card", np.uint16, (LANES,)),
        # The round in play, by lane: the player's state, the dealer's, the next card's place, the
        # place in `showdown`, the place in the tally, and the hole card's weight.
        ("states", np.uint16, (LANES,)),
        ("dealers", np.uint16, (LANES,)),
        ("places", np.uint16, (LANES,)),
        ("showdowns", np.uint16, (LANES,)),
        ("results", np.uint32, (LANES,)),
        ("holes", np.uint32, (LANES,)),
        # By place in a shoe: the cards to draw from, and below what remainder a draw is biased.
        ("bound", np.uint16, (LANE,)),
        ("reject", np.uint16, (LANE,)),
        # By value: a full shoe's cards, those of that value or less, and one deck's cards.
        ("counts", np.int64, (10,)),
        ("up_to", np.uint16, (10,)),
        ("deck", np.int64, (10,)),
        # For the few cards that are drawn one at a time: a generator, and the cards left.
        ("random", np.uint64, (4,)),
        ("rest", np.int64, (10,)),
        # While counting: at each place, the sum of the `weights` of the cards not yet dealt.
        ("unseen", np.uint32, (LANES * LANE,)),
        ("weights", np.uint32, (10,)),
        ("none_unseen", np.int64),
        ("all_unseen", np.int64),
        ("size", np.int64),
        ("cut", np.int64),
        # How many of a shoe's cards are settled in the stock.
        ("ahead", np.int64),
        ("stocked", np.int64),
        ("counting", np.bool_),
        ("infinite", np.bool_),
        ("plays_on", np.bool_),
        ("ran_out", np.bool_),
    ],
    align=True,
)
