"""What happens at a blackjack table, in sentences for a screen reader."""

from collections.abc import Callable, Iterable, Iterator

from upcard.blackjack import events as ev
from upcard.blackjack.money import Money, dollars
from upcard.blackjack.plays import Ending
from upcard.blackjack.record import default_name
from upcard.blackjack.table import Table
from upcard.blackjack.view import View
from upcard.cards import Card
from upcard.points import TWENTY_ONE, pips, total_of
from upcard.words import listed


def seat_name(table: Table, seat: int) -> str:
    """A seat's own name, or if it was given none, one that suits a single screen."""
    name, bot = table.seats[seat]
    if name != default_name(seat):
        return name
    if bot:
        return f"Bot {table.bots.index(seat) + 1}"
    return f"Player {seat + 1}" if len(table.people) > 1 else "You"


def tell(events: Iterable[ev.Event], view: View, name: Callable[[int], str]) -> Iterator[str]:
    def who(seat: int, hand: int) -> str:
        return f"{name(seat)}, hand {hand + 1}" if view.seats[seat].hands[1:] else name(seat)

    def face_down(seat: int) -> bool:
        return view.seats[seat].hands[0].hidden > 0

    for event in events:
        match event:
            case ev.Shuffled(mid_round):
                yield f"The {'discards are' if mid_round else 'shoe is'} shuffled."
            case ev.Dealt(hands, up):
                for seat, cards in hands.items():
                    named = f"{listed(card.long_name for card in cards)}, {_total(cards)}"
                    yield f"{name(seat)}: {'two cards face down' if face_down(seat) else named}."
                yield f"The dealer shows the {up.long_name}."
            case ev.Acted(seat, hand, action):
                yield f"{who(seat, hand)}: {action}."
            case ev.Drew(seat, hand, cards) if face_down(seat):
                yield f"{who(seat, hand)}: {cards[-1].long_name}."
            case ev.Drew(seat, hand, cards):
                yield f"{who(seat, hand)}: {cards[-1].long_name}, {_total(cards)}."
            case ev.HandEnded(seat, hand, _, Ending.BUST | Ending.BLACKJACK | Ending.CHARLIE):
                yield f"{who(seat, hand)}: {event.ending}."
            case ev.Peeked(False):
                yield "The dealer has no blackjack."
            case ev.HoleShown(card):
                yield f"The hole card is the {card.long_name}."
            case ev.DealerDrew(card):
                yield f"The dealer draws the {card.long_name}."
            case ev.DealerEnded(_, points, blackjack):
                verb = "busts with" if points > TWENTY_ONE else "has"
                yield f"The dealer {verb} {'blackjack' if blackjack else points}."
            case ev.InsuranceSettled(seat, net):
                yield f"{name(seat)}, insurance: {_result(net)}."
            case ev.Settled(seat, hand, _, net):
                yield f"{who(seat, hand)}: {_result(net)}."


def _total(cards: Iterable[Card]) -> str:
    points, soft = total_of(map(pips, cards))
    return f"soft {points}" if soft else str(points)


def _result(net: Money) -> str:
    return f"{'won' if net > 0 else 'lost'} {dollars(max(net, -net))}" if net else "a push"
