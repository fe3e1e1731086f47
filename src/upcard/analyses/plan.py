"""`plan`: one player at several tables."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from upcard.analyses.base import PLAYER, SAVED, STAKES, TABLE, WHAT_TO_BET, Analysis, Answer
from upcard.analyses.simulate import Simulate
from upcard.blackjack.player.notes import no_effect
from upcard.blackjack.player.plan import Plan
from upcard.blackjack.player.several import MAX_TABLES, plans_at, to_plan_again
from upcard.blackjack.player.sources import Source, read_table
from upcard.blackjack.sim.goal import Goal
from upcard.blackjack.sim.run import Run
from upcard.blackjack.strategy.function_chart import FunctionChart
from upcard.reports.output import EXTENSIONS
from upcard.settings import Kind, like, setting, several

_TABLES = several(Kind(lambda value, _: read_table(value), "TABLE"), MAX_TABLES)


@dataclass(frozen=True, kw_only=True)
class RankTables(Analysis):
    """Which table to play, and what to bet there with your money."""

    title, route, seeded, long = "Plan", "plans", True, True
    topic = WHAT_TO_BET
    not_in_form, sliders = ("bank",), ("money", "risk", "spread", "penetration")
    takes = (*SAVED, *TABLE, "bank", *PLAYER, *STAKES)
    arguments, saved_as = ("tables",), (*EXTENSIONS, ".toml")
    if_stopped = "Stopped. A plan needs every table: those that were finished are kept."
    examples = (
        "standard:min=15 double-deck --count ko --money 20k",
        "european --count hi-lo --bet-levels 4 --out mine.toml",
        "--plan mine.toml --money 25k --out new.toml",
        "vegas-strip single-deck --out card.html",
    )

    tables: tuple[Source, ...] = setting(
        (),
        "Tables",
        "A preset or a rules file, and any settings of its own: standard:min=25,seats=3.",
        _TABLES,
    )
    more_tables: tuple[Source, ...] = setting((), "Table", "One more table.", _TABLES, flag="rules")
    rounds: int | None = like(Goal, "rounds")
    penetrations: tuple[float, ...] = like(Simulate, "penetrations")

    @cached_property
    def plans(self) -> list[Plan]:
        tables = [*self.tables, *self.more_tables]
        if self.plan.saved_in:
            return to_plan_again(self.plan, tables)
        return plans_at(self.plan, tables or None)

    def check(self) -> None:
        _ = self.plans

    def usual_seed(self, folder: Path) -> int:
        """The same each time, so that other money is answered without dealing again."""
        from upcard.blackjack.counting.kept import kept_in, lasting_seed

        return lasting_seed(kept_in(folder))

    def is_dealt(self, seed: int, folder: Path) -> bool:
        from upcard.blackjack.counting.kept import kept_in
        from upcard.blackjack.counting.ranking import all_dealt

        return all_dealt(self.plans, self.rounds, seed, kept_in(folder), self.penetrations)

    @property
    def most_rounds(self) -> int:
        return (self.rounds or 0) * len(self.plans)

    @property
    def notes(self) -> list[str]:
        """Each table has its own, which the report gives."""
        notes = [no_effect("bank", "here: the bankroll is --money")] * ("bank" in self.plan.given)
        if self.penetrations and not all(map(self._has_other_cuts, self.plans)):
            why = "without a count and a cut card, or with a limit on raises: use simulate"
            notes.append(no_effect("penetrations", why))
        return notes

    def _has_other_cuts(self, plan: Plan) -> bool:
        from upcard.blackjack.counting.pipeline import shares_a_deal

        cuts = [plan, *(plan.changed(penetration=share) for share in self.penetrations)]
        return not plan.raise_limit and all(shares_a_deal(each, Goal()) for each in cuts)

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.kept import kept_in
        from upcard.blackjack.counting.ranking import rank
        from upcard.blackjack.counting.saving import saved_text
        from upcard.reports.blackjack.plan import plan_report

        ranking = rank(self.plans, self.rounds, run, kept_in(folder), self.penetrations)
        report = plan_report(ranking, by_cut=bool(self.penetrations))
        if not any(isinstance(each.chart, FunctionChart) for each in self.plans):
            report = replace(report, documents={".toml": saved_text(ranking.tables)})
        return Answer(ranking.to_dict, report, ranking.seed)
