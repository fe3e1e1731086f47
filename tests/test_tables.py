"""The conformance suite: what the table of every game in the registry must do."""

import copy
import json
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard import blackjack, judgement, pot
from upcard.errors import IllegalActionError, UpcardError
from upcard.games import GAMES, table_class
from upcard.seats import Seat
from upcard.table import GameTable, no_bot
from upcard.web.tables.registry import BROWSER_TABLES

# For each game: short rules, a quick bot, and what else its table needs to come to an end.
SETUPS = {
    "blackjack": (blackjack.Rules(decks=1, surrender="late"), "basic", {"length": 4}),
    "pot": (pot.Rules("kopecs"), "coin+share:0.3", {"length": 4}),
    "judgement": (judgement.Rules(hands=[2, 3], bids="sealed"), "random", {}),
}
each_game = pytest.mark.parametrize("game", GAMES)
seeds = st.integers(0, 999)
few = settings(max_examples=15, deadline=None)


def seated(game, seed=1):
    """Two people and a bot, and the table's record as it would come back from a file."""
    rules, bot, more = SETUPS[game]
    table, entries = table_class(game)(rules, ["Ann", "Bob", ("Cy", bot)], seed=seed, **more), []
    table.on_entry = lambda entry: entries.append(json.loads(json.dumps(entry)))
    return table, entries


def step(table, rng):
    if table.to_act is None:
        return table.deal_next()
    return table.play_bot() if table.bot_to_act else table.apply(rng.choice(table.legal_actions))


def play(table, steps=1000, seed=0):
    rng = random.Random(seed)
    return [step(table, rng) for _ in range(steps) if not table.over]


def seen(table):
    views = [table.view(seat) for seat in (None, 0, 1, 2)] if table.deals else []
    return views, table.to_act, list(table.legal_actions), table.scores, table.over, table.bots


def test_every_game_is_set_up_here_and_in_the_browser():
    assert set(GAMES) == set(SETUPS) == set(BROWSER_TABLES)
    with pytest.raises(UpcardError, match="Valid: blackjack, pot, judgement"):
        table_class("poker")


@each_game
def test_a_table_is_played_to_its_end_by_the_protocol_alone(game):
    table, entries = seated(game)
    assert isinstance(table, GameTable)
    assert (table.game, table.to_act, table.over, table.people) == (game, None, False, [0, 1])
    steps = play(table)
    assert all(isinstance(events, list) and events for events in steps)
    assert (table.over, table.to_act, len(table.legal_actions)) == (True, None, 0)
    assert len(entries) == len(steps)
    assert len(set(table.scores)) > 1
    for refused in (table.deal_next, table.play_bot, lambda: table.apply("stand")):
        with pytest.raises(UpcardError):
            refused()


@each_game
@few
@given(seeds, st.integers(0, 30))
def test_a_restored_table_goes_on_as_it_would_have(game, seed, steps):
    table, entries = seated(game, seed)
    header = json.loads(json.dumps(table.header()))
    play(table, steps)
    restored = table_class(game).restore(header, entries)
    assert (seen(restored), restored.seats) == (seen(table), table.seats)
    assert play(restored) == play(table)


@each_game
@few
@given(seeds)
def test_a_replay_gives_the_same_events_from_the_cards_alone(game, seed):
    table, entries = seated(game, seed)
    steps = play(table)
    again = table_class(game).from_record(table.header() | {"seed": seed + 1}, entries, no_bot)
    assert list(again.replay(entries)) == steps


@each_game
@pytest.mark.parametrize("action", [None, -1, 10**9, 1.5, "fold", [], {}, object(), b"hit"])
def test_a_refused_move_changes_nothing(game, action):
    table, entries = seated(game)
    for _ in range(8):
        before = copy.deepcopy((seen(table), entries))
        with pytest.raises(UpcardError):
            table.apply(action)
        assert (seen(table), entries) == before
        play(table, 1)


@each_game
def test_nothing_is_dealt_or_finished_in_mid_round(game):
    table, _ = seated(game)
    with pytest.raises(IllegalActionError):
        table.view(0)
    table.deal_next()
    for refused in (table.deal_next, table.finish, table.play_bot):
        with pytest.raises(IllegalActionError):
            refused()


@each_game
def test_a_finished_table_stays_finished(game):
    table, entries = seated(game)
    table.finish()
    assert table.over
    assert table_class(game).restore(table.header(), entries).over


@each_game
def test_a_seat_is_handed_to_a_bot_and_back(game):
    (table, entries), bot = seated(game), SETUPS[game][1]
    table.deal_next()
    table.hand_over(0, bot)
    assert (table.bot_to_act, table.people, table.stand_ins) == (True, [0, 1], {0: bot})
    table.play_bot()
    assert seen(table_class(game).restore(table.header(), entries)) == seen(table)
    table.hand_over(0, None)
    assert table.bots == table_class(game).restore(table.header(), entries).bots == [2]
    for seat, spec in ((2, None), (3, bot), (0, "nobody"), (0, 7)):
        with pytest.raises(UpcardError):
            table.hand_over(seat, spec)
    assert table.bots == [2]


@each_game
def test_a_tables_default_bot_can_be_seated(game):
    kind = table_class(game)
    assert kind(SETUPS[game][0], ["Ann", Seat("Bob", kind.default_bot)]).bots == [1]


@pytest.mark.parametrize(
    ("game", "rules"), [("blackjack", "european"), ("pot", "kopecs"), ("judgement", "oh-hell")]
)
def test_natural_types_are_accepted(game, rules):
    table = table_class(game)(rules, np.int64(3), seed=np.int32(5))
    same = table_class(game)(table.rules, 3, seed=5)
    assert table.deal_next() == same.deal_next()
    assert table.view(np.int64(1)) == same.view(1)
    assert json.dumps(table.header()) == json.dumps(same.header())


@each_game
@pytest.mark.parametrize("wrong", [None, 2.5, "nonsense", [None, None], {"a": 1}, object(), -1])
def test_other_types_get_a_clear_error(game, wrong):
    kind, rules = table_class(game), SETUPS[game][0]
    table, _ = seated(game)
    table.deal_next()
    calls = [lambda: kind(rules, wrong), lambda: table.hand_over(wrong, None)]
    if wrong is not None:
        calls += [lambda: kind(wrong, 2), lambda: kind(rules, 2, seed=wrong)]
        calls += [lambda: table.view(wrong)]
    for call in calls:
        with pytest.raises(UpcardError):
            call()


@pytest.mark.parametrize(
    "bets", [[10, 10], (10, "$10"), 10, np.array([10, 10]), {np.int64(0): np.int8(10), 1: 10.0}]
)
def test_blackjack_takes_bets_as_people_give_them(bets):
    table = blackjack.Table(blackjack.Rules(), 2, stack=["TH", "9D", "8C", "8S", "TD", "7C"])
    table.on_entry = json.dumps
    table.deal(bets)
    assert [seat.bet for seat in table.view().seats.values()] == [10, 10]


@pytest.mark.parametrize("wrong", [None, [10, 10, 10], [None], {"Ann": 10}, "ten", object(), [[1]]])
def test_bets_and_stacks_of_other_types_get_a_clear_error(wrong):
    calls = [
        lambda: blackjack.Table("standard", 2).deal(wrong),
        lambda: blackjack.Table("standard", stack=wrong),
        lambda: blackjack.Table("standard").can_bet(wrong),
        lambda: pot.Table("victories", 2).deal(wrong),
        lambda: pot.Game(pot.Rules(), 2, wrong),
        lambda: judgement.Game(judgement.Rules(rounds=1), ["a", "b"], deals=wrong or 1),
    ]
    for call in calls:
        with pytest.raises(UpcardError):
            call()


def test_a_spectator_of_judgement_sees_no_hand_and_no_sealed_bid():
    table, _ = seated("judgement")
    table.deal()
    table.apply("1")
    assert table.view(0).bids[0] == 1
    assert (table.view().hand, table.view().bids) == ((), (None, None, None))


@pytest.mark.parametrize(
    ("game", "bot", "more"),
    [("blackjack", "basic", []), ("pot", "timid", []), ("judgement", "zero", ["--cards", 3])],
)
def test_every_play_command_takes_the_same_seating_flags(upcard, game, bot, more):
    flags = ["--player", "Ann", "--player", f"Bob={bot}", "--people", 2, "--bot", bot, "--bots", 1]
    players = json.loads(upcard(game, "play", *flags, *more, "--json").out)["players"]
    assert sorted(player["bot"] for player in players) == [False, False, True, True, True]
    assert {("Ann", False), ("Bob", True)} < {(each["name"], each["bot"]) for each in players}
    two_names = "--name", "Ann", "--name", "Bob"
    assert "2 names were given" in upcard(game, "play", *two_names, "--people", 1).refusal
