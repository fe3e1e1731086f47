"""What the network is told: facts that the seat to act can see, each the number of a row.

Suits are alike but for trumps, and a card is known by how many unseen cards are over and under it,
so one network serves every table. Changing a fact means a new weights version, and training again.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_CARDS, MAX_PLAYERS
from upcard.judgement.scoring import SCORINGS
from upcard.judgement.search.bits import DECK, SPADES, above, count, highest, lowest, suit_of, under
from upcard.judgement.search.habits import HIGH, SPITEFUL, kind_of, strength
from upcard.judgement.search.position import NO_BID, Position
from upcard.kernels.jit import inline

MOVE_FACTS = 9
MAX_SHARED_FACTS = 2 * MAX_CARDS + 32

_tables: list[np.ndarray] = []


def _rows(*shape: int) -> Any:
    start = sum(table.size for table in _tables)
    _tables.append(np.arange(start, start + math.prod(shape), dtype=np.uint16).reshape(shape))
    return _tables[-1]


_PHASES, _KINDS, _CROWDS, _WANTS = 2, 3, 6, 3
# What a seat is after. Those that ignore their bids come next, one for each such style.
_OVER, _SHORT, _DONE, _ONE, _TWO, _MORE, _ALL, _AIMS = range(8)
_RIVAL_AIMS = _AIMS + 3
_LEAD, _COVER, _DUCK, _RUFF, _DISCARD, _ACTS = range(6)
_TAKER, _PLAYED, _NEXT, _LATER, _LAST, _ROLES = range(6)

# Of the hand.
_HEIGHT = _rows(_PHASES, _KINDS, _CROWDS, 10, 3)
_DEPTH = _rows(_PHASES, _KINDS, 8, 3)
_LENGTH = _rows(_PHASES, _KINDS, _CROWDS, 8)
_SPAN = _rows(_PHASES, _KINDS, 3, 5, 6)
_OUTSTANDING = _rows(_KINDS, 4, 14)
# Of the table, in play.
_NEED = _rows(10, 13)
_GOAL = _rows(len(SCORINGS), 2, _AIMS)
_SEAT = _rows(MAX_PLAYERS + 1, MAX_PLAYERS)
_STAGE = _rows(_CROWDS, 13)
_SURPLUS = _rows(9, _AIMS)
_MARGIN = _rows(15, _WANTS)
_RIVAL = _rows(_ROLES, _RIVAL_AIMS, 2, 2)
# Of a card.
_ACT = _rows(_ACTS, _KINDS, _AIMS, 4)
_HIGHER = _rows(_ACTS, _KINDS, _WANTS, 10)
_LOWER = _rows(_ACTS, _KINDS, _WANTS, 10)
_RISK = _rows(_ACTS, _WANTS, 12)
_SUPPLY = _rows(2, _KINDS, _WANTS, 10)
_VOIDS = _rows(2, _KINDS, _WANTS, 3, 3)
_PLACE = _rows(_ACTS, _KINDS, _WANTS, 3, 3)
_KEPT = _rows(_KINDS, _WANTS, 5, 6)
_SPOIL = _rows(_ACTS, 2, _WANTS, _RIVAL_AIMS)
# Of the table, in the bidding.
_BID_SEAT = _rows(MAX_PLAYERS + 1, MAX_PLAYERS)
_BID_RULES = _rows(2, 2, 2)
_BID_RIVAL = _rows(2, 10)
# Of a bid.
_BID_SIZE = _rows(14, 8)
_BID_SCORING = _rows(len(SCORINGS), 2, 8)
_BID_PLACE = _rows(MAX_PLAYERS + 1, 3, 5)
_BID_STRETCH = _rows(3, 33)
_BID_SURPLUS = _rows(2, 3, 17)

FACTS = sum(table.size for table in _tables)


@inline
def _crowd(p: Position) -> int:
    """How much of the rest of the deck is in play. With seven cards, it is the seats less two."""
    return min(int(6.4 * (p.seats - 1) * p.size / (52 - p.size)), _CROWDS - 1)


@inline
def _rival_aim(p: Position, seat: int) -> int:
    style = p.play_style[seat]
    return int(_AIMS + style - HIGH) if style >= HIGH else _aim(p, seat)


@inline
def _aim(p: Position, seat: int) -> int:
    need: int = p.bids[seat] - p.taken[seat]
    if need >= p.tricks_left:
        return _SHORT if need > p.tricks_left else _ALL
    return _OVER if need < 0 else _DONE + min(need, 3)


@inline
def _hand_facts(p: Position, facts: Any) -> int:
    hand = p.hands[p.turn]
    unseen = DECK & ~p.seen & ~hand
    phase, crowd, n = min(p.bids_left, 1), _crowd(p), 0
    for two in range(0, 64, 16):
        held, out, kind = (hand >> two) & SPADES, (unseen >> two) & SPADES, kind_of(p, two)
        length = count(held)
        facts[n] = _LENGTH[phase, kind, crowd, min(length, 7)]
        facts[n + 1] = _OUTSTANDING[kind, min(length, 3), count(out)]
        n += 2
        if held:
            top, bottom = count(out >> highest(held)), count(out & under(lowest(held)))
            facts[n] = _SPAN[phase, kind, min(length, 3) - 1, min(top, 4), min(bottom, 5)]
            n += 1
    rest = hand
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        kind, over, beneath = kind_of(p, card), above(card), under(card)
        higher, lower = min(count(unseen & over), 9), min(count(unseen & beneath), 7)
        facts[n] = _HEIGHT[phase, kind, crowd, higher, min(count(hand & over), 2)]
        facts[n + 1] = _DEPTH[phase, kind, lower, min(count(hand & beneath), 2)]
        n += 2
    return n


@inline
def _role(p: Position, seat: int, distance: int) -> int:
    if distance >= p.seats - p.placed:
        return _TAKER if seat == p.taker else _PLAYED
    if distance == p.seats - p.placed - 1:
        return _LAST
    return _NEXT if distance == 1 else _LATER


@inline
def _seat_after(p: Position, distance: int) -> int:
    seat: int = p.turn + distance
    return seat - p.seats if seat >= p.seats else seat


@inline
def _wants(aim: int) -> int:
    """Nothing, now that the bid is lost; no more tricks; or more."""
    return min(max(aim - _SHORT, 0), 2)


@inline
def _play_facts(p: Position, facts: Any, n: int) -> int:
    need, aim, left = p.bids[p.turn] - p.taken[p.turn], _aim(p, p.turn), min(p.tricks_left, 12)
    wanted = max(need, 0)
    for distance in range(1, p.seats):
        seat = _seat_after(p, distance)
        rival, voids = _rival_aim(p, seat), p.voids[seat]
        role = _role(p, seat, distance)
        facts[n] = _RIVAL[role, rival, min(voids & p.led, 1), min(voids & p.trumps, 1)]
        n += 1
        if _DONE <= rival <= _ALL:
            wanted += p.bids[seat] - p.taken[seat]
        else:
            wanted += (p.tricks_left + 1) // 4
    facts[n] = _NEED[min(max(need, -1), 8) + 1, left]
    facts[n + 1] = _GOAL[p.scoring, int(p.play_style[p.turn] == SPITEFUL), aim]
    facts[n + 2] = _SEAT[p.seats, p.placed]
    facts[n + 3] = _STAGE[_crowd(p), left]
    facts[n + 4] = _SURPLUS[min(max(wanted - p.tricks_left + 4, 0), 8), aim]
    facts[n + 5] = _MARGIN[min(max(int(2 * (need - strength(p)) + 7.5), 0), 14), _wants(aim)]
    return n + 6


@inline
def _bidding_facts(p: Position, facts: Any, n: int) -> int:
    for distance in range(1, p.seats):
        seat = _seat_after(p, distance)
        if p.play_style[seat] >= HIGH:
            bid = 7 + p.play_style[seat] - HIGH
        elif p.sealed or p.bids[seat] == NO_BID:
            bid = 6
        else:
            bid = min(max(p.bids[seat] - p.size // p.seats + 2, 0), 5)
        facts[n] = _BID_RIVAL[int(p.seats > 3), bid]
        n += 1
    facts[n] = _BID_SEAT[p.seats, p.turn]
    facts[n + 1] = _BID_RULES[p.hook, p.sealed, min(p.trumps, 1)]
    return n + 2


@inline
def shared_facts(p: Position, facts: Any) -> int:
    """List what is true whatever the move, and return how many facts that is."""
    n = _hand_facts(p, facts)
    return _bidding_facts(p, facts, n) if p.bids_left else _play_facts(p, facts, n)


@inline
def bid_facts(p: Position, bid: int, tricks: float, facts: Any) -> int:
    """List what is true of one bid, by a hand whose strength is `tricks`."""
    surplus, unknown = float(bid - p.size), 0
    for distance in range(1, p.seats):
        seat = _seat_after(p, distance)
        if p.sealed or p.bids[seat] == NO_BID or p.play_style[seat] >= HIGH:
            surplus += p.size / p.seats
            unknown += 1
        else:
            surplus += p.bids[seat]
    place = min(p.turn, 1) + (p.turn == p.seats - 1)
    stretch = min(max(int(4 * (bid - tricks) + 16.5), 0), 32)
    facts[0] = _BID_SIZE[min(p.size, 8 + p.size // 5), min(bid, 7)]
    facts[1] = _BID_SCORING[p.scoring, int(p.play_style[p.turn] == SPITEFUL), min(bid, 7)]
    facts[2] = _BID_PLACE[p.seats, place, min(bid, 4)]
    facts[3] = _BID_STRETCH[min(p.size // 5, 2), stretch]
    facts[4] = _BID_SURPLUS[p.hook, min(unknown, 2), min(max(int(2 * surplus + 8.5), 0), 16)]
    return 5


@inline
def _act(p: Position, card: int) -> int:
    if not p.led:
        return _LEAD
    loses: int = 1 - ((p.beaters >> card) & 1)
    return (_COVER if (p.led >> card) & 1 else _RUFF) + loses


@inline
def card_facts(p: Position, card: int, facts: Any) -> int:
    """List what is true of playing one card."""
    hand, suit = p.hands[p.turn], suit_of(card)
    unseen = DECK & ~p.seen & ~hand
    act, kind, aim = _act(p, card), kind_of(p, card), _aim(p, p.turn)
    wants, leads, after = _wants(aim), int(act == _LEAD), p.seats - p.placed - 1
    higher, lower = count(unseen & above(card)), count(unseen & under(card))
    followers = ruffers = discarders = 0
    for distance in range(1, after + 1):
        seat = _seat_after(p, distance)
        if not p.voids[seat] & suit:
            followers += 1
        elif p.trumps & ~p.voids[seat] and p.bids[seat] != p.taken[seat]:
            ruffers += 1
        else:
            discarders += 1
    share = p.tricks_left / max(count(unseen), 1)
    kept = (hand & suit) ^ (1 << card)
    top = min(count(unseen & above(highest(kept))), 3) if kept else 4
    bottom = min(count(unseen & under(lowest(kept))), 5) if kept else 0
    over, beneath = min(count(hand & above(card)), 2), min(count(hand & under(card)), 2)
    taker = _rival_aim(p, p.taker if p.led else _seat_after(p, 1))
    facts[0] = _ACT[act, kind, aim, min(after, 3)]
    facts[1] = _HIGHER[act, kind, wants, min(higher, 9)]
    facts[2] = _LOWER[act, kind, wants, min(lower, 9)]
    facts[3] = _RISK[act, wants, min(int(5 * math.sqrt(higher * followers * share)), 11)]
    facts[4] = _SUPPLY[leads, kind, wants, min(int(4 * (higher + lower) * share), 9)]
    facts[5] = _VOIDS[leads, kind, wants, min(ruffers, 2), min(discarders, 2)]
    facts[6] = _PLACE[act, kind, wants, over, beneath]
    facts[7] = _KEPT[kind, wants, top, bottom]
    facts[8] = _SPOIL[act, int(p.play_style[p.turn] == SPITEFUL), wants, taker]
    return MOVE_FACTS
