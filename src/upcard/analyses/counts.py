"""`count` and `indices`: how good a count is, and the plays that go with it."""

from dataclasses import dataclass
from pathlib import Path

from upcard.analyses.base import COUNT, QUESTION, RULES, SHUFFLING, Answer, ShoeAnalysis
from upcard.blackjack.player.stakes import USUAL_SPREAD
from upcard.blackjack.sim.run import Run
from upcard.blackjack.strategy.count import as_system
from upcard.settings import optional, setting, whole


@dataclass(frozen=True, kw_only=True)
class RateCount(ShoeAnalysis):
    """Rate a counting system, from the exact effects of removal."""

    title, takes, unused = "Ratings", (*RULES, "count"), SHUFFLING
    arguments = ("count",)
    examples = ("zen", "-1,0,1,1,1,1,1,0,0,-1")

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.ratings import rate_count
        from upcard.reports.blackjack.ratings import ratings_report

        system = as_system(self.plan.player.count or "hi-lo")
        study = rate_count(self.plan.rules, system, self.shoe)
        return Answer(study.to_dict, ratings_report(study))


@dataclass(frozen=True, kw_only=True)
class MakeIndices(ShoeAnalysis):
    """The counts at which plays change, ranked by worth."""

    title, takes = "Indices", (*RULES, *COUNT, "spread", "chart", "players")
    if_stopped = "Stopped: indices are found all together, so none was finished."
    examples = ("--count hi-lo --top 18 --out mine.csv",)

    top: int | None = setting(
        None,
        "Plays to keep",
        "Keep only the N most valuable plays.",
        optional(whole(1, 10**15), "All"),
        group=QUESTION,
    )

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.index_generator import generate_indices
        from upcard.reports.blackjack.indices import indices_report

        plan = self.plan if self.plan.player.count else self.plan.changed(count="hi-lo")
        study = generate_indices(
            plan.rules,
            plan.counter or "none",
            self.shoe,
            plan.chart,
            plan.stakes.spread or USUAL_SPREAD,
            self.top,
            risk_averse=plan.player.risk_averse,
            players=plan.seats,
        )
        return Answer(study.to_dict, indices_report(study, self.top))
