"""The engine's scorings as tables, for kernels."""

from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_CARDS
from upcard.judgement.scoring import SCORINGS, score_table

SCORING_NUMBERS = {name: number for number, name in enumerate(SCORINGS)}

# By scoring, bid and tricks taken.
PAYOFFS = np.array(
    [score_table(scoring, MAX_CARDS) for scoring in SCORINGS.values()],
    dtype=np.float64,
)
_CLASSIC_STAKE = 12


def unit_of(positions: Any) -> Any:
    """What the network calls a point: a twelfth of what is lost by missing an ordinary bid."""
    bid = (positions["size"] + positions["seats"] - 1) // positions["seats"]
    scoring = positions["scoring"]
    return (PAYOFFS[scoring, bid, bid] - PAYOFFS[scoring, bid, bid - 1]) / _CLASSIC_STAKE
