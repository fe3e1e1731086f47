"""The network's weights on disk. docs/reference/formats/weights.md describes the file."""

import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from upcard.errors import UpcardError
from upcard.judgement.search.features.tables import FEATURES
from upcard.judgement.search.network import HEAD, QUANTUM, Network, network_of
from upcard.kernels.vectors import SINGLES
from upcard.storage.files import cannot, replacing

VERSION = 2
# Each version has the features of the one before it, and then more.
_FEATURES_OF_VERSION = {1: 6246, VERSION: FEATURES}
SHIPPED = Path(__file__).with_name("weights.npz")


def save(rows: Any, path: Path, *, seed: int, steps: int) -> None:
    """Write a network's rows, with the seed and the steps that made them."""
    # The kernels round the features' weights anyway, and round numbers compress well.
    net = network_of(rows)
    rows = np.concatenate([net["features"] * QUANTUM, net["heads"]]).astype("<f2")
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, version=VERSION, seed=str(seed), steps=steps, rows=rows)


def load(path: Path) -> Any:
    """The rows that `save` wrote. Features that their version lacked get weights of 0."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            version = int(arrays["version"])
            rows = arrays["rows"] if version in _FEATURES_OF_VERSION else None
    except OSError as error:
        raise cannot("read", path, error) from None
    except (KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise UpcardError(f"{path} is not a file of judge's weights.") from None
    if rows is None:
        raise UpcardError(
            f"{path} holds weights of version {version}; this upcard reads up to {VERSION}."
        )
    features = _FEATURES_OF_VERSION[version]
    if rows.shape != (features + 2 * HEAD, SINGLES):
        raise UpcardError(f"{path} holds weights for a network of another shape.")
    return np.insert(rows.astype(np.float32), [features] * (FEATURES - features), 0, axis=0)


@cache
def shipped() -> Network:
    """The network that comes with upcard."""
    return network_of(load(SHIPPED))
