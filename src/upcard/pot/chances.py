"""A seat's chance of winning, where a win shared by k seats counts 1/k.

It is exact while only one rival can still win (see `duel`), and else an estimate (see `crowd`).
Both are imported on first use, because Numba is slow to load and most bots do without it.
"""

from typing import NamedTuple

from upcard.errors import UpcardError
from upcard.points import ACE_BONUS, TWENTY_ONE
from upcard.pot.events import ACE_1, ACE_11, DRAW, STOP, Action
from upcard.pot.view import View


class _Chances(NamedTuple):
    stop: float
    draw: float
    best: float


def win_chances(view: View) -> dict[Action, float]:
    """The chance of winning after each move of the seat to act, if it plays its best from then on.

    >>> from upcard.pot import Game
    >>> chances = win_chances(Game("victories", 2, "TH 7H 9S 7S").view(0))
    >>> round(chances["stop"], 2), round(chances["draw"], 2)
    (0.64, 0.27)
    """
    if view.phase == "turn" and view.status[view.seat] == "playing":
        stop, draw, _ = _at_next_turn(view, [])
        return {STOP: stop, DRAW: draw}
    if view.phase == "ace" and view.undecided[view.seat]:
        low, high = (_between_turns(after) for after in _ace_choices(view, view.seat))
        return {ACE_1: low, ACE_11: high}
    raise UpcardError("the seat has no card to draw and no ace to choose now.")


def win_chance(view: View) -> float:
    """The chance of winning for the seat to act, whether it is to bet or to play.

    >>> from upcard.pot import Game
    >>> round(win_chance(Game("kopecs", 2, "TH 7H 9S 7S").view(0)), 2)
    0.64
    """
    return _between_turns(view) if view.phase == "bet" else max(win_chances(view).values())


def _ace_choices(view: View, seat: int) -> list[View]:
    """The table after `seat` has counted one ace as 1, and as 11."""

    def changed(values: tuple[int, ...], by: int) -> tuple[int, ...]:
        return (*values[:seat], values[seat] + by, *values[seat + 1 :])

    chosen = view._replace(undecided=changed(view.undecided, -1))
    return [chosen, chosen._replace(totals=changed(view.totals, ACE_BONUS))]


def _between_turns(view: View) -> float:
    """The chance before the first turn, or just after the seat's own."""
    from upcard.pot.crowd import usual_target

    if view.undecided[view.seat]:
        return max(map(_between_turns, _ace_choices(view, view.seat)))
    if view.total > TWENTY_ONE:
        return 0.0
    rivals = view.rivals
    for rival in rivals:
        if view.undecided[rival]:
            low, high = _ace_choices(view, rival)
            if len(rivals) == 1:
                return min(_between_turns(low), _between_turns(high))
            reaches_target = usual_target(len(rivals)) <= high.totals[rival] <= TWENTY_ONE
            return _between_turns(high if reaches_target else low)
    if TWENTY_ONE in view.totals:
        return 1 / view.totals.count(TWENTY_ONE) if view.total == TWENTY_ONE else 0.0
    ahead = rivals if view.turn else list(view.order[: view.order.index(view.seat)])
    return _at_next_turn(view, ahead).best


def _at_next_turn(view: View, ahead: list[int]) -> _Chances:
    """The seat's chances, when the rivals `ahead` are to move before it does."""
    from upcard.pot.crowd import crowd
    from upcard.pot.duel import duel

    rivals = [seat for seat in view.rivals if view.totals[seat] <= TWENTY_ONE]
    playing = [seat for seat in rivals if view.status[seat] == "playing"]
    playing.sort(key=lambda seat: seat not in ahead)
    totals = [view.totals[seat] for seat in playing]
    moving_first = sum(seat in ahead for seat in playing)
    best_stopped = view.best_stopped
    stopped_there = sum(view.totals[seat] == best_stopped for seat in rivals if seat not in playing)
    left = view.cards_left
    if len(playing) + stopped_there > 1:
        return _Chances(*crowd(left, view.total, totals, moving_first, best_stopped, stopped_there))
    if moving_first:
        chance = 1 - max(duel(left, totals[0], view.total, stopped=False))
        return _Chances(chance, chance, chance)
    stop, draw = duel(left, view.total, totals[0] if totals else best_stopped, stopped=not totals)
    return _Chances(stop, draw, max(stop, draw))
