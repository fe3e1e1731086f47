import numpy as np
from hypothesis import given

from tests.judgement.search.tables import games_under_way, staged
from upcard.judgement.search import weights
from upcard.judgement.search.decision import Decision
from upcard.judgement.search.features.tables import FEATURES
from upcard.judgement.search.network import ACTIVATIONS, BIAS, HEAD, OUTPUT, rate_moves
from upcard.judgement.search.position import choices
from upcard.judgement.search.trajectory import members, trajectory_of_view
from upcard.kernels.vectors import blank


def activations_of(now):
    activations = blank(ACTIVATIONS)
    return rate_moves(weights.shipped(), now, choices(now)[0], activations), activations


@given(games_under_way())
def test_the_kernel_computes_what_plain_matrices_do(position):
    game, _ = position
    now = trajectory_of_view(game.view(game.to_act)).now
    best, activations = activations_of(now)
    moves, rows = members(choices(now)[0]), weights.load(weights.SHIPPED).astype(float)
    shared = activations["shared"][: activations["shared_count"]]
    own = activations["own"][: len(moves), : activations["own_count"]]
    assert max(shared.max(), own.max()) < FEATURES
    head = rows[FEATURES + HEAD * (game.phase == "bid") :]
    first = np.maximum(rows[shared].sum(axis=0) + rows[own].sum(axis=1), 0)
    expected = np.maximum(first @ head[:BIAS] + head[BIAS], 0) @ head[OUTPUT]
    ratings = activations["ratings"][: len(moves)]
    np.testing.assert_allclose(ratings, expected, atol=1e-3)
    assert best == moves[ratings.argmax()]


@given(games_under_way())
def test_a_seat_in_a_playout_does_not_see_the_other_hands(position):
    game, _ = position
    decision = Decision(game.view(game.to_act), seed=1)
    one, other = (activations_of(deal)[1]["ratings"] for deal in decision.uniform_deals(2))
    assert np.array_equal(one, other)


def test_a_rating_goes_by_which_rival_played_which_card():
    """The same cards are gone and the same seat took them, so only who showed what differs."""

    def ratings(second, third):
        hands = ["AH 9S 7D 4C", f"{second} 3D 5D 6C", f"{third} 8D 9D 7C"]
        view = staged(hands, f"2 1 1 AH {second} {third}", players=3)
        return activations_of(trajectory_of_view(view).now)[1]["ratings"]

    assert not np.allclose(ratings("KH", "2H"), ratings("2H", "KH"), atol=0.01)
