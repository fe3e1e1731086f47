"""`results`: a player's own sessions against his plan."""

from dataclasses import dataclass
from pathlib import Path

from upcard.analyses.base import PLAYER, QUESTION, SAVED, STAKES, TABLE, Analysis, Answer
from upcard.blackjack.player.notes import no_effect
from upcard.blackjack.sim.goal import Goal
from upcard.blackjack.sim.run import Run
from upcard.settings import Kind, SettingError, like, optional, setting

_LOG = Kind(lambda value, _: Path(value), "LOG", names_a_file=lambda value: value is not None)


@dataclass(frozen=True, kw_only=True)
class CheckResults(Analysis):
    """Are your own sessions running to expectation?

    LOG is your spreadsheet, with a row for each session. It needs the hours, or a start and an
    end, and the result, or a buy-in and a cash-out. With no plan, --unit is your flat bet.
    """

    title, seeded, long = "Your results", True, True
    takes = (*SAVED, *TABLE, *PLAYER, *STAKES)
    arguments = ("log",)
    if_stopped = "Stopped before the plan's figures were ready."
    examples = (
        "log.xlsx --plan mine.toml",
        "log.csv --unit 25 --h17 --players 4",
        "log.csv --plan mine.toml --out results.html",
    )

    log: Path | None = setting(
        None, "Log", "Your sessions, as CSV or xlsx.", optional(_LOG, ""), group=QUESTION
    )
    rounds: int | None = like(Goal, "rounds")

    def check(self) -> None:
        if self.log is None:
            raise SettingError("name your log of sessions, a CSV or xlsx file.")
        super().check()

    def usual_seed(self, folder: Path) -> int:
        """That of `plan`, so that both expect the same."""
        from upcard.blackjack.counting.kept import kept_in, lasting_seed

        return lasting_seed(kept_in(folder))

    @property
    def most_rounds(self) -> int:
        return self.rounds or 0

    @property
    def notes(self) -> list[str]:
        """Each table has its own, which the report gives."""
        return [no_effect("trip_hours")] * ("trip_hours" in self.plan.given)

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.kept import kept_in
        from upcard.blackjack.results.study import check_results
        from upcard.reports.blackjack.results import results_report

        results = check_results(
            self.log or "", self.plan, rounds=self.rounds, cache=kept_in(folder), run=run
        )
        return Answer(results.to_dict, results_report(results), results.seed)
