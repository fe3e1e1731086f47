"""The general loop: any round at any table, a card at a time, in the order that it is dealt.

It knows the order of a round, and takes all else from the automaton's tables. With one seat and
the cards 8 8 T 6 3 T 9 5, `play_round` goes like this:

    8 8    the seat's cards; then T is the hole card and 6 the up card
           `openings` and `decide` give a split: one half is played, and the other waits
    3 T    the first half draws a 3, doubles, takes the ten, and is finished: "21, doubled"
    9      the second half draws a 9, and is finished: "17"
    5      the dealer goes from 16 to 21

`showdown` makes a push of the first hand and a loss of the second, and `plus_hand` adds them.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.sim.layout import SPACING, STRIDE, Game, Seat, Shoes, Table, Whole
from upcard.blackjack.sim.shuffling import move_on, shuffle, supply
from upcard.blackjack.sim.strides import past, stride
from upcard.kernels.jit import at, bare_kernel, inline

# As in `plays.DealerNeeds`.
_SECOND_CARD = 1


@inline
def bucket_at(game: Game, shoes: Shoes, place: Whole, hidden: Whole) -> Whole:
    """The count before the card at `place`, as a place in the automaton's `counts`.

    `hidden` is the weight of the cards that are on the table but face down.
    """
    return np.int64(game.buckets[at(shoes.unseen[at(place)] + np.uint64(hidden))])


@inline
def _card(shoes: Shoes, lane: Whole, place: Whole) -> Whole:
    while place >= shoes.ready[at(lane)]:
        supply(shoes, lane)
    return shoes.cards[at(place)]


@inline
def _decide(game: Game, shoes: Shoes, situation: Whole, place: Whole, hidden: Whole) -> Whole:
    bucket = bucket_at(game, shoes, place, hidden) if shoes.counting else 0
    return np.int64(game.decide[at(bucket), situation])


@inline
def _skip_ahead(
    game: Game, shoes: Shoes, lane: Whole, state: Whole, place: Whole
) -> tuple[Whole, Whole]:
    """A short cut for a hand that consults no count, if one stride finishes it."""
    after = np.int64(stride(game, shoes, state, place))
    if after < game.first_live and place + STRIDE <= shoes.ready[at(lane)]:
        return after, past(after, place)
    return state, place


@inline
def _play_seat(
    game: Game, shoes: Shoes, lane: Whole, seat: Seat, state: Whole, place: Whole, hidden: Whole
) -> tuple[Whole, Whole]:
    """Play a seat's hands from its first state. Returns the next place, and what they need."""
    done = waiting = needs = 0
    while True:
        if not shoes.counting:
            state, place = _skip_ahead(game, shoes, lane, state, place)
        while state >= game.first_live:
            situation = game.draw[at(state), _card(shoes, lane, place)]
            place += 1
            state = _decide(game, shoes, situation, place, hidden)
        if state >= game.first_split:
            split = at(state - game.first_split) // at(SPACING)
            half, seat.waiting[at(waiting)] = game.halves[split, 0], game.halves[split, 1]
            waiting += 1
        else:
            final = at(state) // at(SPACING)
            seat.finals[at(done)] = final
            done += 1
            needs = max(needs, game.needs[final])
            if not waiting:
                seat.hands = done
                return place, needs
            waiting -= 1
            half = seat.waiting[at(waiting)]
        state = np.int64(game.split_hands[half, at(done + 1 + waiting)])


@inline
def _settle(game: Game, seat: Seat, outcome: Whole) -> None:
    result = game.showdown[seat.finals[0], outcome]
    for hand in range(1, seat.hands):
        result = game.plus_hand[result, game.showdown[seat.finals[hand], outcome]]
    if seat.answer == game.insured:
        result = game.plus_insurance[result, at(game.is_blackjack[outcome])]
    seat.result = result


@bare_kernel
def play_round(game: Game, shoes: Shoes, table: Table, lane: int) -> None:
    """Play a lane's next round, and leave each seat's `result`. `move_on` then takes its cards."""
    start = np.int64(shoes.next[lane])
    dealt = place = start + 2 * table.size + 1 + game.peek
    # With no hole card, the tables ignore the card that is read in its place.
    up, hole = _card(shoes, lane, dealt - 1), shoes.cards[at(dealt - 2)]
    facing, hidden = game.facing[up, hole], shoes.weights[hole] * game.peek
    needs = 0
    for number in range(table.size):
        seat = table.seats[number]
        first, second = shoes.cards[at(start + 2 * number)], shoes.cards[at(start + 2 * number + 1)]
        # Offers are answered before any seat plays, and so by the count after the deal.
        answer = game.declined
        if game.offered[facing]:
            answer = _decide(game, shoes, game.offers[second, facing, first], dealt, hidden)
        seat.answer = state = answer
        if answer >= game.declined:
            state = _decide(game, shoes, game.openings[second, facing, first], place, hidden)
        place, its_needs = _play_seat(game, shoes, lane, seat, state, place, hidden)
        needs = max(needs, its_needs, _SECOND_CARD if answer == game.insured else 0)
    dealer, place = _skip_ahead(
        game, shoes, lane, np.int64(game.dealer[up, at(needs), hole]), place
    )
    while dealer >= game.first_live:
        dealer = game.after_one[at(dealer), _card(shoes, lane, place)]
        place += 1
    for number in range(table.size):
        _settle(game, table.seats[number], at(dealer) // at(SPACING))
    table.end = place


@bare_kernel
def play_in_order(
    game: Game,
    shoes: Shoes,
    table: Table,
    rounds: int,
    tally: NDArray[np.int64],
    squares: NDArray[np.float64],
    history: NDArray[np.float64],
) -> None:
    """Deal `rounds` from one shoe after another, and add them up as `job.Sums` says.

    A `history` that is not empty gets each round's bucket and the first seat's net.
    """
    shuffle(shoes, 0)
    for number in range(rounds):
        bucket = at(bucket_at(game, shoes, shoes.next[0], 0))
        play_round(game, shoes, table, 0)
        move_on(shoes, 0, table.end)
        net = 0.0
        for seat in range(table.size):
            result = table.seats[seat].result
            tally[bucket, result] += 1
            net += game.nets[result]
        squares[bucket] += net * net
        if len(history):
            history[number, 0], history[number, 1] = bucket, game.nets[table.seats[0].result]
