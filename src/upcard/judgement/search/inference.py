"""Sample the hidden cards, and a style for each rival, by a Metropolis chain.

A step swaps cards between two holders, and weighs their moves again. For example, B's bid has a
chance of 0.05 with the hand that the chain gives it. Swapping its 4C for the undealt ace of trumps
raises that to 0.30, so the swap is accepted. The reverse would be accepted one time in six.
"""

from typing import Any

import numpy as np

from upcard.judgement.search.deals import propose_swap, random_partner, seed_from
from upcard.judgement.search.likelihood import LIKELIHOOD, draw_styles, weigh_hand
from upcard.judgement.search.network import Activations, Network
from upcard.judgement.search.playouts import uniform
from upcard.kernels.jit import inline, kernel

_WORK_A_SWAP = 10
# With up to so many cards left, the chain often comes back to a hand that it has weighed.
_FEW_CARDS, _CACHED_HANDS = 3, 2039


def new_cache(seats: int, cards_left: int) -> Any:
    """By seat, room for the likelihoods of the hands that were weighed. It serves one decision."""
    return np.zeros((seats, _CACHED_HANDS if cards_left <= _FEW_CARDS else 1), LIKELIHOOD)


@inline
def _cached(cache: Any, seat: int, hand: int) -> Any:
    """The hand's place in the cache, which another hand may have taken."""
    return cache[seat, hand % cache.shape[1]]


@kernel
def deal_by_inference(
    net: Network,
    trajectory: Any,
    moves: Any,
    style_beliefs: Any,
    sweeps: int,
    activations: Activations,
    cache: Any,
    likelihoods: Any,
    deals: Any,
) -> None:
    """Run the chain from the trajectory's last position, and take a sample for each of `deals`.

    Between two samples, each rival is offered `sweeps` swaps. `likelihoods` has room for that of
    each seat's present hand.
    """
    p = trajectory[len(moves)]
    for seat in range(p.seats):
        if seat != p.turn:
            hand, held = p.hands[seat], likelihoods[seat]
            weigh_hand(net, trajectory, moves, style_beliefs, seat, hand, 0.0, activations, held)
    for row in range(len(deals)):
        for step in range(sweeps * p.seats):
            seat = step % p.seats
            if seat == p.turn:
                continue
            # A swap with the undealt cards needs the consent of one seat only, so prefer it.
            partner = random_partner(p, seat)
            partner = partner if partner == p.seats else random_partner(p, seat)
            swapped = propose_swap(p, seat, partner)
            if not swapped:
                continue
            activations.work += _WORK_A_SWAP
            # Each side accepts or refuses by itself (delayed acceptance). The posterior is the
            # same, and a refusal by the first saves weighing the second.
            for side in range(1 + (partner < p.seats)):
                holder = partner if side else seat
                hand, least = p.hands[holder] ^ swapped, uniform(p.rng) * likelihoods[holder].weight
                new = _cached(cache, holder, hand)
                if not weigh_hand(
                    net, trajectory, moves, style_beliefs, holder, hand, least, activations, new
                ):
                    break
            else:
                for holder in (seat, partner):
                    p.hands[holder] ^= swapped
                    if holder < p.seats:
                        likelihoods[holder] = _cached(cache, holder, p.hands[holder])
        for seat in range(p.seats):
            if seat != p.turn:
                styles = draw_styles(p.rng, likelihoods[seat], style_beliefs, seat)
                p.bid_style[seat], p.play_style[seat] = styles
        deals[row] = p
        seed_from(deals[row], p)
