"""The solver's loops over the player's hands. They know how cards are drawn, and no rule.

The dealer's second card is treated as if it came after the player's draws, which changes no odds.

Busts are never listed. Take hard 16, which may hit. If every card busted it, hitting would be
worth `bust`: the payout of a bust against the dealer's odds. The cards that do not bust it, ace
to 5, each gain something over that. So

    hit = bust + the sum over those cards of  chance * (value of the new hand - its own `bust`)
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.exact.hands import BUST, Flags, Floats, Ints, Policy
from upcard.kernels.jit import at, inline, kernel

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
# In a policy: whichever legal action is worth most.
BEST = -1
# Actions this close in value are equal, and the earlier one in the list above is taken.
TIE = 1e-13
# A split hand is valued with fewer than this many other cards of its pair gone. See `resplits`.
PAIRS_GONE = 6


class Pile(NamedTuple):
    """The shoe without the up card. A draw takes `spent` from it: 1, or 0 if it is infinite."""

    counts: Floats
    size: float
    spent: float


class HandList(NamedTuple):
    """The arrays of `Hands` that the kernels read."""

    cards: Ints
    link: Ints
    size: Ints
    state: Ints


class Moves(NamedTuple):
    """By layer and state: the legal actions, the rows of the payouts for standing and for
    surrendering, and the layer that a double leads to. `busts` is by layer, a bust's row."""

    allowed: Flags
    stands: Ints
    surrenders: Ints
    doubled: Ints
    busts: Ints


@inline
def one_over(cards: float) -> float:
    """The chance of one given card, or 0 if none is left."""
    return 1.0 / cards if cards > 0.5 else 0.0


@inline
def _takes_a_card(action: Any) -> Any:
    return (action == HIT) | (action == DOUBLE)


@inline
def _left(pile: Pile, held: Any, column: Any) -> float:
    left: float = pile.counts[column] - pile.spent * held
    return left if left > 0 else 0.0


@inline
def _worth(payouts: Floats, final: Any, odds: Floats, row: Any) -> float:
    worth = 0.0
    for outcome in range(payouts.shape[1]):
        worth += payouts[at(final), outcome] * odds[row, outcome]
    return worth


@inline
def _gain(hands: HandList, hand: Any, chances: Floats, over_bust: Floats, layer: Any) -> float:
    gain = 0.0
    for column in range(10):
        gain += chances[column] * over_bust[at(layer), at(hands.link[hand, column] - BUST)]
    return gain


@kernel
def play_backward(
    pile: Pile,
    hands: HandList,
    moves: Moves,
    possible: Ints,
    payouts: Floats,
    odds: Floats,
    policy: Policy,
    values: Floats,
) -> None:
    """Fill `values[layer, hand, action]` for the `possible` hands, from the longest down.

    `odds` has a row for each of those hands. `policy[layer, hand]` is the action taken on reaching
    a hand. Where it is `BEST`, the best action is written in its place.
    """
    # Entry 0 stands for a bust, and a hand's entry is one past its number.
    over_bust = np.zeros((len(policy), len(hands.size) + 1))
    chances = np.empty(10)
    for place in range(len(possible) - 1, -1, -1):
        hand, row = at(possible[place]), at(place)
        state = at(hands.state[hand])
        share = one_over(pile.size - pile.spent * hands.size[hand])
        for column in range(10):
            chances[column] = _left(pile, hands.cards[hand, column], column) * share
        for layer in range(len(policy)):
            if not moves.allowed[layer, state, STAND]:
                continue
            bust = _worth(payouts, moves.busts[layer], odds, row)
            wanted, chosen = policy[layer, hand], -np.inf
            for action in (STAND, HIT, DOUBLE, SURRENDER):
                if not moves.allowed[layer, state, action]:
                    continue
                if action == HIT:
                    value = bust + _gain(hands, hand, chances, over_bust, layer)
                elif action == DOUBLE:
                    doubled = moves.doubled[layer, state]
                    value = _worth(payouts, moves.busts[doubled], odds, row)
                    value += _gain(hands, hand, chances, over_bust, doubled)
                else:
                    finals = moves.stands if action == STAND else moves.surrenders
                    value = _worth(payouts, finals[layer, state], odds, row)
                if layer < len(values):
                    values[layer, hand, action] = value
                if action == wanted or (wanted == BEST and value > chosen + TIE):
                    policy[layer, hand], chosen = action, value
            if hands.size[hand] > 2:  # Only a card drawn leads here.
                over_bust[layer, hand + at(1)] = chosen - bust


@kernel
def play_forward(pile: Pile, hands: HandList, moves: Moves, policy: Policy, reach: Floats) -> None:
    """Spread `reach[layer, hand]`, the chance of starting with a hand, to the hands drawn from it.

    If 10,2 is dealt 2% of the time and hits, 10,2,5 gains 2% times the chance of a 5.
    """
    for hand in range(len(hands.size)):
        share = one_over(pile.size - pile.spent * hands.size[hand])
        for layer in range(len(policy)):
            action = policy[layer, hand]
            if reach[layer, hand] == 0 or not _takes_a_card(action):
                continue
            into = layer if action == HIT else moves.doubled[layer, hands.state[hand]]
            for column in range(10):
                if hands.link[hand, column] != BUST:
                    chance = _left(pile, hands.cards[hand, column], column) * share
                    reach[into, hands.link[hand, column]] += reach[layer, hand] * chance


class Paid(NamedTuple):
    """Rows of hands that are paid, for `sum_odds`.

    A row of `held` is a hand, a pair's column and a row of `payouts`. `weights[row, m]` weighs the
    hand with m more cards of that column gone.
    """

    held: NDArray[np.int32]
    weights: Floats
    payouts: Floats


@kernel
def spread_split(
    pile: Pile,
    hands: HandList,
    moves: Moves,
    policy: Policy,
    pair: int,
    opening: Floats,
    paid: Paid,
    rows: int,
) -> int:
    """Play out a split hand with 0, 1, 2, ... other cards of the pair gone, all at once.

    `pair` is the pair's column, and `opening[layer, column, m]` weighs the hand's second card with
    m others gone. Each hand that is paid is added to the first `rows` of `paid`, and the new number
    of rows is returned. `paid.payouts` is by final hand and then by layer: what the hand wins over
    a bust in that layer, and in one more layer, what it wins outright.
    """
    layers = len(policy)
    # Few hands are reached, so each is given a row of `flows` as it comes. Row 0 is none.
    slots, used = np.zeros((len(hands.size), layers), np.int16), 0
    reached = np.zeros(len(hands.size), np.bool_)
    flows, shares = np.empty((slots.size, PAIRS_GONE)), np.empty(PAIRS_GONE)
    for layer in range(layers):
        for column in range(10):
            hand, used = hands.link[hands.link[0, pair], column], used + 1
            for m in range(PAIRS_GONE):
                flows[used, m] = opening[layer, column, m]
                if flows[used, m] != 0:
                    slots[hand, layer], reached[hand] = used, True
    for hand in range(at(len(reached))):
        for layer in range(layers if reached[hand] else 0):
            slot, action, state = at(slots[hand, layer]), policy[layer, hand], hands.state[hand]
            if slot == 0:
                continue
            if _takes_a_card(action):
                into = at(layer if action == HIT else moves.doubled[layer, state])
                final = moves.busts[into]
                for m in range(PAIRS_GONE):
                    left = pile.size - pile.spent * (hands.size[hand] + m)
                    shares[m] = flows[slot, m] * one_over(left)
                for column in range(10):
                    if hands.link[hand, column] == BUST:
                        break
                    after = at(hands.link[hand, column])
                    if slots[after, into] == 0:
                        used += 1
                        slots[after, into], reached[after] = used, True
                        for m in range(PAIRS_GONE):
                            flows[at(used), m] = 0
                    for m in range(PAIRS_GONE):
                        gone = hands.cards[hand, column] + m * (column == pair)
                        flows[at(slots[after, into]), m] += shares[m] * _left(pile, gone, column)
            else:
                final = (moves.surrenders if action == SURRENDER else moves.stands)[layer, state]
            # A hand that draws is paid a bust, and the hands that it becomes are paid the rest.
            has_drawn = hands.size[hand] > 2
            if not has_drawn or final != moves.busts[layer]:
                row, rows = at(rows), rows + 1
                paid.held[row, 0], paid.held[row, 1] = hand, pair
                paid.held[row, 2] = final * (layers + 1) + (layer if has_drawn else layers)
                for m in range(PAIRS_GONE):
                    paid.weights[row, m] = flows[slot, m]
    return rows
