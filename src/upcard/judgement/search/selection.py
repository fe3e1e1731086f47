"""Choose a move, and search only while more playouts are likely to change it for the better.

The candidates are played out on the same deals, a batch at a time. A move's value is the mean of
its playouts, with the network's rating as a prior. For example, the network rates the bids 1, 2 and
3 at 4.0, 5.0 and -1. The last is too far behind to be tried. On 120 deals, 1 gains 6.0 and 2 gains
4.6. The rating counts as 120 more deals, so their values are 5.0 and 4.8.

More deals could well reverse that gap, and would gain about 0.15 points on average: their value of
information. That is more than the price of the work, so the next batch is dealt. A move that is far
behind, or that always ends as the best one does, has next to no such value, and is dropped.

The network rates the lead under a scoring that it was trained on. For any other objective, the
prior corrects only the part of the objective that moves with that lead, which is found by least
squares. It is then a control variate, and the playouts alone estimate the rest.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.search.decision import Decision
from upcard.judgement.search.objective import Objective, lead, own_score
from upcard.judgement.search.payoffs import PAYOFFS
from upcard.judgement.search.styles import BEST_LEAD, BEST_SCORE, BY_STRENGTH, TO_THE_BID

# A move is tried if its rating is within this many points of the best.
CANDIDATE_MARGIN = 5.0
# With few cards left, the network is now and then far out and playouts are cheap. So every card is
# tried, and none starts more than so many points behind.
_FEW_CARDS, _WIDEST_LATE_GAP = 3, 2.0
# At an effort of 1: the scale of what a unit of work must gain, and the most work.
PRICE_OF_WORK, MOST_WORK = 4.6e-9, 3_000_000
# Deals of one chain are alike, which raises the variance of their mean by about this much: before
# the first trick, and after the last, when there is the most to explain.
_FIRST_AUTOCORRELATION, _LAST_AUTOCORRELATION = 1.25, 2.75
# More deals are judged by what this many times as many would gain. A few seldom change a choice.
_LOOK_AHEAD = 3
_RATED_DEALS, _FIRST_DEALS, _MOST_DEALS = 8, 32, 512


def best_move(decision: Decision, effort: float, objective: Objective = lead) -> int:
    """The best move found. The work grows with `effort`, and at 0 the network alone chooses."""
    style, rated = (BEST_SCORE, own_score) if objective is own_score else (BEST_LEAD, lead)
    deals = decision.likely_deals(_FIRST_DEALS if effort else _RATED_DEALS, style)
    moves = np.array(decision.moves)
    ratings = decision.ratings(deals[:: len(deals) // _RATED_DEALS])
    # The ratings can rule a move out, or end the search, only if they are of the objective itself.
    trusted = objective is rated and decision.scoring_is_trained
    if trusted or not effort:
        moves, ratings = _candidates(decision, deals, ratings, searching=effort > 0)
    # By deal and move: the objective, and what the network's rating is an estimate of.
    gains = rated_gains = np.empty((0, len(moves)))
    values, weight, miss = ratings, _rating_weight(decision), decision.cost_of_a_miss
    playing = playouts = 0
    while effort and len(moves) > 1:
        before = decision.work
        results = decision.play_out(deals, moves)
        playing, playouts = playing + decision.work - before, playouts + len(deals) * len(moves)
        gains = np.concatenate([gains, objective(results.scores(decision.payoffs))])
        if trusted:
            rated_gains = gains
        else:
            trained_scores = results.scores(PAYOFFS[decision.now["scoring"]])
            rated_gains = np.concatenate([rated_gains, rated(trained_scores)])
        correction = _slope(rated_gains, gains) * (ratings - rated_gains.mean(axis=0))
        values = gains.mean(axis=0) + weight / (len(gains) + weight) * correction

        known = len(gains) + weight * trusted
        worth = _value_of_information(gains, values, known / _autocorrelation(decision), miss)
        price = _price_of_work(decision, effort) * _LOOK_AHEAD * known
        a_deal, a_playout = (decision.work - playing) / len(gains), playing / playouts
        kept = worth > price * a_playout
        kept[values.argmax()] = True
        cost = price * (a_deal + a_playout * kept.sum())
        if worth[kept].sum() <= cost or decision.work > MOST_WORK * effort:
            break
        moves, ratings, values = moves[kept], ratings[kept], values[kept]
        gains, rated_gains = gains[:, kept], rated_gains[:, kept]
        number = min(_FIRST_DEALS + len(gains) // 2, _MOST_DEALS)
        deals = decision.likely_deals(number, style, afresh=False)
    return int(moves[values.argmax()])


def _price_of_work(decision: Decision, effort: float) -> float:
    """In points. It is higher at a small table, where a move would otherwise take longer."""
    return PRICE_OF_WORK * decision.cost_of_a_miss / effort**2 / min(decision.view.players, 5)


def _rating_weight(decision: Decision) -> float:
    """How many deals the network's rating counts for.

    It makes less of the rivals' plays than the playouts do, so it falls behind with each trick.
    """
    return 30 * min(decision.view.players, 4) / (1 + len(decision.view.tricks))


def _autocorrelation(decision: Decision) -> float:
    played = len(decision.view.tricks) / decision.view.cards
    return _FIRST_AUTOCORRELATION + played * (_LAST_AUTOCORRELATION - _FIRST_AUTOCORRELATION)


def _value_of_information(gains: Any, values: Any, known: float, cost_of_a_miss: float) -> Any:
    """For each move, what more deals would gain on average by showing it to be the best after all.

    `values` are as certain as the means of `known` independent deals.
    """
    best = values.argmax()
    # A rare miss may not have come up yet, so allow for half of one.
    unseen = cost_of_a_miss**2 / 2 / len(gains) + 1e-12
    variances = (gains - gains[:, best, None]).var(axis=0) + unseen
    # How far each gap to the best may yet move.
    spreads = np.sqrt(variances / known * _LOOK_AHEAD / (1 + _LOOK_AHEAD))
    worth = spreads * [_normal_loss(gap) for gap in ((values[best] - values) / spreads).tolist()]
    worth[best] = 0
    return worth


def _normal_loss(z: float) -> float:
    """The mean of `max(x - z, 0)` for a standard normal `x`."""
    return math.exp(-z * z / 2) / math.sqrt(2 * math.pi) - z * math.erfc(z / math.sqrt(2)) / 2


def _candidates(
    decision: Decision, deals: Any, ratings: Any, *, searching: bool
) -> tuple[Any, Any]:
    """The moves worth trying, and their ratings."""
    moves, bidding = np.array(decision.moves), decision.now["bids_left"] > 0
    if bidding:
        ratings[moves < min(_sure_tricks(decision.now), moves[-1])] = -np.inf
    elif searching and len(decision.view.hand) <= _FEW_CARDS:
        return moves, np.maximum(ratings, ratings.max() - _WIDEST_LATE_GAP * decision.unit)
    cut = ratings.max() - CANDIDATE_MARGIN * decision.unit
    if bidding and searching:
        # The network can be far out on a freak hand, so the rules of thumb name a candidate too.
        plain = deals.copy()
        plain["bid_style"], plain["play_style"] = BY_STRENGTH, TO_THE_BID
        scores = own_score(decision.play_out(plain, moves).scores(decision.payoffs)).sum(axis=0)
        named = np.where(np.isfinite(ratings), scores, -np.inf).argmax()
        ratings[named] = max(ratings[named], cut)
    return moves[ratings >= cut], ratings[ratings >= cut]


def _sure_tricks(now: Any) -> int:
    """How many of the hand's trumps no unseen card can beat."""
    trumps, hand = int(now["trumps"]), int(now["hands"][now["turn"]])
    unseen = trumps & ~hand & ~int(now["seen"])
    return ((hand & trumps) >> unseen.bit_length()).bit_count()


def _slope(x: Any, y: Any) -> float:
    """How much `y` changes with `x` from one move to another on the same deal."""
    if x is y:
        return 1.0
    x = x - x.mean(axis=1, keepdims=True)
    return float((x * y).sum() / ((x * x).sum() + 1e-9))
