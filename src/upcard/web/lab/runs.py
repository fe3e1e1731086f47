"""Simulations and tournaments: each is checked at once, and then handed over as a job's work."""

from typing import Annotated, Literal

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
from upcard.web.models import RequestBody, Seed, Settings, Text
from upcard.web.tables import judgement


class Counting(RequestBody):
    """Bets and the bankroll are in betting units. With no `ramp`, the best one is found."""

    system: Text = "hi-lo"
    spread: tuple[StrictInt, StrictInt] = (1, 12)
    ramp: Text | None = Field(None, description="Count and units, as in `0:1,2:4,3:8`.")
    bankroll: StrictInt | None = None
    play_from: StrictInt | None = Field(None, description="Sit out the counts under this.")
    indices: bool = True


class SimulationRequest(RulesRequest):
    rounds: StrictInt
    players: StrictInt = 1
    counting: Counting | None = None
    seed: Seed = None


class TournamentRequest(RequestBody):
    game: Literal["judgement", "pot"]
    bots: Annotated[list[Text], Field(min_length=2, max_length=limits.TOURNAMENT_BOTS)]
    games: StrictInt
    table: StrictInt | None = None
    rules: Settings = Field(default_factory=dict)
    seed: Seed = None


def simulation(request: SimulationRequest) -> Work:
    from upcard.blackjack.exact.solver import solve
    from upcard.blackjack.lab.counting import study_counting
    from upcard.blackjack.lab.counting_plan import Plan
    from upcard.blackjack.lab.run import Run
    from upcard.blackjack.sim.layout import MAX_PLAYERS
    from upcard.blackjack.sim.runner import simulate
    from upcard.reports.blackjack.counting import counting_report
    from upcard.reports.blackjack.simulation import simulation_report

    rules, counting = read_rules(request.rules), request.counting
    rounds = check_whole("rounds", request.rounds, 1, limits.SIMULATED_ROUNDS)
    players = check_whole("players", request.players, 1, MAX_PLAYERS)
    plan = counting and Plan(
        Counter(parse_system(counting.system)),
        spread=counting.spread,
        bankroll=counting.bankroll,
        ramp=parse_steps(counting.ramp) if counting.ramp else None,
        indices=None if counting.indices else Indices(),
        play_from=counting.play_from,
        players=players,
    )

    def work(job: Job) -> Report:
        run = Run(request.seed, job.workers, progress=job.progress, stop=job.stop)
        if plan:
            return counting_report(study_counting(rules, plan, rounds, run))
        dealt = simulate(rules, rounds, players=players, **vars(run))
        return simulation_report(dealt, solve(rules).ev_chart)

    return work


def tournament(request: TournamentRequest) -> Work:
    contest = _contest(request)
    for spec in request.bots:
        if contest.file_of(spec):
            raise UpcardError(
                f"{quoted(spec)} names a file, and the browser runs only built-in bots. "
                f"Use `upcard {request.game} tournament` for your own."
            )
    games = check_whole("games", request.games, 1, limits.TOURNAMENT_GAMES)
    most = min(len(request.bots), contest.max_seats)
    table = (
        most if request.table is None else check_whole("the table's seats", request.table, 2, most)
    )
    contest.check(table, request.bots)

    def work(job: Job) -> Report:
        standings = run_tournament(
            contest,
            request.bots,
            games=games,
            table=table,
            seed=request.seed,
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
