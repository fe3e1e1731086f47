"""Who plays and for what: from flags, or else by asking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from textwrap import fill
from typing import TypeVar

from upcard.arena.entrants import is_file, numbered
from upcard.console.pot.answers import ask_how_many, ask_name, ask_yes, read_choice
from upcard.console.seating import SeatingFlags
from upcard.console.terminal import Terminal
from upcard.errors import UpcardError, check_whole
from upcard.pot.bots.registry import BETTING, DEFAULT_BETTING, DEFAULT_DRAWING, DRAWING, Strategy
from upcard.pot.rules import MAX_SEATS, MIN_SEATS, MODES, STAKES, Rules, check_seats
from upcard.pot.table import Table, croupier
from upcard.seats import MAX_NAME, Seat, check_name, numbered_player

Word = TypeVar("Word", bound=str)


@dataclass(frozen=True)
class PlayFlags:
    """What the flags say. A rule is open if no flag has settled it."""

    rules: Rules
    mode_is_open: bool
    stakes_are_open: bool
    seating: SeatingFlags
    count: int | None
    croupier_sits: bool | None
    croupier_bot: str | None


class SeatingDialogue:
    """Asks for the players that the flags do not name, and if they name none, for the rest too.

    `name_of` gives a bot's own name, and refuses a bot that cannot play.
    """

    def __init__(self, terminal: Terminal, flags: PlayFlags, name_of: Callable[[str], str]) -> None:
        self._terminal, self._flags, self._name_of = terminal, flags, name_of
        self.rules = flags.rules
        self._seats: list[Seat] = []
        self._offered: set[str] = set()

    def seat(self) -> list[Seat]:
        """The seats, with the croupier last. `rules` are settled once this returns."""
        flags = self._flags
        self._seat_the_named()
        asks_all = not self._seats
        house = self._seat_the_croupier()
        may_join = asks_all and not house and flags.croupier_sits is None
        named = len(self._seats) - house
        fewest, most = max(named, MIN_SEATS - house - may_join), MAX_SEATS - house
        if flags.count is not None:
            count = check_whole("--players", flags.count, fewest, most)
        else:
            count = ask_how_many(self._terminal, fewest, most) if asks_all else fewest
        for number in range(named, count):
            self._seats.insert(number, self._ask_player(number + 1))
        if may_join and self._croupier_joins():
            self._seats.append(croupier(self._ask_drawing(croupier().name)))
        if asks_all:
            self._ask_rules()
        for number in range(named, len(self._seats) - house) if self.rules.betting else ():
            self._seats[number] = self._ask_betting(self._seats[number])
        return self._seats

    @property
    def _names(self) -> list[str]:
        return [seat.name for seat in self._seats]

    def _add(self, name: str, bot: str | None) -> None:
        self._seats.append(Seat(check_name(name, self._names), bot))
        check_seats(max(len(self._seats), MIN_SEATS))
        if bot is not None:
            self._name_of(bot)

    def _seat_the_named(self) -> None:
        seating = self._flags.seating
        for name, bot in seating.named:
            self._add(name, bot)
        for _ in range(seating.unnamed_people(MAX_SEATS)):
            self._add(numbered_player(len(self._seats)), None)
        for bot in seating.unnamed_bots(Table.default_bot, MAX_SEATS):
            name = self._name_of(bot)[: MAX_NAME - 2]
            self._add(numbered([*self._names, name])[-1], bot)

    def _seat_the_croupier(self) -> bool:
        sits, bot = self._flags.croupier_sits, self._flags.croupier_bot
        if sits is False and bot is not None:
            raise UpcardError("--croupier-bot cannot go with --no-croupier.")
        if sits or bot is not None:
            self._add(*croupier(DEFAULT_DRAWING if bot is None else bot))
            return True
        return False

    def _ask_player(self, number: int) -> Seat:
        reserved = [croupier().name] if self._flags.croupier_sits is None else []
        name = ask_name(self._terminal, number, self._names + reserved)
        kind = self._choose(f"Is {name} a person or the computer?", ("person", "computer"))
        return Seat(name, self._ask_drawing(name) if kind == "computer" else None)

    def _croupier_joins(self) -> bool:
        if len(self._seats) < MIN_SEATS:
            self._terminal.say("The croupier joins you.")
            return True
        return len(self._seats) < MAX_SEATS and ask_yes(self._terminal, "Does the croupier play?")

    def _ask_rules(self) -> None:
        if self._flags.mode_is_open:
            self.rules = replace(self.rules, mode=self._choose("Victories or kopecs?", MODES))
        if self._flags.stakes_are_open and self.rules.betting:
            self._terminal.say("The winner takes all the other bets, or of each up to its own bet.")
            self.rules = replace(self.rules, stakes=self._choose("Stakes: all or matched?", STAKES))

    def _choose(self, question: str, words: Sequence[Word]) -> Word:
        keys = "/".join(word[0] for word in words)
        choices = {str(word): word for word in words}
        return self._terminal.ask_until(f"{question} ({keys}) ", partial(read_choice, choices))

    def _ask_drawing(self, name: str) -> str:
        self._offer("Drawing", DRAWING)
        question = f"How does {name} draw? [{DEFAULT_DRAWING}] "
        return self._terminal.ask_until(question, lambda bot: self._checked(bot or DEFAULT_DRAWING))

    def _ask_betting(self, seat: Seat) -> Seat:
        if seat.bot is None or "+" in seat.bot:
            return seat
        self._offer("Betting", BETTING)
        default = "as its file says" if is_file(seat.bot) else DEFAULT_BETTING
        return self._terminal.ask_until(
            f"How does {seat.name} bet? [{default}] ",
            lambda bets: seat._replace(bot=self._checked(f"{seat.bot}+{bets}")) if bets else seat,
        )

    def _checked(self, bot: str) -> str:
        self._name_of(bot)
        return bot

    def _offer(self, kind: str, strategies: Mapping[str, Strategy]) -> None:
        if kind in self._offered:
            return
        self._offered.add(kind)
        usages = ", ".join(strategy.usage for strategy in strategies.values())
        text = fill(f"{kind} strategies: {usages}, or a .py file.", 79)
        self._terminal.say(self._terminal.styled(text, "dim"))
