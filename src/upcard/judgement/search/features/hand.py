"""The features of the mover's own cards, in the bidding and in play."""

from typing import Any

from upcard.judgement.search.bits import DECK, SPADES, above, count, highest, lowest, under
from upcard.judgement.search.features import tables
from upcard.judgement.search.position import Position
from upcard.judgement.search.styles import kind_of
from upcard.kernels.jit import inline


@inline
def hand_features(p: Position, features: Any) -> int:
    """List those that are true, and return how many they are."""
    hand = p.hands[p.turn]
    unseen = DECK & ~p.seen & ~hand
    phase, dealt, n = min(p.bids_left, 1), tables.share_dealt(p), 0
    for two in range(0, 64, 16):
        held, out, kind = (hand >> two) & SPADES, (unseen >> two) & SPADES, kind_of(p, two)
        length = count(held)
        features[n] = tables.LENGTH[phase, kind, dealt, min(length, 7)]
        features[n + 1] = tables.OUTSTANDING[kind, min(length, 3), count(out)]
        n += 2
        if held:
            top, bottom = count(out >> highest(held)), count(out & under(lowest(held)))
            features[n] = tables.SPAN[phase, kind, min(length, 3) - 1, min(top, 4), min(bottom, 5)]
            n += 1
    rest = hand
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        kind, over, beneath = kind_of(p, card), above(card), under(card)
        higher, lower = min(count(unseen & over), 9), min(count(unseen & beneath), 7)
        features[n] = tables.HEIGHT[phase, kind, dealt, higher, min(count(hand & over), 2)]
        features[n + 1] = tables.DEPTH[phase, kind, lower, min(count(hand & beneath), 2)]
        n += 2
    return n
