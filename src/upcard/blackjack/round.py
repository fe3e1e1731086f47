"""One round of blackjack, from the deal to the pay-out.

Each seat gets two cards, then the dealer a hole card and an up card. Early surrender is asked
first, then insurance, then the dealer peeks. The seats play in turn, each split hand to its end
before the next gets its second card. The dealer draws once, after them all.
"""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from upcard.blackjack import events as ev
from upcard.blackjack import plays
from upcard.blackjack.money import Money
from upcard.blackjack.plays import HALF, Action, Ending, HandState
from upcard.blackjack.rulebook import rulebook
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts, Shoe
from upcard.blackjack.view import HandView, Phase, SeatView, View
from upcard.cards import Card
from upcard.errors import IllegalActionError, quoted
from upcard.points import PIPS, Total

# The course of a round: it yields the choices open to a seat, and is sent the one made.
Course = Generator[tuple[Action, ...], Action, None]

_NEED_A_BET = (Action.DOUBLE, Action.SPLIT)
# By rank: the state of any two cards, and the total of any one.
_DEALT = {a: {b: HandState.of([PIPS[a], PIPS[b]]) for b in PIPS} for a in PIPS}
_SHOWING = {rank: Total().plus(value) for rank, value in PIPS.items()}
# Looking a member up in its enum is slow, and every round needs these.
_PLAY, _OVER = Phase.PLAY, Phase.OVER
_HIT, _STAND, _STOOD = Action.HIT, Action.STAND, Ending.STOOD


@dataclass(slots=True)
class _Hand:
    cards: tuple[Card, ...]
    state: HandState
    stake: Money
    ending: Ending | None = None
    net: Money | None = None


@dataclass(slots=True)
class _Seat:
    number: int
    bet: Money
    spare: Money | None
    hands: list[_Hand]
    insured: bool = False

    def split(self, index: int) -> None:
        first, second = self.hands[index].cards
        self.hands[index].cards = (first,)
        self.hands.insert(index + 1, _Hand((second,), self.hands[index].state, self.bet))
        for hand in self.hands:
            hand.state = HandState.of([PIPS[card.rank] for card in hand.cards], len(self.hands))

    def covers(self, bets: Money) -> bool:
        return self.spare is None or self.spare >= bets * self.bet

    def put_up(self, bets: Money) -> None:
        if self.spare is not None:
            self.spare -= bets * self.bet


class Round:
    """Deals at once to the seats in `bets`. With no `banks`, money never limits a choice.

    `events` is all that has happened, and `net` is what each seat won, once the round is over.
    `state` is that of the hand to act, or else of the hand that was played last.
    """

    def __init__(
        self, shoe: Shoe, bets: Mapping[int, Money], banks: Mapping[int, Money] | None = None
    ) -> None:
        self.rules = shoe.rules
        self.phase = _PLAY
        self.to_act: int | None = None
        self.events: list[ev.Event] = []
        self.net: dict[int, Money] = {}
        self._shoe, self._banks, self._book = shoe, banks and {**banks}, rulebook(shoe.rules)
        self._drawn: list[Card] = []
        self._endings: list[Ending] = []
        self._hand_index = 0
        self._seats: list[_Seat] = []
        dealt: dict[int, tuple[Card, ...]] = {}
        for seat in sorted(bets):
            bet = bets[seat]
            first, second = dealt[seat] = self._draw(), self._draw()
            self.state = _DEALT[first.rank][second.rank]
            hands = [_Hand(dealt[seat], self.state, bet)]
            self._seats.append(_Seat(seat, bet, banks[seat] - bet if banks else None, hands))
        self._hole = self._draw() if self.rules.peek else None
        self._up = self._draw()
        self._dealer = [self._hole, self._up] if self._hole else [self._up]
        self.up = PIPS[self._up.rank]
        self._dealer_total = _SHOWING[self._up.rank]
        self.events.append(ev.Dealt(dealt, self._up))
        self._course = self._run()
        self.legal_actions: tuple[Action, ...] = next(self._course, ())

    def apply(self, action: Action | str) -> list[ev.Event]:
        """Make the choice of the seat that is to act, and return what follows from it."""
        if self.to_act is None:
            raise IllegalActionError("the round is over.")
        if action not in self.legal_actions:
            legal = ", ".join(self.legal_actions)
            raise IllegalActionError(f"{quoted(str(action))} is not allowed now. Legal: {legal}.")
        start = len(self.events)
        action = self.legal_actions[self.legal_actions.index(action)]  # It may have come as text.
        self.events.append(ev.Acted(self.to_act, self._hand_index, action))
        try:
            self.legal_actions = self._course.send(action)
        except StopIteration:
            self.legal_actions = ()
        return self.events[start:]

    def view(self) -> View:
        dealer: list[Card | None] = list(self._dealer)
        if self._hole and self.phase is not _OVER:
            dealer[0] = None
        seats = {
            seat.number: SeatView(
                seat.bet,
                seat.insured,
                tuple(HandView(h.cards, h.stake, h.ending, h.net) for h in seat.hands),
            )
            for seat in self._seats
        }
        return View(
            self.rules,
            self.phase,
            seats,
            self._up,
            tuple(dealer),
            self.unseen,
            self.to_act,
            self._hand_index,
            self.legal_actions,
        )

    @property
    def unseen(self) -> Counts:
        """The cards in the shoe, and the hole card until it is shown."""
        unseen = list(self._shoe.counts)
        if self._hole and self.phase is not _OVER and self.rules.decks:
            unseen[PIPS[self._hole.rank] - 1] += 1
        return tuple(unseen)

    @property
    def drawn(self) -> tuple[Card, ...]:
        """Every card in the order it left the shoe. It holds the hole card: for records only."""
        return tuple(self._drawn)

    def __reduce__(self) -> tuple[Any, ...]:
        """A generator cannot be copied or pickled, so a copy plays the same cards again."""
        bets = {seat.number: seat.bet for seat in self._seats}
        actions = [event.action for event in self.events if isinstance(event, ev.Acted)]
        kept = {"rules": self.rules, "events": self.events, "_shoe": self._shoe}
        return _replayed, (self.rules, self._drawn, bets, self._banks, actions), kept

    def _run(self) -> Course:
        threat = self._book.hole_for_blackjack(self.up)
        caught = False
        if threat:
            if self._book.surrenders_early(self.up):
                yield from self._ask_early_surrender()
            if self._book.insurance_offer(self.up, False):
                yield from self._offer_insurance()
            self.phase = _PLAY
            if self._hole:
                caught = PIPS[self._hole.rank] == threat
                self.events.append(ev.Peeked(caught))
        for seat in self._seats:
            hand = seat.hands[0]
            if hand.ending:
                continue
            if caught:
                hand.ending = self._book.forced_ending(hand.state) or _STOOD
                self._endings.append(hand.ending)
            else:
                yield from self._play_seat(seat)
        self._play_dealer(bool(threat))
        self._settle()

    def _ask_early_surrender(self) -> Course:
        self.phase = Phase.EARLY_SURRENDER
        for seat in self._seats:
            if not self._book.forced_ending(seat.hands[0].state):
                self.to_act, self.state = seat.number, seat.hands[0].state
                if (yield (Action.SURRENDER, Action.DECLINE)) is Action.SURRENDER:
                    self._end(seat, 0, Ending.SURRENDERED_EARLY)

    def _offer_insurance(self) -> Course:
        self.phase = Phase.INSURANCE
        for seat in self._seats:
            hand = seat.hands[0]
            offer = self._book.insurance_offer(
                self.up, self._book.is_blackjack(hand.state.total, 2)
            )
            if hand.ending or not offer:
                continue
            if offer is Action.INSURE and not seat.covers(HALF):
                continue
            self.to_act, self.state = seat.number, hand.state
            answer = yield (offer, Action.DECLINE)
            if answer is Action.EVEN_MONEY:
                self._end(seat, 0, Ending.EVEN_MONEY)
            elif answer is Action.INSURE:
                seat.insured = True
                seat.put_up(HALF)

    def _play_seat(self, seat: _Seat) -> Course:
        self.to_act = seat.number
        # A split adds to the list as it is walked.
        for index, hand in enumerate(seat.hands):
            self._hand_index = index
            while not hand.ending:
                if len(hand.cards) == 1:
                    self._hit(seat, index)
                self.state = hand.state
                if ending := self._book.forced_ending(hand.state):
                    self._end(seat, index, ending)
                else:
                    choices = self._book.legal_after_peek(hand.state, self.up)
                    if not seat.covers(1):
                        choices = tuple(c for c in choices if c not in _NEED_A_BET)
                    self._play(seat, index, (yield choices) if len(choices) > 1 else _STAND)

    def _play(self, seat: _Seat, index: int, action: Action) -> None:
        hand = seat.hands[index]
        if action is _HIT:
            self._hit(seat, index)
        elif action is _STAND:
            self._end(seat, index, _STOOD)
        elif action is Action.DOUBLE:
            seat.put_up(1)
            hand.stake += seat.bet
            self._hit(seat, index)
            self._end(seat, index, Ending.BUST if hand.state.total.bust else _STOOD)
        elif action is Action.SPLIT:
            seat.put_up(1)
            seat.split(index)
        else:
            self._end(seat, index, Ending.SURRENDERED)

    def _play_dealer(self, threat: bool) -> None:
        endings = self._endings
        if self._hole:
            self._dealer_total = self._dealer_total.plus(PIPS[self._hole.rank])
            self.events.append(ev.HoleShown(self._hole))
        elif threat and (
            any(map(plays.depends_on_dealer_blackjack, endings))
            or any(s.insured for s in self._seats)
        ):
            self._dealer_draws()
        if _STOOD in endings or self.rules.dealer_always_draws:
            while self._book.dealer_hits(self._dealer_total):
                self._dealer_draws()

    def _settle(self) -> None:
        points = self._dealer_total.points
        blackjack = self._book.is_blackjack(self._dealer_total, len(self._dealer))
        self.events.append(ev.DealerEnded(tuple(self._dealer), points, blackjack))
        for seat in self._seats:
            net: Money = 0
            if seat.insured:
                net = seat.bet * plays.insurance_payout(blackjack)
                self.events.append(ev.InsuranceSettled(seat.number, net))
            for index, hand in enumerate(seat.hands):
                assert hand.ending
                payout = self._book.payout(hand.ending, hand.state.total.points, points, blackjack)
                hand.net = hand.stake * payout
                net += hand.net
                self.events.append(ev.Settled(seat.number, index, hand.ending, hand.net))
            self.net[seat.number] = net
        self.phase, self.to_act, self._hand_index = _OVER, None, 0
        self._shoe.end_round()

    def _hit(self, seat: _Seat, index: int) -> None:
        hand, card = seat.hands[index], self._draw()
        hand.cards += (card,)
        self.state = hand.state = hand.state.plus(PIPS[card.rank])
        self.events.append(ev.Drew(seat.number, index, hand.cards))

    def _end(self, seat: _Seat, index: int, ending: Ending) -> None:
        hand = seat.hands[index]
        hand.ending = ending
        self._endings.append(ending)
        self.events.append(ev.HandEnded(seat.number, index, hand.cards, ending))

    def _dealer_draws(self) -> None:
        card = self._draw()
        self._dealer.append(card)
        self._dealer_total = self._dealer_total.plus(PIPS[card.rank])
        self.events.append(ev.DealerDrew(card))

    def _draw(self) -> Card:
        if not self._shoe:
            self.events.append(ev.Shuffled(mid_round=True))
        card = self._shoe.draw()
        self._drawn.append(card)
        return card


def _replayed(
    rules: Rules,
    cards: list[Card],
    bets: Mapping[int, Money],
    banks: Mapping[int, Money] | None,
    actions: list[Action],
) -> Round:
    round_ = Round(Shoe(replace(rules, decks=None), None, cards), bets, banks)
    for action in actions:
        round_.apply(action)
    return round_
