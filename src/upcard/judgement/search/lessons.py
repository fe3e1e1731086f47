"""Self-play: try the moves of each decision on the true deal, and see how the ratings were off."""

from typing import Any

from upcard.judgement.search.bits import count, lowest
from upcard.judgement.search.habits import LOOSE, SPITEFUL
from upcard.judgement.search.network import BIAS, OUTPUT, Network, Thought, head_of, rate, soften
from upcard.judgement.search.playouts import drawn, fraction, next_move, play_out, scores, style_of
from upcard.judgement.search.position import Position, apply, deal, distinct, legal_moves
from upcard.kernels.jit import bare_kernel, inline
from upcard.kernels.vectors import gated, load, plus, positive, singles, store, times, total

# A move with less weight than this is tried only now and then, and counts for more when it is.
_WORTH_A_TRY = 0.1
# Every move has this much weight at least, so that one wrongly written off can come back.
_LEAST_WEIGHT = 0.004


@inline
def _add(slope: Network, row: int, vector: Any) -> None:
    store(slope.rows, row, plus(load(slope.rows, row), vector))


@inline
def _propagate(net: Network, head: int, lesson: Thought, errors: Any, slope: Network) -> None:
    """Add to `slope` the change of weights that would move each rating by its error."""
    shared = singles(0.0)
    for n in range(lesson.number):
        if errors[n] == 0:
            continue
        error, second = singles(errors[n]), load(lesson.second, n)
        _add(slope, head + OUTPUT, times(error, gated(second, second)))
        back = gated(times(error, load(net.rows, head + OUTPUT)), second)
        _add(slope, head + BIAS, back)
        active = positive(load(lesson.first, n))
        # The second layer's row is done with, and takes the first layer's slope.
        store(lesson.second, n, singles(0.0))
        while active:
            unit = lowest(active)
            active ^= 1 << unit
            _add(slope, head + unit, times(singles(lesson.first[n, unit]), back))
            lesson.second[n, unit] = total(times(back, load(net.rows, head + unit)))
        first = load(lesson.second, n)
        shared = plus(shared, first)
        for fact in range(lesson.own_count):
            _add(slope, lesson.own[n, fact], first)
    for fact in range(lesson.shared_count):
        _add(slope, lesson.shared[fact], shared)


@inline
def _studied(p: Position) -> bool:
    """Whether to learn from this decision. Long hands are dear to play out, so most are skipped."""
    if max(style_of(p), p.play_style[p.turn]) >= LOOSE:
        return False
    return bool(p.bids_left or fraction(p.luck) * p.tricks_left**2 < 7**2)


@inline
def _weigh(p: Position, lesson: Thought, weights: Any) -> int:
    """Choose the moves to try, give them their weights, and return how many they are."""
    tried = 0
    for n in range(lesson.number):
        weight = max(lesson.chances[n], _LEAST_WEIGHT)
        chosen = fraction(p.luck) * _WORTH_A_TRY < weight
        weights[n] = max(weight, _WORTH_A_TRY) * chosen
        tried += chosen
    return tried


@inline
def _try_out(
    net: Network,
    p: Position,
    lesson: Thought,
    thought: Thought,
    spare: Any,
    payoff: Any,
    unit: float,
    work: Any,
) -> None:
    """Play out each move that has a weight, and note how far its gain is from its rating."""
    weights, errors = work[0], work[1]
    spite = p.play_style[p.turn] == SPITEFUL
    for n in range(lesson.number):
        errors[n] = 0.0
        if weights[n]:
            spare[0] = p
            play_out(net, spare[0], lesson.moves[n], thought)
            own, rivals = scores(spare[0], p.turn, payoff)
            errors[n] = (own - spite * rivals) / unit - lesson.ratings[n]


@inline
def _centre(errors: Any, weights: Any, number: int) -> None:
    """Only differences between moves matter, and the luck of the deal drops out of them."""
    mean = whole = 0.0
    for n in range(number):
        mean += weights[n] * errors[n]
        whole += weights[n]
    for n in range(number):
        errors[n] = weights[n] * (errors[n] - mean / whole)


@bare_kernel
def practise(
    net: Network,
    tables: Any,
    payoffs: Any,
    units: Any,
    temperature: float,
    lesson: Thought,
    thought: Thought,
    spare: Any,
    work: Any,
    slope: Network,
) -> None:
    """Deal and play each of `tables`, learning from the seats that play their best."""
    weights, errors = work[0], work[1]
    for table in range(len(tables)):
        p, payoff = tables[table], payoffs[tables[table].scoring]
        deal(p)
        while p.tricks_left:
            moves = distinct(p, legal_moves(p))
            if count(moves) == 1 or not _studied(p):
                apply(p, next_move(net, p, thought))
                continue
            rate(net, p, moves, lesson)
            soften(lesson, temperature)
            if _weigh(p, lesson, weights) > 1:
                _try_out(net, p, lesson, thought, spare, payoff, units[table], work)
                _centre(errors, weights, lesson.number)
                _propagate(net, head_of(p), lesson, errors, slope)
            soften(lesson, temperature / 3)
            apply(p, lesson.moves[drawn(p.luck, lesson.chances, lesson.number)])
