"""Rounds a second of the blackjack environments, beside Gymnasium's own Blackjack-v1.

Both come from `gymnasium.make`, and one loop plays both: hit below 17. Only Blackjack-v1 is wrapped
by default, so the second row takes its wrappers off.
A batch has 4,096 tables on one thread, and its time includes the same policy, written in NumPy.
The two take turns, so that a busy machine slows them alike.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np

from upcard.envs.batch.layout import FIRST_BET

Timed = Callable[[], float]

TARGET = 3.0
OURS, PEER = "upcard.envs:upcard/Blackjack-v0", "Blackjack-v1"
CASES: dict[str, dict[str, Any]] = {
    "standard, 6 decks": {},
    "both unwrapped": {},
    "infinite deck": {"decks": "infinite"},
    "shuffled every round": {"penetration": 0},
    "with a Hi-Lo count": {"count": "hi-lo"},
}
BATCH_TARGET, TABLES = 500.0, 4096
BATCH = "upcard.envs:upcard/BlackjackBatch-v0"
BATCH_CASES: dict[str, dict[str, Any]] = {
    "batch, standard": {},
    "batch, Hi-Lo count": {"count": "hi-lo"},
    "batch, spanish-21": {"rules": "spanish-21"},
    "batch, whole shoes": {"episode": "shoe", "count": "hi-lo"},
}


def rounds_a_second(env: gymnasium.Env[Any, Any], rounds: int) -> float:
    start = time.process_time()
    for _ in range(rounds):
        observation, _ = env.reset()
        over = False
        while not over:
            observation, _, over, _, _ = env.step(int(observation[0] < 17))
    return rounds / (time.process_time() - start)


def batch_rounds_a_second(envs: Any, steps: int) -> float:
    """Rounds are counted as they end, or in whole shoes as they are bet on."""
    (observations, _), rounds = envs.reset(), 0
    start = time.process_time()
    for _ in range(steps):
        actions = observations.total < 17
        if envs.bets:
            actions = np.where(observations.may_bet, FIRST_BET, actions)
        observations, _, over, _, _ = envs.step(actions)
        rounds += np.count_nonzero(observations.may_bet & ~over if envs.bets else over)
    return rounds / (time.process_time() - start)


def compare(name: str, ours: Timed, peer: Timed, turns: int, target: float | None) -> None:
    rates = [(ours(), peer()) for _ in range(turns)]
    mine, theirs = map(statistics.median, zip(*rates, strict=True))
    ratio = statistics.median(one / other for one, other in rates)
    print(f"{name:22}{mine:>12,.0f}{theirs:>14,.0f}{ratio:>10,.2f}{target or '':>8}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="rounds in each turn")
    parser.add_argument("--steps", type=int, default=500, help="steps of a batch in each turn")
    parser.add_argument("--turns", type=int, default=21, help="turns of each environment")
    asked = parser.parse_args()
    print(f"{'':22}{'upcard':>12}{PEER:>14}{'ratio':>10}{'target':>8}   (rounds a CPU-second)")
    for name, settings in CASES.items():
        envs = gymnasium.make(OURS, **settings), gymnasium.make(PEER)
        if name == "both unwrapped":
            envs = envs[0].unwrapped, envs[1].unwrapped
        for env in envs:
            env.reset(seed=1)
        ours, peer = (partial(rounds_a_second, env, asked.rounds) for env in envs)
        compare(name, ours, peer, asked.turns, None if settings else TARGET)
    peer = partial(rounds_a_second, gymnasium.make(PEER), asked.rounds)
    for name, settings in BATCH_CASES.items():
        batch = gymnasium.make_vec(BATCH, TABLES, **settings)
        batch.reset(seed=1)
        ours = partial(batch_rounds_a_second, batch, asked.steps)
        compare(name, ours, peer, asked.turns, None if settings else BATCH_TARGET)


if __name__ == "__main__":
    main()
