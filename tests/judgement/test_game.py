import random

import numpy as np
import pytest
from hypothesis import given

from tests.judgement.tables import any_game, any_seed, dealt, random_moves
from upcard.cards import DECK, parse_card, parse_cards
from upcard.errors import IllegalActionError, UpcardError
from upcard.judgement import Deal, Game, Rules
from upcard.judgement.game import taker
from upcard.judgement.view import BidMade, BidsClosed


@pytest.mark.parametrize(
    ("trick", "trump", "index"),
    [
        ("5H AH KH", "S", 1),
        ("5H AD KC", "NT", 0),
        ("AH 2S KH", "S", 1),
        ("AH 2S 3S AD", "S", 2),
        ("2S AH", "S", 0),
    ],
)
def test_who_takes_a_trick(trick, trump, index):
    assert taker(parse_cards(trick), trump) == index


def test_a_round_by_hand():
    game = dealt("AH 2C", "3H 4S", "5D 6D", moves="1 1 1 AH 3H 5D 2C 4S 6D")
    assert game.history[0].taken == (1, 1, 0)
    assert game.result == ((11, 11, 0), (0, 1))


def test_trump_and_the_first_bidder_move_on_each_round():
    game = Game(Rules(rounds=6, cards=1), "ABCD", seed=1)
    list(random_moves(game))
    assert [result.trump for result in game.history] == ["S", "H", "D", "C", "NT", "S"]
    assert [result.first for result in game.history] == [0, 1, 2, 3, 0, 1]
    assert all(result.tricks[0].leader == result.first for result in game.history)


def test_a_turned_card_names_the_trump():
    assert dealt("AH", "2D", turned="9D", trump="turned", moves="0 0 AH 2D").scores == (10, 0)


def test_the_hook_binds_only_the_last_open_bid():
    assert dealt("AH 2C", "3H 4S", hook=True).legal_actions == (0, 1, 2)
    assert dealt("AH 2C", "3H 4S", hook=True, moves="2").legal_actions == (1, 2)
    assert dealt("AH 2C", "3H 4S", hook=True, bids="sealed", moves="2").legal_actions == (0, 1, 2)


def test_sealed_bids_are_shown_together():
    game = dealt("AH", "2D", bids="sealed")
    assert game.apply(1) == [BidMade(0, None)]
    assert (game.view(0).bids, game.view(1).bids) == ((1, None), (None, None))
    assert game.apply(np.int64(0)) == [BidMade(1, None), BidsClosed((1, 0))]


@pytest.mark.parametrize(
    ("moves", "action", "cause"),
    [
        ("", 3, "from 0 to 2"),
        ("", True, "whole number"),
        ("", parse_card("AH"), "whole number"),
        ("1", 1, "add up"),
        ("1 0", 1, "a card must be played"),
        ("1 0", np.arange(2), "a card must be played"),
        ("1 0", parse_card("3H"), "not in the hand"),
        ("1 0 AH", parse_card("4S"), "does not follow hearts"),
        ("1 0 AH 3H 2C 4S", 0, "over"),
    ],
)
def test_an_illegal_move_changes_nothing(moves, action, cause):
    game = dealt("AH 2C", "3H 4S", hook=True, moves=moves)
    before = game.view(0), game.view(1), game.moves[:]
    with pytest.raises(IllegalActionError, match=cause):
        game.apply(action)
    assert (game.view(0), game.view(1), game.moves) == before


def test_a_forfeit_scores_nothing_during_or_after_its_round():
    game = dealt("AH", "2D", moves="1 0")
    game.forfeit(0, 0)
    list(random_moves(game))
    assert game.scores == (0, 10)
    game.forfeit(1, 0)
    game.forfeit(1, 0)
    assert (game.scores, game.history[0].forfeits) == ((0, 0), {0, 1})


@pytest.mark.parametrize("hands", [("AH", "AH"), ("AH", "2H 3H")])
def test_an_impossible_deal_is_refused(hands):
    with pytest.raises(UpcardError, match="deal 1"):
        dealt(*hands)


@pytest.mark.parametrize(
    ("rules", "names", "cause"),
    [("classic", "AB", "needs Rules"), (Rules(), 4, "name"), (Rules(), "AA", "name")],
)
def test_a_bad_table_is_refused(rules, names, cause):
    with pytest.raises(UpcardError, match=cause):
        Game(rules, names)


@given(any_game, any_seed)
def test_every_card_is_played_once_and_follows_suit(game, seed):
    list(random_moves(game, seed))
    for result, deal in zip(game.history, game.deals, strict=False):
        hands = [set(hand) for hand in deal.hands]
        for trick in result.tricks:
            led = trick.cards[0].suit
            for seat, card in enumerate(trick.cards, trick.leader):
                hand = hands[seat % game.players]
                assert card.suit == led or all(held.suit != led for held in hand)
                hand.remove(card)
        assert not any(hands)
        assert sum(result.taken) == len(deal.hands[0])
        assert result.scores == tuple(map(game.rules.score, result.bids, result.taken))
    assert game.scores == tuple(map(sum, zip(*(r.scores for r in game.history), strict=True)))


@given(any_game, any_seed)
def test_a_view_is_the_same_when_the_hidden_cards_are_redealt(game, seed):
    rng = random.Random(seed)
    for _ in zip(range(rng.randrange(30)), random_moves(game, seed), strict=False):
        pass
    view = game.view(0)
    seen = {*view.hand, *view.board, *(card for t in view.tricks for card in t.cards), view.turned}
    # Ranks are swapped within suits, so that the moves made stay legal.
    swaps = {}
    for suit in "SHDC":
        hidden = [card for card in DECK if card.suit == suit and card not in seen]
        swaps |= dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    deals = list(Game(game.rules, game.names, seed=seed + 1).deals)
    deals[: view.round] = game.deals[: view.round]
    hands = [[swaps.get(card, card) for card in hand] for hand in game.deals[view.round].hands]
    deals[view.round] = Deal(hands, view.turned)
    twin = Game(game.rules, game.names, deals=deals, first=game.first)
    for move in game.moves:
        twin.apply(move)
    assert twin.view(0) == view
