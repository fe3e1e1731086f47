import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.judgement.search.tables import staged
from tests.judgement.tables import any_game, random_moves
from upcard.judgement import Game, Rules, make_bot
from upcard.judgement.search.advice import advise
from upcard.judgement.search.objective import FirstPlace


def first_place(totals, seat=0, **rules):
    view = Game(Rules(**rules), "ABC", seed=1).view(seat)
    return FirstPlace(view._replace(scores=totals))


def test_the_last_round_s_chances_are_exact():
    scores = np.array([[13, 0, 0], [12, 0, 10], [11, 0, 0], [13, 10, 0]])
    assert first_place((50, 62, 0), rounds=1).chance(scores).tolist() == [1, 0.5, 0, 0]
    assert first_place((0, 50, 62), seat=1, rounds=1).chance(scores).tolist() == [1, 0.5, 0, 0]


def test_reaching_the_target_ends_the_game():
    scores = np.array([[10, 0, 0], [10, 13, 0], [0, 0, 0]])
    won, lost, still_open = first_place((90, 88, 0), target=100).chance(scores)
    assert (won, lost) == (1, 0)
    assert 0.5 < still_open < 0.8


@given(st.tuples(*[st.integers(-50, 99)] * 3), st.sampled_from([None, 100]), st.integers(1, 9))
def test_the_seats_chances_add_up_to_one(totals, target, rounds):
    chances = [
        first_place(totals, seat, target=target, rounds=rounds).chance(np.roll([11, 0, 13], -seat))
        for seat in range(3)
    ]
    assert sum(chances) == pytest.approx(1)


def test_far_behind_in_the_last_round_it_makes_the_only_bid_that_can_win():
    # A rival has 19 more. Only a bid of 2, which scores 20, can pass it.
    weak = staged(["AS 3H"], players=4, scoring="tenfold", to_win=True)._replace(
        scores=(0, 19, 0, 0)
    )
    assert [make_bot(spec, 1).bid(weak) for spec in ("judge", "judge:points")] == [2, 1]


@pytest.mark.parametrize(
    ("scoring", "bid"),
    [({}, 1), ({"made_zero": 500}, 0), ({"made": "100 * min(max(bid - 1, 0), 1)"}, 2)],
)
def test_the_bid_follows_the_table_s_scoring(scoring, bid):
    view = staged(["KS 5H 4D"], players=3, **scoring)
    assert make_bot("judge", 1).bid(view) == advise(view)[0].move == bid


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scoring", [{"made": 0}, {"made": -5, "miss": "error"}, {"made": 9999}])
def test_it_plays_a_scoring_that_makes_no_sense(scoring):
    game, bot = Game(Rules(cards=3, rounds=2, target=50, **scoring), "AB"), make_bot("judge", 1)
    assert advise(game.view(0))
    while game.to_act is not None:
        game.apply(bot.act(game.view(game.to_act)))


@settings(max_examples=15)
@given(any_game, st.integers(0, 40))
def test_its_move_is_legal_under_any_declared_rules(game, moves):
    for number, _ in enumerate(random_moves(game)):
        if number == moves % (game.players * 2):
            assert make_bot("judge", 1).act(game.view(game.to_act)) in game.legal_actions
