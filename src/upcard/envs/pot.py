"""Pot as a PettingZoo environment: one game an episode, rewarded at its end."""

from collections.abc import Sequence
from dataclasses import fields, replace
from random import Random
from typing import Any

import numpy as np
from pettingzoo import AECEnv

from upcard.envs import text
from upcard.envs.turns import Features, Ordered, Sight, TurnsEnv, sight
from upcard.errors import UpcardError, check_whole, quoted, unknown
from upcard.points import TWENTY_ONE
from upcard.pot import ACE_1, ACE_11, DRAW, STOP, Game, Rules, View
from upcard.pot.events import Action, Kopecs
from upcard.pot.pile import counts, shuffled
from upcard.pot.rules import check_seats

# The bets come after these, from 1 up.
_MOVES: tuple[Action, ...] = (STOP, DRAW, ACE_1, ACE_11)
_PHASES = ("ace", "bet", "turn")
_STATUSES = ("playing", "stopped", "bust")
_MOST_POINTS = TWENTY_ONE + 10
_MOST_BANK = 1000
# Where the features count the cards of the pile.
CARDS_LEFT = slice(len(_PHASES), len(_PHASES) + len(counts(1)))


def pot_env(
    players: int = 2, rules: Rules | None = None, *, render_mode: str | None = None, **changes: Any
) -> AECEnv:
    """Further keywords change single rules: `mode`, `stakes` and `bank`.

    >>> int(pot_env(mode="kopecs", bank=20).action_space("player_0").n)
    24
    """
    return Ordered(_PotEnv(rules_of(rules, changes), check_seats(players), render_mode))


def rules_of(rules: object, changes: dict[str, Any]) -> Rules:
    if not isinstance(rules, Rules | None):
        raise UpcardError(f"rules must be upcard.pot.Rules, not {quoted(rules)}.")
    names = [field.name for field in fields(Rules)]
    for name in changes.keys() - names:
        raise unknown("rule", name, names)
    table = replace(rules or Rules(), **changes)
    if table.betting and table.bank > _MOST_BANK:
        raise UpcardError(
            f"each bet is an action, so the bank can be at most {_MOST_BANK:,}, not {table.bank:,}."
        )
    return table


def action_count(rules: Rules) -> int:
    return len(_MOVES) + (rules.bank if rules.betting else 0)


def move_of(number: int) -> Action:
    return _MOVES[number] if number < len(_MOVES) else number - len(_MOVES) + 1


def number_of(move: Action) -> int:
    return len(_MOVES) + move - 1 if isinstance(move, int) else _MOVES.index(move)


def as_number(action: Any, actions: int) -> int:
    """An action's number, from that number or from a bot's move."""
    if isinstance(action, bool | np.bool_):  # As from `total < 17`.
        return int(action)
    is_move = isinstance(action, Kopecs) or (isinstance(action, str) and action in _MOVES)
    return check_whole("an action", number_of(action) if is_move else action, 0, actions - 1)


def dealt_game(rules: Rules, players: int, seed: int, first: int) -> Game:
    # The pile is a whole list, since an environment that holds a generator cannot be copied.
    return Game(rules, players, list(shuffled(players, Random(seed))), first=first)


def rewards(game: Game) -> Sequence[float]:
    """By seat: nothing until the game ends, and then the kopecs won or the share of the win."""
    if game.result and game.rules.betting:
        return game.result.gains
    winners = game.result.winners if game.result else ()
    return [1 / len(winners) if seat in winners else 0 for seat in range(len(game.order))]


def highest(rules: Rules, players: int) -> Features:
    """The highest value of each feature. The lowest is 0."""
    seat = [*[1] * len(_STATUSES), 1, _MOST_POINTS, 2, rules.bank if rules.betting else 1]
    return np.array([*[1] * len(_PHASES), *counts(players), *seat * players], np.float32)


def features_of(view: View) -> Features:
    features: list[float] = [*(view.phase == phase for phase in _PHASES), *view.cards_left]
    at = view.order.index(view.seat)
    for seat in view.order[at:] + view.order[:at]:
        features += [view.status[seat] == status for status in _STATUSES]
        features += seat == view.order[0], view.totals[seat], view.undecided[seat], view.bets[seat]
    return np.array(features, np.float32)


class _PotEnv(TurnsEnv):
    metadata = text.METADATA | {"name": "pot_v0", "is_parallelizable": False}

    def __init__(self, rules: Rules, players: int, render_mode: str | None) -> None:
        high = highest(rules, players)
        super().__init__(players, action_count(rules), 0 * high, high, render_mode)
        self.rules = rules

    def view(self, agent: str) -> View:
        """What a bot in that agent's seat would be shown."""
        return self._game.view(self._seat(agent))

    def _deal(self, seed: int, first: int) -> None:
        self._game = dealt_game(self.rules, len(self.possible_agents), seed, first)

    def _to_act(self) -> int | None:
        return self._game.to_act

    def _play(self, action: Any) -> Sequence[float]:
        self._game.apply(move_of(as_number(action, self._actions)))
        return rewards(self._game)

    def _sight(self, seat: int) -> Sight:
        moves = self._game.legal_actions if seat == self._game.to_act else ()
        legal = [number_of(move) for move in moves]
        return sight(features_of(self._game.view(seat)), legal, self._actions)

    def _table(self) -> str:
        return text.pot(self._game.view(0), self._game.to_act)
