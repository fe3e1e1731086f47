import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.judgement.search.tables import games_under_way, staged
from upcard.arena import run_tournament
from upcard.cards import parse_card
from upcard.errors import UpcardError
from upcard.judgement import Deal, Game, Rules
from upcard.judgement.sampling import sample_deals

models = st.sampled_from(["judge", "planner"])


@settings(max_examples=30)
@given(games_under_way(), models)
def test_the_engine_gives_the_same_view_on_a_sampled_deal(position, model):
    game, moves = position
    view, (dealt, turned) = game.view(game.to_act), game.deals[0]
    for held in sample_deals(view, 3, seed=1, model=model):
        assert set(held[view.seat]) == set(view.hand)
        hands = [
            [*(c for c in old if c in moves), *new] for old, new in zip(dealt, held, strict=True)
        ]
        hands[view.seat] = dealt[view.seat]
        other = Game(game.rules, game.names, deals=[Deal(hands, turned)], first=game.first)
        for move in moves:
            other.apply(move)
        assert other.view(view.seat) == view


@settings(max_examples=30)
@given(games_under_way(), models)
def test_playouts_finish_the_round_by_the_view_s_seats(position, model):
    view = position[0].view(position[0].to_act)
    moves, bids, taken, scores = sample_deals(view, 3, seed=1, model=model).play_out()
    assert (moves, scores.shape) == (view.legal, (3, len(moves), view.players))
    assert (taken.sum(axis=-1) == view.cards).all()
    assert (taken >= view.taken).all()
    assert all((bids[..., s] == bid).all() for s, bid in enumerate(view.bids) if bid is not None)
    assert view.phase != "bid" or (bids[..., view.seat] == moves).all()
    assert np.array_equal(scores, np.vectorize(view.rules.score)(bids, taken))


def test_only_judge_s_model_reads_the_bids():
    view, ace = staged(["AS KS", "9H 4C"], "2"), parse_card("AS")
    even, inferred = (
        np.mean([ace in hands[0] for hands in sample_deals(view, 4000, seed=1, model=model)])
        for model in ("planner", "judge")
    )
    assert even == pytest.approx(2 / 50, abs=0.01)
    assert inferred > 0.1


def test_bad_requests_are_refused():
    game = Game(Rules(), "AB", seed=1)
    view = game.view(0)
    for request, complaint in [
        (lambda: sample_deals(game, 5), "from a View"),
        (lambda: sample_deals(game.view(1), 5), "the seat to act"),
        (lambda: sample_deals(view, 0), "from 1 to 100,000"),
        (lambda: sample_deals(view, 5, model="best"), "judge, planner"),
        (lambda: sample_deals(view, 5).play_out([8]), "8 is not a legal move"),
        (lambda: sample_deals(view, 5).play_out(2), "a list of bids or cards"),
    ]:
        with pytest.raises(UpcardError, match=complaint):
            request()


SEARCHER = """
from upcard.judgement import Bot
from upcard.judgement.sampling import sample_deals

class Searcher(Bot):
    def bid(self, view):
        playouts = sample_deals(view, 20, seed=self.rng.getrandbits(32)).play_out()
        return playouts.moves[playouts.scores[:, :, view.seat].mean(axis=0).argmax()]
    play = bid
"""


def test_a_bot_file_can_search_in_its_own_process(tmp_path):
    (file := tmp_path / "searcher.py").write_text(SEARCHER)
    standings = run_tournament("judgement", [str(file), "basic"], games=2, seed=1, workers=1)
    assert (standings.bots[0].name, standings.bots[0].faults) == ("Searcher", 0)
