"""Ask a policy through an environment's wrappers, and leave the wrappers as they were."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import ActionWrapper, ObservationWrapper, Wrapper, wrappers
from gymnasium.vector import VectorActionWrapper, VectorObservationWrapper, VectorWrapper

from upcard.envs.masks import Mask, Policy
from upcard.errors import UpcardError

_OBSERVING = ObservationWrapper | VectorObservationWrapper
_ACTING = ActionWrapper | VectorActionWrapper
# What these pass on depends on the steps before, which exact grading does not take.
_REMEMBERING = (wrappers.TimeAwareObservation, wrappers.DelayObservation, wrappers.StickyAction)


class NotExactError(UpcardError):
    """No exact value can be worked out, though one could be estimated from games."""


class Wrappers:
    """What the wrappers of `env` do to observations and actions. `inner` is inside them all."""

    def __init__(self, env: Any) -> None:
        # Observations pass from the inside out, and actions from the outside in.
        self._observing: list[Callable[[Any], Any]] = []
        self._acting: list[Callable[[Any], Any]] = []
        while isinstance(env, Wrapper | VectorWrapper):
            if is_seen_by_the_policy(env):
                self._add(env)
            env = env.env
        self.inner = env

    def _add(self, wrapper: Any) -> None:
        if isinstance(wrapper, _REMEMBERING) or not isinstance(wrapper, _OBSERVING | _ACTING):
            raise NotExactError(
                f"cannot grade exactly through {type(wrapper).__name__}: only an "
                "ObservationWrapper or an ActionWrapper with no memory may change what the policy "
                "sees and does."
            )
        twin, is_vector = frozen(wrapper), isinstance(wrapper, VectorWrapper)
        if isinstance(wrapper, _OBSERVING):
            self._observing.insert(0, twin.observations if is_vector else twin.observation)
        else:
            self._acting.append(twin.actions if is_vector else twin.action)

    def around(self, policy: Policy) -> Policy:
        """The policy as the inner environment meets it."""
        if not self._observing and not self._acting:
            return policy

        def asked(observation: Any, mask: Mask) -> Any:
            return _passed(policy(_passed(observation, self._observing), mask), self._acting)

        return asked

    def around_many(self, policy: Policy, batched: bool) -> Policy:
        """As `around`, for an array of observations that share a mask.

        A `batched` policy is given them all at once, with the mask in a row for each.
        """
        if not batched:
            one = self.around(policy)
            return lambda observations, mask: [one(each, mask.copy()) for each in observations]

        def asked(observations: Any, mask: Mask) -> Any:
            if self._observing:
                observations = np.array([_passed(each, self._observing) for each in observations])
            actions = policy(observations, np.tile(mask, (len(observations), 1)))
            return [_passed(each, self._acting) for each in actions] if self._acting else actions

        return asked


def _passed(value: Any, steps: list[Callable[[Any], Any]]) -> Any:
    for step in steps:
        value = step(value)
    return value


def is_seen_by_the_policy(wrapper: Any) -> bool:
    """Whether it changes observations or actions, and does not just watch or change rewards."""
    spaces = [(each.observation_space, each.action_space) for each in (wrapper, wrapper.env)]
    return isinstance(wrapper, _OBSERVING | _ACTING) or spaces[0] != spaces[1]


def frozen(wrapper: Any) -> Any:
    """A copy of one wrapper, around the same environment, that gathers no more statistics."""
    try:
        twin = copy.deepcopy(wrapper, {id(wrapper.env): wrapper.env})
    except (TypeError, RuntimeError):  # It holds an open file, a lock or a network in training.
        twin = copy.copy(wrapper)
    if hasattr(twin, "update_running_mean"):
        twin.update_running_mean = False
    return twin
