"""The keyboard and the screen that a student's program is given."""

import io
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn

MAX_OUTPUT_BYTES = 200_000


class OutOfAnswers(BaseException):
    """Ends a program that asks one more question. `except Exception` does not catch it."""


class Screen:
    """Takes over the standard streams.

    `pages[n]` is what was printed between answer n - 1 and answer n. `abort` ends the process.
    """

    def __init__(self, abort: Callable[[str], NoReturn]) -> None:
        self.pages = [bytearray()]
        self.waiting = False
        self._abort = abort
        self._printed = 0
        self.will_type([])
        sys.stdout = sys.__stdout__ = _writer(self._show)  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = _writer(self._count)  # type: ignore[misc]

    def will_type(self, answers: Iterable[str]) -> None:
        self._answers, self.waiting = iter(answers), False
        keyboard = io.BufferedReader(_Stream(self._answer))
        sys.stdin = sys.__stdin__ = io.TextIOWrapper(keyboard, "utf-8")  # type: ignore[misc]

    def texts(self) -> list[str]:
        return [page.decode(errors="replace") for page in self.pages]

    def flush(self) -> None:
        with suppress(Exception):  # The program may have replaced or closed the stream.
            sys.stdout.flush()

    def _show(self, data: bytes) -> int:
        if not self.waiting:
            self.pages[-1] += data[:MAX_OUTPUT_BYTES]
        return self._count(data)

    def _count(self, data: bytes) -> int:
        self._printed += len(data)
        if self._printed > MAX_OUTPUT_BYTES:
            self._abort("output")
        return len(data)

    def _answer(self, buffer: bytearray) -> int:
        if self.waiting:  # A bare `except:` caught OutOfAnswers, and would ask for ever.
            self._abort("waiting")
        self.flush()
        answer = next(self._answers, None)
        if answer is None:
            self.waiting = True
            raise OutOfAnswers
        self.pages.append(bytearray())
        line = f"{answer}\n".encode()
        buffer[: len(line)] = line
        return len(line)


class _Stream(io.RawIOBase):
    def __init__(self, transfer: Callable[[Any], int]) -> None:
        self._transfer = transfer

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._transfer(buffer)

    def write(self, data: Any) -> int:
        return self._transfer(data)

    def close(self) -> None:
        """It stays open for a program that wraps `sys.stdout.buffer` in a stream of its own."""


def _writer(write: Callable[[bytes], int]) -> io.TextIOWrapper:
    stream: Any = _Stream(write)
    return io.TextIOWrapper(stream, "utf-8", "replace", write_through=True)
