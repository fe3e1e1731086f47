"""Twenty-one for kopecs, as the functions that the programming exercise names.

They are the handout's model answer, which runs in this module, with a few optional arguments added.
Play it with `python -m upcard.course.kopecs`, or add `--no-bets` to play for victories.

A student's function takes the place of one here by assignment, and the others then call it:

    from upcard.course import kopecs

    kopecs.valueCard = valueCard
    kopecs.main()
"""

import argparse
import ast
import inspect
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from upcard.cards import parse_card
from upcard.console.program import exit_status
from upcard.course.handouts import handout
from upcard.points import TWENTY_ONE
from upcard.user_code.loading import parse

__all__ = [
    "completeGame",
    "continue_",
    "deck",
    "drawCard",
    "firstTurn",
    "gameOver",
    "gameTurn",
    "initPlayers",
    "initScores",
    "initStack",
    "main",
    "playerTurn",
    "valueCard",
    "winner",
]

deck: Callable[[], list[str]]
drawCard: Callable[..., list[str]]
initScores: Callable[..., dict[str, Any]]
firstTurn: Callable[..., dict[str, int]]
winner: Callable[[dict[str, int]], tuple[str | None, int]]
continue_: Callable[..., bool]
playerTurn: Callable[..., None]
gameTurn: Callable[..., None]
gameOver: Callable[[list[str], dict[str, int]], bool]


def _define(file: str, names: dict[str, Any]) -> dict[str, Any]:
    """Run a model file's functions and constants in `names`, and return them as they then are."""
    body = parse(handout("kopecs", answers=True)[file]).body
    definitions: list[ast.stmt] = [n for n in body if isinstance(n, ast.FunctionDef | ast.Assign)]
    exec(compile(ast.Module(definitions, []), f"the model {file}", "exec"), names)
    return dict(names)


_model = _define("kopecs.py", globals())
_bets = _define("bets.py", {"kopecs": sys.modules[__name__]})


def isAce(card: object) -> bool:
    """A student's deck may hold cards that are not texts."""
    return bool(_model["isAce"](str(card)))


def valueCard(card: str, score: int = 0) -> int:
    """What a card counts. For an ace it asks, and warns if 11 would bust a hand of `score`.

    >>> valueCard("queen of hearts")
    10
    """
    name = parse_card(str(card)).long_name
    if isAce(name) and score + 11 > TWENTY_ONE:
        print("Careful: 11 would take you over 21.")
    return int(_model["valueCard"](name))


def initStack(n: int, seed: int | None = None) -> list[str]:
    """A pile of `n` decks, shuffled together. A `seed` gives the same order each time."""
    pile: list[str] = _model["initStack"](n)
    if seed is not None:
        pile.sort(key=str)
        random.Random(seed).shuffle(pile)
    return pile


def initPlayers(n: int | None = None) -> list[str]:
    """Ask the names of `n` players. Without `n`, first ask how many there are."""
    return list(_model["initPlayers"](_ask_how_many() if n is None else n))


def completeGame(
    players: list[str],
    victories: dict[str, float] | None = None,
    pile: list[str] | None = None,
    banks: dict[str, int] | None = None,
) -> dict[str, int]:
    """Play a whole game and return its scores.

    The win is added to `victories`, in shares if it is tied. With `banks`, the players bet.
    """
    pile = initStack(len(players)) if pile is None else pile
    scores: dict[str, int] = _call(firstTurn, players, pile)
    bets = {name: _bets["askBet"](name, scores[name], banks[name]) for name in players if banks}
    winners = _model["playTurns"](scores, pile)
    if victories is not None:
        victories.update({name: victories.get(name, 0) + 1 / len(winners) for name in winners})
    if banks:
        _bets["payWinners"](banks, bets, winners)
        print("Kopecs:", ", ".join(f"{name} {bank}" for name, bank in banks.items()))
    return scores


def main(bets: bool = True) -> None:
    """Play until one player is left, or the table has had enough.

    The game is for kopecs, or with `bets=False` for victories. Between games a player may leave.
    """
    with suppress(EOFError, KeyboardInterrupt):
        players = initPlayers(_ask_how_many())
        victories = initScores(players, 0)
        banks = initScores(players, _bets["STARTING_BANK"]) if bets else None
        games = 0
        try:
            while len(players) > 1:
                _call(completeGame, players, victories, None, banks)
                games += 1
                players = players[1:] + players[:1]
                players = _who_plays_again(_bets["eliminate"](players, banks) if banks else players)
        finally:
            print(f"Games played: {games}")
            if games:
                _model["showStandings"](banks or victories)


def _ask_how_many() -> int:
    return int(_model["askNumber"]("How many players?", 2, 8))


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    """Pass only as many arguments as the function takes: a student's lacks the optional ones."""
    return function(*arguments[: len(inspect.signature(function).parameters)])


def _who_plays_again(players: list[str]) -> list[str]:
    staying = list(players)
    while len(staying) > 1:
        if continue_ is not _model["continue_"]:  # A student's function knows only yes and no.
            print("Continue to play again.")
            return staying if continue_() else []
        answer = input("Play again? (y/n, or l if somebody leaves) ").strip().lower()
        if answer in ("y", "yes", "n", "no"):
            return staying if answer.startswith("y") else []
        if answer in ("l", "leave"):
            names, name = {each.casefold(): each for each in staying}, ""
            while name not in names:
                name = input(f"Who leaves? ({', '.join(staying)}) ").strip().casefold()
            staying.remove(names[name])
    return staying


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play twenty-one for kopecs.")
    parser.add_argument("--no-bets", action="store_true", help="play for victories")
    sys.exit(exit_status(partial(main, bets=not parser.parse_args().no_bets)))
