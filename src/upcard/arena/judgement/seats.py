"""The referee's side of the Judgement seats that users' files play. `judgement.koth` is the other.

A bot is sent nothing that is not in its view. A card travels as a letter. There are four messages:

- `{"deal": [round, trump, turned, first, hand, bids, scores, legal, past]}` asks for a bid;
- `{"bids": ..., "news": NEWS}` asks for the round's first card;
- `NEWS` alone asks for a later one: it is the leader's seat, then the cards since the last message;
- `{"end": NEWS}` shows how the round ended.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from upcard.arena.contest import Answer, Entrant, Fault, Playing, Seat
from upcard.arena.referee import STRIKES
from upcard.cards import Card
from upcard.errors import IllegalActionError, UpcardError
from upcard.judgement.game import Game
from upcard.judgement.koth import LETTERS
from upcard.judgement.rules import Rules
from upcard.judgement.typed_seat import CARDS
from upcard.judgement.view import Action, Event, RoundResult, View


@dataclass(slots=True)
class FileSeat:
    """A file bot in one game: its `faults` by round, its time, and how much it has been told."""

    seat: Seat
    faults: dict[int, Fault] = field(default_factory=dict)
    seconds: float = 0.0
    moves: int = 0
    cards_told: int | None = None
    rounds_told: int = 0
    wants_history: bool = True


def take_seat(entrant: Entrant, seed: int, rules: Rules, names: Sequence[str], seat: int) -> Seat:
    """A bot always knows itself by its own name, even if the standings number it.

    So `ace#2` is told that it is `ace`, and that the other one is `ace#2`.
    """
    own = entrant.own_name or names[seat]
    seen = [names[seat] if name == own else name for name in names]
    seen[seat] = own
    return Seat(entrant, seed, _settings(rules) | {"names": seen, "seat": seat})


@lru_cache(maxsize=1)
def _settings(rules: Rules) -> dict[str, Any]:
    return {"rules": rules.to_dict(), "rounds": len(rules.hand_sizes)}


class FileBotDriver:
    """Makes every move of a game, and asks the `files` in it for theirs.

    After a fault a bot forfeits the round, and its first legal move is made for it each turn.
    It is next called when the following round is dealt.
    """

    def __init__(self, game: Game, files: Mapping[int, tuple[Entrant, int]]) -> None:
        self.files = {
            seat: FileSeat(take_seat(entrant, seed, game.rules, game.names, seat))
            for seat, (entrant, seed) in files.items()
        }
        self._game = game
        self._played = ""

    def apply(self, action: Action) -> list[Event]:
        events = self._game.apply(action)
        if isinstance(action, Card):
            self._played += LETTERS[action.suit, action.rank]
        return events

    def question(self, seat: int) -> tuple[Seat, Any] | None:
        """What to ask the file whose turn it is, or None if it has forfeited the round."""
        game, file = self._game, self.files[seat]
        if game.round in file.faults:
            return None
        if game.phase == "bid":
            return file.seat, {"deal": _deal(game.view(seat), file)}
        told, file.cards_told = file.cards_told, len(self._played)
        news = f"{game.leader}{self._played[told:]}"
        return file.seat, {"bids": game.view(seat).bids, "news": news} if told is None else news

    def take(self, seat: int, answer: Answer | None) -> list[Event]:
        """Make the move that answers the question, or else one in its place."""
        game, file = self._game, self.files[seat]
        if answer is not None:
            reply, seconds, fault = answer
            file.seconds += seconds
            file.moves += fault is None or fault.kind != "retired"
            if fault is None:
                try:
                    return self.apply(_action(game, reply))
                except UpcardError as error:
                    fault = Fault(file.seat.entrant.name, "illegal", str(error).rstrip("."))
            self._forfeit(seat, game.round, fault._replace(position=describe(game.view(seat))))
        return self.apply(game.legal_actions[0])

    def close_round(self) -> Playing[None]:
        """Show the bots the last trick. This must follow the move that ends a round."""
        result, played, self._played = self._game.history[-1], self._played, ""
        for seat, file in self.files.items():
            if result.round in file.faults:
                continue
            news = f"{result.tricks[-1].winner}{played[file.cards_told :]}"
            reply, seconds, fault = yield file.seat, {"end": news}
            file.seconds += seconds
            if fault:
                position = f"After the last trick of round {result.round + 1}."
                self._forfeit(seat, result.round, fault._replace(position=position))
            else:
                file.wants_history = bool(reply)

    def _forfeit(self, seat: int, round: int, fault: Fault) -> None:
        self.files[seat].faults[round] = fault
        self._game.forfeit(seat, round)
        if fault.kind in STRIKES:  # Its next process will know nothing of the game so far.
            self.files[seat].rounds_told = 0


def _action(game: Game, reply: Any) -> Action:
    """A reply is a bid or a card's letter. Anything else arrives as a list of its `repr`."""
    if type(reply) is not list:
        action: Action = CARDS.get(reply, reply)
        return action
    if game.phase == "bid":
        raise IllegalActionError(f"a bid must be a whole number, not {reply[0]}")
    raise IllegalActionError(f"a card of the hand must be played, not {reply[0]}")


def _deal(view: View, file: FileSeat) -> tuple[object, ...]:
    past = view.history[file.rounds_told :] if file.wants_history else ()
    file.rounds_told, file.cards_told = view.round, None
    dealt = view.trump, view.turned and spell([view.turned]), view.first, spell(view.hand)
    return view.round, *dealt, view.bids, view.scores, view.legal, [*map(_round, past)]


def spell(cards: Iterable[Card]) -> str:
    return "".join([LETTERS[card.suit, card.rank] for card in cards])


def _round(result: RoundResult) -> dict[str, object]:
    return result._asdict() | {
        "turned": result.turned and spell([result.turned]),
        "tricks": [(leader, spell(cards), winner) for leader, cards, winner in result.tricks],
        "forfeits": sorted(result.forfeits),
    }


def describe(view: View) -> str:
    """The position in which a bot was to move, in a few lines."""
    order = [(view.first + step) % view.players for step in range(view.players)]
    bids = [f"{view.names[s]} {view.bids[s]}" for s in order if view.bids[s] is not None]
    board = [
        f"{view.names[seat % view.players]} {card}"
        for seat, card in enumerate(view.board, view.leader)
    ]
    taken = [f"{view.names[seat]} {view.taken[seat]}" for seat in order if view.taken[seat]]
    tricks = [" ".join(map(str, trick.cards)) for trick in view.tricks]
    moment = "bidding" if view.phase == "bid" else f"trick {len(view.tricks) + 1}"
    lines = [
        f"{view.round_title}, {moment}, trump {view.trump}, {view.players} players",
        f"Hand:  {' '.join(map(str, view.hand))}",
        f"Bids:  {', '.join(bids) or 'none known'}",
        *([f"Gone:  {' / '.join(tricks)}"] if tricks else []),
        *([f"Taken: {', '.join(taken)}"] if taken else []),
        *([f"Board: {', '.join(board) or 'empty'}"] if view.phase == "play" else []),
        f"Legal: {' '.join(map(str, view.legal))}",
    ]
    return "\n".join(lines)
