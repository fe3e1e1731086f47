"""The gradient for training: play each move out on the true deal, and compare with its rating.

For example, a seat may bid 1 or 2, which the network rates at 5 and 7. Played out, they gain 11 and
0, so the errors are +6 and -7. Only differences between moves matter, so their mean is taken away,
which removes the luck of the deal. With equal weights, the gradient raises the first rating by as
much as it lowers the second: 6.5.
"""

from typing import Any

import numpy as np

from upcard.judgement.search.bits import count, lowest
from upcard.judgement.search.features.tables import FEATURES
from upcard.judgement.search.network import (
    BIAS,
    OUTPUT,
    ROWS,
    Activations,
    Network,
    head_of,
    rate_moves,
    softmax,
)
from upcard.judgement.search.playouts import draw_index, next_move, play_out, style_of, uniform
from upcard.judgement.search.position import Position, apply, deal, distinct, legal_moves
from upcard.judgement.search.styles import BEST_LEAD, NOISY
from upcard.kernels.jit import inline, kernel
from upcard.kernels.vectors import (
    SINGLES,
    gated,
    load,
    plus,
    positive,
    singles,
    store,
    times,
    total,
)

Gradient = Any
GRADIENT = np.dtype([("rows", "f4", (ROWS, SINGLES))])

# A move with less weight than this is tried only now and then, and counts for more when it is.
_WORTH_A_TRY = 0.1
# Every move has this much weight at least, so that one wrongly written off can come back.
_LEAST_WEIGHT = 0.004


@inline
def _add(gradient: Gradient, row: int, vector: Any) -> None:
    store(gradient.rows, row, plus(load(gradient.rows, row), vector))


@inline
def _backpropagate(
    net: Network, head: int, studied: Activations, errors: Any, gradient: Gradient
) -> None:
    """Add to `gradient` the change of weights that would move each rating by its error."""
    shared = singles(0.0)
    for n in range(studied.number):
        if errors[n] == 0:
            continue
        error, second = singles(errors[n]), load(studied.second, n)
        _add(gradient, FEATURES + head + OUTPUT, times(error, gated(second, second)))
        back = gated(times(error, load(net.heads, head + OUTPUT)), second)
        _add(gradient, FEATURES + head + BIAS, back)
        active = positive(load(studied.first, n))
        # The second layer's values are no longer needed, so their row holds the first's gradient.
        store(studied.second, n, singles(0.0))
        while active:
            unit = lowest(active)
            active ^= 1 << unit
            _add(gradient, FEATURES + head + unit, times(singles(studied.first[n, unit]), back))
            studied.second[n, unit] = total(times(back, load(net.heads, head + unit)))
        first = load(studied.second, n)
        shared = plus(shared, first)
        for feature in range(studied.own_count):
            _add(gradient, studied.own[n, feature], first)
    for feature in range(studied.shared_count):
        _add(gradient, studied.shared[feature], shared)


@inline
def _is_sampled(p: Position) -> bool:
    """Whether to learn from this decision. Many early ones are skipped: they cost the most."""
    if max(style_of(p), p.play_style[p.turn]) >= NOISY:
        return False
    return bool(uniform(p.rng) < (0.4 if p.bids_left else max((4.2 / p.tricks_left) ** 2, 0.15)))


@inline
def _choose_moves_to_try(p: Position, studied: Activations, weights: Any) -> int:
    """Choose the moves to try, give them their weights, and return how many they are."""
    tried = 0
    for n in range(studied.number):
        weight = max(studied.chances[n], _LEAST_WEIGHT)
        chosen = uniform(p.rng) * _WORTH_A_TRY < weight
        weights[n] = max(weight, _WORTH_A_TRY) * chosen
        tried += chosen
    return tried


@inline
def _scores(p: Position, seat: int, payoff: Any) -> tuple[float, float]:
    """What `seat` scored in a finished round, and the mean of the others."""
    whole = 0.0
    for other in range(p.seats):
        whole += payoff[p.bids[other], p.taken[other]]
    own = payoff[p.bids[seat], p.taken[seat]]
    return own, (whole - own) / (p.seats - 1)


@inline
def _measure_errors(
    net: Network,
    p: Position,
    studied: Activations,
    activations: Activations,
    scratch: Any,
    payoff: Any,
    unit: float,
    work: Any,
) -> None:
    """Play out each move that has a weight, and note how far its gain is from its rating."""
    weights, errors = work[0], work[1]
    counts_rivals = p.play_style[p.turn] == BEST_LEAD
    for n in range(studied.number):
        errors[n] = 0.0
        if weights[n]:
            scratch[0] = p
            play_out(net, scratch[0], studied.moves[n], activations)
            own, rivals = _scores(scratch[0], p.turn, payoff)
            errors[n] = (own - counts_rivals * rivals) / unit - studied.ratings[n]


@inline
def _centre(errors: Any, weights: Any, number: int) -> None:
    """Take the weighted mean away from the errors, and then weigh them."""
    mean = whole = 0.0
    for n in range(number):
        mean += weights[n] * errors[n]
        whole += weights[n]
    for n in range(number):
        errors[n] = weights[n] * (errors[n] - mean / whole)


@kernel
def add_gradient(
    net: Network,
    tables: Any,
    payoffs: Any,
    units: Any,
    temperature: float,
    studied: Activations,
    activations: Activations,
    scratch: Any,
    work: Any,
    gradient: Gradient,
) -> None:
    """Deal and play each of `tables`, learning from the seats that play their best."""
    weights, errors = work[0], work[1]
    for table in range(len(tables)):
        p, payoff = tables[table], payoffs[tables[table].scoring]
        deal(p)
        while p.tricks_left:
            moves = distinct(p, legal_moves(p))
            if count(moves) == 1 or not _is_sampled(p):
                apply(p, next_move(net, p, activations))
                continue
            rate_moves(net, p, moves, studied)
            softmax(studied, temperature)
            if _choose_moves_to_try(p, studied, weights) > 1:
                _measure_errors(net, p, studied, activations, scratch, payoff, units[table], work)
                _centre(errors, weights, studied.number)
                _backpropagate(net, head_of(p), studied, errors, gradient)
            softmax(studied, temperature / 5)
            apply(p, studied.moves[draw_index(p.rng, studied.chances, studied.number)])
