"""All randomness comes from one root seed.

Each purpose gets a stream of its own, so that shuffling more cards, say, changes no bot's choice.
"""

import secrets
import zlib
from typing import TYPE_CHECKING

from upcard.errors import check_whole

if TYPE_CHECKING:  # NumPy is slow to load, and a first prompt needs only the root seed.
    import numpy as np

MAX_SEED = 2**128 - 1


def root_seed(seed: int | None) -> int:
    """The seed given, checked, or else a new one that JavaScript can hold exactly."""
    return secrets.randbits(53) if seed is None else check_whole("seed", seed, 0, MAX_SEED)


def sequence(seed: int, purpose: str, *keys: int) -> "np.random.SeedSequence":
    """The stream of `seed` for one purpose; `keys` name the chunk, the seat and so on."""
    import numpy as np

    return np.random.SeedSequence(seed, spawn_key=(zlib.crc32(purpose.encode()), *keys))


def generator(seed: int, purpose: str, *keys: int) -> "np.random.Generator":
    """A generator of one stream: `generator(seed, "shoe", 3)` is the same on every call."""
    import numpy as np

    return np.random.Generator(np.random.PCG64(sequence(seed, purpose, *keys)))
