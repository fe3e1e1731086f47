"""`plan` in the browser, where a slider moves the cut either way."""

from dataclasses import dataclass
from pathlib import Path

from upcard.analyses.base import Answer
from upcard.analyses.plan import RankTables
from upcard.blackjack.sim.run import Run

# In hundredths of the shoe. One deal to the last of them gives the figures for all.
CUTS = range(50, 91, 5)


@dataclass(frozen=True, kw_only=True)
class SlidingPlan(RankTables):
    """Which table to play, and what to bet there with your money."""

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.kept import kept_in
        from upcard.blackjack.counting.ranking import rank

        # A deal with its own seed or length serves no other cut.
        seed = self.usual_seed(folder)
        if run.seed == seed and not self.rounds and not self.is_dealt(seed, folder):
            # The answer is then found among the kept figures, as the coach's and the drills' are.
            rank(self.plans, None, run, kept_in(folder), [CUTS[-1] / 100, *self.penetrations])
        return super().answer(run, folder)
