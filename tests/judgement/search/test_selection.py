import numpy as np
import pytest

from tests.judgement.search.tables import staged
from upcard.judgement.search.decision import Decision
from upcard.judgement.search.selection import MOST_WORK, best_move
from upcard.judgement.search.styles import BEST_LEAD
from upcard.judgement.search.trajectory import action_of


def work(view, effort=1):
    decision = Decision(view, seed=1)
    best_move(decision, effort)
    return decision.work


CLOSE = staged(["AS 9S KH 8H QD 5C 3C"], "2 2 1 1")


def test_a_close_choice_gets_more_work_than_a_clear_one():
    assert work(CLOSE) > 5 * work(staged(["AS KS QS JS TS 9S 8S"]))


def test_work_grows_with_the_effort():
    assert work(CLOSE, 0) < work(CLOSE, 0.2) < work(CLOSE, 1) < work(CLOSE, 5)


@pytest.mark.parametrize("rules", [{}, {"made": "bid^2", "miss": "-error"}])
def test_the_work_on_the_longest_hand_is_bounded(rules):
    hand = " ".join(rank + suit for suit in "SHDC" for rank in "3579JK") + " AS 2H"
    assert work(staged([hand], players=2, **rules)) < 2 * MOST_WORK


def test_playouts_of_one_deal_differ_only_by_the_temperature():
    decision = Decision(CLOSE, seed=1)
    deals = decision.likely_deals(200, BEST_LEAD)
    deals["hands"] = deals["hands"][0]
    deals["bid_style"] = deals["play_style"] = BEST_LEAD

    def endings():
        return {tuple(taken) for taken in decision.play_out(deals, decision.moves[:1]).taken[:, 0]}

    assert len(endings()) > 1
    deals["temperature"] = 0
    assert len(endings()) == 1


def test_with_few_cards_a_move_is_tried_however_badly_it_is_rated():
    # The seat has bid 0, so it must play the two under the king.
    view = staged(["KH 2C", "AH 2H"], "1 0 KH", players=2)
    decision = Decision(view, seed=1)
    decision.ratings = lambda deals: np.array([-20.0, 0.0])
    assert str(action_of(view, best_move(decision, 1))) == "2H"
