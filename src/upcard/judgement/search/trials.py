"""Try the moves of one decision on sampled deals."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from upcard.judgement.scoring import score_table
from upcard.judgement.search import weights
from upcard.judgement.search.deals import deal_evenly, deal_hidden
from upcard.judgement.search.habits import COUNTED, SOUND
from upcard.judgement.search.inference import FIT, FITS, deal_by_inference
from upcard.judgement.search.network import THOUGHT, rate
from upcard.judgement.search.payoffs import unit_of
from upcard.judgement.search.playouts import OUTCOMES, try_moves
from upcard.judgement.search.position import POSITION, choices
from upcard.judgement.search.rivals import profiles
from upcard.judgement.search.trail import members, trail_of_view
from upcard.judgement.view import View
from upcard.kernels import sfc64
from upcard.kernels.vectors import blank
from upcard.seeds import sequence

# Swaps offered to each rival before a chain's first deal.
_WARM_UP = 24


class Trials:
    """The decision of the seat to act. `moves` has one of each set of equal cards."""

    def __init__(self, view: View, seed: int) -> None:
        self._view = view
        self._trail = trail_of_view(view)
        self._net, self._thought = weights.shipped(), blank(THOUGHT)
        self.now = self._trail.now
        self.now["luck"] = sfc64.seeded(sequence(seed, "judge"))
        self._moves = choices(self.now)[1]
        self.moves = members(self._moves)

    @cached_property
    def profiles(self) -> Any:
        return profiles(self._view)

    def even_deals(self, number: int) -> Any:
        """Deals that respect voids and no more, with every seat playing by rule of thumb."""
        self.now["bid_style"], self.now["play_style"] = COUNTED, SOUND
        deals = np.empty(number, POSITION)
        deal_evenly(self._trail.positions[-1:], deals)
        return deals

    def likely_deals(self, number: int, style: int) -> Any:
        """Deals, and rivals' styles, that explain what was seen. The mover plays in `style`."""
        seat = self.now["turn"]
        self.now["bid_style"][seat] = self.now["play_style"][seat] = style
        deals, fits = np.empty(number, POSITION), np.zeros(FITS, FIT)
        known = (self._net, *self._trail, self.profiles)
        # A deal takes more swaps to change when hands are long, or once much is known of them.
        sweeps = max(len(self._view.hand) // 4, 1 + (len(self._view.tricks) >= 2))
        deal_hidden(self.now)
        deal_by_inference(*known, _WARM_UP, self._thought, fits, deals[:1])
        deal_by_inference(*known, sweeps, self._thought, fits, deals)
        return deals

    def ratings(self, deals: Any) -> Any:
        """The network's worth of each move in points, on average over the styles in `deals`."""
        whole = np.zeros(len(self.moves))
        for deal in deals:
            rate(self._net, deal, self._moves, self._thought)
            whole += self._thought["ratings"][: len(self.moves)]
        return whole / len(deals) * self.unit

    @property
    def unit(self) -> float:
        return float(unit_of(self.now))

    def outcomes(self, deals: Any, moves: ArrayLike) -> Any:
        """What came of each move on each deal: `[deal, move, OWN or RIVALS or MADE]`."""
        tried = np.array(moves, dtype=np.int64)
        outcomes = np.empty((len(deals), len(tried), OUTCOMES))
        payoff = np.array(score_table(self._view.rules.formulas, self._view.cards), np.float64)
        spare = np.empty(1, POSITION)
        try_moves(self._net, deals, tried, payoff, self._thought, spare, outcomes)
        return outcomes
