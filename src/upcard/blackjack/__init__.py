"""Blackjack: an engine, an exact solver and a simulator.

>>> from upcard.blackjack import Rules, solve
>>> print(f"{solve(Rules(decks=6)).ev:.12f}")
-0.004028702361
"""

import importlib
from typing import TYPE_CHECKING

from upcard.blackjack.chart import Chart
from upcard.blackjack.counting import SYSTEMS, Counter, Ramp
from upcard.blackjack.function_chart import chart_of
from upcard.blackjack.habits import Habits
from upcard.blackjack.plays import Action
from upcard.blackjack.rules import PRESETS, Rules
from upcard.blackjack.rules_file import load_rules
from upcard.blackjack.strategy import Strategy

if TYPE_CHECKING:
    from upcard.blackjack.bet_plan import BetPlan
    from upcard.blackjack.drills import start_drill
    from upcard.blackjack.exact.solver import basic_strategy, hand_values, solve
    from upcard.blackjack.lab.comparison import compare
    from upcard.blackjack.lab.costs import grade
    from upcard.blackjack.lab.counting import study_counting
    from upcard.blackjack.lab.counting_plan import Plan
    from upcard.blackjack.lab.indices import generate_indices
    from upcard.blackjack.lab.studies import dealer, double, streaks
    from upcard.blackjack.leaks.study import find_leaks
    from upcard.blackjack.planner.ranking import plan
    from upcard.blackjack.sessions.runner import session
    from upcard.blackjack.sheets.charts import read_chart
    from upcard.blackjack.sheets.indices import read_indices
    from upcard.blackjack.side_bets.bet import SideBet
    from upcard.blackjack.side_bets.odds import side_bet_odds
    from upcard.blackjack.side_bets.study import study_side_bet
    from upcard.blackjack.sim.runner import simulate
    from upcard.blackjack.table import Table

__all__ = [
    "PRESETS",
    "SYSTEMS",
    "Action",
    "BetPlan",
    "Chart",
    "Counter",
    "Habits",
    "Plan",
    "Ramp",
    "Rules",
    "SideBet",
    "Strategy",
    "Table",
    "basic_strategy",
    "chart_of",
    "compare",
    "dealer",
    "double",
    "find_leaks",
    "generate_indices",
    "grade",
    "hand_values",
    "load_rules",
    "plan",
    "read_chart",
    "read_indices",
    "session",
    "side_bet_odds",
    "simulate",
    "solve",
    "start_drill",
    "streaks",
    "study_counting",
    "study_side_bet",
]

# These bring in NumPy or Numba, so each waits until it is asked for.
_HOMES = {
    "BetPlan": "bet_plan",
    "Plan": "lab.counting_plan",
    "SideBet": "side_bets.bet",
    "Table": "table",
    "basic_strategy": "exact.solver",
    "compare": "lab.comparison",
    "dealer": "lab.studies",
    "double": "lab.studies",
    "find_leaks": "leaks.study",
    "generate_indices": "lab.indices",
    "grade": "lab.costs",
    "hand_values": "exact.solver",
    "plan": "planner.ranking",
    "read_chart": "sheets.charts",
    "read_indices": "sheets.indices",
    "session": "sessions.runner",
    "side_bet_odds": "side_bets.odds",
    "simulate": "sim.runner",
    "solve": "exact.solver",
    "start_drill": "drills",
    "streaks": "lab.studies",
    "study_counting": "lab.counting",
    "study_side_bet": "side_bets.study",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
