"""The features of the bidding so far, and of each bid that may be made."""

from typing import Any

from upcard.judgement.search.features import tables
from upcard.judgement.search.features.tables import TRAINED_SEATS
from upcard.judgement.search.position import NO_BID, Position, seat_after
from upcard.judgement.search.styles import BEST_LEAD, HIGH
from upcard.kernels.jit import inline


@inline
def bidding_features(p: Position, features: Any, n: int) -> int:
    """List what is true whatever the bid, after the first `n` features. Returns the new number."""
    for distance in range(1, p.seats):
        seat = seat_after(p, distance)
        if p.play_style[seat] >= HIGH:
            bid = 7 + p.play_style[seat] - HIGH
        elif p.sealed or p.bids[seat] == NO_BID:
            bid = 6
        else:
            bid = min(max(p.bids[seat] - p.size // p.seats + 2, 0), 5)
        features[n] = tables.BID_RIVAL[int(p.seats > 3), bid]
        n += 1
    features[n] = tables.BID_SEAT[tables.trained_place(p, p.turn)]
    features[n + 1] = tables.BID_RULES[p.hook, p.sealed, min(p.trumps, 1)]
    return n + 2


@inline
def bid_features(p: Position, bid: int, tricks: float, features: Any) -> int:
    """List what is true of one bid, by a hand whose strength is `tricks`."""
    surplus, unknown = float(bid - p.size), 0
    for distance in range(1, p.seats):
        seat = seat_after(p, distance)
        if p.sealed or p.bids[seat] == NO_BID or p.play_style[seat] >= HIGH:
            surplus += p.size / p.seats
            unknown += 1
        else:
            surplus += p.bids[seat]
    place = min(p.turn, 1) + (p.turn == p.seats - 1)
    over_strength = min(max(int(4 * (bid - tricks) + 16.5), 0), 32)
    over_tricks = min(max(int(2 * surplus + 8.5), 0), 16)
    features[0] = tables.BID_SIZE[min(p.size, 8 + p.size // 5), min(bid, 7)]
    features[1] = tables.BID_SCORING[p.scoring, int(p.play_style[p.turn] == BEST_LEAD), min(bid, 7)]
    features[2] = tables.BID_PLACE[min(p.seats, TRAINED_SEATS), place, min(bid, 4)]
    features[3] = tables.BID_OVER_STRENGTH[min(p.size // 5, 2), over_strength]
    features[4] = tables.BID_SURPLUS[p.hook, min(unknown, 2), over_tricks]
    return 5
