"""One game of Pot: twenty-one between the players.

Each seat gets two cards, face up. In playing order the seats give their dealt aces a value, 1 or
11, and then bet if the game is for kopecs. Seats that were dealt 21 now share the win.

Otherwise they take turns, and a turn is one card or a stop. A stop is final, over 21 is out, and
exactly 21 wins at once. The last seat still in plays on. When all have stopped or are out, the
seats nearest 21 share the win. If all are out, nobody wins and the bets go back.
"""

from collections.abc import Iterable, Mapping, Sequence

from upcard.cards import ACE, Card, as_cards
from upcard.errors import IllegalActionError, UpcardError, check_whole, quoted
from upcard.points import PIPS, TWENTY_ONE
from upcard.pot.events import (
    ACE_1,
    ACE_11,
    DRAW,
    STOP,
    Action,
    Bet,
    Bust,
    ChoseAce,
    Drew,
    Event,
    Phase,
    Result,
    Status,
    Stopped,
)
from upcard.pot.rules import MAX_BANK, MAX_SEATS, Rules, check_seats
from upcard.pot.settle import nearest, settle
from upcard.pot.view import View

_MOVES: dict[Phase, tuple[Action, ...]] = {"turn": (DRAW, STOP), "ace": (ACE_1, ACE_11), "over": ()}


class Game:
    """One game, dealt from the top of `pile`: two cards to each seat, from seat `first` on.

    >>> game = Game("victories", 2, "TH 7H 9S 7S 3D")
    >>> game.apply("stop") + game.apply("draw")
    [Stopped(seat=0, total=17), Drew(seat=1, card=3D, total=19)]
    >>> game.apply("stop")[-1].winners
    (1,)

    In a game for kopecs, `banks` is what each seat has, and a seat with nothing is not dealt in.
    The attributes `cards` and `actions` hold all that was dealt and done, which is enough to replay
    the game.
    """

    def __init__(
        self,
        rules: Rules | str,
        seats: int,
        pile: Iterable[Card],
        *,
        first: int = 0,
        banks: Sequence[int] | None = None,
    ) -> None:
        seats = check_seats(seats)
        first = check_whole("the first seat", first, 0, seats - 1)
        self.rules = rules = as_rules(rules)
        self.order = (*range(first, seats), *range(first))
        self._banks = (0,) * seats
        if rules.betting:
            self._banks = (rules.bank,) * seats if banks is None else _checked_banks(banks, seats)
            self.order = tuple(seat for seat in self.order if self._banks[seat] > 0)
        self.phase: Phase = "ace"
        self.to_act: int | None = None
        self.turn = 0
        self.result: Result | None = None
        self.cards: list[Card] = []
        self.actions: list[Action] = []
        if isinstance(pile, str) or not isinstance(pile, Iterable):
            pile = as_cards(pile)
        self._pile = iter(pile)
        self._hands: list[tuple[Card, ...]] = [()] * seats
        self._totals = [0] * seats
        self._undecided_aces = [0] * seats
        self._bets = [0] * seats
        self._status: list[Status] = ["away"] * seats
        self._yet_to_move: list[int] = []  # The seats that still have a move in this turn.
        for seat in self.order:
            self._status[seat] = "playing"
            self._take_card(seat)
            self._take_card(seat)
        self._before_first_turn([])

    @property
    def legal_actions(self) -> Sequence[Action]:
        """Draw and stop, the two values of an ace, or the range of bets."""
        if self.phase == "bet" and self.to_act is not None:
            return range(1, self._banks[self.to_act] + 1)
        return _MOVES[self.phase]

    def view(self, seat: int) -> View:
        """The table as `seat` sees it: `game.view(0).total` is the first seat's total."""
        if type(seat) is not int or not 0 <= seat < len(self._totals):
            seat = check_whole("the seat", seat, 0, len(self._totals) - 1)
        return View(
            seat,
            self.phase,
            self.turn,
            self.order,
            tuple(self._hands),
            tuple(self._totals),
            tuple(self._undecided_aces),
            tuple(self._status),
            tuple(self._bets),
            self._banks,
            self.rules.stakes,
        )

    def apply(self, action: Action) -> list[Event]:
        """Make the move of the seat `to_act`. An illegal one is refused, and changes nothing."""
        seat = self.to_act
        if seat is None:
            raise IllegalActionError("the game is over.")
        events: list[Event]
        if self.phase == "bet":
            action = self._bets[seat] = self._checked_bet(seat, action)
            events = [Bet(seat, action)]
        elif not isinstance(action, str) or action not in _MOVES[self.phase]:
            legal = " or ".join(map(repr, _MOVES[self.phase]))
            raise IllegalActionError(f"the move must now be {legal}, not {quoted(action)}.")
        elif action == DRAW:
            events = [Drew(seat, self._take_card(seat), self._totals[seat])]
        elif action == STOP:
            self._status[seat] = "stopped"
            events = [Stopped(seat, self._totals[seat])]
        else:
            events = [self._choose_ace(seat, 11 if action == ACE_11 else 1)]
        self.actions.append(action)
        self._after_move(seat, events)
        return events

    def _checked_bet(self, seat: int, bet: object) -> int:
        try:
            return check_whole("a bet", bet, 1, self._banks[seat])
        except UpcardError as error:
            raise IllegalActionError(str(error)) from None

    def _take_card(self, seat: int) -> Card:
        card = next(self._pile, None)
        if not isinstance(card, Card):
            raise UpcardError(
                "the pile has run out." if card is None else f"{quoted(card)} is not a Card."
            )
        self.cards.append(card)
        self._hands[seat] += (card,)
        self._totals[seat] += PIPS[card.rank]
        if card.rank == ACE:
            self._undecided_aces[seat] += 1
        return card

    def _choose_ace(self, seat: int, value: int) -> ChoseAce:
        self._undecided_aces[seat] -= 1
        self._totals[seat] += value - 1  # It has counted 1 since it was taken.
        return ChoseAce(seat, value, self._totals[seat])

    def _after_move(self, seat: int, events: list[Event]) -> None:
        """Find who acts after a move of `seat`."""
        if self._undecided_aces[seat]:
            self.phase = "ace"
            return
        total = self._totals[seat]
        if total > TWENTY_ONE and self._status[seat] == "playing":
            self._status[seat] = "bust"
            events.append(Bust(seat, total))
        if self.turn == 0:
            self._before_first_turn(events)
        elif total == TWENTY_ONE:
            self._finish(events)
        else:
            self._next_turn(events)

    def _before_first_turn(self, events: list[Event]) -> None:
        """Dealt aces get their values, then bets are placed, and then a dealt 21 wins."""
        if any(self._undecided_aces):
            self.phase = "ace"
            self.to_act = next(seat for seat in self.order if self._undecided_aces[seat])
        elif self.rules.betting and not self._bets[self.order[-1]]:
            self.phase = "bet"
            self.to_act = next(seat for seat in self.order if not self._bets[seat])
        elif TWENTY_ONE in self._totals:
            self._finish(events)
        else:
            self._next_turn(events)

    def _next_turn(self, events: list[Event]) -> None:
        if not self._yet_to_move:
            self._yet_to_move = [seat for seat in self.order if self._status[seat] == "playing"]
            if not self._yet_to_move:
                self._finish(events)
                return
            self.turn += 1
        self.phase = "turn"
        self.to_act = self._yet_to_move.pop(0)

    def _finish(self, events: list[Event]) -> None:
        winners = nearest(self._totals, self.order)
        gains = settle(self._bets, winners, self.rules.stakes)
        self.phase, self.to_act, self.result = "over", None, Result(winners, gains)
        events.append(self.result)


def as_rules(rules: object) -> Rules:
    """`Rules`, or those of a mode's name or of a dict of settings."""
    if isinstance(rules, Rules):
        return rules
    settings = {"mode": rules} if isinstance(rules, str) else rules
    if not isinstance(settings, Mapping) or not set(settings) <= set(Rules.__dataclass_fields__):
        raise UpcardError(f"a game needs Rules, such as Rules('kopecs'), not {quoted(rules)}.")
    return Rules(**settings)


def _checked_banks(banks: Iterable[int], seats: int) -> tuple[int, ...]:
    if not isinstance(banks, Iterable):
        banks = [banks] * seats
    checked = tuple(check_whole("a bank", bank, 0, MAX_SEATS * MAX_BANK) for bank in banks)
    if len(checked) != seats or seats - checked.count(0) < 2:
        raise UpcardError(f"give a bank for each of the {seats} seats, at least two not empty.")
    return checked
