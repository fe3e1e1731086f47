"""The value of splitting a pair, from the single hands that `resplits` weighs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.exact import kernels
from upcard.blackjack.exact.choices import BLACKJACK, for_kernels
from upcard.blackjack.exact.dealer import hand_list, odds_against
from upcard.blackjack.exact.hands import Floats, Policy
from upcard.blackjack.exact.kernels import PAIRS_GONE, Paid
from upcard.blackjack.exact.resplits import hands_made
from upcard.blackjack.plays import VALUES, Ending, HandState

if TYPE_CHECKING:
    from upcard.blackjack.exact.up_card import UpCard


def split_values(facing: "UpCard", policy: Policy, pairs: Sequence[HandState]) -> Floats:
    """By column, the value before the peek of splitting each pair, and again whenever allowed."""
    payouts = facing.choices.payouts.copy()
    blackjack = facing.blackjack_against(facing.hands.two_cards.diagonal())
    if facing.takes_one_bet:
        payouts[:, BLACKJACK] = 0
        return _all_hands(facing, policy, pairs, payouts) + facing.first_bet_lost * blackjack
    values = _all_hands(facing, policy, pairs, payouts)
    if plays.shares_one_bet(facing.rules, Ending.STOOD) and blackjack.any():
        values += _bets_returned(facing, policy, pairs, blackjack)
    return values


def _all_hands(
    facing: "UpCard", policy: Policy, pairs: Sequence[HandState], payouts: Floats
) -> Floats:
    """By column, the sum of `payouts` over all the hands of a split."""
    pile = facing.pile
    ways = {pair.pair - 1: facing.choices.split(pair) for pair in pairs}
    payouts = for_kernels(payouts)
    busts = np.vstack([payouts[facing.moves.busts], np.zeros_like(payouts[0])])
    over_busts = (payouts[:, None] - busts).reshape(-1, payouts.shape[1])
    room = int(facing.hands.holding[list(ways)].sum()) * len(policy)
    paid = Paid(np.empty((room, 3), np.int32), np.empty((room, PAIRS_GONE)), over_busts)
    given, rows = (pile, hand_list(), facing.moves, policy), 0
    for column, (first, others, limit) in ways.items():
        facing.check_split(column + 1, policy, {first, others}, limit)
        opening = np.zeros((len(policy), len(VALUES), PAIRS_GONE))
        opening[first] = facing.opening_weights(limit)[0, column]
        opening[others] += facing.opening_weights(limit)[1, column]
        rows = kernels.spread_split(*given, column, opening, paid, rows)
    paid = Paid(paid.held[:rows], paid.weights[:rows], over_busts)
    odds = odds_against(facing.terms, pile, paid)
    won = np.einsum("ro,ro->r", over_busts.take(paid.held[:, 2], axis=0), odds)
    return np.bincount(paid.held[:, 1], won, len(VALUES)).astype(np.float64)


def _bets_returned(
    facing: "UpCard", policy: Policy, pairs: Sequence[HandState], blackjack: Floats
) -> Floats:
    """What `bb+1` gives back: each live hand was charged a bet, and the seat loses only one.

    The expected number of live hands is exact. The chance that there is none takes the hands as
    independent, which is the solver's one approximation.
    """
    rules, choices, pile = facing.rules, facing.choices, facing.pile
    charged = np.zeros_like(choices.payouts)
    sharing = [plays.shares_one_bet(rules, hand.ending) for hand in choices.finals]
    charged[:, BLACKJACK] = sharing & (choices.payouts[:, BLACKJACK] < 0)
    paid_for = [pair for pair in pairs if plays.after_split(rules, pair)[1].stake]
    returned = _all_hands(facing, policy, paid_for, charged) if paid_for else np.zeros(len(VALUES))
    for pair in paid_for:
        column = pair.pair - 1
        if blackjack[column] > 0:
            # The pair is gone from the pile, and so is the card that makes the blackjack.
            gone = 2 + (plays.hole_for_blackjack(rules, facing.up) == pair.pair)
            left = pile.counts[column] - pile.spent * gone, pile.size - pile.spent * 3
            made = hands_made(choices.split(pair)[-1], *left, pile.spent)
            mean = sum(count * chance for count, chance in made.items())
            live = returned[column] / blackjack[column] / mean
            none_live = sum(chance * (1 - live) ** count for count, chance in made.items())
            returned[column] -= blackjack[column] * (1 - none_live)
    return returned
