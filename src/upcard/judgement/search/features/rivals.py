"""The features of the rivals in play: what each needs, and what its bid and its cards give away.

For example, B bid 2 and has played the ace of trumps, which is worth one trick. The rest of its
hand is then worth about one more. Had B played a two instead, it would likely hold high cards.
"""

from typing import Any, NamedTuple

from upcard.judgement.search.bits import TWOS, lowest
from upcard.judgement.search.features import tables
from upcard.judgement.search.features.tables import AIMS, ALL, DONE, OVER, SHORT
from upcard.judgement.search.position import Position, seat_after
from upcard.judgement.search.styles import (
    HIGH,
    NOISY,
    RANDOM,
    SAME_BID,
    card_strength,
    kind_of,
)
from upcard.kernels.jit import at, inline

# A bid that was made without a look at the hand says nothing of it.
_UNKNOWN_STRENGTH = 10


class Rivals(NamedTuple):
    """Counts of the rivals. Those by suit have 16 bits for each, in the order of a set of cards."""

    tricks_wanted: int
    # Of those who have yet to play to this trick: who wants more tricks, and who wants none.
    later_takers: int
    later_duckers: int
    # Of the same, by suit: who has none of it, and who of those may trump it.
    later_voids: int
    later_ruffers: int
    # Of all, by suit: who has none of it and wants more tricks, and who has none and does not.
    void_takers: int
    void_others: int


@inline
def in_suit(counts: int, card: int) -> int:
    """One of the counts by suit."""
    return (counts >> (card & 48)) & 15


@inline
def aim_of(p: Position, seat: int) -> int:
    need: int = p.bids[at(seat)] - p.taken[at(seat)]
    if need >= p.tricks_left:
        return SHORT if need > p.tricks_left else ALL
    return OVER if need < 0 else DONE + min(need, 3)


@inline
def rival_aim(p: Position, seat: int) -> int:
    style = p.play_style[at(seat)]
    return int(AIMS + style - HIGH) if style >= HIGH else aim_of(p, seat)


@inline
def need_of(aim: int) -> int:
    """0 if the bid is lost or ignored, and then 1, 2 or 3 if it needs no trick, one or more."""
    return min(max(aim - SHORT, 0), 3) if aim < AIMS else 0


@inline
def _role(p: Position, seat: int, distance: int) -> int:
    if distance >= p.seats - p.placed:
        return tables.TAKER if seat == p.taker else tables.PLAYED
    if distance == p.seats - p.placed - 1:
        return tables.LAST
    return tables.NEXT if distance == 1 else tables.LATER


@inline
def _features_of_one(p: Position, distance: int, aim: int, features: Any, n: int) -> int:
    seat = seat_after(p, distance)
    side = tables.LEFT if distance == 1 else tables.ACROSS + (distance == p.seats - 1)
    role, need, bid = _role(p, seat, distance), need_of(aim), p.bids[at(seat)]
    cards, spent = p.played[at(seat)], 0.0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        spent += card_strength(p, card)
        features[at(n)] = tables.SHOWN[side, at(need), kind_of(p, card), (card & 15) // 2]
        n += 1
    unspent = min(max(int(3 * (bid - spent) + 2.5), 0), 9)
    unspent = _UNKNOWN_STRENGTH if p.bid_style[at(seat)] >= SAME_BID else unspent
    style, voids = p.play_style[at(seat)], p.voids[at(seat)]
    skill, missing = int(style > NOISY) + int(style == RANDOM), bid - p.taken[at(seat)]
    lacks_led, lacks_trumps = int(voids & p.led != 0), int(voids & p.trumps != 0)
    left = at(min(p.tricks_left, 7))
    features[at(n)] = tables.RIVAL[role, at(aim), lacks_led, lacks_trumps]
    features[at(n + 1)] = tables.UNSPENT[role, at(aim), unspent]
    features[at(n + 2)] = tables.PROSPECT[side, min(max(missing, -1), 3) + 1, left, unspent]
    features[at(n + 3)] = tables.RIVAL_BID[side, min(role, 2), at(need), at(min(bid, 3)), skill]
    return n + 4


@inline
def rival_features(p: Position, features: Any, n: int) -> tuple[int, Rivals]:
    """List those that are true after the first `n`. Returns the new number, and the counts."""
    wanted = takers = duckers = later_voids = ruffers = void_takers = void_others = 0
    for distance in range(1, p.seats):
        seat = seat_after(p, distance)
        aim, missing = rival_aim(p, seat), p.bids[at(seat)] - p.taken[at(seat)]
        n = _features_of_one(p, distance, aim, features, n)
        need, later = need_of(aim), distance < p.seats - p.placed
        voids = p.voids[at(seat)] & TWOS
        may_ruff = (p.trumps & ~p.voids[at(seat)] != 0) & (missing != 0)
        wanted += missing if need else (p.tricks_left + 1) // 4
        takers += later & (need > 1)
        duckers += later & (need == 1)
        later_voids += voids * later
        ruffers += voids * (later & may_ruff)
        void_takers += voids * (need > 1)
        void_others += voids * (need <= 1)
    return n, Rivals(wanted, takers, duckers, later_voids, ruffers, void_takers, void_others)
