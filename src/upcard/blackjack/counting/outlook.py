"""What a plan comes to: its bets, its win and its risks. Every command shows a view of this."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from upcard.blackjack.counting import risk
from upcard.blackjack.counting.bets import Bets, bets_of
from upcard.blackjack.counting.raises import RoundsInOrder
from upcard.blackjack.counting.risk import Estimate, Trips
from upcard.blackjack.engine.shoe import full_counts
from upcard.blackjack.player.casino_table import CasinoTable
from upcard.blackjack.player.plan import Plan
from upcard.blackjack.player.stakes import USUAL_CHIP
from upcard.blackjack.sim.results import Simulation, Win
from upcard.blackjack.sim.run import Run, other_seed
from upcard.blackjack.strategy.indices import Indices
from upcard.stats import Z95

Direction = Literal["wins", "loses", "unclear"]
Verdict = Literal["playable", "needs more money", "cannot be beaten", "no count"]

# Risks are given for this many units, where the plan has no bankroll.
USUAL_BANKROLL = 1000
# The chance that the cash brought for a trip runs out.
TRIP_RISK = 0.05

_FEWEST_ROUNDS = 1000
# The cash for a trip must cover a split and two doubles of the largest bet.
_BETS_IN_HAND = 4
# So many rounds are dealt for the risk of a short trip, within these numbers of trips.
_ROUNDS_OF_TRIPS, _FEWEST_TRIPS, _MOST_TRIPS = 5_000_000, 2000, 20_000
# Bets are fitted to a limit on raises so often, or until they need this share of the bankroll.
_REFITS, _NEAR_ENOUGH = 6, 0.96


@dataclass(frozen=True)
class Outlook:
    """`figures` are those of the plan's table, and `fitting` those that bets are fitted on.

    They are the same rounds unless those are too few, or too noisy, to fit on. Amounts are in
    dollars, and take in the side bets. `splitting_tens` has the figures without that cover.
    """

    plan: Plan
    figures: Simulation
    fitting: Simulation
    trips: Trips | None = None
    splitting_tens: Simulation | None = None
    in_order: RoundsInOrder = field(default=None, compare=False, repr=False)  # type: ignore[assignment]

    def __post_init__(self) -> None:
        object.__setattr__(self, "in_order", self.in_order or RoundsInOrder(self.figures))

    @property
    def table(self) -> CasinoTable:
        return self.plan.table

    @property
    def indices(self) -> Indices:
        return self.figures.strategy.indices

    @cached_property
    def bets(self) -> Bets:
        plan = self.plan
        if not (plan.raise_limit and plan.fits_bets and plan.bankroll):
            return bets_of(plan, self.fitting)
        # A limit on raises changes the bankroll that bets need, so aim again by how much it did.
        margin, tried = 1.0, {}
        for _attempt in range(_REFITS):
            bets = bets_of(plan, self.fitting, margin)
            ev, _, sd = (
                bets.unit * each for each in self._with_bets(self.fitting, bets).with_side_bets
            )
            share = risk.bankroll_for(ev, sd, plan.stakes.accepted_risk) / plan.bankroll
            tried[bets] = (0, -ev) if share <= 1 else (share, -ev)
            if _NEAR_ENOUGH < share <= 1 or math.isinf(share):
                break
            margin *= share / _NEAR_ENOUGH**0.5
        return min(tried, key=tried.__getitem__)

    def _with_bets(self, figures: Simulation, bets: Bets) -> Simulation:
        sim = figures.with_ramp(bets.ramp)
        return self.in_order.limited(sim, self.plan.raise_limit, float(bets.unit))

    @property
    def unit(self) -> float:
        unit = self.bets.unit
        return int(unit) if unit % 1 == 0 else float(unit)

    def bet(self, count: int) -> float:
        """The dollars on each hand at a count."""
        dollars = self._dollars[self.bets.ramp.step_at(count)]
        return int(dollars) if dollars % 1 == 0 else dollars

    @cached_property
    def _dollars(self) -> list[float]:
        return [round(float(self.bets.unit * units), 2) for _, units in self.bets.ramp.steps]

    @cached_property
    def bet_range(self) -> tuple[float, float]:
        """The smallest and the largest bet that are ever made."""
        bets = list(filter(None, map(self.bet, self.sim.tallies.counts.tolist())))
        return min(bets, default=0), max(bets, default=0)

    @cached_property
    def sim(self) -> Simulation:
        """The figures with these bets, in units."""
        return self._with_bets(self.figures, self.bets)

    # The win.

    @cached_property
    def win(self) -> Win:
        """In a round."""
        return Win(*(self.unit * each for each in self.sim.with_side_bets))

    @property
    def win_an_hour(self) -> float:
        return self.win.ev * self.plan.rounds_an_hour

    @property
    def win_an_hour_se(self) -> float:
        return self.win.se * self.plan.rounds_an_hour

    @property
    def swing_an_hour(self) -> float:
        return self.win.sd * math.sqrt(self.plan.rounds_an_hour)

    @property
    def score(self) -> float:
        return self.win.score

    @property
    def score_se(self) -> float:
        if not self.sim.offered:
            return self.sim.score_se
        return 2 * self.score * self.win.se / self.win.ev if self.win.ev > 0 else math.nan

    @property
    def n0(self) -> Estimate:
        return Estimate(self.win.n0, self.win.n0 * self.score_se / (self.score or math.nan))

    @property
    def direction(self) -> Direction:
        """Whether the game wins or loses, or "unclear" if 0 is within the EV's 95% interval."""
        # With no spread among a few results, their standard error is 0 and means nothing.
        if not abs(self.win.ev) > Z95 * self.win.se > 0 or self.sim.rounds < _FEWEST_ROUNDS:
            return "unclear"
        return "wins" if self.win.ev > 0 else "loses"

    # The risk.

    @property
    def bankroll(self) -> float:
        return self.plan.bankroll or USUAL_BANKROLL * self.unit

    def lifetime_risk(self, bankroll: float) -> Estimate:
        if not self.sim.mean_bet:
            return Estimate(0.0, 0.0)
        return risk.by_formula(risk.lifetime_ruin, self.win, bankroll)

    @property
    def risk_of_ruin(self) -> float:
        return self.lifetime_risk(self.bankroll).value

    @property
    def bankroll_needed(self) -> float:
        """For these bets to run the accepted risk. It is infinite where they do not win."""
        if self.direction != "wins":
            return math.inf
        needed = risk.bankroll_for(self.win.ev, self.win.sd, self.plan.stakes.accepted_risk)
        return max(needed, self.bet_range[1])

    @property
    def trip_is_short(self) -> bool:
        longest = risk.SHORT_TRIP_WITH_SIDE_BETS if self.sim.offered else risk.SHORT_TRIP
        return self.plan.trip_rounds <= longest

    def with_trips(self, run: Run, if_long: int = 0) -> "Outlook":
        """With the dealt trips that a short trip's risk takes, or else with `if_long` of them."""
        rounds, trips = self.plan.trip_rounds, if_long
        if self.trip_is_short:
            trips = max(_FEWEST_TRIPS, min(_ROUNDS_OF_TRIPS // rounds, _MOST_TRIPS))
        if not trips:
            return self
        run = replace(run, seed=other_seed(self.sim.seed, "trips"))
        return replace(self, trips=risk.take_trips(self.sim, trips, rounds, run))

    def trip_risk(self, bankroll: float) -> Estimate:
        """The chance of losing it within one trip."""
        if self.trip_is_short and self.trips:
            return self.trips.ruined(bankroll / self.unit)
        return risk.by_formula(risk.trip_ruin, self.win, bankroll, self.plan.trip_rounds)

    @property
    def trip_cash(self) -> float:
        """The cash, in whole chips, that lasts a trip with all but the chance `TRIP_RISK`."""
        cash, (ev, _, sd) = 0.0, self.win
        if self.trip_is_short and self.trips:
            cash = self.unit * self.trips.cash_for(TRIP_RISK) + 0.01
        elif sd > 0:
            cash = risk.cash_for_trip(ev, sd, self.plan.trip_rounds, TRIP_RISK)
        in_hand = _BETS_IN_HAND * self.bet_range[1] * self.plan.habits.spots
        chip = self.plan.stakes.chip or USUAL_CHIP
        return float(chip * math.ceil(max(cash, in_hand) / chip))

    # The advice.

    @property
    def verdict(self) -> Verdict:
        if self.direction != "wins":
            return "cannot be beaten" if self.plan.counter else "no count"
        # Bets that were fitted to a risk are judged by the figures that they were fitted on.
        fitted = self if self.fitting is self.figures else replace(self, figures=self.fitting)
        money = self.plan.bankroll or math.inf
        return "playable" if fitted.bankroll_needed <= money * (1 + 1e-9) else "needs more money"

    @property
    def playable(self) -> bool:
        return self.verdict == "playable"

    def for_plan(self, plan: Plan) -> "Outlook":
        """The outlook of a plan that shares this one's deal, with as yet no dealt trips."""
        if plan is self.plan:
            return self
        figures, tens = self.figures.at_cut(plan.rules), self.splitting_tens
        fitting = figures if self.fitting is self.figures else self.fitting.at_cut(plan.rules)
        return Outlook(plan, figures, fitting, splitting_tens=tens and tens.at_cut(plan.rules))

    @cached_property
    def by_cut(self) -> "list[Outlook]":
        """At each cut that was dealt. A limit on raises would need a deal for each, so has none."""
        size = sum(full_counts(self.plan.rules))
        cuts = () if self.plan.raise_limit else self.figures.cuts.keys() & self.fitting.cuts.keys()
        return [self.for_plan(self.plan.changed(penetration=n / size)) for n in sorted(cuts)]

    def with_stakes(self, **changes: object) -> "Outlook":
        """The same figures with other settings of `Stakes`, and as yet no dealt trips."""
        return replace(self, plan=self.plan.changed(**changes), trips=None)
