import numpy as np
from hypothesis import given

from tests.judgement.search.tables import games_under_way
from upcard.judgement.search import weights
from upcard.judgement.search.features import FACTS
from upcard.judgement.search.network import BIAS, HEAD, OUTPUT, THOUGHT, rate
from upcard.judgement.search.position import choices
from upcard.judgement.search.trail import members, trail_of_view
from upcard.judgement.search.trials import Trials
from upcard.kernels.vectors import blank


def thought_about(now):
    thought = blank(THOUGHT)
    return rate(weights.shipped(), now, choices(now)[0], thought), thought


@given(games_under_way())
def test_the_kernel_computes_what_plain_matrices_do(position):
    game, _ = position
    now = trail_of_view(game.view(game.to_act)).now
    best, thought = thought_about(now)
    moves, rows = members(choices(now)[0]), weights.shipped()["rows"].astype(float)
    shared = thought["shared"][: thought["shared_count"]]
    own = thought["own"][: len(moves), : thought["own_count"]]
    assert max(shared.max(), own.max()) < FACTS
    head = rows[FACTS + HEAD * (game.phase == "bid") :]
    first = np.maximum(rows[shared].sum(axis=0) + rows[own].sum(axis=1), 0)
    expected = np.maximum(first @ head[:BIAS] + head[BIAS], 0) @ head[OUTPUT]
    ratings = thought["ratings"][: len(moves)]
    np.testing.assert_allclose(ratings, expected, atol=1e-3)
    assert best == moves[ratings.argmax()]


@given(games_under_way())
def test_a_seat_in_a_playout_does_not_see_the_other_hands(position):
    game, _ = position
    trials = Trials(game.view(game.to_act), seed=1)
    one, other = (thought_about(deal)[1]["ratings"] for deal in trials.even_deals(2))
    assert np.array_equal(one, other)
