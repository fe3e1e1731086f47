"""Ranks and suits, for the few cards that need them.

Play goes by values, so a shoe is shuffled as values. A card gets its rank and suit when a side
bet or a bonus first asks, by a fair draw from the cards of that value that have not been named
yet. In one deck, the first seven that is asked about is any of four, and the next any of three.
That gives the same odds as a shoe of whole cards, whichever cards are asked about.
"""

import numpy as np

from upcard.blackjack.sim.layout import UNNAMED, Game, Shoes, Table, Whole
from upcard.kernels.jit import at, inline
from upcard.kernels.sfc64 import below


@inline
def whole_card(shoes: Shoes, lane: Whole, place: Whole) -> Whole:
    """The card at `place`, as its place in `cards.DECK`."""
    name = shoes.names[at(place)]
    if name == UNNAMED:
        value, pool = shoes.cards[at(place)], shoes.pool[at(lane)]
        first, left = shoes.pool_start[value], shoes.pool_left[at(lane), value]
        pick, last = at(first + below(shoes.naming, left)), at(first + left - 1)
        # Named cards gather at the end, so the pool is whole again at the next shuffle.
        name = pool[pick]
        pool[pick], pool[last] = pool[last], name
        shoes.names[at(place)] = name
        shoes.pool_left[at(lane), value] = left - (not shoes.infinite)
    return name


@inline
def settle_side_bets(game: Game, shoes: Shoes, table: Table, lane: Whole, seat: Whole) -> None:
    """After `play_round`: set the seat's `side_outcomes`, each a place in its bet's payouts."""
    start = np.int64(shoes.next[at(lane)]) + 2 * seat
    first, second = whole_card(shoes, lane, start), whole_card(shoes, lane, start + 1)
    up = whole_card(shoes, lane, table.up_place)
    size = 1 + game.peek + table.end - table.dealer_place
    other = shoes.cards[at(table.up_place - 1 if game.peek else table.dealer_place)]
    blackjack = (size > 1) & (game.makes_21[shoes.cards[at(table.up_place)], other] != 0)
    for bet in range(at(game.side_bets)):
        if game.is_on_dealer[bet]:
            outcome = game.by_dealer[bet, at(size), game.dealer_points[table.outcome]]
        else:
            outcome = game.by_deal[bet, at(blackjack), first, second, up]
        table.seats[at(seat)].side_outcomes[bet] = outcome
