"""The bot's side of a game: messages in, calls to a king-of-the-hill bot's four functions out.

This runs under the user's own Python, so it needs only the standard library of Python 3.8.
`upcard.arena.judgement.seats` describes the messages.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial, total_ordering
from itertools import product
from string import ascii_letters
from typing import Any, NoReturn

_RANK_NAMES = dict(enumerate([*"23456789", "10", *"JQKA"], 2))
_CARDS: dict[tuple[str, int], Card] = {}


@total_ordering
class Card:
    """`suit` is one of `SHDC` and `rank` is 2 to 14. Cards sort by rank, then suit."""

    __slots__ = ("_letter", "rank", "suit")
    _letter: str | list[str]
    suit: str
    rank: int

    def __new__(cls, suit: Any, rank: Any) -> Card:
        """There is one object for each card, so comparing for equality takes no time."""
        if rank in ("S", "H", "D", "C"):
            suit, rank = rank, suit
        if (suit, rank) not in _CARDS:
            card = _CARDS[suit, rank] = object.__new__(cls)
            object.__setattr__(card, "suit", suit)
            object.__setattr__(card, "rank", rank)
            object.__setattr__(card, "_letter", _card_reply(card))
        return _CARDS[suit, rank]

    def get_rank(self) -> str:
        """The rank as text: "2" to "10", "J", "Q", "K" or "A"."""
        return _RANK_NAMES[self.rank]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.suit, self.rank)

    def __lt__(self, other: Card) -> bool:
        return (self.rank, self.suit) < (other.rank, other.suit)

    def __hash__(self) -> int:
        return hash((self.rank, self.suit))

    def __repr__(self) -> str:
        return f"{'T' if self.rank == 10 else _RANK_NAMES.get(self.rank)}{self.suit}"


class Play(tuple):  # type: ignore[type-arg]
    """A `(name, card)` pair on the board, which also reads like its card."""

    __slots__ = ()
    suit = property(lambda self: self[1].suit)
    rank = property(lambda self: self[1].rank)

    def get_rank(self) -> str:
        """The rank as text: "2" to "10", "J", "Q", "K" or "A"."""
        return _RANK_NAMES[self.rank]


class Player:
    """The `self` of a bot's functions."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.hand: list[Card] = []
        self.all_bets: dict[str, int] = {}
        self.legal_bets: list[int] = []
        self.may_lead_trump = True

    def __repr__(self) -> str:
        return self.name


NAMES = {"Card": Card}
EXPECTED = (
    "It needs a tuple (name, make_bet, play_card, update_round, update_play) at its top level, "
    "or a subclass of upcard.judgement.Bot with bid and play."
)

LETTERS = dict(zip(product("SHDC", _RANK_NAMES), ascii_letters))  # noqa: B905 - Python 3.8
_SEATS = {str(seat): seat for seat in range(10)}


def find(namespace: Mapping[str, Any]) -> list[tuple[str, Callable[..., Any]]]:
    """The file's bots, of either kind, in the order written."""
    typed = sys.modules.get("upcard.judgement.bot")
    bots: dict[int, tuple[str, Callable[..., Any]]] = {}
    for value in namespace.values():
        if _is_bot_tuple(value):
            bots[id(value)] = value[0], partial(_start, _Seat, value[1:])
        elif typed and isinstance(value, type) and issubclass(value, typed.Bot):
            from upcard.judgement.typed_seat import TypedSeat, entered_name

            name = entered_name(value, namespace["__name__"])
            if name:
                bots[id(value)] = name, partial(_start, TypedSeat, value, _bid_reply, _card_reply)
    return list(bots.values())


def _start(side: Any, *arguments: object) -> Any:
    return side(*arguments).answer


def _is_bot_tuple(value: object) -> bool:
    return (
        isinstance(value, tuple)
        and len(value) == 5
        and isinstance(value[0], str)
        and all(map(callable, value[1:]))
    )


def _bid_reply(bid: Any) -> int | list[str]:
    """A whole number of any type as an int, and anything else as its description."""
    if type(bid) is int and abs(bid) < 1000:
        return bid
    try:
        if not isinstance(bid, (bool, str)) and abs(bid) < 1000 and bid == int(bid):
            return int(bid)
    except (TypeError, ValueError):
        pass
    return _described(bid)


def _card_reply(card: Any) -> str | list[str]:
    try:
        return LETTERS[card.suit, card.rank]
    except (AttributeError, KeyError, TypeError):
        return _described(card)


def _described(value: object) -> list[str]:
    return [repr(value)[:60]]


_DECK = {letter: Card(*card) for card, letter in LETTERS.items()}


@lru_cache(maxsize=None)  # noqa: UP033 - functools.cache came with Python 3.9
def _plays_of(name: str) -> dict[str, Play]:
    return {letter: Play((name, card)) for letter, card in _DECK.items()}


@lru_cache(maxsize=1024)
def _plays_from(*names: str) -> list[list[dict[str, Play]]]:
    """For each leader, the plays that each place in the trick may hold."""
    plays = [_plays_of(name) for name in names]
    return [plays[leader:] + plays[:leader] for leader in range(len(plays))]


class _Seat:
    """One bot in one game."""

    def __init__(self, functions: Sequence[Callable[..., Any]], setup: dict[str, Any]) -> None:
        self._make_bet, self._play_card, self._update_round, self._update_play = functions
        self._names: list[str] = setup["names"]
        self._rounds: int = setup["rounds"]
        self._player = Player(self._names[setup["seat"]])
        self._plays_from = _plays_from(*self._names)
        self._trump_must_be_broken = setup["rules"].get("lead_trump") == "broken"

    def answer(self, message: Any) -> Any:
        if type(message) is not str:
            if "deal" in message:
                return self._bid(message["deal"])
            if "end" in message:
                self._follow(message["end"])
                return False  # False declines the round's result, which this format never shows.
            self._show_bids(message["bids"])
            message = message["news"]
        self._follow(message)
        player = self._player
        if self._trump_must_be_broken:
            only_trumps = all(card.suit == self._unbroken for card in self._hand)
            player.may_lead_trump = self._unbroken is None or only_trumps
        card = self._play_card(player, self._board[:])
        reply = card._letter if type(card) is Card else _card_reply(card)
        if type(player.hand) is not list or player.hand != self._hand:
            self._restore_hand()
        try:
            place = self._hand.index(_DECK[reply])  # type: ignore[index]
        except (TypeError, ValueError):
            return reply  # The card is not in the hand, and the referee will call that a fault.
        del self._hand[place], player.hand[place]
        return reply

    def _bid(self, deal: list[Any]) -> Any:
        round, trump, _, first, hand, bids, scores, legal, _ = deal
        player, names = self._player, self._names
        self._first: int = first
        # The trump suit, while a house rule bars leading it.
        self._unbroken = trump if self._trump_must_be_broken and trump != "NT" else None
        player.may_lead_trump = self._unbroken is None
        self._plays = self._plays_from[first]
        self._board: list[Play] = []
        self._hand = [*map(_DECK.__getitem__, hand)]
        player.hand, player.all_bets = self._hand[:], {}
        self._update_round(player, dict(zip(names, scores)), self._rounds - round)  # noqa: B905
        self._restore_hand()
        self._show_bids(bids)
        player.legal_bets = legal
        bid = self._make_bet(player, names[first:] + names[:first], trump)
        self._restore_hand()
        return _bid_reply(bid)

    def _show_bids(self, bids: Sequence[Any]) -> None:
        names, seats = self._names, range(self._first - len(bids), self._first)
        self._player.all_bets = {names[s]: bids[s] for s in seats if bids[s] is not None}

    def _follow(self, news: str) -> None:
        """Lay the cards on the board. If they end a trick, the new leader is its taker."""
        board, plays = self._board, self._plays
        place, players = len(board), len(plays)
        for letter in news[1:]:
            board.append(plays[place][letter])
            place += 1
            if place == players:
                place = 0
                player, winner = self._player, _SEATS[news[0]]
                if self._unbroken and any(play.suit == self._unbroken for play in board):
                    self._unbroken = None
                self._update_play(player, board, self._names[winner])
                if type(player.hand) is not list or player.hand != self._hand:
                    self._restore_hand()
                board, plays = self._board, self._plays = [], self._plays_from[winner]

    def _restore_hand(self) -> None:
        """A bot may put its hand in any order, and keeps that. Any other change is undone."""
        theirs = self._player.hand
        if type(theirs) is not list:
            self._player.hand = self._hand[:]
        elif theirs != self._hand:
            if sorted(map(id, theirs)) == sorted(map(id, self._hand)):
                self._hand = theirs[:]
            else:
                self._player.hand = self._hand[:]
