"""Mark a classroom program by its screen, on cards that the marker chose."""

from dataclasses import dataclass, field, replace
from typing import Any

from upcard.cards import DECK
from upcard.course.marking.games import GAMES, Game
from upcard.course.marking.lines import cards_in, lines_of
from upcard.course.marking.process import Outcome, Runner
from upcard.course.marking.results import Failure, Result
from upcard.course.marking.screens import judge

_SHUFFLES = "the deck is shuffled"
_WORDING = "the screen is the task's, word for word"
_RUNS_OUT = "the discards are shuffled when the deck runs out"
# Each check's name, and whether it is an extra.
CHECKS = {game.name: game.extra for game in GAMES}
CHECKS |= {_SHUFFLES: False, _WORDING: False, _RUNS_OUT: True}

# The aces lie in the middle, so that no first deal from either end makes a 21.
_NAMES = sorted(map(str, DECK), key=lambda card: "234567A89TJQK".index(card[0]))
_TABLE_SIZES = sorted({each.players for game in GAMES for each in game.rounds})
# Ten players and the dealer take at least 22 cards a round, so the third round needs the discards.
_LONG_GAME = ["10", *(["1"] * 10 + ["s"] * 10 + [""]) * 3]


@dataclass(frozen=True)
class Dealing:
    """How a program takes its cards.

    `method` is how the marker gets its cards into the program's deck: see `Stacker`.
    `places[players][n]` is the place in the deck of what the engine would deal as card n.
    """

    from_back: bool = False
    method: str = "shuffle"
    places: dict[int, list[int]] = field(default_factory=dict)

    def job(self, top: list[str], answers: list[str], *, one_deck: bool = False) -> dict[str, Any]:
        order = list(dict.fromkeys(top + _NAMES))
        settings = {"from_back": self.from_back, "method": self.method, "one_deck": one_deck}
        return {"order": order, "answers": answers, **settings}

    def top(self, game: Game) -> list[str]:
        """The top of the deck that gives each hand the cards that the game means it to have."""
        cards = []
        for each in game.rounds:
            dealt = each.hands.split()
            places = self.places.get(each.players, range(len(dealt)))
            cards += [card for _, card in sorted(zip(places, dealt, strict=True))]
            cards += each.draws.split()
        return cards


def mark(runner: Runner) -> list[Result]:
    """Run every check on one program."""
    dealing = _learn_dealing(runner)
    if isinstance(dealing, Failure):
        return [Result(name, dealing, extra) for name, extra in CHECKS.items()]
    jobs = [dealing.job(dealing.top(game), game.answers, one_deck=game.one_deck) for game in GAMES]
    *outcomes, long_game = runner.run([*jobs, dealing.job([], _LONG_GAME)])
    failures: dict[str, Failure | None] = {}
    slips = []
    for game, outcome in zip(GAMES, outcomes, strict=True):
        failures[game.name], slip = judge(game, outcome, runner.trouble(outcome))
        slips += [slip] if slip and not game.extra else []
    unseen = next(iter(failures.values())) if all(failures.values()) else None
    failures[_WORDING] = slips[0] if slips else unseen
    unshuffled = Failure("The program never calls random.shuffle, so every game is the same.")
    failures[_SHUFFLES] = (
        None if any(each.used_random for each in outcomes) else unseen or unshuffled
    )
    failures[_RUNS_OUT] = _judge_long_game(long_game, runner.trouble(long_game))
    return [Result(name, failures[name], extra) for name, extra in CHECKS.items()]


def _learn_dealing(runner: Runner) -> Dealing | Failure:
    """Deal a known deck at each size of table, and see where its cards turn up."""

    def probe(dealing: Dealing, players: int) -> dict[str, Any]:
        return dealing.job([], [str(players), *["100"] * players])

    near_miss = None
    for method in ("shuffle", "restack", "lowest", "highest"):
        [outcome] = runner.run([probe(Dealing(method=method), 2)])
        shown = set(cards_in(outcome.pages[-1]))
        if not shown and method == "shuffle":
            if trouble := runner.trouble(outcome):
                return Failure(trouble, typed=["2", "100", "100"][: len(outcome.pages) - 1])
            return Dealing()  # It never gets as far as a deal, and the games will show why.
        from_back = shown <= set(_NAMES[-12:])
        if shown and (from_back or shown <= set(_NAMES[:12])):
            dealing = Dealing(from_back, method)
            outcomes = runner.run([probe(dealing, players) for players in _TABLE_SIZES])
            seen = zip(_TABLE_SIZES, map(_places, _TABLE_SIZES, outcomes), strict=True)
            dealing = replace(dealing, places={n: places for n, places in seen if places})
            if dealing.places:
                return dealing
            near_miss = near_miss or dealing  # Its first screen may be wrong. The games will say.
    return near_miss or Failure(
        "The marker could not choose the cards. Take the deck from cards.deck(), "
        "shuffle that list with random.shuffle, and deal from one end of it."
    )


def _places(players: int, outcome: Outcome) -> list[int] | None:
    """Read the hands. The hole card is the one of the first few that is not shown."""
    lines = [line for line in lines_of(outcome.pages[-1]) if cards_in(line)][: players + 1]
    lines.sort(key=lambda line: "dealer" in line.lower())
    shown = [_NAMES.index(card) for line in lines for card in cards_in(line)]
    hidden = set(range(2 * players + 2)) - set(shown)
    if len(shown) != 2 * players + 1 or len(hidden) != 1:
        return None
    return [*shown[:-1], *hidden, shown[-1]]


def _judge_long_game(outcome: Outcome, trouble: str) -> Failure | None:
    """The order of the discards is open, so this asks only for a whole game of distinct cards."""
    situation = "Ten players bet 1 and stand in every round, so the deck runs out in the third."
    if trouble or len(outcome.pages) <= len(_LONG_GAME):
        return Failure(f"{situation} {trouble or 'The program did not play to the end.'}")
    hands = lines_of(outcome.pages[_LONG_GAME.index("s", -21)])
    cards = [
        card for line in [line for line in hands if cards_in(line)][:11] for card in cards_in(line)
    ]
    if len(set(cards)) != 21:
        return Failure(situation, expected="21 different cards on show", got=" ".join(cards)[:200])
    return None
