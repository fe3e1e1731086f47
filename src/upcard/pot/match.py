"""A match: game after game between the same seats, for victories or for kopecs."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from upcard.cards import Card
from upcard.errors import IllegalActionError, check_whole
from upcard.pot.events import Action, Event, Result
from upcard.pot.game import Game, as_rules
from upcard.pot.rules import Rules, check_seats

# A win is 840 parts, because any number of seats up to 8 can share 840 exactly.
PARTS = 840


class Standing(NamedTuple):
    """A seat's place in a match. `state` is `in`, `left` or `eliminated`."""

    seat: int
    victories: Fraction
    bank: int
    state: str


class Match:
    """Call `deal`, then `apply` until `to_act` is None, and `deal` again.

    >>> match = Match("kopecs", 2)
    >>> game = match.deal("TH 9D TC 8S")
    >>> for action in (10, 25, "stop", "stop"):
    ...     events = match.apply(action)
    >>> match.banks, match.leaders()
    ([125, 75], [0])

    `game` is the game in play, or the last one. `played` counts those that are finished.
    """

    def __init__(self, rules: Rules | str, seats: int) -> None:
        self.rules = rules = as_rules(rules)
        self.seats = check_seats(seats)
        self.game: Game | None = None
        self.played = 0
        self.banks = [rules.bank if rules.betting else 0] * self.seats
        self.parts_won = [0] * self.seats
        self.left: set[int] = set()

    @property
    def seats_in(self) -> list[int]:
        """The seats that the next game would be dealt to. Its pile has a deck for each."""
        if not self.rules.betting:
            return list(range(self.seats))
        return [seat for seat, bank in enumerate(self.banks) if bank and seat not in self.left]

    @property
    def over(self) -> bool:
        """Whether only one seat is left. A match for victories ends when its players like."""
        return self.rules.betting and len(self.seats_in) < 2

    @property
    def to_act(self) -> int | None:
        return self.game.to_act if self.game else None

    @property
    def legal_actions(self) -> Sequence[Action]:
        return self.game.legal_actions if self.game else ()

    def deal(self, pile: Iterable[Card]) -> Game:
        """Start the next game. Who goes first moves on by one seat."""
        self._check_between_games()
        first = (self.game.order[0] + 1) % self.seats if self.game else 0
        banks = [0 if seat in self.left else bank for seat, bank in enumerate(self.banks)]
        self.game = Game(self.rules, self.seats, pile, first=first, banks=banks)
        return self.game

    def apply(self, action: Action) -> list[Event]:
        """Make a move in the game in play. Its result goes into the banks and the victories."""
        if self.game is None:
            raise IllegalActionError("no game has been dealt.")
        events = self.game.apply(action)
        if self.game.result:
            self._score(self.game.result)
        return events

    def leave(self, seat: int) -> None:
        """Take a seat out of the match, with its money."""
        seat = check_whole("the seat", seat, 0, self.seats - 1)
        self._check_between_games()
        if not self.rules.betting:
            raise IllegalActionError("a seat can leave only a match for kopecs.")
        if seat not in self.seats_in:
            raise IllegalActionError("that seat is out of the match already.")
        self.left.add(seat)

    def standings(self) -> list[Standing]:
        """Every seat, best first: by bank, and then by victories."""
        states = dict.fromkeys(self.seats_in, "in") | dict.fromkeys(self.left, "left")
        rows = [
            Standing(seat, Fraction(parts, PARTS), self.banks[seat], states.get(seat, "eliminated"))
            for seat, parts in enumerate(self.parts_won)
        ]
        return sorted(rows, key=lambda row: (-row.bank, -row.victories))

    def leaders(self) -> list[int]:
        """The seats with the most kopecs, or the most victories. Empty until somebody has won."""
        scores = self.banks if self.rules.betting else self.parts_won
        best = max(scores) if any(self.parts_won) else None
        return [seat for seat, score in enumerate(scores) if score == best]

    def _check_between_games(self) -> None:
        if self.to_act is not None:
            raise IllegalActionError("the game in play must be finished first.")
        if self.over:
            raise IllegalActionError("the match is over: only one seat is left.")

    def _score(self, result: Result) -> None:
        self.played += 1
        self.banks = [bank + gain for bank, gain in zip(self.banks, result.gains, strict=True)]
        for seat in result.winners:
            self.parts_won[seat] += PARTS // len(result.winners)
