"""The simulator's loop. It knows the order of a round; all else is in the automaton.

A round is played on whatever lies in its lane. If it turns out to have gone past the shuffled
cards, more are shuffled and it is played again, which spares a check at every card.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe import numbers
from numpy.typing import NDArray

from upcard.blackjack.counting import MAX_COUNT
from upcard.blackjack.sim.layout import (
    CODES,
    DEALER_FINALS,
    EVEN,
    FINAL_SHIFT,
    FIRST_SPLIT,
    IDLE_MASK,
    KIND,
    LANE,
    LANES,
    LIVE,
    SECOND_CARD,
    SPLITS,
    STRIDE,
    WIDER,
    Kind,
    Shoes,
    Whole,
)
from upcard.blackjack.sim.shuffling import pass_the_cut, shuffle, supply
from upcard.kernels.jit import at, bare_kernel, inline
from upcard.kernels.vectors import SHORTS, lanes_under, load, shorts, store, where_under

# A record of `layout.AUTOMATON`.
Tables = Any
Decide = NDArray[np.uint16]
Buckets = NDArray[np.uint8]
Log = NDArray[np.uint16]

_SPLIT, _PAID = int(Kind.SPLIT), int(Kind.PAID_BLACKJACK)
# Where a round ends that the quick way could not finish: past all cards.
_UNFINISHED = LANES * LANE
_lowest_bit: Any = numbers.trailing_zeros


@inline
def _two_cards(shoes: Shoes, place: Whole) -> Whole:
    return np.int64(shoes.cards[at(place)]) | np.int64(shoes.cards[at(place + 1)]) << 8


@inline
def _bucket(shoes: Shoes, buckets: Buckets, place: Whole, hole: Whole) -> Whole:
    """The count, plus `MAX_COUNT`, before the card at `place`, with the hole card unseen."""
    return np.int64(buckets[at(shoes.unseen[at(place)] + np.uint64(hole))])


@inline
def _stride(tables: Tables, shoes: Shoes, state: Whole, place: Whole) -> Whole:
    """Offer a hand `STRIDE` cards, with no branch on them. Returns its state."""
    cards = _two_cards(shoes, place) | _two_cards(shoes, place + 2) << 16
    # Every other byte of this product is ten times one card plus the next.
    columns = cards * (10 * 256 + 1)
    state = np.int64(tables.draw_two[at(state * WIDER + (columns >> 8 & 255))])
    return np.int64(tables.draw_two[at(state * WIDER + (columns >> 24 & 255))])


@inline
def _counted_stride(
    tables: Tables,
    shoes: Shoes,
    decide: Decide,
    buckets: Buckets,
    hole: Whole,
    state: Whole,
    place: Whole,
) -> Whole:
    for k in range(STRIDE):
        situation = tables.draw[at(state + shoes.cards[at(place + k)])]
        state = np.int64(decide[_bucket(shoes, buckets, place + k + 1, hole), situation])
    return state


@inline
def _past(state: Whole, place: Whole) -> Whole:
    """The place after a stride from `place` that led to `state`, for one lane or a vector."""
    return place + STRIDE - (state & IDLE_MASK)


@bare_kernel
def _play_table(
    tables: Tables, shoes: Shoes, decide: Decide, buckets: Buckets, start: Whole
) -> Whole:
    """Play any round, and leave each seat's result in `codes`. Returns where its cards end."""
    counting, players = tables.counting, shoes.players
    place = start + 2 * players + 1 + tables.peek
    dealer_cards = _two_cards(shoes, place - 2)
    facing, up = tables.facing[dealer_cards], dealer_cards >> 8
    hole = np.int64(shoes.weights[dealer_cards & 255]) * tables.peek
    offered = _bucket(shoes, buckets, place, hole) if counting else MAX_COUNT
    insuring = (up == 0) & (offered >= tables.insures_from)
    needs = 0
    for seat in range(players):
        state = np.int64(tables.opening[_two_cards(shoes, start + 2 * seat) + facing])
        if counting:
            state = np.int64(decide[_bucket(shoes, buckets, place, hole), decide[offered, state]])
        made, done, pair = 1, 0, 0
        while done < made:
            if counting:
                state = _counted_stride(tables, shoes, decide, buckets, hole, state, place)
            else:
                state = _stride(tables, shoes, state, place)
            place = _past(state, place)
            if state >= LIVE:
                continue
            final = state >> FINAL_SHIFT
            if final >= FIRST_SPLIT:
                made, pair = made + 1, final - FIRST_SPLIT
            else:
                shoes.finals[seat, at(done)] = final
                done += 1
                needs |= tables.needs[final] | SECOND_CARD * (insuring & tables.insurable[final])
            state = np.int64(tables.split[up, at(pair), np.int64(made < tables.max_hands)])
        shoes.hands[seat] = made
    state = np.int64(tables.dealer[dealer_cards + needs])
    while True:
        state = _stride(tables, shoes, state, place)
        place = _past(state, place)
        if state < LIVE:
            break
    outcome = state >> FINAL_SHIFT
    for seat in range(players):
        first = np.int64(shoes.finals[seat, 0])
        code = np.int64(tables.code[at(first * DEALER_FINALS + outcome)])
        for hand in range(1, 4):
            if hand < shoes.hands[seat]:
                final = np.int64(shoes.finals[seat, hand])
                other = np.int64(tables.code[at(final * DEALER_FINALS + outcome)])
                code = (code + other % KIND - EVEN) | other // KIND * KIND | _SPLIT * KIND
        shoes.codes[seat] = code + tables.insurance[outcome] * (insuring & tables.insurable[first])
    return place


@inline
def _finish_table(
    tables: Tables, shoes: Shoes, decide: Decide, buckets: Buckets, lane: Whole, bucket: Whole
) -> Whole:
    while True:
        end = _play_table(tables, shoes, decide, buckets, np.int64(shoes.next[lane]))
        if end <= shoes.ready[lane]:
            break
        supply(shoes, lane)
    shoes.results[lane] = bucket * CODES + shoes.codes[0]
    if shoes.players > 1:
        halves = paid = 0
        for seat in range(shoes.players):
            code = shoes.codes[seat]
            shoes.tally[bucket * CODES + code] += seat > 0
            halves += code % KIND - EVEN
            paid += code // KIND == _PAID
        shoes.squares[bucket, 0] += halves * halves
        shoes.squares[bucket, 1] += halves * paid
        shoes.squares[bucket, 2] += paid * paid
    return end


@inline
def _play_hands(tables: Tables, shoes: Shoes) -> None:
    peek = tables.peek
    for lane in range(LANES):
        start = np.int64(shoes.next[lane])
        facing = tables.facing[_two_cards(shoes, start + peek + 1)]
        shoes.states[lane] = tables.opening[_two_cards(shoes, start) + facing]
    for lane in range(LANES):
        place = np.int64(shoes.next[lane]) + peek + 3
        shoes.states[lane] = _stride(tables, shoes, np.int64(shoes.states[lane]), place)
    for lane in range(LANES):
        shoes.results[lane] = MAX_COUNT * CODES


@inline
def _play_counted_hands(tables: Tables, shoes: Shoes, decide: Decide, buckets: Buckets) -> None:
    peek, insures_from = tables.peek, tables.insures_from
    for lane in range(LANES):
        start = np.int64(shoes.next[lane])
        dealer_cards = _two_cards(shoes, start + peek + 1)
        hole = shoes.holes[lane] = shoes.weights[dealer_cards & 255] * peek
        now = _bucket(shoes, buckets, start + peek + 3, hole)
        offer = tables.opening[_two_cards(shoes, start) + tables.facing[dealer_cards]]
        # A hand that is insured goes the long way, as a split does.
        insuring = (dealer_cards < 256) & (now >= insures_from)
        state = np.int64(decide[now, decide[now, offer]])
        shoes.states[lane] = SPLITS if insuring else state
        shoes.results[lane] = _bucket(shoes, buckets, start, 0) * CODES
    for lane in range(LANES):
        state, place = np.int64(shoes.states[lane]), np.int64(shoes.next[lane]) + peek + 3
        shoes.states[lane] = _counted_stride(
            tables, shoes, decide, buckets, shoes.holes[lane], state, place
        )


@inline
def _play_dealers(tables: Tables, shoes: Shoes) -> None:
    peek = tables.peek
    for row in range(LANES // SHORTS):
        store(shoes.places, row, _past(load(shoes.states, row), load(shoes.next, row) + peek + 3))
    for lane in range(LANES):
        dealer_cards = _two_cards(shoes, np.int64(shoes.next[lane]) + peek + 1)
        needs = tables.needs[at(shoes.states[lane] >> FINAL_SHIFT)]
        state = np.int64(tables.dealer[dealer_cards + needs])
        shoes.dealers[lane] = _stride(tables, shoes, state, np.int64(shoes.places[lane]))


@inline
def _settle(tables: Tables, shoes: Shoes) -> Whole:
    """Move each lane on, but for those unfinished or past their `watch`. Returns these as bits."""
    moved = 0
    for row in range(LANES // SHORTS):
        hands, dealers = load(shoes.states, row), load(shoes.dealers, row)
        ends = _past(dealers, load(shoes.places, row))
        ends = where_under(hands | dealers, shorts(SPLITS), ends, shorts(_UNFINISHED))
        watch = load(shoes.watch, row)
        store(shoes.places, row, ends)
        store(shoes.next, row, where_under(ends, watch, ends, load(shoes.next, row)))
        moved |= lanes_under(ends, watch) << row * SHORTS
        finals = hands >> FINAL_SHIFT & FIRST_SPLIT - 1
        outcomes = dealers >> FINAL_SHIFT & DEALER_FINALS - 1
        store(shoes.showdowns, row, finals * DEALER_FINALS + outcomes)
    for lane in range(LANES):
        shoes.results[lane] += tables.code[shoes.showdowns[lane]]
    return ~moved


@inline
def _write(shoes: Shoes, log: Log, row: Whole, lane: Whole, start: Whole, end: Whole) -> None:
    """A row of the log: the count's bucket, each seat's code, and the cards dealt as they fit."""
    log[row, 0], log[row, 1] = shoes.results[lane] // CODES, shoes.results[lane] % CODES
    for seat in range(1, shoes.players):
        log[row, 1 + seat] = shoes.codes[seat]
    for k in range(log.shape[1] - 1 - shoes.players):
        if start + k >= end:
            break
        log[row, 1 + shoes.players + k] = shoes.cards[start + k] + 1


@bare_kernel
def play_rounds(
    automaton: NDArray[np.void],
    memory: NDArray[np.void],
    decide: Decide,
    buckets: Buckets,
    rounds: int,
    lanes: int,
    log: Log,
) -> None:
    """Deal `rounds` from fresh shoes, a round to each of `lanes` in turn.

    At a table of one, each step of a round is taken for all lanes before the next, with no branch,
    so that the processor overlaps them. The few rounds that this cannot finish start again.
    """
    tables, shoes = automaton[0], memory[0]
    for lane in range(LANES):
        shuffle(shoes, lane, tables.counting)
        # A lane that is out of use never moves on, and one that is logged does so the slow way.
        shoes.watch[lane] = 0 if lane >= lanes or len(log) else lane * LANE + shoes.cut
    for done in range(0, rounds, lanes):
        active = lanes if lanes < rounds - done else rounds - done
        marked = (1 << active) - 1
        if shoes.players == 1:
            if tables.counting:
                _play_counted_hands(tables, shoes, decide, buckets)
            else:
                _play_hands(tables, shoes)
            _play_dealers(tables, shoes)
            marked &= _settle(tables, shoes)
        while marked:
            lane = _lowest_bit(marked)
            marked &= marked - 1
            start, end = np.int64(shoes.next[lane]), np.int64(shoes.places[lane])
            if shoes.players > 1 or end > shoes.ready[lane]:
                bucket = _bucket(shoes, buckets, start, 0)
                end = _finish_table(tables, shoes, decide, buckets, lane, bucket)
            if len(log):
                _write(shoes, log, done + lane, lane, start, end)
            shoes.next[lane] = end
            if end >= lane * LANE + shoes.cut:
                pass_the_cut(shoes, lane, start, tables.counting)
        # A load may have to wait for the address of every store before it, so loads go first.
        for lane in range(0, active - 3, 4):
            a, b = shoes.results[at(lane)], shoes.results[at(lane + 1)]
            c, d = shoes.results[at(lane + 2)], shoes.results[at(lane + 3)]
            shoes.tally[a] += 1
            shoes.tally[b] += 1
            shoes.tally[c] += 1
            shoes.tally[d] += 1
        for lane in range(active & -4, active):
            shoes.tally[shoes.results[lane]] += 1
