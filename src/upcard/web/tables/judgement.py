"""A game of Judgement in the browser: one person, in the first seat, against bots."""

import random
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BaseModel, Field

from upcard.blackjack.wording import counted
from upcard.cards import Card
from upcard.errors import IllegalActionError, UpcardError, check_whole
from upcard.judgement import record
from upcard.judgement.bots import make_bot
from upcard.judgement.bots.planner import Searcher
from upcard.judgement.game import Game
from upcard.judgement.rules import MAX_PLAYERS, Rules
from upcard.judgement.view import BidMade, BidsClosed, CardPlayed, Event, Phase, RoundResult, Trick
from upcard.seeds import MAX_SEED, root_seed
from upcard.storage.records import Entry
from upcard.web import limits
from upcard.web.models import Move, RequestBody, Seed, Settings, TableState, Text
from upcard.web.tables.sitting import Sitting, listed

PERSON = 0
NAMES = ("You", "Asha", "Bram", "Cleo", "Dev", "Elsa", "Finn")
# Black and red take turns in a sorted hand.
_SUIT_ORDER = "SHCD"


class JudgementSetup(RequestBody):
    bots: Annotated[list[Text], Field(min_length=1, max_length=MAX_PLAYERS - 1)]
    rules: Settings = Field(default_factory=dict)
    seed: Seed = None


class JudgementMove(Move):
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

    With `needs_solver`, the bot that is to act waits for the `judgement` kernels.
    """

    rules: str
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


def read_rules(settings: Settings) -> Rules:
    rules = Rules.from_dict(settings)
    check_whole("the number of rounds", len(rules.hand_sizes), 1, limits.JUDGEMENT_ROUNDS)
    return rules


def sorted_hand(cards: Iterable[Card]) -> list[str]:
    ordered = sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank))
    return [str(card) for card in ordered]


def in_turn(leader: int, cards: Iterable[Card], players: int) -> list[Played]:
    return [Played(seat=seat % players, card=str(card)) for seat, card in enumerate(cards, leader)]


class JudgementSitting(Sitting[JudgementMove, JudgementState]):
    game = record.GAME

    def __init__(self, engine: Game, bots: list[str], seed: int) -> None:
        self.engine = engine
        self.unwritten = []
        self._specs: list[str | None] = [None, *bots]
        self._bots = {seat: make_bot(spec) for seat, spec in enumerate(bots, 1)}
        self._seed = seed

    @classmethod
    def start(cls, setup: JudgementSetup) -> Self:
        seed = root_seed(setup.seed)
        engine = Game(read_rules(setup.rules), NAMES[: len(setup.bots) + 1], seed=seed)
        sitting = cls(engine, setup.bots, seed)
        sitting.unwritten.append(record.opening_entry(engine))
        return sitting

    @classmethod
    def restore(cls, header: Entry, entries: Iterable[Entry]) -> Self:
        engine = record.restore(Rules.from_dict(header.get("rules", {})), entries)
        bots = header.get("bots")
        if not isinstance(bots, list) or len(bots) != engine.players:
            raise UpcardError("the header's bots are missing or damaged.")
        seed = check_whole("the seed", header.get("seed"), 0, MAX_SEED)
        return cls(engine, [str(bot) for bot in bots[1:]], seed)

    def header(self) -> Entry:
        rounds = counted(len(self.engine.deals), "round")
        kinds = listed(dict.fromkeys(filter(None, self._specs)))
        return {
            "rules": self.engine.rules.to_dict(),
            "seed": self._seed,
            "bots": self._specs,
            "title": f"{rounds} against {counted(len(self._bots), 'bot')}: {kinds}",
        }

    def play(self, move: JudgementMove) -> list[str]:
        seat = self.engine.to_act
        if seat is None:
            raise IllegalActionError("the game is over.")
        # Checked first: the engine's refusal of a card would tell what a bot holds.
        if (move.action == "bot") == (seat == PERSON):
            raise IllegalActionError(f"it is {'your' if seat == PERSON else 'not your'} turn.")
        if seat == PERSON:
            action = record.parse_action(move.action)
        else:
            bot, view = self._bots[seat], self.engine.view(seat)
            # A stream for each move, so that a restored table goes on as it would have.
            turn = f"{self._seed} {seat} {view.round} {view.phase} {len(view.tricks)}"
            bot.rng = random.Random(turn)
            action = bot.act(view)
        events = self.engine.apply(action)
        self.unwritten.append(record.move_entry(action))
        return [self._tell(event) for event in events]

    def state(self) -> JudgementState:
        view, result = self.engine.view(PERSON), self.engine.result
        board = in_turn(view.leader, view.board, view.players)
        tricks = view.tricks or (view.history[-1].tricks if view.history else ())
        seats = [
            JudgementSeat(
                name=name,
                bot=self._specs[seat],
                bid=view.bids[seat],
                taken=view.taken[seat],
                score=view.scores[seat],
                cards_held=view.cards - len(view.tricks) - any(p.seat == seat for p in board),
            )
            for seat, name in enumerate(view.names)
        ]
        return JudgementState(
            rules=_house_rules(self.engine.rules),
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
            needs_solver=isinstance(self._bots.get(view.to_act or PERSON), Searcher),
        )

    def _does(self, seat: int, verb: str) -> str:
        return f"{self.engine.names[seat]} {verb}{'s' * (seat != PERSON)}"

    def _tell(self, event: Event) -> str:
        match event:
            case BidMade(seat, bid):
                return f"{self._does(seat, 'bid')} {'in secret' if bid is None else bid}."
            case BidsClosed(bids):
                named = zip(self.engine.names, bids, strict=True)
                return f"The bids: {', '.join(f'{name} {bid}' for name, bid in named)}."
            case CardPlayed(seat, card):
                return f"{self._does(seat, 'play')} the {card.long_name}."
            case Trick():
                return f"{self._does(event.winner, 'take')} the trick."
            case RoundResult():
                return (
                    f"Round {event.round + 1} is over. You bid {event.bids[PERSON]}, "
                    f"took {event.taken[PERSON]} and score {event.scores[PERSON]}."
                )


def _house_rules(rules: Rules) -> str:
    """Those that the felt does not show."""
    hook = " with the hook" * (rules.hook and rules.bids == "open")
    return f"{rules.bids} bids{hook}, {rules.scoring} scoring"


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
