"""Whether `judge` wins more games by playing for first place than by playing for points.

Two tournaments have the same seed, and so the same cards and rivals. `judge` is in one and
`judge:points` in the other, and they are compared block by block.
"""

import argparse
import math
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from upcard.arena import run_tournament
from upcard.arena.judgement import JudgementContest
from upcard.judgement import Rules
from upcard.storage.records import Record

GAMES = {
    "short": Rules(rounds=3, to_win=True),
    "target": Rules(target=40),
    "classic": Rules(to_win=True),
}


def by_block(bot: str, rules: Rules, options: argparse.Namespace) -> Any:
    """The bot's share of the wins and its score a round, in each block of a tournament."""
    contest, bots = JudgementContest(rules), [bot, *options.rivals]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl")
        settings = {"games": options.games, "seed": options.seed, "workers": options.workers}
        run_tournament(contest, bots, table=len(bots), record=path, **settings)
        totals = np.array([block["totals"][block["bots"].index(0)] for block in Record(path)])
    metrics = {metric.key: metric for metric in contest.metrics}
    wanted = metrics["win_rate"], metrics["mean"]
    return np.stack([totals[:, each.column] / each.per / len(bots) for each in wanted], axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=GAMES, default=["short"])
    parser.add_argument("--games", type=int, default=1200)
    parser.add_argument("--rivals", nargs="+", default=["judge:easy"] * 3)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for name in options.game:
        to_win, points = (by_block(bot, GAMES[name], options) for bot in ("judge", "judge:points"))
        gain = (to_win - points).mean(axis=0)
        se = (to_win - points).std(axis=0, ddof=1) / math.sqrt(len(to_win))
        print(
            f"{name}, {options.games:,} games: wins {to_win[:, 0].mean():.1%} for first place and "
            f"{points[:, 0].mean():.1%} for points, {gain[0]:+.1%} ± {se[0]:.1%}; "
            f"score a round {gain[1]:+.2f} ± {se[1]:.2f}  (target: more wins)",
            flush=True,
        )


if __name__ == "__main__":
    main()
