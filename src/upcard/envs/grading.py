"""Grade a policy in the blackjack environment as it was made, wrappers and all."""

from collections.abc import Callable, Iterable
from typing import Any

import gymnasium

from upcard.envs.blackjack import BlackjackEnv
from upcard.envs.masks import taking_mask
from upcard.envs.wrapped import unwrap
from upcard.errors import UpcardError, quoted

Policy = Callable[..., Any]


def exact_value(
    policy: Policy,
    env: gymnasium.Env[Any, Any] | None = None,
    *,
    shoe: Iterable[int] | None = None,
    count: int | None = None,
) -> float:
    """The expected reward of one round off the top of the shoe, with no sampling.

    `policy` is a function from an observation of `env` (by default, the standard table) to an
    action. `shoe` is the cards left before the deal, ace to ten; by default, all. A policy whose
    play depends on the count is graded only at a given `count`, which is held for the round.
    """
    asked, inner = unwrap(taking_mask(policy), BlackjackEnv() if env is None else env)
    if not isinstance(inner, BlackjackEnv):
        raise UpcardError(f"only upcard/Blackjack-v0 can be graded, not {quoted(inner)}.")
    return inner.exact_value(asked, shoe=shoe, count=count)
