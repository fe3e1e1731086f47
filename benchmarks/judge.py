"""The strength of `judge`, on duplicate deals. The whole table takes about 45 CPU-minutes."""

import argparse
import math
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any

import numpy as np

from benchmarks.ablations import ABLATIONS
from benchmarks.duels import HONEST, STOCK, Duel, Figures
from benchmarks.strangers import STRANGERS
from upcard.arena.judgement import JudgementContest
from upcard.arena.tournament import run_tournament
from upcard.judgement import Rules
from upcard.judgement.bots import BUILT_INS
from upcard.judgement.rules import PRESETS
from upcard.parallel import run_chunks, worker_count

CLASSIC = Rules()
# OpenSpiel's game is one deal, so judge meets its rivals anew each time.
OH_HELL = Rules(rounds=1, trump="turned", hook=True)
HOUSE_RULES = {
    "oh-hell": (4, PRESETS["oh-hell"]),
    "sealed bids, tenfold": (4, Rules(bids="sealed", scoring="tenfold")),
    "13 cards, squared": (4, Rules(cards=13, scoring="squared")),
    "26 cards": (2, Rules(cards=26)),
}
# The network was trained on none of these.
OWN_SCORINGS = {
    "bid², -5 -15 -30": Rules(made="10 + bid^2", miss="-5, -15, -30"),
    "zero 5, trump broken": Rules(made_zero=5, lead_trump="broken"),
    "20 a trick, -10 over": Rules(made="20 * bid", miss="min(10 * (bid - tricks), -error)"),
}


@dataclass(frozen=True)
class Bench:
    bot: str
    seed: int
    scale: float
    pool: Executor

    def blocks(self, bot: str, rival: str, players: int, rules: Rules, rounds: int) -> Any:
        """The figures of each block of a duel of about so many rounds."""
        number = max(math.ceil(self.scale * rounds / players / len(rules.hand_sizes)), 2)
        duel = Duel(bot, rival, players, rules, self.seed)
        return np.array(list(run_chunks(duel.block, range(number), executor=self.pool)))

    def duel(
        self, title: str, rival: str, players: int, rules: Rules, rounds: int, target: str = ""
    ) -> None:
        blocks = self.blocks(self.bot, rival, players, rules, rounds)
        mean, se = Figures(*blocks.mean(axis=0)), Figures(*_se(blocks))
        print(
            f"{title:<22}{len(blocks) * players * len(rules.hand_sizes):>6,} rounds  "
            f"score {mean.score:5.2f} ± {se.score:.2f}  lead {mean.lead:+5.2f} ± {se.lead:.2f}  "
            f"exact {mean.exact:.1%} ± {se.exact:.1%}  "
            # The median leaves out the blocks in which a worker loaded its kernels.
            f"{Figures(*np.median(blocks, axis=0)).milliseconds:.1f} ms a move"
            + (f"  (target: {target})" if target else ""),
            flush=True,
        )


def _se(blocks: Any) -> Any:
    return blocks.std(axis=0, ddof=1) / math.sqrt(len(blocks))


def planner(bench: Bench) -> None:
    bench.duel("3 planners", "planner", 4, CLASSIC, 3000, "lead 0.5, in 10 ms a move")


def seats(bench: Bench) -> None:
    for players in (2, 3, 5, 6, 7):
        title = f"planners, {players} seats"
        bench.duel(title, "planner", players, CLASSIC, 200 * players, "lead 3 standard errors")


def ten(bench: Bench) -> None:
    bench.duel("planners, 10 seats", "planner", 10, Rules(cards=5), 1000, "lead 3 standard errors")


def field(bench: Bench) -> None:
    bots = [bench.bot if name == "judge" else name for name in BUILT_INS]
    games = math.ceil(400 * bench.scale)
    standings = run_tournament(
        JudgementContest(CLASSIC), bots, games=games, table=4, seed=bench.seed, executor=bench.pool
    )
    print(f"The built-in field, {standings.games} games at random tables of 4:")
    for bot in standings.bots:
        print(f"  {bot.name:<14}{bot.mean:5.2f} ± {bot.se:.2f}")
    gap = standings.pair(standings.bots[0].name, standings.bots[1].name)
    print(
        f"  {gap.a} over {gap.b}: {gap.diff:+.2f} ± {gap.se:.2f}  (target: judge first, and clear)"
    )


def random(bench: Bench) -> None:
    bench.duel("oh_hell, random", "random", 4, OH_HELL, 16_000, "68% exact")


def honest(bench: Bench) -> None:
    bench.duel("oh_hell, honest ISMCTS", HONEST, 4, OH_HELL, 300, "lead 1")


def stock(bench: Bench) -> None:
    bench.duel("oh_hell, stock ISMCTS", STOCK, 4, OH_HELL, 1000, "lead 2 standard errors")


def house(bench: Bench) -> None:
    for title, (players, rules) in HOUSE_RULES.items():
        bench.duel(title, "planner", players, rules, 7000 // max(rules.hand_sizes))


def scorings(bench: Bench) -> None:
    for title, rules in OWN_SCORINGS.items():
        bench.duel(title, "planner", 4, rules, 1000, "lead 3 standard errors")


def strangers(bench: Bench) -> None:
    for name in STRANGERS:
        bench.duel(f"3 {name}", name, 4, CLASSIC, 200)


def ideas(bench: Bench) -> None:
    for rival in ("highcard", "random"):
        whole = None
        for name in ABLATIONS:
            blocks = bench.blocks(name, rival, 4, CLASSIC, 800)
            change = blocks if whole is None else blocks - whole
            whole = blocks if whole is None else whole
            mean, se = Figures(*change.mean(axis=0)), Figures(*_se(change))
            print(
                f"{name:<13} against {rival:<9} score {mean.score:+.2f} ± {se.score:.2f}  "
                f"lead {mean.lead:+.2f} ± {se.lead:.2f}",
                flush=True,
            )


TARGETS = (planner, seats, ten, field, scorings, random, honest, stock)
MATCHES: dict[str, Callable[[Bench], None]] = {
    match.__name__: match for match in (*TARGETS, house, strangers, ideas)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--match", nargs="+", choices=MATCHES, help="default: those up to stock, which have targets"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the rounds played")
    parser.add_argument("--bot", default="judge", help="such as judge:easy or planner")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(worker_count(options.workers), get_context("spawn")) as pool:
        bench = Bench(options.bot, options.seed, options.scale, pool)
        for match in map(MATCHES.__getitem__, options.match) if options.match else TARGETS:
            match(bench)


if __name__ == "__main__":
    main()
