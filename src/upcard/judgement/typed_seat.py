"""The bot's side of a game, for a typed bot in a file: its view, rebuilt from the messages."""

import inspect
import random
from collections.abc import Callable
from string import ascii_letters
from typing import Any

from upcard.cards import DECK, Card
from upcard.judgement.bot import Bot
from upcard.judgement.game import legal_follows, legal_leads
from upcard.judgement.rules import Rules
from upcard.judgement.view import RoundResult, Trick, View

Reply = Callable[[object], object]

CARDS = dict(zip(ascii_letters, DECK, strict=True))


def entered_name(kind: type[Bot], module: str) -> str | None:
    """The name of a class that plays: one of the file's own, complete, and not private."""
    if kind.__module__ != module or inspect.isabstract(kind) or kind.__name__.startswith("_"):
        return None
    return str(vars(kind).get("name") or kind.__name__)


class TypedSeat:
    """One typed bot in one game. `upcard.arena.judgement.seats` describes the messages."""

    _view: View

    def __init__(
        self, kind: type[Bot], bid_reply: Reply, card_reply: Reply, setup: dict[str, Any]
    ) -> None:
        self._bid_reply, self._card_reply = bid_reply, card_reply
        self._setup = setup
        self._rules = Rules.from_dict(setup["rules"])
        self._history: tuple[RoundResult, ...] = ()
        self._bot = kind.__new__(kind)
        self._bot.rng = random.Random(random.getrandbits(64))
        kind.__init__(self._bot)

    def answer(self, message: Any) -> Any:
        """Bring the view up to date with a message, and return the bot's move if one is due."""
        if isinstance(message, str):
            self._view = _updated(self._view, message)
        elif "bids" in message:
            self._view = _updated(self._view, message["news"], message["bids"])
        elif "deal" in message:
            self._view = self._dealt(message["deal"])
            return self._bid_reply(self._bot.bid(self._view))
        else:
            return True  # The round is over. True asks for its result, which views hold.
        return self._card_reply(self._bot.play(self._view))

    def _dealt(self, deal: list[Any]) -> View:
        round, trump, turned, first, hand, bids, scores, legal, past = deal
        self._history = (*self._history[: round - len(past)], *map(_round, past))
        names, seat = tuple(self._setup["names"]), self._setup["seat"]
        return View(
            rules=self._rules,
            names=names,
            seat=seat,
            phase="bid",
            to_act=seat,
            legal=tuple(legal),
            round=round,
            rounds=self._setup["rounds"],
            cards=len(hand),
            trump=trump,
            turned=CARDS.get(turned),
            first=first,
            hand=_cards(hand),
            bids=tuple(bids),
            taken=(0,) * len(names),
            tricks=(),
            leader=first,
            board=(),
            scores=tuple(scores),
            history=self._history,
        )


def _updated(view: View, news: str, bids: list[int] | None = None) -> View:
    """The view at the next turn to play. `bids` come with the first such turn of a round."""
    leader, board = int(news[0]), view.board + _cards(news[1:])
    if bids:
        view = view._replace(phase="play", bids=tuple(bids))
    else:
        trick, board = Trick(view.leader, board[: view.players], leader), board[view.players :]
        view = view._replace(
            hand=tuple(card for card in view.hand if card not in trick.cards),
            tricks=(*view.tricks, trick),
            taken=tuple(count + (seat == leader) for seat, count in enumerate(view.taken)),
        )
    if board:
        legal = legal_follows(view.hand, board[0])
    else:
        legal = legal_leads(view.rules, view.hand, view.trump, view.tricks)
    return view._replace(leader=leader, board=board, legal=legal)


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple([CARDS[letter] for letter in letters])


def _round(past: dict[str, Any]) -> RoundResult:
    return RoundResult(**past)._replace(
        turned=CARDS.get(past["turned"]),
        bids=tuple(past["bids"]),
        tricks=tuple(Trick(leader, _cards(cards), won) for leader, cards, won in past["tricks"]),
        taken=tuple(past["taken"]),
        scores=tuple(past["scores"]),
        forfeits=frozenset(past["forfeits"]),
    )
