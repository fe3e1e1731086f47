"""Running a contest: folders, broken entries, mixed tables, late entrants and leaderboards."""

import json
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from tests.arena.bot_files import source, write_bot
from upcard.arena import run_tournament
from upcard.arena.record import recorded_games
from upcard.errors import UpcardError
from upcard.storage.records import Record

QUICK = {"rounds": 2, "cards": 3, "seed": 1, "workers": 1}
FLAGS = "--rounds", 1, "--seed", 1, "--workers", 1


def figures(standings):
    return [bot.to_dict() for bot in standings.bots], standings.pairs


@pytest.fixture
def entries(tmp_path):
    folder = tmp_path / "entries"
    folder.mkdir()
    write_bot(folder, "ann")
    write_bot(folder, "bob", bet="return 1")
    write_bot(folder, "cy", top="import no_such_package")
    (folder / "di.py").write_bytes(b"def (")
    (folder / "_helper.py").write_text("X = 1", encoding="utf-8")
    return folder


def test_broken_entries_are_all_named_and_left_out_on_request(upcard, entries, tmp_path):
    command = "judgement", "tournament", entries, "--games", 4, *FLAGS
    refusal = upcard(*command).refusal
    assert all(part in refusal for part in ("cy.py", "no_such_package", "di.py", "--skip-broken"))
    board = tmp_path / "board.MD"
    result = upcard(*command, "--skip-broken", "--json", "--out", board).json
    assert {bot["name"] for bot in result["bots"]} == {"ann", "bob"}
    assert [each["file"][-5:] for each in result["left_out"]] == ["cy.py", "di.py"]
    text = board.read_text(encoding="utf-8")
    assert f"| 1 | {result['bots'][0]['name']} |" in text
    assert "SyntaxError" in text


def test_check_takes_several_files_and_a_table_size(upcard, entries):
    ran = upcard("judgement", "check", entries, "--players", 3, "--rounds", 1)
    assert (ran.status, ran.out.split(":")[0]) == (1, "2 of 4 failed")
    assert "at tables of 3." in ran.out
    assert "SyntaxError" in ran.out
    both = entries / "ann.py", entries / "bob.py"
    found = upcard("judgement", "check", *both, "--rounds", 1, "--json").json["bots"]
    assert [(bot["rounds"], bot["faults"]) for bot in found] == [(18, 0)] * 2


def test_a_folder_does_not_hide_the_built_in_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "zero").mkdir()
    assert run_tournament("judgement", ["zero", "half"], games=2, **QUICK).bot("zero").file is None


@pytest.mark.parametrize("game", ["judgement", "pot"])
def test_mixed_tables_have_every_size_and_resume_to_the_same_standings(tmp_path, game):
    bots = ["random", "highcard"] * 3 if game == "judgement" else ["coin", "timid"] * 3
    options = {"table": "2-7", "games": 150} | (QUICK if game == "judgement" else {"seed": 1})
    path = tmp_path / "cup.jsonl"
    whole = run_tournament(game, bots, record=path, **options)
    sizes = Counter(len(game["names"]) for game in recorded_games(Record(path)))
    assert (sorted(sizes), sizes.total()) == ([2, 3, 4, 5, 6], whole.games)
    assert sum(bot.games for bot in whole.bots) == sum(size * n for size, n in sizes.items())
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    resumed = run_tournament(game, bots, record=path, resume=True, **options | {"table": None})
    assert figures(resumed) == figures(whole) == figures(run_tournament(game, bots, **options))


def test_a_run_too_short_for_every_bot_to_play_every_size_says_so():
    bots = ["zero"] * 12
    assert "Too few games" in str(run_tournament("judgement", bots, table="2-7", games=30, **QUICK))
    assert "Too few games" not in str(run_tournament("judgement", bots, table="2-7", **QUICK))


def test_a_late_entrant_plays_only_its_own_games_and_is_level_with_its_copy(tmp_path):
    path, bots = tmp_path / "cup.jsonl", ["table", "riskall"]
    options = {"record": path, "seed": 1, "workers": 1, "games": 2000}
    run_tournament("pot", bots, **options)
    before = path.read_bytes()
    standings = run_tournament("pot", ["table", *bots], resume=True, **options)
    assert path.read_bytes().startswith(before)
    assert all("table#2" in game["names"] for game in list(recorded_games(Record(path)))[2000:])
    assert (standings.bot("table#2").games, standings.bot("table#2").late) == (2000, True)
    gap = standings.pair("table", "table#2")
    assert abs(gap.diff) < 3 * gap.se < 0.05


def test_a_run_with_late_entrants_can_be_stopped_resumed_and_extended(tmp_path):
    path, bots = tmp_path / "cup.jsonl", ["zero", "half", "random"]
    options = {"record": path, "resume": True, **QUICK}
    run_tournament("judgement", bots, games=12, **options)
    bots += ["highcard", "basic"]
    whole = run_tournament("judgement", bots, **options)
    assert whole.games == 36
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:8]))
    assert figures(run_tournament("judgement", bots[::-1], **options)) == figures(whole)
    assert run_tournament("judgement", bots, games=30, **options).games == 54
    assert run_tournament("judgement", bots, **options).games == 54
    with pytest.raises(UpcardError, match="'basic' is missing"):
        run_tournament("judgement", bots[:4], **options)


def test_a_move_may_have_no_time_limit(upcard, tmp_path):
    slow = "if not SLEPT: SLEPT.append(time.sleep(1.3))"
    path = write_bot(tmp_path, top="import time\nSLEPT = []", bet=slow)
    args = path, "zero", "--games", 2, "--move-time", "none", "--json", *FLAGS
    assert [bot["faults"] for bot in upcard("judgement", "tournament", *args).json["bots"]] == [
        0,
        0,
    ]


def test_copies_of_a_bot_both_know_their_name_and_the_standings_say_which_is_which(
    upcard, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    own = "assert (winner == 'Counter') == (winner == self.name) and len(dict(final_board)) == 3"
    text = source("Counter", bet="return turn_order.index('Counter')", trick=own)
    for name in ("new.py", "old.py"):
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = "judgement", "tournament", "new.py", "old.py", "new.py", "--games", 12, *FLAGS
    result = upcard(*command, "--json").json
    found = [(bot["name"], bot["file"], bot["faults"]) for bot in result["bots"]]
    assert found == [
        ("Counter", "new.py", 0),
        ("Counter#2", "old.py", 0),
        ("Counter#3", "new.py", 0),
    ]
    assert [pair["diff"] for pair in result["pairs"]] == [0, 0, 0]
    assert "Counter (new.py) and Counter#2 (old.py) are level." in upcard(*command).out


def test_an_undecided_run_says_why_a_wide_gap_is_not_enough():
    bots = ["highcard", "basic"]
    standings = run_tournament("judgement", bots, until_decided=True, games=14, seed=1, workers=1)
    text = standings.to_markdown()
    assert standings.pairs[0].diff > 4 * standings.pairs[0].se
    assert "Undecided, though highcard leads basic by" in text
    assert "could be luck" not in text
    assert "number of pairs" not in text


def test_a_leaderboard_keeps_a_name_as_text(tmp_path):
    name = "<b>|*x*_[a](b)_my_bot"
    (tmp_path / "odd.py").write_text(source(name), encoding="utf-8")
    standings = run_tournament("judgement", [tmp_path / "odd.py", "zero"], games=2, **QUICK)
    page = MarkdownIt("commonmark").enable("table").render(standings.to_markdown())
    assert f"<td>{name.replace('<', '&lt;').replace('>', '&gt;')}</td>" in page
    assert "<b>" not in standings._repr_html_()
    assert json.dumps(standings.to_dict())
