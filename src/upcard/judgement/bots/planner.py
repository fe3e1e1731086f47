"""The baseline for bots that search."""

from abc import abstractmethod
from typing import TYPE_CHECKING, cast

from upcard.cards import Card
from upcard.judgement.bot import Bot
from upcard.judgement.view import Action, View

if TYPE_CHECKING:
    from upcard.judgement.search.decision import Decision

DEALS = 200


class Searcher(Bot):
    """Bids and plays alike, by trying its moves on deals of the cards that it cannot see."""

    @abstractmethod
    def choose(self, decision: "Decision") -> int:
        """One of `decision.moves`, of which there are two or more."""

    def bid(self, view: View) -> int:
        return cast(int, self._search(view))

    def play(self, view: View) -> Card:
        return cast(Card, self._search(view))

    def _search(self, view: View) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        # Listing the bots imports this module, and must not wait for Numba.
        from upcard.judgement.search.decision import Decision
        from upcard.judgement.search.trajectory import action_of

        decision = Decision(view, self.rng.getrandbits(64))
        return action_of(
            view, self.choose(decision) if len(decision.moves) > 1 else decision.moves[0]
        )


class Planner(Searcher):
    """Samples 200 deals that respect known voids, plays them out, and picks the best mean score.

    Every move is tried on the same deals. In the playouts each seat counts its hand's strength to
    bid, takes tricks until it has its bid, and then ducks.
    """

    def choose(self, decision: "Decision") -> int:
        results = decision.play_out(decision.uniform_deals(DEALS), decision.moves)
        scores = results.scores(decision.payoffs)[..., 0]
        return decision.moves[int(scores.sum(axis=0).argmax())]
