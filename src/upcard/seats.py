"""Who sits at a table, in any game."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from upcard.errors import UpcardError, check_whole, quoted

MAX_NAME = 40
# Unicode's categories for control codes, joiners and spaces. Persian and Indic names need joiners,
# so a name may hold them, but they do not tell two names apart.
_INVISIBLE = {"Cc", "Cf", "Zs"}


class Seat(NamedTuple):
    """A person, or the computer if `bot` names a strategy, such as `judge` or `table+kelly`.

    >>> Seat("Ann").bot is None
    True
    """

    name: str
    bot: str | None = None


def check_name(name: object, taken: Iterable[str]) -> str:
    """The name with its spaces tidied, if it can be told apart from those `taken`.

    >>> check_name("  Ann   Lee ", taken=["Bob"])
    'Ann Lee'
    """
    if not isinstance(name, str):
        raise UpcardError(f"a name must be text, not {quoted(name)}.")
    name = " ".join(name.split())
    if not _comparable(name):
        raise UpcardError("a name cannot be empty.")
    if len(name) > MAX_NAME:
        raise UpcardError(f"a name can have at most {MAX_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UpcardError(f"the name {quoted(name)} holds a character that cannot be shown.")
    if _comparable(name) in map(_comparable, taken):
        raise UpcardError(f"the name {quoted(name)} is taken.")
    return name


def _comparable(name: str) -> str:
    """A form that is equal for names that look alike."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in plain if unicodedata.category(letter) not in _INVISIBLE)


def numbered_player(seat: int) -> str:
    return f"Player {seat + 1}"


def as_seats(
    seats: object, fewest: int, most: int, name_of: Callable[[int], str] = numbered_player
) -> tuple[Seat, ...]:
    """Seats from a number of people, or from a list of names, `Seat`s and (name, bot) pairs.

    >>> as_seats(["Ann", ("Bob", "judge")], 2, 7)
    (Seat(name='Ann', bot=None), Seat(name='Bob', bot='judge'))
    """
    if isinstance(seats, str | Mapping) or not isinstance(seats, Iterable):
        count = check_whole("the number of seats", seats, fewest, most)
        return tuple(Seat(name_of(seat)) for seat in range(count))
    listed = tuple(map(_as_seat, seats))
    check_whole("the number of seats", len(listed), fewest, most)
    return listed


def _as_seat(seat: object) -> Seat:
    match seat:
        case str(name):
            return Seat(name)
        case (str(name), str() | None as bot):
            return Seat(name, bot)
    raise UpcardError(f"a seat is a name, Seat(name) or Seat(name, bot), not {quoted(seat)}.")


def check_names(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """The seats with their names tidied, if all the names can be told apart."""
    checked: list[Seat] = []
    for name, bot in seats:
        checked.append(Seat(check_name(name, (other.name for other in checked)), bot))
    return tuple(checked)
