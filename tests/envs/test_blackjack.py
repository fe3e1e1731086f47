import copy
import pickle
import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

from tests.blackjack import generated
from upcard.blackjack import Action, Counter, Rules
from upcard.envs import BlackjackEnv, Observation
from upcard.errors import UpcardError

ID = "upcard.envs:upcard/Blackjack-v0"
STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE = range(6)


def dealt(stack, **settings):
    """The cards go to the player twice, the hole, the up card, and then the draws."""
    env = gymnasium.make(ID, **settings)
    return env, *env.reset(seed=0, options={"stack": stack})


def allowed(info):
    return np.flatnonzero(info["action_mask"]).tolist()


def play_randomly(env, rounds, seed):
    rng, seen = random.Random(seed), []
    for _ in range(rounds):
        seen.append(env.reset()[0])
        over = False
        while not over:
            observation, reward, over, _, _ = env.step(rng.randrange(6))
            seen += observation, reward
    return seen


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"rules": "classroom"},
        {"decks": None},
        {"count": "ko", "surrender": "early"},
        {"rules": "spanish-21", "free_bets": True},
    ],
    ids=str,
)
def test_passes_gymnasium_s_check_without_a_warning(settings):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, render_mode="ansi", **settings).unwrapped)


@given(generated.rules(), st.none() | generated.counters, st.integers(0, 2**32))
def test_any_play_stays_in_the_spaces_and_the_observation_tells_the_mask(rules, counter, seed):
    env, rng, masks = BlackjackEnv(rules, count=counter), random.Random(seed), {}
    observation, info = env.reset(seed=seed)
    for _ in range(25):
        assert observation in env.observation_space
        assert masks.setdefault(observation, allowed(info)) == allowed(info)
        assert env.action_masks().tolist() == info["action_mask"].tolist()
        action, legal = rng.randrange(6), allowed(info)
        observation, reward, over, truncated, info = env.step(action)
        assert info["illegal_action"] == (action not in legal)
        assert not truncated
        assert over or reward == 0
        if over:
            assert observation in env.observation_space
            observation, info = env.reset()


@pytest.mark.parametrize(
    ("stack", "actions", "reward"),
    [
        ("6H 5H 7S TS 9D", [DOUBLE], 2),
        ("8H 8D 7S TS 3C TC 2D 9H", [SPLIT, DOUBLE, HIT, STAND], 3),
        ("TH 6H 7S TS", [SURRENDER], -0.5),
        ("TH 9H KS AS", [INSURE], 0),
        ("TH 9H 7S AS", [INSURE, STAND], 0.5),
        ("AH KH 7S AS", [INSURE], 1),
        ("AH KH 7S 9S", [STAND], 1.5),
        ("6H 5H AS TS", [DOUBLE], -1),
        ("TH 6H 7S TS KD", [HIT], -1),
    ],
)
def test_a_round_pays_at_its_end(stack, actions, reward):
    env, _, _ = dealt(stack, surrender="late")
    steps = [env.step(action)[1:3] for action in actions]
    assert steps == [(0, False)] * (len(actions) - 1) + [(reward, True)]


def test_the_observation_begins_like_that_of_blackjack_v1():
    _, observation, info = dealt("AH AD 7S KS")
    assert observation == Observation(12, 10, 1, 2, 1, 1, 1, 0, 0, 0)
    assert allowed(info) == [STAND, HIT, DOUBLE, SPLIT]


def test_early_surrender_is_asked_before_insurance_and_the_peek():
    env, observation, info = dealt("8H 8D KS AS", surrender="early")
    assert (observation.pair, allowed(info)) == (1, [STAND, SURRENDER])
    assert allowed(env.step(STAND)[4]) == [STAND, INSURE]
    assert env.step(STAND)[1:3] == (-1, True)


def test_the_count_leaves_out_the_hole_card_until_it_is_shown():
    env, observation, info = dealt("9H 7H 6S TS 5D", decks=6, count="ko")
    assert (info["count_before_deal"], observation.count) == (-20, -20)
    assert env.step(STAND)[0].count == -18
    assert env.reset()[1]["count_before_deal"] == -18


def test_an_abandoned_round_is_finished_in_view():
    env, _, _ = dealt("9H 7H 6S TS 5D", decks=6, count="ko")
    assert env.reset()[1]["count_before_deal"] == -18


def test_the_shoe_runs_down_to_its_cut_card_and_is_then_shuffled():
    env = BlackjackEnv(decks=1, penetration=0.5, count="ko")
    env.reset(seed=1)
    counts = [env.reset()[1]["count_before_deal"] for _ in range(200)]
    assert len(set(counts)) > 5
    assert all(0 in counts[start : start + 7] for start in range(190))


def test_a_seed_fixes_every_card_whatever_came_before():
    env = BlackjackEnv()
    runs = []
    for seed in (1, 2, 1):
        env.reset(seed=seed)
        runs.append(play_randomly(env, 100, 0))
    assert runs[0] == runs[2] != runs[1]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_round_goes_on_alike(clone):
    env, _, _ = dealt("8H 8D 7S TS 3C", count="hi-lo")
    env.step(SPLIT)
    twin = clone(env)
    assert twin.step(HIT)[:3] == env.step(HIT)[:3]
    assert play_randomly(twin, 60, 0) == play_randomly(env, 60, 0)


def test_runs_as_a_vector():
    envs = gymnasium.make_vec(ID, 3, count="hi-lo")
    envs.reset(seed=1)
    for _ in range(20):
        observations, *_, infos = envs.step(np.array([HIT, STAND, DOUBLE]))
        assert observations in envs.observation_space
        assert infos["action_mask"].shape == (3, 6)


def test_renders_the_table_without_the_hole_card(capsys):
    env, _, _ = dealt("8H 8D 7S TS 3C", render_mode="ansi")
    env.step(SPLIT)
    assert env.render().splitlines() == [
        "  Dealer  ?? TS (10)",
        "> Player  8H 3C (11)",
        "  Player  8D (8)",
        "Choose: stand, hit, double",
    ]
    dealt("AH KH 7S 9S", render_mode="human")
    assert "AH KH (soft 21, blackjack, +1.5)" in capsys.readouterr().out


def test_takes_rules_as_a_preset_with_changes():
    assert BlackjackEnv("european", decks=2, h17=True).rules == Rules(
        decks=2, hit_soft_17=True, double="9-11", max_hands=2, peek=False
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"deck": 2}, "Did you mean 'decks'"),
        ({"rules": 6}, "rules must be"),
        ({"count": True}, "count must be"),
        ({"count": "hi-li"}, "unknown count"),
        ({"render_mode": "video"}, "unknown render_mode"),
    ],
)
def test_refuses_bad_settings(settings, cause):
    with pytest.raises(UpcardError, match=cause):
        BlackjackEnv(**settings)


@pytest.mark.parametrize("action", [6, -1, 0.5, "hit", None])
def test_refuses_what_is_no_action_and_loses_nothing(action):
    env, _, _ = dealt("TH TD 7S TS")
    with pytest.raises(UpcardError, match="from 0 to 5"):
        env.step(action)
    assert env.step(np.int64(STAND))[1:3] == (1, True)


def test_a_round_is_paid_once():
    with pytest.raises(ResetNeeded):
        BlackjackEnv().step(STAND)
    env, _, _ = dealt("AH KH 7S 9S")
    env.step(STAND)
    with pytest.raises(ResetNeeded):
        env.step(STAND)


def test_renders_pictures_of_one_size():
    env, _, _ = dealt("8H 8D 7S TS 3C", render_mode="rgb_array")
    before = env.render()
    env.step(SPLIT)
    after = env.render()
    assert (before.shape, before.dtype) == (after.shape, np.uint8) == ((240, 800, 3), after.dtype)
    assert (before != after).any()


def test_setting_np_random_opens_a_new_shoe():
    env, runs = BlackjackEnv(), []
    for seed in (1, 2, 1):
        env.np_random = np.random.default_rng(seed)
        runs.append(play_randomly(env, 30, 0))
    assert runs[0] == runs[2] != runs[1]


def test_takes_a_chart_s_action():
    env, _, _ = dealt("6H 5H 7S TS 9D")
    assert env.step(Action.DOUBLE)[1] == 2


def test_shows_free_stakes():
    env, _, _ = dealt("8H 8D 7S TS TC 3C 2D", rules="free-bet", double_rescue=True)
    seen = [env.step(action)[0] for action in (SPLIT, STAND, DOUBLE)]
    flags = [(each.total, each.free_hand, each.doubled, each.free_double) for each in seen]
    assert flags == [(18, 0, 0, 0), (11, 1, 0, 0), (13, 1, 1, 1)]
    assert env.step(SURRENDER)[1] == 1


def test_shows_what_draws_to_a_bonus():
    hands = ("6H 7H", "7H 7D", "5H 8H", "8H 8D")
    draws = [dealt(f"{hand} 7S KS", rules="spanish-21")[1].bonus_draw for hand in hands]
    assert draws == [1, 1, 0, 0]
    env, _, _ = dealt("2H 2D 7S KS 2C 2S 3H", rules="spanish-21")
    assert [env.step(HIT)[0].cards for _ in range(3)] == [3, 4, 5]


def test_counts_a_spanish_shoe_by_its_own_decks():
    env = BlackjackEnv("spanish-21", count="hi-lo")
    fresh = Counter("hi-lo").for_rules(env.rules).count((24,) * 9 + (72,))
    assert env.reset()[1]["count_before_deal"] == fresh == -4
