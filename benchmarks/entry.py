"""The entry that `new-bot --strong` writes, beside `planner` in random groups of 2 to 7."""

import argparse
import tempfile
from pathlib import Path

from upcard.arena import run_tournament
from upcard.judgement.templates import write_template

FIELD = ("planner", "judge:easy", "highcard", "conservative", "zero", "random")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1620, help="of five rounds, one of each trump")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--workers", type=int)
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "entry.py")
        write_template(path, "strong")
        size = len(path.read_text("utf-8"))
        standings = run_tournament(
            "judgement", [path, *FIELD], table="2-7", rounds=5, move_time=None, **options
        )
    for bot in standings.bots:
        print(f"{bot.name:<14}{bot.mean:5.2f} ± {bot.se:.2f} in {bot.games:,} games")
    entry, gap = standings.bot("entry"), standings.pair("entry", "planner")
    print(f"entry over planner: {gap.diff:+.2f} ± {gap.se:.2f} a round  (target: 0)")
    print(f"{entry.ms_per_move:.1f} ms a move (target: 50), {entry.faults} faults")
    print(f"{size:,} characters (target: 30,000)")


if __name__ == "__main__":
    main()
