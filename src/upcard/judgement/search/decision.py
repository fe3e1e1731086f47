"""One decision of one seat: sample the hidden cards, and try its moves on them."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from upcard.judgement.scoring import SCORINGS
from upcard.judgement.search import weights
from upcard.judgement.search.deals import deal_hidden, deal_uniformly
from upcard.judgement.search.inference import deal_by_inference, new_cache
from upcard.judgement.search.likelihood import LIKELIHOOD
from upcard.judgement.search.network import ACTIVATIONS, rate_moves
from upcard.judgement.search.opponent_model import style_beliefs
from upcard.judgement.search.payoffs import (
    CLASSIC_COST_OF_A_MISS,
    mean_and_spread,
    payoffs_of,
    unit_of,
)
from upcard.judgement.search.playouts import try_moves
from upcard.judgement.search.position import POSITION, choices
from upcard.judgement.search.styles import BEST_LEAD, BEST_SCORE, BY_STRENGTH, TO_THE_BID
from upcard.judgement.search.trajectory import members, trajectory_of_view
from upcard.judgement.view import View
from upcard.kernels import sfc64
from upcard.kernels.vectors import blank
from upcard.seeds import sequence

# Swaps offered to each rival before a chain's first deal, and between two deals.
_BURN_IN, _SWEEPS = 24, 3
# The network often has two close moves the wrong way round. In a playout it takes either, so that
# no choice rests on which of them it happens to prefer.
_TEMPERATURE = 0.5


class Results(NamedTuple):
    """How playouts ended. Both arrays go by deal, move and seat, with the mover's seat first."""

    bids: Any
    taken: Any

    def scores(self, payoffs: Any) -> Any:
        """The scores in the same shape, from a table by bid and tricks taken."""
        return payoffs[self.bids, self.taken]


class Decision:
    """The decision of the seat to act. `moves` has one of each set of equal cards.

    >>> from upcard.judgement import Game, Rules
    >>> decision = Decision(Game(Rules(cards=2), "ABC", seed=1).view(0), seed=1)
    >>> decision.moves
    [0, 1, 2]
    >>> results = decision.play_out(decision.uniform_deals(100), decision.moves)
    >>> results.scores(decision.payoffs).shape
    (100, 3, 3)
    """

    def __init__(self, view: View, seed: int) -> None:
        self.view = view
        self._trajectory = trajectory_of_view(view)
        self._net, self._activations = weights.shipped(), blank(ACTIVATIONS)
        self.now = self._trajectory.now
        self.now["rng"] = sfc64.seeded(sequence(seed, "judge"))
        self.now["temperature"] = _TEMPERATURE / math.sqrt(view.players)
        self._moves = choices(self.now)[1]
        self.moves = members(self._moves)
        self.payoffs = payoffs_of(view.rules.formulas, view.cards)
        self.scoring_is_trained = view.rules.formulas in SCORINGS.values()

    @cached_property
    def style_beliefs(self) -> Any:
        """By seat, the chance of each pair of a bidding style and a playing style."""
        return style_beliefs(self.view)

    def uniform_deals(self, number: int) -> Any:
        """Deals that respect voids and no more, with every seat playing by rule of thumb."""
        self.now["bid_style"], self.now["play_style"] = BY_STRENGTH, TO_THE_BID
        deals = np.empty(number, POSITION)
        deal_uniformly(self._trajectory.positions[-1:], deals)
        return deals

    def likely_deals(self, number: int, style: int, *, afresh: bool = True) -> Any:
        """Deals, and rivals' styles, that explain what was seen. The mover plays in `style`.

        Unless it starts `afresh`, the chain goes on from the last deal, which saves its burn-in.
        """
        seat = self.now["turn"]
        self.now["bid_style"][seat] = self.now["play_style"][seat] = style
        deals, likelihoods = np.empty(number, POSITION), np.zeros(self.view.players, LIKELIHOOD)
        # A deal takes more swaps to change when hands are long.
        sweeps = max(len(self.view.hand) // 4, _SWEEPS)
        scratch = self._activations, self._cache, likelihoods
        if afresh:
            deal_hidden(self.now)
            deal_by_inference(*self._known, _BURN_IN, *scratch, deals[:1])
        deal_by_inference(*self._known, sweeps, *scratch, deals)
        return deals

    @cached_property
    def _cache(self) -> Any:
        return new_cache(self.view.players, len(self.view.hand))

    @cached_property
    def _known(self) -> tuple[Any, Any, Any, Any]:
        """What the chain goes by. A rival's moves are rated for the goal that it seems to have."""
        by_play = self.style_beliefs.sum(axis=1)
        goals = np.where(by_play[:, BEST_LEAD] > by_play[:, BEST_SCORE], BEST_LEAD, BEST_SCORE)
        self._trajectory.positions["play_style"][:-1, : len(goals)] = goals
        return (self._net, *self._trajectory, self.style_beliefs)

    @property
    def work(self) -> int:
        """How much has been computed so far. It is a count, and so the same on every machine."""
        return int(self._activations["work"])

    def ratings(self, deals: Any) -> Any:
        """The network's rating of each move in points, on average over the styles in `deals`."""
        whole = np.zeros(len(self.moves))
        for deal in deals:
            rate_moves(self._net, deal, self._moves, self._activations)
            whole += self._activations["ratings"][: len(self.moves)]
        return whole / len(deals) * self.unit

    @property
    def unit(self) -> float:
        """What a point of the network's is worth, under the trained scoring that it is told of."""
        return float(unit_of(self.now))

    @cached_property
    def cost_of_a_miss(self) -> float:
        """About what missing an ordinary bid costs under the table's scoring."""
        view, trained = self.view, list(SCORINGS.values())[self.now["scoring"]]
        _, spread = mean_and_spread(view.rules.formulas, view.players, view.cards)
        _, trained_spread = mean_and_spread(trained, view.players, view.cards)
        return CLASSIC_COST_OF_A_MISS * self.unit * spread / trained_spread

    def play_out(self, deals: Any, moves: ArrayLike) -> Results:
        """Make each move on each deal, and play the round to its end."""
        tried = np.array(moves, dtype=np.int64)
        bids, taken = np.empty((2, len(deals), len(tried), self.view.players), np.intp)
        try_moves(self._net, deals, tried, self._activations, np.empty(1, POSITION), bids, taken)
        return Results(bids, taken)
