"""Full disks, links, modes and odd names."""

import os
import stat
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from upcard.errors import UpcardError
from upcard.reports import pictures  # noqa: F401 - Matplotlib saves a font list when first loaded
from upcard.reports.model import Column, Report, Table
from upcard.reports.output import write_outputs
from upcard.storage.records import Record, RecordWriter, append

resource = pytest.importorskip("resource")

REPORT = Report("Bets", tables=[Table("", [Column("bet")], [[10]])])
CUP = ["pot", "tournament", "coin", "timid", "--seed", 1, "--workers", 1, "--json"]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def disk_full_after(size):
    """No file of this process can grow past `size` bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        with mock.patch("sys.dont_write_bytecode", True):  # Python would cache half a module.
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_tournament_on_a_full_disk_says_how_to_go_on_and_does(upcard):
    whole = upcard(*CUP, "--games", 200).json
    with disk_full_after(3000):
        ran = upcard(*CUP, "--games", 200, "--record", "cup.jsonl")
    assert "cannot write cup.jsonl" in ran.refusal
    assert "Free some space, then give the same command with --resume." in ran.refusal
    resumed = upcard(*CUP, "--games", 200, "--record", "cup.jsonl", "--resume").json
    assert resumed["bots"] == whole["bots"]


def test_a_record_with_no_room_for_its_header_leaves_no_file(tmp_path):
    with disk_full_after(10), pytest.raises(UpcardError, match=r"game\.jsonl.*try again"):
        RecordWriter.create(Path("game.jsonl"), "pot", {})
    assert list(tmp_path.iterdir()) == []


def test_entries_that_belong_together_are_added_all_or_none():
    path = Path("game.jsonl")
    RecordWriter.create(path, "pot", {}).close()
    with disk_full_after(path.stat().st_size + 12), pytest.raises(UpcardError, match="move again"):
        append(path, [{"n": 1}, {"n": 2}], "move again")
    append(path, [{"n": 3}], "move again")
    assert list(Record(path)) == [{"n": 3}]


def test_one_failed_file_drops_no_other_and_keeps_the_old_one(tmp_path):
    Path("old.xlsx").write_bytes(b"old")
    written, paths = [], map(Path, ["none.png", "old.xlsx", "bets.csv"])
    with disk_full_after(1000), pytest.raises(UpcardError, match=r"none\.png.*old\.xlsx.*space"):
        write_outputs(REPORT, paths, written.append)
    assert written == [Path("bets.csv")]
    kept = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert kept == {"old.xlsx": b"old", "bets.csv": b"bet\r\n10\r\n"}


def test_a_link_stays_a_link_and_its_file_keeps_its_mode():
    real, link = Path("private"), Path("bets.csv")
    real.touch(0o600)
    link.symlink_to(real)
    write_outputs(REPORT, [link])
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"bet\r\n10\r\n", 0o600)


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("bets.csv")
    with os.fdopen(os.open("bets.csv", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_outputs(REPORT, [Path("bets.csv")])
        assert reader.read() == b"bet\r\n10\r\n"


def test_a_link_into_a_missing_folder_is_refused_before_the_work(upcard):
    Path("cup.csv").symlink_to("gone/cup.csv")
    assert "there is no folder" in upcard(*CUP, "--out", "cup.csv").refusal


@pytest.mark.parametrize(
    "command",
    [
        "replay {}.jsonl",
        "blackjack edge --chart {}.csv",
        "blackjack edge --rules {}.toml",
        "blackjack edge --{}",
        "blackjack simulate --ramp {}.csv",
        "judgement check {}.py",
        "judgement new-bot {}.py",
        "pot tournament coin timid --games 2 --workers 1 --out {0}.csv --record {0}.jsonl",
        "pot play --record {0}/{0}.jsonl",
    ],
)
def test_escape_codes_in_a_name_never_reach_the_terminal(command, upcard):
    ran = upcard(*command.format("x\x1b[2J\x9b\x07").split())
    assert "2J" in ran.out + ran.err
    assert not {"\x1b", "\x9b", "\x07"} & set(ran.out + ran.err)
