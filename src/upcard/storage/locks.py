"""One writer at a time for a file, across programs.

The lock is the operating system's, so it is freed when its holder is killed. It is taken on a
hidden file beside the real one, because on Windows a lock on the file itself would stop readers.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from upcard.errors import UpcardError
from upcard.storage.files import cannot


class InUseError(UpcardError):
    """Another program is writing the file."""


@contextmanager
def locked(path: Path, wait: float = 0) -> Iterator[None]:
    """Be the only writer of `path` for the block, or raise `InUseError` after `wait` seconds."""
    import filelock

    real = Path(os.path.realpath(path))
    # The lock is named by a checksum, because adding to the real name could make it too long.
    lock_file = real.with_name(f".upcard-{zlib.crc32(os.fsencode(real.name)):08x}.lock")
    lock = filelock.FileLock(lock_file, timeout=wait, thread_local=False)
    try:
        real.parent.stat()  # filelock would make a missing folder.
        lock.acquire()
    except filelock.Timeout:
        raise InUseError(
            f"{path} is being written by another upcard. Stop that one, or wait until it ends."
        ) from None
    except OSError as error:
        raise cannot("write", path, error) from None
    try:
        yield
    finally:
        # A waiter that then locks the deleted file notices, and makes a new one.
        with suppress(OSError):
            lock_file.unlink()
        lock.release()
