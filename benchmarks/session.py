"""Sessions under each betting system, beside FreeBJ where it is given; and users' own functions.

Every figure is of one thread.
"""

import argparse
import sys
import time
from functools import partial

from benchmarks.blackjack import ROUNDS, freebj_round, last_number, line, race, report_rate, seconds
from upcard.blackjack import chart_of, session, simulate, solve
from upcard.blackjack.sessions.systems import BETTING_SYSTEMS

NIGHT = {"bank": 500, "bet": 10, "hours": 4, "seed": 1, "workers": 1}
PEAK_MEMORY = (
    "import resource, sys; from upcard.blackjack import session; "
    "session(bank=500, rounds=10, sessions=int(sys.argv[1]));"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"
)


def martingale(session):
    return 2 * session.last_bet if session.lost else session.base


def play(hand):
    if hand.pair in (1, 8):
        return "split"
    if hand.can_double and hand.total in (10, 11):
        return "double"
    return "stand" if hand.total >= (12 if 2 <= hand.up <= 6 else 17) else "hit"


def simulated(strategy: object, rounds: int = ROUNDS) -> float:
    return seconds(lambda: simulate(rounds=rounds, strategy=strategy, seed=1, workers=1)) / rounds


def a_round(system: object, sessions: int) -> float:
    """CPU seconds for each round that was really dealt, with all the set-up and the figures."""
    start = time.process_time()
    night = session(system=system, sessions=sessions, **NIGHT)
    return (time.process_time() - start) / (night.mean_rounds * sessions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--freebj", metavar="COMMAND", help="the freebj program")
    args, _ = parser.parse_known_args()
    a_round("flat", 10)
    ours = {name: [] for name in BETTING_SYSTEMS}
    theirs = []
    for _ in range(args.repeats):
        for name, times in ours.items():
            times.append(a_round(name, 100_000))
        theirs += [freebj_round(args.freebj)] if args.freebj else []
    for name, times in ours.items():
        line(f"session, {name}", f"{1e-6 / min(times):.1f}M rounds/s")
    slowest = max(map(min, ours.values())), min(theirs, default=None)
    report_rate("session, the slowest of them", slowest, "FreeBJ", "target 3 x")
    line("session, a Python function", f"{1e-6 / a_round(martingale, 10_000):.2f}M rounds/s")
    simulated(None, 1000)
    times = race(args.repeats, partial(simulated, play), partial(simulated, None))
    report_rate("simulate, a strategy as a Python function", times, "basic strategy", "aim 1 x")
    line("  its exact EV", f"{1e3 * seconds(lambda: solve(chart=chart_of(play)).ev_chart):.0f} ms")
    for sessions in (10**6, 10**7) if sys.platform == "linux" else ():
        peak = last_number([sys.executable, "-c", PEAK_MEMORY, str(sessions)])
        line(f"peak memory, {sessions:,} sessions of 10 rounds", f"{peak:.0f} MB", "target: flat")


if __name__ == "__main__":
    main()
