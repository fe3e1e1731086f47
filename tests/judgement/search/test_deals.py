from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given

from tests.judgement.search.tables import games_under_way, staged
from upcard.cards import DECK, parse_card
from upcard.judgement import Game, Rules, make_bot
from upcard.judgement.search import inference, styles, weights
from upcard.judgement.search.decision import Decision
from upcard.judgement.search.likelihood import LIKELIHOOD, weigh_hand
from upcard.judgement.search.network import ACTIVATIONS
from upcard.judgement.search.objective import lead, own_score
from upcard.judgement.search.opponent_model import PRIOR, style_beliefs
from upcard.judgement.search.selection import best_move
from upcard.judgement.search.trajectory import (
    action_of,
    card_set,
    members,
    move_of,
    trajectory_of_view,
)
from upcard.kernels.vectors import blank


def plays(view):
    """Each card played, with its seat and the suit led."""
    for leader, cards, *_ in (*view.tricks, (view.leader, view.board)):
        for place, card in enumerate(cards):
            yield (leader + place) % view.players, card, cards[0].suit


@given(games_under_way())
def test_every_deal_fits_what_was_seen(position):
    game, _ = position
    view = game.view(game.to_act)
    decision = Decision(view, seed=1)
    gone = card_set([card for _, card, _ in plays(view)] + [view.turned] * bool(view.turned))
    for deal in (*decision.uniform_deals(5), *decision.likely_deals(5, styles.BEST_SCORE)):
        hands = np.roll(deal["hands"][: view.players], view.first).tolist()
        assert hands[view.seat] == card_set(view.hand)
        assert [hand.bit_count() for hand in hands] == [
            len(game.view(seat).hand) for seat in range(view.players)
        ]
        everywhere = [bit for cards in (*deal["hands"].tolist(), gone) for bit in members(cards)]
        assert sorted(everywhere) == sorted(map(move_of, DECK))
        for seat, card, led in plays(view):
            if card.suit != led:
                assert not hands[seat] & card_set(c for c in DECK if c.suit == led)


def share_holding(deals, seat, cards):
    return np.mean(deals["hands"][:, seat] & card_set(cards) != 0)


def test_even_deals_are_even_where_a_void_skews_a_naive_deal():
    # Seat 2 has no hearts, so seat 1, which is dealt first, has more than its share of them.
    view = staged(["AH 2C", "KH 3C", "4D 4C"], "1 0 0 AH KH 4D", players=3)
    hearts = [card for card in DECK if card.suit == "H"]
    unseen, unseen_hearts = 48, 11
    others = unseen - unseen_hearts
    exact = unseen_hearts * others / (unseen_hearts * others + others * (others - 1))
    deals = Decision(view, seed=1).uniform_deals(200_000)
    assert share_holding(deals, 1, hearts) == pytest.approx(exact, abs=0.003)


def test_the_chain_finds_the_exact_posterior():
    view = staged(["AS KD", "9H 4C"], "2", players=3)
    trajectory, activations, likelihood = (
        trajectory_of_view(view),
        blank(ACTIVATIONS),
        np.zeros(1, LIKELIHOOD)[0],
    )
    known, chances = (weights.shipped(), *trajectory, np.stack([PRIOR] * 3)), Counter()
    for hand in combinations([card for card in DECK if card not in view.hand], 2):
        weigh_hand(*known, 0, card_set(hand), 0.0, activations, likelihood)
        for key in (*hand, "all"):
            chances[key] += likelihood["bids"] @ PRIOR @ likelihood["cards"]
    deals = Decision(view, seed=1).likely_deals(60_000, styles.BEST_SCORE)
    for card in map(parse_card, ["AS", "2S", "AH", "2D"]):
        exact = chances[card] / chances["all"]
        assert share_holding(deals, 0, [card]) == pytest.approx(exact, abs=0.008)
    assert chances[parse_card("AS")] > 3 * chances[parse_card("2D")]


def test_rivals_styles_are_learnt_from_earlier_rounds():
    names = ["random", "zero", "highcard", "judge:easy"]
    game, bots = Game(Rules(), names, seed=3), [make_bot(name, 1) for name in names]
    while game.round < 9:
        game.apply(bots[game.to_act].act(game.view(game.to_act)))
    view = game.view(0)
    by_seat = np.roll(style_beliefs(view), view.first, axis=0)
    likeliest = [np.unravel_index(profile.argmax(), profile.shape) for profile in by_seat]
    assert likeliest[:3] == [
        (styles.RANDOM, styles.RANDOM),
        (styles.SAME_BID, styles.TO_THE_BID),
        (styles.BY_STRENGTH, styles.TO_THE_BID),
    ]
    assert likeliest[3] == (styles.BEST_LEAD, styles.BEST_LEAD)


def test_a_rival_who_plays_for_the_lead_is_told_from_one_who_plays_for_its_own_score():
    game = Game(Rules(), "AB", seed=3)
    while game.round < 9:
        view = game.view(game.to_act)
        move = best_move(Decision(view, seed=1), 0, (lead, own_score)[view.seat])
        game.apply(action_of(view, move))
    beliefs = np.roll(style_beliefs(game.view(0)), game.view(0).first, axis=0)
    for_the_lead = beliefs[:, :, styles.BEST_LEAD].sum(axis=1)
    assert for_the_lead[0] > 0.9 > 0.1 > for_the_lead[1]


def test_the_cache_of_hands_saves_work_and_changes_no_deal(monkeypatch):
    view = staged(["AS KD 3H", "9H 4C 2D", "7D 8C 5H"], "2 0 1 KD 2D 7D 3H", players=3)

    def sample():
        decision = Decision(view, seed=1)
        return decision.likely_deals(2000, styles.BEST_LEAD)["hands"].tolist(), decision.work

    deals, work = sample()
    monkeypatch.setattr(inference, "_CACHED_HANDS", 1)
    uncached_deals, uncached_work = sample()
    assert deals == uncached_deals
    assert work < uncached_work / 2
