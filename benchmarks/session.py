"""Sessions under each betting system, on one thread, beside FreeBJ where that is given."""

import argparse
import sys
import time
from functools import partial

from benchmarks.blackjack import freebj_round, last_number, line, race, report_rate
from upcard.blackjack import session
from upcard.blackjack.sessions.systems import BETTING_SYSTEMS

NIGHT = {"bank": 500, "bet": 10, "hours": 4, "seed": 1, "workers": 1}
PEAK_MEMORY = (
    "import resource, sys; from upcard.blackjack import session; "
    "session(bank=500, rounds=50, sessions=int(sys.argv[1]));"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"
)


def martingale(session):
    return 2 * session.last_bet if session.lost else session.base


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
    peer = args.freebj and partial(freebj_round, args.freebj)
    flat, theirs = race(args.repeats, partial(a_round, "flat", 100_000), peer)
    slowest = flat
    for name in BETTING_SYSTEMS:
        ours = flat
        if name != "flat":
            ours, _ = race(args.repeats, partial(a_round, name, 100_000), None)
        line(f"session, {name}", f"{1e-6 / ours:.1f}M rounds/s")
        slowest = max(slowest, ours)
    report_rate("session, the slowest of them", (slowest, theirs), "FreeBJ", "target 3 x")
    line("session, a Python function", f"{1e-6 / a_round(martingale, 10_000):.2f}M rounds/s")
    for sessions in (10**6, 10**7) if sys.platform == "linux" else ():
        peak = last_number([sys.executable, "-c", PEAK_MEMORY, str(sessions)])
        line(f"peak memory, {sessions:,} sessions of 50 rounds", f"{peak:.0f} MB", "target: flat")


if __name__ == "__main__":
    main()
