"""Generate index plays from the exact solver, with no sampling noise.

Take "stand on 16 against a ten?". The solver values standing and hitting in the typical shoe of
each true count. Those values are weighed by how often each running count occurs at each depth,
which gives what standing gains at each count as the player rounds it. The index is the count from
which standing gains the most in all.

A risk-averse index maximises the certainty equivalent instead. For a bet of the share f of the
bankroll, that is the EV less f / 2 times the mean squared result.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.chart import Chart
from upcard.blackjack.counting import MAX_COUNT, Counter, System, as_counter
from upcard.blackjack.exact.choices import ACTIONS
from upcard.blackjack.exact.hands import Floats, Ints, hands
from upcard.blackjack.exact.solver import solve
from upcard.blackjack.lab.betting import DEFAULT_SPREAD, Spread, as_spread
from upcard.blackjack.lab.decisions import Decision, decisions, legal_values
from upcard.blackjack.lab.depths import depths_of_rounds
from upcard.blackjack.lab.squares import mean_squares
from upcard.blackjack.lab.typical_shoes import TypicalShoes, typical_shoes
from upcard.blackjack.plays import UP_CARDS, Action, Ending, value_name
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules_file import as_rules
from upcard.blackjack.shoe import Counts, check_counts
from upcard.blackjack.strategy import IndexPlay, Indices
from upcard.display import Displayable
from upcard.errors import UpcardError, check_type, check_whole

_SHOES_EACH_SIDE = 10
_DEPTHS = 16
# Counts are followed until this few cards are left; past that no one shoe stands for them.
_FEWEST_CARDS = 13
# For ranking plays, bets rise with the edge and reach the top of the spread here.
_EDGE_AT_TOP_BET = 0.02
# For risk-averse indices, the top bet is this share of the bankroll: Kelly's bet at that edge.
_TOP_BET_SHARE = 0.015
# Plays that gain less than this for each unit and round are left out.
_LEAST_WORTH = 2e-7


class Worth(NamedTuple):
    """Units gained a round: with flat bets, and with bets spread by the count."""

    flat: float
    spread: float


@dataclass(frozen=True)
class IndexStudy(Displayable):
    """`plays` has the most valuable first. `insurance` is None where it is never right."""

    rules: Rules
    shoe: Counts | None
    counter: Counter
    spread: Spread
    plays: dict[IndexPlay, Worth]
    insurance: int | None
    insurance_worth: Worth
    risk_averse: bool = False

    @property
    def indices(self) -> Indices:
        return Indices(tuple(self.plays), self.insurance)

    def to_dict(self) -> dict[str, Any]:
        return {
            "system": self.counter.system.name,
            "count": "true" if self.counter.by_true_count else "running",
            "risk_averse": self.risk_averse,
            "insurance": self.insurance,
            "insurance_worth": self.insurance_worth.spread,
            "indices": [
                {
                    "hand": str(play.row),
                    "up": value_name(play.up),
                    "action": play.action,
                    "index": play.index,
                    "below": play.below,
                    "worth": worth.spread,
                    "worth_flat": worth.flat,
                }
                for play, worth in self.plays.items()
            ],
        }


def generate_indices(
    rules: Rules,
    counter: Counter | System | str,
    shoe: Counts | None = None,
    chart: Chart | None = None,
    spread: tuple[int, int] | str = DEFAULT_SPREAD,
    most: int | None = None,
    *,
    risk_averse: bool = False,
    players: int = 1,
) -> IndexStudy:
    """The index plays that improve on `chart`, or on basic strategy; with `most`, the best few.

    `players` matters only where the shuffle comes after a number of rounds.

    >>> study = generate_indices(Rules(), "hi-lo", most=1)
    >>> [(play.place, play.index) for play in study.plays], study.insurance
    ([('hard 16 against 10', 0)], 3)
    """
    rules, spread = as_rules(rules), as_spread(spread)
    counter = as_counter(counter).for_rules(rules)
    shoe = None if shoe is None else check_counts(shoe)
    most = None if most is None else check_whole("the most index plays", most, 0, 10**15)
    check_type("chart", chart, Chart)
    if shoe is None and rules.decks is None:
        raise UpcardError("an infinite deck has no count, and so no indices. Use 1 to 8 decks.")
    typical = typical_shoes(rules, counter.system, shoe, _SHOES_EACH_SIDE)
    chart = chart or solve(rules, shoe).chart
    solved = {
        up: _solve(typical, chart, up, risk_averse) for up in UP_CARDS if typical.base[up - 1]
    }
    edges = np.sum([each.edges for each in solved.values()], axis=0)
    bets = np.clip(spread.high * edges / _EDGE_AT_TOP_BET, *spread)
    size, players = round(typical.base.sum()), check_whole("players", players, 1, 7)
    unseen = size - depths_of_rounds(rules, size, _FEWEST_CARDS, _DEPTHS, players)
    starts = _RoundStarts(typical, counter, unseen, bets, bankroll=spread.high / _TOP_BET_SHARE)
    found = [
        play
        for up, each in solved.items()
        for decision in decisions(rules, up, chart.columns[up])
        for play in _index_play(decision, up, each, starts)
    ]
    ranked = sorted(found, key=lambda play: -play[1].spread)[:most]
    insurance = _insurance(solved.get(1), starts)
    return IndexStudy(rules, shoe, counter, spread, dict(ranked), *insurance, risk_averse)


class _Solved(NamedTuple):
    """One up card in each typical shoe: its share of the EV, and arrays by hand.

    `squares` is by hand and action, and is None unless the indices are to be risk-averse.
    """

    edges: Floats
    reach: Floats
    values: Floats
    blackjack: Floats
    squares: Floats | None


def _solve(typical: TypicalShoes, chart: Chart, up: int, risk_averse: bool) -> _Solved:
    rows = []
    for index in range(len(typical.shoes)):
        facing = typical.solution(index).against(up)
        reach = facing.chance * facing.reach(chart.columns[up]) * facing.there
        rows.append((facing.chance * facing.ev, reach, legal_values(facing), facing.blackjack))
    edges, reach, values, blackjack = map(np.array, zip(*rows, strict=True))
    squares = mean_squares(typical.rules, typical.base, up) if risk_averse else None
    return _Solved(edges, reach, values, blackjack, squares)


class _RoundStarts:
    """The ways a round can start: the cards unseen, their tags' sum in halves, and the chance."""

    def __init__(
        self, typical: TypicalShoes, counter: Counter, unseen: Ints, bets: Floats, bankroll: float
    ) -> None:
        self.typical, self.counter, self.bankroll = typical, counter, bankroll
        self.halves = np.round(2 * typical.tags).astype(int)
        size = round(typical.base.sum())
        sums = [self._sums(size, cards) for cards in unseen]
        self.cards = np.repeat(unseen, [len(each) for each, _ in sums])
        self.sums, chances = map(np.concatenate, zip(*sums, strict=True))
        self.chances = chances / _DEPTHS
        self.true_counts = self._true_counts(self.sums, self.cards)
        self.bets = np.interp(self.true_counts, typical.true_counts, bets)
        self._after: dict[tuple[int, int], tuple[Floats, Ints]] = {}

    def _true_counts(self, halves: Ints, cards: Ints) -> Floats:
        return -self.typical.deck_size * halves / 2 / np.maximum(cards, 1)

    def _sums(self, size: int, cards: int) -> tuple[Ints, Floats]:
        """The sums that the tags of so many cards can have, with their nearly normal chances."""
        present = self.halves[self.typical.base > 0]
        mean = np.average(self.halves, weights=self.typical.base)
        variance = np.average((self.halves - mean) ** 2, weights=self.typical.base)
        sd = max(math.sqrt(variance * cards * (size - cards) / (size - 1)), 0.1)
        step = np.gcd.reduce(present - present[0])
        sums = np.arange(cards * present.min(), cards * present.max() + 1, step)
        distances = (sums - cards * mean) / sd
        near = np.abs(distances) < 5
        chances = np.exp(-(distances[near] ** 2) / 2)
        return sums[near], chances / chances.sum()

    def after(self, halves: int, cards: int) -> tuple[Floats, Ints]:
        """Each start's true count, exact and as rounded, after cards with this sum of tags."""
        if (halves, cards) not in self._after:
            sums, left = self.sums - halves, self.cards - cards
            running = round(2 * self.counter.ends_at) - sums
            counts = np.zeros_like(left)
            for size in np.unique(left).tolist():
                counts[left == size] = self.counter.convert(running[left == size], size)
            self._after[halves, cards] = (
                self._true_counts(sums, left),
                counts.clip(-MAX_COUNT, MAX_COUNT),
            )
        return self._after[halves, cards]

    def gains_by_count(
        self, up: int, held: Ints, reach: Floats, gains: Floats, squares: Floats | None
    ) -> Floats:
        """What "yes" gains a round at each count from the lowest: flat, then with spread bets.

        `reach`, `gains` and `squares` are by typical shoe and by hand of `held`. `squares` is what
        "yes" adds to the mean squared result, for a player who minds that.
        """
        totals = self._by_count(up, held, reach, gains, 1.0)
        if squares is not None:
            totals -= self._by_count(up, held, reach, squares, self.bets / self.bankroll / 2)
        return totals

    def _by_count(
        self, up: int, held: Ints, reach: Floats, gains: Floats, scale: float | Floats
    ) -> Floats:
        seen = hands().cards[held] @ self.halves + self.halves[up - 1]
        totals = np.zeros((2, 2 * MAX_COUNT + 1))
        for halves in np.unique(seen).tolist():
            weights = reach[:, seen == halves]
            often = weights.sum(axis=1)
            if (met := often > 0).any():
                sizes = hands().size[held][seen == halves]
                cards = 1 + round(np.average(sizes, weights=weights.sum(axis=0)))
                curve = (weights * gains[:, seen == halves]).sum(axis=1)[met] / often[met]
                true_counts, counts = self.after(halves, cards)
                gain = np.interp(
                    true_counts, self.typical.true_counts_after(halves / 2, cards)[met], curve
                )
                gain *= (
                    scale
                    * self.chances
                    * np.interp(self.true_counts, self.typical.true_counts, often)
                )
                for total, bets in zip(totals, (1, self.bets), strict=True):
                    total += np.bincount(counts + MAX_COUNT, gain * bets, len(total))
        return totals


def _best_index(gains: Floats, charted: bool) -> tuple[int, bool, Worth] | None:
    """The index, whether "yes" is above it, and its worth over the chart's fixed answer."""
    above = gains[:, ::-1].cumsum(axis=1)[:, ::-1]
    always = above[:, :1]
    kept = np.stack([always - above, above], axis=1) - (always * charted)[:, None]
    side, place = np.unravel_index(kept[0].argmax(), kept[0].shape)
    # A count that never occurs ties with its neighbour; an index needs counts on both sides.
    if kept[0, side, place] < _LEAST_WORTH or not (
        gains[0, :place].any() and gains[0, place:].any()
    ):
        return None
    return int(place) - MAX_COUNT, bool(side), Worth(*kept[:, side, place].tolist())


def _index_play(
    decision: Decision, up: int, solved: _Solved, starts: _RoundStarts
) -> Iterator[tuple[IndexPlay, Worth]]:
    reach = solved.reach[:, decision.hands]
    gains = decision.gains(solved.values)
    if not ((gains > 0) != decision.charted)[reach > 0].any():
        return
    squares = None if solved.squares is None else decision.added(solved.squares, solved.values)
    by_count = starts.gains_by_count(up, decision.hands, reach, gains, squares)
    best = _best_index(by_count, decision.charted)
    if best:
        index, yes_above, worth = best
        other = _other_play(decision, solved.values, reach, gains)
        action, below = (decision.question, other) if yes_above else (other, decision.question)
        yield IndexPlay(decision.row, up, action, index, below), worth


def _other_play(decision: Decision, values: Floats, reach: Floats, gains: Floats) -> Action:
    """What "no" comes to, for the commonest hand in the shoe where the question is closest."""
    common = reach.sum(axis=0).argmax()
    closest = np.abs(gains[:, common]).argmin()
    others = decision.others()
    return ACTIONS[others[values[closest, decision.hands[common], others].argmax()]]


def _insurance(solved: _Solved | None, starts: _RoundStarts) -> tuple[int | None, Worth]:
    if solved and plays.insurance_offer(starts.typical.rules, 1, blackjack=False):
        dealt = np.unique(hands().two_cards)
        lose, win = (float(plays.insurance_payout(blackjack)) for blackjack in (False, True))
        blackjack = solved.blackjack[:, dealt]
        gains, squares = lose + (win - lose) * blackjack, None
        if solved.squares is not None:
            # Insurance wins just when the hand loses, which steadies a good hand's result.
            rules, states = starts.typical.rules, [hands().states[n] for n in hands().state[dealt]]
            ends = [plays.finish(s, plays.forced_ending(rules, s) or Ending.STOOD) for s in states]
            paid = [float(plays.payout(rules, hand, plays.DEALER_BLACKJACK)) for hand in ends]
            to_blackjack = blackjack * np.array(paid)
            otherwise = np.nan_to_num(solved.values[:, dealt].max(-1), neginf=0) - to_blackjack
            own = lose**2 + (win**2 - lose**2) * blackjack
            squares = own + 2 * (win * to_blackjack + lose * otherwise)
        by_count = starts.gains_by_count(1, dealt, solved.reach[:, dealt], gains, squares)
        best = _best_index(by_count, False)
        if best and best[1]:
            return best[0], best[2]
    return None, Worth(0.0, 0.0)
