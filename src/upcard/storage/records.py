"""The one record format: JSON Lines, a versioned header and then a game's own entries."""

import json
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, Self

from upcard import __version__
from upcard.errors import UpcardError, quoted
from upcard.storage.files import already_exists, cannot

FORMAT = "upcard-record"
VERSION = 1
MAX_LINE_BYTES = 16_000_000

Entry = dict[str, Any]


class Record:
    """A record on disk. Iterating reads its entries afresh, one at a time.

    After a full pass, `cut_off` tells whether the file ended in mid-line.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cut_off = False
        self._whole_bytes = 0
        header = next(self._entries(), None)
        if header is None or header.get("format") != FORMAT:
            raise self._not_a_record()
        found = header.get("version")
        if type(found) is not int or found < 1 or not isinstance(header.get("game"), str):
            raise UpcardError(f"{path}, line 1: the header lacks its version or its game.")
        if found > VERSION:
            raise UpcardError(
                f"{path} is a version {found} record, from upcard {quoted(header.get('upcard'))}. "
                f"upcard {__version__} reads up to version {VERSION}: upgrade to open it."
            )
        self.header = header
        self.game: str = header["game"]

    def __iter__(self) -> Iterator[Entry]:
        entries = self._entries()
        next(entries, None)
        return entries

    def _entries(self) -> Iterator[Entry]:
        self._whole_bytes = 0
        try:
            with self.path.open("rb") as file:
                for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
                    if line.strip():
                        entry = self._parse(line, number)
                        if entry is None:
                            self.cut_off = True
                            return
                        self._whole_bytes = file.tell()
                        yield entry
        except OSError as error:
            raise cannot("read", self.path, error) from None

    def _parse(self, line: bytes, number: int) -> Entry | None:
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError):
            entry = None
        if isinstance(entry, dict):
            return entry
        if not self._whole_bytes:
            raise self._not_a_record()
        if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
            return None
        raise UpcardError(f"{self.path}, line {number}: damaged, not a JSON object.")

    def _not_a_record(self) -> UpcardError:
        return UpcardError(f"{self.path} is not an upcard record: it has no whole header line.")

    def reopen(self) -> "RecordWriter":
        """Go on writing after the last whole line."""
        for _ in self:
            pass
        try:
            file = self.path.open("r+b")
            file.truncate(self._whole_bytes)
            file.seek(self._whole_bytes - 1)
            if file.read(1) != b"\n":
                file.write(b"\n")
        except OSError as error:
            raise cannot("write", self.path, error) from None
        return RecordWriter(self.path, file)


class RecordWriter:
    """Writes each entry through to the system at once, so a killed program loses none."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self._file = file

    @classmethod
    def create(cls, path: Path, game: str, header: Mapping[str, object]) -> Self:
        """Start a new record. `header` adds the game's rules, the root seed and so on."""
        try:
            writer = cls(path, path.open("xb"))
        except FileExistsError:
            raise already_exists(path) from None
        except OSError as error:
            raise cannot("write", path, error) from None
        versions = {"upcard": __version__, "numpy": version("numpy")}
        writer.write({"format": FORMAT, "version": VERSION, "game": game, **versions, **header})
        return writer

    def write(self, entry: Mapping[str, object]) -> None:
        try:
            self._file.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")
            self._file.flush()
        except OSError as error:
            raise cannot("write", self.path, error) from None

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
