"""SFC64, the random generator that kernels inline. It gives the same stream as NumPy's."""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import inline

Word = np.uint64
State = NDArray[np.uint64]


def seeded(sequence: np.random.SeedSequence) -> State:
    return np.array(np.random.SFC64(sequence).state["state"]["state"], dtype=np.uint64)


@inline
def step(a: Word, b: Word, c: Word, counter: Word) -> tuple[Word, Word, Word, Word, Word]:
    """The output and the next state, for a loop that keeps the state in registers."""
    output = a + b + counter
    turned = (c << np.uint64(24)) | (c >> np.uint64(40))
    return (
        output,
        b ^ (b >> np.uint64(11)),
        c + (c << np.uint64(3)),
        turned + output,
        counter + np.uint64(1),
    )


@inline
def next64(state: State) -> Word:
    output, state[0], state[1], state[2], state[3] = step(state[0], state[1], state[2], state[3])
    return output


@inline
def below(state: State, bound: int) -> int:
    """A draw from `range(bound)`, for a bound under 2**16. Each chance is off by under 2**-48."""
    return int(np.int64(((next64(state) >> np.uint64(16)) * np.uint64(bound)) >> np.uint64(48)))


@inline
def happens(state: State, chance: float) -> bool:
    return bool(np.int64(next64(state) >> np.uint64(11)) < chance * 2.0**53)
