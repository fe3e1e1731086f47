"""Deal the cards that the seat to act cannot see, with none to a seat that has shown a void."""

from typing import Any

import numpy as np

from upcard.judgement.search.bits import DECK, SPADES, any_of, count
from upcard.judgement.search.position import Position
from upcard.kernels.jit import bare_kernel, inline
from upcard.kernels.sfc64 import below, next64

_SUIT_SETS = np.array(
    [sum(SPADES << 16 * suit for suit in range(4) if n >> suit & 1) for n in range(1, 16)]
)
_SWEEPS = 3


@inline
def _holding(p: Position, seat: int) -> int:
    """How many cards a seat has now."""
    return int(p.tricks_left - ((seat - p.turn + p.seats) % p.seats >= p.seats - p.placed))


@inline
def _spoken_for(p: Position, seat: int, pool: int) -> int:
    """The suits of which the later seats, with their voids, need every card left (Hall's test)."""
    reserved = 0
    for index in range(len(_SUIT_SETS)):
        suits, owed = _SUIT_SETS[index], 0
        for later in range(seat + 1, p.seats):
            if later != p.turn and p.voids[later] | suits == DECK:
                owed += _holding(p, later)
        if count(pool & suits) <= owed:
            reserved |= suits
    return reserved


@bare_kernel
def deal_hidden(p: Position) -> None:
    """Any deal that fits can come up, though not quite evenly. Exchanges even that out."""
    pool = DECK & ~p.seen & ~p.hands[p.turn]
    for seat in range(p.seats):
        if seat != p.turn:
            p.hands[seat] = 0
            for _ in range(_holding(p, seat)):
                card = 1 << any_of(p.luck, pool & ~p.voids[seat] & ~_spoken_for(p, seat, pool))
                p.hands[seat] |= card
                pool ^= card
    p.hands[p.seats] = pool


@inline
def propose_exchange(p: Position, seat: int) -> tuple[int, int]:
    """A partner for `seat`, perhaps the undealt cards, and the cards for the two to swap.

    A swap is as likely as its undoing, so a chain of them favours no deal.
    """
    others = DECK & ~p.seen & ~p.hands[p.turn] & ~p.hands[seat]
    if not others:
        return p.seats, 0
    card, partner = 1 << any_of(p.luck, others), 0
    while not p.hands[partner] & card:
        partner += 1
    given, got = p.hands[seat] & ~p.voids[partner], p.hands[partner] & ~p.voids[seat]
    most, swapped = min(count(given), count(got)), 0
    for _ in range(min(most, 1 + below(p.luck, min(most, 5)))):
        swapped |= 1 << any_of(p.luck, given & ~swapped) | 1 << any_of(p.luck, got & ~swapped)
    return partner, swapped


@inline
def give_own_luck(deal: Position, source: Position) -> None:
    for word in range(4):
        deal.luck[word] = next64(source.luck)


@bare_kernel
def deal_evenly(now: Any, deals: Any) -> None:
    """Fill `deals` with copies of `now[0]`, each with the hidden cards dealt afresh."""
    p = now[0]
    for row in range(len(deals)):
        deal_hidden(p)
        for step in range(_SWEEPS * p.seats):
            seat = step % p.seats
            if seat != p.turn:
                partner, swapped = propose_exchange(p, seat)
                p.hands[seat] ^= swapped
                p.hands[partner] ^= swapped
        deals[row] = p
        give_own_luck(deals[row], p)
