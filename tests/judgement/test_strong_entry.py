"""The file that `new-bot --strong` writes."""

import ast
import runpy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard.arena import run_tournament
from upcard.cards import parse_cards
from upcard.judgement import Game, Rules, koth
from upcard.judgement.templates import write_template


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("entry") / "ace.py"
    write_template(path, "strong")
    return path


@pytest.fixture(scope="module")
def entry(path):
    return runpy.run_path(str(path))


def test_it_is_short_and_imports_only_numpy(path):
    source = path.read_text("utf-8")
    nodes = ast.walk(ast.parse(source, feature_version=(3, 8)))
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    assert imports == ["import numpy as np"]
    assert len(source) < 30_000


@given(st.integers(2, 7), st.sampled_from(["S", "C", "NT"]), st.integers(0, 2**32))
def test_its_playouts_follow_the_engine_s_rules(entry, players, trump, seed):
    game = Game(Rules(rounds=1, trump=trump), "ABCDEFG"[:players], seed=seed)
    bids = [(seed >> seat) % 3 for seat in range(players)]
    for bid in bids:
        game.apply(bid)
    cards = {entry["bit"](card): card for hand in game.deals[0].hands for card in hand}

    def refereed(*position):
        played = entry["rule_of_thumb"](*position)
        game.apply(cards[played.item()])
        return played

    play_out = type(refereed)(
        entry["play_out"].__code__, entry | {"rule_of_thumb": refereed}, argdefs=(None,)
    )
    hands = np.array([[entry["card_set"](hand) for hand in game.deals[0].hands]])
    state = entry["RoundState"](game.names, "A", trump, 7)
    assert tuple(play_out(state, hands, np.array([bids]), [])[0]) == game.history[0].taken


def test_it_needs_only_what_the_format_promises(entry):
    class Player:
        name = "A"

    player = Player()
    player.hand = [koth.Card(card.suit, card.rank) for card in parse_cards("AS KS QS")]
    player.all_bets = {}
    _, make_bet, play_card, update_round, _ = entry["bot"]
    update_round(player, {"A": 0, "B": 0}, 1)
    assert make_bet(player, ["A", "B"], "S") == 3
    player.all_bets = {"A": 3, "B": 0}
    assert play_card(player, []) in player.hand


@pytest.mark.parametrize(
    "rules",
    [
        Rules(hands="1,7", hook=True, lead_trump="broken"),
        Rules(hands="13", bids="sealed", trump="none"),
    ],
)
def test_it_has_no_faults_and_beats_a_simple_bot(path, rules):
    bots = [path, "half", "zero", "random"]
    options = {"table": 4, "games": 8, "seed": 1, "workers": 1, "move_time": None}
    standings = run_tournament("judgement", bots, rules=rules, **options)
    assert (standings.bots[0].name, standings.bots[0].faults) == ("ace", 0)
