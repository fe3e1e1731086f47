"""One shoe and one up card: the value of each play of each hand, under any way of playing on."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.chart import Code, Row, first_legal, wishes
from upcard.blackjack.exact import kernels, running_out
from upcard.blackjack.exact.choices import ACTIONS, TOTAL_CODES, TOTAL_ROWS, choices, legal_here
from upcard.blackjack.exact.dealer import dealer_terms, outcomes_against, pile_under
from upcard.blackjack.exact.hands import Flags, Floats, Ints, hands
from upcard.blackjack.exact.kernels import (
    BEST,
    BLACKJACK,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    TIE,
)
from upcard.blackjack.exact.resplits import opening_weights
from upcard.blackjack.exact.running_out import ShoeTooSmallError
from upcard.blackjack.plays import VALUES, Action, Ending, value_name
from upcard.blackjack.rules import Rules
from upcard.points import TWENTY_ONE

Column = Mapping[Row, Code]


class Policy(NamedTuple):
    """The play of each hand of three cards or more, and of a split hand by its first two."""

    later: Ints
    split: Ints


def best_of(values: Floats, legal: Flags) -> Ints:
    """The best legal action along the last axis, and the earliest of equals."""
    ranked = values - TIE * np.arange(values.shape[-1])
    best: Ints = np.where(legal, ranked, -np.inf).argmax(axis=-1)
    return best


class UpCard:
    """`counts` is the shoe before the deal. `chance` is that of this up card."""

    def __init__(self, rules: Rules, counts: Sequence[float], up: int, infinite: bool) -> None:
        table = self.hands = hands()
        self.rules, self.up, self.choices = rules, up, choices(rules)
        self.chance = counts[up - 1] / sum(counts)
        self.pile = pile = pile_under(rules, counts, up, infinite)
        self.draws, self.there = np.empty(table.link.shape), np.empty(len(table), np.bool_)
        kernels.draw_chances(pile, table.cards, table.size, self.draws, self.there)
        # The chance of each first and second card, and of a dealer's blackjack by hand.
        self.deal: Floats = self.draws[0][:, None] * self.draws[table.link[0]]
        self.blackjack = self.draws[:, pile.hole] * (pile.hole >= 0)
        self.peeked = rules.peek and pile.hole >= 0
        self._small = not infinite and pile.counts @ VALUES <= running_out.SAFE_PIPS

        longest = rules.charlie or TWENTY_ONE
        playable = np.flatnonzero(self.there & (table.size >= 2) & (table.size <= longest))
        held = np.zeros((len(playable), 3), np.int64)
        held[:, 0] = playable
        self._stand = np.zeros(len(table))
        self._stand[playable] = self._standing(held, refund=False)

    def _standing(self, held: Ints, refund: bool) -> Floats:
        odds = outcomes_against(dealer_terms(self.rules, self.up), self.pile, held)
        payouts, values = self.choices.payouts.copy(), np.empty(len(held))
        payouts[:, BLACKJACK] += refund
        kernels.value_standing(odds, held, self.choices.standing, payouts, values)
        return values

    def evaluate(self, later: Ints) -> Floats:
        """By action and hand, the value before the peek. Splits and naturals are not in it."""
        values = np.zeros((len(ACTIONS), len(self.hands)))
        values[STAND] = self._stand
        kernels.play_backward(self.hands.link, self.draws, later, values)
        if self.peeked:  # A blackjack that is peeked at takes only the first stake.
            values[DOUBLE] += self.blackjack
        early = plays.surrenders_early(self.rules, self.up)
        values[SURRENDER] = self._fixed(Ending.SURRENDERED_EARLY if early else Ending.SURRENDERED)
        return values

    def _fixed(self, ending: Ending) -> Floats:
        """The value of an ending that asks no more of the dealer than "blackjack or not"."""
        without, against = (float(plays.payout(self.rules, ending, 0, 0, b)) for b in (False, True))
        return without + (against - without) * self.blackjack

    def with_natural(self, values: Floats) -> Floats:
        """`values` as they are for hands that did not come of a split."""
        values = values.copy()
        if self.rules.naturals:
            natural = self.hands.index([1, 10])
            values[STAND, natural] = self._fixed(Ending.BLACKJACK)[natural]
        return values

    @cached_property
    def best_values(self) -> Floats:
        return self.evaluate(np.where(self.choices.legal[:, HIT], BEST, STAND))

    @cached_property
    def best_policy(self) -> Policy:
        """A split hand plays as is best for the same cards unsplit: the convention called CDZ-."""
        values = self.best_values
        hits = self.choices.legal[:, HIT] & (values[HIT] > values[STAND] + TIE)
        split = best_of(values.T[self.hands.two_cards], self.choices.split_legal)
        return Policy(np.where(hits, HIT, STAND), split)

    @cached_property
    def pairs(self) -> list[int]:
        """The pairs that can be dealt and split."""
        splittable = self.choices.legal[self.hands.two_cards.diagonal(), SPLIT]
        return [int(column) + 1 for column in np.flatnonzero(splittable * self.deal.diagonal())]

    def split_values(self, policy: Policy, pairs: Sequence[int], hands_now: int = 1) -> Floats:
        """By pair, the value before the peek of splitting it, and again whenever allowed."""
        table, values = self.hands, np.zeros(len(VALUES))
        if not pairs:
            return values
        limit = self.rules.max_hands - hands_now + 1
        again = plays.may_split(self.rules, plays.HandState.of([1, 1], hands=2))
        limits = {pair: limit if pair > 1 or again else 2 for pair in pairs}
        weights = {most: opening_weights(self.pile, most) for most in set(limits.values())}
        most_rows = sum(int(table.holding[p - 1]) * weights[n].shape[2] for p, n in limits.items())
        held, stakes = np.empty((most_rows, 3), np.int64), np.empty(most_rows)
        play, two_cards, used = policy.later.copy(), table.two_cards, 0
        for pair, most in limits.items():
            column = pair - 1
            play[two_cards[column]] = policy.split[column]
            if self._small:
                self._check_split(pair, play, most)
            found, values[column] = kernels.spread_split(
                *(self.pile, table.cards, table.link, table.size, column, weights[most][column]),
                *(play, self.peeked, held[used:], stakes[used:]),
            )
            used += found
        won = stakes[:used] * self._standing(held[:used], refund=self.peeked)
        values += np.bincount(held[:used, 1], won, len(values))
        return values - self.peeked * self.blackjack.take(two_cards.diagonal())

    @cached_property
    def opening_values(self) -> Floats:
        """By action and hand, the value before the peek with best play, splits and all."""
        self.check_hands(self.hands.two_cards[self.deal > 0])
        values = self.with_natural(self.best_values)
        splits = self.split_values(self.best_policy, self.pairs)
        values[SPLIT, self.hands.two_cards.diagonal()] = splits
        return values

    @cached_property
    def ev(self) -> float:
        dealt = self.hands.two_cards
        values = np.where(self.choices.legal[dealt], self.opening_values.T[dealt], -np.inf)
        return float((self.deal * values.max(axis=-1)).sum())

    @cached_property
    def values(self) -> Floats:
        """By hand and action, the value as the player meets it; NaN where there is none."""
        values = self.after_peek(self.opening_values)
        known = self.choices.legal & (self.there & (self.hands.size >= 2))[:, None]
        return np.where(known & np.isfinite(values.T), values.T, np.nan)

    def after_peek(self, values: Floats, hands_now: int = 1) -> Floats:
        """`values` given that the dealer looked and had no blackjack."""
        if not self.peeked:
            return values
        with np.errstate(divide="ignore", invalid="ignore"):
            after = (values + self.blackjack) / (1 - self.blackjack)
        after[SURRENDER] = plays.payout(self.rules, Ending.SURRENDERED, 0, 0, False)
        if hands_now == 1:
            after[STAND, self.hands.index([1, 10])] = self.rules.blackjack_pays
        return after

    def policy_of(self, codes: Ints) -> Policy:
        """The policy of a code for each of `TOTAL_ROWS`, by its place in `TOTAL_CODES`."""
        by_hand = np.append(codes, TOTAL_CODES.index(Code.H))[self.choices.row]
        by_code = self.choices.by_code
        later = by_code.take(np.arange(0, by_code.size, len(TOTAL_CODES)) + by_hand)
        opening = by_hand[self.hands.two_cards][..., None]
        return Policy(later, np.take_along_axis(self.choices.split_by_code, opening, 2)[..., 0])

    def _charted(self, column: Column) -> tuple[Policy, Ints]:
        """A column's policy, and its first play by first and second card."""
        policy = self.policy_of(np.array([TOTAL_CODES.index(column[row]) for row in TOTAL_ROWS]))
        first = policy.later[self.hands.two_cards]
        for index, hand in enumerate(self.hands.two_cards.diagonal()):
            state = self.hands.states[self.hands.state[hand]]
            legal = legal_here(self.rules, state)
            wanted = wishes(column, state, Action.SPLIT in legal)
            first[index, index] = ACTIONS.index(first_legal(wanted, legal))
        return policy, first

    def column_ev(self, column: Column) -> float:
        """The EV against this up card of playing by one column of a chart."""
        dealt = self.hands.two_cards
        self.check_hands(dealt[self.deal > 0])
        policy, first = self._charted(column)
        values = self.with_natural(self.evaluate(policy.later))
        split = [pair for pair in self.pairs if first[pair - 1, pair - 1] == SPLIT]
        values[SPLIT, dealt.diagonal()] = self.split_values(policy, split)
        return float((self.deal * values[first, dealt]).sum())

    def after_hits(self, hitting: Floats, later: Ints) -> Floats:
        """The chance of each longer hand, given that of hitting each first and second card."""
        reach = np.zeros(len(self.hands))
        starts = np.bincount(self.hands.two_cards.ravel(), hitting.ravel(), len(reach))
        kernels.play_forward(self.hands.link, self.draws, starts.astype(float), later, reach)
        return reach

    def reach(self, column: Column) -> Floats:
        """The chance of holding each hand without a split or a double, the peek aside."""
        policy, first = self._charted(column)
        dealt = np.bincount(self.hands.two_cards.ravel(), self.deal.ravel(), len(self.hands))
        return dealt + self.after_hits(self.deal * (first == HIT), policy.later)

    def check_hands(self, starts: Ints) -> None:
        """Refuse a shoe that can run out for any of these hands, however it is played."""
        if not self._small:
            return
        may_hit = self.choices.legal[:, HIT]
        for hand in set(starts.tolist()):
            left = tuple(map(int, self.pile.counts - self.hands.cards[hand]))
            if sum(left) < self.rules.peek or running_out.player_runs_out(
                self.rules,
                self.up,
                left,
                hand,
                lambda h: (HIT, STAND)[not may_hit[h] :],
                TWENTY_ONE,
            ):
                cards = np.repeat(VALUES, self.hands.cards[hand])
                raise self._too_small(",".join(map(value_name, cards)))

    def _check_split(self, pair: int, play: Ints, limit: int) -> None:
        left = [int(count) - 2 * (value == pair) for value, count in enumerate(self.pile.counts, 1)]
        drawing = self.there & (play != STAND) & (self.hands.cards[:, pair - 1] > 0)
        highest = int((self.hands.cards[drawing] @ VALUES).max(initial=pair))
        start = self.hands.index([pair])
        if running_out.player_runs_out(
            self.rules, self.up, tuple(left), start, lambda h: (int(play[h]),), highest, limit
        ):
            raise self._too_small(f"split {value_name(pair)}s")

    def _too_small(self, hand: str) -> ShoeTooSmallError:
        return ShoeTooSmallError(self.pile.size + 1, f"{hand} against {value_name(self.up)}")
