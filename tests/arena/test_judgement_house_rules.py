"""Tournaments under a table's own scoring, the rule for leading trump, and a target."""

import numpy as np
import pytest

from tests.arena.bot_files import write_bot
from upcard.arena import check, review_record, run_tournament
from upcard.arena.record import recorded_games
from upcard.judgement import Rules, Table
from upcard.judgement.record import table_entries
from upcard.judgement.templates import write_template
from upcard.settings import to_flags
from upcard.storage.records import Record

FAMILY = Rules(cards=4, made="10 + bid^2", miss="-5,-15", lead_trump="broken", target=30, rounds=9)


def run(bots, rules=FAMILY, **options):
    return run_tournament("judgement", bots, rules=rules, seed=1, workers=1, **options)


def games_in(path):
    record = Record(path)
    header = {"rules": record.header["rules"]}
    return [Table.restore(header, table_entries(e)).engine for e in recorded_games(record)]


def test_the_standings_are_those_of_the_recorded_games(tmp_path):
    path = tmp_path / "cup.jsonl"
    standings = run(["highcard", "conservative", "zero"], games=30, record=path)
    games = games_in(path)
    assert len({len(game.history) for game in games}) > 1
    for bot in standings.bots:
        seats = [(game, game.names.index(bot.name)) for game in games]
        wins = [(seat in g.result.winners) / len(g.result.winners) for g, seat in seats]
        scores = [game.scores[seat] / len(game.history) for game, seat in seats]
        assert bot.to_dict()["win_rate"] == pytest.approx(np.mean(wins))
        assert bot.mean == pytest.approx(np.mean(scores), abs=1e-3)


def test_a_run_resumes_to_the_same_standings(tmp_path):
    bots, path = ["highcard", "zero"], tmp_path / "cup.jsonl"
    run(bots, games=4, record=path)
    resumed, whole = run(bots, games=10, record=path, resume=True), run(bots, games=10)
    assert resumed.to_dict()["bots"] == whole.to_dict()["bots"]


@pytest.mark.parametrize("kind", ["functions", "typed"])
def test_the_templates_know_when_trump_may_be_led(kind, tmp_path):
    write_template(tmp_path / "mine.py", kind)
    standings = run([tmp_path / "mine.py"] * 2, games=20, move_time=None)
    assert [bot.faults for bot in standings.bots] == [0, 0]


def test_games_with_faults_after_the_last_trick_replay_to_the_same_totals(tmp_path):
    bot = write_bot(
        tmp_path, top="import random", bet="return 0", trick="assert random.random() < 0.6"
    )
    path = tmp_path / "cup.jsonl"
    standings = run([bot, "random"], Rules(cards=1, target=20), games=20, record=path)
    games, name = games_in(path), "random"
    assert all(max(game.scores) >= 20 for game in games)
    totals = [game.scores[game.names.index(name)] for game in games]
    assert standings.bot(name).figures["mean_per_game"] == pytest.approx(np.mean(totals))
    assert any(result.forfeits for game in games for result in game.history)
    assert review_record(path, name, judged=5).games == 20


def test_a_check_counts_the_rounds_that_were_played(tmp_path):
    bot = write_bot(tmp_path, bet="return 0")
    [trial] = check("judgement", bot, rules=Rules(cards=1, made=1, miss=1, target=3)).bots
    assert trial.rounds == 3 * trial.games


def test_the_flags_of_a_rerun_give_the_same_rules():
    given = dict(flag.split("=") for flag in to_flags(FAMILY))
    assert Rules.from_dict(given) == FAMILY
