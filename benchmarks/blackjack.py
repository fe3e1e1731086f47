"""The blackjack simulator, the solver and start-up, beside their peers where those are given.

Peers are built outside the project and named here as commands. Each is run in turn with our own
figure, and the best of the repeats stands for both.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from upcard.blackjack import (
    PRESETS,
    SYSTEMS,
    Counter,
    Rules,
    basic_strategy,
    generate_indices,
    hand_values,
    simulate,
    solve,
)
from upcard.blackjack.exact import choices, dealer, hands

ROUNDS = 10**8
FREEBJ_ROUNDS = 10**7
PART_DEALT = (14, 10, 11, 10, 10, 11, 12, 12, 12, 53)
UPCARD = [sys.executable, "-m", "upcard"]
PEAK_MEMORY = (
    "import resource, sys; from upcard.blackjack import simulate; "
    "simulate(rounds=int(sys.argv[1]));"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"
)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def last_number(command: list[str]) -> float:
    return float(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])


def children_time() -> float:
    return os.times().children_user + os.times().children_system


def freebj_round(program: str) -> float:
    """FreeBJ's CPU seconds for one round."""
    table = f"-n {FREEBJ_ROUNDS} -j 1 -d 6 --s17 --das -p 75% --hilo --deviations"
    command = [*shlex.split(program), *table.split()]
    run = seconds(lambda: subprocess.run(command, capture_output=True, check=True), children_time)
    return run / FREEBJ_ROUNDS


def line(work: str, figure: str, target: str = "") -> None:
    print(f"{work:<50}{figure:>20}   {target}", flush=True)


def race(
    repeats: int, ours: Callable[[], float], peer: Callable[[], float] | None
) -> tuple[float, float | None]:
    """The least time that each takes for one unit of work."""
    times = [(ours(), peer() if peer else None) for _ in range(repeats)]
    return min(a for a, _ in times), min(b for _, b in times) if peer else None


def report_rate(work: str, times: tuple[float, float | None], peer: str, target: str) -> None:
    ours, theirs = times
    line(work, f"{1e-6 / ours:.1f}M rounds/s")
    if theirs:
        line(f"  {peer}", f"{1e-6 / theirs:.2f}M rounds/s", f"{theirs / ours:.1f} x; {target}")


def simulator(args: argparse.Namespace) -> None:
    def a_round(rules: Rules | None = None, rounds: int = ROUNDS, **more: object) -> float:
        return seconds(lambda: simulate(rules, rounds, seed=1, workers=1, **more)) / rounds

    def hhoppe() -> float:
        return 1 / last_number(shlex.split(args.hhoppe))

    freebj = partial(freebj_round, args.freebj)

    def on_threads(workers: int) -> float:
        return seconds(lambda: simulate(rounds=2 * ROUNDS, workers=workers), time.perf_counter)

    a_round(rounds=1000)
    a_round(rounds=1000, players=2)
    times = race(args.repeats, a_round, args.hhoppe and hhoppe)
    report_rate("simulate, standard rules", times, "hhoppe/blackjack", "target 12 x, aim 20 x")
    for name in ("free-bet", "spanish-21"):
        chart = basic_strategy(PRESETS[name])
        ours = partial(a_round, PRESETS[name], ROUNDS // 2, chart=chart)
        times = race(args.repeats, ours, args.hhoppe and hhoppe)
        report_rate(f"simulate, {name}", times, "hhoppe/blackjack, standard rules", "target 5 x")
    counter = Counter(SYSTEMS["hi-lo"])
    counting = {"counter": counter, "indices": generate_indices(Rules(), counter).indices}
    times = race(args.repeats, lambda: a_round(**counting), args.freebj and freebj)
    report_rate("simulate, Hi-Lo with every index", times, "FreeBJ", "target 8 x")
    with_side_bet = partial(a_round, rounds=ROUNDS // 5, side_bets="21+3", **counting)
    times = race(args.repeats, with_side_bet, args.freebj and freebj)
    report_rate("simulate, the same and a side bet", times, "FreeBJ", "target 3 x")
    two, one = race(args.repeats, lambda: on_threads(2), lambda: on_threads(1))
    line("two threads over one, by the clock", f"{one / two:.2f} x", "target 1.8 x")
    for work, rules, players in (
        ("simulate, shuffled each round", Rules(penetration=0), 1),
        ("simulate, infinite deck", Rules(decks=None), 1),
        ("simulate, seven players", Rules(), 7),
    ):
        line(work, f"{1e-6 / a_round(rules, ROUNDS // 5, players=players):.1f}M rounds/s")


def from_nothing(work: Callable[[], object]) -> float:
    """Seconds for a solve with every table forgotten, the list of hands too."""
    for remembered in (hands.hands, choices.tabulated, dealer.dealer_hands, dealer.dealer_terms):
        remembered.cache_clear()
    return seconds(work)


def solver(args: argparse.Namespace) -> None:
    def best(work: Callable[[], object]) -> float:
        return min(from_nothing(work) for _ in range(5))

    def farmer() -> float:
        return last_number(shlex.split(args.farmer))

    ours, theirs = race(args.repeats, lambda: best(lambda: solve().ev), args.farmer and farmer)
    line("whole exact analysis, 6 decks, 4 hands", f"{1e3 * ours:.1f} ms")
    if theirs:
        line("  Farmer", f"{1e3 * theirs:.0f} ms", f"{theirs / ours:.1f} x; target 3 x, aim 10 x")
    line("  with basic strategy and its EV", f"{1e3 * best(lambda: solve().ev_chart):.1f} ms")
    slowest = max(
        best(lambda pair=pair, up=up: hand_values(Rules(), [pair, pair], up, PART_DEALT))
        for pair in (1, 2, 3, 8)
        for up in (1, 2, 7, 10)
    )
    line(
        "one hand in a part-dealt shoe, slowest of 16 pairs", f"{1e3 * slowest:.1f} ms", "target 20"
    )


def processes(args: argparse.Namespace) -> None:
    def whole(arguments: str, **env: str) -> float:
        command, env = [*UPCARD, *arguments.split()], os.environ | env
        return seconds(
            lambda: subprocess.run(command, capture_output=True, check=True, env=env),
            time.perf_counter,
        )

    for arguments, target in (("--help", "target 0.3"), ("blackjack edge", "target 1.5")):
        line(f"upcard {arguments}", f"{min(whole(arguments) for _ in range(5)):.2f} s", target)
    line("upcard blackjack simulate", f"{whole('blackjack simulate'):.2f} s")
    with tempfile.TemporaryDirectory() as empty:
        first = whole("blackjack simulate", NUMBA_CACHE_DIR=empty)
    line("  on the first run, which compiles", f"{first:.1f} s", "target 30")
    for rounds in (10**8, 10**9) if sys.platform == "linux" else ():
        peak = last_number([sys.executable, "-c", PEAK_MEMORY, str(rounds)])
        line(f"peak memory, {rounds:,} rounds", f"{peak:.0f} MB", "target 400, and flat")


def main() -> None:
    parts = {"simulator": simulator, "solver": solver, "processes": processes}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--hhoppe", metavar="COMMAND", help="prints its rounds a CPU second")
    parser.add_argument("--farmer", metavar="COMMAND", help="prints the CPU seconds of an analysis")
    parser.add_argument("--freebj", metavar="COMMAND", help="the freebj program")
    args = parser.parse_args()
    for name in args.only or parts:
        parts[name](args)


if __name__ == "__main__":
    main()
