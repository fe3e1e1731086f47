import random
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.judgement.search.tables import games, games_under_way, staged
from upcard.cards import DECK, parse_cards
from upcard.judgement import Game, Rules, make_bot
from upcard.judgement.search.payoffs import payoffs_of
from upcard.judgement.search.playouts import play_at_random
from upcard.judgement.search.position import choices, new_rounds
from upcard.judgement.search.trajectory import (
    card_set,
    from_first,
    members,
    move_of,
    trajectory_of_result,
    trajectory_of_view,
)
from upcard.kernels import sfc64
from upcard.seeds import sequence


@given(games(), st.integers(0, 2**32))
def test_the_kernel_and_the_engine_agree_on_every_move(game, seed):
    rng, players, first = random.Random(seed), game.players, game.first
    while game.to_act is not None:
        now = trajectory_of_view(game.view(game.to_act)).now
        assert (now["turn"] + first) % players == game.to_act
        assert members(choices(now)[0]) == sorted(map(move_of, game.legal_actions))
        game.apply(rng.choice(game.legal_actions))
    result = game.history[0]
    trajectory = trajectory_of_result(game.rules, result, ())
    dealt = [card_set(hand) for hand in game.deals[0].hands]
    assert trajectory.positions[0]["hands"][:players].tolist() == from_first(dealt, first)
    end = trajectory.now
    assert end["played"][:players].tolist() == from_first(dealt, first)
    assert end["taken"][:players].tolist() == from_first(result.taken, first)
    scores = payoffs_of(game.rules.formulas, game.rules.cards)[
        end["bids"][:players], end["taken"][:players]
    ]
    assert scores.tolist() == from_first(result.scores, first)


@given(games_under_way())
def test_cards_are_merged_only_if_no_live_card_lies_between(position):
    game, _ = position
    view = game.view(game.to_act)
    now = trajectory_of_view(view).now
    legal, distinct = choices(now)
    if view.phase == "bid":
        assert distinct == legal
        return
    live = [bit for bit in map(move_of, DECK) if not (now["seen"] & ~now["best"]) >> bit & 1]
    next_lower = {b: a for a, b in pairwise(live) if a // 16 == b // 16}
    held = members(legal)
    assert members(distinct) == [bit for bit in held if next_lower.get(bit) not in held]


def test_the_card_taking_the_trick_keeps_its_neighbours_apart():
    now = trajectory_of_view(staged(["QH 2C", "KH JH"], "0 1 QH", players=2)).now
    assert choices(now)[1] == card_set(parse_cards("KH JH"))


def test_random_playouts_make_as_many_bids_as_the_engine_s_random_players():
    positions = new_rounds(2, seats=4, size=3)
    positions["hook"], positions["rng"] = True, sfc64.seeded(sequence(1, "test"))
    kernel_rate = play_at_random(positions, 100_000) / 400_000
    game = Game(Rules(cards=3, rounds=2000, trump="NT", hook=True), "ABCD", seed=1)
    bot = make_bot("random", 1)
    while game.to_act is not None:
        game.apply(bot.act(game.view(game.to_act)))
    made = [np.mean(np.equal(result.bids, result.taken)) for result in game.history]
    assert abs(np.mean(made) - kernel_rate) < 3 * np.std(made) / len(made) ** 0.5
    assert positions[1]["taken"].sum() == 3
