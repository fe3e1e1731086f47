"""Every kind of file that release 0.1.0 stored still opens, and means what it meant."""

import json
import shutil
from pathlib import Path

import pytest

from tests.release.stored_files import READING, STORED, browser, play_a_move
from upcard.blackjack import read_indices

EXPECTED = json.loads((STORED / "expected.json").read_text("utf-8"))
SETTINGS = ("--seed", 1, "--workers", 1, "--json")


@pytest.fixture(autouse=True)
def among_copies(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def only_released_keys(value, released):
    """`value` without the keys that have been added since."""
    if isinstance(released, dict):
        return {key: only_released_keys(value[key], old) for key, old in released.items()}
    if isinstance(released, list) and len(value) == len(released):
        return list(map(only_released_keys, value, released))
    return pytest.approx(value, abs=1e-12) if isinstance(released, float) else value


@pytest.mark.parametrize("line", READING)
def test_a_command_reads_the_same_from_its_file(line, upcard):
    result = upcard(*line.split(), *SETTINGS).json
    assert only_released_keys(result, EXPECTED[line]) == EXPECTED[line]


@pytest.mark.parametrize("name", ["indices.csv", "indices.xlsx", "indices.json"])
def test_an_index_set_opens(name):
    indices = read_indices(Path(name))
    assert indices.insurance == 3
    assert {(play.place, play.action, play.index, play.below) for play in indices.plays} == {
        ("hard 16 against 10", "stand", 0, "hit"),
        ("hard 12 against 3", "stand", 2, "hit"),
        ("pair 10 against 6", "split", 5, "stand"),
        ("pair 10 against 5", "split", 5, "stand"),
        ("hard 11 against A", "double", 1, "hit"),
        ("hard 15 against 10", "stand", 4, "hit"),
    }


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        ("blackjack.jsonl", "Player #1: $1005 Player #2: $980 Player #3: $980"),
        ("judgement.jsonl", "Winner: half"),
        ("pot.jsonl", "Overall winners: coin and timid"),
        ("judgement-cup.jsonl --game 3", "Winner"),
        ("pot-cup.jsonl --game 4", "Overall winner"),
    ],
)
def test_a_record_replays_to_its_end(arguments, ending, upcard):
    ran = upcard("replay", *arguments.split())
    assert ran.status == 0, ran.err
    assert ending in " ".join(ran.out.split())


@pytest.mark.parametrize("line", [line for line in READING if "--resume" in line])
def test_a_tournament_goes_on_from_its_record(line, upcard):
    record = Path(line.split()[-2])
    before = record.read_bytes()
    bots = upcard(*line.split(), "--games", 6, *SETTINGS).json["bots"]
    assert {(bot["games"], bot["faults"]) for bot in bots} == {(6, 0)}
    assert record.read_bytes().startswith(before)


@pytest.mark.parametrize("game", ["blackjack", "pot", "judgement"])
def test_a_browser_table_opens_in_mid_game_and_goes_on(game, data_folder):
    [table] = [name for name in EXPECTED if name.startswith(f"{game}-")]
    with browser(data_folder) as client:
        assert table in [listing["id"] for listing in client.get("tables").json()]
        state = client.get(f"{game}/tables/{table}").json()
        assert only_released_keys(state, EXPECTED[table]) == EXPECTED[table]
        assert play_a_move(client, game, state).json()["step"] > state["step"]
