"""What kind of player each seat is: chances over pairs of a bidding style and a playing style."""

from functools import lru_cache
from typing import Any

import numpy as np

from upcard.judgement.rules import Rules
from upcard.judgement.search import weights
from upcard.judgement.search.habits import STYLES
from upcard.judgement.search.inference import FIT, fit_hand
from upcard.judgement.search.network import THOUGHT
from upcard.judgement.search.trail import trail_of_result
from upcard.judgement.view import RoundResult, View
from upcard.kernels.vectors import blank

ROUNDS_REMEMBERED = 12
# However sure the past makes it seem, this share of a profile is still that of a stranger.
_DOUBT = 0.02

STRANGER = np.zeros((STYLES, STYLES))
STRANGER[1:, 1:] = [
    # SHARP LOOSE SOUND BLUNT HIGH LOW RANDOM
    [12.0, 5.0, 1.0, 0.3, 0.1, 0.1, 0.1],  # SHARP
    [5.0, 12.0, 3.0, 1.0, 0.1, 0.1, 0.3],  # LOOSE
    [1.0, 3.0, 10.0, 6.0, 1.0, 0.3, 1.0],  # COUNTED
    [0.2, 1.0, 3.0, 2.0, 0.5, 0.5, 0.5],  # TIMID
    [0.2, 0.5, 1.0, 1.0, 0.5, 0.1, 0.5],  # BOLD
    [0.1, 0.3, 3.0, 1.0, 1.0, 1.5, 3.0],  # USUAL
    [0.1, 0.3, 0.5, 0.5, 0.5, 0.5, 12.0],  # RANDOM
]
STRANGER /= STRANGER.sum()


def profiles(view: View) -> Any:
    """Each seat's profile after the last rounds, from the first bidder on."""
    rounds = len(view.history)
    evidence = np.zeros((view.players, STYLES, STYLES))
    for number in range(max(rounds - ROUNDS_REMEMBERED, 0), rounds):
        before = view.history[max(number - 1, 0) : number]
        evidence += _evidence(view.rules, view.history[number], before)
    evidence[:, 0] = evidence[:, :, 0] = -np.inf
    chances = STRANGER * np.exp(evidence - evidence.max(axis=(1, 2), keepdims=True))
    chances /= chances.sum(axis=(1, 2), keepdims=True)
    return np.roll((1 - _DOUBT) * chances + _DOUBT * STRANGER, -view.first, axis=0)


@lru_cache(maxsize=512)
def _evidence(rules: Rules, result: RoundResult, before: tuple[RoundResult, ...]) -> Any:
    """The log of the chance of each seat's moves in one round, in each pair of styles."""
    trail, thought = trail_of_result(rules, result, before), blank(THOUGHT)
    fits = np.zeros(len(result.bids), FIT)
    for seat, fit in enumerate(fits):
        fit_hand(weights.shipped(), *trail, seat, 0, thought, fit)
    logs = np.log(fits["bids"])[:, :, None] + np.log(fits["cards"])[:, None, :]
    return np.roll(logs, result.first, axis=0)
