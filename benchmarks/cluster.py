"""upcard's batching executor beside Dask's own, on a cluster of two workers on this machine."""

import argparse
import logging
import statistics
import time
from collections.abc import Callable
from concurrent.futures import Executor

from distributed import Client, LocalCluster

from upcard.arena.judgement import JudgementContest
from upcard.arena.tournament import run_tournament
from upcard.blackjack import simulate
from upcard.cluster import connect
from upcard.judgement import Rules

CASES: dict[str, Callable[[Executor], object]] = {
    "blackjack, 300M rounds": lambda executor: simulate(
        rounds=3 * 10**8, seed=1, executor=executor
    ),
    "Judgement, 600 games": lambda executor: run_tournament(
        JudgementContest(Rules()), ["random", "highcard"], games=600, seed=1, executor=executor
    ),
}


def seconds(case: Callable[[Executor], object], executor: Executor) -> float:
    start = time.perf_counter()
    case(executor)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="runs of each case")
    runs = parser.parse_args().runs
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.ERROR}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        Client(cluster) as client,
        connect(cluster.scheduler_address) as batching,
    ):
        assert batching is not None
        executors = (batching, client.get_executor(pure=False))
        print(f"{'':26}{'batching':>10}{'Dask':>10}   (median of {runs})")
        for name, case in CASES.items():
            case(batching)  # The workers load their kernels.
            timings = [[seconds(case, each) for each in executors] for _ in range(runs)]
            ours, theirs = map(statistics.median, zip(*timings, strict=True))
            print(f"{name:26}{ours:>8.2f} s{theirs:>8.2f} s", flush=True)


if __name__ == "__main__":
    main()
