from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given

from tests.judgement.search.tables import games_under_way, staged
from upcard.cards import DECK, parse_card
from upcard.judgement import Game, Rules, make_bot
from upcard.judgement.search import habits, weights
from upcard.judgement.search.inference import FIT, fit_hand
from upcard.judgement.search.network import THOUGHT
from upcard.judgement.search.rivals import STRANGER, profiles
from upcard.judgement.search.trail import card_set, members, move_of, trail_of_view
from upcard.judgement.search.trials import Trials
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
    trials = Trials(view, seed=1)
    gone = card_set([card for _, card, _ in plays(view)] + [view.turned] * bool(view.turned))
    for deal in (*trials.even_deals(5), *trials.likely_deals(5, habits.SHARP)):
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
    deals = Trials(view, seed=1).even_deals(200_000)
    assert share_holding(deals, 1, hearts) == pytest.approx(exact, abs=0.003)


def test_the_chain_finds_the_exact_posterior():
    view = staged(["AS KD", "9H 4C"], "2", players=2)
    trail, thought, fit = trail_of_view(view), blank(THOUGHT), np.zeros(1, FIT)[0]
    chances = Counter()
    for hand in combinations([card for card in DECK if card not in view.hand], 2):
        fit_hand(weights.shipped(), *trail, 0, card_set(hand), thought, fit)
        for key in (*hand, "all"):
            chances[key] += fit["bids"] @ STRANGER @ fit["cards"]
    deals = Trials(view, seed=1).likely_deals(60_000, habits.SHARP)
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
    by_seat = np.roll(profiles(view), view.first, axis=0)
    likeliest = [np.unravel_index(profile.argmax(), profile.shape) for profile in by_seat]
    assert likeliest[:3] == [
        (habits.RANDOM, habits.RANDOM),
        (habits.USUAL, habits.SOUND),
        (habits.COUNTED, habits.SOUND),
    ]
    assert set(likeliest[3]) <= {habits.SHARP, habits.LOOSE}
