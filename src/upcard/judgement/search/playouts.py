"""Play rounds to their end, each seat in its style and seeing only its own hand.

For example, `play_out(net, deal, 2, activations)` bids 2 for the seat to act. The later seats bid,
and then all play their cards, the mover too. It leaves the result in `deal.bids` and `deal.taken`.
"""

from typing import Any

from upcard.judgement.search.bits import count, lowest, random_bit
from upcard.judgement.search.network import Activations, Network, rate_moves, softmax
from upcard.judgement.search.position import (
    Position,
    apply,
    deal,
    distinct,
    legal_bids,
    legal_cards,
    legal_moves,
    place_bid,
    play_card,
)
from upcard.judgement.search.styles import NOISY, heuristic_bids, heuristic_cards
from upcard.kernels.jit import inline, kernel
from upcard.kernels.sfc64 import State, below

NOISY_TEMPERATURE = 0.7


@inline
def uniform(rng: State) -> float:
    """A random number between 0 and 1."""
    return (below(rng, 1 << 15) + 0.5) / (1 << 15)


@inline
def draw_index(rng: State, chances: Any, number: int) -> int:
    """An index under `number`, by `chances` that add up to one."""
    left = uniform(rng)
    for index in range(number - 1):
        left -= chances[index]
        if left < 0:
            return index
    return number - 1


@inline
def style_of(p: Position) -> int:
    """The style in which the next move will be made."""
    return int(p.bid_style[p.turn] if p.bids_left else p.play_style[p.turn])


@inline
def _heuristic_move(p: Position) -> int:
    if p.bids_left:
        return random_bit(p.rng, heuristic_bids(p, style_of(p), legal_bids(p)))
    return random_bit(p.rng, heuristic_cards(p, style_of(p), legal_cards(p)))


@inline
def next_move(net: Network, p: Position, activations: Activations) -> int:
    """The move of the seat to act, in its style."""
    style = style_of(p)
    if style > NOISY:
        return _heuristic_move(p)
    # Every move takes one random number, so that two playouts of a deal get the same ones.
    moves = distinct(p, legal_moves(p))
    move = lowest(moves) if count(moves) == 1 else rate_moves(net, p, moves, activations)
    temperature = NOISY_TEMPERATURE if style == NOISY else p.temperature
    if temperature and count(moves) > 1:
        softmax(activations, temperature)
        return int(activations.moves[draw_index(p.rng, activations.chances, activations.number)])
    uniform(p.rng)
    return move


@kernel
def play_out(net: Network, p: Position, move: int, activations: Activations) -> None:
    """Make `move`, and play on to the end of the round."""
    apply(p, move)
    while p.tricks_left:
        apply(p, next_move(net, p, activations))
        activations.work += 1


@kernel
def try_moves(
    net: Network,
    deals: Any,
    moves: Any,
    activations: Activations,
    scratch: Any,
    bids: Any,
    taken: Any,
) -> None:
    """Play each move out on each deal, into `bids` and `taken`, by deal, move and seat.

    The seats go from the mover on. With the bids 1 and 2 as `moves`, `taken[5, 1, 0]` becomes the
    tricks that the mover took on deal 5 after bidding 2.
    """
    for row in range(len(deals)):
        mover = deals[row].turn
        for column in range(len(moves)):
            scratch[0] = deals[row]
            p = scratch[0]
            play_out(net, p, moves[column], activations)
            for place in range(p.seats):
                seat = (mover + place) % p.seats
                bids[row, column, place], taken[row, column, place] = p.bids[seat], p.taken[seat]


@kernel
def play_at_random(positions: Any, rounds: int) -> int:
    """Deal and play the first of two positions so many times, and count the bids made.

    `play_at_random(new_rounds(2, seats=4, size=7), 1000)` counts out of 4,000 bids.
    """
    made = 0
    for _ in range(rounds):
        positions[1] = positions[0]
        p = positions[1]
        deal(p)
        while p.bids_left:
            place_bid(p, random_bit(p.rng, legal_bids(p)))
        while p.tricks_left:
            play_card(p, random_bit(p.rng, legal_cards(p)))
        for seat in range(p.seats):
            made += p.bids[seat] == p.taken[seat]
        for word in range(4):
            positions[0].rng[word] = p.rng[word]
    return made
