"""Choose a move by successive elimination.

The candidates are played out on the same deals, a batch at a time, and one that falls clearly
behind is dropped. A move's value is the mean of its playouts, with the network's rating as a prior.

For example, the network rates the bids 1, 2 and 3 at 4.0, 5.0 and 0.5. The last is too far behind
to be tried. On 100 deals, 1 gains 6.0 and 2 gains 4.6. The rating counts as 100 more deals, so
their values are 5.0 and 4.8. That is too close to drop either, and the next batch is dealt.

The network rates the lead under a scoring that it was trained on. For any other objective, the
prior corrects only the part of the objective that moves with that lead, which is found by least
squares. It is then a control variate, and the playouts alone estimate the rest.
"""

from typing import Any

import numpy as np

from upcard.judgement.search.decision import Decision
from upcard.judgement.search.objective import Objective, lead, own_score
from upcard.judgement.search.payoffs import PAYOFFS
from upcard.judgement.search.styles import BEST_LEAD, BEST_SCORE, BY_STRENGTH, TO_THE_BID

# The network's rating counts for as much as this many deals.
RATING_WEIGHT = 100
# A move is tried if its rating is within this many points of the best.
CANDIDATE_MARGIN = 3.0
# It is dropped when it is this many standard errors behind, were the deals independent.
CLEAR_GAP = 3.0
_RATED_DEALS, _FIRST_DEALS, _MOST_DEALS = 8, 48, 256


def best_move(decision: Decision, playouts: int, objective: Objective = lead) -> int:
    """The best move found in about so many playouts, counted as of four seats and seven cards.

    With 0 playouts it is the network's first choice.
    """
    style, rated = (BEST_SCORE, own_score) if objective is own_score else (BEST_LEAD, lead)
    deals = decision.likely_deals(_FIRST_DEALS if playouts else _RATED_DEALS, style)
    moves = np.array(decision.moves)
    ratings = decision.ratings(deals[:: len(deals) // _RATED_DEALS])
    # The ratings can rule a move out only if they are of the objective itself.
    if not playouts or (objective is rated and decision.scoring_is_trained):
        moves, ratings = _candidates(decision, deals, ratings, searching=playouts > 0)
    # By deal and move: the objective, and what the network's rating is an estimate of.
    gains = rated_gains = np.empty((0, len(moves)))
    values, left = ratings, playouts / _playout_length(decision.now)
    while len(moves) > 1 and left > 0:
        if len(gains):
            number = min(len(gains), _MOST_DEALS, int(left / len(moves)) + 1)
            deals = decision.likely_deals(number, style)
        left -= len(deals) * len(moves)
        results = decision.play_out(deals, moves)
        gains = np.concatenate([gains, objective(results.scores(decision.payoffs))])
        trained_scores = results.scores(PAYOFFS[decision.now["scoring"]])
        rated_gains = np.concatenate([rated_gains, rated(trained_scores)])
        prior_share = RATING_WEIGHT / (len(gains) + RATING_WEIGHT)
        correction = _slope(rated_gains, gains) * (ratings - rated_gains.mean(axis=0))
        values = gains.mean(axis=0) + prior_share * correction
        kept = _not_clearly_behind(gains, values, decision.cost_of_a_miss)
        moves, ratings, values = moves[kept], ratings[kept], values[kept]
        gains, rated_gains = gains[:, kept], rated_gains[:, kept]
    return int(moves[values.argmax()])


def _candidates(
    decision: Decision, deals: Any, ratings: Any, *, searching: bool
) -> tuple[Any, Any]:
    """The moves worth trying, and their ratings."""
    moves, bidding = np.array(decision.moves), decision.now["bids_left"] > 0
    if bidding:
        ratings[moves < min(_sure_tricks(decision.now), moves[-1])] = -np.inf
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


def _playout_length(now: Any) -> float:
    """The work of dealing and playing out, beside that for four seats and seven cards.

    It hardly falls as the round goes on: there is less to play, but more for a deal to explain.
    """
    return float(now["seats"] * (now["size"] + 3) * (now["size"] + 7) / (4 * 10 * 14))


def _slope(x: Any, y: Any) -> float:
    """How much `y` changes with `x` from one move to another on the same deal."""
    if np.array_equal(x, y):
        return 1.0
    x = x - x.mean(axis=1, keepdims=True)
    return float((x * y).sum() / ((x * x).sum() + 1e-9))


def _not_clearly_behind(gains: Any, values: Any, cost_of_a_miss: float) -> Any:
    best = values.argmax()
    # A rare miss may not have come up yet, so allow for one.
    unseen = cost_of_a_miss**2 / len(gains)
    variance = (gains - gains[:, best, None]).var(axis=0) + unseen
    return values[best] - values <= CLEAR_GAP * np.sqrt(variance / (len(gains) + RATING_WEIGHT))
