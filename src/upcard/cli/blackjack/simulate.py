"""`simulate`."""

from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from upcard.blackjack.chart import Chart
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules_file import to_settings
from upcard.blackjack.shoe import Counts
from upcard.cli.blackjack.files import ChartFiles, load_chart
from upcard.cli.blackjack.options import with_rules
from upcard.cli.blackjack.plans import Betting, BettingCommand, with_betting
from upcard.cli.blackjack.running import Running, with_running
from upcard.cli.common import count_option, end, example, note, report_seed
from upcard.cli.output import Output, with_output
from upcard.errors import UpcardError, quoted

if TYPE_CHECKING:
    from upcard.blackjack.lab.run import Run
    from upcard.blackjack.sim.results import Simulation
    from upcard.reports.model import Report

_KEYS = ("rounds", "ev", "se", "sd", "seed", "players", "rates", "interrupted")
# The simulation, its JSON and its report.
_Dealt = tuple["Simulation", dict[str, Any], "Report"]

app = typer.Typer()


def _share(text: str) -> float:
    try:
        return float(text.rstrip()[:-1]) / 100 if text.rstrip().endswith("%") else float(text)
    except ValueError:
        raise typer.BadParameter(f"{quoted(text)} is not a share such as 0.01% or 1e-4.") from None


@app.command(
    cls=BettingCommand,
    epilog=example(
        "upcard blackjack simulate --rounds 1e9 --h17",
        "upcard blackjack simulate --precision 0.01% --players 3",
        "upcard blackjack simulate --count hi-lo --spread 1-12 --bankroll 1000",
    ),
)
@with_rules
@with_betting
@with_running
@with_output
def simulate(
    *,
    rounds: Annotated[
        int | None, count_option("--rounds", "Rounds to deal. Default: 100M.")
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(parser=_share, metavar="SHARE", help="Stop at this standard error: 0.01%."),
    ] = None,
    players: Annotated[int, typer.Option(metavar="N", help="Seats at the table, 1 to 7.")] = 1,
    chart: ChartFiles = None,
    betting: Betting,
    output: Output,
    running: Running,
    rules: Rules,
    shoe: Counts | None,
) -> None:
    """Deal many rounds, with flat bets or counting cards."""
    if betting.counts and shoe is not None:
        raise UpcardError("--shoe deals every round off the top, so there is no count to keep.")
    game = _Game(rules, load_chart(chart, rules), players, rounds, precision)
    with running.start("Dealing") as run:
        if betting == Betting():
            sim, result, report = game.flat(shoe, run)
        else:
            sim, result, report = game.with_money(betting, shoe, run)
    if result["interrupted"]:
        note(f"Stopped early, after {sim.rounds:,} rounds.")
    report_seed(running.seed, sim.seed, as_json=output.as_json)
    output.deliver(result | {"rules": to_settings(rules)}, report)
    end(interrupted=result["interrupted"])


class _Game(NamedTuple):
    rules: Rules
    chart: Chart | None
    players: int
    rounds: int | None
    precision: float | None

    def flat(self, shoe: Counts | None, run: "Run") -> _Dealt:
        from upcard.blackjack.exact.solver import solve
        from upcard.blackjack.sim import runner
        from upcard.reports.blackjack.simulation import simulation_report

        solution = solve(self.rules, shoe, self.chart)
        exact, played = solution.ev_chart, self._replace(chart=self.chart or solution.chart)
        sim = runner.simulate(**played._asdict(), shoe=shoe, **vars(run))
        result = {key: getattr(sim, key) for key in _KEYS} | {"ev_chart": exact}
        return sim, result, simulation_report(sim, exact, shoe)

    def with_money(self, betting: Betting, shoe: Counts | None, run: "Run") -> _Dealt:
        from upcard.blackjack.exact.solver import solve
        from upcard.blackjack.lab.counting import study_counting
        from upcard.reports.blackjack.counting import counting_report

        plan = betting.plan(self.rules, self.chart, self.players)
        study = study_counting(self.rules, plan, self.rounds, run, self.precision, shoe=shoe)
        result = study.to_dict() | {"ev_chart": solve(self.rules, shoe, self.chart).ev_chart}
        return study.sim, result, counting_report(study, shoe)
