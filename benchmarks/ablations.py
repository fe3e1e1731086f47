"""Judge with one idea taken out, to measure what the idea is worth.

All search less far than `judge`, so that many rounds can be played.
"""

from typing import Any

from upcard.judgement import Bot
from upcard.judgement.bots.judge import LEVELS
from upcard.judgement.bots.planner import Searcher
from upcard.judgement.search.decision import Decision
from upcard.judgement.search.objective import own_score
from upcard.judgement.search.opponent_model import PRIOR
from upcard.judgement.search.selection import best_move
from upcard.judgement.search.styles import BEST_SCORE, NOISY

EFFORT = LEVELS["normal"] / 5


class Whole(Searcher):
    def choose(self, decision: Decision) -> int:
        return best_move(decision, EFFORT)


class NoSearch(Searcher):
    def choose(self, decision: Decision) -> int:
        return best_move(decision, 0)


class OwnScoreOnly(Searcher):
    def choose(self, decision: Decision) -> int:
        return best_move(decision, EFFORT, own_score)


class NoMemory(Whole):
    """Forgets its rivals' styles at the start of each round."""

    def choose(self, decision: Decision) -> int:
        decision.style_beliefs[:] = PRIOR
        return super().choose(decision)


class NoStyles(Whole):
    """Takes every rival to play as the network does."""

    def choose(self, decision: Decision) -> int:
        decision.style_beliefs[:] = 0
        decision.style_beliefs[:, BEST_SCORE : NOISY + 1, BEST_SCORE : NOISY + 1] = 0.25
        return super().choose(decision)


class NoInference(Whole):
    """Knows its rivals' styles, but learns nothing of their cards beyond the voids."""

    def choose(self, decision: Decision) -> int:
        likely_deals = decision.likely_deals

        def uniform_deals(number: int, style: int, *, afresh: bool = True) -> Any:
            deals = likely_deals(number, style)
            deals["hands"] = decision.uniform_deals(number)["hands"]
            return deals

        decision.likely_deals = uniform_deals
        return super().choose(decision)


ABLATIONS: dict[str, type[Bot]] = {
    "whole": Whole,
    "no search": NoSearch,
    "no inference": NoInference,
    "no styles": NoStyles,
    "no memory": NoMemory,
    "own score": OwnScoreOnly,
}
