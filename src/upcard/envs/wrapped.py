"""Ask a policy through an environment's wrappers, and leave the wrappers as they were."""

import copy
from typing import Any

from gymnasium import ActionWrapper, ObservationWrapper, Wrapper, wrappers
from gymnasium.vector import VectorActionWrapper, VectorObservationWrapper, VectorWrapper

from upcard.envs.masks import Policy
from upcard.errors import UpcardError

_OBSERVING = ObservationWrapper | VectorObservationWrapper
_ACTING = ActionWrapper | VectorActionWrapper
# What these pass on depends on the steps before, which exact grading does not take.
_REMEMBERING = (wrappers.TimeAwareObservation, wrappers.DelayObservation, wrappers.StickyAction)


def unwrap(policy: Policy, env: Any) -> tuple[Policy, Any]:
    """The environment inside all the wrappers, and the policy as that environment meets it."""
    while isinstance(env, Wrapper | VectorWrapper):
        if is_seen_by_the_policy(env):
            policy = _through(frozen(env), policy)
        env = env.env
    return policy, env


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


def _through(wrapper: Any, policy: Policy) -> Policy:
    if isinstance(wrapper, _REMEMBERING) or not isinstance(wrapper, _OBSERVING | _ACTING):
        raise UpcardError(
            f"cannot grade exactly through {type(wrapper).__name__}: only an ObservationWrapper "
            "or an ActionWrapper with no memory may change what the policy sees and does."
        )
    batched = isinstance(wrapper, VectorWrapper)
    if isinstance(wrapper, _OBSERVING):
        seen = getattr(wrapper, "observations" if batched else "observation")
        return lambda observation, mask: policy(seen(observation), mask)
    meant = getattr(wrapper, "actions" if batched else "action")
    return lambda observation, mask: meant(policy(observation, mask))
