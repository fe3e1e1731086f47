"""Grade a learner's policy against the built-in bots: exactly if it can be done, else by games."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import Wrapper

from upcard.envs.learner.base import LEARNER, LearnerEnv
from upcard.envs.learner.exact_pot import exact_rewards
from upcard.envs.learner.pot import PotEnv
from upcard.envs.masks import Policy, one_at_a_time, taking_mask
from upcard.envs.wrapped import NotExactError, Wrappers, frozen, is_seen_by_the_policy
from upcard.errors import UpcardError, check_whole, quoted
from upcard.seeds import root_seed

USUAL_GAMES = 1000


@dataclass(frozen=True)
class Grade:
    """A policy's `mean` reward a game, and its `lead` over the mean of its opponents.

    Each has its standard error. An exact grade has no `games` and no `seed`, and errors of 0.
    """

    mean: float
    se: float
    lead: float
    lead_se: float
    opponents: tuple[str, ...]
    games: int = 0
    seed: int | None = None

    @property
    def exact(self) -> bool:
        return not self.games

    def __str__(self) -> str:
        rivals = ", ".join(self.opponents)
        if self.exact:
            return f"{self.mean:.6f} a game, {self.lead:+.6f} against {rivals} (exact)"
        return (
            f"{self.mean:.3f} ± {self.se:.3f} a game, {self.lead:+.3f} ± {self.lead_se:.3f} "
            f"against {rivals} ({self.games:,} games, seed {self.seed})"
        )


def grade(
    policy: Callable[..., Any],
    env: Any,
    *,
    opponents: str | Sequence[str] | None = None,
    games: int | None = None,
    seed: int | None = None,
    batched: bool = False,
) -> Grade:
    """How `policy` does in `upcard/Judgement-v0` or `upcard/Pot-v0`, wrappers and all.

    It meets the environment's opponents, or else these `opponents`. Two-seat Pot is graded exactly
    unless `games` is given. Otherwise that many games are played, 1,000 by default. The environment
    and its wrappers are left as they were. `policy` and `batched` are as for `exact_value`.

    >>> def always_stop(observation):
    ...     return 0
    >>> print(grade(always_stop, PotEnv(opponents="timid")))
    0.405343 a game, -0.189315 against timid (exact)
    """
    asked = taking_mask(policy)
    live = getattr(env, "unwrapped", env)
    if not isinstance(live, LearnerEnv):
        raise UpcardError(
            f"grade takes upcard/Judgement-v0 or upcard/Pot-v0, not {quoted(live)}. "
            "For blackjack there is exact_value."
        )
    seed = root_seed(seed)
    twin = live.against(live.opponents if opponents is None else opponents)
    if games is None and isinstance(twin, PotEnv):
        try:
            about_many = live.showing_mask(Wrappers(env).around_many(asked, batched))
            mean, rival = exact_rewards(twin, about_many).tolist()
            return Grade(mean, 0.0, mean - rival, 0.0, twin.opponents)
        except NotExactError:
            pass
    games = check_whole("games", USUAL_GAMES if games is None else games, 2, 10**9)
    asked = one_at_a_time(asked) if batched else asked
    played = _play(live.showing_mask(asked), _wrapped_like(env, twin), games, seed)
    mean, lead = played.mean(axis=0).tolist()
    se, lead_se = (played.std(axis=0, ddof=1) / math.sqrt(games)).tolist()
    return Grade(mean, se, lead, lead_se, twin.opponents, games, seed)


def _wrapped_like(env: Any, inner: LearnerEnv) -> Any:
    """`inner`, in copies of those wrappers of `env` that change what a policy sees and does."""
    if not isinstance(env, Wrapper):
        return inner
    inside = _wrapped_like(env.env, inner)
    if not is_seen_by_the_policy(env):
        return inside
    wrapper = frozen(env)
    wrapper.env = inside
    return wrapper


def _play(policy: Policy, env: Any, games: int, seed: int) -> Any:
    """By game, the learner's score and its lead."""
    played = []
    for game in range(games):
        (observation, info), over = env.reset(seed=None if game else seed), False
        while not over:
            observation, _, over, _, info = env.step(policy(observation, info["action_mask"]))
        rivals = list(info["scores"])
        score = rivals.pop(LEARNER)
        played.append((score, score - sum(rivals) / len(rivals)))
    return np.array(played)
