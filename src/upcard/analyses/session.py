"""`session`: a night out, many times over."""

from dataclasses import dataclass
from pathlib import Path

from upcard.analyses.base import PLAYER, SAVED, STAKES, TABLE, WHAT_TO_BET, Answer, ShoeAnalysis
from upcard.blackjack.engine.amounts import money_text
from upcard.blackjack.engine.money import Money
from upcard.blackjack.player.notes import no_effect
from upcard.blackjack.player.plan import Plan
from upcard.blackjack.sessions.systems import BETTING_SYSTEMS, MAX_SYSTEMS, as_systems, check_night
from upcard.blackjack.sessions.terms import BASE_BET, NIGHT, Terms, budget_of, with_base_bet
from upcard.blackjack.sim.goal import ROUNDS, RUN
from upcard.blackjack.sim.run import Run
from upcard.blackjack.strategy.user_code import names_a_file
from upcard.settings import Kind, blaming, declared, like, optional, setting, several

_SYSTEM = Kind(
    lambda value, _: value,
    "NAME|FILE.py",
    choices={name: name for name in BETTING_SYSTEMS},
    names_a_file=lambda value: any(map(names_a_file, map(str.strip, str(value).split(",")))),
)
# What only the fitting of a counter's bets goes by.
_FOR_FITTING = ("money", "bankroll", "risk", "kelly")


@dataclass(frozen=True, kw_only=True)
class Session(ShoeAnalysis):
    """How a night out goes, with any betting system or a count.

    A counter bets what `plan` and `simulate` find for the same settings.
    """

    title, route, kernels, seeded, long = "Session", "sessions", "sessions", True, True
    topic = WHAT_TO_BET
    takes, unused = (*SAVED, *TABLE, "bank", *PLAYER, *STAKES), ("trip_hours",)
    if_stopped = "Stopped while getting ready: no rounds were finished."
    examples = (
        "--bank 500 --bet 10 --hours 4 --out night.png",
        "--bank 500 --system all --max-bet 200",
        "--system mine.py --stop-win 100 --stop-loss 50%",
        "--bank 500 --side-bet 21+3",
        "--bank 3000 --count hi-lo --min-bet 25",
    )

    bet: Money | None = setting(
        None, "Base bet", "The base bet. It is the same as the unit.", BASE_BET.kind, group=NIGHT
    )
    hours: float | None = like(Terms, "hours")
    rounds: int | None = like(Terms, "rounds")
    stop_win: Money | str | None = like(Terms, "stop_win")
    stop_loss: Money | str | None = like(Terms, "stop_loss")
    systems: tuple[str, ...] = setting(
        (),
        "Systems",
        f"{', '.join(BETTING_SYSTEMS)}, all, or a file with `def bet(session):`.",
        several(_SYSTEM, MAX_SYSTEMS, "Flat, or a counter's ramp"),
        group=NIGHT,
        flag="system",
    )
    sessions: int | None = setting(
        None, "Sessions", "Sessions to play.", optional(ROUNDS, "Up to 100,000"), group=RUN
    )

    @property
    def terms(self) -> Terms:
        return Terms(**{key: getattr(self, key) for key in declared(Terms)})

    @property
    def betting(self) -> Plan:
        return with_base_bet(self.plan, self.bet)

    def check(self) -> None:
        check_night(self.betting, self.systems, self.shoe)
        super().check()
        budget_of(self.betting, self.terms)
        if self.systems and not any(map(_SYSTEM.names_a_file, self.systems)):
            with blaming("systems"):
                as_systems(self.systems)

    @property
    def notes(self) -> list[str]:
        plan, notes = self.betting, super().notes
        if not plan.fits_bets:
            why = "here unless a counter's bets are fitted. The cash that you bring is --bank"
            notes += [no_effect(key, why) for key in _FOR_FITTING if key in plan.given]
        if plan.counter and plan.bankroll and "bank" not in plan.given:
            bank = money_text(plan.rules.bank)
            notes.append(f"You bring {bank} of your bankroll. For another amount, give --bank.")
        return notes

    @property
    def most_rounds(self) -> int:
        return (self.sessions or 0) * self.terms.rounds_at(self.plan.rounds_an_hour)

    def usual_seed(self, folder: Path) -> int:
        """Bets are fitted as `plan` fits them, and so on its seed."""
        from upcard.blackjack.counting.kept import kept_in, lasting_seed

        return lasting_seed(kept_in(folder) if self.plan.fits_bets else None)

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.kept import kept_in
        from upcard.blackjack.sessions.runner import session
        from upcard.reports.blackjack.session import session_report

        night = session(
            self.betting,
            system=self.systems or None,
            sessions=self.sessions,
            shoe=self.shoe,
            run=run,
            cache=kept_in(folder),
            **vars(self.terms),
        )
        report, seed = session_report(night), night.seed
        return Answer(lambda: night.to_dict() | self.rules_json, report, seed, night.interrupted)
