"""Play rounds to their end, each seat in its style and seeing only its own hand."""

from typing import Any

from upcard.judgement.search.bits import any_of, count, lowest
from upcard.judgement.search.habits import LOOSE, habitual_bids, habitual_cards
from upcard.judgement.search.network import Network, Thought, rate, soften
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
from upcard.kernels.jit import bare_kernel, inline
from upcard.kernels.sfc64 import State, below

LOOSE_TEMPERATURE = 0.7
# The outcomes of a playout: the mover's score, the mean of the others', and 1 if the bid was made.
OWN, RIVALS, MADE, OUTCOMES = range(4)


@inline
def fraction(luck: State) -> float:
    return (below(luck, 1 << 15) + 0.5) / (1 << 15)


@inline
def drawn(luck: State, chances: Any, number: int) -> int:
    """An index under `number`, by `chances` that add up to one."""
    left = fraction(luck)
    for index in range(number - 1):
        left -= chances[index]
        if left < 0:
            return index
    return number - 1


@inline
def style_of(p: Position) -> int:
    return int(p.bid_style[p.turn] if p.bids_left else p.play_style[p.turn])


@inline
def _habitual_move(p: Position) -> int:
    if p.bids_left:
        return any_of(p.luck, habitual_bids(p, style_of(p), legal_bids(p)))
    return any_of(p.luck, habitual_cards(p, style_of(p), legal_cards(p)))


@inline
def next_move(net: Network, p: Position, thought: Thought) -> int:
    style = style_of(p)
    if style > LOOSE:
        return _habitual_move(p)
    # Every move takes one draw, so that two playouts of a deal stay in step.
    moves = distinct(p, legal_moves(p))
    move = lowest(moves) if count(moves) == 1 else rate(net, p, moves, thought)
    if style == LOOSE and count(moves) > 1:
        soften(thought, LOOSE_TEMPERATURE)
        return int(thought.moves[drawn(p.luck, thought.chances, thought.number)])
    fraction(p.luck)
    return move


@bare_kernel
def play_out(net: Network, p: Position, move: int, thought: Thought) -> None:
    """Make `move`, and play on to the end of the round."""
    apply(p, move)
    while p.tricks_left:
        apply(p, next_move(net, p, thought))


@inline
def scores(p: Position, seat: int, payoff: Any) -> tuple[float, float]:
    """What `seat` scored in a finished round, and the mean of the others."""
    whole = 0.0
    for other in range(p.seats):
        whole += payoff[p.bids[other], p.taken[other]]
    own = payoff[p.bids[seat], p.taken[seat]]
    return own, (whole - own) / (p.seats - 1)


@bare_kernel
def try_moves(
    net: Network, deals: Any, moves: Any, payoff: Any, thought: Thought, spare: Any, outcomes: Any
) -> None:
    """Play each move out on each deal, into `outcomes[deal, move]`."""
    for row in range(len(deals)):
        seat = deals[row].turn
        for column in range(len(moves)):
            spare[0] = deals[row]
            p = spare[0]
            play_out(net, p, moves[column], thought)
            outcomes[row, column, OWN], outcomes[row, column, RIVALS] = scores(p, seat, payoff)
            outcomes[row, column, MADE] = p.bids[seat] == p.taken[seat]


@bare_kernel
def play_at_random(positions: Any, rounds: int) -> int:
    """Deal and play the first of two positions so many times, and count the bids made."""
    made = 0
    for _ in range(rounds):
        positions[1] = positions[0]
        p = positions[1]
        deal(p)
        while p.bids_left:
            place_bid(p, any_of(p.luck, legal_bids(p)))
        while p.tricks_left:
            play_card(p, any_of(p.luck, legal_cards(p)))
        for seat in range(p.seats):
            made += p.bids[seat] == p.taken[seat]
        for word in range(4):
            positions[0].luck[word] = p.luck[word]
    return made
