"""A Pot match in the browser. People share the screen, since every card lies face up."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import BaseModel, Field, StrictInt

from upcard.blackjack.wording import counted
from upcard.errors import IllegalActionError
from upcard.points import ACE_BONUS, TWENTY_ONE
from upcard.pot import Rules, Seat, Table, View, win_chance, win_chances
from upcard.pot import events as ev
from upcard.pot.rules import MAX_SEATS, Mode, Stakes
from upcard.storage.records import Entry
from upcard.web.models import Answer, Move, RequestBody, Seed, TableState, Text
from upcard.web.tables.sitting import Sitting, listed

_SOLVING = ("optimal", "kelly")


class PotSeatSetup(RequestBody):
    name: Text
    bot: Text | None = Field(None, description="A built-in, as in `table+kelly`; null: a person.")


class PotSetup(RequestBody):
    seats: list[PotSeatSetup] = Field(max_length=MAX_SEATS)
    mode: Mode = "victories"
    stakes: Stakes = "all"
    bank: StrictInt = Rules().bank
    seed: Seed = None


class PotMove(Move):
    action: Literal["deal", "bot", "bet", "draw", "stop", "ace1", "ace11", "leave"] = Field(
        description="`bot` has the bot that is to act make one move."
    )
    amount: StrictInt = Field(0, description="For `bet`.")
    seat: StrictInt = Field(-1, description="For `leave`.")


class PotSeat(BaseModel):
    name: str
    bot: str | None
    cards: list[str]
    total: int
    undecided_aces: int
    status: ev.Status
    bet: int
    gain: int
    won: bool
    bank: int
    victories: float
    standing: str
    may_leave: bool


class PotState(TableState):
    """`phase` is `over` between games. `ranking` and `leaders` are seats.

    With `needs_solver`, the bot that is to act waits for the `pot` kernels.
    """

    mode: Mode
    stakes: Stakes
    seats: list[PotSeat]
    phase: ev.Phase
    to_act: int | None
    largest_bet: int
    eleven_busts: bool
    played: int
    over: bool
    ranking: list[int]
    leaders: list[int]
    needs_solver: bool


class PotOdds(Answer):
    """The chance of winning after each move, or before betting; and that of a card busting."""

    winning: dict[str, float]
    bust: float | None


def odds(view: View, step: int) -> PotOdds:
    if view.phase == "over":
        raise IllegalActionError("the game is over.")
    winning = {"bet": win_chance(view)} if view.phase == "bet" else win_chances(view)
    return PotOdds(
        step=step,
        winning={str(action): chance for action, chance in winning.items()},
        bust=view.bust_chance if view.phase == "turn" else None,
    )


class PotSitting(Sitting[PotMove, PotState]):
    game = "pot"

    def __init__(self, table: Table) -> None:
        self.table = table
        self.unwritten = []
        table.on_entry = self.unwritten.append
        if table.match.game is None:
            table.deal()

    @classmethod
    def start(cls, setup: PotSetup) -> Self:
        seats = [Seat(seat.name, seat.bot) for seat in setup.seats]
        return cls(Table(Rules(setup.mode, setup.stakes, setup.bank), seats, seed=setup.seed))

    @classmethod
    def restore(cls, header: Entry, entries: Iterable[Entry]) -> Self:
        table = Table.restore(header, entries)
        if table.match.game is None:
            raise IllegalActionError("no game has been dealt.")
        return cls(table)

    def header(self) -> Entry:
        names = listed(seat.name for seat in self.table.seats)
        return self.table.header() | {"title": f"{names}, for {self.table.match.rules.mode}"}

    def view(self) -> View:
        game = self.table.match.game
        assert game
        return game.view(game.to_act or 0)

    def play(self, move: PotMove) -> list[str]:
        table = self.table
        if move.action == "deal":
            game = table.deal()
            hands = game.view(0).hands
            return [
                f"{self._name(seat)} is dealt the "
                f"{' and the '.join(card.long_name for card in hands[seat])}."
                for seat in game.order
            ]
        if move.action == "leave":
            table.leave(move.seat)
            bank = counted(table.match.banks[move.seat], "kopec")
            return [f"{self._name(move.seat)} leaves with {bank}."]
        if move.action == "bot":
            events = table.play_bot()
        elif table.bot_to_act:
            raise IllegalActionError("it is a bot's turn.")
        else:
            events = table.apply(move.amount if move.action == "bet" else move.action)
        return [self._tell(event) for event in events]

    def state(self) -> PotState:
        match, view = self.table.match, self.view()
        result = match.game.result if match.game else None
        standings = {standing.seat: standing for standing in match.standings()}
        may_leave = match.rules.betting and result is not None and not match.over
        seats = [
            PotSeat(
                name=seat.name,
                bot=seat.bot,
                cards=[str(card) for card in view.hands[number]],
                total=view.totals[number],
                undecided_aces=view.undecided[number],
                status=view.status[number],
                bet=view.bets[number],
                gain=result.gains[number] if result else 0,
                won=result is not None and number in result.winners,
                bank=match.banks[number],
                victories=float(standings[number].victories),
                standing=standings[number].state,
                may_leave=may_leave and seat.bot is None and number in match.seats_in,
            )
            for number, seat in enumerate(self.table.seats)
        ]
        return PotState(
            mode=match.rules.mode,
            stakes=match.rules.stakes,
            seats=seats,
            phase=view.phase,
            to_act=match.to_act,
            largest_bet=view.bank,
            eleven_busts=view.total + ACE_BONUS > TWENTY_ONE,
            played=match.played,
            over=match.over,
            ranking=list(standings),
            leaders=match.leaders(),
            needs_solver=any(name in (seats[view.seat].bot or "").lower() for name in _SOLVING),
        )

    def _name(self, seat: int) -> str:
        return self.table.seats[seat].name

    def _tell(self, event: ev.Event) -> str:
        match event:
            case ev.Drew(seat, card, total):
                return f"{self._name(seat)} draws the {card.long_name}: {total}."
            case ev.ChoseAce(seat, value, total):
                return f"{self._name(seat)} counts the ace as {value}: {total}."
            case ev.Bet(seat, amount):
                return f"{self._name(seat)} bets {counted(amount, 'kopec')}."
            case ev.Stopped(seat, total):
                return f"{self._name(seat)} stops at {total}."
            case ev.Bust(seat, _):
                return f"{self._name(seat)} is out."
            case ev.Result(winners, _):
                if not winners:
                    return "All are out, so nobody wins."
                verb = "share the win" if winners[1:] else "wins"
                return f"{listed(map(self._name, winners))} {verb}."
