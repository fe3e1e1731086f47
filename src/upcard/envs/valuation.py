"""Ask a policy about every observation that can come, and hand its answers to the solver."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.counting import MAX_COUNT
from upcard.blackjack.exact.choices import ACTIONS
from upcard.blackjack.exact.hands import Floats, Policy, hands
from upcard.blackjack.exact.kernels import SPLIT, STAND, SURRENDER
from upcard.blackjack.exact.solver import solve
from upcard.blackjack.exact.up_card import UpCard
from upcard.blackjack.plays import VALUES, Action, HandState
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import check_counts
from upcard.envs.observation import Observation, answers, check_action, observe
from upcard.errors import UpcardError, check_whole


@dataclass
class Valuation:
    """With `counting` and no `count`, the policy must play alike at every count."""

    rules: Rules
    policy: Callable[[Any], Any]
    count: int | None
    counting: bool
    _answers: dict[Observation, Action] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.count is not None:
            self.count = check_whole("count", self.count, -MAX_COUNT, MAX_COUNT)
            if self.count and not self.counting:
                raise UpcardError("this environment keeps no count, so it is always 0.")

    def value(self, shoe: Iterable[int] | None) -> float:
        counts = None if shoe is None else check_counts(shoe)
        solution = solve(self.rules, counts)
        facing = [solution.against(up) for up in VALUES if counts is None or counts[up - 1]]
        return float(sum(up.chance * self._against(up) for up in facing))

    def _against(self, facing: UpCard) -> float:
        table, up, choices = hands(), facing.up, facing.choices
        dealt = table.two_cards
        facing.check_hands(dealt[facing.deal > 0])
        by_state = np.full((len(choices.layers), len(table.states)), STAND, np.int8)
        for layer, states in enumerate(choices.states):
            by_state[layer, list(states)] = [self._play(state, up) for state in states.values()]
        policy = by_state.take(table.state, axis=1)
        first = policy[0, dealt]
        insured = np.zeros(first.shape, bool)
        for one, other in np.ndindex(first.shape):
            state = table.states[table.state[dealt[one, other]]]
            if self._surrenders_early(state, up):
                first[one, other] = SURRENDER
            elif self._insures(state, up):
                insured[one, other] = True
        values = facing.evaluate(policy)[0]
        pairs = [pair for pair in facing.pairs if first[pair - 1, pair - 1] == SPLIT]
        values[dealt.diagonal(), SPLIT] = self._splits(facing, policy, pairs)
        insurance = insured * _insurance(facing.blackjack[dealt])
        return float((facing.deal * (values[dealt, first] + insurance)).sum())

    def _splits(self, facing: UpCard, policy: Policy, pairs: list[int]) -> Floats:
        """An observation does not count the hands, so a pair is resplit always or never."""
        states = []
        for pair in pairs:
            state, again = HandState.of([pair, pair]), HandState.of([pair, pair], hands=2)
            if (play := self._play(again, facing.up)) != SPLIT:
                policy[facing.choices.layer_of(again), hands().index([pair, pair])] = play
                state = state._replace(hands=self.rules.max_hands - 1)
            states.append(state)
        return facing.split_values(policy, states)

    def _play(self, state: HandState, up: int) -> int:
        if state.size < 2 or plays.forced_ending(self.rules, state):
            return STAND
        return ACTIONS.index(self._ask(state, up, plays.legal_after_peek(self.rules, state, up)))

    def _surrenders_early(self, state: HandState, up: int) -> bool:
        if not plays.surrenders_early(self.rules, up) or plays.forced_ending(self.rules, state):
            return False
        return self._ask(state, up, (Action.SURRENDER, Action.DECLINE)) is Action.SURRENDER

    def _insures(self, state: HandState, up: int) -> bool:
        """Even money is offered only where it comes to the same as insurance."""
        offer = plays.insurance_offer(
            self.rules, up, plays.is_blackjack(self.rules, state.total, 2)
        )
        if offer is None:
            return False
        return self._ask(state, up, (Action.INSURE, Action.DECLINE)) is Action.INSURE

    def _ask(self, state: HandState, up: int, legal: tuple[Action, ...]) -> Action:
        observation = observe(self.rules, state, up, legal).at(self.count or 0)
        if observation not in self._answers:
            self._answers[observation] = self._steady_answer(observation, legal)
        return self._answers[observation]

    def _steady_answer(self, observation: Observation, legal: tuple[Action, ...]) -> Action:
        choices = answers(legal)

        def answer(seen: Observation) -> Action:
            given = self.policy(seen)
            try:
                return choices[check_action(given)]
            except UpcardError as error:
                raise UpcardError(f"{error} The policy gave that for {seen}.") from None

        action = answer(observation)
        if answer(observation) is not action:
            raise UpcardError(
                f"the policy gave two answers to {observation}. Only one that always plays an "
                "observation the same way has an exact value here: turn its exploration off."
            )
        if self.counting and self.count is None:
            for count in range(-MAX_COUNT, MAX_COUNT + 1):
                if answer(observation.at(count)) is not action:
                    raise UpcardError(
                        f"the policy plays {observation} otherwise at a count of {count}, and the "
                        "count moves with each card. Give count=N to grade its play at one count."
                    )
        return action


def _insurance(blackjack: Floats) -> Floats:
    won, lost = (float(plays.insurance_payout(outcome)) for outcome in (True, False))
    return blackjack * won + (1 - blackjack) * lost
