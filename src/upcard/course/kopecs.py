"""Twenty-one for kopecs, as the functions that the programming exercise names.

Cards are texts such as "ace of spades", a pile is a list of them, and scores map names to numbers.
Play it with `python -m upcard.course.kopecs`, or add `--no-bets` to play for victories.

A student's function takes the place of one here by assignment, and the others then call it:

    from upcard.course import kopecs

    kopecs.valueCard = valueCard
    kopecs.main()
"""

import argparse
import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from upcard.cards import ACE, DECK, parse_card
from upcard.console.pot import answers
from upcard.console.program import exit_status
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import UpcardError, check_whole, quoted
from upcard.points import TWENTY_ONE, pips
from upcard.pot.pile import stream
from upcard.pot.rules import MAX_SEATS, Rules
from upcard.pot.settle import nearest, settle
from upcard.seeds import root_seed
from upcard.words import plural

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

Result = TypeVar("Result")

_MOST_DECKS = 1000


class _Prompts(Terminal):
    """Asks through `input`, which also works in notebooks and in IDLE."""

    def ask(self, prompt: str) -> str:
        try:
            return input(prompt).lstrip("\ufeff").strip()
        except (EOFError, KeyboardInterrupt):
            print()
            raise LeftError from None


def deck() -> list[str]:
    """The 52 cards, in order.

    >>> deck()[:2]
    ['2 of spades', '3 of spades']
    """
    return [card.long_name for card in DECK]


def valueCard(card: str, score: int = 0) -> int:
    """What a card counts. For an ace it asks, and warns if 11 would bust a hand of `score`.

    >>> valueCard("queen of hearts")
    10
    """
    parsed = parse_card(str(card))
    if parsed.rank != ACE:
        return pips(parsed)
    prompts = _Prompts()
    while True:
        value = prompts.ask_until(f"Is the {parsed.long_name} worth 1 or 11? ", answers.read_ace)
        if answers.means_it(prompts, score + 1, value):
            return value


def initStack(n: int, seed: int | None = None) -> list[str]:
    """A pile of `n` decks, shuffled together.

    >>> len(initStack(2))
    104
    """
    decks = check_whole("the number of decks", n, 0, _MOST_DECKS)
    pile = deck() * decks
    stream(root_seed(seed), "pile").shuffle(pile)
    return pile


def drawCard(p: list[str], x: int = 1) -> list[str]:
    """Take `x` cards from the front of the pile `p`, and return them.

    >>> pile = ["ace of clubs", "5 of hearts"]
    >>> drawCard(pile), pile
    (['ace of clubs'], ['5 of hearts'])
    """
    count = check_whole(f"the number of cards to draw from a pile of {len(p)}", x, 0, len(p))
    cards = p[:count]
    del p[:count]
    return cards


def initPlayers(n: int | None = None) -> list[str]:
    """Ask the names of `n` players. Without `n`, first ask how many there are."""
    prompts = _Prompts()
    count = answers.ask_how_many(prompts) if n is None else n
    players: list[str] = []
    for number in range(check_whole("the number of players", count, 0, MAX_SEATS)):
        players.append(answers.ask_name(prompts, number + 1, players))
    return players


def initScores(players: list[str], v: int = 0) -> dict[str, int]:
    """The score `v` for every player.

    >>> initScores(["Ann", "Bob"], 100)
    {'Ann': 100, 'Bob': 100}
    """
    return dict.fromkeys(players, v)


def firstTurn(players: list[str], pile: list[str] | None = None) -> dict[str, int]:
    """Deal two cards to each player, from `pile` or a new one, and return their scores.

    >>> firstTurn(["Ann"], ["king of clubs", "5 of hearts"])
    Ann is dealt the king of clubs and the 5 of hearts.
    {'Ann': 15}
    """
    pile = initStack(len(players)) if pile is None else pile
    scores = _call(initScores, players, 0)
    for player in players:
        cards = drawCard(pile, 2)
        print(f"{player} is dealt the {' and the '.join(map(str, cards))}.")
        for card in sorted(cards, key=_is_ace):  # An ace is chosen with the other card counted.
            scores[player] += _call(valueCard, card, scores[player])
    return scores


def winner(scores: dict[str, int]) -> tuple[str | None, int]:
    """The name and the score nearest 21: the first of equals, or (None, 0) if all are bust.

    >>> winner({"Ann": 19, "Bob": 23, "Cy": 17})
    ('Ann', 19)
    """
    names = list(scores)
    best = nearest(list(scores.values()), range(len(names)))
    return (names[best[0]], scores[names[best[0]]]) if best else (None, 0)


def continue_(question: str = "Continue?") -> bool:
    """Ask until the answer is yes or no, as in `while continue_("Play again?"): ...`."""
    return answers.ask_yes(_Prompts(), question)


_OWN_CONTINUE = continue_


def playerTurn(
    player: str, playing: list[str], scores: dict[str, int], pile: list[str], turn: int = 1
) -> None:
    """One card or a stop. A player who stops or goes bust is removed from `playing`."""
    if player not in playing:
        raise UpcardError(f"{player} is not playing.")
    print(f"Turn {turn}: {player} has {scores[player]}.")
    if not _says_yes("Another card?"):
        playing.remove(player)
        return
    [card] = drawCard(pile, 1)
    print(f"{player} draws the {card}.")
    scores[player] += _call(valueCard, card, scores[player])
    if scores[player] > TWENTY_ONE:
        print(f"{player} is bust with {scores[player]}.")
        playing.remove(player)


def gameTurn(playing: list[str], scores: dict[str, int], pile: list[str], turn: int = 1) -> None:
    """A turn for everyone who is still playing, unless the game ends first."""
    for player in list(playing):
        if not gameOver(playing, scores):
            _call(playerTurn, player, playing, scores, pile, turn)


def gameOver(playing: list[str], scores: dict[str, int]) -> bool:
    """Whether somebody has 21, or nobody is left to play.

    >>> gameOver(["Ann"], {"Ann": 15, "Bob": 21})
    True
    """
    return not playing or TWENTY_ONE in scores.values()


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
    scores = _call(firstTurn, players, pile)
    bets = [_ask_bet(player, scores[player], banks[player]) for player in players] if banks else []
    playing = [player for player in players if scores[player] <= TWENTY_ONE]
    turn = 0
    while not gameOver(playing, scores):
        turn += 1
        _call(gameTurn, playing, scores, pile, turn)
    winners = _winners(scores)
    print(f"Won by {' and '.join(winners)}, with {scores[winners[0]]}." if winners else "All bust.")
    if victories is not None:
        victories.update({name: victories.get(name, 0) + 1 / len(winners) for name in winners})
    if banks:
        gains = settle(bets, [players.index(name) for name in winners], Rules().stakes)
        banks.update({name: banks[name] + gain for name, gain in zip(players, gains, strict=True)})
        print("Kopecs:", _listed(banks))
    return scores


def main(bets: bool = True) -> None:
    """Play until one player is left, or the table has had enough.

    The game is for kopecs, or with `bets=False` for victories. Between games a player may leave.
    """
    with suppress(LeftError):
        players = initPlayers(answers.ask_how_many(_Prompts()))
        victories: dict[str, float] = dict(initScores(players, 0))
        banks = initScores(players, Rules().bank) if bets else None
        games = 0
        try:
            while len(players) > 1:
                _call(completeGame, players, victories, None, banks)
                games += 1
                players = [name for name in players[1:] + players[:1] if not banks or banks[name]]
                players = _who_plays_again(players)
        finally:
            _sum_up(games, victories, banks)


def _call(function: Callable[..., Result], *arguments: object) -> Result:
    """Pass as many arguments as the function takes: a student's lacks the optional ones."""
    signature = inspect.signature(function)
    for count in range(len(arguments), -1, -1):
        try:
            signature.bind(*arguments[:count])
        except TypeError:
            continue
        return function(*arguments[:count])
    return function(*arguments)  # Python's own error names the argument that is missing.


def _is_ace(card: object) -> bool:
    """It does not parse the card, since a student's deck may write its cards in another way."""
    return str(card).startswith("ace")


def _says_yes(question: str) -> bool:
    if inspect.signature(continue_).parameters:
        return continue_(question)
    print(question)
    return continue_()


def _who_plays_again(players: list[str]) -> list[str]:
    prompts, staying = _Prompts(), list(players)
    question = "Play again? (y/n, or l if somebody leaves) "
    choices = {word: word for word in ("yes", "no", "leave")}
    while len(staying) > 1:
        if continue_ is not _OWN_CONTINUE:  # A student's function knows only yes and no.
            return staying if _says_yes("Play again?") else []
        answer = prompts.ask_until(question, partial(answers.read_choice, choices))
        if answer != "leave":
            return staying if answer == "yes" else []
        name = prompts.ask_until("Who leaves? ", partial(_read_name, staying))
        staying.remove(name)
        print(f"{name} leaves.")
    return staying


def _read_name(players: list[str], answer: str) -> str:
    for name in players:
        if name.casefold() == answer.casefold():
            return name
    raise UpcardError(f"answer with one of {', '.join(players)}.")


def _sum_up(games: int, victories: dict[str, float], banks: dict[str, int] | None) -> None:
    print(f"Games played: {games}")
    print("Victories:", _listed(victories))
    if any(victories.values()):
        figures = {name: round(figure, 2) for name, figure in (banks or victories).items()}
        most = max(figures.values())
        best = " and ".join(name for name in figures if figures[name] == most)
        score = plural(most, "kopec") if banks else plural(most, "victory", "victories")
        print(f"Overall winner: {best}, with {score}.")


def _winners(scores: dict[str, int]) -> list[str]:
    """The player that `winner` names, and those with the same score."""
    result = winner(scores)
    named = result[0] if isinstance(result, tuple | list) and result else result
    names = named if isinstance(named, tuple | list) else [named]
    best = [scores[name] for name in scores if name in names]
    if not best and min(scores.values(), default=TWENTY_ONE + 1) <= TWENTY_ONE:
        print(f"winner() returned {quoted(result)}, which names no player.")
    return [name for name in scores if scores[name] in best]


def _ask_bet(player: str, score: int, bank: int) -> int:
    if bank < 1:
        raise UpcardError(f"{player} has no kopecs to bet.")
    question = f"{player}, you have {score}. Your bet? (1-{bank}) "
    return _Prompts().ask_until(question, partial(answers.read_number, 1, bank))


def _listed(figures: dict[str, int] | dict[str, float]) -> str:
    return ", ".join(f"{name} {round(figure, 2):g}" for name, figure in figures.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play twenty-one for kopecs.")
    parser.add_argument("--no-bets", action="store_true", help="play for victories")
    sys.exit(exit_status(partial(main, bets=not parser.parse_args().no_bets)))
