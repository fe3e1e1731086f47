"""Rounds in order, for a player with `Habits`: when he plays, on how many spots, and his slips.

With `enter_at` +2 and `leave_at` -1, a shoe whose counts are 0 +1 +2 +3 0 -1 goes like this:

    0 +1       he watches the others, or a stand-in if there are none
    +2 +3 0    he plays, and goes on playing when the count falls
    -1         he leaves. The time of `rounds_lost` rounds passes, and a fresh shoe begins
"""

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.sim.layout import Game, Shoes, Visit, Whole
from upcard.blackjack.sim.rounds import bucket_at, play_round
from upcard.blackjack.sim.shuffling import move_on, shuffle
from upcard.blackjack.sim.whole_cards import settle_side_bets
from upcard.kernels.jit import at, bare_kernel, inline
from upcard.kernels.sfc64 import below, happens

Tally = NDArray[np.int64]
Floats = NDArray[np.float64]


@bare_kernel
def play_in_order(
    game: Game,
    shoes: Shoes,
    visit: Visit,
    rounds: int,
    tally: Tally,
    side_tally: Tally,
    products: Floats,
    history: Floats,
) -> None:
    """Spend the time of `rounds` rounds, and add up those that are played as `job.Sums` says.

    A `history` that is not empty gets each round's bucket and the first player's net.
    """
    table = visit.table
    shuffle(shoes, 0)
    while True:
        bucket = next_bet(game, shoes, visit, rounds)
        if bucket < 0:
            return
        play_round(game, shoes, table, 0)
        net = add_round(game, shoes, visit, bucket, tally, side_tally, products)
        if len(history):
            own = net if visit.players == 1 else game.nets[table.seats[visit.others].result]
            history[visit.clock - 1, 0], history[visit.clock - 1, 1] = bucket, own
        move_on(shoes, 0, table.end)


@inline
def next_bet(game: Game, shoes: Shoes, visit: Visit, rounds: Whole) -> Whole:
    """Watch and walk until a round is to be played, and set the table for it.

    Returns the bucket that the bet goes by, or -1 once the `clock` has reached `rounds`.
    """
    while visit.clock < rounds:
        bucket = judge_count(game, shoes, visit)
        if shoes.rounds[0] == 0:
            visit.seated = False
        elif bucket <= visit.leave_at and (visit.seated or visit.leaves_unseated):
            visit.clock += visit.rounds_lost
            shuffle(shoes, 0)
            continue
        visit.clock += 1
        if visit.seated or bucket >= visit.enter_at:
            visit.seated = True
            return place_bets(game, visit, bucket)
        play_round(game, shoes, visit.watched, 0)
        move_on(shoes, 0, visit.watched.end)
    return -1


@inline
def judge_count(game: Game, shoes: Shoes, visit: Visit) -> Whole:
    """The bucket of the count before the deal, as the player sees it."""
    place, misjudged, for_aces = np.int64(shoes.next[0]), 0, 0
    if visit.deck_errors:
        if happens(visit.table.random, visit.deck_errors):
            # Nobody takes the last few cards for none at all.
            fewer = shoes.size - place >= 3 * visit.deck_error and below(visit.table.random, 2) == 1
            misjudged = (-visit.deck_error if fewer else visit.deck_error) * game.one_card
        for seat in range(visit.others, len(visit.table.seats)):
            visit.table.seats[seat].misjudged = misjudged
    if visit.ace_weight:
        aces = 0
        for dealt in range(shoes.burn, place):
            aces += shoes.cards[at(dealt)] == 0
        aces_due = (place - shoes.burn) * shoes.counts[0] / shoes.size
        for_aces = int(np.rint(visit.ace_weight * (aces - aces_due)))
    return bucket_at(game, shoes, place, misjudged + for_aces)


@inline
def place_bets(game: Game, visit: Visit, bucket: Whole) -> Whole:
    """Deal in the player's spots. Returns the bucket that he bets by, which may be off by one."""
    if visit.bet_errors and happens(visit.table.random, visit.bet_errors):
        slipped = bucket + 2 * below(visit.table.random, 2) - 1
        bucket = slipped if 0 <= slipped < game.counts else bucket
    visit.table.size = visit.others + visit.seats_taken[at(bucket)]
    return bucket


@inline
def add_round(
    game: Game,
    shoes: Shoes,
    visit: Visit,
    bucket: Whole,
    tally: Tally,
    side_tally: Tally,
    products: Floats,
) -> float:
    """Tally the round just played. Returns what the main bets won."""
    table, net = visit.table, 0.0
    for seat in range(visit.others, table.size):
        result = table.seats[at(seat)].result
        tally[at(bucket), result] += 1
        net += game.nets[result]
    products[at(bucket), 0, 0] += net * net
    if game.side_bets:
        visit.won[0] = net
        _add_side_bets(game, shoes, visit, side_tally[at(bucket)], products[at(bucket)])
    return net


@inline
def _add_side_bets(game: Game, shoes: Shoes, visit: Visit, tally: Tally, products: Floats) -> None:
    table, won = visit.table, visit.won
    for seat in range(visit.others, table.size):
        settle_side_bets(game, shoes, table, 0, seat)
    for bet in range(at(game.side_bets)):
        net, row = 0.0, bet + at(1)
        for seat in range(at(visit.others), at(table.size)):
            outcome = table.seats[seat].side_outcomes[bet]
            tally[bet, outcome] += 1
            net += game.side_pays[bet, outcome]
        won[row] = net
        products[row, 0] += net * won[0]
        products[row, row] += net * net
        for other in range(at(1), row):
            products[row, other] += net * won[other]
