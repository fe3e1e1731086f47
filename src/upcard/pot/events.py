"""The moves of a game, and what comes of them."""

from dataclasses import dataclass
from typing import Final, Literal

from upcard.cards import Card

DRAW: Final = "draw"
STOP: Final = "stop"
ACE_1: Final = "ace1"
ACE_11: Final = "ace11"

# A bet is its number of kopecs.
Action = Literal["draw", "stop", "ace1", "ace11"] | int
Phase = Literal["ace", "bet", "turn", "over"]
Status = Literal["playing", "stopped", "bust", "away"]


class Kopecs(int):
    """A built-in bot's bet. By its type, an environment tells it from an action's number."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Dealt:
    """The first two cards of each seat that is in, in playing order."""

    hands: dict[int, tuple[Card, ...]]


@dataclass(frozen=True, slots=True)
class Drew:
    """`total` counts a drawn ace as 1, until its holder chooses."""

    seat: int
    card: Card
    total: int


@dataclass(frozen=True, slots=True)
class ChoseAce:
    seat: int
    value: int
    total: int


@dataclass(frozen=True, slots=True)
class Bet:
    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class Stopped:
    seat: int
    total: int


@dataclass(frozen=True, slots=True)
class Bust:
    seat: int
    total: int


@dataclass(frozen=True, slots=True)
class Result:
    """The end of a game: who won, in playing order, and each seat's gain in kopecs."""

    winners: tuple[int, ...]
    gains: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Left:
    """A seat left the match between games, with its bank."""

    seat: int
    bank: int


Event = Dealt | Drew | ChoseAce | Bet | Stopped | Bust | Result | Left
