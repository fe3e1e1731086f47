"""The styles in which a seat may bid and play, and the rules of thumb behind the simple ones.

For example, spades are trump at a table of four, and a seat holds AS, KH and 3C. Its `strength` is
0.96 + 0.49 + 0.00 tricks. So it bids 1 in the style `BY_STRENGTH`, and 2 in the style `OVERBID`.
If it has made its bid and the AH is led, it must play the KH; if the AD is led, the style
`TO_THE_BID` throws the KH, its highest card that loses.
"""

import numpy as np

from upcard.judgement.rules import MAX_PLAYERS
from upcard.judgement.search.bits import bottom_rank, count, lowest, prefer, top_rank
from upcard.judgement.search.payoffs import SCORING_NUMBERS
from upcard.judgement.search.position import NO_BID, Position
from upcard.kernels.jit import at, inline

STYLES = 8
# The network's styles: the best move for the lead over the table, the best for the seat's own
# score, or a move drawn at random with the better ones likelier.
BEST_LEAD, BEST_SCORE, NOISY = 0, 1, 2
# Styles of play: win cheaply until the bid is made, then duck; high until the bid is made, then
# low; always high; always low.
TO_THE_BID, HIGH_THEN_LOW, HIGH, LOW = 3, 4, 5, 6
# Styles of bidding: the hand's strength; less; more; the same as last time.
BY_STRENGTH, UNDERBID, OVERBID, SAME_BID = 3, 4, 5, 6
RANDOM = 7

SIDE, TRUMP, PLAIN = 0, 1, 2
_TRICKS_COUNT = SCORING_NUMBERS["tricks"]


def _card_strengths() -> np.ndarray:
    """A card's rough chance of taking a trick, by seats, kind of suit and rank."""
    beaten = (np.arange(13) + 0.5) / 13
    rivals = np.arange(MAX_PLAYERS + 1)[:, None] - 1
    side = 0.85 * beaten ** (1.5 * rivals)
    trump = (0.62 + 0.38 * beaten) ** rivals
    return np.stack([side, trump, beaten**rivals], axis=1).round(3)


_STRENGTH = _card_strengths()


@inline
def kind_of(p: Position, card: int) -> int:
    """`TRUMP`, `SIDE`, or `PLAIN` in a round without trumps."""
    return (p.trumps >> card) & 1 if p.trumps else PLAIN


@inline
def card_strength(p: Position, card: int) -> float:
    return float(_STRENGTH[at(p.seats), kind_of(p, card), card & 15])


@inline
def strength(p: Position) -> float:
    """The tricks that the hand to act is worth, card by card."""
    tricks, hand = 0.0, p.hands[p.turn]
    while hand:
        tricks += card_strength(p, lowest(hand))
        hand &= hand - 1
    return tricks


@inline
def preferred_bid(p: Position, style: int, tricks: float) -> float:
    """What a seat of this style would like to bid with a hand worth `tricks`, or `NO_BID`."""
    if style == BY_STRENGTH:
        return tricks
    if style == UNDERBID:
        return 0.55 * tricks
    if style == OVERBID:
        return 1.35 * tricks
    return float(p.last_bid[p.turn] if style == SAME_BID else NO_BID)


@inline
def heuristic_bids(p: Position, style: int, legal: int) -> int:
    """The bids among which a seat of this style chooses at random."""
    aim = preferred_bid(p, style, strength(p))
    if aim == NO_BID:
        return legal
    bid = 1 << int(min(aim + 0.5, p.size))
    return legal & bid or legal & (bid << 1 | bid >> 1)


@inline
def _cards_for_the_bid(p: Position, legal: int) -> int:
    need = p.bids[p.turn] - p.taken[p.turn]
    last = p.placed == p.seats - 1
    winners, losers = legal & p.beaters, legal & ~p.beaters
    if need == 0 or (need < 0 and p.scoring != _TRICKS_COUNT):
        if losers:
            return top_rank(prefer(losers, p.trumps))
        return top_rank(legal) if last else bottom_rank(prefer(legal, ~p.trumps))
    if not winners:
        return bottom_rank(prefer(legal, ~p.trumps))
    if not p.led:
        # With trumps enough for the bid, draw the others'; else cash the high cards first.
        return top_rank(prefer(legal, p.trumps) if count(legal & p.trumps) > need > 1 else legal)
    return bottom_rank(winners) if last or not winners & p.led else top_rank(winners)


@inline
def heuristic_cards(p: Position, style: int, legal: int) -> int:
    """The cards among which a seat of this style chooses at random."""
    if style == TO_THE_BID:
        return _cards_for_the_bid(p, legal)
    if style == RANDOM:
        return legal
    if style == HIGH or (style == HIGH_THEN_LOW and p.taken[p.turn] < p.bids[p.turn]):
        return top_rank(legal) | top_rank(prefer(legal, p.trumps))
    return bottom_rank(legal) | bottom_rank(prefer(legal, ~p.trumps))
