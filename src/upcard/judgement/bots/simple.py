"""The bots that play by rule of thumb. Where the hook bars a bid, they take the nearest other."""

from upcard.cards import ACE, DECK, KING, QUEEN, Card
from upcard.judgement.bot import Bot
from upcard.judgement.game import taker
from upcard.judgement.rules import NO_TRUMP
from upcard.judgement.view import View

_SIDE_WORTH = {ACE: 1.0, KING: 0.6, QUEEN: 0.25}


class Basic(Bot):
    """Bids its number of cards, and plays its first card of the suit led, or else its first card.

    It is the example bot of the king-of-the-hill format.
    """

    def bid(self, view: View) -> int:
        return nearest_bid(view, view.cards)

    def play(self, view: View) -> Card:
        return view.legal_cards[0]


class Random(Bot):
    """Picks each bid and each card at random from the legal ones."""

    def bid(self, view: View) -> int:
        return self.rng.choice(view.legal_bids)

    def play(self, view: View) -> Card:
        return self.rng.choice(view.legal_cards)


class _PlaysToItsBid(Bot):
    def play(self, view: View) -> Card:
        return _chase(view) if view.needed > 0 else _duck(view)


class Half(_PlaysToItsBid):
    """Bids half its cards, rounded down. Tries to take tricks until it has them, then ducks."""

    def bid(self, view: View) -> int:
        return nearest_bid(view, view.cards // 2)


class Zero(_PlaysToItsBid):
    """Bids nothing and ducks: it leads low, and sheds the highest card that loses the trick."""

    def bid(self, view: View) -> int:
        return nearest_bid(view, 0)


class Conservative(_PlaysToItsBid):
    """Bids only near-certain tricks, takes them, then ducks.

    Those are its aces, and each trump with a lower one to guard it for every higher one missing.
    """

    def bid(self, view: View) -> int:
        trumps = sorted((card.rank for card in view.hand if card.suit == view.trump), reverse=True)
        sure = sum(ACE - rank - above < len(trumps) - above for above, rank in enumerate(trumps))
        aces = sum(card.rank == ACE and card.suit != view.trump for card in view.hand)
        return nearest_bid(view, sure + aces)


class HighCard(_PlaysToItsBid):
    """Bids by the strength of its cards, and plays to its bid.

    Trumps and high cards each count for part of a trick, and for more at a small table. It wins
    as cheaply as it can until it has its bid, then ducks.
    """

    def bid(self, view: View) -> int:
        # The table's tricks are shared out in proportion to strength.
        average = sum(_worth(card, view.trump) for card in DECK) / len(DECK)
        strength = sum(_worth(card, view.trump) for card in view.hand)
        return nearest_bid(view, strength / (average * view.players))


def _worth(card: Card, trump: str) -> float:
    if card.suit == trump:
        return 0.3 + 0.07 * (card.rank - 2)
    return _SIDE_WORTH.get(card.rank, 0.0) + (0.02 * (card.rank - 2) if trump == NO_TRUMP else 0)


def nearest_bid(view: View, wanted: float) -> int:
    """The legal bid nearest to `wanted`, and the lower of two as near."""
    return min(view.legal_bids, key=lambda bid: abs(bid - wanted))


def _weakest_first(view: View) -> list[Card]:
    return sorted(view.legal_cards, key=lambda card: (card.suit == view.trump, card.rank))


def _leads_trick(view: View, card: Card) -> bool:
    return taker((*view.board, card), view.trump) == len(view.board)


def _chase(view: View) -> Card:
    cards = _weakest_first(view)
    winners = [card for card in cards if _leads_trick(view, card)]
    if not winners:
        return cards[0]
    last = len(view.board) == view.players - 1
    ruffing = bool(view.board) and winners[0].suit != view.board[0].suit
    return winners[0] if last or ruffing else winners[-1]


def _duck(view: View) -> Card:
    cards = _weakest_first(view)
    losers = [card for card in cards if not _leads_trick(view, card)]
    return losers[-1] if losers else cards[0]
