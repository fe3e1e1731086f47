"""Simulations and tournaments: each is checked at once, and then handed over as a job's work."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from pydantic import Field, StrictInt

from upcard import pot
from upcard.arena.contest import Contest
from upcard.arena.judgement import JudgementContest
from upcard.arena.pot import PotContest
from upcard.arena.tournament import run_tournament
from upcard.blackjack.counting import Counter, parse_system
from upcard.blackjack.sheets.ramps import parse_steps
from upcard.blackjack.strategy import Indices
from upcard.errors import UpcardError, check_whole, quoted
from upcard.reports.model import Report
from upcard.reports.pot import tournament_report
from upcard.reports.standings import standings_report
from upcard.settings import change
from upcard.web import limits
from upcard.web.blackjack_rules import RulesRequest, read_rules
from upcard.web.lab.jobs import Job, Work
from upcard.web.lab.run_request import RunRequest
from upcard.web.models import RequestBody, Settings, Text
from upcard.web.refusals import about
from upcard.web.tables import judgement

if TYPE_CHECKING:
    from upcard.blackjack.lab.counting_plan import Plan


class Counting(RequestBody):
    """Bets and the bankroll are in betting units. A `ramp` takes the place of the `spread`.

    With no ramp, the best one for the spread is found.
    """

    system: Text = Field("hi-lo", title="Count")
    spread: tuple[StrictInt, StrictInt] = Field((1, 12), title="Spread")
    ramp: Text | None = Field(
        None, title="Ramp", description="Count and units, as in `0:1,2:4,3:8`."
    )
    unit: Text | None = Field(None, title="Unit", description="The dollars in a betting unit.")
    bankroll: StrictInt | Text | None = Field(
        None, title="Bankroll", description="In units, or as `$20,000`."
    )
    play_from: StrictInt | None = Field(
        None, title="Play from count", description="Sit out the counts under this."
    )
    indices: bool = Field(True, title="Index plays")


class BlackjackRunRequest(RunRequest, RulesRequest):
    def in_words(self) -> list[tuple[str, str]]:
        rules = read_rules(self.rules)
        dealt = f", {rules.penetration:.0%} dealt" if rules.decks else ""
        return [("Rules", f"{rules}{dealt}"), *super().in_words()]


class SimulationRequest(BlackjackRunRequest):
    rounds: StrictInt = Field(title="Rounds", ge=1, le=limits.SIMULATED_ROUNDS)
    players: StrictInt = Field(1, title="Players")
    counting: Counting | None = None

    def in_words(self) -> list[tuple[str, str]]:
        unused = "Spread" if self.counting and self.counting.ramp else ""
        return [(label, value) for label, value in super().in_words() if label != unused]


class TournamentRequest(RunRequest):
    game: Literal["judgement", "pot"] = Field(title="Game")
    rules: Settings = Field(default_factory=dict, title="Rules")
    bots: list[Text] = Field(title="Bots", min_length=2, max_length=limits.TOURNAMENT_BOTS)
    games: StrictInt = Field(title="Games", ge=1, le=limits.TOURNAMENT_GAMES)
    table: StrictInt | None = Field(None, title="Seats at a table")


def _plan(counting: Counting, players: int) -> "Plan":
    from upcard.blackjack.lab.counting_plan import Plan

    with about("counting.system"):
        plan = Plan(Counter(parse_system(counting.system)), players=players)
    # One setting at a time, so that a refusal can name the one at fault.
    with about("counting.ramp"):
        plan = replace(plan, ramp=parse_steps(counting.ramp) if counting.ramp else None)
    for name in ("spread", "unit", "bankroll", "play_from"):
        with about(f"counting.{name}"):
            plan = replace(plan, **{name: getattr(counting, name)})
    return plan if counting.indices else replace(plan, indices=Indices())


def simulation(request: SimulationRequest) -> Work:
    from upcard.blackjack.exact.solver import solve
    from upcard.blackjack.lab.counting import study_counting
    from upcard.blackjack.lab.run import Run
    from upcard.blackjack.sim.layout import MAX_PLAYERS
    from upcard.blackjack.sim.runner import simulate
    from upcard.reports.blackjack.counting import counting_report
    from upcard.reports.blackjack.simulation import simulation_report

    rules, rounds = read_rules(request.rules), request.rounds
    with about("players"):
        players = check_whole("players", request.players, 1, MAX_PLAYERS)
    plan = request.counting and _plan(request.counting, players)

    def work(job: Job) -> Report:
        run = Run(job.seed, job.workers, progress=job.progress, stop=job.stop)
        if plan:
            return counting_report(study_counting(rules, plan, rounds, run))
        dealt = simulate(rules, rounds, players=players, **vars(run))
        return simulation_report(dealt, solve(rules).ev_chart)

    return work


def tournament(request: TournamentRequest) -> Work:
    contest = _contest(request)
    most = min(len(request.bots), contest.max_seats)
    with about("table"):
        table = most if request.table is None else check_whole("seats", request.table, 2, most)
    with about("bots"):
        for spec in request.bots:
            if contest.file_of(spec):
                raise UpcardError(
                    f"{quoted(spec)} names a file, and the browser runs only built-in bots. "
                    f"Use `upcard {request.game} tournament` for your own."
                )
        contest.check(table, request.bots)

    def work(job: Job) -> Report:
        standings = run_tournament(
            contest,
            request.bots,
            games=request.games,
            table=table,
            seed=job.seed,
            workers=job.workers,
            progress=job.progress,
            stop=job.stop,
        )
        return (tournament_report if request.game == "pot" else standings_report)(standings)

    return work


def _contest(request: TournamentRequest) -> Contest:
    if request.game == "judgement":
        return JudgementContest(judgement.read_rules(request.rules))
    return PotContest(change(pot.Rules(), request.rules))
