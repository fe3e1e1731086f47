"""The built-in strategies by name, and the bot that a pair of them makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Protocol

from upcard.errors import UpcardError, quoted, unknown
from upcard.points import TWENTY_ONE
from upcard.pot.bots import betting, drawing
from upcard.pot.events import ACE_1, ACE_11, DRAW, STOP, Action, Kopecs
from upcard.pot.rules import MAX_BANK
from upcard.pot.view import View

DEFAULT_DRAWING = "threshold:17"
DEFAULT_BETTING = "fixed:10"


class Player(Protocol):
    def act(self, view: View, rng: Random) -> Action:
        """A legal move for the seat to act. All chance must come from `rng`."""


class Setting(NamedTuple):
    """The number after a strategy's colon. If its default is an int, it must be whole."""

    letter: str
    default: float
    low: float
    high: float

    def read(self, name: str, text: str) -> float:
        whole = isinstance(self.default, int)
        try:
            number = int(text) if whole else float(text)
            if self.low <= number <= self.high:
                return number
        except ValueError:
            pass
        kind = "whole number" if whole else "number"
        raise UpcardError(
            f"in {name}:{self.letter}, {self.letter} must be a {kind} from "
            f"{self.low:,} to {self.high:,}, not {quoted(text)}."
        )


class Strategy(NamedTuple):
    function: Callable[..., Any]
    setting: Setting | None = None

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def usage(self) -> str:
        return f"{self.name}:{self.setting.letter}" if self.setting else self.name

    @property
    def summary(self) -> str:
        setting = self.setting
        default = f" {setting.letter} is {setting.default:g} unless given." if setting else ""
        return f"{self.function.__doc__}{default}"


def _by_name(*strategies: Strategy) -> Mapping[str, Strategy]:
    return {strategy.name: strategy for strategy in strategies}


DRAWING = _by_name(
    Strategy(drawing.coin),
    Strategy(drawing.playful, Setting("P", 0.5, 0, 1)),
    Strategy(drawing.riskall),
    Strategy(drawing.timid),
    Strategy(drawing.distance),
    Strategy(drawing.threshold, Setting("N", 17, 0, TWENTY_ONE)),
    Strategy(drawing.table),
    Strategy(drawing.counter),
    Strategy(drawing.optimal),
)
BETTING = _by_name(
    Strategy(betting.fixed, Setting("N", 10, 1, MAX_BANK)),
    Strategy(betting.share, Setting("F", 0.1, 0, 1)),
    Strategy(betting.minimum),
    Strategy(betting.maximum),
    Strategy(betting.averse, Setting("R", 0.5, 0, 1)),
    Strategy(betting.own),
    Strategy(betting.others),
    Strategy(betting.kelly, Setting("F", 1.0, 0, 1)),
)


@dataclass(frozen=True, slots=True)
class Bot:
    """A drawing and a betting strategy, each with its setting if it has one."""

    draws: Callable[..., bool]
    draw_settings: tuple[float, ...]
    bets: Callable[..., float]
    bet_settings: tuple[float, ...]

    def act(self, view: View, rng: Random) -> Action:
        if view.phase == "turn":
            return DRAW if self.draws(view, rng, *self.draw_settings) else STOP
        if view.phase == "bet":
            return Kopecs(within_bank(self.bets(view, *self.bet_settings), view))
        is_optimal = self.draws is drawing.optimal
        high = drawing.high_if_better(view) if is_optimal else drawing.high_unless_bust(view)
        return ACE_11 if high else ACE_1


def within_bank(amount: float, view: View) -> int:
    return round(max(1, min(amount, view.bank)))


def make_bot(spec: str) -> Bot:
    """The built-in bot `DRAWING` or `DRAWING+BETTING`, such as `threshold:16+share:0.2`.

    >>> from upcard.pot import Game
    >>> view = Game("kopecs", 2, "TH 7H 9S 7S").view(0)
    >>> make_bot("threshold:16+share:0.2").act(view, Random())
    20
    """
    if not isinstance(spec, str):
        raise UpcardError(f"a bot is named by a text such as 'coin+minimum', not {quoted(spec)}.")
    draws, plus, bets = spec.partition("+")
    if draws.partition(":")[0].strip().lower() in BETTING:
        raise UpcardError(
            f"{quoted(draws)} is a betting strategy. Name a drawing strategy first, as in "
            f"table+kelly. Valid: {', '.join(DRAWING)}."
        )
    return Bot(
        *_read("drawing strategy", draws, DRAWING),
        *_read("betting strategy", bets if plus else DEFAULT_BETTING, BETTING),
    )


def _read(
    kind: str, text: str, known: Mapping[str, Strategy]
) -> tuple[Callable[..., Any], tuple[float, ...]]:
    typed, colon, number = text.partition(":")
    name = typed.strip().lower()
    if name not in known:
        raise unknown(kind, name, known)
    function, setting = known[name]
    if setting is None:
        if colon:
            raise UpcardError(f"{name} takes no setting: write it without {quoted(':' + number)}.")
        return function, ()
    return function, (setting.read(name, number) if colon else setting.default,)
