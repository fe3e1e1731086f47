"""Deal the hidden cards, and a style for each rival, as often as they explain the moves seen.

How well a hand explains its seat's moves does not depend on the other hidden hands, so a Metropolis
chain that swaps cards between two holders need only look at those two again.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_PLAYERS
from upcard.judgement.search.bits import count, highest, lowest
from upcard.judgement.search.deals import give_own_luck, propose_exchange
from upcard.judgement.search.habits import (
    COUNTED,
    LOOSE,
    RANDOM,
    SHARP,
    SOUND,
    STYLES,
    USUAL,
    bid_aim,
    habitual_cards,
    strength,
)
from upcard.judgement.search.network import Network, Thought, rate, soften
from upcard.judgement.search.playouts import LOOSE_TEMPERATURE, fraction
from upcard.judgement.search.position import NO_BID, Position, distinct, legal_moves
from upcard.kernels.jit import bare_kernel, inline

_SHARP_TEMPERATURE = 0.2
# How often a seat is taken to stray from its style, and move at random.
_NETWORK_SLIP, _HABIT_SLIP = 0.02, 0.08

# The chance of a seat's moves in each style, given its hand.
FIT = np.dtype([("bids", "f8", STYLES), ("cards", "f8", STYLES), ("weight", "f8")])
# There is one for each seat and for the undealt cards, then two for a swap on trial.
_TRIAL = MAX_PLAYERS + 1
FITS = _TRIAL + 2


@inline
def _fit_network(thought: Thought, move: int, equals: int, options: int, fits: Any) -> None:
    index = 0
    while thought.moves[index] != move:
        index += 1
    for style in range(SHARP, LOOSE + 1):
        soften(thought, _SHARP_TEMPERATURE if style == SHARP else LOOSE_TEMPERATURE)
        chance = thought.chances[index] / equals
        fits[style] *= (1 - _NETWORK_SLIP) * chance + _NETWORK_SLIP / options


@inline
def _nearness(bid: int, aim: float, spread: float) -> float:
    """A bell with heavy tails."""
    width = 1 + 0.2 * ((bid - aim) / spread) ** 2
    return 1 / (width * width * width)


@inline
def _fit_bidding_habits(p: Position, bid: int, legal: int, tricks: float, fits: Any) -> None:
    for style in range(COUNTED, RANDOM + 1):
        aim = bid_aim(p, style, tricks)
        if aim == NO_BID:
            fits[style] /= count(legal)
            continue
        spread, whole = 0.2 if style == USUAL else 0.18 * math.sqrt(p.size), 0.0
        for other in range(p.size + 1):
            whole += _nearness(other, aim, spread) * ((legal >> other) & 1)
        fits[style] *= _nearness(bid, aim, spread) / whole


@inline
def _fit_playing_habits(p: Position, card: int, legal: int, fits: Any) -> None:
    for style in range(SOUND, RANDOM + 1):
        usual = habitual_cards(p, style, legal)
        chance = ((usual >> card) & 1) / count(usual)
        fits[style] *= (1 - _HABIT_SLIP) * chance + _HABIT_SLIP / count(legal)


@inline
def _fit_move(net: Network, p: Position, move: int, thought: Thought, fit: Any) -> None:
    legal = legal_moves(p)
    if count(legal) == 1:
        return
    if p.bids_left:
        tricks = strength(p)
        _fit_bidding_habits(p, move, legal, tricks, fit.bids)
        # Bids far from both the one made and the hand's strength have next to no chance.
        rated, equals = legal & (7 << move | 7 << int(tricks + 0.5)) >> 1, 1
    else:
        _fit_playing_habits(p, move, legal, fit.cards)
        rated = distinct(p, legal)
        move = highest(rated & ((2 << move) - 1))
        equals = count(legal & (-1 << move) & ((1 << lowest(rated & (-2 << move) | 1 << 62)) - 1))
    if count(rated) == 1:
        thought.number, thought.moves[0], thought.ratings[0] = 1, move, 0.0
    else:
        rate(net, p, rated, thought)
    _fit_network(thought, move, equals, count(legal), fit.bids if p.bids_left else fit.cards)


@bare_kernel
def fit_hand(
    net: Network, trail: Any, moves: Any, seat: int, hidden: int, thought: Thought, fit: Any
) -> None:
    """Find how well each style explains a seat's moves, if it still holds `hidden`."""
    for style in range(STYLES):
        fit.bids[style] = fit.cards[style] = 1.0
    for step in range(len(moves)):
        p = trail[step]
        if p.turn == seat:
            p.hands[seat] ^= hidden
            _fit_move(net, p, moves[step], thought, fit)
            p.hands[seat] ^= hidden


@inline
def _weigh(fit: Any, profiles: Any, seat: int) -> None:
    fit.weight = 0.0
    for bidding in range(SHARP, STYLES):
        weight = 0.0
        for playing in range(SHARP, STYLES):
            weight += profiles[seat, bidding, playing] * fit.cards[playing]
        fit.weight += weight * fit.bids[bidding]


@inline
def _draw_styles(p: Position, fit: Any, profiles: Any, seat: int) -> None:
    left = fraction(p.luck) * fit.weight
    for bidding in range(SHARP, STYLES):
        for playing in range(SHARP, STYLES):
            left -= profiles[seat, bidding, playing] * fit.bids[bidding] * fit.cards[playing]
            if left < 0:
                p.bid_style[seat], p.play_style[seat] = bidding, playing
                return


@bare_kernel
def deal_by_inference(
    net: Network,
    trail: Any,
    moves: Any,
    profiles: Any,
    sweeps: int,
    thought: Thought,
    fits: Any,
    deals: Any,
) -> None:
    """Walk on from the deal in the trail's last position, and copy it to each of `deals`."""
    p = trail[len(moves)]
    for seat in range(p.seats):
        if seat != p.turn:
            fit_hand(net, trail, moves, seat, p.hands[seat], thought, fits[seat])
            _weigh(fits[seat], profiles, seat)
    for row in range(len(deals)):
        for step in range(sweeps * p.seats):
            seat = step % p.seats
            partner, swapped = propose_exchange(p, seat) if seat != p.turn else (seat, 0)
            if not swapped:
                continue
            # Each side may refuse by itself. That keeps the balance, and often saves a fit.
            for side in range(1 + (partner < p.seats)):
                holder, trial = partner if side else seat, fits[_TRIAL + side]
                fit_hand(net, trail, moves, holder, p.hands[holder] ^ swapped, thought, trial)
                _weigh(trial, profiles, holder)
                if fraction(p.luck) * fits[holder].weight > trial.weight:
                    break
            else:
                p.hands[seat] ^= swapped
                p.hands[partner] ^= swapped
                fits[seat], fits[partner] = fits[_TRIAL], fits[_TRIAL + 1]
        for seat in range(p.seats):
            if seat != p.turn:
                _draw_styles(p, fits[seat], profiles, seat)
        deals[row] = p
        give_own_luck(deals[row], p)
