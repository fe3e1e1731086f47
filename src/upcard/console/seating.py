"""Who sits down, as the flags that every `play` command has say it."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.errors import UpcardError, check_whole
from upcard.seats import Seat


@dataclass(frozen=True)
class SeatingFlags:
    """The seats that are `named` come first, then any more `people`, and then the `bots`."""

    named: Sequence[Seat] = ()
    people: int | None = None
    bots: Sequence[str] = ()
    default_bots: int = 0

    def unnamed_people(self, most: int) -> int:
        """How many of `people` have no name yet."""
        names = sum(seat.bot is None for seat in self.named)
        if self.people is None:
            return 0
        if check_whole("--people", self.people, 0, most) < names:
            raise UpcardError(f"{names} names were given for --people {self.people}.")
        return self.people - names

    def unnamed_bots(self, default: str, most: int) -> list[str]:
        return [*self.bots, *[default] * check_whole("--bots", self.default_bots, 0, most)]
