"""Whole random deals a second, 4 players and 7 cards: our kernel beside OpenSpiel's C++."""

import argparse
import time
from collections.abc import Callable

import pyspiel

from benchmarks import spiel
from upcard.judgement.search.bits import SPADES
from upcard.judgement.search.playouts import play_at_random
from upcard.judgement.search.position import new_rounds
from upcard.kernels import sfc64
from upcard.seeds import sequence

TARGET = 20
REPEATS = 5


def _rate(play: Callable[[int], object], deals: int) -> float:
    start = time.process_time()
    play(deals)
    return deals / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--deals", type=int, default=20_000, help="OpenSpiel's; we play 50 times more"
    )
    deals = parser.parse_args().deals

    positions = new_rounds(2, seats=4, size=7)
    positions["trumps"], positions["hook"] = SPADES, True
    positions["seen"] = 1  # The turned card.
    positions["rng"] = sfc64.seeded(sequence(0, "playouts"))
    play_at_random(positions, 1)
    game = spiel.oh_hell()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def ours(number: int) -> object:
        return play_at_random(positions, number)

    def theirs(number: int) -> object:
        # Each call plays a whole deal inside C++.
        return [pyspiel.evaluate_bots(game.new_initial_state(), bots, n) for n in range(number)]

    rates = [(_rate(ours, 50 * deals), _rate(theirs, deals)) for _ in range(REPEATS)]
    upcard, peer = map(max, zip(*rates, strict=True))
    print(f"Deal, bids and play; one thread; best of {REPEATS} by CPU time.")
    print(f"upcard     {upcard:12,.0f} deals/s")
    print(f"OpenSpiel  {peer:12,.0f} deals/s")
    print(f"ratio      {upcard / peer:12.1f} (target: {TARGET})")


if __name__ == "__main__":
    main()
