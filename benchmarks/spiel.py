"""OpenSpiel's `oh_hell` in step with our engine, and its ISMCTS as a bot of ours."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, cast

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from upcard.cards import DECK, Card
from upcard.judgement import Bot, Rules, View
from upcard.judgement.search.decision import Decision
from upcard.judgement.search.trajectory import from_first, members, move_of
from upcard.judgement.view import Action

SIMULATIONS = 100
# Of 2, 5, 10 and 20, the one with which the stock bot made most bids against random players.
EXPLORATION = 10.0

_FIRST_BID = 52
_NUMBERS = {card: 4 * (card.rank - 2) + "CDSH".index(card.suit) for card in DECK}
_CARDS = {number: card for card, number in _NUMBERS.items()}
_NUMBER_OF_BIT = {move_of(card): number for card, number in _NUMBERS.items()}


def rules(cards: int = 7, rounds: int = 1) -> Rules:
    """OpenSpiel's game always has the hook and a turned card."""
    return Rules(cards=cards, rounds=rounds, trump="turned", hook=True)


@cache
def oh_hell(players: int = 4, cards: int = 7) -> Any:
    settings = {"players": players, "num_tricks_fixed": cards, "off_bid_penalty": True}
    return pyspiel.load_game("oh_hell", settings)


def number_of(action: Action) -> int:
    return _NUMBERS[action] if isinstance(action, Card) else _FIRST_BID + action


def action_of(number: int) -> Action:
    return _CARDS[number] if number < _FIRST_BID else number - _FIRST_BID


def state_of(view: View, hands: Sequence[Sequence[int]]) -> Any:
    """OpenSpiel's state of the round in `view`, had each seat been dealt these card numbers."""
    state = oh_hell(view.players, view.cards).new_initial_state()
    dealer = (view.first - 1) % view.players
    dealt = [number for row in zip(*hands, strict=True) for number in row]
    bids = [_FIRST_BID + bid for bid in from_first(view.bids, view.first) if bid is not None]
    played = [number for _, number in _plays(view)]
    for number in (view.cards, dealer, *dealt, _NUMBERS[cast(Card, view.turned)], *bids, *played):
        state.apply_action(number)
    return state


def _plays(view: View) -> Iterator[tuple[int, int]]:
    for leader, cards, *_ in (*view.tricks, (view.leader, view.board)):
        for place, card in enumerate(cards):
            yield (leader + place) % view.players, _NUMBERS[card]


def numbers_of(hands: Sequence[Sequence[Card]]) -> list[list[int]]:
    return [[_NUMBERS[card] for card in hand] for hand in hands]


class HonestSearch(Bot):
    """OpenSpiel's Python ISMCTS, given deals drawn evenly from all that its seat cannot see."""

    def bid(self, view: View) -> int:
        return cast(int, self.act(view))

    def play(self, view: View) -> Card:
        return cast(Card, self.act(view))

    def act(self, view: View) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        seed = self.rng.getrandbits(31)
        rng, worlds = np.random.RandomState(seed), self._worlds(view, seed)
        search = ismcts.ISMCTSBot(
            oh_hell(view.players, view.cards),
            mcts.RandomRolloutEvaluator(1, rng),
            EXPLORATION,
            SIMULATIONS,
            random_state=rng,
        )
        search.set_resampler(lambda state, seat: next(worlds))
        return action_of(int(search.step(next(worlds))))

    def _worlds(self, view: View, seed: int) -> Iterator[Any]:
        played = [[n for by, n in _plays(view) if by == seat] for seat in range(view.players)]
        for deal in Decision(view, seed).uniform_deals(SIMULATIONS + 1):
            held = from_first(deal["hands"][: view.players].tolist(), -view.first)
            hidden = ([_NUMBER_OF_BIT[bit] for bit in members(hand)] for hand in held)
            yield state_of(view, [a + b for a, b in zip(played, hidden, strict=True)])


def stock_move(state: Any, seed: int) -> Action:
    """The move of OpenSpiel's C++ ISMCTS, whose sampler knows which cards were not dealt."""
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    search = pyspiel.ISMCTSBot(seed, rollouts, EXPLORATION, SIMULATIONS, final_policy_type=policy)
    return action_of(search.step(state))
