"""The errors that a user can cause, and helpers to word them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_CONTROL_CHARACTER = re.compile("[\\x00-\\x1f\\x7f-\\x9f]")


class UpcardError(ValueError):
    """Bad input. The message names the cause, and can be shown to the user unchanged."""

    def __str__(self) -> str:
        # A message may quote a file's name or a bot's words.
        return printable_lines(super().__str__())

    def prefixed(self, words: str) -> "UpcardError":
        """The same error, with some words that say where it arose."""
        return UpcardError(f"{words}{self}")


class IllegalActionError(UpcardError):
    """A well-formed move that the rules do not allow now. The game is unchanged."""


def quoted(value: object, limit: int = 40) -> str:
    """A user's value for a message: on one line, and short however long it was."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def unknown(what: str, given: object, valid: Iterable[str]) -> UpcardError:
    """The error for a name that is none of `valid`, with the nearest one as a hint.

    >>> print(unknown("game", "pott", ["pot", "judgement"]))
    unknown game 'pott'. Did you mean 'pot'? Valid: pot, judgement.
    """
    names = list(valid)
    near = get_close_matches(given[:100], names, n=1) if isinstance(given, str) else []
    hint = f" Did you mean {near[0]!r}?" if near else ""
    return UpcardError(f"unknown {what} {quoted(given)}.{hint} Valid: {', '.join(names)}.")


def check_whole(name: str, value: object, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number: int = value.__index__()
        if low <= number <= high:
            return number
    bits = high.bit_length()
    most = f"2^{bits} - 1" if bits > 64 and high == 2**bits - 1 else f"{high:,}"
    raise UpcardError(f"{name} must be a whole number from {low:,} to {most}, not {quoted(value)}.")


def check_type(name: str, value: object, kind: type) -> None:
    """Refuse an optional argument that is neither None nor a `kind`."""
    if value is not None and not isinstance(value, kind):
        raise UpcardError(f"{name} must be of the type {kind.__name__}, not {quoted(value)}.")


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return _CONTROL_CHARACTER.sub("?", text)


def printable_lines(text: str) -> str:
    """Like `printable`, for text that may have several lines."""
    return "\n".join(printable(line) for line in text.split("\n"))
