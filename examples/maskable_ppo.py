"""Train a blackjack policy with sb3-contrib's MaskablePPO on the CPU, and grade it exactly.

It needs PyTorch, which upcard does not install: pip install sb3-contrib
Usage: python examples/maskable_ppo.py [--steps N] [--seed N] [--rules PRESET]
"""

import argparse

import gymnasium
import torch
from gymnasium.wrappers import FlattenObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from upcard.blackjack import solve
from upcard.envs import exact_value

ID = "upcard.envs:upcard/Blackjack-v0"
TABLES, STEPS_A_TABLE, GRADINGS = 32, 128, 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", default="standard")
    asked = parser.parse_args()

    torch.set_num_threads(1)  # The network is too small to gain from more.
    # With a shuffle before each round, the grade is the true mean reward.
    settings = {"rules": asked.rules, "penetration": 0}
    tables = make_vec_env(ID, TABLES, env_kwargs=settings, wrapper_class=FlattenObservation)
    model = MaskablePPO(
        "MlpPolicy",
        tables,
        learning_rate=1e-3,
        n_steps=STEPS_A_TABLE,
        batch_size=1024,
        n_epochs=4,
        gamma=1,
        ent_coef=0.02,
        seed=asked.seed,
        device="cpu",
    )

    def policy(observation, mask):
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    env = FlattenObservation(gymnasium.make(ID, **settings))
    basic = solve(env.unwrapped.rules).ev_chart
    for _ in range(GRADINGS):
        model.learn(asked.steps // GRADINGS, reset_num_timesteps=False)
        value = exact_value(policy, env)
        print(
            f"{model.num_timesteps:>10,} steps: EV {value:+.3%}, "
            f"{basic - value:.3%} behind basic strategy"
        )


if __name__ == "__main__":
    main()
