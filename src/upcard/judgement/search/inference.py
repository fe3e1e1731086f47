"""Sample the hidden cards, and a style for each rival, from their posterior given the moves seen.

This is a Metropolis chain whose step swaps cards between two holders. The likelihood of a seat's
moves depends only on its own hand, so a step computes it again for those two alone.

For example, B has bid 3. The chain's deal gives B a hand with which that bid has a chance of 0.05.
It proposes to swap B's 4C for the undealt ace of trumps, which raises the chance to 0.30, so the
swap is accepted. The reverse swap would be accepted one time in six. B therefore holds that ace in
many more deals than an even shuffle would give it.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_PLAYERS
from upcard.judgement.search.bits import count, highest, lowest
from upcard.judgement.search.deals import propose_swap, seed_from
from upcard.judgement.search.network import Activations, Network, rate_moves, softmax
from upcard.judgement.search.playouts import NOISY_TEMPERATURE, uniform
from upcard.judgement.search.position import NO_BID, Position, distinct, legal_moves
from upcard.judgement.search.styles import (
    BEST_SCORE,
    BY_STRENGTH,
    NOISY,
    RANDOM,
    SAME_BID,
    STYLES,
    TO_THE_BID,
    heuristic_cards,
    preferred_bid,
    strength,
)
from upcard.kernels.jit import bare_kernel, inline

_BEST_TEMPERATURE = 0.2
# How often a seat is taken to stray from its style, and move at random.
_NETWORK_NOISE, _HEURISTIC_NOISE = 0.02, 0.08

# The chance of a seat's moves in each style, given its hand. `weight` is their average.
LIKELIHOOD = np.dtype([("bids", "f8", STYLES), ("cards", "f8", STYLES), ("weight", "f8")])
# There is one for each seat and for the undealt cards, then two for a proposed swap.
_PROPOSED = MAX_PLAYERS + 1
LIKELIHOOD_SLOTS = _PROPOSED + 2


@inline
def _times_network_chance(
    activations: Activations, move: int, equals: int, options: int, likelihoods: Any
) -> None:
    index = 0
    while activations.moves[index] != move:
        index += 1
    for style in range(BEST_SCORE, NOISY + 1):
        softmax(activations, _BEST_TEMPERATURE if style == BEST_SCORE else NOISY_TEMPERATURE)
        chance = activations.chances[index] / equals
        likelihoods[style] *= (1 - _NETWORK_NOISE) * chance + _NETWORK_NOISE / options


@inline
def _bell_curve(bid: int, aim: float, spread: float) -> float:
    """How likely `bid` is, not normalised, from a seat that aims at `aim`. Its tails are heavy."""
    width = 1 + 0.2 * ((bid - aim) / spread) ** 2
    return 1 / (width * width * width)


@inline
def _times_bid_chance(p: Position, bid: int, legal: int, tricks: float, likelihoods: Any) -> None:
    for style in range(BY_STRENGTH, RANDOM + 1):
        aim = preferred_bid(p, style, tricks)
        if aim == NO_BID:
            likelihoods[style] /= count(legal)
            continue
        spread, whole = 0.2 if style == SAME_BID else 0.18 * math.sqrt(p.size), 0.0
        for other in range(p.size + 1):
            whole += _bell_curve(other, aim, spread) * ((legal >> other) & 1)
        likelihoods[style] *= _bell_curve(bid, aim, spread) / whole


@inline
def _times_card_chance(p: Position, card: int, legal: int, likelihoods: Any) -> None:
    for style in range(TO_THE_BID, RANDOM + 1):
        usual = heuristic_cards(p, style, legal)
        chance = ((usual >> card) & 1) / count(usual)
        likelihoods[style] *= (1 - _HEURISTIC_NOISE) * chance + _HEURISTIC_NOISE / count(legal)


@inline
def _times_move_chance(
    net: Network, p: Position, move: int, activations: Activations, likelihood: Any
) -> None:
    legal = legal_moves(p)
    if count(legal) == 1:
        return
    if p.bids_left:
        tricks = strength(p)
        _times_bid_chance(p, move, legal, tricks, likelihood.bids)
        # Bids far from both the one made and the hand's strength have next to no chance.
        rated, equals = legal & (7 << move | 7 << int(tricks + 0.5)) >> 1, 1
    else:
        _times_card_chance(p, move, legal, likelihood.cards)
        # The network rates only the lowest of equal cards, and they share its chance.
        rated = distinct(p, legal)
        move = highest(rated & ((2 << move) - 1))
        equals = count(legal & (-1 << move) & ((1 << lowest(rated & (-2 << move) | 1 << 62)) - 1))
    if count(rated) == 1:
        activations.number, activations.moves[0], activations.ratings[0] = 1, move, 0.0
    else:
        rate_moves(net, p, rated, activations)
    _times_network_chance(
        activations,
        move,
        equals,
        count(legal),
        likelihood.bids if p.bids_left else likelihood.cards,
    )


@bare_kernel
def hand_likelihood(
    net: Network,
    trajectory: Any,
    moves: Any,
    seat: int,
    hidden: int,
    activations: Activations,
    likelihood: Any,
) -> None:
    """Find the chance of a seat's moves so far in each style, if it still holds `hidden`."""
    for style in range(STYLES):
        likelihood.bids[style] = likelihood.cards[style] = 1.0
    for step in range(len(moves)):
        p = trajectory[step]
        if p.turn == seat:
            p.hands[seat] ^= hidden
            _times_move_chance(net, p, moves[step], activations, likelihood)
            p.hands[seat] ^= hidden


@inline
def _average_over_styles(likelihood: Any, style_beliefs: Any, seat: int) -> None:
    likelihood.weight = 0.0
    for bidding in range(BEST_SCORE, STYLES):
        weight = 0.0
        for playing in range(BEST_SCORE, STYLES):
            weight += style_beliefs[seat, bidding, playing] * likelihood.cards[playing]
        likelihood.weight += weight * likelihood.bids[bidding]


@inline
def _draw_styles(p: Position, likelihood: Any, style_beliefs: Any, seat: int) -> None:
    left = uniform(p.rng) * likelihood.weight
    for bidding in range(BEST_SCORE, STYLES):
        for playing in range(BEST_SCORE, STYLES):
            left -= (
                style_beliefs[seat, bidding, playing]
                * likelihood.bids[bidding]
                * likelihood.cards[playing]
            )
            if left < 0:
                p.bid_style[seat], p.play_style[seat] = bidding, playing
                return


@bare_kernel
def deal_by_inference(
    net: Network,
    trajectory: Any,
    moves: Any,
    style_beliefs: Any,
    sweeps: int,
    activations: Activations,
    likelihoods: Any,
    deals: Any,
) -> None:
    """Run the chain from the trajectory's last position, and take a sample for each of `deals`.

    Between two samples, each rival is offered `sweeps` swaps.
    """
    p = trajectory[len(moves)]
    for seat in range(p.seats):
        if seat != p.turn:
            hand_likelihood(
                net, trajectory, moves, seat, p.hands[seat], activations, likelihoods[seat]
            )
            _average_over_styles(likelihoods[seat], style_beliefs, seat)
    for row in range(len(deals)):
        for step in range(sweeps * p.seats):
            seat = step % p.seats
            partner, swapped = propose_swap(p, seat) if seat != p.turn else (seat, 0)
            if not swapped:
                continue
            # Each side accepts or refuses by itself (delayed acceptance). The posterior is the
            # same, and a refusal by the first saves the second's likelihood.
            for side in range(1 + (partner < p.seats)):
                holder, proposed = partner if side else seat, likelihoods[_PROPOSED + side]
                hand_likelihood(
                    net, trajectory, moves, holder, p.hands[holder] ^ swapped, activations, proposed
                )
                _average_over_styles(proposed, style_beliefs, holder)
                if uniform(p.rng) * likelihoods[holder].weight > proposed.weight:
                    break
            else:
                p.hands[seat] ^= swapped
                p.hands[partner] ^= swapped
                likelihoods[seat], likelihoods[partner] = (
                    likelihoods[_PROPOSED],
                    likelihoods[_PROPOSED + 1],
                )
        for seat in range(p.seats):
            if seat != p.turn:
                _draw_styles(p, likelihoods[seat], style_beliefs, seat)
        deals[row] = p
        seed_from(deals[row], p)
