"""Sessions under some systems, set up for the kernel. It is the same for every chunk of them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.sessions.kernel import play_sessions
from upcard.blackjack.sessions.layout import LIMITS, PLAYER, Limits, Players, Progression
from upcard.blackjack.sessions.own import OwnBets, seeded
from upcard.blackjack.sessions.progressions import FIRST_LINE, ladder_of
from upcard.blackjack.sessions.systems import System
from upcard.blackjack.sessions.tally import Tally
from upcard.blackjack.sessions.terms import Terms
from upcard.blackjack.sim.job import Job
from upcard.blackjack.sim.layout import LANES
from upcard.seeds import generator


@dataclass(frozen=True)
class SessionJob:
    """Calling it plays a chunk, given as its number and its sessions, under each system."""

    table: Job
    terms: Terms
    systems: tuple[System, ...]

    def __call__(self, chunk: tuple[int, int]) -> list[Tally]:
        start = float(100 * self.terms.bank * self.ticks_a_cent)
        played = (self.play(system, *chunk) for system in self.systems)
        return [Tally.of(finished, start, 100 * self.ticks_a_cent) for finished in played]

    def play(self, system: System, chunk: int, sessions: int) -> Players:
        """Each session's player, as he left the table. Every system starts from the same shoes."""
        job, lanes = self.table, min(sessions, LANES)
        players, finished = np.zeros(lanes, PLAYER), np.zeros(sessions, PLAYER)
        lines = np.empty((lanes, len(FIRST_LINE) + self.terms.rounds))
        at_table = job.game, job.fresh_shoes(chunk), job.fresh_table(chunk), self._limits(system)
        ladder = ladder_of(system if isinstance(system, str) else "flat", self.terms.rounds)
        arguments = *at_table, self._payouts, ladder, players, lines, finished
        play_sessions(*arguments)
        if isinstance(system, str):
            play_sessions(*arguments)
            return finished
        bets = OwnBets(system, self.terms, players, 100 * self.ticks_a_cent)
        with seeded(int(generator(job.seed, "own betting system", chunk).integers(2**63))):
            bets.ask()
            while not play_sessions(*arguments):
                bets.ask()
        return finished

    @cached_property
    def ticks_a_cent(self) -> int:
        results = self.table.automaton.payouts.results
        return math.lcm(*(Fraction(result.net).denominator for result in results))

    @cached_property
    def _payouts(self) -> NDArray[np.float64]:
        results = self.table.automaton.payouts.results
        return np.array([float(result.net * self.ticks_a_cent) for result in results])

    def _limits(self, system: System) -> Limits:
        terms, rules, ticks = self.terms, self.table.rules, 100 * self.ticks_a_cent
        limits = np.zeros(1, LIMITS)[0]
        limits["progression"] = _progression(system)
        limits["ticks_a_cent"], limits["rounds"] = self.ticks_a_cent, terms.rounds
        limits["base"], limits["most"] = 100 * terms.bet, 100 * (terms.max_bet or math.inf)
        limits["coin"], limits["bank"] = 100 if rules.whole_bets else 1, ticks * terms.bank
        limits["stop_above"] = ticks * (terms.bank + (terms.stop_win or math.inf))
        limits["stop_below"] = ticks * (terms.bank - (terms.stop_loss or math.inf))
        doubles = rules.double != "none"
        stakes = max(1 + doubles, rules.max_hands * (1 + (doubles and rules.double_after_split)))
        limits["most_added"] = stakes - 1
        return limits


def _progression(system: System) -> Progression:
    if not isinstance(system, str):
        return Progression.OWN
    others = {"oscar": Progression.OSCAR, "labouchere": Progression.LABOUCHERE}
    return others.get(system, Progression.LADDER)
