"""The kernel and the engine, on the same cards, round by round."""

from collections import Counter as Times
from itertools import cycle, islice, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.blackjack import generated
from tests.blackjack.exact.enumeration import CARDS
from upcard.blackjack import SYSTEMS, Chart, Counter, Ramp, Rules, Strategy, Table, basic_strategy
from upcard.blackjack.chart import ROWS
from upcard.blackjack.plays import UP_CARDS
from upcard.blackjack.shoe import Shoe, cards_before_cut, full_counts
from upcard.blackjack.sim.job import Job
from upcard.blackjack.sim.layout import LANES
from upcard.blackjack.sim.rounds import play_round
from upcard.blackjack.sim.shuffling import move_on, shuffle
from upcard.blackjack.strategy import Indices
from upcard.points import pips

RAMP = Ramp({0: 1, 1: 2, 3: 5})
seeds = st.integers(0, 2**32)


class ShoeOfValues(Shoe):
    """Stacked by value, as the kernel knows no suits. A value that it lacks is an error."""

    def __init__(self, rules, counts):
        self.full = counts
        super().__init__(rules, None)
        self._behind_cut = sum(counts) - cards_before_cut(rules, sum(counts))

    def _reset(self):
        super()._reset()
        self._counts = list(self.full)
        self._cards = [CARDS[value] for value, n in enumerate(self.full, 1) for _ in range(n)]

    def _find(self, value):
        return [pips(card) for card in self._cards].index(value)


def dealt(job, rounds, lanes=1):
    """The general loop's rounds, to each lane in turn: the count, the results and the cards."""
    game, shoes, table = job.game, job.fresh_shoes(0), job.fresh_table()
    for lane in range(lanes):
        shuffle(shoes, lane)
    for lane in islice(cycle(range(lanes)), rounds):
        start = int(shoes["next"][lane])
        bucket = int(game["buckets"][shoes["unseen"][start]])
        play_round(game, shoes, table, lane)
        values = (shoes["cards"][start : table["end"]] + 1).tolist()
        yield bucket, table["seats"]["result"][: job.players].tolist(), values
        move_on(shoes, lane, table["end"])


def check_agreement(rules, strategy, players, seed, rounds, shoe=None):
    table, job = Table(rules, players), Job(rules, strategy, players, seed, shoe)
    table.shoe = ShoeOfValues(rules, shoe or full_counts(rules))
    for bucket, results, values in dealt(job, rounds):
        table.banks = dict.fromkeys(table.banks, 1000)
        unseen = table.shoe.full if table.shoe.due_shuffle else table.shoe.counts
        count = strategy.counter.count(unseen) if strategy.counter and rules.decks else 0
        table.shoe.stack.extend(values)
        table.deal(dict.fromkeys(range(players), RAMP.bet(count)))
        while table.to_act is not None:
            table.apply(strategy.choose(table.view()))
        assert not table.shoe.stack, "the kernel took more cards"
        assert job.automaton.counts[bucket] == count
        won = [RAMP.bet(count) * job.automaton.payouts.results[each].net for each in results]
        assert won == list(table.round.net.values())


def check_lanes(rules, strategy, seed, rounds):
    job = Job(rules, strategy, 1, seed)
    tally = job((0, rounds)).tally
    assert {tuple(at): tally[tuple(at)] for at in np.argwhere(tally).tolist()} == Times(
        (bucket, *results) for bucket, results, _ in dealt(job, rounds, LANES)
    )


@given(generated.rules(), seeds, st.sampled_from([1, 1, 2, 7]))
def test_agrees_with_the_engine_under_any_chart(rules, seed, players):
    check_agreement(rules, Strategy(generated.wild_chart(seed)), players, seed, 150 // players)


@given(generated.rules(), seeds, st.sampled_from([1, 1, 3, 7]), generated.counters)
@settings(max_examples=40)
def test_agrees_with_the_engine_when_counting(rules, seed, players, counter):
    strategy = Strategy(generated.wild_chart(seed), counter, generated.wild_indices(seed))
    check_agreement(rules, strategy, players, seed, 200 // players)


def test_agrees_with_the_engine_under_basic_strategy():
    check_agreement(Rules(), Strategy(basic_strategy(Rules())), 1, 5, 2000)


@pytest.mark.parametrize("penetration", [0, 0.9, 1])
def test_agrees_when_one_round_takes_more_than_the_whole_shoe(penetration):
    rules = Rules(decks=1, penetration=penetration, resplit_aces=True, hit_split_aces=True)
    strategy = Strategy(generated.wild_chart(1), Counter(SYSTEMS["zen"]), generated.wild_indices(5))
    shoe = (2, 1, 1, 2, 1, 1, 1, 1, 1, 5)
    assert any(len(cards) > sum(shoe) for *_, cards in dealt(Job(rules, strategy, 3, 3, shoe), 300))
    check_agreement(rules, strategy, 3, 3, 300, shoe)


@given(generated.rules(), seeds, st.none() | generated.counters)
@settings(max_examples=25)
def test_the_lanes_agree_with_the_general_loop(rules, seed, counter):
    indices = generated.wild_indices(seed) if counter else Indices()
    check_lanes(rules, Strategy(generated.wild_chart(seed), counter, indices), seed, 2003)


def test_rounds_in_order_are_those_of_the_general_loop():
    job = Job(Rules(decks=1), Strategy(basic_strategy(Rules()), Counter(SYSTEMS["ko"])), 2, 8)
    counts, results = job.automaton.counts, job.automaton.payouts.results
    expected = [(counts[bucket], results[seats[0]].net) for bucket, seats, _ in dealt(job, 500)]
    assert list(zip(*job.in_order(0, 500), strict=True)) == expected


def test_every_order_of_the_cards_is_as_likely():
    standing = Strategy(Chart({(row, up): "S" for row in ROWS for up in UP_CARDS}))
    shoe, rounds = (0, 0, 0, 1, 1, 1, 1, 1, 1, 1), 30_000
    job = Job(Rules(penetration=0), standing, 1, 1, shoe)
    times = Times(tuple(cards[:4]) for *_, cards in dealt(job, rounds))
    orders = list(permutations(range(4, 11), 4))
    expected = rounds / len(orders)
    chi_square = sum((times[order] - expected) ** 2 / expected for order in orders)
    assert abs(chi_square - len(orders)) < 4 * (2 * len(orders)) ** 0.5


def test_the_chart_with_the_most_states_fits_the_automaton():
    rules = Rules(decks=8, charlie=7, resplit_aces=True, hit_split_aces=True, peek=False)
    hitting = Strategy(Chart({(row, up): "H" for row in ROWS for up in UP_CARDS}))
    check_agreement(rules, hitting, 7, 1, 50)
