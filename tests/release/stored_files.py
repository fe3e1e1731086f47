"""Writes `stored/`: a file of every kind that upcard stores, and what upcard read from each.

Run it with a release's own Python, and never with the code that is under test.
"""

import contextlib
import io
import json
import os
import shutil
from pathlib import Path
from unittest import mock

from fastapi.testclient import TestClient

from upcard.cli import main
from upcard.web.app import create_app

STORED = Path(__file__).parent / "stored"

RULES_FILES = {
    "blackjack.toml": 'version = 1\npreset = "european"\ndecks = 2\nblackjack_pays = "6:5"\n',
    "judgement.toml": 'version = 1\ncards = 3\nhands = "down"\n',
}
JUDGEMENT_CUP = "judgement tournament zero functions.py typed.py --rules judgement.toml"
POT_CUP = "pot tournament coin timid --mode kopecs --length 3"
COUNTING = "blackjack simulate --rounds 100000 --count hi-lo"

WRITING = (
    "blackjack chart --h17 --surrender late --out chart.csv --out chart.xlsx",
    "blackjack chart --h17 --surrender late --json > chart.json",
    "blackjack chart --h17 --surrender late > chart.txt",
    "blackjack indices --count hi-lo --top 6 --out indices.csv --out indices.xlsx",
    "blackjack indices --count hi-lo --top 6 --json > indices.json",
    f"{COUNTING} --ramp -2:0,-1:1,2:4,4:12 --out ramp.csv --out ramp.xlsx",
    f"{COUNTING} --ramp -2:0,-1:1,2:4,4:12 --json > ramp.json",
    "blackjack play --players 1 --bots 2 --rounds 3 --surrender late --record blackjack.jsonl"
    " --stack 8H,TC,5C,7S,8D,9C,6C,AS,3H,TH,TD < 10 n p d s 10 r n 10 s",
    "blackjack train true --questions 2 < 99 0",
    "judgement new-bot functions.py",
    "judgement new-bot typed.py --typed",
    "judgement play zero half --people 0 --rules judgement.toml --record judgement.jsonl",
    "pot play --bot coin --bot timid --games 2 --mode kopecs --record pot.jsonl",
    f"{JUDGEMENT_CUP} --games 3 --record judgement-cup.jsonl",
    f"{POT_CUP} --games 4 --record pot-cup.jsonl",
)

# Each command line, and the keys of its JSON that must come out the same in every later release.
READING = {
    "blackjack edge --rules blackjack.toml": "ev",
    "blackjack edge --chart chart.csv": "ev_chart",
    "blackjack edge --chart chart.xlsx": "ev_chart",
    "blackjack edge --chart chart.json": "ev_chart",
    "blackjack edge --chart chart.txt": "ev_chart",
    f"{COUNTING} --ramp ramp.csv": "ramp",
    f"{COUNTING} --ramp ramp.xlsx": "ramp",
    f"{COUNTING} --ramp ramp.json": "ramp",
    "blackjack train --progress": "progress",
    "judgement play zero half --people 0 --rules judgement.toml": "rounds",
    f"{JUDGEMENT_CUP} --record judgement-cup.jsonl --resume": "bots pairs",
    f"{POT_CUP} --record pot-cup.jsonl --resume": "bots pairs",
}

TABLES = {
    "blackjack": ({"people": 1, "bots": 1}, [{"action": "deal", "bets": [10]}]),
    "pot": ({"seats": [{"name": "Ann"}, {"name": "Bob", "bot": "coin"}]}, []),
    "judgement": ({"bots": ["random", "highcard"], "rules": {"cards": 3, "rounds": 2}}, []),
}
TABLE_KEYS = ("step", "to_act", "legal", "seats")


def run(line):
    """Run a command line, which may end in `< typed answers` or `> file`."""
    line, _, file = line.partition(" > ")
    line, _, typed = line.partition(" < ")
    out, keys = io.StringIO(), io.StringIO("\n".join(typed.split()))
    with mock.patch("sys.stdin", keys), contextlib.redirect_stdout(out):
        assert main.run([*line.split(), "--seed", "1", "--workers", "1"]) == 0, line
    if file:
        Path(file).write_text(out.getvalue(), "utf-8")
    return out.getvalue()


def play_a_move(client, game, state):
    is_bot = state["to_act"] is not None and state["seats"][state["to_act"]]["bot"]
    legal = ["bot"] if is_bot else state.get("legal") or ["stop" if game == "pot" else "deal"]
    move = {"step": state["step"], "action": legal[0]}
    return client.post(f"{game}/tables/{state['id']}/moves", json=move)


def browser(folder):
    return TestClient(create_app(folder), base_url="http://localhost/api/")


def write_tables(folder):
    client, states = browser(folder), {}
    for game, (setup, moves) in TABLES.items():
        state = client.post(f"{game}/tables", json=setup | {"seed": 3}).json()
        for move in moves:
            path = f"{game}/tables/{state['id']}/moves"
            state = client.post(path, json=move | {"step": state["step"]}).json()
        for _ in range({"blackjack": 0, "pot": 1, "judgement": 5}[game]):
            state = play_a_move(client, game, state).json()
        states[state["id"]] = {key: state[key] for key in TABLE_KEYS if key in state}
    return states


if __name__ == "__main__":
    shutil.rmtree(STORED, ignore_errors=True)
    STORED.mkdir()
    os.chdir(STORED)
    os.environ["UPCARD_DATA"] = "data"
    for name, text in RULES_FILES.items():
        Path(name).write_text(text, "utf-8")
    for line in WRITING:
        run(line)
    results = {line: json.loads(run(f"{line} --json")) for line in READING}
    expected = {
        line: {key: results[line][key] for key in READING[line].split()} for line in READING
    }
    expected |= write_tables(Path("data"))
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in expected.items()]
    Path("expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
