"""Action masks: how an environment shows one, and how a policy that is being graded gets one."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.errors import UpcardError, quoted

Mask = NDArray[np.int8]
# A policy as grading calls it: with an observation and its mask.
Policy = Callable[[Any, Mask], Any]


class Masked:
    """Gives an environment `action_masks`, where maskable agents look for the legal actions."""

    _graded_mask: Mask | None = None

    def _mask(self) -> Mask:
        raise NotImplementedError

    def action_masks(self) -> Any:
        """`info["action_mask"]` as booleans. During grading, the mask of what is being asked."""
        return (self._mask() if self._graded_mask is None else self._graded_mask).astype(bool)

    def showing_mask(self, policy: Policy) -> Policy:
        """`policy`, made to find the right mask if it or a wrapper calls `action_masks`."""

        def asked(observation: Any, mask: Mask) -> Any:
            before, self._graded_mask = self._graded_mask, mask
            try:
                return policy(observation, mask)
            finally:
                self._graded_mask = before

        return asked


def taking_mask(policy: Callable[..., Any]) -> Policy:
    """A user's `policy(observation)` or `policy(observation, mask)`, as one that takes both.

    An argument that has a default is given the mask only if "mask" is in its name.

    >>> taking_mask(lambda observation, limit=17: limit)("seen", np.ones(2, np.int8))
    17
    """
    if not callable(policy):
        raise UpcardError(f"a policy is a function of the observation, not {quoted(policy)}.")
    try:
        arguments = list(inspect.signature(policy).parameters.values())[1:]
    except ValueError:  # Some built-in functions do not tell their arguments.
        arguments = []
    named = [each for each in arguments if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    required = [each for each in named if each.default is each.empty]
    if len(required) > 1:
        raise UpcardError(
            "a policy takes the observation, or the observation and the mask. This one also "
            f"needs {', '.join(each.name for each in required[1:])}."
        )
    for each in required or [each for each in named if "mask" in each.name]:
        if each.kind is each.POSITIONAL_ONLY:
            return policy
        return lambda observation, mask, name=each.name: policy(observation, **{name: mask})  # type: ignore[misc]
    return lambda observation, mask: policy(observation)


def one_at_a_time(batched: Policy) -> Policy:
    """A policy that takes batches, asked about batches of one."""
    return lambda observation, mask: batched(np.array([observation]), mask[None])[0]
