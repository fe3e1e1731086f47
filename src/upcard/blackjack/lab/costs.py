"""What each departure from basic strategy costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from upcard.blackjack.chart import Chart, Code, Row, code_for
from upcard.blackjack.exact.solver import solve
from upcard.blackjack.plays import value_name
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts

_NO_COST = 1e-14


@dataclass(frozen=True)
class CellCost:
    """`cost` is the EV a round that basic strategy loses if this one cell is changed."""

    row: Row
    up: int
    played: Code
    basic: Code
    cost: float


@dataclass(frozen=True)
class CostStudy:
    """`cells` has the costliest first, and last those that never matter under these rules."""

    rules: Rules
    shoe: Counts | None
    ev_best: float
    ev_basic: float
    ev: float
    cells: list[CellCost]
    notes: Sequence[str]

    def to_dict(self) -> dict[str, Any]:
        differences = [
            {
                "hand": str(cell.row),
                "up": value_name(cell.up),
                "chart": cell.played.value,
                "basic": cell.basic.value,
                "cost": cell.cost,
            }
            for cell in self.cells
        ]
        return {
            "ev": self.ev_best,
            "ev_chart": self.ev,
            "ev_basic": self.ev_basic,
            "differences": differences,
            "notes": list(self.notes),
        }


def study_costs(
    rules: Rules, chart: Chart, shoe: Counts | None = None, notes: Sequence[str] = ()
) -> CostStudy:
    """Compare `chart` with basic strategy. `notes` are the chart reader's, to pass on.

    >>> basic = solve(Rules()).chart
    >>> mine = Chart(basic.cells | {(Row("hard", 12), 2): Code.S})
    >>> [(str(cell.row), cell.up) for cell in study_costs(Rules(), mine).cells]
    [('hard 12', 2)]
    """
    solution = solve(rules, shoe)
    cells = []
    for up, column in solution.chart.columns.items():
        rows = column | chart.columns[up]  # Either may have rows that the other lacks.
        changes = {row: chart[row, up] for row in rows if chart[row, up] != code_for(column, row)}
        if changes and (shoe is None or shoe[up - 1]):
            facing = solution.against(up)
            basic = facing.column_ev(column)
            for row, code in changes.items():
                cost = facing.chance * (basic - facing.column_ev(column | {row: code}))
                cells.append(
                    CellCost(
                        row, up, code, code_for(column, row), cost if abs(cost) > _NO_COST else 0.0
                    )
                )
    cells.sort(key=lambda cell: (cell.cost == 0, -cell.cost))
    evs = solution.ev, solution.ev_chart, solution.chart_ev(chart)
    return CostStudy(rules, shoe, *evs, cells, notes)
