"""`results` in the browser, where the log is the server's own and the plan is the page's."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from upcard.analyses.base import HOW_IT_GOES, Answer
from upcard.analyses.plan import RankTables
from upcard.analyses.results import CheckResults
from upcard.blackjack.player.plan import Plan
from upcard.blackjack.player.several import plans_at
from upcard.blackjack.player.sources import Source
from upcard.blackjack.sheets.grid import Cell
from upcard.blackjack.sim.run import Run
from upcard.errors import UpcardError
from upcard.settings import like
from upcard.web.lab.results_log import ResultsLog


@dataclass(frozen=True, kw_only=True)
class LoggedResults(CheckResults):
    """Your own visits against your plan: are you running to expectation?"""

    route, seeded, long = "results", False, False
    topic, not_in_form = HOW_IT_GOES, ("trip_hours", "rounds")

    tables: tuple[Source, ...] = like(RankTables, "tables")

    @cached_property
    def plans(self) -> list[Plan]:
        return plans_at(self.plan, self.tables or None)

    def check(self) -> None:
        _ = self.plans

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.kept import kept_in
        from upcard.blackjack.results.log import Log
        from upcard.blackjack.results.study import check_results
        from upcard.blackjack.results.visits import Visit
        from upcard.reports.blackjack.results import results_report

        # The rows are those of the sheet that the page downloads.
        visits = [
            Visit(v.date, v.table, "", v.hours, v.result, Cell(v.date, "your log", row, 0))
            for row, v in enumerate(ResultsLog(folder).visits(), 1)
        ]
        if not visits:
            raise UpcardError("the log has no visit yet. Add one, or upload your sheet.")
        try:
            # With no seed it takes that of `plan`, so that both expect the same.
            found = check_results(
                Log(visits), self.plans, rounds=self.rounds, cache=kept_in(folder)
            )
        except UpcardError as error:
            cause, for_the_terminal, _ = str(error).partition("\nAdd it to the plan")
            if not for_the_terminal:
                raise
            raise UpcardError(f"{cause} Add that table, or say which one it is.") from None
        return Answer(found.to_dict, results_report(found), found.seed)
