"""What kind of player each seat is: chances over pairs of a bidding style and a playing style.

A finished round shows every hand, so the chance of a seat's moves in each style is known exactly.
Bayes' rule then updates the `PRIOR`. A seat that bids 0 whatever it holds soon has nearly all its
weight on the bidding style `SAME_BID`.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from upcard.judgement.rules import Rules
from upcard.judgement.search import weights
from upcard.judgement.search.inference import LIKELIHOOD, hand_likelihood
from upcard.judgement.search.network import ACTIVATIONS
from upcard.judgement.search.styles import STYLES
from upcard.judgement.search.trajectory import trajectory_of_result
from upcard.judgement.view import RoundResult, View
from upcard.kernels.vectors import blank

ROUNDS_REMEMBERED = 12
# This share of a belief is always the prior, so that no style is ever ruled out.
_PRIOR_SHARE = 0.02

PRIOR = np.zeros((STYLES, STYLES))
PRIOR[1:, 1:] = [
    # Across: BEST_SCORE, NOISY, TO_THE_BID, HIGH_THEN_LOW, HIGH, LOW and RANDOM play.
    [12.0, 5.0, 1.0, 0.3, 0.1, 0.1, 0.1],  # BEST_SCORE bidding
    [5.0, 12.0, 3.0, 1.0, 0.1, 0.1, 0.3],  # NOISY
    [1.0, 3.0, 10.0, 6.0, 1.0, 0.3, 1.0],  # BY_STRENGTH
    [0.2, 1.0, 3.0, 2.0, 0.5, 0.5, 0.5],  # UNDERBID
    [0.2, 0.5, 1.0, 1.0, 0.5, 0.1, 0.5],  # OVERBID
    [0.1, 0.3, 3.0, 1.0, 1.0, 1.5, 3.0],  # SAME_BID
    [0.1, 0.3, 0.5, 0.5, 0.5, 0.5, 12.0],  # RANDOM
]
PRIOR /= PRIOR.sum()


def style_beliefs(view: View) -> Any:
    """The chances by seat, bidding style and playing style. Seats go from the first bidder on."""
    rounds = len(view.history)
    evidence = np.zeros((view.players, STYLES, STYLES))
    for number in range(max(rounds - ROUNDS_REMEMBERED, 0), rounds):
        before = view.history[max(number - 1, 0) : number]
        evidence += _log_likelihoods(view.rules, view.history[number], before)
    evidence[:, 0] = evidence[:, :, 0] = -np.inf
    chances = PRIOR * np.exp(evidence - evidence.max(axis=(1, 2), keepdims=True))
    chances /= chances.sum(axis=(1, 2), keepdims=True)
    return np.roll((1 - _PRIOR_SHARE) * chances + _PRIOR_SHARE * PRIOR, -view.first, axis=0)


@lru_cache(maxsize=512)
def _log_likelihoods(rules: Rules, result: RoundResult, before: tuple[RoundResult, ...]) -> Any:
    """The log of the chance of each seat's moves in one round, in each pair of styles."""
    trajectory, activations = trajectory_of_result(rules, result, before), blank(ACTIVATIONS)
    likelihoods = np.zeros(len(result.bids), LIKELIHOOD)
    for seat, likelihood in enumerate(likelihoods):
        hand_likelihood(weights.shipped(), *trajectory, seat, 0, activations, likelihood)
    logs = np.log(likelihoods["bids"])[:, :, None] + np.log(likelihoods["cards"])[:, None, :]
    return np.roll(logs, result.first, axis=0)
