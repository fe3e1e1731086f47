"""Advice to people: what each move is worth, and what a move cost.

It counts only the player's own score, and knows only what the player could see.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from upcard.errors import IllegalActionError, UpcardError, quoted
from upcard.judgement.search.decision import Decision
from upcard.judgement.search.styles import BEST_SCORE
from upcard.judgement.search.trajectory import move_of
from upcard.judgement.view import Action, View

# Deals come in chains, each from a fresh start. Only the chains are independent, so errors are
# taken between them.
_CHAINS = 16
_DEALS_A_CHAIN = 64
# A mistake costs at least this share of a missed bid, and this many standard errors.
_WORTH_SHOWING, _CLEAR_OF_NOISE = 1 / 16, 3
# The figures kept of a move: the player's score, the mean of the others', and the bids made.
OWN, RIVALS, MADE = range(3)


@dataclass(frozen=True, slots=True)
class Option:
    """A legal move: the expected score of the round after it, and the chance of making the bid."""

    move: Action
    score: float
    se: float
    chance: float


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move beside the best one. It is a `mistake` if its cost is large and clear of noise."""

    played: Option
    best: Option
    cost: float
    mistake: bool


def advise(view: View) -> tuple[Option, ...]:
    """Every legal move of the seat to act, best first.

    >>> from upcard.judgement import Game, Rules
    >>> options = advise(Game(Rules(cards=2), ["Ann", "Bob"], seed=1).view(0))
    >>> sorted(option.move for option in options), options[0].score >= options[1].score
    ([0, 1, 2], True)
    """
    tried = _try_all(_decision(view), view)
    return tuple(_option(move, tried[move]) for move in _best_first(tried))


def review(view: View, move: Action) -> Verdict:
    """What `move` cost, given the `view` that its player had just before it.

    `review(view, advise(view)[0].move).cost` is 0.
    """
    decision = _decision(view)
    if move not in view.legal:
        raise IllegalActionError(f"{quoted(move)} is not a legal move here.")
    tried = _try_all(decision, view)
    played, best = (_option(option, tried[option]) for option in (move, _best_first(tried)[0]))
    best = best if best.score > played.score else played
    cost, noise = best.score - played.score, _se(tried[best.move][:, OWN] - tried[move][:, OWN])
    mistake = cost > max(_WORTH_SHOWING * decision.cost_of_a_miss, _CLEAR_OF_NOISE * noise)
    return Verdict(played, best, cost, mistake)


def _decision(view: View) -> Decision:
    if not view.legal:
        why = "the game is over" if view.phase == "over" else "it is not this seat's turn"
        raise UpcardError(f"there is no move to advise on: {why}.")
    return Decision(view, seed=0)


def _try_all(decision: Decision, view: View) -> dict[Action, Any]:
    """Each legal move's mean outcomes in each chain."""
    # Long hands have more moves and longer playouts, and a choice of one needs no precision.
    fewer = max(len(view.hand) / 10, 1) ** 2 * (4 if len(decision.moves) == 1 else 1)
    deals = (decision.likely_deals(int(_DEALS_A_CHAIN / fewer), BEST_SCORE) for _ in range(_CHAINS))
    means = np.stack([_mean_figures(decision, chain) for chain in deals])
    # A card that was not tried is as good as the nearest one under it that was.
    columns = np.searchsorted(decision.moves, [move_of(move) for move in view.legal], "right") - 1
    return {move: means[:, column] for move, column in zip(view.legal, columns, strict=True)}


def _mean_figures(decision: Decision, deals: Any) -> Any:
    results = decision.play_out(deals, decision.moves)
    scores, made = results.scores(decision.payoffs), results.bids == results.taken
    return np.stack([scores[..., 0], scores[..., 1:].mean(axis=-1), made[..., 0]], -1).mean(axis=0)


def _best_first(tried: dict[Action, Any]) -> list[Action]:
    """Of moves that score the same, as when the bid is lost, the better one hurts the rivals."""
    means = {move: chains.mean(axis=0) for move, chains in tried.items()}
    return sorted(means, key=lambda move: (-means[move][OWN], means[move][RIVALS]))


def _option(move: Action, chains: Any) -> Option:
    mean = chains.mean(axis=0)
    return Option(move, float(mean[OWN]), _se(chains[:, OWN]), float(mean[MADE]))


def _se(values: Any) -> float:
    return float(values.std(ddof=1) / len(values) ** 0.5)
