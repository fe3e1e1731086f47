"""A blackjack table in the browser. A person's move never waits for the solver."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, Field, StrictFloat, StrictInt

from upcard.blackjack import events as ev
from upcard.blackjack.classroom import CLASSROOM_ROUNDS, is_classroom
from upcard.blackjack.coach_session import CoachSession
from upcard.blackjack.money import Money
from upcard.blackjack.plays import Action, Ending
from upcard.blackjack.record import default_name
from upcard.blackjack.rules import ratio
from upcard.blackjack.shoe import Counts
from upcard.blackjack.table import MAX_SEATS, Table
from upcard.blackjack.view import HandView, Phase, View
from upcard.errors import UpcardError
from upcard.points import pips, total_of
from upcard.seats import Seat
from upcard.storage.records import Entry
from upcard.web import limits
from upcard.web.blackjack_rules import BlackjackSettings, read_rules
from upcard.web.models import RequestBody, Seed, TableMove, TableState, Text
from upcard.web.tables.base import BrowserTable
from upcard.web.tables.blackjack_news import seat_name, tell
from upcard.web.tables.coach_cache import CachingCoach
from upcard.web.tables.listing import Summary
from upcard.words import plural

Kind = TypeVar("Kind", bound=ev.Event)

# A viewer who holds no cards, and so sees none that lie face down.
_NO_SEAT = -1


class BlackjackSetup(RequestBody):
    rules: BlackjackSettings = Field(default_factory=dict)
    people: Annotated[StrictInt, Field(ge=1, le=MAX_SEATS)] = 1
    bots: Annotated[StrictInt, Field(ge=0, lt=MAX_SEATS)] = 0
    rounds: Annotated[StrictInt | None, Field(ge=1, le=limits.ENTRIES_A_TABLE)] = Field(
        None, description="After these the game is over. Default: no end, but 3 in the classroom."
    )
    seed: Seed = None


class BlackjackMove(TableMove):
    action: Action | Literal["deal", "bot", "finish"] = Field(
        description="`bot` has the bot that is to act make one move. `finish` ends the game."
    )
    bets: list[StrictInt | StrictFloat | Text | None] = Field(
        [], max_length=MAX_SEATS, description="For `deal`: the people's, with null to sit out."
    )


class BlackjackHand(BaseModel):
    """`free_stake` is the house's money. `hidden` cards lie face down, and are not in `total`."""

    cards: list[str]
    total: int
    soft: bool
    hidden: int
    stake: float
    free_stake: float
    ending: Ending | None
    net: float | None
    active: bool


class BlackjackSeat(BaseModel):
    """A bank changes only when a round is over. `net` is then by how much, `insurance` included.

    Until then, `staked` is the part of the bank that lies on the table.
    """

    name: str
    bot: bool
    bank: float
    staked: float
    can_bet: bool
    last_bet: float | None
    insured: bool
    insurance: float | None
    net: float | None
    hands: list[BlackjackHand]


class BlackjackState(TableState):
    """`phase` is `over` when it is time to bet. A null card of the dealer's is face down.

    `rounds` is the length of the game, if it has one. Once it is `over`, nothing more is dealt.
    """

    rules: str
    pays: str | None
    hit_soft_17: bool
    min_bet: float
    max_bet: float | None
    round: int
    rounds: int | None
    over: bool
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


class BlackjackTable(BrowserTable[Table, BlackjackMove, BlackjackState]):
    game = "blackjack"
    setup_model, move_model, state_model = BlackjackSetup, BlackjackMove, BlackjackState

    def __init__(self, table: Table, session: CoachSession | None = None) -> None:
        super().__init__(table)
        self.session = session or CoachSession(CachingCoach(table.rules))
        table.watch = self.session.watch

    @classmethod
    def start(cls, setup: BlackjackSetup) -> Self:
        bots = [None] * setup.people + [Table.default_bot] * setup.bots
        seats = [Seat(default_name(seat), bot) for seat, bot in enumerate(bots)]
        rules = read_rules(setup.rules)
        rounds = setup.rounds or (CLASSROOM_ROUNDS if is_classroom(rules) else None)
        return cls(Table(rules, seats, seed=setup.seed, length=rounds))

    @classmethod
    def restore(cls, header: Entry, entries: Iterable[Entry]) -> Self:
        session = CoachSession(CachingCoach(Table.from_record(header, ()).rules))
        return cls(Table.restore(header, entries, session.watch), session)

    @property
    def viewer(self) -> int | None:
        """The only person, or else the one who is to act. Never a bot, whose cards may be down."""
        people = self.table.people
        if len(people) == 1:
            return people[0]
        return self.table.to_act if self.table.to_act in people else None

    def view(self, viewer: int | None) -> View:
        """The round as the viewer sees it, once there has been a deal."""
        assert self.table.round
        return self.table.round.view(_NO_SEAT if viewer is None else viewer)

    @property
    def unseen(self) -> Counts:
        """The cards that the people at the screen have not seen."""
        return self.table.unseen if self.table.to_act is None else self.view(self.viewer).unseen

    def title(self) -> str:
        return f"{plural(len(self.table.seats), 'seat')}, {self.table.rules}"

    def summary(self) -> Summary:
        table = self.table
        progress = f"Round {table.deals:,}" if table.deals else "Not started"
        if table.deals and table.length:
            progress += f" of {table.length:,}"
        players = self.player_scores(seat_name(table, seat) for seat in table.banks)
        return Summary(progress=progress, finished=table.over, unit="dollar", players=players)

    def keep_advice_in(self, path: Path | None) -> None:
        assert isinstance(self.session.coach, CachingCoach)
        self.session.coach.path = path

    def move(self, move: BlackjackMove) -> list[ev.Event]:
        table = self.table
        if move.action != "deal":
            return table.apply(move.action)
        if len(move.bets) != len(table.people):
            raise UpcardError(f"a deal at this table takes {plural(len(table.people), 'bet')}.")
        placed = zip(table.people, move.bets, strict=True)
        bets = {seat: self._check_bet(seat, bet) for seat, bet in placed if bet is not None}
        if not bets:
            raise UpcardError("place a bet first.")
        return table.deal(bets | table.usual_bets(table.bots))

    def _check_bet(self, seat: int, bet: object) -> Money:
        """Where there are several people, a refusal says whose bet it was."""
        try:
            return self.table.check_bet(seat, bet)
        except UpcardError as error:
            if len(self.table.people) == 1:
                raise
            raise UpcardError(f"{seat_name(self.table, seat)}: {error}") from None

    def tell(self, events: Sequence[ev.Event], viewer: int | None) -> list[str]:
        return list(tell(events, self.view(viewer), partial(seat_name, self.table)))

    def state(self, viewer: int | None) -> BlackjackState:
        table, rules = self.table, self.table.rules
        view = self.view(viewer) if table.round else None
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
            round=table.deals,
            rounds=table.length,
            over=table.over,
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
            staked=float(playing.staked) if playing and table.to_act is not None else 0,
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
        hidden=hand.hidden,
        stake=float(hand.stake),
        free_stake=float(hand.free_stake),
        ending=hand.ending,
        net=None if hand.net is None else float(hand.net),
        active=active,
    )
