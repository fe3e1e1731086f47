"""How long the marker takes over a class of 100 submissions, on two workers.

Of every 20, one loops for ever, one floods, one has a syntax error and one crashes. Six have a
mistake in the rules, and ten are right. A quarter are zips.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from upcard.course.handouts import EXERCISES, handout

TARGET_SECONDS = 120
SUBMISSIONS = 100
BROKEN = ["while True: pass", "while True: print('x')", "print 'x'", "1 / 0"]
# The file to hand in, and an edit that makes it wrong.
PROGRAMS = {
    "classroom": ("blackjack.py", "DEALER_STANDS_ON = 17", "DEALER_STANDS_ON = 18"),
    "kopecs": ("kopecs.py", "deck() * n", "deck()"),
}


def write_class(exercise: str, folder: Path) -> None:
    name, right, wrong = PROGRAMS[exercise]
    model = handout(exercise, answers=True)[name]
    sources = BROKEN + [model.replace(right, wrong)] * 6 + [model] * 10
    for number in range(SUBMISSIONS):
        source = sources[number % len(sources)]
        if number % 4:
            (folder / f"student{number}.py").write_text(source, "utf-8")
        else:
            with zipfile.ZipFile(folder / f"student{number}.zip", "w") as archive:
                archive.writestr(name, source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exercises", nargs="+", choices=EXERCISES, default=EXERCISES)
    for exercise in parser.parse_args().exercises:
        with tempfile.TemporaryDirectory() as folder:
            write_class(exercise, Path(folder))
            command = ["-m", "upcard", "course", "check", exercise, folder, "--workers=2", "--json"]
            start, before = time.perf_counter(), sum(os.times()[2:4])
            ran = subprocess.run([sys.executable, *command], stdout=subprocess.PIPE)
            seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - before
        right = sum(not mark["failed"] for mark in json.loads(ran.stdout)["submissions"])
        if right != SUBMISSIONS // 2:
            sys.exit(f"{exercise}: {right} submissions passed, and half should have.")
        print(
            f"{exercise}: {SUBMISSIONS} submissions in {seconds:.0f} s, with {cpu:.0f} s of CPU "
            f"(target: under {TARGET_SECONDS} s)"
        )


if __name__ == "__main__":
    main()
