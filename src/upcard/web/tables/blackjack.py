"""A blackjack table in the browser. A person's move never waits for the solver."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, Field, StrictFloat, StrictInt

from upcard.blackjack import events as ev
from upcard.blackjack.ledger import moment
from upcard.blackjack.money import Money
from upcard.blackjack.plays import Action, Ending
from upcard.blackjack.record import BOT, PERSON, RecordedTable
from upcard.blackjack.rules import ratio
from upcard.blackjack.table import MAX_SEATS
from upcard.blackjack.view import HandView, Phase, View
from upcard.blackjack.wording import counted
from upcard.errors import IllegalActionError, UpcardError
from upcard.points import pips, total_of
from upcard.storage.records import Entry
from upcard.web.blackjack_rules import read_rules
from upcard.web.models import Move, RequestBody, Seed, Settings, TableState, Text
from upcard.web.tables.blackjack_news import seat_name, tell
from upcard.web.tables.sitting import Sitting
from upcard.web.tables.tutor import Tutor

Kind = TypeVar("Kind", bound=ev.Event)


class BlackjackSetup(RequestBody):
    rules: Settings = Field(default_factory=dict)
    people: Annotated[StrictInt, Field(ge=1, le=MAX_SEATS)] = 1
    bots: Annotated[StrictInt, Field(ge=0, lt=MAX_SEATS)] = 0
    seed: Seed = None


class BlackjackMove(Move):
    action: Action | Literal["deal", "bot"] = Field(
        description="`bot` has the bot that is to act make one move."
    )
    bets: list[StrictInt | StrictFloat | Text | None] = Field(
        [], max_length=MAX_SEATS, description="For `deal`: the people's, with null to sit out."
    )


class BlackjackHand(BaseModel):
    cards: list[str]
    total: int
    soft: bool
    stake: float
    ending: Ending | None
    net: float | None
    active: bool


class BlackjackSeat(BaseModel):
    """A bank changes only when a round is over. `net` is then by how much, `insurance` included."""

    name: str
    bot: bool
    bank: float
    can_bet: bool
    last_bet: float | None
    insured: bool
    insurance: float | None
    net: float | None
    hands: list[BlackjackHand]


class BlackjackState(TableState):
    """`phase` is `over` when it is time to bet. A null card of the dealer's is face down."""

    rules: str
    pays: str | None
    hit_soft_17: bool
    min_bet: float
    max_bet: float | None
    round: int
    phase: Phase
    dealer: list[str | None]
    dealer_total: int
    dealer_blackjack: bool
    seats: list[BlackjackSeat]
    to_act: int | None
    legal: list[Action]
    shoe_size: int | None
    cards_left: int | None
    shuffle_due: bool


class BlackjackSitting(Sitting[BlackjackMove, BlackjackState]):
    game = "blackjack"

    def __init__(self, table: RecordedTable, tutor: Tutor) -> None:
        self.table, self.tutor = table, tutor
        self.unwritten = []
        table.on_entry = self.unwritten.append

    @classmethod
    def start(cls, setup: BlackjackSetup) -> Self:
        rules = read_rules(setup.rules)
        seats = [PERSON] * setup.people + [BOT] * setup.bots
        return cls(RecordedTable(rules, seats, seed=setup.seed), Tutor(rules))

    @classmethod
    def restore(cls, header: Entry, entries: Iterable[Entry]) -> Self:
        tutor = Tutor(RecordedTable.from_header(header).rules)
        return cls(RecordedTable.restore(header, entries, tutor.watch), tutor)

    def header(self) -> Entry:
        seats = counted(len(self.table.banks), "seat")
        return self.table.header() | {"title": f"{seats}, {self.table.rules}"}

    def play(self, move: BlackjackMove) -> list[str]:
        table = self.table
        if move.action == "deal":
            bets = self._bets(move.bets)
            before, banks = moment(table, bets), dict(table.banks)
            events = table.deal(bets)
        else:
            action = self._action(move)
            before, banks = moment(table, action), dict(table.banks)
            events = table.apply(action)
        self.tutor.add(before, banks)
        return list(tell(events, table.view(), partial(seat_name, table)))

    def _bets(self, amounts: list[int | float | str | None]) -> dict[int, Money]:
        table = self.table
        if len(amounts) != len(table.people):
            raise UpcardError(f"a deal at this table takes {counted(len(table.people), 'bet')}.")
        if all(amount is None for amount in amounts):
            raise UpcardError("place a bet first.")
        placed = zip(table.people, amounts, strict=True)
        bets = {seat: table.check_bet(seat, bet) for seat, bet in placed if bet is not None}
        return bets | table.bot_bets()

    def _action(self, move: BlackjackMove) -> Action:
        bots_turn = self.table.to_act in self.table.bots
        if (move.action == "bot") != bots_turn:
            raise IllegalActionError(f"it is {'' if bots_turn else 'not '}a bot's turn.")
        if bots_turn:
            return self.tutor.coach.basic.choose(self.table.view())
        return Action(move.action)

    def state(self) -> BlackjackState:
        table, rules = self.table, self.table.rules
        view = table.view() if table.round else None
        dealer = list(view.dealer) if view else []
        if view and rules.peek:  # The hole card is dealt first, and lies second.
            dealer[:2] = dealer[1::-1]
        insurance = {paid.seat: float(paid.net) for paid in self._events(ev.InsuranceSettled)}
        return BlackjackState(
            rules=str(rules),
            pays=ratio(rules.blackjack_pays) if rules.blackjack_pays else None,
            hit_soft_17=rules.hit_soft_17,
            min_bet=float(rules.smallest_bet),
            max_bet=None if rules.max_bet is None else float(rules.max_bet),
            round=table.rounds,
            phase=view.phase if view else Phase.OVER,
            dealer=[str(card) if card else None for card in dealer],
            dealer_total=total_of(pips(card) for card in dealer if card).points,
            dealer_blackjack=any(ended.blackjack for ended in self._events(ev.DealerEnded)),
            seats=[self._seat(seat, view, insurance.get(seat)) for seat in table.banks],
            to_act=table.to_act,
            legal=list(table.legal_actions),
            shoe_size=table.shoe.size if rules.decks else None,
            cards_left=len(table.shoe) if rules.decks else None,
            shuffle_due=bool(rules.decks) and table.shoe.due_shuffle,
        )

    def _events(self, kind: type[Kind]) -> list[Kind]:
        events = self.table.round.events if self.table.round else []
        return [event for event in events if isinstance(event, kind)]

    def _seat(self, seat: int, view: View | None, insurance: float | None) -> BlackjackSeat:
        table = self.table
        playing = view.seats.get(seat) if view else None
        active = view.hand_index if view and view.to_act == seat else None
        hands = playing.hands if playing else ()
        net = table.round.net.get(seat) if table.round else None
        return BlackjackSeat(
            name=seat_name(table, seat),
            bot=seat in table.bots,
            bank=float(table.banks[seat]),
            can_bet=table.can_bet(seat),
            last_bet=float(table.last_bets[seat]) if seat in table.last_bets else None,
            insured=playing is not None and playing.insured,
            insurance=insurance,
            net=None if net is None else float(net),
            hands=[_hand(hand, index == active) for index, hand in enumerate(hands)],
        )


def _hand(hand: HandView, active: bool) -> BlackjackHand:
    return BlackjackHand(
        cards=[str(card) for card in hand.cards],
        total=hand.total.points,
        soft=hand.total.soft,
        stake=float(hand.stake),
        ending=hand.ending,
        net=None if hand.net is None else float(hand.net),
        active=active,
    )
