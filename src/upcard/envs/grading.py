"""The exact value of a policy in an environment as it was made, wrappers and all."""

from collections.abc import Callable, Iterable
from typing import Any

from upcard.envs.batch.env import BlackjackBatchEnv
from upcard.envs.blackjack import BlackjackEnv
from upcard.envs.learner.exact_pot import exact_rewards
from upcard.envs.learner.pot import PotEnv
from upcard.envs.masks import one_at_a_time, taking_mask
from upcard.envs.wrapped import Wrappers
from upcard.errors import UpcardError, quoted


def exact_value(
    policy: Callable[..., Any],
    env: Any = None,
    *,
    shoe: Iterable[int] | None = None,
    count: int | None = None,
    batched: bool = False,
) -> float:
    """The expected reward of one round off the top of the shoe, with no sampling.

    `policy(observation)` or `policy(observation, mask)` gives an action of `env`: by default the
    standard table, or else any blackjack table, a batch of them, or Pot for two seats.

    `shoe` is the cards left before the deal, ace to ten; by default, all. A policy whose play
    depends on the count is graded only at a given `count`, which is held for the round.

    A `batched` policy takes an array of observations and gives an array of actions. Pot has
    millions of observations, which a network answers far sooner that way.

    >>> def double_11(seen, mask):
    ...     return 2 if seen.total == 11 and mask[2] else int(seen.total < 17)
    >>> round(exact_value(double_11), 4)
    -0.0483
    """
    asked, wrappers = taking_mask(policy), Wrappers(BlackjackEnv() if env is None else env)
    inner = wrappers.inner
    if isinstance(inner, BlackjackEnv):
        asked = one_at_a_time(asked) if batched else asked
        return inner.exact_value(wrappers.around(asked), shoe=shoe, count=count)
    if isinstance(inner, BlackjackBatchEnv):
        from upcard.envs.batch.grading import batch_value  # This brings in Numba.

        return batch_value(inner, wrappers.around(asked), shoe, count)
    if not isinstance(inner, PotEnv):
        raise UpcardError(
            "only upcard/Blackjack-v0, upcard/BlackjackBatch-v0 and upcard/Pot-v0 can be graded "
            f"exactly, not {quoted(inner)}. For upcard/Judgement-v0 there is grade."
        )
    if shoe is not None or count is not None:
        raise UpcardError("shoe and count are for blackjack: Pot is dealt from a whole pile.")
    return float(exact_rewards(inner, inner.showing_mask(wrappers.around_many(asked, batched)))[0])
