"""The chance of a seat's moves so far, in each style, if it holds a given hand.

It depends on that seat's hand alone, since a seat sees no other. For example, B has bid 3. With the
ace of trumps that bid may have a chance of 0.30, and with the 4C in its place 0.05. Other things
being equal, B is then six times as likely to hold the ace. `inference.py` deals that way.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.search.bits import count, highest, lowest
from upcard.judgement.search.network import Activations, Network, rate_moves, softmax
from upcard.judgement.search.playouts import NOISY_TEMPERATURE, uniform
from upcard.judgement.search.position import NO_BID, Position, distinct, legal_moves
from upcard.judgement.search.styles import (
    BEST_LEAD,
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
from upcard.kernels.jit import inline, kernel
from upcard.kernels.sfc64 import State

# How often a seat is taken to stray from its style, and move at random.
_NETWORK_NOISE, _HEURISTIC_NOISE = 0.02, 0.08
# What it costs to weigh one move in every style, in the units of `Activations.work`.
_WORK_A_MOVE = 10

# The chance of a seat's moves in each style, given its hand. `weight` is their average.
# Unless it `is_whole`, the later moves were left out, and so the true chances are lower.
LIKELIHOOD = np.dtype(
    [
        ("hand", "i8"),
        ("is_whole", "i8"),
        ("weight", "f8"),
        ("bids", "f8", STYLES),
        ("cards", "f8", STYLES),
    ]
)


@inline
def _network_chance(
    activations: Activations, index: int, temperature: float, equals: int, options: int
) -> float:
    softmax(activations, temperature)
    chance: float = activations.chances[index] / equals
    return (1 - _NETWORK_NOISE) * chance + _NETWORK_NOISE / options


@inline
def _times_network_chance(
    p: Position, activations: Activations, move: int, equals: int, options: int, likelihoods: Any
) -> None:
    index = 0
    while activations.moves[index] != move:
        index += 1
    # This fits how far a searching player strays from the network: most at a small table.
    best = _network_chance(activations, index, 0.7 / math.sqrt(p.seats), equals, options)
    likelihoods[BEST_LEAD] *= best
    likelihoods[BEST_SCORE] *= best
    likelihoods[NOISY] *= _network_chance(activations, index, NOISY_TEMPERATURE, equals, options)


@inline
def _bell_curve(bid: int, aim: float, spread: float) -> float:
    """How likely `bid` is, not normalised, from a seat that aims at `aim`. Its tails are heavy."""
    width = 1 + 0.2 / spread**2 * (bid - aim) ** 2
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
    activations.work += _WORK_A_MOVE
    _times_network_chance(
        p,
        activations,
        move,
        equals,
        count(legal),
        likelihood.bids if p.bids_left else likelihood.cards,
    )


@inline
def _average_over_styles(likelihood: Any, style_beliefs: Any, seat: int) -> float:
    whole = 0.0
    for bidding in range(STYLES):
        weight = 0.0
        for playing in range(STYLES):
            weight += style_beliefs[seat, bidding, playing] * likelihood.cards[playing]
        whole += weight * likelihood.bids[bidding]
    return whole


@kernel
def weigh_hand(
    net: Network,
    trajectory: Any,
    moves: Any,
    style_beliefs: Any,
    seat: int,
    hidden: int,
    least: float,
    activations: Activations,
    likelihood: Any,
) -> bool:
    """Weigh a seat's moves, if it still holds `hidden`, and say if their weight reaches `least`.

    Each move can only lower the weight, so most unlikely hands are given up early. If
    `likelihood` is already of this hand and settles the question, nothing is weighed again.
    """
    if likelihood.hand == hidden and (likelihood.is_whole or 0 < likelihood.weight < least):
        return bool(likelihood.weight >= least)
    for style in range(STYLES):
        likelihood.bids[style] = likelihood.cards[style] = 1.0
    likelihood.hand, likelihood.is_whole, likelihood.weight = hidden, False, 1.0
    for step in range(len(moves)):
        p = trajectory[step]
        if p.turn == seat:
            p.hands[seat] ^= hidden
            _times_move_chance(net, p, moves[step], activations, likelihood)
            p.hands[seat] ^= hidden
            likelihood.weight = _average_over_styles(likelihood, style_beliefs, seat)
            if likelihood.weight < least:
                return False
    likelihood.is_whole = True
    return bool(likelihood.weight >= least)


@inline
def draw_styles(rng: State, likelihood: Any, style_beliefs: Any, seat: int) -> tuple[int, int]:
    """A style of bidding and one of play, by how well they explain the seat's moves."""
    left = uniform(rng) * likelihood.weight
    for bidding in range(STYLES):
        for playing in range(STYLES):
            chance = likelihood.bids[bidding] * likelihood.cards[playing]
            left -= style_beliefs[seat, bidding, playing] * chance
            if left < 0:
                return bidding, playing
    return RANDOM, RANDOM
