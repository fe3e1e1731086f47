"""A table's scoring as an array, and the scorings that the network was trained on.

The network is told which of four scorings is in use. Under any other it is told the one that is
most like it, and the search makes up the difference.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_CARDS
from upcard.judgement.scoring import SCORINGS, Scoring, score_table

SCORING_NUMBERS = {name: number for number, name in enumerate(SCORINGS)}
# By the scoring's number, the bid and the tricks taken.
PAYOFFS = np.array([score_table(scoring, MAX_CARDS) for scoring in SCORINGS.values()], np.float64)
# What missing an ordinary bid costs under the classic scoring.
CLASSIC_COST_OF_A_MISS = 12


def payoffs_of(scoring: Scoring, cards: int) -> Any:
    """The scores by bid and tricks taken: `payoffs_of(SCORINGS["classic"], 7)[2, 2]` is 12."""
    return np.array(score_table(scoring, cards), np.float64)


def unit_of(positions: Any) -> Any:
    """What one point of the network's ratings is worth under each position's scoring.

    It is a twelfth of the cost of missing an ordinary bid, which makes it 1 in the classic game.
    """
    bid = (positions["size"] + positions["seats"] - 1) // positions["seats"]
    scoring = positions["scoring"]
    return (PAYOFFS[scoring, bid, bid] - PAYOFFS[scoring, bid, bid - 1]) / CLASSIC_COST_OF_A_MISS


@lru_cache(maxsize=256)
def typical_results(seats: int, cards: int) -> Any:
    """Roughly how often a fair player ends with each bid and number of tricks.

    Bids spread around an equal share of the tricks, and about six in ten are made.
    """
    bid, taken = np.indices((cards + 1, cards + 1))
    chances = np.exp(-((bid - cards / seats) ** 2) / (0.4 * cards)) * 0.25 ** abs(bid - taken)
    return chances / chances.sum()


def mean_and_spread(scoring: Scoring, seats: int, cards: int) -> tuple[float, float]:
    """The mean and the standard deviation of a fair player's score in one round.

    >>> [round(x) for x in mean_and_spread(SCORINGS["classic"], seats=4, cards=7)]
    [7, 6]
    """
    chances, payoffs = typical_results(seats, cards), payoffs_of(scoring, cards)
    mean = (chances * payoffs).sum()
    return float(mean), float(np.sqrt((chances * (payoffs - mean) ** 2).sum()))


@lru_cache(maxsize=256)
def nearest_trained(scoring: Scoring, seats: int, cards: int) -> int:
    """The number of the trained scoring whose scores correlate best with those of `scoring`.

    >>> five_for_a_zero = Scoring(made="10 * bid", miss="0", made_zero="5")
    >>> list(SCORINGS)[nearest_trained(five_for_a_zero, seats=4, cards=7)]
    'tenfold'
    """
    trained = list(SCORINGS.values())
    if scoring in trained:
        return trained.index(scoring)
    tables = [payoffs_of(each, cards).ravel() for each in (scoring, *trained)]
    covariances = np.cov(tables, aweights=typical_results(seats, cards).ravel())
    return int((covariances[0, 1:] / np.sqrt(covariances.diagonal()[1:])).argmax())
