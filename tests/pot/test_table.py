import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pot.helpers import MATCHED
from upcard.errors import UpcardError
from upcard.pot import Rules, Seat, Table, croupier
from upcard.seats import check_name
from upcard.storage.records import Record

SEATS = [Seat("Ann", "coin+share"), Seat("Боря", "distance+own"), croupier()]


def step(table, steps):
    for _ in range(steps):
        if table.bot_to_act:
            table.play_bot()
        elif not table.match.over:
            table.deal()


def recording(table):
    entries = []
    table.on_entry = lambda entry: entries.append(json.loads(json.dumps(entry)))
    return entries


@given(st.integers(0, 60), st.integers(0, 999))
def test_a_restored_table_goes_on_as_it_would_have(steps, seed):
    table = Table(MATCHED, SEATS, seed=seed)
    entries = recording(table)
    step(table, steps)
    restored = Table.restore(table.header(), list(entries))
    expected, later = recording(table), recording(restored)
    step(table, 30)
    step(restored, 30)
    assert later == expected
    assert restored.match.standings() == table.match.standings()


def test_the_sample_of_version_1_opens():
    record = Record(Path(__file__).parent / "samples" / "table-1.jsonl")
    match = Table.restore(record.header, record).match
    assert (match.played, match.banks, match.left) == (2, [120, 100, 80], {0})


def test_a_record_never_makes_a_table_run_a_file():
    header = Table(Rules(), SEATS).header()
    header["seats"][0]["bot"] = "mine.py"
    with pytest.raises(UpcardError, match="unknown drawing strategy"):
        Table.restore(header, [])


@pytest.mark.parametrize("name", ["Zoë", "李雷", "علی\u200cمحمد", "[bold]x", "🂡"])
def test_a_name_may_be_in_any_script(name):
    assert check_name(f" {name} ", ["Ann"]) == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "ANN", "Zoe\u0308", "a\x1b[2J", "x" * 41, 7])
def test_an_empty_repeated_or_unprintable_name_is_refused(name):
    with pytest.raises(UpcardError):
        check_name(name, ["Ann", "Zoë"])


def test_importing_the_game_does_not_load_numba():
    code = "import sys, upcard.pot, upcard.arena.pot; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
