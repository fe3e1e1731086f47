"""The row of weights that each feature has. A table such as `LENGTH` is one family of features.

For example, a seat is bidding at a table of four, and holds three trumps. That is the feature
`LENGTH[1, TRUMP, 2, 3]`: in the bidding, in trumps, with about half the deck dealt, three cards.

A new family goes last, so that older weights still open. It needs a new version of the weights.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_CARDS, MAX_PLAYERS
from upcard.judgement.scoring import SCORINGS
from upcard.judgement.search.position import Position
from upcard.kernels.jit import inline

# The network learnt at tables up to this size, and takes a larger one for this one.
TRAINED_SEATS = 7
MOVE_FEATURES = 11
# Two for each card held, one for each played, four for each rival, and those of suits and table.
MAX_SHARED_FEATURES = 2 * MAX_CARDS + 52 + 4 * MAX_PLAYERS + 24

_tables: list[np.ndarray] = []


def _rows(*shape: int) -> Any:
    start = sum(table.size for table in _tables)
    _tables.append(np.arange(start, start + math.prod(shape), dtype=np.uint16).reshape(shape))
    return _tables[-1]


_PHASES, _KINDS, _SHARES_DEALT, _WANTS = 2, 3, 6, 3
# A seat's aim. Its bid is lost, by too many tricks or too few; or it needs none, one, two, more, or
# all that are left. A rival may have one of three more, for the styles that ignore their bids.
OVER, SHORT, DONE, ONE, TWO, MORE, ALL, AIMS = range(8)
_RIVAL_AIMS = AIMS + 3
# What a card does: it leads, follows high or low, trumps, or is thrown away.
LEAD, COVER, DUCK, RUFF, DISCARD, _ACTS = range(6)
# A rival's place in the trick.
TAKER, PLAYED, NEXT, LATER, LAST, _ROLES = range(6)
# An aim in short: the bid is lost, or it needs no trick, one or more.
_NEEDS = 4
# Where a rival sits: on the mover's left, on its right, or between the two.
LEFT, ACROSS, RIGHT, _SIDES = range(4)


# Features of the hand.
# A card: the unseen and own cards above it.
HEIGHT = _rows(_PHASES, _KINDS, _SHARES_DEALT, 10, 3)
DEPTH = _rows(_PHASES, _KINDS, 8, 3)  # A card: the unseen and own cards below it.
LENGTH = _rows(_PHASES, _KINDS, _SHARES_DEALT, 8)  # A suit: the cards held.
SPAN = _rows(_PHASES, _KINDS, 3, 5, 6)  # A suit: unseen cards above and below all those held.
OUTSTANDING = _rows(_KINDS, 4, 14)  # A suit: the cards held and unseen.
# Features of the table, in play.
NEED = _rows(10, 13)  # Tricks needed, and tricks left.
GOAL = _rows(len(SCORINGS), 2, AIMS)  # The scoring, and whether rivals count.
SEAT = _rows(TRAINED_SEATS + 1, TRAINED_SEATS)  # The seats, and the cards in this trick.
STAGE = _rows(_SHARES_DEALT, 13)  # Tricks left.
SURPLUS = _rows(9, AIMS)  # Tricks that the table wants, less those left.
MARGIN = _rows(15, _WANTS)  # Tricks needed, less the hand's strength.
RIVAL = _rows(_ROLES, _RIVAL_AIMS, 2, 2)  # A rival's place, aim and voids.
# Features of a card that may be played.
ACT = _rows(_ACTS, _KINDS, AIMS, 4)  # What it does, and the seats still to play.
HIGHER = _rows(_ACTS, _KINDS, _WANTS, 10)  # Unseen cards above it.
LOWER = _rows(_ACTS, _KINDS, _WANTS, 10)  # Unseen cards below it.
RISK = _rows(_ACTS, _WANTS, 12)  # How likely a later seat is to beat it.
SUPPLY = _rows(2, _KINDS, _WANTS, 10)  # How many of its suit a rival is likely to hold.
VOIDS = _rows(2, _KINDS, _WANTS, 3, 3)  # Later seats that may ruff or discard.
PLACE = _rows(_ACTS, _KINDS, _WANTS, 3, 3)  # Own cards above and below it.
KEPT = _rows(_KINDS, _WANTS, 5, 6)  # The cards of its suit that stay in the hand.
AGAINST_TAKER = _rows(_ACTS, 2, _WANTS, _RIVAL_AIMS)  # The aim of the trick's taker.
# Features of the table, in the bidding.
BID_SEAT = _rows(TRAINED_SEATS + 1, TRAINED_SEATS)  # The seats, and the place in the bidding.
BID_RULES = _rows(2, 2, 2)  # The hook, sealed bids, and trumps.
BID_RIVAL = _rows(2, 10)  # A rival's bid, beside an equal share.
# Features of a bid that may be made.
BID_SIZE = _rows(14, 8)  # The hand size, and the bid.
BID_SCORING = _rows(len(SCORINGS), 2, 8)  # The scoring, and the bid.
BID_PLACE = _rows(TRAINED_SEATS + 1, 3, 5)  # First, middle or last, and the bid.
BID_OVER_STRENGTH = _rows(3, 33)  # The bid, less the hand's strength.
BID_SURPLUS = _rows(2, 3, 17)  # All the bids, less the tricks.
# Features of the rivals, from which the network guesses at their cards and their chances.
SHOWN = _rows(_SIDES, _NEEDS, _KINDS, 7)  # A card that a rival has played.
UNSPENT = _rows(_ROLES, _RIVAL_AIMS, 11)  # Its bid, less the strength of the cards it has played.
PROSPECT = _rows(_SIDES, 5, 8, 11)  # The same, beside the tricks it needs and those left.
RIVAL_BID = _rows(_SIDES, 3, _NEEDS, 4, 3)  # Its part in this trick, its bid and its skill.
NEEDS = _rows(_NEEDS, 4, _NEEDS, _NEEDS, _NEEDS)  # Those of the mover and three of the rivals.
TRICK = _rows(3, 4, 9, _RIVAL_AIMS)  # The card that is taking the trick, and its player's aim.
OWN_BID = _rows(AIMS, 4, 4)  # What the rivals know of the mover: its bid, and the trumps played.
# Features of a card that may be played, against the rivals.
AGAINST_LATER = _rows(_ACTS, _WANTS, _NEEDS, 3, 3)  # Later seats that want the trick, or do not.
AGAINST_VOIDS = _rows(_ACTS, _KINDS, _WANTS, 3, 3)  # Rivals without its suit, likewise.

FEATURES = sum(table.size for table in _tables)


@inline
def share_dealt(p: Position) -> int:
    """How much of the rest of the deck is in play. With seven cards, it is the seats less two."""
    return min(int(6.4 * (p.seats - 1) * p.size / (52 - p.size)), _SHARES_DEALT - 1)


@inline
def trained_place(p: Position, place: int) -> tuple[int, int]:
    """The seats and a place among them, scaled down at a large table. First and last stay so."""
    if p.seats <= TRAINED_SEATS:
        return p.seats, place
    return TRAINED_SEATS, int(place * (TRAINED_SEATS - 1) / (p.seats - 1) + 0.5)
