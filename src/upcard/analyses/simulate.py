"""`simulate`: one player at one table, dealt many times."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from upcard.analyses.base import (
    PLAYER,
    QUESTION,
    SAVED,
    STAKES,
    TABLE,
    WHAT_TO_BET,
    Answer,
    ShoeAnalysis,
)
from upcard.blackjack.engine.rule_values import SHARE
from upcard.blackjack.sim.goal import Goal
from upcard.blackjack.sim.run import Run
from upcard.blackjack.strategy.function_chart import FunctionChart
from upcard.errors import UpcardError
from upcard.number_lists import split_numbers
from upcard.settings import Kind, SettingError, setting

MAX_PENETRATIONS = 12

_FLAT_KEYS = ("rounds", "ev", "se", "sd", "seed", "rates", "interrupted")
# With any of these, a flat bettor too is answered in dollars, with his risks.
_ABOUT_MONEY = (*STAKES, "rounds_an_hour", "min_bet", "max_bet", "play_errors")


def _read_shares(value: object, name: str) -> tuple[float, ...]:
    if isinstance(value, str):  # No share is 75, so 0,75 is one number.
        value = split_numbers(re.sub(r"(?<![\d.])0,(?=[1-9]\d*(?![\d.%/]))", "0.", value))
    shares = value if isinstance(value, list | tuple) else [value]
    if len(shares) > MAX_PENETRATIONS:
        raise UpcardError(f"at most {MAX_PENETRATIONS} penetrations can be compared.")
    return tuple(SHARE.read(share, name) for share in shares)


@dataclass(frozen=True, kw_only=True)
class Simulate(ShoeAnalysis, Goal):
    """Deal many rounds, with flat bets or counting cards."""

    title, route, seeded, long = "Simulate", "simulations", True, True
    topic = WHAT_TO_BET
    takes = (*SAVED, *TABLE, *PLAYER, *STAKES)
    if_stopped = "Stopped while getting ready: no rounds were finished."
    examples = (
        "--rounds 1e9 --h17",
        "--precision 0.01% --players 3",
        "--strategy mine.py",
        "--count hi-lo --money 20000 --min-bet 25",
        "--count hi-lo --spots 2 --enter-at 1 --leave-at -1",
    )

    penetrations: tuple[float, ...] = setting(
        (),
        "Other cuts",
        "Compare these penetrations too, as 0.65,0.75,0.85.",
        Kind(_read_shares, "SHARES", list, blank="None"),
        group=QUESTION,
    )

    def check(self) -> None:
        if self.penetrations and self.plan.player.count is None:
            object.__setattr__(self, "plan", self.plan.changed(count="hi-lo"))
        super().check()
        if self.shoe and (self.plan.counter or self.penetrations):
            raise SettingError(
                "{shoe} deals every round off the top, so there is no count to keep."
            )

    @property
    def most_rounds(self) -> int:
        return self.rounds or 0

    def answer(self, run: Run, folder: Path) -> Answer:
        plan = self.plan
        in_dollars = plan.counter or self.penetrations or {*_ABOUT_MONEY} & plan.settings.keys()
        answer = self._in_dollars(run, folder) if in_dollars else self._in_bets(run)
        if isinstance(chart := plan.chart, FunctionChart):
            words = f"Hands are played by {chart.name}."
            if chart.reads_count and not plan.counter:
                words += " It looks at the count, which stays at 0 unless you give --count."
            notes = [*answer.report.notes, words]
            return answer._replace(report=replace(answer.report, notes=notes))
        return answer

    def _in_bets(self, run: Run) -> Answer:
        from upcard.blackjack.counting.dealing import simulate_plan
        from upcard.blackjack.counting.side_bets_dealt import side_bets_to_dict
        from upcard.blackjack.exact.solver import solve
        from upcard.reports.blackjack.simulation import simulation_report

        sim = simulate_plan(self.plan, self, run, self.shoe)
        exact = solve(self.plan.rules, self.shoe, sim.strategy.chart).ev_chart
        data = {key: getattr(sim, key) for key in _FLAT_KEYS} | sim.method()
        data |= {"players": self.plan.table.players or 1, "habits": vars(sim.habits)}
        data |= {"ev_chart": exact} | side_bets_to_dict(sim) | self.rules_json
        return Answer(lambda: data, simulation_report(sim, exact), sim.seed, sim.interrupted)

    def _in_dollars(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.kept import kept_in
        from upcard.blackjack.counting.study import study_counting
        from upcard.blackjack.exact.solver import solve
        from upcard.reports.blackjack.counting import counting_report

        study = study_counting(
            None,
            self.plan,
            self.rounds,
            run,
            self.precision,
            penetrations=self.penetrations,
            shoe=self.shoe,
            subtract_luck=self.subtract_luck,
            cache=kept_in(folder),
        )
        exact = solve(self.plan.rules, self.shoe, study.sim.strategy.chart).ev_chart
        report, seed, stopped = counting_report(study), study.sim.seed, study.interrupted
        return Answer(lambda: study.to_dict() | {"ev_chart": exact}, report, seed, stopped)
