"""`judge`'s lead over a table of an earlier commit's `judge`, and the CPU time of each.

The earlier bot plays a game in every seat. Each round is then replayed once for each seat, with
today's bot in it. The leads of the first game add up to 0, so the mean change of lead is today's
lead. A replay that makes the same moves changes nothing, which removes much of the noise.
"""

import argparse
import copy
import importlib
import io
import math
import random
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from upcard import judgement
from upcard.seeds import generator

RELEASE = "25a1fd5"


def judgement_of(commit: str) -> Any:
    """That commit's `upcard.judgement`, under another name so that one process can hold both."""
    package = f"upcard_{commit}"
    folder = Path(tempfile.gettempdir(), f"{package}_benchmark")
    git = ["git", "-C", str(Path(__file__).parents[1]), "archive", f"{commit}:src/upcard"]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(git))) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                content, path = file.read(), folder / package / member.name
                if path.suffix == ".py":
                    content = re.sub(rb"\bupcard(?=\.| import)", package.encode(), content)
                # Numba compiles a file again if it is rewritten.
                if not path.exists() or path.read_bytes() != content:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
    sys.path.insert(0, str(folder))
    return importlib.import_module(f"{package}.judgement")


class Player:
    """A bot of one version. It makes each move with a seed of its own, and keeps its times."""

    def __init__(self, version: Any, spec: str) -> None:
        self._bot = version.make_bot(spec, 0)
        self.seconds: list[float] = []

    def move(self, game: Any, seed: int) -> int:
        """The place of its move among the legal ones, which is the same in both versions."""
        view = game.view(game.to_act)
        self._bot.rng = random.Random(f"{seed} {len(game.moves)}")
        start = time.process_time()
        action = self._bot.act(view)
        self.seconds.append(time.process_time() - start)
        return int(view.legal.index(action))


class Games:
    """One game in the engines of both versions, since each bot takes only its own views."""

    def __init__(self, new: Any, old: Any) -> None:
        self.new, self.old = new, old

    def apply(self, place: int) -> None:
        for game in (self.new, self.old):
            game.apply(game.legal_actions[place])

    def copy(self) -> "Games":
        games = self.new, self.old
        frozen = [part for game in games for part in (game.rules, game.deals, game.history)]
        shared = {id(part): part for part in frozen}
        return Games(*copy.deepcopy(games, shared))

    def lead(self, number: int, seat: int) -> float:
        scores = self.new.history[number].scores
        return float(scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1))


def changes(games: Games, new: Player, old: Player, replayer: Player, seed: int) -> Iterator[float]:
    """For each round and seat, how much more `new` leads by there than `old` did."""
    while games.new.to_act is not None:
        number = games.new.round
        replays: dict[int, Games] = {}
        while len(games.new.history) == number:
            seat, place = games.new.to_act, old.move(games.old, seed)
            if seat not in replays and (other := new.move(games.new, seed)) != place:
                replays[seat] = replay = games.copy()
                replay.apply(other)
                while len(replay.new.history) == number:
                    own = replay.new.to_act == seat
                    replay.apply(
                        new.move(replay.new, seed) if own else replayer.move(replay.old, seed)
                    )
            games.apply(place)
        for seat in range(games.new.players):
            yield replays.get(seat, games).lead(number, seat) - games.lead(number, seat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--seats", type=int, nargs="+", default=[4, 2, 7])
    parser.add_argument("--rounds", type=int, default=12_000, help="at each size of table")
    parser.add_argument("--bot", default="judge")
    parser.add_argument("--rival", default="judge", help="the earlier commit's bot")
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    earlier = judgement_of(options.commit)
    for seats in options.seats:
        names, leads = "ABCDEFG"[:seats], []
        new, old, replayer = (
            Player(judgement, options.bot),
            *(Player(earlier, options.rival) for _ in "ab"),
        )
        # A first game loads the kernels, and is not counted.
        for number in range(-1, math.ceil(options.rounds / seats / 10)):
            seed = int(generator(options.seed, "release", seats, number + 1).integers(2**31))
            versions = (judgement, earlier)
            games = Games(*(each.Game(each.Rules(), names, seed=seed) for each in versions))
            assert str(games.new.deals) == str(games.old.deals)
            change = list(changes(games, new, old, replayer, seed))
            if number < 0:
                new.seconds, old.seconds = [], []
                continue
            leads += [np.mean(change[n : n + seats]) for n in range(0, len(change), seats)]
            pace, old_pace = (1000 * np.mean(each.seconds) for each in (new, old))
            print(
                f"\r{seats} seats, {len(leads) * seats:,} rounds: lead {np.mean(leads):+.3f} ± "
                f"{np.std(leads, ddof=1) / math.sqrt(len(leads)):.3f}; {pace:.2f} ms a move "
                f"against {old_pace:.2f}, {pace / old_pace:.2f} times ",
                end="",
                flush=True,
            )
        print()


if __name__ == "__main__":
    main()
