"""The solver's loops over the player's hands. They know how cards are drawn, and no rule.

The dealer's second card is treated as if it came after the player's draws, which changes no odds.

Busts are never listed. Take hard 16, which may hit. If every card busted it, hitting would be
worth `bust`: the payout of a bust against the dealer's odds. The cards that do not bust it, ace
to 5, each gain something over that. So

    hit = bust + the sum over those cards of  chance * (value of the new hand - its own `bust`)
"""

from typing import Any, NamedTuple

import numpy as np

from upcard.blackjack.exact.hands import BUST, Flags, Floats, Ints, Policy
from upcard.kernels.jit import at, inline, kernel

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
# In a policy: whichever legal action is worth most.
BEST = -1
# Actions this close in value are equal, and the earlier one in the list above is taken.
TIE = 1e-13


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
        hand, row = at(possible[place]), at(min(place, len(odds) - 1))
        state = at(hands.state[hand])
        share = one_over(pile.size - pile.spent * hands.size[hand])
        for column in range(10):
            chances[column] = _left(pile, hands.cards[hand, column], column) * share
        for layer in range(len(policy)):
            if not moves.allowed[layer, state, STAND]:
                continue
            bust = _worth(payouts, moves.busts[layer], odds, row)
            best, most = STAND, -np.inf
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
                values[layer, hand, action] = value
                if value > most + TIE:
                    best, most = action, value
            if policy[layer, hand] == BEST:
                policy[layer, hand] = best
            over_bust[layer, hand + at(1)] = values[layer, hand, policy[layer, hand]] - bust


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


@inline
def _add_payout(
    paid: Floats, row: Any, weight: float, payouts: Floats, plus: Any, less: Any
) -> None:
    for outcome in range(payouts.shape[1]):
        paid[row, outcome] += weight * (payouts[plus, outcome] - payouts[less, outcome])


@kernel
def spread_split(
    pile: Pile,
    hands: HandList,
    moves: Moves,
    policy: Policy,
    payouts: Floats,
    pair: int,
    opening: Floats,
    flows: Floats,
    held: Ints,
    paid: Floats,
) -> int:
    """Play out a split hand with 1, 2, ... other cards of the pair gone, all at once.

    `pair` is the pair's column, and `opening[layer, column, m]` weighs the hand's second card with
    m + 1 others gone. Each hand that is paid gets a row of `held` (the hand, the pair's column and
    how many others are gone) and a row of `paid` (its weight times its payouts, of which the last
    row is zeros). Returns the number of rows. `flows[hand, layer, m]` is scratch, zero before
    and after.
    """
    layers, _, terms = opening.shape
    reached = np.zeros(len(hands.size), np.bool_)
    for column in range(10):
        hand = hands.link[hands.link[0, pair], column]
        reached[hand] = True
        for layer in range(layers):
            for m in range(terms):
                flows[hand, layer, m] = opening[layer, column, m]
    rows = 0
    for number in range(len(reached)):
        if not reached[number]:
            continue
        hand, state = at(number), at(hands.state[number])
        for m in range(terms):
            row, is_paid = at(rows), False
            for outcome in range(paid.shape[1]):
                paid[row, outcome] = 0
            for layer in range(layers):
                weight = flows[hand, layer, m]
                if weight == 0:
                    continue
                flows[hand, layer, m] = 0
                action, into = policy[layer, hand], layer
                # A hand is charged its layer's bust on entering it, and repaid on leaving.
                owed = moves.busts[layer] if hands.size[hand] > 2 else len(payouts) - 1
                if _takes_a_card(action):
                    into = layer if action == HIT else moves.doubled[layer, state]
                    final = moves.busts[into]
                    share = weight * one_over(pile.size - pile.spent * (hands.size[hand] + m + 1))
                    for column in range(10):
                        after = hands.link[hand, column]
                        if after != BUST:
                            gone = hands.cards[hand, column] + (m + 1) * (column == pair)
                            flows[at(after), at(into), m] += share * _left(pile, gone, column)
                            reached[at(after)] = True
                else:
                    final = (moves.surrenders if action == SURRENDER else moves.stands)[
                        layer, state
                    ]
                if final != owed:
                    _add_payout(paid, row, weight, payouts, final, owed)
                    is_paid = True
            if is_paid:
                held[row, 0], held[row, 1], held[row, 2] = hand, pair, m + 1
                rows += 1
    return rows
