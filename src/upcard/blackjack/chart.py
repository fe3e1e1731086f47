"""A strategy chart: what to do with each total or pair against each up card."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from upcard.blackjack.plays import UP_CARDS, Action, HandState, value_name
from upcard.errors import UpcardError, unknown

Kind = Literal["hard", "soft", "pair"]
KINDS: tuple[Kind, ...] = ("hard", "soft", "pair")


class Code(StrEnum):
    """A cell. `Dh` is "double, else hit", `Rp` "surrender, else split", and so on."""

    H = "H"
    S = "S"
    DH = "Dh"
    DS = "Ds"
    P = "P"
    RH = "Rh"
    RS = "Rs"
    RP = "Rp"


# What each code asks for, in order of preference.
WISHES: dict[Code, tuple[Action, ...]] = {
    Code.H: (Action.HIT,),
    Code.S: (Action.STAND,),
    Code.DH: (Action.DOUBLE, Action.HIT),
    Code.DS: (Action.DOUBLE, Action.STAND),
    Code.P: (Action.SPLIT,),
    Code.RH: (Action.SURRENDER, Action.HIT),
    Code.RS: (Action.SURRENDER, Action.STAND),
    Code.RP: (Action.SURRENDER, Action.SPLIT),
}


class Row(NamedTuple):
    """`number` is a total, or the value of a pair's cards, with aces as 1."""

    kind: Kind
    number: int

    @property
    def name(self) -> str:
        return value_name(self.number) if self.kind == "pair" else str(self.number)

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


ROWS = (
    *(Row("hard", points) for points in range(5, 22)),
    *(Row("soft", points) for points in range(13, 22)),
    *(Row("pair", value) for value in UP_CARDS),
)

Cell = tuple[Row, int]


def total_row(state: HandState) -> Row:
    return Row("soft" if state.total.soft else "hard", state.total.points)


def row_of(state: HandState) -> Row:
    return Row("pair", state.pair) if state.pair else total_row(state)


def code_for(column: Mapping[Row, Code], row: Row) -> Code:
    """Hard 4 and soft 12 have no rows, since only a pair makes them. They hit."""
    return column.get(row, Code.H)


def wishes(column: Mapping[Row, Code], state: HandState, may_split: bool) -> tuple[Action, ...]:
    """What one up card's column asks of a hand, in order of preference.

    A pair that is to be split and cannot be is played by its total.
    """
    wanted = WISHES[column[row_of(state)]]
    if Action.SPLIT in wanted and not may_split:
        return wanted[:-1] + WISHES[code_for(column, total_row(state))]
    return wanted


def first_legal(wanted: tuple[Action, ...], legal: Collection[Action]) -> Action:
    # A split ace may have no choice but to split again or stand.
    return next((action for action in wanted if action in legal), Action.STAND)


@dataclass(frozen=True, init=False)
class Chart:
    """A code for every row of `ROWS` and every up card, with the ace as 1."""

    columns: dict[int, dict[Row, Code]]

    def __init__(self, cells: Mapping[Cell, Code | str]) -> None:
        columns = {up: {row: _checked(cells, row, up) for row in ROWS} for up in UP_CARDS}
        object.__setattr__(self, "columns", columns)

    def __hash__(self) -> int:
        return hash(tuple(tuple(column.values()) for column in self.columns.values()))

    def __getitem__(self, cell: Cell) -> Code:
        row, up = cell
        return self.columns[up][row]

    @property
    def cells(self) -> dict[Cell, Code]:
        return {(row, up): self.columns[up][row] for row in ROWS for up in UP_CARDS}

    def play(self, spot: HandState, up: int, legal: Collection[Action]) -> Action:
        return first_legal(wishes(self.columns[up], spot, Action.SPLIT in legal), legal)

    def to_dict(self) -> dict[str, dict[str, dict[str, str]]]:
        """Kind to row to up card to code, as in the JSON of `chart`."""
        return {
            kind: {
                row.name: {value_name(up): self[row, up].value for up in UP_CARDS}
                for row in ROWS
                if row.kind == kind
            }
            for kind in KINDS
        }


def _checked(cells: Mapping[Cell, Code | str], row: Row, up: int) -> Code:
    code = cells.get((row, up))
    if code in WISHES and (row.kind == "pair" or Action.SPLIT not in WISHES[Code(code)]):
        return Code(code)
    place = f"{row} against {value_name(up)}"
    if code is None:
        raise UpcardError(f"the chart has no play for {place}.")
    if code in WISHES:
        raise UpcardError(f"the chart splits {place}, which is not a pair.")
    raise unknown(f"code for {place}:", code, Code)
