"""The features of the table in play, and of each card that may be played."""

import math
from typing import Any

from upcard.judgement.search.bits import DECK, above, count, highest, lowest, suit_of, under
from upcard.judgement.search.features import tables
from upcard.judgement.search.features.rivals import Rivals, aim_of, in_suit, need_of, rival_aim
from upcard.judgement.search.position import Position, seat_after
from upcard.judgement.search.styles import BEST_LEAD, kind_of, strength
from upcard.kernels.jit import at, inline


@inline
def _wants(aim: int) -> int:
    """0 if the bid is lost, 1 if no more tricks are wanted, and 2 if more are."""
    return min(need_of(aim), 2)


@inline
def _need_after(p: Position, distance: int) -> int:
    return need_of(rival_aim(p, seat_after(p, distance)))


@inline
def table_features(p: Position, rivals: Rivals, features: Any, n: int) -> int:
    """List what is true whatever the card, after the first `n` features. Returns the new number."""
    seat, after = p.turn, min(p.seats - p.placed - 1, 3)
    need, aim, left = p.bids[seat] - p.taken[seat], aim_of(p, seat), min(p.tricks_left, 12)
    surplus = max(need, 0) + rivals.tricks_wanted - p.tricks_left
    margin = min(max(int(2 * (need - strength(p)) + 7.5), 0), 14)
    across = _need_after(p, 2) if p.seats > 3 else 0
    trumps_played = count(p.played[seat] & p.trumps)
    features[n] = tables.NEED[min(max(need, -1), 8) + 1, left]
    features[n + 1] = tables.GOAL[p.scoring, int(p.play_style[seat] == BEST_LEAD), aim]
    features[n + 2] = tables.SEAT[tables.trained_place(p, p.placed)]
    features[n + 3] = tables.STAGE[tables.share_dealt(p), left]
    features[n + 4] = tables.SURPLUS[min(max(surplus + 4, 0), 8), aim]
    features[n + 5] = tables.MARGIN[margin, _wants(aim)]
    features[n + 6] = tables.OWN_BID[aim, min(p.bids[seat], 3), min(trumps_played, 3)]
    features[n + 7] = tables.NEEDS[
        need_of(aim), after, _need_after(p, 1), across, _need_after(p, p.seats - 1)
    ]
    if not p.led:
        return n + 8
    trumped = int(p.best & p.trumps != 0) + int(p.best & ~p.led != 0)
    higher = count(above(lowest(p.best)) & ~p.seen & ~p.hands[seat])
    features[n + 8] = tables.TRICK[trumped, after, min(higher, 8), rival_aim(p, p.taker)]
    return n + 9


@inline
def _act(p: Position, card: int) -> int:
    if not p.led:
        return tables.LEAD
    loses: int = 1 - ((p.beaters >> card) & 1)
    return (tables.COVER if (p.led >> card) & 1 else tables.RUFF) + loses


@inline
def card_features(p: Position, rivals: Rivals, cards: int, by_card: Any) -> int:
    """List what is true of playing each of `cards`, lowest first. Returns how many each has."""
    hand = p.hands[at(p.turn)]
    unseen, aim, after = DECK & ~p.seen & ~hand, at(aim_of(p, p.turn)), p.seats - p.placed - 1
    wants, leads, share = at(_wants(aim)), int(p.led == 0), p.tricks_left / max(count(unseen), 1)
    taker = rival_aim(p, p.taker if p.led else seat_after(p, 1))
    for_the_lead, takers_need = int(p.play_style[at(p.turn)] == BEST_LEAD), at(need_of(taker))
    takers, duckers = at(min(rivals.later_takers, 2)), at(min(rivals.later_duckers, 2))
    for n in range(count(cards)):
        card, row = lowest(cards), by_card[n]
        cards &= cards - 1
        act, kind, kept = at(_act(p, card)), kind_of(p, card), (hand & suit_of(card)) ^ (1 << card)
        higher, lower = count(unseen & above(card)), count(unseen & under(card))
        voids, ruffers = in_suit(rivals.later_voids, card), in_suit(rivals.later_ruffers, card)
        risk = at(min(int(5 * math.sqrt(higher * (after - voids) * share)), 11))
        supply = at(min(int(4 * (higher + lower) * share), 9))
        top = min(count(unseen & above(highest(kept))), 3) if kept else 4
        bottom = min(count(unseen & under(lowest(kept))), 5) if kept else 0
        over, beneath = min(count(hand & above(card)), 2), min(count(hand & under(card)), 2)
        void_takers = min(in_suit(rivals.void_takers, card), 2)
        void_others = min(in_suit(rivals.void_others, card), 2)
        row[0] = tables.ACT[act, kind, aim, at(min(after, 3))]
        row[1] = tables.HIGHER[act, kind, wants, min(higher, 9)]
        row[2] = tables.LOWER[act, kind, wants, min(lower, 9)]
        row[3] = tables.RISK[act, wants, risk]
        row[4] = tables.SUPPLY[leads, kind, wants, supply]
        row[5] = tables.VOIDS[leads, kind, wants, min(ruffers, 2), at(min(voids - ruffers, 2))]
        row[6] = tables.PLACE[act, kind, wants, over, beneath]
        row[7] = tables.KEPT[kind, wants, top, bottom]
        row[8] = tables.AGAINST_TAKER[act, for_the_lead, wants, at(taker)]
        row[9] = tables.AGAINST_LATER[act, wants, takers_need, takers, duckers]
        row[10] = tables.AGAINST_VOIDS[act, kind, wants, void_takers, void_others]
    return tables.MOVE_FEATURES
