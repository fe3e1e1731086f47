import json
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from tests.arena.bot_files import write_bot
from upcard.arena.judgement import JudgementContest
from upcard.arena.record import recorded_games
from upcard.arena.tournament import run_tournament
from upcard.errors import UpcardError
from upcard.judgement import Rules
from upcard.storage.records import Record

CONTEST = JudgementContest(Rules(rounds=2, cards=3))
BOTS = ["random", "highcard", "random"]
SAMPLE = Path(__file__).parents[1] / "judgement" / "samples" / "tournament-1.jsonl"


def result(bots=BOTS, contest=CONTEST, **options):
    standings = run_tournament(contest, bots, **{"workers": 1} | options).to_dict()
    del standings["ms_per_move"]
    return json.dumps(standings)


def test_workers_and_executors_do_not_change_the_standings(tmp_path):
    path = write_bot(tmp_path, top="import random", bet="return random.randrange(5)")
    options = {"bots": [path, *BOTS], "games": 60, "table": 3, "seed": 1}
    with ThreadPoolExecutor(1) as threads:
        assert (
            result(**options) == result(**options, workers=2) == result(**options, executor=threads)
        )


def test_the_seed_matters():
    assert (
        json.loads(result(seed=1, games=9))["bots"] != json.loads(result(seed=2, games=9))["bots"]
    )


@pytest.mark.parametrize(("duplicate", "deals"), [(True, 2), (False, 6)])
def test_duplicate_deals_replay_the_cards_with_the_seats_rotated(tmp_path, duplicate, deals):
    result(games=4, duplicate=duplicate, record=tmp_path / "cup.jsonl")
    games = list(recorded_games(Record(tmp_path / "cup.jsonl")))
    assert len({str(game["deals"]) for game in games}) == deals
    assert {game["names"][0] for game in games[:3]} == {"random", "highcard", "random#2"}


def test_a_record_cut_anywhere_resumes_to_the_same_standings(tmp_path):
    path = tmp_path / "cup.jsonl"
    whole = result(games=18, seed=5, record=path)
    data, games = path.read_bytes(), list(recorded_games(Record(path)))
    for length in (0, 5, 60, data.index(b"\n"), *range(500, len(data), 700), len(data)):
        path.write_bytes(data[:length])
        assert result(games=18, seed=5, record=path, resume=True) == whole
        assert list(recorded_games(Record(path))) == games
    assert result(record=path, resume=True) == whole
    assert result(games=30, record=path, resume=True) == result(games=30, seed=5)
    assert result(games=6, record=path, resume=True) == result(games=6, seed=5)


def test_a_resume_with_no_number_goes_to_the_end_of_the_latest_extension(tmp_path):
    path, whole = tmp_path / "cup.jsonl", result(games=201, seed=5)
    result(games=10, seed=5, record=path)
    result(games=200, record=path, resume=True)
    lines = path.read_bytes().splitlines(keepends=True)
    stopped, as_first_released = lines[:20], [line for line in lines if b'"plan"' not in line]
    for kept in (lines, stopped, as_first_released):
        path.write_bytes(b"".join(kept))
        assert result(record=path, resume=True) == whole
    assert len(list(recorded_games(Record(path)))) == 201


def test_a_second_resume_of_one_record_is_refused_by_name(tmp_path):
    path, refusals = tmp_path / "cup.jsonl", []
    result(games=3, seed=5, record=path)

    def resume_too(*_):
        if not refusals:
            flags = "--rounds=2", "--cards=3", "--record", path, "--resume"
            command = [sys.executable, "-m", "upcard", "judgement", "tournament", *BOTS, *flags]
            refusals.append(subprocess.run(command, capture_output=True, text=True))

    extended = result(games=30, record=path, resume=True, progress=resume_too)
    assert (refusals[0].returncode, "cup.jsonl" in refusals[0].stderr) == (2, True)
    assert extended == result(record=path, resume=True) == result(games=30, seed=5)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bots": ["random", "highcard", "zero"]}, "other bots"),
        ({"contest": JudgementContest(Rules(rounds=2, cards=4))}, "rules differ.*cards 3, not 4"),
        ({"seed": 6}, "seed 5, not 6"),
        ({"table": 2}, "table 3, not 2"),
        ({"duplicate": False}, "duplicate"),
        ({"resume": False}, "already exists"),
    ],
)
def test_resuming_another_run_is_refused(tmp_path, change, cause):
    path = tmp_path / "cup.jsonl"
    result(games=3, seed=5, record=path)
    before = path.read_bytes()
    with pytest.raises(UpcardError, match=cause):
        result(**{"record": path, "resume": True} | change)
    assert path.read_bytes() == before


def test_resuming_with_an_edited_bot_is_refused(tmp_path):
    result([write_bot(tmp_path), "zero"], games=2, record=tmp_path / "cup.jsonl")
    with pytest.raises(UpcardError, match="'mine' has changed"):
        result(
            [write_bot(tmp_path, bet="pass"), "zero"], record=tmp_path / "cup.jsonl", resume=True
        )


@pytest.mark.parametrize(
    "damage", [{"totals": [[1]]}, {"bots": [0, 0, 9]}, {"block": 3}, {"faults": 1}]
)
def test_a_damaged_block_is_refused(tmp_path, damage):
    path = tmp_path / "cup.jsonl"
    result(games=3, record=path)
    header, block = path.read_text(encoding="utf-8").splitlines()
    path.write_text(f"{header}\n{json.dumps(json.loads(block) | damage)}\n", encoding="utf-8")
    with pytest.raises(UpcardError, match="block 1 is damaged"):
        result(record=path, resume=True)


def test_a_version_1_record_still_gives_its_standings(tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    best = json.loads(result(record=path, resume=True))["bots"][0]
    assert (best["name"], best["mean_per_game"], best["games"]) == ("highcard", 12.5, 6)


def test_until_decided_stops_early_and_resumes_to_the_same_point(tmp_path):
    options = {"bots": ["random", "highcard"], "until_decided": True, "seed": 1}
    first = result(**options, record=tmp_path / "cup.jsonl")
    assert json.loads(first)["better"] == "highcard"
    assert json.loads(first)["games"] < 200
    assert result(**options, record=tmp_path / "cup.jsonl", resume=True) == first


def test_until_decided_leaves_equals_undecided():
    standings = json.loads(result(["random", "random"], until_decided=True, seed=1, games=200))
    assert (standings["decided"], standings["games"]) == (False, 200)
    assert not standings["pairs"][0]["real"]


def test_stopping_gives_what_was_finished():
    stop = threading.Event()
    standings = run_tournament(
        CONTEST, BOTS, games=10**9, workers=1, stop=stop, progress=lambda *_: stop.set()
    )
    assert (standings.interrupted, standings.games) == (True, 3)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_process_is_left_behind(tmp_path, name):
    stuck = tmp_path / "stuck"
    path = write_bot(
        tmp_path,
        top="import pathlib, subprocess, time",
        bet=f"""
            subprocess.Popen(["sleep", "90"])
            pathlib.Path({str(stuck)!r}).touch()
            time.sleep(90)
        """,
    )
    args = "judgement", "tournament", path, "zero", "--move-time", "90", "--workers", "1", "--json"
    with subprocess.Popen(
        [sys.executable, "-m", "upcard", *args],
        stdout=subprocess.PIPE,
        # A shell starts its background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        wait_for(stuck.exists)
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(getattr(signal, name))
        output = run.stdout.read()
    assert len(family) == 3
    wait_for(lambda: all(map(is_gone, family)))
    if name == "SIGINT":
        assert (run.returncode, json.loads(output)["interrupted"]) == (130, True)
