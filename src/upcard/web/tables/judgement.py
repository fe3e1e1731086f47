"""A game of Judgement in the browser: one person, in the first seat, against bots."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from pydantic import BaseModel, Field

from upcard.cards import Card
from upcard.judgement.bots import make_bot
from upcard.judgement.bots.planner import Searcher
from upcard.judgement.rules import MAX_PLAYERS
from upcard.judgement.table import Table
from upcard.judgement.view import (
    BidMade,
    BidsClosed,
    CardPlayed,
    Dealt,
    Event,
    Phase,
    RoundResult,
    Trick,
)
from upcard.seats import Seat
from upcard.web import judgement_rules
from upcard.web.models import RequestBody, Seed, Settings, TableMove, TableState, Text
from upcard.web.tables.base import BrowserTable
from upcard.web.tables.listing import Summary
from upcard.words import listed, plural

PERSON = 0
NAMES = ("You", "Asha", "Bram", "Cleo", "Dev", "Elsa", "Finn")
# Black and red take turns in a sorted hand.
_SUIT_ORDER = "SHCD"


class JudgementSetup(RequestBody):
    bots: Annotated[list[Text], Field(min_length=1, max_length=MAX_PLAYERS - 1)]
    rules: Settings = Field(default_factory=dict)
    seed: Seed = None


class JudgementMove(TableMove):
    action: Text = Field(description="A bid (`3`), a card (`AH`), or `bot` for a bot's one move.")


class Played(BaseModel):
    seat: int
    card: str


class TrickShown(BaseModel):
    cards: list[Played]
    winner: int


class RoundScores(BaseModel):
    cards: int
    trump: str
    bids: list[int]
    taken: list[int]
    scores: list[int]


class JudgementSeat(BaseModel):
    name: str
    bot: str | None
    bid: int | None
    taken: int
    score: int
    cards_held: int


class JudgementState(TableState):
    """Seats and rounds count from 0. `last_trick` may be the last of the round before.

    `seat` is the one whose hand is shown, or null for a spectator. With `needs_solver`, the
    bot that is to act waits for the `judgement` kernels. A `target` score may end the game
    early. If the game is `open_ended` it is meant to, and `rounds` is only a limit.
    """

    rules: str
    house_rules: judgement_rules.HouseRules
    target: int | None
    open_ended: bool
    seat: int | None
    seats: list[JudgementSeat]
    phase: Phase
    to_act: int | None
    round: int
    rounds: int
    cards: int
    trump: str
    turned: str | None
    hand: list[str]
    legal: list[str]
    board: list[Played]
    last_trick: TrickShown | None
    sheet: list[RoundScores]
    winners: list[int]
    needs_solver: bool


def sorted_hand(cards: Iterable[Card]) -> list[str]:
    ordered = sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank))
    return [str(card) for card in ordered]


def in_turn(leader: int, cards: Iterable[Card], players: int) -> list[Played]:
    return [Played(seat=seat % players, card=str(card)) for seat, card in enumerate(cards, leader)]


class JudgementTable(BrowserTable[Table, JudgementMove, JudgementState]):
    game = Table.game
    setup_model, move_model, state_model = JudgementSetup, JudgementMove, JudgementState
    out_of_turn = "it is not your turn."

    @classmethod
    def start(cls, setup: JudgementSetup) -> Self:
        seats = list(map(Seat, NAMES, [None, *setup.bots]))
        rules = judgement_rules.read_rules(setup.rules)
        opened = cls(Table(rules, seats, seed=setup.seed))
        opened.table.deal()
        return opened

    @property
    def viewer(self) -> int:
        return PERSON

    def title(self) -> str:
        length = judgement_rules.length(self.table.engine.rules)
        bots = [seat.bot for seat in self.table.seats if seat.bot]
        kinds = f": {listed(dict.fromkeys(bots))}" if bots else ""
        return f"{length.capitalize()} against {plural(len(bots), 'bot')}{kinds}"

    def summary(self) -> Summary:
        view = self.table.view()
        rounds = "" if judgement_rules.is_open_ended(view.rules) else f" of {view.rounds}"
        return Summary(
            progress=f"Round {view.round + 1}{rounds}",
            finished=self.table.over,
            unit="point",
            players=self.player_scores(),
        )

    def move(self, move: JudgementMove) -> list[Event]:
        return self.table.apply(move.action)

    def tell(self, events: Sequence[Event], viewer: int | None) -> list[str]:
        names = self.table.engine.names
        return [_tell(event, names, viewer) for event in events if not isinstance(event, Dealt)]

    def state(self, viewer: int | None) -> JudgementState:
        view, result = self.table.view(viewer), self.table.engine.result
        bot_to_act = self.bot_at(view.to_act) if view.to_act is not None else None
        board = in_turn(view.leader, view.board, view.players)
        tricks = view.tricks or (view.history[-1].tricks if view.history else ())
        seats = [
            JudgementSeat(
                name=name,
                bot=self.bot_at(seat),
                bid=view.bids[seat],
                taken=view.taken[seat],
                score=view.scores[seat],
                cards_held=view.cards - len(view.tricks) - any(p.seat == seat for p in board),
            )
            for seat, name in enumerate(view.names)
        ]
        return JudgementState(
            rules=judgement_rules.summary(view.rules),
            house_rules=judgement_rules.explain(view.rules),
            target=view.rules.target,
            open_ended=judgement_rules.is_open_ended(view.rules),
            seat=viewer,
            seats=seats,
            phase=view.phase,
            to_act=view.to_act,
            round=view.round,
            rounds=view.rounds,
            cards=view.cards,
            trump=view.trump,
            turned=str(view.turned) if view.turned else None,
            hand=sorted_hand(view.hand),
            legal=[str(action) for action in view.legal],
            board=board,
            last_trick=_shown(tricks[-1]) if tricks else None,
            sheet=[_scores(done) for done in view.history],
            winners=list(result.winners) if result else [],
            needs_solver=bot_to_act is not None and isinstance(make_bot(bot_to_act), Searcher),
        )


def _tell(event: Event, names: Sequence[str], viewer: int | None) -> str:
    def does(seat: int, verb: str) -> str:
        return f"You {verb}" if seat == viewer else f"{names[seat]} {verb}s"

    match event:
        case BidMade(seat, bid):
            return f"{does(seat, 'bid')} {'in secret' if bid is None else bid}."
        case BidsClosed(bids):
            named = zip(names, bids, strict=True)
            return f"The bids: {', '.join(f'{name} {bid}' for name, bid in named)}."
        case CardPlayed(seat, card):
            return f"{does(seat, 'play')} the {card.long_name}."
        case Trick():
            return f"{does(event.winner, 'take')} the trick."
        case RoundResult() if viewer is not None:
            return (
                f"Round {event.round + 1} is over. You bid {event.bids[viewer]}, "
                f"took {event.taken[viewer]} and score {event.scores[viewer]}."
            )
    return f"Round {event.round + 1} is over."


def _shown(trick: Trick) -> TrickShown:
    cards = in_turn(trick.leader, trick.cards, len(trick.cards))
    return TrickShown(cards=cards, winner=trick.winner)


def _scores(result: RoundResult) -> RoundScores:
    return RoundScores(
        cards=len(result.tricks),
        trump=result.trump,
        bids=list(result.bids),
        taken=list(result.taken),
        scores=list(result.scores),
    )
