"""The memory that the kernel works on, and what its numbers mean.

It is two records, so that every table lies at a fixed distance from one of two pointers and the
kernel's loop runs out of no registers.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from upcard.blackjack.counting import MAX_COUNT

MAX_PLAYERS = 7

# A state is where its row starts in `draw`; adding a card's column gives what comes next.
ROW = 16
# In `draw_two` a row starts this many times as far in, and has a column for each two cards.
WIDER = 8
# The kernel takes this many cards at a time without looking whether the hand is over. A state
# that is over only counts the cards that it did not need, in its lowest bits.
STRIDE = 4
IDLE_MASK = 7
# The bits of a finished state above these say how it finished: its "final".
FINAL_SHIFT = 7
# The finals from here on are the splits of aces to tens, and the states past them are in play.
# It is a power of two, so that an OR of states is below `SPLITS` only if each of them is.
FIRST_SPLIT = 32
SPLITS = FIRST_SPLIT << FINAL_SHIFT
LIVE = (FIRST_SPLIT + 10) << FINAL_SHIFT
MAX_STATES = 2640
DEALER_FINALS = 8

# What the players' hands need of the dealer, as offsets into `dealer` that combine by OR.
NOTHING, SECOND_CARD, WHOLE_HAND = 0, ROW, 3 * ROW
# Two cards side by side, read as one number, are below this.
TWO_CARDS = 256 * 10

BUCKETS = 2 * MAX_COUNT + 1
EVEN = 32


class Kind(IntEnum):
    """A seat's result is the code `2 * EVEN * kind + EVEN + half bets won`."""

    PLAIN = 0
    DOUBLED = 1
    SPLIT = 2
    SPLIT_AND_DOUBLED = 3
    BLACKJACK = 4
    # This wins what a blackjack pays as well, which may be any ratio.
    PAID_BLACKJACK = 5


KIND = 2 * EVEN
CODES = KIND * len(Kind)

AUTOMATON = np.dtype(
    [
        # By state and two cards: the state after them, where no count is consulted.
        ("draw_two", np.uint16, (MAX_STATES * ROW * WIDER,)),
        # By state and one card: a situation, for `decide` to make a state of.
        ("draw", np.uint16, (MAX_STATES * ROW,)),
        # By the seat's two cards plus the dealer's `facing`: the first state.
        ("opening", np.uint16, (TWO_CARDS,)),
        # By the hole card and the up card: the up card, and whether the peek ends the round.
        ("facing", np.uint16, (TWO_CARDS,)),
        # By the same two cards plus what is needed: the dealer's first state.
        ("dealer", np.uint16, (TWO_CARDS,)),
        # By up card, pair, and whether it may be split again: a split hand's first state.
        ("split", np.uint16, (10, 10, 2)),
        # By a hand's final and the dealer's: the result's code.
        ("code", np.uint16, (FIRST_SPLIT * DEALER_FINALS,)),
        ("needs", np.uint16, (MAX_STATES * ROW >> FINAL_SHIFT,)),
        ("insurable", np.uint8, (LIVE >> FINAL_SHIFT,)),
        # By the dealer's final: what insurance wins, in half bets.
        ("insurance", np.int64, (DEALER_FINALS,)),
        ("insures_from", np.int64),
        ("peek", np.int64),
        ("max_hands", np.int64),
        ("counting", np.bool_),
    ],
    align=True,
)

# Several shoes are played in turn, so that the processor can overlap their rounds.
LANES = 32
# A lane has room for a shoe, its discards again, and fresh decks to finish the longest round.
LANE = 1344
# How many shoes are shuffled together: the lanes of a vector. A generator serves four of them.
STOCK = 16
# The cards that are moved as one number.
BATCH = 8

# A record of `SHOES`. NumPy's types cannot name a record's fields.
Shoes = Any
# An integer of whatever width and sign the compiler gives it.
Whole = Any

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
        # where a round must end for the slow path to look at it.
        ("next", np.uint16, (LANES,)),
        ("ready", np.uint16, (LANES,)),
        ("end", np.uint16, (LANES,)),
        ("watch", np.uint16, (LANES,)),
        # The round in hand, by lane: the player's state, the dealer's, the next card's place, the
        # place in `code`, and the place in `tally`.
        ("states", np.uint16, (LANES,)),
        ("dealers", np.uint16, (LANES,)),
        ("places", np.uint16, (LANES,)),
        ("showdowns", np.uint16, (LANES,)),
        ("results", np.uint16, (LANES,)),
        ("holes", np.uint32, (LANES,)),
        # The round in hand, by seat.
        ("finals", np.uint8, (MAX_PLAYERS, 4)),
        ("hands", np.uint8, (MAX_PLAYERS,)),
        ("codes", np.uint16, (MAX_PLAYERS,)),
        # By place in a shoe: the cards to draw from, and below what remainder a draw is biased.
        ("bound", np.uint16, (LANE,)),
        ("reject", np.uint16, (LANE,)),
        # By value: a full shoe's cards, and those of that value or less.
        ("counts", np.int64, (10,)),
        ("up_to", np.uint16, (10,)),
        # For the few cards that are drawn one at a time: a generator, and the cards left.
        ("random", np.uint64, (4,)),
        ("rest", np.int64, (10,)),
        ("suit", np.uint8, (13,)),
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
        ("players", np.int64),
        ("infinite", np.bool_),
        ("plays_on", np.bool_),
        ("ran_out", np.bool_),
        # By the count before the deal: how often each of the `CODES` came.
        ("tally", np.uint32, (BUCKETS * CODES,)),
        # And for a whole table's half bets h and paid blackjacks b: the sums of hh, hb and bb.
        ("squares", np.int64, (BUCKETS, 3)),
    ],
    align=True,
)
